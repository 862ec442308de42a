//! Steps a scene, with no window: for the App, for tests and for replays.

use super::{Display, Event, Request, Resumed, STEPS_PER_SECOND, Scene, steps_in};
use crate::Result;
use crate::frame::Frame;
use crate::input::{Fingers, InputHandler, KeyScript};
use glam::Vec2;
use std::time::Duration;

/// The most steps that one call of [`Runner::advance`] runs. Time beyond that is dropped.
const MAX_CATCH_UP: u128 = 6;
/// One step, in the units of `Runner::owed`.
const ONE_STEP: u128 = 1_000_000_000;

#[derive(Debug)]
struct Rumble {
    pad: u8,
    strength: f32,
    steps_left: u64,
}

/// Holds the current scene and its input, turns time into fixed steps, and does what scripts request.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let mut runner = Runner::new(Scene::new())?;
/// runner.input.press(Key::ArrowUp);
/// runner.steps(60)?;
/// assert_eq!(runner.scene.tick(), 60);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Runner {
    /// The current scene.
    pub scene: Scene,
    /// What the next step will see.
    pub input: InputHandler,
    /// Keys that are pressed for the user, by the count of [`steps_run`](Self::steps_run).
    pub keys: KeyScript,
    fingers: Fingers,
    saved: Option<Scene>,
    /// The scenes that wait for visits to end, oldest first, each with what it had saved.
    waiting: Vec<(Scene, Option<Scene>)>,
    display: Option<Display>,
    rumbles: Vec<Rumble>,
    steps_run: u64,
    scene_changes: u64,
    /// Time that has passed and not been stepped, in nanoseconds times steps a second.
    owed: u128,
    /// Whether the scene remembers its poses from before the latest step.
    can_blend: bool,
    quitting: bool,
}

impl Runner {
    /// Starts a scene: its scripts have their `on_create`.
    pub fn new(scene: Scene) -> Result<Self> {
        let mut runner = Self {
            scene,
            input: InputHandler::default(),
            keys: KeyScript::default(),
            fingers: Fingers::default(),
            saved: None,
            waiting: Vec::new(),
            display: None,
            rumbles: Vec::new(),
            steps_run: 0,
            scene_changes: 0,
            owed: 0,
            can_blend: false,
            quitting: false,
        };
        runner.scene.start()?;
        runner.grant_requests()?;
        Ok(runner)
    }

    /// Stops the current scene, and starts another.
    pub fn set_scene(&mut self, scene: Scene) -> Result {
        let stopped = self.scene.stop();
        self.swap(scene, None);
        stopped.and(self.scene.start()).and(self.grant_requests())
    }

    /// Keeps the current scene aside, and starts another, which runs until [`leave`](Self::leave).
    pub fn visit(&mut self, scene: Scene) -> Result {
        let visitor = self.swap(scene, None);
        self.waiting.push(visitor);
        self.scene.start().and(self.grant_requests())
    }

    /// Does what a script's `quit` does: ends the visit if there is one, and otherwise the run.
    pub fn leave(&mut self) -> Result {
        let Some((scene, saved)) = self.waiting.pop() else {
            self.quit();
            return Ok(());
        };
        let stopped = self.scene.stop();
        self.swap(scene, saved);
        self.scene.broadcast(Resumed);
        stopped
    }

    /// Whether a scene is waiting for the current one to quit.
    pub fn is_visiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Stops the current scene, then those that wait for it, so that every script has its `on_destroy`.
    pub fn stop(&mut self) -> Result {
        let stopped = self.scene.stop();
        self.waiting.drain(..).rev().map(|(mut scene, _)| scene.stop()).fold(stopped, Result::and)
    }

    /// Makes a scene and its saved snapshot current, and gives back those that were.
    fn swap(&mut self, scene: Scene, saved: Option<Scene>) -> (Scene, Option<Scene>) {
        self.scene.record(|_| Event::SceneChanged);
        self.can_blend = false;
        self.scene_changes += 1;
        self.rumbles.clear();
        (self.scene.replace(scene), std::mem::replace(&mut self.saved, saved))
    }

    /// Puts a finger on the screen or moves it, or with no `pixel` lifts it.
    ///
    /// On one of the scene's [`touch`](Scene::touch) controls it holds that key. Elsewhere it is the mouse with its
    /// left button down, and two that pinch turn the wheel.
    pub fn touch(&mut self, finger: u64, pixel: Option<Vec2>) {
        self.fingers.touch(finger, pixel, &self.scene.touch, &mut self.input);
    }

    /// The latest [`Request::Display`], if a script has made one.
    pub fn display(&self) -> Option<Display> {
        self.display
    }

    /// How hard a pad should be shaking now, from 0 to 1.
    pub fn rumble(&self, pad: u8) -> f32 {
        let its = self.rumbles.iter().filter(|rumble| rumble.pad == pad);
        its.map(|rumble| rumble.strength).fold(0.0, f32::max).min(1.0)
    }

    /// Goes back to a snapshot of the current scene.
    pub fn restore(&mut self, snapshot: &Scene) -> Result {
        self.can_blend = false;
        self.scene.restore(snapshot)
    }

    /// Lets no time pass: the input is dropped, and pictures show the scene exactly as it is.
    pub fn hold(&mut self) {
        self.can_blend = false;
        self.rumbles.clear();
        self.input.clear();
    }

    /// How many times the scene has been changed for another.
    pub fn scene_changes(&self) -> u64 {
        self.scene_changes
    }

    /// Runs one step, and clears the input that it has seen.
    pub fn step(&mut self) -> Result {
        self.can_blend = false;
        self.step_and_grant()
    }

    /// Runs `count` steps, or fewer if a script quits.
    pub fn steps(&mut self, count: u64) -> Result {
        (0..count).try_for_each(|_| if self.quitting { Ok(()) } else { self.step() })
    }

    /// Runs the steps that `elapsed` brings due: perhaps none, and at most six after a stall.
    ///
    /// A new scene is owed none of them.
    pub fn advance(&mut self, elapsed: Duration) -> Result {
        // A paused scene's menus keep real time.
        let scale = if self.scene.is_paused() { 1.0 } else { f64::from(self.scene.time_scale) };
        self.owed +=
            (elapsed.as_nanos() as f64 * scale) as u64 as u128 * u128::from(STEPS_PER_SECOND);
        let due = (self.owed / ONE_STEP).min(MAX_CATCH_UP);
        self.owed %= ONE_STEP;
        let changes = self.scene_changes;
        for left in (0..due).rev() {
            if self.quitting || self.scene_changes != changes {
                break;
            }
            self.can_blend = left == 0;
            self.step_and_grant()?;
        }
        Ok(())
    }

    /// Fills `frame` with the scene as it looks now. After `advance`, that is between two steps.
    pub fn draw(&self, frame: &mut Frame) -> Result {
        let between_steps = self.can_blend && !self.scene.is_paused();
        let blend = if between_steps { self.owed as f32 / ONE_STEP as f32 } else { 1.0 };
        frame.canvas.touch = self.input.is_touch();
        self.scene.draw_blended(frame, blend)?;
        if self.input.is_touch() {
            super::drawing_touch::draw(&self.scene.touch, &self.input, &mut frame.canvas);
        }
        Ok(())
    }

    /// How many steps have run, in every scene, paused or not.
    pub fn steps_run(&self) -> u64 {
        self.steps_run
    }

    /// Asks for the run to end, even during a visit.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether the run has been asked to end.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    fn step_and_grant(&mut self) -> Result {
        self.keys.play(self.steps_run, &mut self.input);
        let stepped = self.conducted_step();
        self.input.clear();
        self.steps_run += 1;
        self.rumbles.retain_mut(|rumble| {
            rumble.steps_left -= 1;
            rumble.steps_left > 0
        });
        stepped.and(self.grant_requests())
    }

    fn conducted_step(&mut self) -> Result {
        let Self { scene, input, can_blend, .. } = self;
        let mut goes = true;
        if let Some(mut conductor) = scene.hindsight.conductor.take() {
            let verdict = conductor.before_step(scene, input);
            scene.hindsight.conductor.get_or_insert(conductor);
            goes = verdict?;
        }
        if *can_blend {
            scene.registry.poses.remember();
        }
        if goes {
            return scene.on_update(input);
        }
        let was_paused = std::mem::replace(&mut scene.paused, true);
        let stepped = scene.on_update(input);
        scene.paused = was_paused;
        stepped
    }

    fn grant_requests(&mut self) -> Result {
        let mut has_left = false;
        for request in self.scene.take_requests() {
            match request {
                Request::Display(display) => self.display = Some(display),
                // What else a visited scene asks in its last step is not meant for the one that resumes.
                _ if has_left => {}
                Request::Quit => {
                    self.scene.record(|_| Event::Quit);
                    has_left = self.is_visiting();
                    self.leave()?;
                }
                Request::Visit(scene) => self.visit(*scene)?,
                Request::Rumble { pad, strength, seconds } => {
                    let steps_left = steps_in(seconds).ceil() as u64;
                    self.rumbles.extend((steps_left > 0).then_some(Rumble {
                        pad,
                        strength,
                        steps_left,
                    }));
                }
                Request::ChangeScene(scene) => self.set_scene(*scene)?,
                Request::Save => self.saved = Some(self.scene.snapshot()?),
                Request::Rewind => {
                    if let Some(saved) = &self.saved {
                        self.scene.restore(saved)?;
                        self.can_blend = false;
                    }
                }
            }
        }
        Ok(())
    }
}
