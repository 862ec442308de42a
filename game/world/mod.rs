//! The things in a race, made as entities: the room, the table, the road, the props and the cars.
//!
//! The art is designed for a machine with no GPU. A pixel takes at most one texture fetch, light is
//! worked out at vertices, and whatever stands still has its shadow baked.

pub mod classic;
mod daylight;
mod decks;
mod furniture;
mod hazards;
mod hoops;
mod kerbs;
mod looks;
mod modelling;
mod placed_props;
pub mod power_ups;
mod props;
mod ramps;
mod road_marks;
mod room;
mod skies;
mod spills;
mod stock;
mod table;
mod textures;
pub mod vehicles;

pub use modelling::{Modelling, oval};
pub use skies::studio;
pub use stock::Stock;

use crate::rules::{Course, GRAVITY, MAX_CARS, Setting, Top, Track};
use crate::scripts::{Deck, Hoop};
use mm3d_engine::assets::BakedShadow;
use mm3d_engine::prelude::*;
use std::collections::HashSet;
use std::sync::Arc;

/// Small things farther than this from the camera are drawn with fewer triangles.
const DETAIL_RANGE: f32 = 16.0;

/// The heights of the things that lie flat on the table, each on top of the one before.
mod layer {
    pub const ROAD: f32 = 0.008;
    pub const MAT: f32 = 0.016;
    pub const CHALK: f32 = 0.024;
    pub const SHADOW: f32 = 0.032;
}

/// When the largest solid things are drawn: after all that hides them, so that their hidden pixels cost nothing.
mod order {
    pub const GROUND: i8 = 1;
    pub const ROOM: i8 = 2;
}

/// Starts painting a setting's road and ground, which take longer than building a race does.
pub fn paint_ground_ahead(setting: Setting) {
    let looks::Look { road, ground, .. } = looks::look(setting);
    Texture::paint_ahead([road.texture, ground.texture].into_iter().flatten());
}

/// Adds everything in a race but the cars.
pub fn add_track(scene: &mut Scene, course: &Arc<Course>) -> Result {
    add_track_from(&mut Stock::default(), scene, course)
}

/// The same, with whatever `stock` holds from an earlier time.
pub fn add_track_from(stock: &mut Stock, scene: &mut Scene, course: &Arc<Course>) -> Result {
    let look = looks::look(course.track.setting);
    (look.light)(scene)?;
    add_table(stock, scene, course, false, MAX_CARS)?;
    let before: HashSet<Entity> = scene.entities_with::<MeshComponent>().into_iter().collect();
    (look.room)(scene, &course.track)?;
    for (_, part) in
        scene.query_mut::<&mut MeshComponent>()?.filter(|(entity, _)| !before.contains(entity))
    {
        if !part.material.is_transparent() {
            part.material.layer = order::ROOM;
        }
    }
    furniture::add(scene, &course.track, &look)?;
    decks::add(scene, &course.track, &look)?;
    placed_props::add(stock, scene, &course.track, &look)?;
    hazards::add(scene, course, &look)
}

/// Adds only what has been put on a track, in its setting's light.
pub fn add_exhibits(stock: &mut Stock, scene: &mut Scene, course: &Arc<Course>) -> Result {
    let (track, look) = (&course.track, looks::look(course.track.setting));
    (look.light)(scene)?;
    spills::add(stock, scene, track)?;
    ramps::add(scene, track)?;
    furniture::add(scene, track, &look)?;
    placed_props::add(stock, scene, track, &look)?;
    power_ups::show_parcels(scene, course)?;
    hazards::add(scene, course, &look)
}

/// Shows another road in place of the one that a scene was built with, quickly enough to follow a pointer.
///
/// Nothing in the scene can be raced on afterwards. Hoops that the road has left go, and shadows stay as they were.
pub fn redraw_road(stock: &mut Stock, scene: &mut Scene, track: &Track) -> Result {
    let astray = |&hoop: &Entity| {
        let (road, place) = (&track.road, scene.pose(hoop).unwrap_or(Pose::IDENTITY).position.xz());
        road.nearest(place, road.widest + 1.0)
            .is_none_or(|at| !(0.2..0.9).contains(&road.outside(at)))
    };
    let mut stale: Vec<Entity> = scene.entities_with::<Hoop>().into_iter().filter(astray).collect();
    stale.extend(scene.entities_with::<Deck>());
    let groups = [table::TAG, road_marks::TAG, spills::TAG, kerbs::TAG, decks::TAG];
    stale.extend(groups.into_iter().flat_map(|tag| scene.get_entity_by_tag(tag)));
    stale.into_iter().try_for_each(|entity| scene.despawn(entity))?;
    add_road(stock, scene, track, false, MAX_CARS)?;
    decks::add_faces(scene, track, &looks::look(track.setting))
}

/// Takes away the hoops and the baked shadows, which from far off are slow to draw and hardly seen.
pub fn strip_details(scene: &mut Scene) -> Result {
    let details = [scene.entities_with::<Hoop>(), scene.entities_with::<Shadow>()];
    details.into_iter().flatten().try_for_each(|entity| scene.despawn(entity))
}

/// Adds the table's top, and all that lies flat on it or along the road.
fn add_road(
    stock: &mut Stock,
    scene: &mut Scene,
    track: &Track,
    for_lamps: bool,
    cars: usize,
) -> Result {
    table::add_top(scene, track, for_lamps)?;
    road_marks::add(scene, track, cars)?;
    spills::add(stock, scene, track)?;
    kerbs::add(scene, track)
}

/// Adds the table, perhaps ready `for_lamps`, with its road, a grid for `cars`, its spills and its hoops.
fn add_table(
    stock: &mut Stock,
    scene: &mut Scene,
    course: &Course,
    for_lamps: bool,
    cars: usize,
) -> Result {
    scene.set_gravity(Vec3::NEG_Y * GRAVITY);
    // The fastest car that a file can describe moves less than its own width in a step.
    scene.set_sweeping(false);
    table::add_bodies(scene, &course.track)?;
    add_road(stock, scene, &course.track, for_lamps, cars)?;
    ramps::add(scene, &course.track)?;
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

/// Gives an entity one part for each piece of a model that never moves.
fn add_model(scene: &mut Scene, group: Entity, model: &props::Model) -> Result {
    model.iter().try_for_each(|piece| add_still(scene, group, &piece.mesh, piece.material.clone()))
}

/// All of a model's triangles.
fn outline(model: &props::Model) -> Mesh {
    Mesh::merge(model.iter().map(|piece| piece.mesh.clone()))
}

/// Marks a baked shadow.
#[derive(Clone)]
struct Shadow;

/// Lays a baked shadow on a top at `place`, cut off at its edge.
fn lay_shadow(scene: &mut Scene, shadow: &BakedShadow, place: Vec2, top: Top) -> Result {
    let group = scene.create_entity("")?;
    scene.insert(group, Shadow)?;
    daylight::lay(scene, group, shadow, place, &top.area)?;
    scene.transform(group)?.translate(Vec3::Y * top.height).check()
}
