//! The heavy things on the bench: a vice, a drill, a toolbox, a saw and the work lamp.

use super::{BEECH, BLACK, RED, STEEL, YELLOW};
use crate::world::modelling::{Modelling, block, rod, turned};
use crate::world::props::forms::{bar, cut_out, label, ovoid, paired, spindle, wire};
use crate::world::props::{Model, glazed, matt, printed, steel};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// With a piece of wood in its jaws.
pub fn vice() -> Model {
    const BLUE: u32 = 0x2c6cc0;
    let base =
        turned(12, &[(BLUE, &[[2.3, 0.0], [2.3, 0.4], [1.7, 0.7], [0.0, 0.7]])]).at(-1.0, 0.0, 0.0);
    let body =
        [[-3.2, 0.6], [0.3, 0.6], [0.3, 4.4], [-0.5, 4.3], [-1.2, 3.7], [-1.6, 3.0], [-3.2, 3.0]];
    let jaw = [[1.6, 1.0], [2.9, 1.0], [3.0, 2.6], [2.8, 3.6], [2.2, 4.3], [1.6, 4.4]];
    let cheeks = [0.3, 1.6].map(|x| block(STEEL, [0.45, 0.9, 3.3], 0.08).at(x, 4.1, 0.0));
    let screw =
        spindle(8, &[(STEEL, &[[0.3, 2.9], [0.3, 3.4], [0.55, 3.4], [0.55, 4.2], [0.0, 4.3]])]);
    let ends = [[3.8, 0.5, -1.4], [3.8, 3.6, 2.0]];
    let metal = [
        bar(STEEL, [5.8, 1.0, 1.2]).at(-1.1, 1.7, 0.0),
        bar(STEEL, [1.5, 0.16, 1.9]).at(-2.4, 3.06, 0.0),
        screw.at(0.0, 1.8, 0.0),
        wire(STEEL, 0.17, &ends),
    ];
    let knobs = ends.map(|[x, y, z]| ovoid(STEEL, [0.34; 3], 6).at(x, y, z));
    vec![
        glazed([base, cut_out(BLUE, 2.3, &body), cut_out(BLUE, 2.3, &jaw)]),
        steel(Mesh::merge(metal.into_iter().chain(cheeks).chain(knobs))),
        matt([bar(BEECH, [0.85, 1.5, 5.6]).tilted(5.0, 0.0, 0.0).at(0.95, 4.5, 0.0)]),
    ]
}

/// Stands on its battery, pointing along X.
pub fn drill() -> Model {
    const ORANGE: u32 = 0xf47a1c;
    let motor = spindle(
        12,
        &[
            (BLACK, &[[0.0, -2.8], [0.9, -2.7], [1.2, -2.1]]),
            (ORANGE, &[[1.25, -0.5], [1.15, 1.2]]),
            (0xc9ced6, &[[1.05, 1.6]]),
            (BLACK, &[[1.0, 2.2], [0.72, 2.3], [0.75, 3.3], [0.35, 3.9], [0.0, 3.9]]),
        ],
    );
    let grip = |color, size, x| block(color, size, 0.55).tilted(0.0, 0.0, -12.0).at(x, 2.9, 0.0);
    let vents = [-1.7, -1.3, -0.9].map(|x| bar(BLACK, [0.16, 0.8, 2.5]).at(x, 5.3, 0.0));
    let pieces = [
        motor.at(0.0, 5.3, 0.0),
        grip(ORANGE, [1.5, 3.8, 1.4], -0.8),
        grip(BLACK, [1.2, 3.0, 1.5], -1.1),
        bar(RED, [0.7, 0.8, 0.55]).tilted(0.0, 0.0, -12.0).at(0.35, 3.75, 0.0),
        block(BLACK, [3.9, 1.1, 2.6], 0.25).at(-0.5, 0.55, 0.0),
        block(ORANGE, [3.4, 0.7, 2.2], 0.3).at(-0.6, 1.25, 0.0),
    ];
    let bit = spindle(5, &[(STEEL, &[[0.15, 3.9], [0.15, 5.0], [0.15, 6.0], [0.0, 6.3]])]);
    vec![glazed(pieces.into_iter().chain(vents)), steel(bit.at(0.0, 5.3, 0.0))]
}

pub fn toolbox() -> Model {
    let lid = [[-2.3, 3.0], [2.3, 3.0], [2.3, 3.7], [1.3, 4.6], [-1.3, 4.6], [-2.3, 3.7]];
    let handle = [
        [-2.0, 4.6, 0.0],
        [-2.0, 5.4, 0.0],
        [-1.6, 5.8, 0.0],
        [1.6, 5.8, 0.0],
        [2.0, 5.4, 0.0],
        [2.0, 4.6, 0.0],
    ];
    let catches = [-3.4, 3.4].map(|x| paired(bar(STEEL, [0.8, 1.4, 0.24]).at(x, 2.9, 2.32)));
    let plate = Mesh::plane(vec2(3.2, 1.9)).tilted(90.0, 0.0, 0.0).at(0.0, 1.55, 2.23);
    vec![
        glazed([
            block(RED, [10.0, 2.9, 4.4], 0.2).at(0.0, 1.45, 0.0),
            bar(0x5a1410, [9.8, 0.2, 4.2]).at(0.0, 2.95, 0.0),
            cut_out(RED, 10.2, &lid).tilted(0.0, 90.0, 0.0),
            rod(BLACK, 0.34, &[[-1.4, 5.8, 0.0], [1.4, 5.8, 0.0]]),
        ]),
        steel(Mesh::merge(catches.into_iter().chain([wire(STEEL, 0.17, &handle)]))),
        printed(
            Mesh::merge([plate.clone().tilted(0.0, 180.0, 0.0), plate]),
            &label(0xf6efdc, BLACK, ["TOOLS", "PUT THEM BACK"]),
        ),
    ]
}

/// Leans towards +X.
pub fn work_lamp() -> Model {
    let foot = turned(
        16,
        &[(YELLOW, &[[2.2, 0.0], [2.2, 0.35], [1.8, 0.65], [0.5, 0.9], [0.4, 1.4], [0.0, 1.4]])],
    );
    let joints = [[0.0, 1.2, 0.0], [-1.6, 5.0, 0.0], [2.2, 7.2, 0.0]];
    let arms = joints.windows(2).map(|arm| paired(wire(STEEL, 0.13, arm).at(0.0, 0.0, 0.28)));
    let knuckles = joints.map(|[x, y, z]| {
        Mesh::cylinder(0.36, 0.95, 8).colored(Color::hex(BLACK)).tilted(90.0, 0.0, 0.0).at(x, y, z)
    });
    let aimed = |mesh: Mesh| mesh.tilted(0.0, 0.0, 48.0).at(2.6, 7.0, 0.0);
    let shade =
        turned(14, &[(YELLOW, &[[1.9, -2.6], [1.6, -1.5], [0.75, -0.6], [0.7, 0.5], [0.0, 0.75]])]);
    let glow = turned(
        14,
        &[(0xffffff, &[[0.0, -2.5], [0.7, -2.1]]), (0xffe9a8, &[[0.8, -1.6], [1.9, -2.6]])],
    );
    vec![
        glazed(knuckles.into_iter().chain([foot, aimed(shade)])),
        steel(Mesh::merge(arms)),
        MeshComponent::new(&aimed(glow), Material::unlit(Color::WHITE)),
    ]
}

/// A circular saw's, level on its spindle.
pub fn saw_blade() -> Model {
    const TEETH: usize = 18;
    let corner = |i: usize| {
        let (tooth, tip) = ((i / 2) as f32, i.is_multiple_of(2));
        Vec2::from_angle(TAU * tooth / TEETH as f32) * if tip { 2.75 } else { 2.25 }
    };
    let teeth = Mesh::polygon(&(0..2 * TEETH).map(corner).collect::<Vec<_>>())
        .colored(Color::hex(0xf4f8fc));
    let disc = turned(TEETH, &[(STEEL, &[[2.2, 0.47], [1.5, 0.47]]), (RED, &[[0.8, 0.47]])]);
    let spindle = turned(
        6,
        &[(BLACK, &[[0.8, 0.0], [0.8, 0.6], [0.4, 0.6]]), (YELLOW, &[[0.4, 0.9], [0.0, 0.9]])],
    );
    let warnings = [0.0, 180.0]
        .map(|turn| bar(YELLOW, [0.5, 0.02, 0.6]).at(1.15, 0.49, 0.0).tilted(0.0, turn, 0.0));
    vec![
        steel(Mesh::merge([teeth.at(0.0, 0.45, 0.0), disc])),
        glazed(warnings.into_iter().chain([spindle])),
    ]
}
