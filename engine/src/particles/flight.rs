//! Where a particle is at any time, exactly, under a steady pull and a drag that grows with its speed.

use super::Effect;
use glam::Vec3;

/// Stands for an `acceleration` of 0, which would be endless: a particle stops within a hair.
const SHARPEST_DECAY: f32 = 1e4;
/// A particle that speeds up stops doing so at e to this power, so that its numbers stay finite.
const MOST_GROWTH: f32 = 25.0;
/// Each halves the doubt about when a particle lands.
const HALVINGS: usize = 18;

/// Velocity changes each second by `pull`, less `decay` times itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    decay: f32,
    pull: Vec3,
}

/// A place and a velocity.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Forces {
    /// `unit` is the length of a pixel in the world.
    pub fn of(effect: &Effect, unit: f32) -> Self {
        Self {
            decay: (effect.drag - libm::logf(effect.acceleration)).min(SHARPEST_DECAY),
            pull: (effect.wind * effect.drag - Vec3::Y * effect.gravity) * unit,
        }
    }

    #[inline(always)]
    pub fn after(&self, from: &Motion, seconds: f32) -> Motion {
        // How far a unit of starting velocity, and a unit of pull, have carried it.
        let (coasted, pulled) = match self.decay * seconds {
            0.0 => (seconds, 0.5 * seconds * seconds),
            // Here the exact form would lose its digits in subtraction, so its series stands in.
            x @ -0.25..0.25 => {
                let terms = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5];
                let pulled = seconds * seconds * terms.iter().fold(0.0, |sum, term| term - x * sum);
                (seconds - self.decay * pulled, pulled)
            }
            x => {
                #[allow(
                    clippy::disallowed_methods,
                    reason = "it is quicker, and no replay rests on a particle"
                )]
                let coasted = (1.0 - (-x).min(MOST_GROWTH).exp()) / self.decay;
                (coasted, (seconds - coasted) / self.decay)
            }
        };
        Motion {
            position: from.position + from.velocity * coasted + self.pull * pulled,
            velocity: from.velocity * (1.0 - self.decay * coasted) + self.pull * coasted,
        }
    }

    /// How long until it first comes down to `ground`, if that is `within` so many seconds.
    pub fn landing(&self, from: &Motion, ground: f32, within: f32) -> Option<f32> {
        // Its rate of climb only ever changes one way, so it has at most one lowest point.
        let rises = |seconds| self.after(from, seconds).velocity.y > 0.0;
        let dips = from.velocity.y < 0.0 && rises(within);
        let lowest = if dips { last_before(within, rises) } else { within };
        let sunk = |seconds| self.after(from, seconds).position.y < ground;
        sunk(lowest).then(|| last_before(lowest, sunk))
    }
}

/// The last moment before something `happens`, which it does by `end` and goes on doing.
fn last_before(end: f32, happens: impl Fn(f32) -> bool) -> f32 {
    let (mut start, mut span) = (0.0, end);
    for _ in 0..HALVINGS + end.max(1.0).log2() as usize {
        span /= 2.0;
        start += if happens(start + span) { 0.0 } else { span };
    }
    start
}
