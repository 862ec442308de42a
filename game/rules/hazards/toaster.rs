//! A toaster, which throws whatever drives over its slots.

use super::throw;
use mm3d_engine::prelude::*;

/// How fast a thrown car crosses the ground, and the least that it rises above both ends of its flight.
const SPEED: f32 = 13.5;
const CLEARANCE: f32 = 3.5;
/// A car is thrown this far in from the near edge, so that it is above the toast as that comes up.
const EDGE: f32 = 0.6;
/// The share of a car's offset from the toaster's middle that it still has as it lands.
const SPREAD: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toaster {
    /// The middle of its top.
    pub top: Vec3,
    /// Where cars land.
    pub target: Vec3,
}

impl Toaster {
    /// Across the way that it throws, upward, and along that way.
    pub const SIZE: Vec3 = vec3(6.4, 4.0, 8.0);
    /// A car that hops on to it is caught within about twice this height.
    pub const HOVER: f32 = 0.8;

    pub fn heading(&self) -> Vec2 {
        (self.target - self.top).xz().normalize_or(Vec2::X)
    }

    /// The velocity that it gives a car whose tyres are at `point`, if that is over its top.
    pub fn launch(&self, point: Vec3) -> Option<Vec3> {
        let (heading, away) = (self.heading(), point - self.top);
        let (across, along) = (heading.perp_dot(away.xz()), heading.dot(away.xz()));
        let over = across.abs() < Self::SIZE.x / 2.0 + 0.3
            && (EDGE - Self::SIZE.z / 2.0..Self::SIZE.z / 2.0).contains(&along)
            && (-0.3..2.0 * Self::HOVER).contains(&away.y);
        let landing = self.target + crate::rules::above(heading.perp() * across * SPREAD, 0.0);
        over.then(|| throw(point, landing, SPEED, CLEARANCE).0)
    }
}
