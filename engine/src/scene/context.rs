//! What a script is handed.

use super::{Component, Entity, Ref, Scene};
use crate::Result;
use crate::frame::{Canvas, Effects, View};
use crate::input::InputHandler;
use crate::math::{Pose, Transform};
use glam::{Affine3, Vec3};

/// Something that a script asks of whoever runs its scene. It is done once the step is over.
#[derive(Debug)]
pub enum Request {
    /// End the program.
    Quit,
    /// Leave this scene for another.
    ChangeScene(Box<Scene>),
    /// Keep a snapshot of the scene.
    Save,
    /// Go back to the snapshot that `Save` kept, if there is one.
    Rewind,
}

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
    pub fn transform(&mut self) -> Result<Transform<'_>> {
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

    /// Removes this script, once the hook returns. Its entity stays.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// Asks to quit, to change scene, to save or to rewind.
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
}

impl Painter<'_> {
    /// Where an entity is in this picture, which may be a little behind its pose.
    pub fn position(&self, entity: Entity) -> Result<Vec3> {
        Ok(self.matrices[self.scene.registry.id(entity)? as usize].translation)
    }
}
