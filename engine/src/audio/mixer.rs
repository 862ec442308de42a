//! Keeps kira's voices in step with one soundscape after another. It knows no device, thread or clock.

use super::limiter::Limiter;
use super::voice::{Reins, Voice};
use super::{Loop, Soundscape};
use kira::backend::Backend;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

/// Only the loudest of the loops are played.
const MOST_LOOPS: usize = 40;
/// Only the latest of the sounds in one soundscape are started, so that a skip through time is no roar.
const MOST_AT_ONCE: usize = 16;
/// Beyond this many voices, a new one is not heard.
const MOST_VOICES: usize = 256;
/// A change in the volume of a loop, and of music, is about two thirds done in this many seconds.
const LOOP_FADE: f32 = 0.02;
const MUSIC_FADE: f32 = 0.12;

/// Starts kira on a backend, with the limiter last.
pub fn manager<B: Backend<Settings: Default>>() -> Result<AudioManager<B>, B::Error> {
    let main_track_builder = MainTrackBuilder::new()
        .sound_capacity(MOST_VOICES)
        .with_built_effect(Box::new(Limiter::default()));
    AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })
}

#[derive(Default)]
pub struct Mixer {
    /// What it is to follow next.
    pub now: Soundscape,
    loops: Vec<(Loop, Reins)>,
    /// Scratch for the loops that were playing.
    before: Vec<(Loop, Reins)>,
    music: Option<(Loop, Reins)>,
}

impl Mixer {
    /// Steers the voices that go on, fades those that have gone, and hands each new one to `start`.
    pub fn follow(&mut self, mut start: impl FnMut(Voice)) {
        let Self { now, loops, before, music } = self;
        let audible = now.played.iter().filter(|event| event.ears != [0.0; 2]);
        audible
            .rev()
            .take(MOST_AT_ONCE)
            .for_each(|event| start(Voice::once(&event.sound, event.ears)));

        let mut carry_on = |wanted: Loop, playing: Option<(Loop, Reins)>, fade| match playing {
            Some(playing) => {
                playing.1.set(wanted.ears, wanted.sound.pitch);
                playing
            }
            None => {
                let (voice, reins) = Voice::looping(&wanted.sound, wanted.ears, fade);
                start(voice);
                (wanted, reins)
            }
        };
        std::mem::swap(loops, before);
        for wanted in now.loops.drain(..).take(MOST_LOOPS) {
            let same = |(old, _): &(Loop, Reins)| {
                // An ambience, like music, is known by its name, since each scene may have its own copy.
                let named = old.entity.is_none() && old.sound.name() == wanted.sound.name();
                old.entity == wanted.entity && (named || old.sound.is(&wanted.sound))
            };
            let playing = before.iter().position(same).map(|index| before.swap_remove(index));
            loops.push(carry_on(wanted, playing, LOOP_FADE));
        }
        before.clear();
        let playing = music.take();
        *music = now.music.take().map(|wanted| {
            let playing = playing.filter(|(old, _)| old.sound.name() == wanted.sound.name());
            carry_on(wanted, playing, MUSIC_FADE)
        });
    }
}
