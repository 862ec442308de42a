//! Drawing lots for where a particle starts, and which way it goes.

use super::{Area, Effect};
use crate::math::{Random, cos, sin_cos};
use glam::{Vec2, Vec3, vec2, vec3};
use rand::RngExt;

/// An effect's velocities are per sixtieth of a second.
const SIXTIETHS: f32 = 60.0;

/// The directions that an effect throws particles in.
#[derive(Clone, Copy, Debug)]
pub enum Spray {
    /// Between two angles, in radians.
    Fan([f32; 2]),
    /// Between two heights on the sphere of directions. Equal steps of height cover equal areas.
    Cone([f32; 2]),
}

impl Spray {
    pub fn of(effect: &Effect) -> Self {
        let [low, high] = effect.fan();
        if !effect.cone {
            return Self::Fan([low, high].map(f32::to_radians));
        }
        let holds = |angle: f32| (angle - low).rem_euclid(360.0) <= high - low;
        let [a, b] = [low, high].map(|angle| cos(angle.to_radians()));
        Self::Cone([
            if holds(180.0) { -1.0 } else { a.min(b) },
            if holds(0.0) { 1.0 } else { a.max(b) },
        ])
    }

    /// In pixels a second, along the emitter's own axes.
    #[inline]
    pub fn velocity(self, effect: &Effect, random: &mut Random) -> Vec3 {
        let direction = match self {
            Self::Fan(angles) => {
                let (across, up) = sin_cos(between(angles, random));
                vec3(across, up, 0.0)
            }
            Self::Cone(heights) => {
                let up = between(heights, random);
                let out = on_circle(random) * (1.0 - up * up).max(0.0).sqrt();
                vec3(out.x, up, out.y)
            }
        };
        direction * SIXTIETHS * between([effect.min_velocity, effect.max_velocity], random)
    }
}

/// A place in an area of radius 1.
#[inline]
pub fn place(area: Area, random: &mut Random) -> Vec3 {
    let level = |at: Vec2| vec3(at.x, 0.0, at.y);
    match area {
        Area::Disc => in_disc(random).extend(0.0),
        Area::Patch => level(in_disc(random)),
        Area::Ring => level(on_circle(random)),
        Area::Line => Vec3::X * signed(random),
        Area::Pair => Vec3::X * signed(random).signum(),
        Area::Ball => loop {
            let at = in_cube(random);
            if at.length_squared() <= 1.0 {
                break at;
            }
        },
    }
}

/// From -1 to 1 along each axis.
pub fn in_cube(random: &mut Random) -> Vec3 {
    vec3(signed(random), signed(random), signed(random))
}

#[inline]
fn between([from, to]: [f32; 2], random: &mut Random) -> f32 {
    from + (to - from) * random.random::<f32>()
}

#[inline]
fn signed(random: &mut Random) -> f32 {
    between([-1.0, 1.0], random)
}

#[inline]
fn in_disc(random: &mut Random) -> Vec2 {
    loop {
        let at = vec2(signed(random), signed(random));
        if at.length_squared() <= 1.0 {
            return at;
        }
    }
}

#[inline]
fn on_circle(random: &mut Random) -> Vec2 {
    in_disc(random).normalize_or(Vec2::X)
}
