//! The [`Scene`]: entities, their components, and the scripts that bring them to life.
//!
//! A scene holds no OpenGL, clock, window or static. It advances only when [`Scene::on_update`] is
//! called, by exactly [`STEP`] seconds, and the same seed and input give the same bits every time.

mod bodies;
mod camera;
mod components;
mod context;
mod debug_view;
mod drawing;
mod drawing_lights;
mod drawing_meshes;
mod drawing_views;
mod entities;
mod models;
mod registry;
mod runner;
mod schedule;
mod script;
mod snapshot;
mod update;

pub use crate::math::{GroupComponent, TransformComponent};
pub use bodies::BodyComponent;
pub use camera::{CameraComponent, Output, Target};
pub use components::{
    Billboard, BlobShadowComponent, DecalsComponent, LightComponent, LightKind, MeshComponent,
    MirrorComponent, TagComponent,
};
pub use context::{Context, Painter, Request};
pub use debug_view::DebugView;
pub use hecs::Entity;
pub use registry::{Component, Ref};
pub use runner::Runner;
pub use schedule::ScriptComponent;
pub use script::{Script, ScriptCloning};

use crate::frame::Environment;
use crate::math::Random;
use crate::physics::{Contact, Physics};
use rand::SeedableRng;

/// Steps in one second of a scene's time.
pub const STEPS_PER_SECOND: u32 = 60;
/// The length of one step, in seconds.
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// A world of entities, with an active camera.
pub struct Scene {
    /// The background and the light that comes from everywhere.
    pub environment: Environment,
    /// Outlines to draw over the scene.
    pub debug: DebugView,
    /// How many of the scene's seconds pass in a real one, up to 6. At 0 no script runs, so pause instead.
    ///
    /// Each step is the same at any scale.
    pub time_scale: f32,
    registry: registry::Registry,
    physics: Physics,
    schedule: schedule::Schedule,
    /// The contacts of the latest step.
    contacts: Vec<(Entity, Contact)>,
    requests: Vec<Request>,
    random: Random,
    active_camera: Option<Entity>,
    tick: u64,
    paused: bool,
}

impl Scene {
    /// An empty scene, with seed 0.
    pub fn new() -> Self {
        Self::with_seed(0)
    }

    /// An empty scene whose [`random`](Self::random) numbers follow from `seed`.
    pub fn with_seed(seed: u64) -> Self {
        Self {
            environment: Environment::default(),
            debug: DebugView::default(),
            time_scale: 1.0,
            registry: registry::Registry::default(),
            physics: Physics::default(),
            schedule: schedule::Schedule::default(),
            contacts: Vec::new(),
            requests: Vec::new(),
            random: Random::seed_from_u64(seed),
            active_camera: None,
            tick: 0,
            paused: false,
        }
    }

    /// The scene's own random numbers, which snapshots keep.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// How many steps have run, not counting paused ones. Inside the first step it is 0.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// [`tick`](Self::tick) in seconds.
    #[inline]
    pub fn time(&self) -> f32 {
        self.tick as f32 * STEP
    }

    /// Stops or resumes time: physics, and every script that does not run `while_paused`.
    ///
    /// A step that has begun is finished as it began, so pausing never changes what happens afterwards.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let entities = self.entities().count();
        f.debug_struct("Scene")
            .field("entities", &entities)
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
