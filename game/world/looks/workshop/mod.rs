//! How a workshop bench looks.

mod shed;
mod surfaces;

use super::{BorderPiece, Deck, Look, Marks, TALL};
use crate::rules::{HOOP_RADIUS, Setting};
use crate::world::modelling::{Modelling, block, sloped, turned};
use crate::world::props::forms::{bar, dot, paired, spindle, wrapped};
use crate::world::props::workshop::{BLACK, RED, nut};
use crate::world::props::{Model, STEEL, glazed, steel};
use crate::world::{daylight, skies};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;

/// Zinc, brass and copper.
const METALS: [Color; 4] =
    [Color::hex(0xe4eaf2), Color::hex(0xffd25a), Color::hex(0xc4ccd8), Color::hex(0xf59a5c)];

pub fn look() -> Look {
    let far = turned(6, &[(0xffffff, &[[0.32, 0.0], [0.28, 0.22]]), (0xb0b0b4, &[[0.0, 0.2]])]);
    Look {
        light,
        mirrored: skies::room([0x8a6a48, 0x6a7684, 0xd8c8a8]),
        room: shed::add,
        ground: Material::default().textured(&surfaces::bench()),
        road: Material::default().textured(&surfaces::tread_plate()),
        span: surfaces::SPAN,
        // Pools of lamplight, with dusk between them.
        dapple: |place, _| {
            let pool = Noise(4).smooth(place / 200.0, [9, 9]);
            Color::hex(0xb4b4cc).mix(Color::WHITE, 2.0 * pool - 0.25)
        },
        road_tint: Color::WHITE,
        marks: Marks { line: Color::hex(0xffd230), arrow: Color::hex(0xfffaf0) },
        border: BorderPiece { near: nut(1.1 * HOOP_RADIUS), far, colors: &METALS },
        ramp: hinge,
        deck: Deck {
            material: Material::default().textured(&surfaces::steel_rule()),
            span: 20.0,
            edge: Color::hex(0x66728a),
        },
        furniture: tool_chest,
    }
}

fn light(scene: &mut Scene) -> Result {
    let air = Environment {
        background: Color::hex(0x4a4038),
        sky: Color::hex(0xa8b4cc),
        ground: Color::hex(0xb09878),
        ..daylight::diorama()
    };
    daylight::light(scene, air, Color::hex(0xffe8c0), 0.98)
}

/// A brass hinge, propped on nuts.
fn hinge(size: Vec3) -> Model {
    const BRASS: u32 = 0xe8b440;
    let length = size.yz().length();
    let leaf = block(BRASS, [size.x, 0.2, length], 0.08).painted(|vertex| {
        let sheen = vertex.position.x / size.x - vertex.position.z / length;
        Color::hex(0xb87c22).mix(Color::hex(0xffdc78), 0.55 + 0.5 * sheen)
    });
    let screw = Mesh::merge([
        dot(0x7a5418, 0.46, 10).at(0.0, 0.11, 0.0),
        dot(0xdfe4ea, 0.36, 10).at(0.0, 0.12, 0.0),
        bar(BLACK, [0.66, 0.02, 0.1]).at(0.0, 0.13, 0.0),
    ]);
    let screws = [[-0.32, 0.25], [0.0, -0.1], [0.32, 0.25]].map(|[x, z]| {
        screw.clone().tilted(0.0, 30.0 + 140.0 * x, 0.0).at(x * size.x, 0.0, z * length)
    });
    let knuckles = (0..5).map(|i| {
        let (color, half) = ([BRASS, 0xc8902c][i % 2], 0.095 * size.x);
        spindle(8, &[(color, &[[0.0, -half], [0.3, -half], [0.3, half], [0.0, half]])]).at(
            0.2 * size.x * (i as f32 - 2.0),
            -0.1,
            0.3 - length / 2.0,
        )
    });
    let hinge = Mesh::merge(screws.into_iter().chain(knuckles).chain([leaf])).at(0.0, -0.1, 0.0);
    let prop = |x: f32| nut(0.9).scaled(vec3(1.0, size.y, 1.0)).at(x * size.x, 0.0, 0.9 - size.z);
    vec![glazed([sloped(size, |_| hinge), prop(-0.36), prop(0.36)])]
}

/// Red steel drawers under a top that is the road's steel, or a second bench if it stands on the floor.
fn tool_chest(size: Vec3) -> Model {
    let top = size.y.min(0.8);
    let (body, drawers) = (size.y - top, (size.y / 2.2).clamp(1.0, 8.0) as usize);
    let pitch = body / drawers as f32;
    let fronts = |width: f32, depth: f32, color: u32, [share, tall, proud]: [f32; 3]| {
        let front = |i: usize| {
            bar(color, [share * width, tall * pitch, proud]).at(
                0.0,
                pitch * (i as f32 + 0.5),
                depth / 2.0 - 0.3,
            )
        };
        paired(Mesh::merge((0..drawers).map(front)))
    };
    let all_round = |color, shape| {
        Mesh::merge([
            fronts(size.x, size.z, color, shape),
            fronts(size.z, size.x, color, shape).tilted(0.0, 90.0, 0.0),
        ])
    };
    let carcass = bar(0x7a1c16, [size.x - 0.6, body, size.z - 0.6]).at(0.0, body / 2.0, 0.0);
    let boards = Mesh::cuboid(size.with_y(top)).at(0.0, size.y - top / 2.0, 0.0);
    let look = super::look(Setting::Workshop);
    vec![
        glazed([carcass, all_round(RED, [0.9, 0.86, 0.2])]),
        steel(all_round(STEEL, [0.5, 0.14, 0.6])),
        MeshComponent::new(
            &wrapped(boards, look.span),
            if size.y < TALL { look.road } else { look.ground },
        ),
    ]
}
