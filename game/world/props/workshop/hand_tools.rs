//! Hand tools, each lying along X with its handle towards -X.

use super::{BEECH, BLACK, RED, STEEL, YELLOW};
use crate::world::modelling::{Modelling, block, symmetric, tube, turned};
use crate::world::props::forms::{arc, bar, dot, paired, raised, spindle, wire};
use crate::world::props::{Model, glazed, matt, printed, steel};
use mm3d_engine::assets::paint;
use mm3d_engine::prelude::*;

pub fn spanner() -> Model {
    let jaws = [
        [-1.25, 0.4],
        [-0.8, 0.95],
        [0.0, 1.3],
        [0.8, 1.15],
        [1.45, 0.62],
        [0.1, 0.6],
        [-0.25, 0.25],
    ];
    let head = symmetric(STEEL, 0.46, &jaws).tilted(0.0, 14.0, 0.0).at(3.6, 0.0, -0.2);
    let shank = symmetric(STEEL, 0.32, &[[-3.3, 0.36], [-1.5, 0.38], [0.5, 0.42], [2.7, 0.48]]);
    let flute = block(0x7d8898, [4.2, 0.06, 0.36], 0.03).at(-0.3, 0.37, 0.0);
    let ring = turned(
        12,
        &[(STEEL, &[[1.05, 0.0], [1.05, 0.4], [0.92, 0.52], [0.62, 0.52], [0.62, 0.0]])],
    );
    vec![steel(Mesh::merge([head, shank.at(0.0, 0.05, 0.0), flute, ring.at(-4.0, 0.0, 0.0)]))]
}

pub fn screwdriver() -> Model {
    let handle = spindle(
        10,
        &[
            (BLACK, &[[0.0, -4.6], [0.5, -4.5], [0.7, -4.1]]),
            (YELLOW, &[[0.74, -3.3]]),
            (BLACK, &[[0.72, -2.3]]),
            (YELLOW, &[[0.66, -1.7], [0.44, -1.15], [0.62, -0.7], [0.55, -0.5], [0.0, -0.5]]),
        ],
    );
    let shaft = spindle(6, &[(STEEL, &[[0.17, -0.5], [0.17, 1.5], [0.17, 3.6]])]);
    let tip = symmetric(STEEL, 0.14, &[[3.4, 0.15], [4.0, 0.33], [4.6, 0.22]]).at(0.0, -0.07, 0.0);
    let lying = |mesh: Mesh| mesh.tilted(0.0, 0.0, -4.0).at(0.0, 0.5, 0.0);
    vec![glazed([lying(handle)]), steel(lying(Mesh::merge([shaft, tip])))]
}

pub fn pliers() -> Model {
    let grip = [
        [-4.1, 0.36, 1.0, 0.0],
        [-3.9, 0.36, 1.05, 0.3],
        [-2.6, 0.36, 1.3, 0.36],
        [-1.2, 0.36, 1.15, 0.36],
        [0.0, 0.36, 0.72, 0.33],
        [0.15, 0.36, 0.7, 0.48],
        [0.3, 0.36, 0.62, 0.0],
    ];
    let jaw = [
        [0.1, 0.45],
        [1.3, 0.0],
        [2.3, 0.05],
        [2.6, 0.3],
        [2.9, 0.16],
        [4.1, 0.3],
        [4.0, 0.55],
        [2.6, 0.9],
        [1.4, 0.66],
        [0.2, 0.9],
    ];
    let pivot = turned(
        10,
        &[(STEEL, &[[0.72, 0.1], [0.72, 0.66], [0.3, 0.66]]), (0x4a505c, &[[0.0, 0.74]])],
    );
    vec![
        glazed([paired(tube(7, &grip).colored(Color::hex(RED)))]),
        steel(Mesh::merge([
            paired(raised(STEEL, 0.45, &jaw).at(0.0, 0.12, 0.0)),
            pivot.at(1.6, 0.0, 0.0),
        ])),
    ]
}

pub fn saw() -> Model {
    const TEETH: usize = 44;
    let teeth = (0..=TEETH).map(|i| {
        let share = i as f32 / TEETH as f32;
        [7.5 - 11.5 * share, 0.1 + 1.6 * share + 0.3 * (i % 2) as f32]
    });
    let outline: Vec<Vec2> = [[-4.0, -1.7], [-0.5, -1.7], [3.5, -1.7], [7.5, -1.6]]
        .into_iter()
        .chain(teeth)
        .map(Vec2::from)
        .collect();
    let blade = Mesh::polygon(&outline).colored(Color::hex(STEEL)).at(0.0, 0.22, 0.0);
    // The handle is two halves, because an outline cannot have a hole.
    let cheek = [
        [-4.9, -1.5],
        [-3.4, -1.35],
        [-2.6, -0.5],
        [-2.7, 0.6],
        [-3.6, 1.4],
        [-4.9, 1.6],
        [-4.5, 0.6],
        [-4.4, -0.5],
    ];
    let grip = [
        [-4.9, -1.5],
        [-6.2, -1.4],
        [-7.2, -1.75],
        [-6.8, -0.8],
        [-6.95, 0.6],
        [-7.6, 1.8],
        [-6.4, 1.55],
        [-4.9, 1.6],
        [-4.7, 1.1],
        [-5.7, 0.95],
        [-6.0, 0.2],
        [-5.8, -0.75],
        [-4.7, -0.95],
    ];
    let screws = [[-3.5, -0.7], [-3.2, 0.1], [-3.8, 0.8]]
        .map(|[x, z]| dot(0xf5d36a, 0.22, 7).at(x, 0.64, z));
    let handle = [raised(0xa8502a, 0.62, &cheek), raised(0xa8502a, 0.6, &grip)];
    vec![steel(blade), glazed(handle.into_iter().chain(screws))]
}

pub fn claw_hammer() -> Model {
    let handle = spindle(
        8,
        &[
            (0x2a62b8, &[[0.0, -5.5], [0.58, -5.4], [0.5, -3.8], [0.55, -1.6]]),
            (BEECH, &[[0.42, -1.6], [0.34, 2.0], [0.42, 3.9]]),
        ],
    );
    let face =
        spindle(8, &[(STEEL, &[[0.55, 0.4], [0.42, 1.1], [0.68, 1.4], [0.68, 2.1], [0.0, 2.2]])]);
    let claw =
        [[3.6, 0.6], [4.9, 0.6], [4.9, -0.7], [4.5, -1.8], [3.3, -2.8], [3.85, -1.5], [3.6, -0.7]];
    let head = [
        face.tilted(0.0, -90.0, 0.0).at(4.25, 0.68, 0.0),
        raised(STEEL, 1.0, &claw).at(0.0, 0.16, 0.0),
    ];
    vec![glazed([handle.at(0.0, 0.6, 0.0)]), steel(Mesh::merge(head))]
}

pub fn paintbrush() -> Model {
    let side = [
        [-4.0, 0.15],
        [-3.6, 0.42],
        [-2.4, 0.48],
        [-0.7, 0.26],
        [0.0, 0.5],
        [0.4, 1.1],
        [0.9, 1.1],
    ];
    let bristles = (0..7).map(|i| {
        let length = 2.0 + 0.15 * (i * 3 % 4) as f32;
        bar(0, [length, 0.5, 0.31]).at(1.9 + length / 2.0, 0.3, 0.32 * (i as f32 - 3.0)).painted(
            |vertex| {
                let color = if vertex.position.x > 3.0 { 0x1f8fe0 } else { 0xe2c690 };
                Color::hex(color).shaded(1.0 - 0.12 * (i % 2) as f32)
            },
        )
    });
    vec![
        glazed([
            symmetric(RED, 0.45, &side).at(0.0, 0.08, 0.0),
            dot(BLACK, 0.16, 6).at(-3.4, 0.55, 0.0),
        ]),
        steel(block(STEEL, [1.2, 0.62, 2.36], 0.14).at(1.4, 0.31, 0.0)),
        matt(bristles),
    ]
}

/// With its tape drawn out towards +X, flat enough to drive over.
pub fn tape_measure() -> Model {
    let case = Mesh::rounded_box(vec3(3.0, 2.9, 1.6), 0.75, 2)
        .colored(Color::hex(YELLOW))
        .at(0.0, 1.45, 0.0);
    let badge =
        turned(12, &[(BLACK, &[[0.95, 0.0], [0.9, 0.14], [0.62, 0.14]]), (RED, &[[0.0, 0.16]])]);
    let grip = wire(BLACK, 0.3, &arc(1.42, [20.0, 190.0], 6))
        .scaled(vec3(1.05, 1.0, 1.7))
        .at(0.0, 1.42, 0.0);
    let lock = block(RED, [0.5, 0.8, 0.7], 0.15).at(1.5, 1.6, 0.0);
    let marks = Texture::new(|| {
        let mut image = paint(320, 40, |at| {
            let (tick, long) = ((at.x * 40.0).fract() < 0.25, (at.x * 8.0).fract() < 0.05);
            Color::hex(if long || (tick && at.y < 0.28) { BLACK } else { 0xffd83a })
        });
        for number in 1..8 {
            let at = vec2(308.0 - 40.0 * number as f32, 25.0);
            Font::Bold.print(&mut image, &number.to_string(), at, 24.0, Color::hex(BLACK));
        }
        image
    });
    vec![
        glazed([case, grip, lock, paired(badge.tilted(90.0, 0.0, 0.0).at(0.0, 1.45, 0.72))]),
        printed(Mesh::plane(vec2(7.0, 0.9)).at(4.5, 0.07, 0.0), &marks),
        steel(bar(STEEL, [0.12, 0.26, 0.95]).at(8.0, 0.13, 0.0)),
    ]
}

pub fn spirit_level() -> Model {
    let vial = Mesh::merge([
        bar(BLACK, [2.0, 0.06, 1.1]).at(0.0, 1.0, 0.0),
        spindle(
            6,
            &[
                (0x9cf03c, &[[0.32, -0.85], [0.32, -0.2]]),
                (0xf4ffe0, &[[0.32, 0.2]]),
                (0x9cf03c, &[[0.32, 0.85]]),
            ],
        )
        .at(0.0, 0.98, 0.0),
    ]);
    let across =
        |x| vial.clone().scaled(vec3(0.65, 1.0, 1.0)).tilted(0.0, 90.0, 0.0).at(x, 0.0, 0.0);
    let end = |x| block(BLACK, [0.7, 1.1, 1.7], 0.15).at(x, 0.55, 0.0);
    vec![glazed([
        bar(YELLOW, [9.0, 1.0, 1.6]).at(0.0, 0.5, 0.0),
        end(-4.65),
        end(4.65),
        across(-3.0),
        across(3.0),
        vial.clone(),
    ])]
}
