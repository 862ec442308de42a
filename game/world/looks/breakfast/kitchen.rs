//! The kitchen round the breakfast table.

use crate::rules::Track;
use crate::world::modelling::{Modelling, block, turned};
use crate::world::props::matt;
use crate::world::room::{self, FLOOR, in_gloom};
use crate::world::{add_still, textures};
use mm3d_engine::prelude::*;

const PAINT: u32 = 0xf0b94a;
pub const EDGE: Color = Color::hex(0xb87a3e);

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let table = &track.table;
    let kitchen = room::enclose(
        scene,
        table,
        (textures::floor_tiles(), 22.0),
        (textures::kitchen_wall(), 44.0),
    )?;
    add_still(scene, kitchen, &room::rim(table), Material::glossy(EDGE))?;
    room::add_frame(scene, kitchen, table)?;
    let checks =
        Material::matt(Color::hex(0xd8d0d0)).textured(&textures::gingham(Color::hex(0xd23a32)));
    room::add_seats(
        scene,
        kitchen,
        track,
        &vec![matt([chair()]), MeshComponent::new(&cushion(), checks)],
    )
}

/// Faces -Z. Its back stops below the table's top, so it never hides a car.
fn chair() -> Mesh {
    let post = |x: f32, z: f32, top: f32, radius: f32| {
        turned(8, &[(PAINT, &[[radius, FLOOR], [radius, top]])]).at(x, 0.0, z)
    };
    let slat =
        |x: f32| Mesh::cuboid(vec3(1.5, 10.0, 0.5)).colored(Color::hex(PAINT)).at(x, -8.0, 7.0);
    let frame = [
        block(PAINT, [16.0, 1.3, 16.0], 0.5).at(0.0, -13.5, 0.0),
        block(PAINT, [16.4, 2.8, 1.5], 0.6).at(0.0, -2.2, 7.0),
    ];
    let posts =
        [-7.0, 7.0].into_iter().flat_map(|x| [post(x, 7.0, -3.0, 0.7), post(x, -7.0, -13.5, 0.7)]);
    in_gloom(Mesh::merge(frame.into_iter().chain(posts).chain([-3.5, 0.0, 3.5].map(slat))))
}

fn cushion() -> Mesh {
    Mesh::rounded_box(vec3(13.5, 2.0, 13.0), 1.0, 1)
        .edited(|v| v.uv = v.position.xz() / 3.0)
        .at(0.0, -12.3, -0.6)
}
