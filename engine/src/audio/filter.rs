//! A resonant filter.

use super::RATE;
use crate::math::tan;
use std::f32::consts::PI;

/// What a filter lets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// What is below its frequency.
    Low,
    /// What is near it.
    Band,
    /// What is above it.
    High,
}

/// A two-pole state-variable filter, which stays stable however fast it is swept.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pass: Pass,
    damping: f32,
    weights: [f32; 3],
    state: [f32; 2],
}

impl Filter {
    /// A `resonance` of 0.7 is flat, and one of 10 rings.
    pub fn new(pass: Pass, hertz: f32, resonance: f32) -> Self {
        let damping = resonance.max(0.1).recip();
        let mut filter = Self { pass, damping, weights: [0.0; 3], state: [0.0; 2] };
        filter.tune(hertz);
        filter
    }

    /// Moves its frequency.
    pub fn tune(&mut self, hertz: f32) {
        let warped = tan(PI * (hertz / RATE).clamp(1e-4, 0.45));
        let first = (1.0 + warped * (warped + self.damping)).recip();
        self.weights = [first, first * warped, first * warped * warped];
    }

    /// Takes the next sample, and gives it filtered.
    #[inline]
    pub fn apply(&mut self, sample: f32) -> f32 {
        // The tiny offset keeps a dying tail out of the subnormal numbers, which are slow.
        let ([a, b, c], [s1, s2]) = (self.weights, self.state);
        let input = sample + 1e-18 - s2;
        let (band, low) = (a * s1 + b * input, s2 + b * s1 + c * input);
        self.state = [2.0 * band - s1, 2.0 * low - s2];
        match self.pass {
            Pass::Low => low,
            Pass::Band => band * self.damping,
            Pass::High => sample - self.damping * band - low,
        }
    }
}
