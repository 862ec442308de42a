//! A small, deterministic OpenGL game engine.
//!
//! A [`Scene`](scene::Scene) holds entities. An entity can be a group of parts, which one
//! [`Transform`](math::Transform) call moves together. A [`Script`](scene::Script) gives it behaviour, and
//! the [`App`](application::App) runs it all in a window.
//!
//! ```no_run
//! use mm3d_engine::prelude::*;
//!
//! #[derive(Clone)]
//! struct Spin;
//!
//! impl Script for Spin {
//!     fn on_update(&mut self, ctx: &mut Context) -> Result {
//!         let turn = Quat::from_rotation_y(ctx.dt);
//!         ctx.transform()?.rotate(turn);
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> Result {
//!     let mut scene = Scene::new();
//!     let toy = scene.create_entity("toy")?;
//!     scene.insert(toy, MeshComponent::new(&Mesh::cuboid(Vec3::ONE), Color::hex(0xe63c32)))?;
//!     scene.add_script(toy, Spin)?;
//!     App::new("Spin").run(scene).map(drop)
//! }
//! ```
//!
//! Each module imports only those before it in this order: [`math`]; [`input`] and [`assets`];
//! [`frame`]; [`physics`]; [`scene`]; [`renderer`]; [`tools`]; [`application`].

pub mod application;
pub mod assets;
mod error;
pub mod frame;
pub mod input;
pub mod math;
pub mod physics;
pub mod renderer;
pub mod scene;
pub mod tools;

pub use error::{Error, Result, nearest_name};
pub use {glam, image, rand};

/// Everything that a script or a test usually needs, glam's types included.
pub mod prelude {
    pub use crate::application::{App, Pace};
    pub use crate::assets::{
        Blending, Color, Font, Image, Map, Material, Mesh, Model, Texture, Vertex,
    };
    pub use crate::frame::{Align, Canvas, Environment, Fog, Lens, Projection, Quality, TextStyle};
    pub use crate::input::{InputHandler, Key, MouseButton};
    pub use crate::math::{Pose, Transform, euler_degrees};
    pub use crate::physics::{Body, BodyKind, Contact, RayHit, Shape};
    pub use crate::scene::{
        Billboard, BlobShadowComponent, BodyComponent, CameraComponent, Context, DecalsComponent,
        Entity, GroupComponent, LightComponent, MeshComponent, MirrorComponent, Output, Painter,
        Request, Runner, Scene, Script, ScriptComponent, TagComponent, Target, TransformComponent,
    };
    pub use crate::tools::Offscreen;
    pub use crate::{Error, Result};
    pub use glam::{Affine3A, FloatExt, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
    pub use rand::RngExt;
}
