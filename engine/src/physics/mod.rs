//! Rigid bodies, sensors and ray casts, on rapier. No rapier type shows through.

mod body;
mod world;

pub use body::{Body, BodyKind, Shape};
pub use world::{Contact, Motion, RayHit};
pub(crate) use world::{Handle, Physics};
