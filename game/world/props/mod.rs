//! The models of the props, setting by setting, and the finishes that they share.

pub mod bath;
pub mod breakfast;
pub mod forms;
pub mod garden;
pub mod pool;
pub mod print;
pub mod school;
pub mod workshop;

pub use breakfast::cutlery::{STEEL, steel};
pub use breakfast::{food, fruit};

use super::layer;
use super::looks::{Look, look};
use super::modelling::Modelling;
use super::{daylight, skies};
use crate::rules::{Footprint, PropKind, Track, above};
use crate::scripts::Fades;
use mm3d_engine::prelude::*;
use std::collections::HashMap;

/// The pieces of one prop, standing on y = 0.
pub type Model = Vec<MeshComponent>;

/// What makes the model of each of a setting's kinds, by the kind's name.
type Models = &'static [(&'static str, fn() -> Model)];

/// Pieces that are coloured by their vertices and have a shine.
pub fn glazed(pieces: impl IntoIterator<Item = Mesh>) -> MeshComponent {
    MeshComponent::new(
        &Mesh::merge(pieces),
        Material { specular: 0.35, shininess: 26.0, ..skies::mirroring_the_kitchen(0.04) },
    )
}

pub fn matt(pieces: impl IntoIterator<Item = Mesh>) -> MeshComponent {
    MeshComponent::new(&Mesh::merge(pieces), Color::WHITE)
}

pub fn printed(mesh: Mesh, texture: &Texture) -> MeshComponent {
    MeshComponent::new(&mesh, Material::default().textured(texture))
}

/// A sheet that is flat enough to drive over, shaded as if it had been folded in four.
pub fn sheet(size: Vec2) -> Mesh {
    let stops = [0.0, 0.015, 0.47, 0.5, 0.53, 0.985, 1.0];
    let shades = [0.78, 1.0, 0.93, 0.86, 1.0, 0.97, 0.78];
    Mesh::grid(stops.len(), stops.len(), |column, row| {
        let uv = vec2(stops[column], stops[row]);
        let (place, color) = ((uv - 0.5) * size, Color::WHITE.shaded(shades[column] * shades[row]));
        Vertex { color, ..Vertex::new(vec3(place.x, layer::MAT, place.y), Vec3::Y, uv) }
    })
}

/// A kind's model, with its shiny pieces mirroring the setting that it is seen in.
pub fn model(kind: PropKind, look: &Look) -> Model {
    let settings = [
        breakfast::MODELS,
        school::MODELS,
        pool::MODELS,
        workshop::MODELS,
        garden::MODELS,
        bath::MODELS,
    ];
    let make = settings.into_iter().flatten().find(|(name, _)| *name == kind.name());
    let pieces = make.into_iter().flat_map(|(_, make)| make());
    pieces
        .map(|mut piece| {
            if let Some(surroundings) = &mut piece.material.surroundings {
                *surroundings = look.mirrored.clone();
            }
            MeshComponent { mesh: piece.mesh.grounded(), ..piece }
        })
        .collect()
}

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let (mut models, mut shadows) = (HashMap::new(), HashMap::new());
    let look = look(track.setting);
    (look.room)(scene, track)?;
    let group = scene.create_entity("prop shadows")?;
    for (index, prop) in track.props.iter().enumerate() {
        let (model, entity) = (
            &*models.entry(prop.kind).or_insert_with(|| model(prop.kind, &look)),
            scene.create_entity(format!("{} {}", prop.kind.name(), index + 1))?,
        );
        for piece in model {
            let part = scene.add_new_entity(entity, "")?;
            scene.insert(part, MeshComponent { casts_shadow: prop.scripted, ..piece.clone() })?;
        }
        scene.transform(entity)?.translate_to(above(prop.at, 0.0)).rotate_to(prop.rotation());
        track
            .scripts
            .get(index)
            .into_iter()
            .flatten()
            .try_for_each(|script| script.attach(scene, entity))?;

        // A body reaches as far below the table as above it, which puts its middle at the prop's foot.
        let shape = match prop.kind.footprint() {
            Footprint::Round { radius, height } => Shape::Cylinder { radius, height: 2.0 * height },
            Footprint::Block(size) => Shape::Cuboid(size * vec3(1.0, 2.0, 1.0)),
            Footprint::Flat(_) => continue,
        };
        let body = if prop.scripted { Body::moving(shape) } else { Body::fixed(shape) };
        scene.add_body(entity, Body { bounce: 0.5, ..body })?;
        scene.insert(entity, Fades::default())?;
        if prop.scripted {
            scene.insert(
                entity,
                match prop.kind.footprint() {
                    Footprint::Block(size) => daylight::blob(size.xz() * 1.1 + 0.8),
                    _ => daylight::round_blob(2.6 * prop.kind.radius()),
                },
            )?;
            continue;
        }
        // Props within two degrees of each other share a shadow, which bounds the baking.
        let turn = (prop.turn / 2.0).round().rem_euclid(180.0);
        let shadow = shadows.entry((prop.kind, turn as u32)).or_insert_with(|| {
            daylight::bake(Mesh::merge(model.iter().map(|piece| piece.mesh.clone())).tilted(
                0.0,
                -2.0 * turn,
                0.0,
            ))
        });
        daylight::lay(scene, group, shadow, prop.at, &track.table)?;
    }
    Ok(())
}
