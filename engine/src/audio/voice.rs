//! One sound as it plays, on the device's thread. It never waits and never synthesises.

use super::{SAMPLE_RATE, Sound};
use kira::Frame;
use kira::info::Info;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// A change of pitch is about two thirds done in this many seconds.
const PITCH_SECONDS: f32 = 0.02;
/// A loop that has been let go ends once it is this quiet.
const INAUDIBLE: f32 = 1e-4;

#[derive(Default)]
struct Controls {
    /// The left ear's volume, the right's, and the pitch, as the bits of each.
    values: [AtomicU32; 3],
    released: AtomicBool,
}

impl Controls {
    fn set(&self, [left, right]: [f32; 2], pitch: f32) {
        let pitch = if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) };
        for (value, new) in self.values.iter().zip([left, right, pitch]) {
            value.store(new.to_bits(), Relaxed);
        }
    }

    fn get(&self) -> [f32; 3] {
        self.values.each_ref().map(|value| f32::from_bits(value.load(Relaxed)))
    }
}

/// Steers a looping voice. Dropping it fades the voice out.
pub struct Reins(Arc<Controls>);

impl Reins {
    pub fn set(&self, ears: [f32; 2], pitch: f32) {
        self.0.set(ears, pitch);
    }
}

impl Drop for Reins {
    fn drop(&mut self) {
        self.0.values[..2].iter().for_each(|ear| ear.store(0, Relaxed));
        self.0.released.store(true, Relaxed);
    }
}

pub struct Voice {
    /// It is silent until this has been made.
    pub sound: Sound,
    pub loops: bool,
    controls: Arc<Controls>,
    /// A change of volume is about two thirds done in this many seconds.
    fade_seconds: f32,
    ears: [f32; 2],
    pitch: f32,
    /// In samples.
    position: f64,
    ended: bool,
}

impl Voice {
    pub(super) fn once(sound: &Sound, ears: [f32; 2]) -> Self {
        let controls = Arc::<Controls>::default();
        controls.set(ears, sound.pitch);
        let (sound, pitch) = (sound.clone(), controls.get()[2]);
        Self {
            sound,
            loops: false,
            controls,
            fade_seconds: 1.0,
            ears,
            pitch,
            position: 0.0,
            ended: false,
        }
    }

    pub(super) fn looping(sound: &Sound, ears: [f32; 2], fade_seconds: f32) -> (Self, Reins) {
        let voice = Self { loops: true, fade_seconds, ears: [0.0; 2], ..Self::once(sound, ears) };
        let reins = Reins(voice.controls.clone());
        (voice, reins)
    }
}

impl kira::sound::Sound for Voice {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        let [left, right, pitch] = self.controls.get();
        self.ended |=
            self.controls.released.load(Relaxed) && self.ears[0] + self.ears[1] < INAUDIBLE;
        if self.ended || !self.sound.is_made() {
            return;
        }
        let frames = self.sound.frames();
        let (length, loops) = (frames.len(), self.loops);
        let frame = |index: usize| {
            let beyond = || frames.get(index.checked_rem(length)?).filter(|_| loops);
            let [left, right] = frames.get(index).or_else(beyond).copied().unwrap_or_default();
            Frame::new(left.into(), right.into())
        };
        let (fade, slide) = (dt as f32 / self.fade_seconds, dt as f32 / PITCH_SECONDS);
        for out in out {
            if self.position >= length as f64 {
                self.ended = !loops || length == 0;
                if self.ended {
                    return;
                }
                self.position %= length as f64;
            }
            let index = self.position as usize;
            let before = if index > 0 { index - 1 } else { 2 * length - 1 };
            let sample = kira::interpolate_frame(
                frame(before),
                frame(index),
                frame(index + 1),
                frame(index + 2),
                (self.position - index as f64) as f32,
            ) / f32::from(i16::MAX);
            self.ears[0] += (left - self.ears[0]) * fade;
            self.ears[1] += (right - self.ears[1]) * fade;
            self.pitch += (pitch - self.pitch) * slide;
            self.position += f64::from(self.pitch) * f64::from(SAMPLE_RATE) * dt;
            *out = Frame::new(sample.left * self.ears[0], sample.right * self.ears[1]);
        }
    }

    fn finished(&self) -> bool {
        self.ended
    }
}

impl kira::sound::SoundData for Voice {
    type Error = ();
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), ()> {
        Ok((Box::new(self), ()))
    }
}
