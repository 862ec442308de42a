//! The things in a race, made as entities: the room, the table, the road, the props and the cars.
//!
//! The art is designed for a machine with no GPU. A pixel takes at most one texture fetch, light is
//! worked out at vertices, and whatever stands still has its shadow baked.

mod car;
mod car_model;
mod daylight;
mod hazards;
mod hoops;
mod modelling;
mod props;
mod road_marks;
mod room;
mod table;
mod textures;

pub use car::{LIVERIES, Livery, add_car};

use crate::rules::Course;
use mm3d_engine::prelude::*;

/// In car lengths a second, each second. Toys fall briskly.
const GRAVITY: f32 = 26.0;

/// Small things farther than this from the camera are drawn with fewer triangles.
const DETAIL_RANGE: f32 = 16.0;

/// The heights of the things that lie flat on the table, each on top of the one before.
mod layer {
    pub const ROAD: f32 = 0.008;
    pub const MAT: f32 = 0.016;
    pub const CHALK: f32 = 0.024;
    pub const SHADOW: f32 = 0.032;
}

/// Adds everything but the cars.
pub fn add_course(scene: &mut Scene, course: &Course) -> Result {
    scene.set_gravity(Vec3::NEG_Y * GRAVITY);
    // The fastest car that a file can describe moves less than its own width in a step.
    scene.set_sweeping(false);
    daylight::add(scene)?;
    table::add(scene, &course.track)?;
    room::add(scene, &course.track.table)?;
    road_marks::add(scene, course)?;
    props::add(scene, &course.track)?;
    hazards::add(scene, &course.track)?;
    hoops::add(scene, course)
}

/// Adds a mesh that never moves, as a part of `group`. Any shadow that it has is baked.
fn add_still(
    scene: &mut Scene,
    group: Entity,
    mesh: &Mesh,
    material: impl Into<Material>,
) -> Result {
    let part = scene.add_new_entity(group, "")?;
    scene.insert(part, MeshComponent { casts_shadow: false, ..MeshComponent::new(mesh, material) })
}
