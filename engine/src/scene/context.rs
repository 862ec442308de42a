//! What a script is handed.

use super::{Component, Entity, Ref, Request, STEP, Scene, steps_in};
use crate::Result;
use crate::frame::{Canvas, Effects, Shots, View};
use crate::input::{Action, InputHandler};
use crate::math::{Pose, Ray, Transform};
use crate::physics::RayHit;
use glam::{Affine3, Vec3};

/// A script's way to its entity, the scene and the input.
pub struct Context<'a> {
    /// The whole scene.
    pub scene: &'a mut Scene,
    /// The entity that the script is on.
    pub entity: Entity,
    /// What the user has done since the last step.
    pub input: &'a InputHandler,
    /// The length of a step in seconds: always [`STEP`](super::STEP).
    pub dt: f32,
    pub(super) finished: bool,
}

impl Context<'_> {
    /// Moves, turns and scales the script's entity and its group.
    #[inline]
    pub fn transform(&self) -> Result<Transform<'_>> {
        self.scene.transform(self.entity)
    }

    /// The pose of the script's entity in the world.
    pub fn pose(&self) -> Result<Pose> {
        self.scene.pose(self.entity)
    }

    /// Reads a component of the script's entity.
    pub fn get<T: Component>(&self) -> Result<Ref<'_, T>> {
        self.scene.get(self.entity)
    }

    /// Changes a component of the script's entity.
    pub fn get_mut<T: Component>(&mut self) -> Result<&mut T> {
        self.scene.get_mut(self.entity)
    }

    /// The state of an action that the scene's [`actions`](Scene::actions) name.
    pub fn action(&self, name: &str) -> Result<Action> {
        self.scene.actions.state(name, self.input)
    }

    /// -1 while the first action is held, 1 while the second is, and 0 for both or neither.
    pub fn axis(&self, negative: &str, positive: &str) -> Result<f32> {
        Ok(f32::from(self.action(positive)?.held) - f32::from(self.action(negative)?.held))
    }

    /// The line of sight through the pointer, while that is over the active camera's picture.
    pub fn pointer_ray(&self) -> Option<Ray> {
        self.scene.ray_through(self.input.cursor()?, self.input.picture_size())
    }

    /// The nearest mesh under the pointer. It needs no body.
    pub fn pick(&self) -> Option<RayHit> {
        self.scene.pick(self.pointer_ray()?)
    }

    /// Seconds of the scene's time since this script was added, counting the step in progress.
    pub fn age(&self) -> f32 {
        self.steps() as f32 * STEP
    }

    /// True in the one step in which the script's [`age`](Self::age) reaches `seconds`.
    pub fn after(&self, seconds: f32) -> bool {
        self.scene.schedule.stepping && f64::from(self.steps()) == steps_in(seconds).ceil().max(1.0)
    }

    /// True in each step in which the script's [`age`](Self::age) passes a multiple of `seconds`.
    pub fn every(&self, seconds: f32) -> bool {
        let (steps, period) = (f64::from(self.steps()), steps_in(seconds).max(1.0));
        let passes = |steps: f64| (steps / period + 1e-9).floor();
        self.scene.schedule.stepping && steps > 0.0 && passes(steps) > passes(steps - 1.0)
    }

    fn steps(&self) -> u32 {
        let schedule = &self.scene.schedule;
        let born = schedule.slots.get(schedule.running).map(|slot| slot.born);
        born.map_or(0, |born| (self.scene.now() as u32).wrapping_sub(born))
    }

    /// Removes the script's entity and its whole group.
    pub fn despawn(&mut self) -> Result {
        self.scene.despawn(self.entity)
    }

    /// Removes this script, once the hook returns. Its entity stays.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// Leaves this scene for another, once the step is over.
    pub fn change_scene(&mut self, scene: Scene) {
        self.request(Request::ChangeScene(Box::new(scene)));
    }

    /// Runs another scene once the step is over. When that quits, this one goes on from where it was, and hears [`Resumed`](super::Resumed).
    pub fn visit(&mut self, scene: Scene) {
        self.request(Request::Visit(Box::new(scene)));
    }

    /// Shakes a pad, with a `strength` from 0 to 1. Of rumbles that overlap, the strongest is felt.
    pub fn rumble(&mut self, pad: u8, strength: f32, seconds: f32) {
        if !self.scene.is_repeating() {
            self.request(Request::Rumble { pad, strength, seconds });
        }
    }

    /// Ends the program or, if this scene is being visited, the visit, once the step is over.
    pub fn quit(&mut self) {
        self.request(Request::Quit);
    }

    /// Asks to save, to rewind, or for anything else that has to wait until the step is over.
    pub fn request(&mut self, request: Request) {
        self.scene.requests.push(request);
    }
}

/// A script's way to add to one picture.
pub struct Painter<'a> {
    /// The whole scene, to read.
    pub scene: &'a Scene,
    /// The entity that the script is on.
    pub entity: Entity,
    /// For text and flat shapes, over everything else.
    pub canvas: &'a mut Canvas,
    /// For sprites and marks in the world.
    pub effects: &'a mut Effects,
    /// The active camera's view.
    pub view: &'a View,
    /// The moment that the picture shows, on the clock of `Scene::time`. It may lie between two steps.
    pub time: f32,
    pub(super) matrices: &'a [Affine3],
    pub(super) others: &'a Shots,
}

impl<'a> Painter<'a> {
    /// The view of the active camera or of an inset. What it projects is a place within that camera's viewport.
    pub fn view_of(&self, camera: Entity) -> Option<&'a View> {
        if self.scene.active_camera() == Some(camera) {
            return Some(self.view);
        }
        self.others.iter().find(|shot| shot.camera == Some(camera.to_bits())).map(|shot| &shot.view)
    }

    /// Where an entity is in this picture, which may be a little behind its pose.
    pub fn position(&self, entity: Entity) -> Result<Vec3> {
        Ok(self.matrices[self.scene.registry.id(entity)? as usize].translation)
    }
}
