//! How a bath looks: shallow water, with a lane of floats over a pale mat.

mod surfaces;

use super::{BorderPiece, Deck, Look, Marks};
use crate::rules::{Table, Track, above};
use crate::world::modelling::{Modelling, block, sloped, turned};
use crate::world::props::bath::PORES;
use crate::world::props::forms::{bar, wrapped};
use crate::world::props::{Model, glazed, printed};
use crate::world::{add_still, daylight, room, skies};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;

const FLOATS: [Color; 3] = [Color::hex(0xff4a3a), Color::hex(0xffffff), Color::hex(0xffd428)];
/// The tub's side, from the waterline outward. It leans back so that it never hides a car.
const TUB: [[f32; 2]; 7] =
    [[0.0, 0.0], [0.3, 0.6], [0.8, 1.4], [1.3, 2.0], [1.9, 2.3], [2.8, 2.4], [4.6, 2.4]];
/// Car lengths along the tub that the picture of its enamel covers.
const ENAMEL_SPAN: f32 = 18.0;
const WALL_HEIGHT: f32 = 70.0;
/// Car lengths that the picture of the tiles covers.
const TILE_SPAN: f32 = 11.0;

pub fn look() -> Look {
    let [deep, shallow] = surfaces::water();
    Look {
        light,
        mirrored: skies::room([0x38a8dc, 0xe4f0f4, 0xffffff]),
        room: add_tub,
        ground: Material::default().textured(&deep),
        road: Material::default().textured(&shallow),
        span: surfaces::SPAN,
        dapple: |place, _| {
            Color::hex(0xc8dcf4)
                .mix(Color::WHITE, 1.8 * Noise(2).smooth(place / 160.0, [9, 9]) - 0.2)
        },
        road_tint: Color::WHITE,
        marks: Marks { line: Color::WHITE, arrow: Color::hex(0xff6a3a) },
        border: BorderPiece {
            near: turned(8, &[(0xffffff, &[[0.28, 0.0], [0.31, 0.13], [0.21, 0.31], [0.0, 0.39]])]),
            far: turned(5, &[(0xffffff, &[[0.33, 0.0], [0.25, 0.27], [0.0, 0.38]])]),
            colors: &FLOATS,
        },
        ramp: comb,
        deck: Deck {
            material: Material::default().textured(&surfaces::rack()),
            span: 6.0,
            edge: Color::hex(0xc89454),
        },
        furniture: big_sponge,
    }
}

fn light(scene: &mut Scene) -> Result {
    let air = Environment {
        background: Color::hex(0xe4f2f6),
        sky: Color::hex(0xb8c4d8),
        ground: Color::hex(0xa0c8dc),
        ..daylight::diorama()
    };
    daylight::light(scene, air, Color::hex(0xfff4e0), 0.85)
}

fn add_tub(scene: &mut Scene, track: &Track) -> Result {
    let bathroom = scene.create_entity("room")?;
    let tub = room::moulding(&track.table, &TUB).edited(|vertex| {
        vertex.uv = vec2(vertex.uv.x / ENAMEL_SPAN, 0.01 + 0.98 * vertex.uv.y);
        vertex.color = Color::WHITE.shaded(1.0 - 0.06 * vertex.normal.x.abs());
    });
    add_still(scene, bathroom, &tub, Material::unlit(Color::WHITE).textured(&surfaces::enamel()))?;
    add_still(
        scene,
        bathroom,
        &walls(&track.table),
        Material::unlit(Color::WHITE).textured(&surfaces::tiles()),
    )
}

fn walls(table: &Table) -> Mesh {
    let [out, foot] = TUB[TUB.len() - 1];
    Mesh::merge((0..4).map(|side| {
        let ends = [table.corner(side + 1, out), table.corner(side, out)];
        Mesh::grid(2, 2, |end, row| {
            let height = WALL_HEIGHT * (1 - row) as f32;
            let uv = vec2(end as f32 * ends[0].distance(ends[1]), -height) / TILE_SPAN;
            let color = Color::WHITE.shaded([1.0, 0.94, 0.86, 0.95][side]);
            Vertex { color, ..Vertex::new(above(ends[end], foot + height), Vec3::Y, uv) }
        })
    }))
}

/// Its teeth are in the water, and its back rests on a bar of soap.
fn comb(size: Vec3) -> Model {
    const PLASTIC: u32 = 0xff6a3a;
    const TEETH: usize = 13;
    let (length, pitch) = (size.yz().length(), size.x / TEETH as f32);
    let teeth = (0..TEETH).map(|tooth| {
        bar(PLASTIC, [0.62 * pitch, 0.2, 0.7 * length]).at(
            pitch * (tooth as f32 + 0.5) - size.x / 2.0,
            -0.1,
            0.15 * length,
        )
    });
    let back = block(PLASTIC, [size.x, 0.3, 0.32 * length], 0.14).at(0.0, -0.14, -0.34 * length);
    let soap = block(0xff9cc0, [0.8 * size.x, 0.72 * size.y, 1.4], 0.3).at(
        0.0,
        0.3 * size.y,
        0.7 - size.z,
    );
    vec![glazed([sloped(size, |_| Mesh::merge(teeth.chain([back]))), soap])]
}

/// With its scouring side down.
fn big_sponge(size: Vec3) -> Model {
    let layer = |color, [low, high]: [f32; 2]| {
        block(color, [size.x, (high - low) * size.y, size.z], 0.25).at(
            0.0,
            (low + high) / 2.0 * size.y,
            0.0,
        )
    };
    vec![printed(
        wrapped(Mesh::merge([layer(0x38a860, [0.0, 0.3]), layer(0xffdcb0, [0.27, 1.0])]), 5.0),
        &PORES.get(),
    )]
}
