//! How the breakfast table looks.

mod kitchen;

use super::{BorderPiece, Deck, Look, Marks};
use crate::world::modelling::Modelling;
use crate::world::props::breakfast::{food, hoops};
use crate::world::props::{Model, matt};
use crate::world::{daylight, skies, textures};
use mm3d_engine::math::atan2;
use mm3d_engine::prelude::*;

pub fn look() -> Look {
    let wood = textures::wood();
    let grained =
        Material { normal_map: Map::new(&textures::wood_bumps(&wood), 1.0), ..Material::default() };
    Look {
        light: daylight::add,
        mirrored: skies::KITCHEN.clone(),
        room: kitchen::add,
        surroundings: |_, _| Ok(()),
        ground: grained.clone().textured(&textures::dusted(&wood)),
        road: grained.textured(&wood),
        span: textures::WOOD_SPAN,
        dapple: |place, _| daylight::dapple(place),
        // Polish makes the bare wood deeper in colour.
        road_tint: Color::hex(0xdcbca0),
        marks: Marks { line: Color::hex(0xfffaf0), arrow: Color::hex(0xffe066) },
        border: BorderPiece {
            near: hoops::ring(10, 5),
            far: hoops::ring(6, 3),
            colors: &hoops::FLAVOURS,
        },
        ramp,
        deck: Deck {
            material: Material::default().textured(&wood),
            span: 28.0,
            edge: kitchen::EDGE,
        },
        furniture: |size| {
            vec![matt([Mesh::cuboid(size).colored(kitchen::EDGE).at(0.0, size.y / 2.0, 0.0)])]
        },
    }
}

/// A slice of toast, propped on sugar cubes.
fn ramp(size: Vec3) -> Model {
    let (slope, length) = (atan2(size.y, size.z).to_degrees(), size.yz().length());
    let mut toast = food::toast(vec2(size.x, length));
    toast.mesh =
        toast.mesh.at(0.0, -food::TOAST_THICKNESS, -0.1 - length / 2.0).tilted(slope, 0.0, 0.0);
    let cube = |x: f32| food::sugar_cube().tilted(0.0, 9.0 * x, 0.0).at(x, 0.0, 0.7 - size.z);
    vec![toast, matt([-0.34, 0.0, 0.34].map(|share| cube(share * size.x)))]
}
