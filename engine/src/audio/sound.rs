//! Shared samples, made when they are first needed.

use super::pausing::{STRETCH, finish, pause};
use super::room::Frames;
use super::{RATE, Recipe, samples_in};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, OnceLock};

type Work = Pin<Box<dyn Future<Output = Frames>>>;

struct Shared {
    name: Box<str>,
    make: Box<dyn Fn() -> Work + Send + Sync>,
    frames: OnceLock<Box<[[i16; 2]]>>,
}

/// Something to hear, and how to play it. Clones share their samples, so make each sound once.
#[derive(Clone)]
pub struct Sound {
    /// 1 plays it as it was made, and 0 is silent.
    pub volume: f32,
    /// 2 is an octave higher and twice as fast. It is kept between 1/16 and 16.
    pub pitch: f32,
    shared: Arc<Shared>,
}

impl Sound {
    /// A sound whose sample, from -1 to 1, is `sample_at` each time in seconds.
    pub fn new(
        name: &str,
        seconds: f32,
        sample_at: impl Fn(f32) -> f32 + Send + Sync + 'static,
    ) -> Self {
        Self::from_frames(name, move || {
            (0..samples_in(seconds)).map(|index| [sample_at(index as f32 / RATE); 2]).collect()
        })
    }

    /// A sound of left and right samples at the [`SAMPLE_RATE`](super::SAMPLE_RATE). If any is beyond 1, all are scaled to fit.
    pub fn from_frames(
        name: &str,
        make: impl Fn() -> Vec<[f32; 2]> + Send + Sync + 'static,
    ) -> Self {
        Self::from_work(name, move || std::future::ready(make()))
    }

    pub(super) fn from_work<F: Future<Output = Frames> + 'static>(
        name: &str,
        begin: impl Fn() -> F + Send + Sync + 'static,
    ) -> Self {
        let make = Box::new(move || Box::pin(begin()) as Work);
        let shared = Shared { name: name.into(), make, frames: OnceLock::new() };
        Self { volume: 1.0, pitch: 1.0, shared: Arc::new(shared) }
    }

    /// The sound that a recipe describes.
    pub fn from_recipe(name: &str, recipe: Recipe) -> Self {
        Self::from_work(name, move || recipe.clone().render())
    }

    /// The same samples, at another volume and pitch.
    pub fn with(&self, volume: f32, pitch: f32) -> Self {
        Self { volume, pitch, shared: self.shared.clone() }
    }

    /// What tests know it by. Music of the same name carries on from one scene to the next.
    pub fn name(&self) -> &str {
        &self.shared.name
    }

    /// The same for every sound that shares its samples.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.shared).addr()
    }

    /// Its left and right samples, which are synthesised now if they have not been. A closure that panics gives none.
    pub fn frames(&self) -> &[[i16; 2]] {
        let make = || catch_unwind(AssertUnwindSafe(|| finish(self.synthesise())));
        self.shared.frames.get_or_init(|| make().unwrap_or_default())
    }

    /// Synthesises it, with a pause every millisecond or so.
    #[cfg(all(feature = "sound", target_arch = "wasm32"))]
    pub(crate) async fn make(self) {
        _ = self.shared.frames.set(self.synthesise().await);
    }

    async fn synthesise(&self) -> Box<[[i16; 2]]> {
        let (frames, mut peak) = ((self.shared.make)().await, 1.0f32);
        let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        for stretch in frames.as_flattened().chunks(STRETCH) {
            peak = stretch.iter().fold(peak, |peak, &sample| peak.max(finite(sample).abs()));
            pause().await;
        }
        let (scale, mut whole) = (f32::from(i16::MAX) / peak, Vec::with_capacity(frames.len()));
        for stretch in frames.chunks(STRETCH) {
            whole.extend(stretch.iter().map(|frame| frame.map(|it| (finite(it) * scale) as i16)));
            pause().await;
        }
        whole.into()
    }

    /// Whether it has been synthesised.
    pub fn is_made(&self) -> bool {
        self.shared.frames.get().is_some()
    }

    /// Whether the two share their samples.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} at volume {} and pitch {}", self.name(), self.volume, self.pitch)
    }
}
