//! A small, deterministic OpenGL game engine.
//!
//! A [`Scene`](scene::Scene) holds entities. An entity can be a group of parts, which one
//! [`Transform`](math::Transform) call moves together. A [`Script`](scene::Script) gives it behaviour. An
//! `App` runs it all in a window, and a [`Harness`](testing::Harness) runs it in a test.
//!
//! ```no_run
#![doc = include_str!("../examples/spin.rs")]
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `window` | `App`, `Renderer`, `Offscreen` and hot reload |
//! | `physics` | Bodies, contacts, triggers and ray casts |
//! | `files` | Reading models, images, effects and TOML; golden pictures |
//! | `panels` | Tools of your own, in egui, and the effect editor |
//! | `inspector` | The panel on F12 |
//! | `pads` | Real game pads, for an `App` |
//! | `sound` | Playing [`audio`] aloud in an `App`, and recording it to WAV |
//!
//! The first five are on by default. With none, scenes, transforms, scripts and the harness are all there.

#![cfg_attr(
    not(all(feature = "window", feature = "physics", feature = "inspector")),
    allow(dead_code, unused_imports, reason = "what only a missing feature would use")
)]

#[cfg(feature = "window")]
pub mod application;
pub mod assets;
pub mod audio;
#[cfg(all(feature = "files", target_arch = "wasm32"))]
pub mod browser;
mod error;
pub mod frame;
pub mod input;
pub mod math;
pub mod particles;
pub mod physics;
#[cfg(feature = "window")]
pub mod renderer;
pub mod scene;
pub mod testing;
pub mod tools;

#[cfg(feature = "panels")]
pub use egui;
pub use error::{Error, Result, nearest_name, unknown};
pub use {glam, image, rand};

/// Everything that a script or a test usually needs, glam's types included.
pub mod prelude {
    #[cfg(feature = "window")]
    pub use crate::application::{App, Pace};
    pub use crate::assets::{
        Blending, Color, Font, Image, LitBy, Map, Material, Mesh, Model, Texture, Vertex, paint,
    };
    #[cfg(feature = "files")]
    pub use crate::audio::Recipes;
    pub use crate::audio::{ListenerComponent, Sound, SoundComponent};
    pub use crate::frame::{
        Align, Canvas, Environment, Fog, Lens, Projection, Quality, Sprite, SpriteStyle, TextStyle,
    };
    pub use crate::input::{InputHandler, Key, MouseButton, PadAxis, PadButton, TouchControls};
    pub use crate::math::{Pose, Ray, Transform, euler_degrees};
    pub use crate::particles::{Effect, EmitterComponent};
    #[cfg(feature = "physics")]
    pub use crate::physics::{Body, BodyKind, Shape};
    pub use crate::physics::{Contact, RayHit};
    #[cfg(feature = "physics")]
    pub use crate::scene::BodyComponent;
    pub use crate::scene::{
        Billboard, BlobShadowComponent, CameraComponent, Context, DecalsComponent, Entity, Event,
        GroupComponent, LightComponent, MeshComponent, Message, MirrorComponent, Output, Painter,
        Pool, Request, Runner, Scene, Script, ScriptComponent, TagComponent, Target, Timer,
        TransformComponent,
    };
    pub use crate::testing::Harness;
    #[cfg(feature = "files")]
    pub use crate::testing::assert_golden;
    #[cfg(all(feature = "window", not(target_arch = "wasm32")))]
    pub use crate::tools::Offscreen;
    pub use crate::{Error, Result};
    pub use glam::{
        Affine3, Affine3A, EulerRot, FloatExt, IVec2, IVec3, Mat3, Mat4, Quat, UVec2, Vec2,
        Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, uvec2, vec2, vec3, vec4,
    };
    pub use rand::RngExt;
}
