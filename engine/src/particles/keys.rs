//! The keys of an effect, once: for reading, writing, checking and editing.

use super::{Area, Effect};
use crate::Result;
use crate::assets::{Color, Texture};
use std::ops::RangeInclusive;

/// The most values in a curve or a palette.
pub const MOST_STOPS: usize = 16;
/// The most particles in a pool, and the most that are born in a second.
pub const MILLION: f32 = 1e6;

const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const LENGTH: RangeInclusive<f32> = 0.0..=1e5;
const OFFSET: RangeInclusive<f32> = -1e5..=1e5;
const ANGLE: RangeInclusive<f32> = -720.0..=720.0;
const SPEED: RangeInclusive<f32> = 0.0..=1e4;
const LONGEST_MS: f32 = 600_000.0;

/// One field of an effect.
pub enum Slot<'a> {
    Number(&'a mut f32),
    Whole(&'a mut u32),
    Switch(&'a mut bool),
    /// Two numbers or three.
    Vector(&'a mut [f32]),
    Curve(&'a mut Vec<f32>),
    Colors(&'a mut Vec<Color>),
    Area(&'a mut Area),
    Sprite(&'a mut Texture),
}

pub struct Key {
    pub name: &'static str,
    pub slot: fn(&mut Effect) -> Slot<'_>,
    /// What a slider covers.
    pub usual: RangeInclusive<f32>,
    pub limit: RangeInclusive<f32>,
    pub help: &'static str,
}

macro_rules! keys {
    ($($name:ident: $kind:ident $(($usual:expr, $limit:expr))? $help:literal)*) => {
        &[$(Key {
            name: stringify!($name),
            slot: |effect| Slot::$kind(keys!(@field $kind effect.$name)),
            usual: keys!(@range $($usual)?),
            limit: keys!(@range $($limit)?),
            help: $help,
        }),*]
    };
    (@field Vector $field:expr) => { $field.as_mut() };
    (@field $kind:ident $field:expr) => { &mut $field };
    (@range) => { SHARE };
    (@range $range:expr) => { $range };
}

/// Every key, under its heading.
pub const SECTIONS: [(&str, &[Key]); 5] = [
    (
        "Emitter",
        keys! {
            min_angle: Number(-90.0..=359.0, ANGLE) "One edge of the fan, in degrees clockwise from up"
            max_angle: Number(0.0..=360.0, ANGLE) "The other edge of the fan"
            max_particles: Whole(10.0..=1e4, 1.0..=MILLION) "The pool. While it is full, none is born"
            lifetime_ms: Number(10.0..=1e4, 1.0..=LONGEST_MS) "How long a particle lives"
            acceleration: Number(0.0..=2.0, 0.0..=100.0) "The factor on velocity each second: 1 is steady"
            emission_rate: Number(1.0..=100.0, 0.0..=MILLION) "Particles a second"
            radius: Number(0.0..=500.0, LENGTH) "The size of the shape that they are born in"
            min_velocity: Number(0.0..=10.0, SPEED) "The slowest start, in pixels per sixtieth of a second"
            max_velocity: Number(0.0..=10.0, SPEED) "The quickest start"
            alpha_fade: Switch "Fade out over the lifetime"
            sprite: Sprite "The picture on each particle"
            position: Vector(0.0..=800.0, OFFSET) "On this stage. In a game, the emitter's entity places it"
        },
    ),
    (
        "Look",
        keys! {
            color: Colors "From birth to death"
            size: Curve(0.0..=200.0, LENGTH) "In pixels, from birth to death"
            size_variation: Number(SHARE, SHARE) "Up to this share of its size is taken from each"
            palette: Colors "Each particle is tinted by one of these, or each burst if there are several"
            additive: Switch "Add light to what is behind"
            stretch_ms: Number(0.0..=200.0, 0.0..=1e4) "Drawn out by as far as it flies in this time"
            trail_ms: Number(0.0..=1000.0, 0.0..=1e4) "A trail that follows this much of its path"
            sheet_columns: Whole(1.0..=8.0, 1.0..=64.0) "Frames across the sprite"
            sheet_rows: Whole(1.0..=8.0, 1.0..=64.0) "Frames down the sprite"
            sheet_loops: Number(0.0..=10.0, 0.0..=1000.0) "Times through the frames in a life. At 0, each keeps a random one"
        },
    ),
    (
        "Motion",
        keys! {
            gravity: Number(-500.0..=2000.0, OFFSET) "Pixels a second, each second, downward"
            drag: Number(0.0..=10.0, 0.0..=1000.0) "How quickly the air brings them to the wind's velocity"
            wind: Vector(-500.0..=500.0, OFFSET) "The air's velocity in pixels a second. It needs drag"
            spin: Number(0.0..=720.0, LENGTH) "Up to this many degrees a second, either way"
            inherit: Number(SHARE, -10.0..=10.0) "The share of the emitter's own velocity that they start with"
            bounce: Switch "Bounce on the ground"
            ground: Number(0.0..=500.0, LENGTH) "How far below the emitter the ground is"
            bounciness: Number(SHARE, SHARE) "The share of its fall that a bounce gives back"
        },
    ),
    (
        "Shape",
        keys! {
            shape: Area "Where they are born"
            cone: Switch "Swing the fan right round, in 3D"
            pixels_per_unit: Number(10.0..=200.0, 0.001..=1e5) "How many pixels make one unit of a scene"
        },
    ),
    (
        "Timing",
        keys! {
            lifetime_variation: Number(SHARE, SHARE) "Up to this share of its lifetime is taken from each"
            burst: Whole(0.0..=500.0, 0.0..=MILLION) "How many are born at once"
            bursts: Whole(1.0..=20.0, 1.0..=1000.0) "How many bursts there are in a round"
            duration_ms: Number(10.0..=1e4, 10.0..=LONGEST_MS) "The length of a round"
            repeat: Switch "One round follows another"
            scatter: Vector(0.0..=400.0, LENGTH) "How far each burst may be moved, along each axis"
        },
    ),
];

pub fn all() -> impl Iterator<Item = &'static Key> {
    SECTIONS.iter().flat_map(|(_, keys)| *keys)
}

impl Key {
    /// Why `found` will not do.
    pub fn refusal(&self, found: impl std::fmt::Display) -> String {
        format!(
            "found {found}, expected a number from {} to {}",
            self.limit.start(),
            self.limit.end()
        )
    }

    fn check(&self, effect: &mut Effect) -> Result<(), String> {
        let numbers = |numbers: &[f32]| match numbers.iter().find(|n| !self.limit.contains(n)) {
            Some(found) => Err(self.refusal(found)),
            None => Ok(()),
        };
        let stops = |count: usize| match count {
            1..=MOST_STOPS => Ok(()),
            _ => Err(format!("found {count} values, expected 1 to {MOST_STOPS}")),
        };
        match (self.slot)(effect) {
            Slot::Number(number) => numbers(&[*number]),
            Slot::Whole(whole) => numbers(&[*whole as f32]),
            Slot::Vector(vector) => numbers(vector),
            Slot::Curve(curve) => stops(curve.len()).and(numbers(curve)),
            Slot::Colors(colors) => stops(colors.len()),
            Slot::Sprite(sprite) if sprite.is_cube() => Err("a cube cannot be one".to_owned()),
            Slot::Switch(_) | Slot::Area(_) | Slot::Sprite(_) => Ok(()),
        }
    }
}

impl Effect {
    /// Fails, naming the key, if any value is past its limit.
    pub fn check(&self) -> Result {
        let mut copy = self.clone();
        for key in all() {
            key.check(&mut copy).map_err(|cause| format!("{}: {cause}", key.name))?;
        }
        self.check_bursts().map_err(|cause| format!("burst: {cause}").into())
    }

    pub(super) fn check_bursts(&self) -> Result<(), String> {
        let Self { burst, bursts, duration_ms, max_particles, repeat, .. } = *self;
        if burst > max_particles {
            return Err(format!(
                "{burst} particles do not fit in the pool; max_particles is {max_particles}"
            ));
        }
        let seconds = (duration_ms / 1e3).max(if repeat { 0.0 } else { 1.0 });
        let rate = burst as f32 * bursts as f32 / seconds;
        if rate > MILLION {
            return Err(format!(
                "{bursts} x {burst} in {duration_ms} ms is {rate:.0} particles a second, and the limit is {MILLION}"
            ));
        }
        Ok(())
    }
}
