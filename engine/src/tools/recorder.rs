//! Hearing a scene with no device: the same mix as an App's, kept as samples.

use crate::assets::write_atomically;
use crate::audio::{Mixer, SAMPLE_RATE, Tape};
use crate::scene::{Runner, STEPS_PER_SECOND};
use crate::{Error, Result};
use std::path::Path;

const FRAMES_IN_A_STEP: usize = (SAMPLE_RATE / STEPS_PER_SECOND) as usize;

/// Records what a [`Runner`] would play. The same steps give the same samples, which take 10 MB a minute.
///
/// ```
/// # use mm3d_engine::{prelude::*, tools::Recorder};
/// let (mut runner, mut recorder) = (Runner::new(Scene::new())?, Recorder::default());
/// for _ in 0..60 {
///     recorder.step(&mut runner)?;
/// }
/// assert_eq!(recorder.frames().len(), 44_100);
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
pub struct Recorder {
    tape: Tape,
    mixer: Mixer,
    frames: Vec<[i16; 2]>,
}

impl Recorder {
    /// Runs one step, and records the sixtieth of a second that it lasts.
    ///
    /// To catch what is played in the first scene's `on_create` too, call `Scene::set_heard` before it starts.
    pub fn step(&mut self, runner: &mut Runner) -> Result {
        runner.scene.set_heard(true);
        let stepped = runner.step();
        runner.scene.take_sounds_into(&mut self.mixer.now);
        self.mixer.follow(|voice| {
            voice.sound.frames();
            self.tape.play(voice);
        });
        let mut mix = [[0.0; 2]; FRAMES_IN_A_STEP];
        self.tape.mix(&mut mix);
        self.frames.extend(mix.map(|frame| frame.map(|it| (it * f32::from(i16::MAX)) as i16)));
        stepped
    }

    /// The left and right samples so far.
    pub fn frames(&self) -> &[[i16; 2]] {
        &self.frames
    }

    /// Saves them as a 16-bit WAV file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut write = || {
            let mut writer = hound::WavWriter::new(&mut bytes, format)?;
            self.frames
                .as_flattened()
                .iter()
                .try_for_each(|&sample| writer.write_sample(sample))?;
            writer.finalize()
        };
        write().map_err(|cause| Error::file(path.as_ref(), cause))?;
        write_atomically(path, bytes.get_ref())
    }
}
