//! The mix with no device: samples are made when they are asked for.

use super::{SAMPLE_RATE, Voice, manager};
use kira::AudioManager;
use kira::backend::{Backend, Renderer};

struct OnDemand(Option<Renderer>);

impl Backend for OnDemand {
    type Settings = ();
    type Error = !;

    fn setup((): (), _: usize) -> Result<(Self, u32), !> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), !> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct Tape(AudioManager<OnDemand>);

impl Default for Tape {
    fn default() -> Self {
        let Ok(manager) = manager();
        Self(manager)
    }
}

impl Tape {
    pub fn play(&mut self, voice: Voice) {
        // With every voice taken, one more is not missed.
        _ = self.0.play(voice);
    }

    /// Fills `frames` with the left and right samples that come next.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        if let OnDemand(Some(renderer)) = self.0.backend_mut() {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}
