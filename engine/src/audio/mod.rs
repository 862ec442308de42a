//! Sounds, made by code: from a closure, from a [`Recipe`] of [`Tone`]s, or from a score.
//!
//! A scene holds no device. `Scene::play_sound` and each [`SoundComponent`] only describe what there is to hear,
//! and the `App` plays that [`Soundscape`] if the `sound` feature is on. A [`Sound`] is synthesised when it is first
//! played aloud, so a silent run pays for none.
//!
//! ```
//! # use mm3d_engine::{math::{exp, sin}, prelude::*};
//! let ping = Sound::new("ping", 0.4, |time| 0.5 * sin(5000.0 * time) * exp(-12.0 * time));
//! let mut test = Harness::new(Scene::new())?;
//! test.play_sound(&ping, None)?;
//! assert_eq!(test.sounds()[0].sound.name(), "ping");
//! # Ok::<(), Error>(())
//! ```
//!
//! It reads no sound files, and has no echoes or muffling from the scene's geometry.

#[cfg(feature = "files")]
mod file;
mod filter;
#[cfg(feature = "sound")]
mod limiter;
#[cfg(feature = "sound")]
mod mixer;
#[cfg(feature = "files")]
mod notation;
mod pausing;
mod recipe;
mod room;
#[cfg(feature = "files")]
mod score;
mod sound;
mod soundscape;
#[cfg(feature = "sound")]
mod tape;
mod tone;
#[cfg(feature = "sound")]
mod voice;

#[cfg(feature = "files")]
pub use file::Recipes;
pub use filter::{Filter, Pass};
#[cfg(feature = "sound")]
pub(crate) use mixer::{Mixer, manager};
#[cfg(all(feature = "sound", target_arch = "wasm32"))]
pub(crate) use pausing::resume;
pub use recipe::Recipe;
pub(crate) use room::panned;
pub use sound::Sound;
pub use soundscape::{Audio, ListenerComponent, Loop, SoundComponent, SoundEvent, Soundscape};
#[cfg(feature = "sound")]
pub(crate) use tape::Tape;
pub use tone::{Tone, Wave};
#[cfg(feature = "sound")]
pub(crate) use voice::Voice;

/// Samples in one second of every sound.
pub const SAMPLE_RATE: u32 = 44_100;
const RATE: f32 = SAMPLE_RATE as f32;
/// No sound is longer than this many seconds.
const LONGEST: f32 = 300.0;

fn samples_in(seconds: f32) -> usize {
    (seconds.clamp(0.0, LONGEST) * RATE).round() as usize
}
