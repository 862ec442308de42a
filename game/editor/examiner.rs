//! The AI's test drive, in the background.

use super::document::Document;
use crate::scenes::{Trial, Verdict};
use crate::scripts::GameEffects;
use mm3d_engine::prelude::*;
use std::sync::{Arc, OnceLock};
use web_time::{Duration, Instant};

/// It starts once the track has been left alone for this many seconds.
const LULL: f64 = 0.35;
/// A page has no threads, so there it drives for this long in each frame.
const SLICE: Duration = Duration::from_millis(12);

#[derive(Default)]
pub struct Examiner {
    revision: u64,
    /// When that revision was first seen, until its drive starts.
    waiting: Option<f64>,
    /// A thread stops when nobody else holds this.
    outcome: Arc<OnceLock<Result<Verdict>>>,
    here: Option<Box<Trial>>,
}

impl Examiner {
    /// On the track as it is now, once there is one.
    pub fn verdict(&self) -> Option<&Result<Verdict>> {
        self.outcome.get()
    }

    /// Call it in each frame. `now` is in seconds, and `is_held` says that a change is still being made.
    pub fn follow(&mut self, document: &Document, effects: &GameEffects, now: f64, is_held: bool) {
        if self.revision != document.revision || (is_held && self.waiting.is_some()) {
            *self = Self { revision: document.revision, waiting: Some(now), ..Self::default() };
        }
        if self.waiting.take_if(|since| now - *since > LULL).is_some() {
            let (track, effects, outcome) =
                (document.track.clone(), effects.clone(), self.outcome.clone());
            if cfg!(target_arch = "wasm32") {
                self.here = Trial::new(track, &effects)
                    .map_err(|error| outcome.set(Err(error)))
                    .ok()
                    .map(Box::new);
            } else {
                std::thread::spawn(move || {
                    let is_wanted = || Arc::strong_count(&outcome) > 1;
                    let verdict = Trial::new(track, &effects)
                        .and_then(|mut trial| trial.run_while(is_wanted));
                    verdict.transpose().map(|verdict| outcome.set(verdict))
                });
            }
        }
        let began = Instant::now();
        if let Some(verdict) =
            self.here.as_mut().and_then(|it| it.run_while(|| began.elapsed() < SLICE).transpose())
        {
            (_, self.here) = (self.outcome.set(verdict), None);
        }
    }
}
