//! A sound as plain data.

use super::pausing::pause;
use super::room::{self, Frames, panned};
use super::tone::ratio;
use super::{Tone, samples_in};
use crate::assets::Noise;

/// A steady tone's end is blended into its start for this many seconds.
const SEAM: f32 = 0.1;

/// Tones that sound together.
///
/// ```
/// # use mm3d_engine::{audio::{Recipe, Tone, Wave}, prelude::*};
/// let zap = Tone { wave: Wave::Saw, hertz: [1800.0, 200.0], ..Tone::default() };
/// let zap = Sound::from_recipe("zap", Recipe { tones: vec![zap], ..Recipe::default() });
/// assert!(!zap.is_made());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// Its layers.
    pub tones: Vec<Tone>,
    /// The root mean square of its loudest twentieth of a second, or less if it would clip. 0.3 is very loud.
    pub loudness: f32,
    /// How much reverberation it has, from 0 to 1.
    pub room: f32,
    /// Makes it a loop of this many seconds, with no seam.
    pub repeats_after: Option<f32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { tones: Vec::new(), loudness: 0.15, room: 0.0, repeats_after: None }
    }
}

impl Recipe {
    pub(super) async fn render(self) -> Frames {
        let mut frames = self.play(0.0, None).await;
        room::reverberate(&mut frames, self.room).await;
        room::close(&mut frames, self.repeats_after.map(samples_in)).await;
        room::level(&mut frames, self.loudness).await;
        frames
    }

    /// Its bare tones, shifted by `semitones` and let go after `held` seconds.
    pub(super) async fn play(&self, semitones: f32, held: Option<f32>) -> Frames {
        let mut frames = Frames::new();
        for (tone, layer) in self.tones.iter().zip(0..) {
            let steady = self.repeats_after.filter(|_| tone.sustain > 0.0 && tone.hold.is_none());
            for (&note, nth) in tone.notes.iter().zip(0..) {
                let seed = (layer * 1000 + nth) as u32;
                let chance =
                    |which| if tone.scatter > 0.0 { Noise(seed).cell(which, 1) } else { 0.0 };
                let spread =
                    |which| if tone.scatter > 0.0 { 2.0 * chance(which) - 1.0 } else { 0.0 };
                let colour = ratio(note + tone.scatter * spread(0));
                let shift = colour * ratio(semitones);
                let samples = match steady {
                    Some(seconds) => seamless(tone, shift, colour, seconds, seed),
                    None => tone.render(shift, colour, held, seed),
                };
                let start = samples_in(tone.start + (nth as f32 + chance(1)) * tone.every);
                room::add(
                    &mut frames,
                    start,
                    &samples,
                    panned(0.7 * spread(2), 1.0 - 0.7 * chance(3)),
                );
                pause().await;
            }
        }
        frames
    }
}

/// Exactly `seconds` of a tone that goes on for ever.
fn seamless(tone: &Tone, shift: f32, colour: f32, seconds: f32, seed: u32) -> Vec<f32> {
    let (length, seam) = (samples_in(seconds), samples_in(SEAM.min(seconds)));
    let samples = tone.render(shift, colour, Some(seconds + 3.0 * SEAM), seed);
    // The attack is left out.
    let Some(samples) = samples.get(seam..2 * seam + length) else { return Vec::new() };
    let (body, beyond) = samples.split_at(length);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    // Two stretches of a pitch add up in step, and two of noise do not, so the blend keeps the power of either.
    let alike = (dot(body, beyond) / dot(beyond, beyond).max(1e-12)).clamp(0.0, 1.0);
    let mut body = body.to_vec();
    for (index, (sample, late)) in body.iter_mut().zip(beyond).enumerate() {
        let rising = index as f32 / seam as f32;
        let power = 1.0 - 2.0 * rising * (1.0 - rising) * (1.0 - alike);
        *sample = (*sample * rising + late * (1.0 - rising)) / power.sqrt();
    }
    body
}
