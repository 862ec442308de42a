//! The things that stand on the table, and the room that each takes.

use mm3d_engine::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PropKind {
    Banana,
    Bowl,
    Butter,
    CerealBox,
    EggCup,
    Fork,
    JamJar,
    Knife,
    MilkCarton,
    Mug,
    Napkin,
    Newspaper,
    Orange,
    Pencil,
    Plate,
    SpiltCereal,
    SpiltCup,
    Spoon,
    Strawberry,
    SugarCubes,
    Teapot,
}

/// What a car can hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footprint {
    Round {
        radius: f32,
        height: f32,
    },
    /// Its size; the long side is along X.
    Block(Vec3),
    /// Lies flat, and is driven over.
    Flat(Vec2),
}

impl PropKind {
    /// Each kind, by its name in a track file.
    pub const NAMES: &[(&str, Self)] = &[
        ("banana", Self::Banana),
        ("bowl", Self::Bowl),
        ("butter", Self::Butter),
        ("cereal-box", Self::CerealBox),
        ("egg-cup", Self::EggCup),
        ("fork", Self::Fork),
        ("jam-jar", Self::JamJar),
        ("knife", Self::Knife),
        ("milk-carton", Self::MilkCarton),
        ("mug", Self::Mug),
        ("napkin", Self::Napkin),
        ("newspaper", Self::Newspaper),
        ("orange", Self::Orange),
        ("pencil", Self::Pencil),
        ("plate", Self::Plate),
        ("spilt-cereal", Self::SpiltCereal),
        ("spilt-cup", Self::SpiltCup),
        ("spoon", Self::Spoon),
        ("strawberry", Self::Strawberry),
        ("sugar-cubes", Self::SugarCubes),
        ("teapot", Self::Teapot),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, kind)| *kind == self).map_or("", |(name, _)| name)
    }

    pub fn footprint(self) -> Footprint {
        let round = |radius, height| Footprint::Round { radius, height };
        let block = |x, y, z| Footprint::Block(vec3(x, y, z));
        match self {
            Self::Banana => block(6.2, 1.3, 1.9),
            Self::Bowl => round(3.2, 2.7),
            Self::Butter => block(3.6, 1.5, 2.2),
            Self::CerealBox => block(7.0, 9.6, 2.6),
            Self::EggCup => round(1.1, 3.3),
            Self::Fork | Self::Spoon => block(7.0, 0.6, 0.9),
            Self::JamJar => round(1.7, 3.9),
            Self::Knife => block(8.0, 0.6, 0.7),
            Self::MilkCarton => block(3.2, 7.6, 3.2),
            Self::Mug => round(2.7, 3.7),
            Self::Napkin => Footprint::Flat(vec2(11.0, 11.0)),
            Self::Newspaper => Footprint::Flat(vec2(9.0, 12.0)),
            Self::Orange => round(1.15, 2.5),
            Self::Pencil => block(7.0, 0.6, 0.4),
            Self::Plate => round(4.6, 0.8),
            Self::SpiltCereal => block(9.6, 2.6, 7.0),
            Self::SpiltCup => block(4.0, 2.9, 2.8),
            Self::Strawberry => round(0.65, 1.2),
            Self::SugarCubes => round(0.9, 1.5),
            Self::Teapot => round(3.0, 5.6),
        }
    }

    /// The radius of a circle that holds it.
    pub fn radius(self) -> f32 {
        match self.footprint() {
            Footprint::Round { radius, .. } => radius,
            Footprint::Block(size) => size.xz().length() / 2.0,
            Footprint::Flat(size) => size.length() / 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    pub at: Vec2,
    /// Degrees clockwise, seen from above.
    pub turn: f32,
    /// Whether it has a script, and so may move.
    pub scripted: bool,
}

/// A script with its parameters, ready to be put on a prop's entity.
#[derive(Clone)]
pub struct Attachment(Arc<AddScript>);

type AddScript = dyn Fn(&mut Scene, Entity) -> Result + Send + Sync;

impl Attachment {
    pub fn new(script: impl Script + Clone + Sync) -> Self {
        Self(Arc::new(move |scene, entity| scene.add_script(entity, script.clone())))
    }

    pub fn attach(&self, scene: &mut Scene, entity: Entity) -> Result {
        self.0(scene, entity)
    }
}

impl std::fmt::Debug for Attachment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Attachment")
    }
}

impl Prop {
    pub fn rotation(&self) -> Quat {
        euler_degrees(0.0, -self.turn, 0.0)
    }

    /// Whether a car's middle at `place` would be within `margin` of hitting it.
    pub fn blocks(&self, place: Vec2, margin: f32) -> bool {
        let away = place - self.at;
        match self.kind.footprint() {
            _ if away.length() > self.kind.radius() + margin => false,
            Footprint::Round { .. } => true,
            // It may be turned any way by the time that a car gets there.
            Footprint::Block(_) if self.scripted => true,
            Footprint::Block(size) => {
                let local = Vec2::from_angle(-self.turn.to_radians()).rotate(away);
                (local.abs() - size.xz() / 2.0).max(Vec2::ZERO).length() <= margin
            }
            Footprint::Flat(_) => false,
        }
    }
}
