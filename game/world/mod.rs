//! The things in a race, made as entities: the room, the table, the road, the props and the cars.
//!
//! The art is designed for a machine with no GPU. A pixel takes at most one texture fetch, light is
//! worked out at vertices, and whatever stands still has its shadow baked.

pub mod classic;
mod daylight;
mod hazards;
mod hoops;
mod looks;
mod modelling;
pub mod power_ups;
mod props;
mod road_marks;
mod room;
mod skies;
mod table;
mod textures;
pub mod vehicles;

pub use modelling::{Modelling, oval};
pub use skies::studio;

use crate::rules::{Course, MAX_CARS};
use crate::scripts::hazards::Rolling;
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

/// Adds everything in a race but the cars.
pub fn add_track(scene: &mut Scene, course: &Course) -> Result {
    let look = looks::look(course.track.setting);
    (look.light)(scene)?;
    add_table(scene, course, false, MAX_CARS)?;
    (look.surroundings)(scene, &course.track.table)?;
    props::add(scene, &course.track)?;
    for &path in &course.track.oranges {
        let (orange, peel) = hazards::add_orange(scene, path)?;
        scene.add_script(orange, Rolling { path, peel })?;
    }
    Ok(())
}

/// Adds the table, perhaps ready `for_lamps`, with its road, a grid for `cars`, its spills and its hoops.
fn add_table(scene: &mut Scene, course: &Course, for_lamps: bool, cars: usize) -> Result {
    scene.set_gravity(Vec3::NEG_Y * GRAVITY);
    // The fastest car that a file can describe moves less than its own width in a step.
    scene.set_sweeping(false);
    table::add(scene, &course.track, for_lamps)?;
    road_marks::add(scene, &course.track, cars)?;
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
