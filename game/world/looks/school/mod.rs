//! How a school desk looks.

mod classroom;
mod surfaces;

use super::{BorderPiece, Deck, Look, Marks, TALL};
use crate::world::modelling::{Modelling, slab, sloped, turned};
use crate::world::props::school::{books, instruments, stationery};
use crate::world::props::{Model, matt, printed};
use crate::world::{daylight, room, skies};
use mm3d_engine::prelude::*;

const PINS: [Color; 5] = [
    Color::hex(0xff4a3c),
    Color::hex(0xffd62e),
    Color::hex(0x4cd05c),
    Color::hex(0x48a0ff),
    Color::hex(0xfff8ec),
];

pub fn look() -> Look {
    Look {
        light,
        mirrored: skies::room([0x8a5a38, 0x5c8c70, 0xf0ead4]),
        room: classroom::add,
        ground: Material::default().textured(&surfaces::DESK.get()),
        road: Material::default().textured(&surfaces::squared_paper()),
        span: surfaces::SPAN,
        dapple: |place, _| daylight::dapple(place),
        // Dim enough for a white car to show against it.
        road_tint: Color::hex(0xe6e6e2),
        marks: Marks { line: Color::hex(0xe8403a), arrow: Color::hex(0x2848c0) },
        border: BorderPiece { near: push_pin(7, true), far: push_pin(5, false), colors: &PINS },
        ramp,
        deck: Deck {
            material: Material::default().textured(&instruments::GRADUATIONS.get()),
            span: 62.0,
            edge: Color::hex(instruments::BOXWOOD).shaded(0.85),
        },
        furniture,
    }
}

/// Early afternoon, through tall windows.
fn light(scene: &mut Scene) -> Result {
    let air = Environment {
        background: Color::hex(0xe4e8d4),
        sky: Color::hex(0xb0bed4),
        ground: Color::hex(0xb8a490),
        ..daylight::diorama()
    };
    daylight::light(scene, air, Color::hex(0xfff4dc), 0.88)
}

fn push_pin(sides: usize, waisted: bool) -> Mesh {
    let near = [
        [0.28, 0.0],
        [0.26, 0.1],
        [0.11, 0.17],
        [0.1, 0.4],
        [0.2, 0.45],
        [0.19, 0.54],
        [0.0, 0.55],
    ];
    let far = [[0.3, 0.0], [0.1, 0.25], [0.21, 0.52], [0.0, 0.55]];
    turned(sides, &[(0xffffff, if waisted { &near } else { &far })])
}

/// An exercise book, propped on rubbers.
fn ramp(size: Vec3) -> Model {
    let cover = sloped(size, Mesh::plane);
    let pages =
        sloped(size, |book| slab(0xfbf3dc, [book.x - 0.1, 0.2, book.y - 0.1]).at(0.0, -0.22, 0.0));
    let prop = |side: f32| {
        let rubber = stationery::rubber().scaled(vec3(0.8, (size.y - 0.35).max(0.1) / 0.7, 0.8));
        rubber.at(side * (size.x / 2.0 - 0.7), 0.0, 0.5 - size.z)
    };
    vec![printed(cover, &books::exercise_cover()), matt([pages, prop(-1.0), prop(1.0)])]
}

/// Another desk, or a pile of books.
fn furniture(size: Vec3) -> Model {
    if size.y < TALL {
        return books::pile(size);
    }
    room::side_table(
        size,
        &Material::default().textured(&surfaces::DESK.get()),
        surfaces::SPAN,
        [classroom::EDGE, classroom::STEEL],
    )
}
