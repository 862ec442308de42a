//! Turns the whole mix down just before a peak that would clip.

use kira::Frame;
use kira::info::Info;

/// No sample is louder than this, which is 1 dB below full scale.
const CEILING: f32 = 0.89;
/// How many samples it looks ahead, and so delays the mix by.
const AHEAD: usize = 64;
/// How quickly its gain comes back, as a share of itself each second: about 35 dB. Any quicker would bend a low note.
const RECOVERY: f32 = 4.0;

/// Each array holds the latest samples' values, as a ring.
pub(super) struct Limiter {
    delayed: [Frame; AHEAD],
    /// The gain that each needs.
    needed: [f32; AHEAD],
    /// At each, no more than any then in the ring needed. So their mean is smooth, and never more than the oldest needs.
    allowed: [f32; AHEAD],
    at: usize,
    /// How many samples it is until the last that was too loud has left.
    watchful: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            delayed: [Frame::ZERO; AHEAD],
            needed: [1.0; AHEAD],
            allowed: [1.0; AHEAD],
            at: 0,
            watchful: 0,
        }
    }
}

impl kira::effect::Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let mut sum: f32 = self.allowed.iter().sum();
        for frame in frames {
            let (previous, at) = (self.allowed[self.at], (self.at + 1) % AHEAD);
            let peak = frame.left.abs().max(frame.right.abs());
            (self.at, self.delayed[at], self.needed[at]) =
                (at, *frame, CEILING / peak.max(CEILING));
            self.watchful = if peak > CEILING { AHEAD } else { self.watchful.saturating_sub(1) };
            let mut allowed = (previous * (1.0 + RECOVERY * dt as f32)).min(1.0);
            if self.watchful > 0 {
                allowed = self.needed.iter().copied().fold(allowed, f32::min);
            }
            sum += allowed - std::mem::replace(&mut self.allowed[at], allowed);
            *frame = self.delayed[(at + 1) % AHEAD] * (sum / AHEAD as f32);
        }
    }
}
