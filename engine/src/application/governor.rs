//! Choosing the quality by how long frames take.

use crate::frame::Quality;
use std::time::Duration;

/// Frames that pass before a measurement: a few after a change, while shaders compile, and many otherwise.
const SETTLE: u32 = 6;
const REST: u32 = 180;
const SAMPLES: usize = 15;
/// Drawing that takes longer than this cannot hold 60 frames a second.
const TOO_SLOW: Duration = Duration::from_millis(16);
/// Drawing that is quicker than this has room for the next quality.
const ROOMY: Duration = Duration::from_millis(4);

/// Finds the best quality that holds 60 frames a second. It never goes back up to one that was too slow.
#[derive(Clone, Debug)]
pub struct Governor {
    ceiling: Quality,
    wait: u32,
    times: Vec<Duration>,
}

impl Default for Governor {
    fn default() -> Self {
        Self { ceiling: Quality::High, wait: SETTLE, times: Vec::new() }
    }
}

impl Governor {
    /// Starts measuring afresh, once a new scene has settled.
    pub fn settle(&mut self) {
        self.wait = SETTLE;
        self.times.clear();
    }

    /// The quality for the next frame. Now and then it calls `measure`, for the time that this one took to draw.
    pub fn after_frame(&mut self, quality: Quality, measure: impl FnOnce() -> Duration) -> Quality {
        if self.wait > 0 {
            self.wait -= 1;
            return quality;
        }
        self.times.push(measure());
        // A few very slow frames are proof enough, and the user should not have to sit through more.
        if self.times.len() < SAMPLES
            && (self.times.len() < 3 || self.times.iter().any(|&time| time < 3 * TOO_SLOW))
        {
            return quality;
        }
        self.times.sort();
        let median = self.times[self.times.len() / 2];
        self.times.clear();
        if median > TOO_SLOW {
            self.ceiling = if quality == Quality::High { Quality::Medium } else { Quality::Low };
        }
        let better = if quality == Quality::Low { Quality::Medium } else { Quality::High };
        let next = if median < ROOMY { better } else { quality }.min(self.ceiling);
        self.wait = if next == quality { REST } else { SETTLE };
        next
    }
}
