//! The sound device, and every thread that sound uses, so that a frame waits for none of it.

use crate::audio::{Mixer, Sound, Voice, manager};
use crate::scene::Scene;
use kira::DefaultBackend;
use std::io::Write;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, JoinHandle};

/// Plays a scene's sounds. The device is opened for the first of them.
pub struct Speakers {
    mixer: Mixer,
    /// Gone once there is known to be no device.
    device: Option<(Sender<Voice>, JoinHandle<()>)>,
}

impl Speakers {
    /// Listens to this scene, and to those that follow it.
    pub fn new(scene: &mut Scene) -> Self {
        let (voices, queue) = channel();
        let thread = Builder::new().name("sound".to_owned()).spawn(move || play(&queue));
        scene.set_heard(thread.is_ok());
        Self { mixer: Mixer::default(), device: thread.ok().map(|thread| (voices, thread)) }
    }

    /// Call it after each frame's steps.
    pub fn follow(&mut self, scene: &mut Scene) {
        self.device.take_if(|(_, thread)| thread.is_finished());
        scene.set_heard(self.device.is_some());
        if let Some((voices, _)) = &self.device {
            scene.take_sounds_into(&mut self.mixer.now);
            self.mixer.follow(|voice| _ = voices.send(voice));
        }
    }
}

/// The program must not end while a sound library is half way through opening.
impl Drop for Speakers {
    fn drop(&mut self) {
        if let Some((voices, thread)) = self.device.take() {
            drop(voices);
            _ = thread.join();
        }
    }
}

fn play(queue: &Receiver<Voice>) {
    let Ok(first) = queue.recv() else { return };
    hush_alsa();
    let Ok(mut manager) = manager::<DefaultBackend>() else {
        _ = writeln!(std::io::stderr(), "no sound device could be opened; playing in silence");
        return;
    };
    // A beep does not wait behind a minute of music.
    let [shots, loops] = [synthesiser(), synthesiser()];
    for voice in std::iter::once(first).chain(queue) {
        if !voice.sound.is_made() {
            _ = if voice.loops { &loops } else { &shots }.send(voice.sound.clone());
        }
        // With every voice taken, one more is not missed.
        _ = manager.play(voice);
    }
}

/// A thread that makes each sound that it is sent.
fn synthesiser() -> Sender<Sound> {
    let (sounds, queue) = channel::<Sound>();
    let work = move || queue.iter().for_each(|sound| _ = sound.frames());
    _ = Builder::new().name("synthesis".to_owned()).spawn(work);
    sounds
}

/// ALSA prints a line for each device that it fails to find, unless it has a handler.
#[allow(unsafe_code)]
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
        }
        extern "C" fn ignore() {}
        // SAFETY: the handler reads no argument, and in C's convention the caller clears them away.
        unsafe { snd_lib_error_set_handler(ignore) };
    }
}
