//! China, and what is served in it.

use super::hoops::{FLAVOURS, hoop};
use super::{Model, cutlery, food, glazed, matt};
use crate::world::modelling::{Modelling, rod, tube, turned};
use mm3d_engine::prelude::*;

const CHINA: u32 = 0xfbf7ee;
/// The inside of a cup, which sees less of the sky.
const INSIDE: u32 = 0xe4ddd2;
const BLUE: u32 = 0x3b78c4;
const RED: u32 = 0xdc4436;
const TEAL: u32 = 0x2fa39a;
const MILK: u32 = 0xfffdf6;

pub fn bowl() -> Model {
    let bowl = turned(
        24,
        &[
            (CHINA, &[[1.5, 0.0], [1.6, 0.25], [2.45, 0.85]]),
            (BLUE, &[[2.8, 1.35]]),
            (CHINA, &[[2.97, 1.75]]),
            (BLUE, &[[3.12, 2.25], [3.2, 2.6], [3.12, 2.72], [3.0, 2.66]]),
            (INSIDE, &[[2.8, 1.95]]),
            (MILK, &[[0.0, 1.95]]),
        ],
    );
    let afloat = (0..17).map(|i| {
        let place = Vec2::from_angle(2.4 * i as f32) * 0.58 * (i as f32 + 0.6).sqrt();
        let hoop = hoop().painted(|vertex| vertex.color * FLAVOURS[i % FLAVOURS.len()]);
        hoop.tilted(12.0 * (i % 3) as f32 - 10.0, 50.0 * i as f32, 0.0).at(place.x, 1.89, place.y)
    });
    let spoon = cutlery::spoon().tilted(0.0, 0.0, -24.0).at(-2.2, 2.2, 0.0);
    vec![glazed([bowl]), matt(afloat), cutlery::steel(spoon)]
}

/// An ear that stands out along X from `x`, between two heights.
fn handle(color: u32, x: f32, [low, high]: [f32; 2]) -> Mesh {
    let (middle, radius) = ((low + high) / 2.0, (high - low) / 2.0);
    let path = [-100f32, -65.0, -25.0, 15.0, 55.0, 100.0].map(|degrees| {
        let out = Vec2::from_angle(degrees.to_radians()) * radius;
        [x + 1.15 * out.x, middle + out.y, 0.0]
    });
    rod(color, 0.22, &path)
}

pub fn mug() -> Model {
    let saucer = turned(
        22,
        &[
            (CHINA, &[[1.7, 0.0], [2.7, 0.42]]),
            (RED, &[[2.62, 0.52], [2.4, 0.45]]),
            (CHINA, &[[1.3, 0.2]]),
        ],
    );
    let mug = turned(
        20,
        &[
            (RED, &[[1.2, 0.2], [1.52, 0.55], [1.6, 1.7]]),
            (CHINA, &[[1.61, 2.15]]),
            (RED, &[[1.62, 3.45]]),
            (CHINA, &[[1.6, 3.62], [1.5, 3.68], [1.42, 3.58]]),
            (INSIDE, &[[1.4, 3.0]]),
            (0xc89662, &[[1.22, 3.0]]),
            (0x58301a, &[[0.0, 3.0]]),
        ],
    );
    vec![glazed([saucer, mug, handle(RED, 1.6, [1.1, 3.0])])]
}

/// Lies on its side, with its mouth towards +X.
pub fn spilt_cup() -> Model {
    let cup = turned(
        18,
        &[
            (TEAL, &[[0.0, 0.0], [1.0, 0.0], [1.15, 0.2], [1.3, 2.3]]),
            (CHINA, &[[1.33, 2.7]]),
            (TEAL, &[[1.36, 3.1]]),
            (CHINA, &[[1.44, 3.9], [1.38, 4.0], [1.3, 3.9]]),
            (0xc9c4c0, &[[1.0, 0.4], [0.0, 0.3]]),
        ],
    );
    let dribble = turned(12, &[(MILK, &[[1.0, 0.0], [0.85, 0.14], [0.0, 0.16]])])
        .scaled(vec3(1.9, 1.0, 0.8))
        .at(2.0, 0.0, 0.0);
    vec![glazed([cup.tilted(0.0, 0.0, -86.0).at(-2.0, 1.15, 0.0), dribble])]
}

pub fn egg_cup() -> Model {
    let cup = turned(
        16,
        &[
            (BLUE, &[[1.0, 0.0], [0.95, 0.15], [0.4, 0.45], [0.38, 0.7], [0.85, 1.15]]),
            (CHINA, &[[1.02, 1.5]]),
            (BLUE, &[[1.1, 2.0], [0.95, 2.02]]),
            (0xeab88a, &[[0.97, 2.3], [0.85, 2.75], [0.66, 3.1]]),
            (MILK, &[[0.4, 3.08]]),
            (0xffb013, &[[0.25, 3.13], [0.0, 3.15]]),
        ],
    );
    vec![glazed([cup])]
}

/// With a fried breakfast on it.
pub fn plate() -> Model {
    let plate = turned(
        28,
        &[
            (CHINA, &[[3.2, 0.0], [4.55, 0.6]]),
            (BLUE, &[[4.6, 0.7], [4.5, 0.77], [4.25, 0.7]]),
            (CHINA, &[[3.6, 0.55]]),
            (INSIDE, &[[3.2, 0.22]]),
            (0xefe9dd, &[[0.0, 0.2]]),
        ],
    );
    let served = [
        food::fried_egg().at(-1.1, 0.22, -0.9),
        food::sausage().tilted(0.0, 20.0, 0.0).at(0.2, 0.2, 1.4),
        food::sausage().tilted(0.0, 26.0, 0.0).at(0.7, 0.25, 2.25),
        food::tomato().at(1.9, 0.22, -1.0),
    ];
    vec![glazed(served.into_iter().chain([plate]))]
}

pub fn teapot() -> Model {
    const GLAZE: u32 = 0xf6c136;
    let pot = turned(
        22,
        &[
            (GLAZE, &[[1.8, 0.0], [1.9, 0.25], [2.6, 0.9], [2.95, 1.8]]),
            (CHINA, &[[3.0, 2.3], [2.92, 2.75]]),
            (GLAZE, &[[2.55, 3.5], [1.9, 4.1], [1.5, 4.25]]),
            (0x8a5a14, &[[1.42, 4.2]]),
            (CHINA, &[[1.38, 4.38], [0.9, 4.7], [0.25, 4.85]]),
            (GLAZE, &[[0.22, 5.0], [0.45, 5.25], [0.35, 5.52], [0.0, 5.62]]),
        ],
    );
    let stations = [
        [0.0, 0.0, 0.0, 0.95],
        [1.0, -0.25, 0.0, 0.7],
        [1.9, 0.05, 0.0, 0.48],
        [2.7, 0.1, 0.0, 0.36],
        [3.1, -0.1, 0.0, 0.36],
        [2.8, 0.0, 0.0, 0.0],
    ];
    let spout =
        tube(10, &stations).colored(Color::hex(GLAZE)).tilted(0.0, 0.0, 48.0).at(2.3, 1.7, 0.0);
    let ear = handle(GLAZE, 0.0, [-0.9, 0.9])
        .scaled(Vec3::splat(1.4))
        .tilted(0.0, 180.0, 0.0)
        .at(-2.7, 2.4, 0.0);
    vec![glazed([pot, spout, ear])]
}
