//! The models of the moving hazards, put in place and set going.

mod hammer;
mod hole;
mod mover;
mod particles;
mod sprinkler;
mod toaster;

pub use mover::add as add_mover;

use super::looks::Look;
use super::{daylight, lay_shadow};
use crate::rules::{Course, Hazard, Mover, Thing, Track};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::sync::Arc;

/// Above the ground and anything spilt on it, and below the cars' shadows.
const MARK: f32 = 0.064;

pub fn add(scene: &mut Scene, course: &Arc<Course>, look: &Look) -> Result {
    let track = &course.track;
    track.hazards.iter().try_for_each(|&hazard| match hazard {
        Hazard::Mover(Mover { thing: Thing::Scripted(..), .. }) => Ok(()),
        Hazard::Mover(mover) => {
            let (entity, script) = mover::add(scene, mover, look)?;
            mover::dress(scene, entity, mover)?;
            scene.add_script(entity, script)
        }
        Hazard::Toaster(toaster) => toaster::add(scene, toaster, track, look),
        Hazard::Hole(hole) => hole::add(scene, hole, course, look),
        Hazard::Hammer(hammer) => hammer::add(scene, hammer, track, look),
        Hazard::Sprinkler(sprinkler) => sprinkler::add(scene, sprinkler, track, look),
    })
}

/// Adds a part that is coloured by its vertices and has a shine.
fn add_glossy(scene: &mut Scene, group: Entity, mesh: &Mesh, look: &Look) -> Result<Entity> {
    let part = scene.add_new_entity(group, "")?;
    let material = Material { specular: 0.5, shininess: 24.0, ..look.mirroring(0.08) };
    scene.insert(part, MeshComponent::new(mesh, material)).map(|()| part)
}

/// Bakes the shadow of something that stands at `place`, turned as it is in the world.
fn shade(scene: &mut Scene, track: &Track, mesh: Mesh, place: Vec2) -> Result {
    track.top(place).map_or(Ok(()), |top| lay_shadow(scene, &daylight::bake(mesh), place, top))
}

/// A flat disc in rings of colour, each a radius and the colour there, over an arc that is centred on -Z.
fn disc(arc: f32, rings: &[(f32, Color)]) -> Mesh {
    let sides = (24.0 * arc / TAU).ceil().max(2.0) as usize;
    Mesh::grid(sides + 1, rings.len(), |side, ring| {
        let out = Vec2::from_angle(arc * (0.5 - side as f32 / sides as f32)).rotate(Vec2::NEG_Y);
        let (radius, color) = rings[ring];
        let uv = 0.5 + out * radius / rings[rings.len() - 1].0 / 2.0;
        Vertex { color, ..Vertex::new(vec3(out.x * radius, MARK, out.y * radius), Vec3::Y, uv) }
    })
}

/// Adds a see-through mark on the ground, as a part.
fn add_mark(
    scene: &mut Scene,
    group: Entity,
    mesh: &Mesh,
    texture: Option<Texture>,
) -> Result<Entity> {
    let part = scene.add_new_entity(group, "")?;
    let material =
        Material { texture, blending: Blending::Alpha, layer: -1, ..Material::unlit(Color::WHITE) };
    scene.insert(part, MeshComponent::new(mesh, material)).map(|()| part)
}
