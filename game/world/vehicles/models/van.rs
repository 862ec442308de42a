//! The van: a tall loaf with a ladder on its roof.

use super::{Design, two_axles};
use crate::rules::Livery;
use crate::scripts::Springs;
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const BODY: [[f32; 4]; 5] = [
    [-0.51, 0.2, 0.09, 0.27],
    [-0.47, 0.25, 0.08, 0.335],
    [-0.34, 0.262, 0.08, 0.365],
    [0.47, 0.262, 0.08, 0.365],
    [0.5, 0.24, 0.09, 0.36],
];
const PANELLED: &Plan = &[
    (0.0, -1.0, true),
    (0.84, -0.97, false),
    (1.0, -0.88, true),
    (1.0, -0.42, false),
    (1.0, 0.94, false),
    (0.78, 1.0, true),
    (0.08, 1.0, false),
    (0.0, 1.0, false),
];

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    let rack = |z| plate(stripe, [0.44, 0.03, 0.035]).at(0.0, 0.605, z);
    let rung = |step: u8| {
        transfer(CHROME, &[[-0.04, 0.0], [0.04, 0.0], [0.04, 0.025], [-0.04, 0.025]]).at(
            0.0,
            0.008,
            -0.3 + 0.115 * f32::from(step),
        )
    };
    let rails = pair(plate(CHROME, [0.018, 0.025, 0.72]).at(0.045, 0.0, 0.0));
    Design {
        body: bodies(livery, BOXY, &BODY),
        shell: vec![cabin(
            paint,
            PANELLED,
            [0.245, 0.44, 0.055, 0.355],
            [0.205, 0.35, 0.105, 0.59],
        )],
        fittings: vec![
            rack(-0.17),
            rack(0.39),
            Mesh::merge((0..6).map(rung).chain([rails])).at(0.165, 0.635, 0.11),
            pair(headlamp(0.052, CHROME).at(0.155, 0.255, -0.505)),
            plate(BLACK, [0.17, 0.07, 0.02]).at(0.0, 0.215, -0.515),
            pair(tail_lamp(0.05, 0.1).at(0.2, 0.27, 0.497)),
            plate(CHROME, [0.48, 0.055, 1.08]).at(0.0, 0.115, -0.005),
            pair(plate(BLACK, [0.05, 0.07, 0.02]).at(0.28, 0.41, -0.31)),
        ],
        roundel: (vec3(-0.04, 0.59, 0.11), 0.15),
        axles: two_axles(Wheel::Alloy, [0.235, -0.3, 0.118, 0.11], [0.235, 0.3, 0.118, 0.11]),
        workings: Vec::new(),
        springs: Springs { roll: 1.35, pitch: 1.1, stiffness: 0.6, ..Springs::default() },
    }
}
