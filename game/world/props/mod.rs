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
use super::looks::Look;
use super::modelling::Modelling;
use super::skies;
use crate::rules::PropKind;
use mm3d_engine::prelude::*;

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
