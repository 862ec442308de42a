//! How a pool table looks.

mod hall;
mod rails;

use super::{BorderPiece, Deck, Look, Marks, TALL};
use crate::rules::Table;
use crate::world::modelling::{Modelling, block, slab, sloped, turned};
use crate::world::props::pool::{BRASS, cues, games};
use crate::world::props::print::{Print, ruled};
use crate::world::props::{Model, glazed, matt, printed};
use crate::world::{daylight, room, skies, textures};
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// Car lengths that the felt's texture covers each way.
const SPAN: f32 = 14.0;
const BAIZE: Color = Color::hex(0x2ca862);
const PEANUTS: [Color; 3] = [Color::hex(0xf4d49c), Color::hex(0xe8bc78), Color::hex(0xfce4b8)];

/// Undyed, so that one picture serves the bed, the road and the cushions.
static FELT: SharedTexture = SharedTexture::new(|| {
    Texture::tiling(|| {
        let cloth = paint(512, 512, |at| {
            let pixel = (at * 512.0).as_ivec2();
            let nap = 0.1 * Noise(1).smooth(at, [5, 9]) + 0.1 * Noise(2).smooth(at, [60, 170]);
            Color::WHITE.shaded(0.69 + nap + 0.12 * Noise(3).cell(pixel.x, pixel.y))
        });
        // Loose fibres, and the scuffs of miscued shots.
        let fibre = |print: Print, fibre: i32| {
            let chance = |which| Noise(4).cell(fibre, which);
            let (from, scuff) = (vec2(chance(0), chance(1)) * 512.0, fibre % 150 == 0);
            let (length, width, opacity) = if scuff { (34.0, 5.0, 0.12) } else { (7.0, 1.0, 0.25) };
            let to = from + Vec2::from_angle(6.3 * chance(2)) * length;
            print.stroke(&[from.into(), to.into()], width, Color::WHITE.alpha(opacity))
        };
        (0..900).fold(Print(cloth), fibre).0
    })
});

pub fn look() -> Look {
    Look {
        light,
        mirrored: skies::room([0x1c7444, 0x24141a, 0x3c2820]),
        room: hall::add,
        ground: Material::matt(BAIZE).textured(&FELT.get()),
        // Brushed against the nap, which is dark enough for a green car to show against it.
        road: Material::matt(Color::hex(0x175c58)).textured(&FELT.get()),
        span: SPAN,
        dapple: lamplight,
        road_tint: Color::WHITE,
        marks: Marks { line: Color::hex(0xb8e0ff), arrow: Color::hex(0xfff0b0) },
        border: BorderPiece { near: peanut(6, true), far: peanut(4, false), colors: &PEANUTS },
        ramp,
        deck: Deck {
            material: Material::default().textured(&cues_abreast()),
            span: 30.0,
            edge: Color::hex(cues::ROSEWOOD),
        },
        furniture,
    }
}

/// A warm lamp, low over the table, in a dark room.
fn light(scene: &mut Scene) -> Result {
    let air = Environment {
        background: Color::hex(0x120a10),
        sky: Color::hex(0xa09ca8),
        ground: Color::hex(0x587c60),
        ..daylight::diorama()
    };
    daylight::light(scene, air, Color::hex(0xffe8bc), 1.12)
}

/// Bright under the lamp, and falling away to the corners.
fn lamplight(place: Vec2, table: &Table) -> Color {
    let out = ((place - table.centre()) / (table.size() / 2.0)).length();
    Color::hex(0xfffff0).mix(Color::hex(0x9ca4b4), smoothstep(0.4, 1.4, out))
}

/// In its shell.
fn peanut(sides: usize, rounded: bool) -> Mesh {
    let near = [
        [0.0, -0.4],
        [0.15, -0.33],
        [0.18, -0.18],
        [0.12, 0.0],
        [0.19, 0.19],
        [0.15, 0.34],
        [0.0, 0.41],
    ];
    let far = [[0.0, -0.42], [0.21, -0.22], [0.13, 0.0], [0.21, 0.22], [0.0, 0.42]];
    turned(sides, &[(0xffffff, if rounded { &near } else { &far })])
        .painted(|vertex| Color::WHITE.shaded(if vertex.position.y == 0.0 { 0.75 } else { 1.0 }))
        .lying(0.16)
}

/// Cues laid side by side, butt to tip by turns.
fn cues_abreast() -> Texture {
    const CUES: f32 = 8.0;
    Texture::tiling(|| {
        paint(256, 256, |at| {
            let (cue, across) = ((at.x * CUES).floor(), 2.0 * (at.x * CUES).fract() - 1.0);
            let along = (at.y + 0.5 * cue + 0.04 * Noise(1).cell(cue as i32, 0)).fract();
            let wood = if along < 0.2 { 0xa85830 } else { cues::MAPLE };
            Color::hex(wood)
                .shaded(0.9 + 0.1 * Noise(2).smooth(at, [90, 5]))
                .mix(Color::hex(0xfff8e4), ruled(256.0 * along, 51.2, 2.0) * f32::from(along < 0.3))
                .shaded(1.0 - 0.45 * across.powi(4) - 0.1 * across)
        })
    })
}

/// An ace, propped on chalk.
fn ramp(size: Vec3) -> Model {
    let card = sloped(size, |size| games::card(2, size));
    let back = sloped(size, |size| slab(0xe8e0cc, [size.x, 0.05, size.y]).at(0.0, -0.07, 0.0));
    let prop = |side: f32| {
        let cube = cues::chalk().scaled(Vec3::splat((size.y - 0.4).max(0.1) / 1.2));
        cube.at(side * (size.x / 2.0 - 0.3), 0.0, 0.4 - size.z)
    };
    vec![printed(card, &games::ACES.get()), matt([back, prop(-1.0), prop(1.0)])]
}

/// A table for drinks, or a cue's case with brass corners.
fn furniture(size: Vec3) -> Model {
    static VENEER: SharedTexture = SharedTexture::new(textures::wood);
    let veneer = Material::matt(Color::hex(0xb07860)).textured(&VENEER.get());
    if size.y >= TALL {
        return room::side_table(size, &veneer, textures::WOOD_SPAN, [cues::ROSEWOOD, 0x30201c]);
    }
    let case = slab(0xffffff, size.into()).edited(|vertex| {
        let Vec3 { x, y, z } = vertex.position;
        vertex.uv = vec2(x, y + z) / textures::WOOD_SPAN;
    });
    let outline = Table::around(&[-size.xz() / 2.0, size.xz() / 2.0]);
    let corners = (0..4).map(|corner| {
        let at = outline.corner(corner, -0.5);
        block(BRASS, [1.2, size.y + 0.06, 1.2], 0.1).at(at.x, size.y / 2.0, at.y)
    });
    let seam = slab(BRASS, [size.x + 0.08, 0.12, size.z + 0.08]).at(0.0, 0.62 * size.y, 0.0);
    vec![MeshComponent::new(&case, veneer), glazed(corners.chain([seam]))]
}
