//! Web Audio. A page has one thread, so each frame synthesises a little and mixes a little way ahead.

use crate::audio::{Mixer, SAMPLE_RATE, Sound, Tape, resume};
use crate::scene::Scene;
use crate::{Result, browser};
use std::cell::OnceCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState, Event};
use web_time::Instant;

const RATE: f64 = SAMPLE_RATE as f64;
/// The least and the most seconds of sound that are queued. Between them it is twice a slow frame.
const LEAD: [f64; 2] = [0.05, 0.4];
/// How quickly a slow frame is forgotten.
const FORGETTING: f64 = 0.97;
/// The least and the most seconds that a frame spends on synthesis. Between them it is a quarter of the frame.
const SYNTHESIS: [f64; 2] = [0.003, 0.03];

type Job = (Sound, Pin<Box<dyn Future<Output = ()>>>);

/// Plays a scene's sounds, from the user's first gesture on. When frames stop, so does the sound.
pub struct Speakers {
    mixer: Mixer,
    tape: Tape,
    context: Rc<OnceCell<Option<AudioContext>>>,
    /// The sample of the context's clock up to which sound has been queued.
    queued: f64,
    jobs: VecDeque<Job>,
    followed: Instant,
    slow_frame: f64,
}

impl Speakers {
    /// Listens to this scene, and to those that follow it.
    pub fn new(scene: &mut Scene) -> Self {
        let context = Rc::new(OnceCell::new());
        // Some browsers let sound start only inside the handler of a gesture.
        for gesture in ["keydown", "mousedown", "touchend", "gamepadconnected"] {
            let context = Rc::clone(&context);
            _ = browser::listen(&browser::window(), gesture, move |_: Event| {
                let options = AudioContextOptions::new();
                options.set_sample_rate(RATE as f32);
                let open = || AudioContext::new_with_context_options(&options).ok();
                context.get_or_init(open).iter().for_each(|context| _ = context.resume());
            });
        }
        scene.set_heard(true);
        let (mixer, tape, jobs) = Default::default();
        Self { mixer, tape, context, queued: 0.0, jobs, followed: Instant::now(), slow_frame: 0.0 }
    }

    /// Call it after each frame's steps.
    pub fn follow(&mut self, scene: &mut Scene) {
        let frame = std::mem::replace(&mut self.followed, Instant::now()).elapsed().as_secs_f64();
        self.slow_frame = frame.min(LEAD[1]).max(self.slow_frame * FORGETTING);
        scene.set_heard(true);
        scene.take_sounds_into(&mut self.mixer.now);
        let context = self.context.get().cloned().flatten();
        let Some(context) = context.filter(|it| it.state() == AudioContextState::Running) else {
            return;
        };
        self.mixer.follow(|voice| {
            let sound = voice.sound.clone();
            if !sound.is_made() && !self.jobs.iter().any(|(begun, _)| begun.is(&sound)) {
                // A beep does not wait behind a minute of music.
                let place = if voice.loops { self.jobs.len() } else { 0 };
                self.jobs.insert(place, (sound.clone(), Box::pin(sound.make())));
            }
            self.tape.play(voice);
        });
        self.synthesise((frame / 4.0).clamp(SYNTHESIS[0], SYNTHESIS[1]));
        // Sound that the browser refuses is only not heard.
        _ = self.queue(&context);
    }

    /// The jobs take turns, so that the short ones end first.
    fn synthesise(&mut self, seconds: f64) {
        while self.followed.elapsed().as_secs_f64() < seconds
            && let Some(mut job) = self.jobs.pop_front()
        {
            if resume(job.1.as_mut()).is_none() {
                self.jobs.push_back(job);
            }
        }
    }

    fn queue(&mut self, context: &AudioContext) -> Result {
        let now = context.current_time() * RATE;
        // Whole samples, so that one piece joins the next with no click.
        if self.queued < now {
            self.queued = (now + LEAD[0] / 2.0 * RATE).ceil();
        }
        let lead = (2.0 * self.slow_frame).clamp(LEAD[0], LEAD[1]);
        let mut frames = vec![[0.0; 2]; (now + lead * RATE - self.queued) as usize];
        if frames.is_empty() {
            return Ok(());
        }
        self.tape.mix(&mut frames);
        let buffer = context.create_buffer(2, frames.len() as u32, RATE as f32)?;
        for side in 0..2 {
            let samples: Vec<f32> = frames.iter().map(|frame| frame[side]).collect();
            buffer.copy_to_channel(&samples, side as i32)?;
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination())?;
        source.start_with_when(self.queued / RATE)?;
        self.queued += frames.len() as f64;
        Ok(())
    }
}
