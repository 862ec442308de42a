//! The things that stand on the table, and the room that each takes.

mod bath;
mod breakfast;
mod garden;
mod own;
mod pool;
mod school;
mod workshop;

pub use own::OwnModel;

use super::Setting;
use mm3d_engine::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A kind of prop. No two have one name, whatever their settings.
#[derive(Clone, Copy, Debug)]
pub struct PropKind {
    name: &'static str,
    /// Which of the track's own models it is, if it is one.
    own: Option<u64>,
    /// At a `scale` of 1.
    footprint: Footprint,
    /// Its size, as a multiple of its model's. A kind is the same kind at any size.
    pub scale: f32,
    /// Whether its setting strews it beside the road, or only a track's author places it.
    pub scattered: bool,
}

impl PartialEq for PropKind {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.own) == (other.name, other.own)
    }
}

impl Eq for PropKind {}

impl Hash for PropKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name, self.own).hash(state);
    }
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

/// How many kinds there are in all the settings.
const KIND_COUNT: usize = {
    let (mut count, mut setting) = (0, 0);
    while setting < Setting::NAMES.len() {
        count += PropKind::of(Setting::NAMES[setting].1).len();
        setting += 1;
    }
    count
};

impl PropKind {
    /// Each kind of every setting, by its name in a track file.
    pub const NAMES: &[(&str, Self)] = &{
        let mut names = [("", breakfast::KINDS[0]); KIND_COUNT];
        let (mut filled, mut setting) = (0, 0);
        while setting < Setting::NAMES.len() {
            let mut kinds = Self::of(Setting::NAMES[setting].1);
            while let [kind, rest @ ..] = kinds {
                names[filled] = (kind.name, *kind);
                (filled, kinds) = (filled + 1, rest);
            }
            setting += 1;
        }
        names
    };

    /// The kinds that are at home in a setting.
    pub const fn of(setting: Setting) -> &'static [Self] {
        match setting {
            Setting::Breakfast => breakfast::KINDS,
            Setting::School => school::KINDS,
            Setting::Pool => pool::KINDS,
            Setting::Workshop => workshop::KINDS,
            Setting::Garden => garden::KINDS,
            Setting::Bath => bath::KINDS,
        }
    }

    const fn new(name: &'static str, footprint: Footprint) -> Self {
        Self { name, own: None, footprint, scale: 1.0, scattered: true }
    }

    const fn round(name: &'static str, radius: f32, height: f32) -> Self {
        Self::new(name, Footprint::Round { radius, height })
    }

    const fn block(name: &'static str, x: f32, y: f32, z: f32) -> Self {
        Self::new(name, Footprint::Block(vec3(x, y, z)))
    }

    const fn flat(name: &'static str, x: f32, z: f32) -> Self {
        Self::new(name, Footprint::Flat(vec2(x, z)))
    }

    /// For a landmark, or whatever else would look wrong twice.
    const fn never_scattered(self) -> Self {
        Self { scattered: false, ..self }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn footprint(self) -> Footprint {
        match self.footprint {
            Footprint::Round { radius, height } => {
                Footprint::Round { radius: radius * self.scale, height: height * self.scale }
            }
            Footprint::Block(size) => Footprint::Block(size * self.scale),
            Footprint::Flat(size) => Footprint::Flat(size * self.scale),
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
    /// Of its entity, if it is at `index` among the track's props.
    pub fn tag(&self, index: usize) -> String {
        format!("{} {}", self.kind.name, index + 1)
    }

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
