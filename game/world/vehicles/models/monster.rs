//! The monster truck: a pick-up, high on four huge tyres.

use super::{Design, two_axles};
use crate::rules::Livery;
use crate::scripts::Springs;
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const BODY: [[f32; 4]; 5] = [
    [-0.49, 0.19, 0.37, 0.49],
    [-0.45, 0.22, 0.35, 0.535],
    [-0.2, 0.225, 0.34, 0.55],
    [0.46, 0.225, 0.35, 0.55],
    [0.48, 0.215, 0.36, 0.53],
];

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    let roll_bar =
        [[-0.18, 0.55, 0.36], [-0.16, 0.67, 0.28], [0.16, 0.67, 0.28], [0.18, 0.55, 0.36]];
    let bed = [[-0.16, 0.22], [0.16, 0.22], [0.16, 0.44], [-0.16, 0.44]];
    let frame = [[-0.36, 0.17], [0.36, 0.17], [0.42, 0.36], [-0.42, 0.36]];
    Design {
        body: bodies(livery, BOXY, &BODY),
        shell: vec![
            cabin(paint, SQUARE_CAB, [0.2, 0.21, -0.02, 0.545], [0.15, 0.135, 0.015, 0.71]),
            slab(BLACK, 0.24, &frame),
            transfer(paint.shaded(0.45), &bed).at(0.0, 0.558, 0.0),
        ],
        fittings: vec![
            pipe(CHROME, 0.024, &roll_bar),
            pair(headlamp(0.042, CHROME).at(0.09, 0.715, -0.17)),
            pair(headlamp(0.045, CHROME).at(0.15, 0.46, -0.49)),
            plate(BLACK, [0.18, 0.08, 0.02]).at(0.0, 0.45, -0.495),
            plate(CHROME, [0.36, 0.05, 1.05]).at(0.0, 0.35, -0.005),
            plate(stripe, [0.14, 0.05, 0.14]).at(0.0, 0.56, -0.34),
            pair(tail_lamp(0.06, 0.09).at(0.17, 0.47, 0.478)),
            plate(STEEL, [0.44, 0.05, 0.05]).at(0.0, 0.2, -0.3),
            plate(STEEL, [0.44, 0.05, 0.05]).at(0.0, 0.2, 0.3),
        ],
        roundel: (vec3(0.0, 0.71, 0.015), 0.128),
        axles: two_axles(Wheel::Knobbly, [0.28, -0.3, 0.21, 0.19], [0.28, 0.3, 0.21, 0.19]),
        workings: Vec::new(),
        springs: Springs { roll: 1.5, pitch: 1.6, stiffness: 0.45, ..Springs::default() },
    }
}
