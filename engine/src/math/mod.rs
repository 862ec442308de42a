//! Poses, groups of poses, and the [`Transform`] that changes them.
//!
//! The world is right-handed with Y up. An entity looks along its own -Z, with +X to its right.
//!
//! The trigonometry here gives the same bits on every platform, which the standard library's does
//! not. Use it in scripts whose runs must repeat exactly.

mod bounds;
mod group;
mod placement;
mod pose;
mod pose_store;
mod ray;
mod transform;

pub use bounds::{Frustum, Sphere};
pub use glam::{Affine3, Affine3A, Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, uvec2, vec2, vec3};
pub use group::GroupComponent;
pub use libm::{
    atan2f as atan2, cosf as cos, expf as exp, powf as pow, sincosf as sin_cos, sinf as sin,
    tanf as tan,
};
pub use placement::TransformComponent;
pub use pose::{Pose, degrees_of, euler_degrees, facing};
pub(crate) use pose_store::PoseStore;
pub use ray::Ray;
pub use transform::{Refusal, Transform};

/// The seeded generator that gives the same numbers on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Rises smoothly from 0 at `from` to 1 at `to`. `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
