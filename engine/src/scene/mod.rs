//! The [`Scene`]: entities, their components, and the scripts that bring them to life.
//!
//! A scene holds no OpenGL, clock, window or static. It advances only when [`Scene::on_update`] is
//! called, by exactly [`STEP`] seconds, and the same seed and input give the same bits every time.

#[cfg(feature = "physics")]
mod bodies;
mod camera;
mod components;
mod context;
mod debug_view;
mod drawing;
mod drawing_lights;
mod drawing_meshes;
mod drawing_touch;
mod drawing_views;
mod emitters;
mod entities;
mod luggage;
mod messages;
mod models;
mod observers;
mod picking;
mod pool;
mod queries;
mod registry;
mod requests;
mod rollback;
mod runner;
mod schedule;
mod script;
mod snapshot;
mod sounds;
mod update;

pub use crate::math::{GroupComponent, TransformComponent};
#[cfg(feature = "physics")]
pub use bodies::BodyComponent;
pub use camera::{CameraComponent, Output, Target};
pub use components::{
    Billboard, BlobShadowComponent, DecalsComponent, LightComponent, LightKind, MeshComponent,
    MirrorComponent, TagComponent,
};
pub use context::{Context, Painter};
pub use debug_view::DebugView;
pub use entities::EntityOrTag;
pub use hecs::Entity;
pub(crate) use luggage::Recipe;
pub use messages::{Message, Timer};
pub use models::ModelComponent;
pub use observers::{Cost, Event, Profile};
pub use pool::Pool;
pub use queries::{Query, ReadQuery};
pub use registry::{Component, Ref};
pub use requests::{Display, Request, Resumed};
pub use rollback::Conductor;
pub use runner::Runner;
pub use schedule::ScriptComponent;
pub use script::{Script, ScriptCloning};

use crate::audio::Audio;
use crate::frame::Environment;
use crate::input::{Actions, TouchControls};
use crate::math::Random;
use crate::physics::Contact;
use rand::SeedableRng;
use std::cell::Cell;

/// Steps in one second of a scene's time.
pub const STEPS_PER_SECOND: u32 = 60;
/// The length of one step, in seconds.
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// How many steps there are in `seconds`. The rounding makes 0.1 exactly 6, which its nearest float is not.
fn steps_in(seconds: f32) -> f64 {
    (f64::from(seconds) * f64::from(STEPS_PER_SECOND) * 1e3).round() / 1e3
}

/// A world of entities, with an active camera.
pub struct Scene {
    /// The background and the light that comes from everywhere.
    pub environment: Environment,
    /// The music, the ambience and the volumes.
    pub audio: Audio,
    /// The keys and buttons that each named action stands for.
    pub actions: Actions,
    /// The keys that a touch screen shows.
    pub touch: TouchControls,
    /// Outlines to draw over the scene.
    pub debug: DebugView,
    /// How many of the scene's seconds pass in a real one, up to 6. At 0 no script runs, so pause instead.
    ///
    /// Each step is the same at any scale.
    pub time_scale: f32,
    registry: registry::Registry,
    #[cfg(feature = "physics")]
    physics: crate::physics::Physics,
    pools: emitters::Pools,
    post: messages::Post,
    pub(crate) observers: observers::Observers,
    pub(crate) luggage: luggage::Luggage,
    hindsight: rollback::Hindsight,
    /// Whether `on_draw` hooks are running.
    drawing: Cell<bool>,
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
            audio: Audio::default(),
            debug: DebugView::default(),
            time_scale: 1.0,
            registry: registry::Registry::default(),
            #[cfg(feature = "physics")]
            physics: Default::default(),
            pools: emitters::Pools::with_seed(seed),
            post: messages::Post::default(),
            observers: observers::Observers::default(),
            luggage: luggage::Luggage::default(),
            hindsight: rollback::Hindsight::default(),
            drawing: Cell::new(false),
            actions: Actions::default(),
            touch: TouchControls::default(),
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

    /// The tick that there will be once any step in progress is over, which ages and delays count from.
    fn now(&self) -> u64 {
        self.tick + u64::from(self.schedule.stepping)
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
