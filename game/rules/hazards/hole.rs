//! A pocket or a plughole, which swallows a car and gives it back.

use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// How fast a whirl's water goes round, and inward, where it is strongest.
const CURRENT: Vec2 = vec2(6.5, 2.6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    pub at: Vec3,
    pub radius: f32,
    /// The radius of the water that circles it; 0 for a pocket.
    pub whirl: f32,
    /// Where a car comes out, which may be the same hole.
    pub exit: Vec3,
}

impl Hole {
    /// The farthest that an exit may be from the middle of the road.
    pub const THROW: f32 = 30.0;
    /// The share of a whirl's radius within which it is hard to get away.
    pub const UNDERTOW: f32 = 0.45;

    pub fn leads_elsewhere(&self) -> bool {
        self.exit.distance(self.at) > self.radius
    }

    /// The velocity of the water at `place`: clockwise, and towards the hole.
    pub fn current(&self, place: Vec2) -> Vec2 {
        let away = place - self.at.xz();
        if away.length() >= self.whirl {
            return Vec2::ZERO;
        }
        let (out, strength) =
            (away.normalize_or_zero(), smoothstep(self.whirl, 0.3 * self.whirl, away.length()));
        (out.perp() * CURRENT.x - out * CURRENT.y) * strength
    }
}
