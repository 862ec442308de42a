//! How a slow rival differs from a quick one, besides its speed.

use mm3d_engine::math::{Random, smoothstep};
use mm3d_engine::prelude::*;

/// The paces at which a driver has no skill, and all of it.
const SKILL: [f32; 2] = [0.5, 1.0];
/// Only a driver with this pace takes short cuts: about this share of those that save this many seconds.
const DARING_PACE: f32 = 0.93;
const DARING: f32 = 0.6;
const WORTH_IT: f32 = 0.15;
/// How many mistakes the least skilled makes in a second, and how long each lasts.
const LAPSES: f32 = 0.22;
const LAPSE_SECONDS: f32 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lapse {
    LateBraking,
    Lifting,
    Wobbling,
    /// It overlooks whatever is moving towards it.
    Dreaming,
}

#[derive(Clone, Copy)]
pub struct Character {
    pub pace: f32,
    /// From 0 to 1.
    skill: f32,
}

impl Character {
    pub fn new(pace: f32) -> Self {
        Self { pace, skill: smoothstep(SKILL[0], SKILL[1], pace) }
    }

    /// How much of the way from the middle of the road to the racing line it drives.
    pub fn line(self) -> f32 {
        0.25.lerp(1.0, self.skill)
    }

    /// Somewhere beside its line that it would like to be.
    pub fn whim(self, random: &mut Random) -> f32 {
        random.random_range(-1.0..1.0) * 1.6.lerp(0.5, self.skill)
    }

    /// How many seconds ahead it sees a hazard coming.
    pub fn foresight(self) -> f32 {
        0.7.lerp(1.1, self.skill)
    }

    /// Any mistake that it starts within these seconds, and how long that lasts.
    pub fn lapse(self, random: &mut Random, seconds: f32) -> Option<(Lapse, f32)> {
        let lapses = [Lapse::LateBraking, Lapse::Lifting, Lapse::Wobbling, Lapse::Dreaming];
        (random.random::<f32>() < LAPSES * (1.0 - self.skill) * seconds)
            .then(|| (lapses[random.random_range(0..4u32) as usize], LAPSE_SECONDS))
    }

    /// Whether, this time, it takes a short cut that would save these seconds.
    pub fn dares(self, random: &mut Random, saving: f32) -> bool {
        self.pace >= DARING_PACE && saving > WORTH_IT && random.random::<f32>() < DARING
    }
}
