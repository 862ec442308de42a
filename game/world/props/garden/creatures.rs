//! Who lives in the garden: a gnome, a snail and a ladybird. Each faces +X.

use crate::world::modelling::{Modelling, oval, tube, turned};
use crate::world::props::forms::{arc, dot, ovoid, paired, stuck_on, wire};
use crate::world::props::{Model, glazed};
use mm3d_engine::math::pow;
use mm3d_engine::prelude::*;

const BLACK: u32 = 0x221e26;

pub fn gnome() -> Model {
    const SKIN: u32 = 0xffc8a0;
    const COAT: u32 = 0x2f78d8;
    let body = turned(
        12,
        &[
            (0x7a5230, &[[1.0, 0.3], [1.2, 1.0]]),
            (COAT, &[[1.55, 1.0], [1.55, 1.6]]),
            (BLACK, &[[1.52, 2.0]]),
            (COAT, &[[1.3, 2.9], [0.7, 3.5]]),
            (SKIN, &[[1.0, 3.9], [1.0, 4.6]]),
        ],
    );
    let hat = turned(
        12,
        &[(0xe62a26, &[[0.9, 0.0], [1.15, 0.0], [1.05, 0.4], [0.6, 1.5], [0.28, 2.3], [0.0, 2.9]])],
    )
    .edited(|vertex| vertex.position.x -= 0.09 * vertex.position.y * vertex.position.y);
    let beard =
        turned(8, &[(0xffffff, &[[0.0, -1.9], [0.6, -1.2], [1.0, -0.3], [0.9, 0.1], [0.0, 0.2]])]);
    let side = Mesh::merge([
        ovoid(0x4a2e1c, [0.95, 0.45, 0.55], 6).at(0.65, 0.35, 0.62),
        wire(COAT, 0.4, &[[0.0, 3.0, 1.0], [0.2, 2.3, 1.7], [0.9, 1.9, 1.35]]),
        ovoid(SKIN, [0.38; 3], 6).at(1.1, 1.85, 1.2),
        ovoid(BLACK, [0.1, 0.13, 0.11], 8).at(0.92, 4.35, 0.38),
    ]);
    vec![glazed([
        body,
        paired(side),
        hat.tilted(0.0, 0.0, 10.0).at(0.0, 4.55, 0.0),
        beard.scaled(vec3(0.65, 1.0, 1.0)).tilted(0.0, 0.0, 24.0).at(0.65, 3.75, 0.0),
        ovoid(0xff9080, [0.3; 3], 6).at(1.15, 4.05, 0.0),
        ovoid(0xf5cf4a, [0.1, 0.28, 0.32], 8).at(1.55, 1.75, 0.0),
    ])]
}

pub fn snail() -> Model {
    const FLESH: u32 = 0xd9c08c;
    const STEPS: usize = 22;
    let foot = [
        [-2.3, 0.08, 0.0, 0.0],
        [-1.4, 0.15, 0.0, 0.42],
        [0.2, 0.25, 0.0, 0.62],
        [1.2, 0.5, 0.0, 0.5],
        [1.75, 1.0, 0.0, 0.45],
        [2.1, 1.15, 0.0, 0.3],
        [2.2, 1.15, 0.0, 0.0],
    ];
    // The shell shrinks by the same share in each turn, and is wide enough to meet its last one.
    let size = |share: f32| pow(0.16, share);
    let path: Vec<Vec3> = (0..STEPS)
        .map(|i| i as f32 / (STEPS - 1) as f32)
        .map(|share| (Vec2::from_angle(-1.0 - 13.0 * share) * 0.95 * size(share)).extend(0.0))
        .collect();
    let shell = Mesh::tapered_sweep(&oval(vec2(0.62, 0.62), 7), &path, size).edited(|vertex| {
        let stripe = (vertex.uv.y * (STEPS - 1) as f32).round() % 2.0;
        vertex.color = Color::hex(0xf0a63c).mix(Color::hex(0x8a4218), 0.85 * stripe);
        vertex.position.z *= 1.0 + 2.6 * (1.0 - vertex.uv.y).powi(2);
    });
    let eye = Mesh::merge([
        wire(FLESH, 0.08, &[[1.85, 1.3, 0.15], [2.2, 2.1, 0.45]]),
        ovoid(0xffffff, [0.22; 3], 6).at(2.2, 2.2, 0.46),
        ovoid(BLACK, [0.12; 3], 6).at(2.36, 2.25, 0.5),
    ]);
    vec![glazed([
        tube(7, &foot).colored(Color::hex(FLESH)),
        shell.at(-0.2, 1.65, 0.0),
        paired(eye),
    ])]
}

pub fn ladybird() -> Model {
    const BACK: [f32; 3] = [0.95, 0.7, 0.8];
    let spots = [[0.5, 0.8, 0.45], [-0.1, 0.6, 0.8], [-0.45, 0.85, 0.35], [-0.75, 0.35, 0.55]]
        .map(|way| stuck_on(dot(BLACK, 0.16, 6).at(0.0, 0.01, 0.0), BACK, way));
    let legs = [-0.5, 0.0, 0.5].map(|x| wire(BLACK, 0.05, &[[x, 0.0, 0.6], [1.4 * x, -0.2, 1.05]]));
    let eye = ovoid(0xffffff, [0.11; 3], 4).at(1.15, 0.2, 0.18);
    let seam = wire(BLACK, 0.03, &arc(1.0, [20.0, 180.0], 7)).scaled(BACK.into());
    let beetle = [
        ovoid(0xea261c, BACK, 12),
        ovoid(BLACK, [0.4, 0.36, 0.44], 6).at(0.85, 0.05, 0.0),
        seam,
        paired(Mesh::merge(spots.into_iter().chain(legs).chain([eye]))),
    ];
    vec![glazed([Mesh::merge(beetle).at(0.0, 0.22, 0.0)])]
}
