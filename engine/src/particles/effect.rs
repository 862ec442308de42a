//! What an emitter's particles are like.

use super::BuiltInSprite;
use crate::assets::{Color, Origin, Texture};
use glam::{Vec2, Vec3, vec2};
use std::sync::Arc;

/// Where particles are born, evenly, within an effect's `radius` of their emitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Area {
    /// An upright disc, across the emitter's X and Y.
    #[default]
    Disc,
    /// A level disc, across its X and Z.
    Patch,
    /// The rim of a level disc.
    Ring,
    /// A ball.
    Ball,
    /// A line along its X.
    Line,
    /// The two ends of that line.
    Pair,
}

impl Area {
    /// Each one's name in a file.
    pub const NAMES: [(&str, Self); 6] = [
        ("disc", Self::Disc),
        ("patch", Self::Patch),
        ("ring", Self::Ring),
        ("ball", Self::Ball),
        ("line", Self::Line),
        ("pair", Self::Pair),
    ];
}

/// How particles are born, move and look. Each field is the key of that name in an effect file.
///
/// Lengths are in the pixels of the editor's stage. `pixels_per_unit` and the entity's scale turn them
/// into the world's units. `docs/particles.md` has every limit, and [`check`](Self::check) tests them.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Particles a second.
    pub emission_rate: f32,
    /// The pool. While it is full, none is born.
    pub max_particles: u32,
    /// How long a particle lives.
    pub lifetime_ms: f32,
    /// Up to this share of its lifetime is taken from each, at random.
    pub lifetime_variation: f32,
    /// How many are born at once, in each burst. It must fit in the pool.
    pub burst: u32,
    /// How many bursts are spread through one round, with the first at its start.
    pub bursts: u32,
    /// The length of a round.
    pub duration_ms: f32,
    /// Whether one round follows another. If not, nothing is born after the first.
    pub repeat: bool,
    /// Each burst is moved at random by up to this much, each way along each axis.
    pub scatter: Vec3,

    /// Where the emitter stands on the editor's 800x600 stage. In a scene, its entity places it.
    pub position: Vec2,
    /// Where they are born.
    pub shape: Area,
    /// How big that is.
    pub radius: f32,
    /// One edge of the fan of directions, in degrees from the emitter's +Y towards its +X.
    pub min_angle: f32,
    /// The other edge.
    pub max_angle: f32,
    /// Swings the fan right round the emitter's Y.
    pub cone: bool,
    /// The slowest start, in pixels per sixtieth of a second.
    pub min_velocity: f32,
    /// The quickest start.
    pub max_velocity: f32,
    /// The share of the emitter's own velocity that they start with.
    pub inherit: f32,

    /// The factor on velocity each second: 1 is steady, and less slows.
    pub acceleration: f32,
    /// Pixels a second, each second, down the world's Y.
    pub gravity: f32,
    /// How quickly, each second, the air brings them to the wind's velocity.
    pub drag: f32,
    /// The air's velocity in the world, in pixels a second.
    pub wind: Vec3,
    /// Each starts at a random angle and turns by up to this many degrees a second, either way.
    pub spin: f32,
    /// Whether they bounce on the ground.
    pub bounce: bool,
    /// How far below the emitter the ground is, as each is born.
    pub ground: f32,
    /// The share of its fall that a bounce gives back.
    pub bounciness: f32,

    /// The picture on each.
    pub sprite: Texture,
    /// How many frames there are across the sprite.
    pub sheet_columns: u32,
    /// How many there are down it.
    pub sheet_rows: u32,
    /// How many times a particle plays the frames in its life. At 0, each keeps a random one.
    pub sheet_loops: f32,
    /// The sprite's side, at evenly spaced moments from birth to death.
    pub size: Vec<f32>,
    /// Up to this share of its size is taken from each, at random.
    pub size_variation: f32,
    /// The sprite's tint, at evenly spaced moments from birth to death.
    pub color: Vec<Color>,
    /// Each is tinted again by one of these: at random, or by its burst when a round has several.
    pub palette: Vec<Color>,
    /// Whether they fade out over their lifetime.
    pub alpha_fade: bool,
    /// Whether they add their light to what is behind.
    pub additive: bool,
    /// Each is drawn out backwards by as far as it flies in this time.
    pub stretch_ms: f32,
    /// Each leaves a tapering trail, which follows this much of its path.
    pub trail_ms: f32,
    /// How many pixels make one unit of the world.
    pub pixels_per_unit: f32,

    /// The file that it was loaded from, which hot reload follows.
    pub origin: Option<Arc<Origin>>,
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            emission_rate: 20.0,
            max_particles: 100,
            lifetime_ms: 1000.0,
            lifetime_variation: 0.0,
            burst: 0,
            bursts: 1,
            duration_ms: 1000.0,
            repeat: true,
            scatter: Vec3::ZERO,
            position: vec2(400.0, 300.0),
            shape: Area::Disc,
            radius: 20.0,
            min_angle: -20.0,
            max_angle: 20.0,
            cone: false,
            min_velocity: 1.0,
            max_velocity: 2.0,
            inherit: 0.0,
            acceleration: 1.0,
            gravity: 0.0,
            drag: 0.0,
            wind: Vec3::ZERO,
            spin: 0.0,
            bounce: false,
            ground: 100.0,
            bounciness: 0.5,
            sprite: BuiltInSprite::Dot.texture(),
            sheet_columns: 1,
            sheet_rows: 1,
            sheet_loops: 1.0,
            size: vec![16.0],
            size_variation: 0.0,
            color: vec![Color::WHITE],
            palette: vec![Color::WHITE],
            alpha_fade: true,
            additive: false,
            stretch_ms: 0.0,
            trail_ms: 0.0,
            pixels_per_unit: 100.0,
            origin: None,
        }
    }
}

impl Effect {
    /// This many particles at once, and no more.
    pub fn burst(count: u32) -> Self {
        Self {
            burst: count,
            max_particles: count.max(1),
            emission_rate: 0.0,
            repeat: false,
            ..Self::default()
        }
    }

    /// The edges of the fan in degrees: the lesser first, and at most a whole turn apart.
    pub fn fan(&self) -> [f32; 2] {
        let low = self.min_angle.min(self.max_angle);
        [low, self.min_angle.max(self.max_angle).min(low + 360.0)]
    }

    /// Whether both came from one file.
    pub(crate) fn is_version_of(&self, other: &Self) -> bool {
        matches!((&self.origin, &other.origin), (Some(a), Some(b)) if a.path == b.path)
    }
}
