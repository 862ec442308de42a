//! What moves on a track by itself. Each says where it is dangerous at any time, so rivals foresee it.

mod hammer;
mod hole;
mod mover;
mod sprinkler;
mod toaster;

pub use hammer::Hammer;
pub use hole::Hole;
pub use mover::{BALL_RADIUS, Gait, Mover, ORANGE_RADIUS, Patrol, Thing};
pub use sprinkler::Sprinkler;
pub use toaster::Toaster;

use super::{GRAVITY, above};
use mm3d_engine::prelude::*;

/// A hazard does nothing to a car that is more than this above or below its ground.
const REACH_UP: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hazard {
    Mover(Mover),
    Toaster(Toaster),
    Hole(Hole),
    Hammer(Hammer),
    Sprinkler(Sprinkler),
}

impl Hazard {
    /// Whether it can act on something at this height.
    pub fn is_level_with(&self, height: f32) -> bool {
        let ground = match self {
            Self::Mover(mover) => mover.ground,
            Self::Toaster(toaster) => toaster.top.y,
            Self::Hole(hole) => hole.at.y,
            Self::Hammer(hammer) => hammer.at.y,
            Self::Sprinkler(sprinkler) => sprinkler.at.y,
        };
        (height - ground).abs() < REACH_UP
    }

    /// From `place` to the nearest that it ever acts or stands, seen from above; negative within that.
    pub fn distance(&self, place: Vec2) -> f32 {
        match self {
            Self::Mover(mover) => mover.patrol.closest(place) - mover.thing.radius(),
            Self::Toaster(toaster) => {
                place.distance(toaster.top.xz()) - Toaster::SIZE.xz().length() / 2.0
            }
            Self::Hole(hole) => place.distance(hole.at.xz()) - hole.radius.max(hole.whirl),
            Self::Hammer(hammer) => hammer.distance(place),
            Self::Sprinkler(sprinkler) => sprinkler.distance(place),
        }
    }

    /// Whether a small thing at `place` would be in its way.
    pub fn needs_room(&self, place: Vec2, radius: f32) -> bool {
        match self {
            Self::Sprinkler(_) => self.blocks(place, radius),
            _ => self.distance(place) < radius,
        }
    }

    /// Whether a part of it that never moves, and that cars must go round, is within `margin` of `place`.
    pub fn blocks(&self, place: Vec2, margin: f32) -> bool {
        let (middle, radius) = match self {
            Self::Mover(mover) if mover.is_rooted() => (mover.patrol.from, mover.thing.radius()),
            Self::Mover(_) | Self::Toaster(_) => return false,
            Self::Hole(hole) => (hole.at.xz(), hole.radius.max(Hole::UNDERTOW * hole.whirl)),
            Self::Hammer(hammer) => (hammer.stand(), Hammer::STAND_RADIUS),
            Self::Sprinkler(sprinkler) => (sprinkler.at.xz(), Sprinkler::RADIUS),
        };
        place.distance(middle) < radius + margin
    }

    /// How bad it would be for a car's middle to be within `margin` of `place` at the scene's `time`, from 0 to 1.
    pub fn threat(&self, place: Vec2, time: f32, margin: f32) -> f32 {
        match self {
            Self::Mover(mover) => f32::from(mover.touches(place, time, margin)),
            Self::Hammer(hammer) => f32::from(hammer.threatens(place, time, margin)),
            Self::Sprinkler(sprinkler) => 0.15 * f32::from(sprinkler.wets(place, time)),
            Self::Toaster(_) | Self::Hole(_) => 0.0,
        }
    }
}

/// The velocity that throws something from one point to another, and the seconds that it flies.
///
/// It crosses the ground at `speed`, unless it must go slower to rise `clearance` above both ends.
pub fn throw(from: Vec3, to: Vec3, speed: f32, clearance: f32) -> (Vec3, f32) {
    let peak = from.y.max(to.y) + clearance;
    let fall = |height: f32| (2.0 * (peak - height) / GRAVITY).sqrt();
    let seconds = (from.xz().distance(to.xz()) / speed).max(fall(from.y) + fall(to.y));
    ((to - from) / seconds + above(Vec2::ZERO, GRAVITY * seconds / 2.0), seconds)
}
