//! How the breakfast table looks.

mod kitchen;

use super::{BorderPiece, Deck, Look, Marks, TALL};
use crate::world::modelling::{Modelling, block};
use crate::world::props::breakfast::{food, hoops};
use crate::world::props::print::{Print, beyond_panel, inside};
use crate::world::props::{Model, matt, printed};
use crate::world::{daylight, room, skies, textures};
use mm3d_engine::assets::{Noise, SharedTexture};
use mm3d_engine::math::{atan2, smoothstep};
use mm3d_engine::prelude::*;

pub fn look() -> Look {
    let wood = textures::wood();
    let grained =
        Material { normal_map: Map::new(&textures::wood_bumps(&wood), 1.0), ..Material::default() };
    Look {
        light: daylight::add,
        mirrored: skies::KITCHEN.clone(),
        room: kitchen::add,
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
            material: Material::default().textured(&crackers()),
            span: 3.5,
            edge: Color::hex(0xdca860),
        },
        furniture,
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

/// Two square crackers, side by side, pricked and blistered.
fn crackers() -> Texture {
    Texture::tiling(|| {
        let baked = |at: Vec2| {
            let within = at % 128.0;
            let edge = beyond_panel(within, [64.0, 64.0], [62.5, 62.5], 9.0);
            let blisters =
                smoothstep(0.5, 0.9, Noise(4).fractal(at / vec2(256.0, 128.0), [12, 6], 2));
            let prick = ((within - 4.0) % 24.0 - 12.0).length() - 2.0;
            Color::hex(0xf4d494)
                .mix(Color::hex(0xc88438), 0.7 * blisters + 0.6 * smoothstep(-9.0, 0.0, edge))
                .mix(Color::hex(0x7c4820), inside(prick.max(edge + 8.0)).max(inside(-edge)))
        };
        Print::new([256, 128], baked).0
    })
}

/// A side table under a cloth, or a stack of waffles.
fn furniture(size: Vec3) -> Model {
    const WAFFLE: f32 = 1.1;
    const DIMPLE: f32 = 1.5;
    static CLOTH: SharedTexture = SharedTexture::new(|| textures::gingham(Color::hex(0x2f6fc4)));
    static DIMPLES: SharedTexture = SharedTexture::new(|| {
        Texture::tiling(|| {
            let pressed = |at: Vec2| {
                let hollow = |drop: f32| {
                    smoothstep(3.0, -3.0, beyond_panel(at, [32.0, 32.0 + drop], [22.0, 22.0], 5.0))
                };
                let floor = Color::hex(0x9c5820).mix(Color::hex(0xd8943c), hollow(8.0));
                Color::hex(0xf4c470).mix(floor, hollow(0.0))
            };
            Print::new([64, 64], pressed).0
        })
    });
    if size.y >= TALL {
        return room::side_table(
            size,
            &Material::default().textured(&CLOTH.get()),
            3.0,
            [0xe8ecf4, 0x8f5a2e],
        );
    }
    let count = (size.y / WAFFLE).ceil().max(1.0);
    let thick = size.y / count;
    let waffles = (0..count as u32).map(|level| {
        let waffle = block(0xffffff, [size.x + 0.5, thick, size.z + 0.5], 0.25)
            .painted(|vertex| Color::WHITE.shaded(0.86 + 0.14 * vertex.normal.y));
        waffle.mapped_from_above(Vec2::splat(DIMPLE)).at(0.0, thick * (level as f32 + 0.5), 0.0)
    });
    vec![printed(Mesh::merge(waffles), &DIMPLES.get())]
}
