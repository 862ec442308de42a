//! Finishing a sound: its reverberation, its loop and its level.

use super::pausing::{STRETCH, pause};
use super::{Filter, Pass, samples_in};

pub(super) type Frames = Vec<[f32; 2]>;

/// How long the room goes on ringing, in seconds.
const TAIL: f32 = 1.1;
/// The lengths of its delay lines and of its diffusers, in samples. They share no factor, so no pitch stands out.
const LINES: [usize; 4] = [1321, 1709, 2129, 2579];
const DIFFUSERS: [usize; 3] = [113, 337, 557];
/// What is left after each trip round a line, and the share of the treble that is.
const FEEDBACK: f32 = 0.76;
const BRIGHTNESS: f32 = 0.55;
/// Nothing below this many hertz can be heard, and it would only use up the speaker's travel.
const LOWEST: f32 = 24.0;
/// Loudness is the root mean square of the loudest stretch of this many seconds.
const MOMENT: f32 = 0.05;
const HIGHEST_PEAK: f32 = 0.95;

/// Adds `samples` to `frames` from `start` on, at a volume for each side.
pub(super) fn add(frames: &mut Frames, start: usize, samples: &[f32], [left, right]: [f32; 2]) {
    frames.resize(frames.len().max(start + samples.len()), [0.0; 2]);
    for (frame, sample) in frames[start..].iter_mut().zip(samples) {
        *frame = [frame[0] + sample * left, frame[1] + sample * right];
    }
}

/// The volumes on the left and the right that keep a sound's power, from -1 at the left to 1.
pub(crate) fn panned(pan: f32, volume: f32) -> [f32; 2] {
    [(1.0 - pan).sqrt() * volume, (1.0 + pan).sqrt() * volume]
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], at: 0 }
    }

    #[inline(always)]
    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    #[inline(always)]
    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

/// Changes each frame in turn.
async fn alter(frames: &mut Frames, mut change: impl FnMut(&mut [f32; 2])) {
    for stretch in frames.chunks_mut(STRETCH) {
        stretch.iter_mut().for_each(&mut change);
        pause().await;
    }
}

/// Adds `amount` of a small room's answer, which leaves out the bass.
pub(super) async fn reverberate(frames: &mut Frames, amount: f32) {
    if amount <= 0.0 {
        return;
    }
    frames.resize(frames.len() + samples_in(TAIL), [0.0; 2]);
    let (mut lines, mut diffusers) = (LINES.map(Delay::new), DIFFUSERS.map(Delay::new));
    let (mut thin, mut dulled) = (Filter::new(Pass::High, 320.0, 0.6), [0.0; 4]);
    let answer = |frame: &mut [f32; 2]| {
        let mut input = thin.apply(frame[0] + frame[1]) * 0.25 + 1e-18;
        for diffuser in &mut diffusers {
            let fed = input + 0.6 * diffuser.oldest();
            input = diffuser.oldest() - 0.6 * fed;
            diffuser.push(fed);
        }
        for (dulled, line) in dulled.iter_mut().zip(&lines) {
            *dulled += BRIGHTNESS * (line.oldest() - *dulled);
        }
        let [a, b, c, d] = dulled;
        let stirred = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        for (line, sample) in lines.iter_mut().zip(&stirred) {
            line.push(input + 0.5 * FEEDBACK * sample);
        }
        *frame = [frame[0] + amount * (a + d), frame[1] + amount * (b - c)];
    };
    alter(frames, answer).await;
}

/// Takes out any offset. For a loop of `length`, what rings on past the end is then laid over the start.
pub(super) async fn close(frames: &mut Frames, length: Option<usize>) {
    frames.resize(frames.len() + samples_in(3.0 / LOWEST), [0.0; 2]);
    let mut filters = [Filter::new(Pass::High, LOWEST, 0.7); 2];
    alter(frames, |frame| *frame = [filters[0].apply(frame[0]), filters[1].apply(frame[1])]).await;
    let Some(length) = length.map(|length| length.max(1)) else { return };
    for index in length..frames.len() {
        let (late, early) = (frames[index], &mut frames[index % length]);
        *early = [early[0] + late[0], early[1] + late[1]];
    }
    frames.resize(length, [0.0; 2]);
}

/// The root mean square of the loudest moment of samples that have this many channels.
pub(super) fn loudness(samples: &[f32], channels: usize) -> f32 {
    let length = samples_in(MOMENT) * channels;
    let energy = |moment: &[f32]| moment.iter().map(|sample| sample * sample).sum::<f32>();
    (samples.chunks(length).map(energy).fold(1e-12, f32::max) / length as f32).sqrt()
}

/// Brings it to this loudness, or as near as its peaks allow.
pub(super) async fn level(frames: &mut Frames, wanted: f32) {
    let mut peak = 1e-6f32;
    alter(frames, |[left, right]| peak = peak.max(left.abs().max(right.abs()))).await;
    let scale = (wanted / loudness(frames.as_flattened(), 2)).min(HIGHEST_PEAK / peak);
    alter(frames, |frame| *frame = frame.map(|sample| sample * scale)).await;
}
