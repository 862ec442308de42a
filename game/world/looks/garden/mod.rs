//! How a garden looks: a raised bed of turf, with a path trodden through it.

mod grounds;
mod surfaces;

pub use surfaces::bonded;

use super::{BorderPiece, Deck, Look, Marks};
use crate::world::modelling::{Modelling, sloped, turned};
use crate::world::props::forms::wrapped;
use crate::world::props::garden::SEED_PRINT;
use crate::world::props::{Model, matt, printed};
use crate::world::{daylight, skies};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;

const STONES: [Color; 5] = [
    Color::hex(0xfaf4e8),
    Color::hex(0xc4c8d4),
    Color::hex(0xecd8b8),
    Color::hex(0xa0a4b0),
    Color::hex(0xf4e4dc),
];

pub fn look() -> Look {
    Look {
        light,
        mirrored: skies::room([0x58a03c, 0x9cc8a0, 0xa8d4fc]),
        room: grounds::add,
        ground: Material::default().textured(&surfaces::turf()),
        road: Material::default().textured(&surfaces::earth()),
        span: surfaces::SPAN,
        dapple: |place, _| dapple(place),
        road_tint: Color::WHITE,
        marks: Marks { line: Color::hex(0xfff4dc), arrow: Color::hex(0xfffaf0) },
        border: BorderPiece {
            near: pebble(7, &[[0.28, 0.0], [0.33, 0.12], [0.23, 0.27], [0.0, 0.32]]),
            far: pebble(5, &[[0.34, 0.0], [0.24, 0.25], [0.0, 0.3]]),
            colors: &STONES,
        },
        ramp: seed_packet,
        deck: Deck {
            material: Material::default().textured(&surfaces::duckboards()),
            span: 8.0,
            edge: Color::hex(0x8a6844),
        },
        furniture: wall,
    }
}

fn light(scene: &mut Scene) -> Result {
    let air = Environment {
        background: Color::hex(0xa8d4f8),
        sky: Color::hex(0xa8c0dc),
        ground: Color::hex(0xa8b884),
        ..daylight::diorama()
    };
    daylight::light(scene, air, Color::hex(0xfff2d0), 0.95)
}

/// Sunlight through a tree.
fn dapple(place: Vec2) -> Color {
    Color::hex(0xb8ccd4).mix(Color::WHITE, 2.2 * Noise(5).smooth(place / 180.0, [9, 9]) - 0.3)
}

fn pebble(sides: usize, profile: &[[f32; 2]]) -> Mesh {
    turned(sides, &[(0xffffff, profile)])
        .scaled(vec3(1.2, 1.0, 0.88))
        .painted(|vertex| Color::WHITE.shaded(0.72 + 0.9 * vertex.position.y))
}

/// Propped on stones.
fn seed_packet(size: Vec3) -> Model {
    let packet = Mesh::cuboid(vec3(size.x, 0.12, size.yz().length())).at(0.0, -0.06, 0.0);
    let stone = pebble(8, &[[0.28, 0.0], [0.33, 0.12], [0.23, 0.27], [0.0, 0.32]])
        .scaled(vec3(2.6, 2.6 * size.y, 2.2))
        .painted(|vertex| vertex.color * STONES[1]);
    let stones = [-0.38, 0.0, 0.38].map(|x| stone.clone().at(x * size.x, 0.0, 0.6 - size.z));
    vec![printed(sloped(size, |_| packet), &SEED_PRINT.get()), matt(stones)]
}

/// Bricks under a course of paving.
fn wall(size: Vec3) -> Model {
    let cap = size.y.min(0.5);
    let bricks = Mesh::cuboid(size - vec3(0.4, cap, 0.4)).at(0.0, (size.y - cap) / 2.0, 0.0);
    let paving = Mesh::cuboid(size.with_y(cap)).at(0.0, size.y - cap / 2.0, 0.0);
    vec![
        printed(wrapped(bricks, 12.0), &surfaces::BRICKWORK.get()),
        printed(wrapped(paving, 9.0), &surfaces::PAVING.get()),
    ]
}
