//! What is told when a body meets another, and when a ray meets something.

use glam::Vec3;
use hecs::Entity;

/// Two bodies began or ceased to touch, as one of them sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The other body's entity. If the contact ended because it was despawned, it is dead.
    pub other: Entity,
    /// True as they meet, and false as they part.
    pub began: bool,
    /// Whether either is a sensor.
    pub sensor: bool,
    /// The way that the other body pushes this one. Zero for a sensor and for a parting.
    pub normal: Vec3,
    /// How fast they were closing along the normal.
    pub speed: f32,
    /// The step in which it happened.
    pub tick: u64,
}

/// Where a ray met a body or a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// Whose it is.
    pub entity: Entity,
    /// How far along the ray.
    pub distance: f32,
    /// The place in the world.
    pub point: Vec3,
    /// The way that the surface faces there.
    pub normal: Vec3,
}
