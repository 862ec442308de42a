//! A sprinkler, whose jet sweeps to and fro, or round and round.

use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprinkler {
    pub at: Vec3,
    /// The middle of its sweep, at unit length.
    pub towards: Vec2,
    /// From one side to the other, in radians. With a whole turn, it goes round and round.
    pub sweep: f32,
    pub reach: f32,
    /// For one sweep there and back, or one turn.
    pub seconds: f32,
    /// The share of that which has gone by as the scene starts.
    pub phase: f32,
}

impl Sprinkler {
    /// Of its base.
    pub const RADIUS: f32 = 1.3;
    /// How long water takes to go the whole reach.
    pub const FLIGHT_SECONDS: f32 = 0.4;
    /// Half its jet's width at the nozzle, and how much that grows in each length.
    const JET: [f32; 2] = [0.6, 0.09];

    /// The way that it points at the scene's `time`.
    pub fn aim(&self, time: f32) -> Vec2 {
        let beat = TAU * (time / self.seconds + self.phase).fract();
        let angle = if self.sweep >= TAU { beat } else { self.sweep / 2.0 * sin(beat) };
        Vec2::from_angle(angle).rotate(self.towards)
    }

    pub fn wets(&self, place: Vec2, time: f32) -> bool {
        let away = place - self.at.xz();
        let aim = self.aim(time - Self::FLIGHT_SECONDS * away.length() / self.reach);
        let out = aim.dot(away);
        (0.0..self.reach).contains(&out)
            && aim.perp_dot(away).abs() < Self::JET[0] + Self::JET[1] * out
    }

    pub(super) fn distance(&self, place: Vec2) -> f32 {
        let away = place - self.at.xz();
        let swept =
            self.towards.angle_to(away.normalize_or(self.towards)).abs() <= self.sweep / 2.0;
        away.length() - if swept { self.reach } else { Self::RADIUS }
    }
}
