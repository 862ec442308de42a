//! The breakfast things: their models, and how each is stood on the table.

mod crockery;
mod cutlery;
pub mod food;
pub mod fruit;
mod packets;
mod paper;

use super::modelling::Modelling;
use super::{daylight, skies};
use crate::rules::{Footprint, PropKind, Track, above};
use crate::scripts::Fades;
use mm3d_engine::prelude::*;
use std::collections::HashMap;

/// The pieces of one prop, standing on y = 0.
type Model = Vec<MeshComponent>;

/// Pieces that are coloured by their vertices and have a shine.
fn glazed(pieces: impl IntoIterator<Item = Mesh>) -> MeshComponent {
    MeshComponent::new(
        &Mesh::merge(pieces),
        Material { specular: 0.35, shininess: 26.0, ..skies::mirroring_the_kitchen(0.04) },
    )
}

fn matt(pieces: impl IntoIterator<Item = Mesh>) -> MeshComponent {
    MeshComponent::new(&Mesh::merge(pieces), Color::WHITE)
}

fn printed(mesh: Mesh, texture: &Texture) -> MeshComponent {
    MeshComponent::new(&mesh, Material::default().textured(texture))
}

fn model(kind: PropKind) -> Model {
    let pieces = match kind {
        PropKind::Banana => fruit::banana(),
        PropKind::Bowl => crockery::bowl(),
        PropKind::Butter => food::butter(),
        PropKind::CerealBox => packets::cereal_box(),
        PropKind::EggCup => crockery::egg_cup(),
        PropKind::Fork => vec![cutlery::steel(cutlery::fork())],
        PropKind::JamJar => packets::jam_jar(),
        PropKind::Knife => vec![cutlery::steel(cutlery::knife())],
        PropKind::MilkCarton => packets::milk_carton(),
        PropKind::Mug => crockery::mug(),
        PropKind::Napkin => paper::napkin(),
        PropKind::Newspaper => paper::newspaper(),
        PropKind::Orange => fruit::resting_orange(),
        PropKind::Pencil => paper::pencil(),
        PropKind::Plate => crockery::plate(),
        PropKind::SpiltCereal => packets::spilt_cereal(),
        PropKind::SpiltCup => crockery::spilt_cup(),
        PropKind::Spoon => vec![cutlery::steel(cutlery::spoon())],
        PropKind::Strawberry => fruit::strawberry(),
        PropKind::SugarCubes => food::sugar_cubes(),
        PropKind::Teapot => crockery::teapot(),
    };
    pieces.into_iter().map(|piece| MeshComponent { mesh: piece.mesh.grounded(), ..piece }).collect()
}

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let (mut models, mut shadows) = (HashMap::new(), HashMap::new());
    let group = scene.create_entity("prop shadows")?;
    for (index, prop) in track.props.iter().enumerate() {
        let (model, entity) = (
            &*models.entry(prop.kind).or_insert_with(|| model(prop.kind)),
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
