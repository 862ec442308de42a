//! Rigid bodies, sensors and ray casts, on rapier. No rapier type shows through.
//!
//! Bodies need the `physics` feature.

#[cfg(feature = "physics")]
mod body;
mod contact;
#[cfg(feature = "physics")]
mod world;

pub use contact::{Contact, RayHit};
#[cfg(feature = "physics")]
pub(crate) use world::{Handle, Physics};
#[cfg(feature = "physics")]
pub use {
    body::{Body, BodyKind, Shape},
    world::Motion,
};
