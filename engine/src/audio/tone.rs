//! One layer of a synthesised sound: a wave, shaped by an envelope and a filter.

use super::{Filter, Pass, RATE, samples_in};
use crate::assets::Noise;
use crate::math::{exp, pow};

/// Pitch, filter and wobble are worked out once for this many samples.
const BLOCK: usize = 16;
/// What is left of a tone fades over its last samples, since even that would tick.
const TAPER: usize = 64;
/// A decay or a release has fallen by 60 dB, this many time constants, at the end of its seconds.
const FALL: f32 = 6.9;

/// The shape that a tone starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Thin and reedy: high for a quarter of each cycle.
    Pulse,
    /// Bright.
    Saw,
    /// A hiss, with no pitch.
    Noise,
}

/// One layer of a [`Recipe`](super::Recipe). Times are in seconds. Start from the default, a short beep.
#[derive(Clone, Debug, PartialEq)]
pub struct Tone {
    /// Its shape.
    pub wave: Wave,
    /// Its level among the recipe's other tones.
    pub volume: f32,
    /// The pitch that it starts at, and the one that it glides to.
    pub hertz: [f32; 2],
    /// How long the pitch and the filter take to go about two thirds of their way.
    pub glide: f32,
    /// The silence before it.
    pub start: f32,
    /// How long it takes to rise.
    pub attack: f32,
    /// How long it then takes to sink to `sustain`.
    pub decay: f32,
    /// The share of its volume that it keeps until it is let go.
    pub sustain: f32,
    /// When it is let go. Without this, it lasts for its attack and decay, its note, or the whole of a loop that it sustains.
    pub hold: Option<f32>,
    /// How long it takes to die once let go.
    pub release: f32,
    /// What its filter passes, and the frequencies that the filter starts at and glides to.
    pub filter: Option<(Pass, [f32; 2])>,
    /// The filter's: 0.7 is flat, and 10 rings.
    pub resonance: f32,
    /// Frequency modulation, for bells and metal: the modulator's ratio to the pitch, and its depth in radians.
    pub clang: [f32; 2],
    /// A wobble in pitch and in the filter: how many a second, and how many semitones.
    pub vibrato: [f32; 2],
    /// A wobble in volume: how many a second, and the share that it takes away.
    pub tremolo: [f32; 2],
    /// How hard it is overdriven; 0 is clean.
    pub drive: f32,
    /// It sounds once for each of these, shifted by that many semitones.
    pub notes: Vec<f32>,
    /// From the start of each of those to the next.
    pub every: f32,
    /// Makes grains, such as drops of rain: each note is late by up to `every`, quieter, up to this many semitones out, and to one side.
    pub scatter: f32,
}

impl Default for Tone {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            volume: 1.0,
            hertz: [440.0; 2],
            glide: 0.1,
            start: 0.0,
            attack: 0.002,
            decay: 0.3,
            sustain: 0.0,
            hold: None,
            release: 0.08,
            filter: None,
            resonance: 0.7,
            clang: [1.0, 0.0],
            vibrato: [0.0; 2],
            tremolo: [0.0; 2],
            drive: 0.0,
            notes: vec![0.0],
            every: 0.1,
            scatter: 0.0,
        }
    }
}

pub(super) fn ratio(semitones: f32) -> f32 {
    pow(2.0, semitones / 12.0)
}

/// The part of `turns` after the point, for any that is above -64.
#[inline(always)]
fn wrapped(turns: f32) -> f32 {
    turns - ((turns + 64.0) as i32 - 64) as f32
}

#[inline(always)]
fn triangle(turns: f32) -> f32 {
    1.0 - 4.0 * (wrapped(turns + 0.25) - 0.5).abs()
}

/// Within 0.0001 of the sine, and several times as quick.
#[inline(always)]
fn sine(turns: f32) -> f32 {
    let x = triangle(turns);
    x * (1.570_32 + x * x * (-0.642_11 + x * x * 0.071_86))
}

/// A sawtooth whose edge is rounded over one `step` of phase to each side, so that it hardly aliases.
#[inline(always)]
fn saw(turns: f32, step: f32) -> f32 {
    let at = wrapped(turns);
    let (after, before) = ((1.0 - at / step).max(0.0), (1.0 - (1.0 - at) / step).max(0.0));
    2.0 * at - 1.0 + after * after - before * before
}

impl Tone {
    /// One sounding of it, with its pitch multiplied by `shift`, and let go after `held` unless it has a hold of its own.
    ///
    /// `colour` multiplies the filter's frequency.
    pub(super) fn render(&self, shift: f32, colour: f32, held: Option<f32>, seed: u32) -> Vec<f32> {
        let natural = self.attack + self.decay;
        let gate = self.hold.or(held).unwrap_or(natural);
        let end =
            if self.sustain > 0.0 { gate + self.release } else { natural.min(gate + self.release) };
        let mut samples = vec![0.0; samples_in(end)];
        let per_sample = |seconds: f32| exp(-FALL / (seconds.max(1e-3) * RATE));
        let (decay, release) = (per_sample(self.decay), per_sample(self.release));
        let (attack, gate) = (samples_in(self.attack).max(1), samples_in(gate));
        let mut filter =
            self.filter.map(|(pass, [from, _])| Filter::new(pass, from, self.resonance));
        let (mut phase, mut modulator, mut sinking, mut dying) = (0.0, 0.0, 1.0, 1.0);
        let depth = self.clang[1].clamp(0.0, 50.0) / std::f32::consts::TAU;

        for (block, samples) in samples.chunks_mut(BLOCK).enumerate() {
            let time = (block * BLOCK) as f32 / RATE;
            let glided = 1.0 - exp(-time / self.glide.max(1e-4));
            let wobble = 1.0 + 0.058 * self.vibrato[1] * sine(self.vibrato[0] * time);
            let between = |[from, to]: [f32; 2]| {
                wobble * if from == to { from } else { from * pow(to / from, glided) }
            };
            let step = (between(self.hertz) * shift / RATE).clamp(1e-6, 0.49);
            if let (Some(filter), Some((_, sweep))) = (&mut filter, self.filter) {
                filter.tune(between(sweep) * colour);
            }
            for (offset, out) in samples.iter_mut().enumerate() {
                let index = block * BLOCK + offset;
                let level = self.sustain + (1.0 - self.sustain) * sinking;
                // A struck thing is brightest at first.
                let at = if depth > 0.0 { phase + depth * level * sine(modulator) } else { phase };
                let mut sample = match self.wave {
                    Wave::Sine => sine(at),
                    Wave::Triangle => triangle(at),
                    Wave::Square => saw(at, step) - saw(at + 0.5, step),
                    Wave::Pulse => saw(at, step) - saw(at + 0.25, step),
                    Wave::Saw => saw(at + 0.5, step),
                    Wave::Noise => 2.0 * Noise(seed).cell(index as i32, 0) - 1.0,
                };
                (phase, modulator) =
                    (wrapped(phase + step), wrapped(modulator + step * self.clang[0]));
                if let Some(filter) = &mut filter {
                    sample = filter.apply(sample);
                }
                if index < attack {
                    sample *= index as f32 / attack as f32;
                } else if sinking > 1e-6 {
                    sinking *= decay;
                }
                if index >= gate {
                    dying *= release;
                }
                sample *= level;
                if self.drive > 0.0 {
                    let pushed = sample * (1.0 + self.drive);
                    sample = pushed / (1.0 + pushed * pushed).sqrt();
                }
                if self.tremolo[1] > 0.0 {
                    let turns = self.tremolo[0] * index as f32 / RATE;
                    sample *= 1.0 - self.tremolo[1] * (0.5 - 0.5 * sine(turns + 0.25));
                }
                *out = sample * dying * self.volume;
            }
        }
        let last = samples.iter_mut().rev().take(TAPER).enumerate();
        last.for_each(|(left, sample)| *sample *= left as f32 / TAPER as f32);
        samples
    }
}
