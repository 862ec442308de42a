//! What a finished run tells its caller.

use crate::scene::Scene;
use std::collections::VecDeque;
use std::time::Duration;

/// How many of the latest frames' times are kept: about half an hour's.
const KEPT: usize = 100_000;

/// The outcome of [`App::run`](super::App::run).
#[derive(Debug, Default)]
pub struct Report {
    /// The scene as the run left it, with its scripts stopped.
    pub scene: Scene,
    /// How many frames were presented.
    pub frames: u64,
    /// From `App::started` until the first frame was presented.
    pub first_frame: Duration,
    /// How many draw calls the last frame took.
    pub draw_calls: u32,
    /// How many meshes and textures OpenGL held then.
    pub uploaded: usize,
    frame_times: VecDeque<Duration>,
}

impl Report {
    pub(super) fn record(&mut self, frame_time: Duration) {
        if self.frame_times.len() == KEPT {
            self.frame_times.pop_front();
        }
        self.frame_times.push_back(frame_time);
        self.frames += 1;
    }

    /// The time that `share` of the frames beat, from one presented frame to the next: 0.5 is the median.
    pub fn frame_time(&self, share: f64) -> Duration {
        let mut times: Vec<Duration> = self.frame_times.iter().copied().collect();
        times.sort_unstable();
        let index = (share * times.len() as f64) as usize;
        times.get(index).or(times.last()).copied().unwrap_or_default()
    }
}
