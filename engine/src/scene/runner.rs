//! Steps a scene, with no window: for the App, for tests and for replays.

use super::{Event, Request, STEPS_PER_SECOND, Scene};
use crate::Result;
use crate::frame::Frame;
use crate::input::{InputHandler, KeyScript};
use std::time::Duration;

/// The most steps that one call of [`Runner::advance`] runs. Time beyond that is dropped.
const MAX_CATCH_UP: u128 = 6;
/// One step, in the units of `Runner::owed`.
const ONE_STEP: u128 = 1_000_000_000;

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
    saved: Option<Scene>,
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
            saved: None,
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
        self.scene.record(|_| Event::SceneChanged);
        self.scene.replace(scene);
        (self.saved, self.can_blend) = (None, false);
        self.scene_changes += 1;
        stopped.and(self.scene.start()).and(self.grant_requests())
    }

    /// Goes back to a snapshot of the current scene.
    pub fn restore(&mut self, snapshot: &Scene) -> Result {
        self.can_blend = false;
        self.scene.restore(snapshot)
    }

    /// Lets no time pass: the input is dropped, and pictures show the scene exactly as it is.
    pub fn hold(&mut self) {
        self.can_blend = false;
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
    pub fn advance(&mut self, elapsed: Duration) -> Result {
        // A paused scene's menus keep real time.
        let scale = if self.scene.is_paused() { 1.0 } else { f64::from(self.scene.time_scale) };
        self.owed +=
            (elapsed.as_nanos() as f64 * scale) as u64 as u128 * u128::from(STEPS_PER_SECOND);
        let due = (self.owed / ONE_STEP).min(MAX_CATCH_UP);
        self.owed %= ONE_STEP;
        for left in (0..due).rev() {
            if self.quitting {
                break;
            }
            self.can_blend = left == 0;
            if self.can_blend {
                self.scene.registry.poses.remember();
            }
            self.step_and_grant()?;
        }
        Ok(())
    }

    /// Fills `frame` with the scene as it looks now. After `advance`, that is between two steps.
    pub fn draw(&self, frame: &mut Frame) -> Result {
        let between_steps = self.can_blend && !self.scene.is_paused();
        self.scene.draw_blended(
            frame,
            if between_steps { self.owed as f32 / ONE_STEP as f32 } else { 1.0 },
        )
    }

    /// How many steps have run, in every scene, paused or not.
    pub fn steps_run(&self) -> u64 {
        self.steps_run
    }

    /// Asks for the run to end.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether the run has been asked to end.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    fn step_and_grant(&mut self) -> Result {
        self.keys.play(self.steps_run, &mut self.input);
        let stepped = self.scene.on_update(&self.input);
        self.input.clear();
        self.steps_run += 1;
        stepped.and(self.grant_requests())
    }

    fn grant_requests(&mut self) -> Result {
        for request in self.scene.take_requests() {
            match request {
                Request::Quit => {
                    self.scene.record(|_| Event::Quit);
                    self.quit();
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
