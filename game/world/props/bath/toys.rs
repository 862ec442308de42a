//! What floats in the bath for fun. Each faces +X, and is cut off at the waterline, y = 0.

use crate::world::modelling::{Modelling, block, symmetric, tube, turned};
use crate::world::props::forms::{bar, dot, ovoid, paired, spindle, stuck_on, wire};
use crate::world::props::{Model, glazed};
use mm3d_engine::math::atan2;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

const RED: u32 = 0xe8362c;
const WHITE: u32 = 0xfffcf4;
const YELLOW: u32 = 0xffd41e;
const NAVY: u32 = 0x1c2c50;

/// Without what is under the water.
fn afloat(pieces: impl IntoIterator<Item = Mesh>) -> Model {
    vec![glazed([
        Mesh::merge(pieces).filtered(|corners| corners.iter().any(|corner| corner.y > 0.0))
    ])]
}

/// On the side of a head of these radii.
fn eye(size: f32, head: [f32; 3], way: [f32; 3]) -> Mesh {
    let layers = [(WHITE, 1.0, 0.0), (NAVY, 0.68, 0.2), (WHITE, 0.22, 0.4)];
    let rings = layers.into_iter().zip(1..).map(|((color, radius, ahead), layer)| {
        dot(color, radius * size, 8).at(ahead * size, 0.012 * layer as f32, 0.0)
    });
    stuck_on(Mesh::merge(rings), head, way)
}

fn rubber_duck(sides: usize) -> Mesh {
    const HEAD: [f32; 3] = [1.12; 3];
    let body = [
        [-2.6, 2.1, 0.0, 0.0],
        [-2.2, 1.5, 0.0, 0.55],
        [-1.4, 0.8, 0.0, 1.15],
        [-0.3, 0.5, 0.0, 1.4],
        [0.9, 0.55, 0.0, 1.4],
        [1.7, 0.6, 0.0, 0.95],
        [2.05, 0.6, 0.0, 0.0],
    ];
    let wing = ovoid(0xffbe14, [1.1, 0.62, 0.32], sides - 4)
        .tilted(-18.0, 0.0, -18.0)
        .at(-0.3, 1.05, 1.42);
    let head = Mesh::merge([
        ovoid(YELLOW, HEAD, sides),
        ovoid(0xff6a1a, [0.75, 0.24, 0.62], sides - 4).tilted(0.0, 0.0, 8.0).at(1.1, -0.2, 0.0),
        paired(eye(0.27, HEAD, [0.68, 0.45, 0.58])),
    ]);
    let body = tube(sides, &body).scaled(vec3(1.0, 1.0, 1.14)).colored(Color::hex(YELLOW));
    Mesh::merge([body, paired(wing), head.at(0.85, 2.6, 0.0)])
}

pub fn duck() -> Model {
    afloat([rubber_duck(12)])
}

pub fn duckling() -> Model {
    afloat([rubber_duck(9).scaled(Vec3::splat(0.5))])
}

/// A steamer with two funnels.
pub fn ship() -> Model {
    let side = [[-4.4, 0.7], [-3.8, 1.5], [-2.0, 1.8], [1.4, 1.8], [3.3, 1.15], [4.8, 0.02]];
    let flared = |color, [low, high]: [f32; 2]| {
        symmetric(color, high - low, &side).at(0.0, low, 0.0).edited(|vertex| {
            vertex.position *= Vec3::splat(0.84 + 0.11 * vertex.position.y).with_y(1.0);
        })
    };
    let funnel = turned(
        10,
        &[(YELLOW, &[[0.6, 0.0], [0.58, 1.1]]), (NAVY, &[[0.58, 1.6], [0.42, 1.6], [0.0, 1.2]])],
    );
    let ports = [-2.2, -1.1, 0.0, 1.1]
        .map(|x| dot(0x2a78c8, 0.28, 7).tilted(90.0, 0.0, 0.0).at(x, 2.1, 1.16));
    afloat([
        flared(RED, [0.0, 1.1]),
        flared(WHITE, [1.1, 1.45]),
        symmetric(0xe6b878, 0.04, &side).scaled(vec3(0.92, 1.0, 0.86)).at(0.0, 1.45, 0.0),
        block(WHITE, [5.0, 1.3, 2.3], 0.2).at(-0.5, 2.05, 0.0),
        bar(0x2a78c8, [5.3, 0.14, 2.6]).at(-0.5, 2.75, 0.0),
        bar(WHITE, [1.1, 0.9, 1.9]).at(1.4, 3.2, 0.0),
        bar(NAVY, [1.14, 0.36, 1.6]).at(1.41, 3.3, 0.0),
        paired(Mesh::merge(ports)),
        funnel.clone().tilted(0.0, 0.0, 7.0).at(-0.2, 2.75, 0.0),
        funnel.tilted(0.0, 0.0, 7.0).at(-1.9, 2.75, 0.0),
    ])
}

pub fn submarine() -> Model {
    const HULL: u32 = 0xff8a1e;
    let hull = spindle(
        12,
        &[
            (HULL, &[[0.0, -3.3], [0.6, -2.7], [1.3, -1.0], [1.4, 1.0], [1.2, 2.1]]),
            (WHITE, &[[0.7, 2.9], [0.0, 3.2]]),
        ],
    );
    let port = turned(
        8,
        &[(WHITE, &[[0.42, 0.0], [0.38, 0.14], [0.27, 0.14]]), (0x2a78c8, &[[0.0, 0.14]])],
    );
    let ports = [-0.8, 0.3, 1.4].map(|x| port.clone().tilted(58.0, 0.0, 0.0).at(x, 0.9, 1.08));
    afloat([
        hull.at(0.0, 0.2, 0.0),
        paired(Mesh::merge(ports)),
        block(HULL, [1.9, 1.3, 1.1], 0.45).at(0.2, 1.9, 0.0),
        wire(WHITE, 0.17, &[[0.3, 2.4, 0.0], [0.3, 3.4, 0.0], [0.5, 3.65, 0.0], [1.0, 3.65, 0.0]]),
        bar(RED, [0.9, 1.5, 0.14]).tilted(0.0, 0.0, 20.0).at(-2.8, 0.8, 0.0),
    ])
}

/// Painted in `colors`, each in turn, in `count` slices about Y.
fn sliced(count: usize, colors: &[u32], mesh: &Mesh) -> Mesh {
    let slice_of = |[a, b, c]: [Vec3; 3]| {
        let middle = a + b + c;
        (atan2(middle.x, middle.z) / TAU * count as f32).rem_euclid(count as f32) as usize
    };
    Mesh::merge((0..count).map(|slice| {
        let part = mesh.clone().filtered(|corners| slice_of(corners) == slice);
        part.colored(Color::hex(colors[slice % colors.len()]))
    }))
}

pub fn rubber_ring() -> Model {
    afloat([sliced(8, &[RED, WHITE], &Mesh::torus(2.1, 0.85, 16, 8)).at(0.0, 0.3, 0.0)])
}

pub fn beach_ball() -> Model {
    let ball = sliced(6, &[RED, WHITE, 0x2a78e0, YELLOW, WHITE, 0x38b858], &Mesh::sphere(1.8, 18));
    let cap = dot(WHITE, 0.4, 9).at(0.0, 1.81, 0.0);
    afloat([Mesh::merge([ball, cap]).tilted(28.0, 0.0, 14.0).at(0.0, 1.3, 0.0)])
}

pub fn lighthouse() -> Model {
    afloat([turned(
        12,
        &[
            (0x7c8898, &[[2.0, 0.0], [1.8, 0.5], [1.3, 0.7]]),
            (RED, &[[1.2, 1.7]]),
            (WHITE, &[[1.1, 2.7]]),
            (RED, &[[1.0, 3.7]]),
            (WHITE, &[[0.9, 4.6]]),
            (NAVY, &[[1.3, 4.8], [1.3, 5.0], [0.7, 5.0]]),
            (0xffee88, &[[0.7, 5.9]]),
            (RED, &[[1.05, 5.9], [0.0, 6.9]]),
        ],
    )])
}
