//! A hammer that is hinged at the end of its handle, and strikes one spot.

use crate::rules::nearest_share;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// How long it takes to fall, and how long it then lies there.
const FALL_SECONDS: f32 = 0.16;
const REST_SECONDS: f32 = 0.3;
/// The share of the rest of its beat for which it hangs at the top.
const POISED: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hammer {
    /// Where its head lands.
    pub at: Vec3,
    /// The way from there to its stand, at unit length.
    pub towards: Vec2,
    /// From one blow to the next.
    pub seconds: f32,
    /// The share of that which has gone by as the scene starts.
    pub phase: f32,
}

impl Hammer {
    /// From the middle of its head to its hinge.
    pub const LENGTH: f32 = 9.0;
    pub const HEAD_RADIUS: f32 = 1.25;
    pub const STAND_RADIUS: f32 = 1.5;
    /// With less [`lift`](Self::lift) than this, a car cannot pass under its head.
    pub const LOW: f32 = 0.16;

    pub fn stand(&self) -> Vec2 {
        self.at.xz() + self.towards * Self::LENGTH
    }

    /// The seconds since its last blow.
    pub fn since_blow(&self, time: f32) -> f32 {
        (time + self.phase * self.seconds).rem_euclid(self.seconds)
    }

    /// From 0 with its head down to 1 at the top of its swing.
    pub fn lift(&self, time: f32) -> f32 {
        let (since, falls) = (self.since_blow(time), self.seconds - FALL_SECONDS);
        let fallen = ((since - falls) / FALL_SECONDS).max(0.0);
        smoothstep(REST_SECONDS, falls.lerp(REST_SECONDS, POISED), since) * (1.0 - fallen * fallen)
    }

    pub(super) fn distance(&self, place: Vec2) -> f32 {
        let (handle, away) = (self.towards * Self::LENGTH, place - self.at.xz());
        away.distance(handle * nearest_share(handle, away)) - Self::HEAD_RADIUS
    }

    pub(super) fn threatens(&self, place: Vec2, time: f32, margin: f32) -> bool {
        place.distance(self.at.xz()) < Self::HEAD_RADIUS + margin
            && [0.0, FALL_SECONDS].into_iter().any(|soon| self.lift(time + soon) < 2.0 * Self::LOW)
    }
}
