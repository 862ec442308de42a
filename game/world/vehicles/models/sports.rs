//! The sports car: a low coupe with a stripe and a wing.

use super::{Design, two_axles};
use crate::rules::Livery;
use crate::scripts::Springs;
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const BODY: [[f32; 4]; 8] = [
    [-0.52, 0.13, 0.05, 0.13],
    [-0.5, 0.205, 0.06, 0.19],
    [-0.41, 0.25, 0.07, 0.245],
    [-0.28, 0.262, 0.08, 0.275],
    [-0.02, 0.245, 0.08, 0.275],
    [0.3, 0.268, 0.08, 0.295],
    [0.46, 0.245, 0.08, 0.28],
    [0.5, 0.2, 0.06, 0.16],
];

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    Design {
        body: bodies(livery, ROUNDED_STRIPED, &BODY),
        shell: vec![
            cabin(paint, COUPE, [0.215, 0.3, 0.06, 0.265], [0.14, 0.13, 0.065, 0.425]),
            plate(stripe, [0.54, 0.02, 0.11]).tilted(-8.0, 0.0, 0.0).at(0.0, 0.375, 0.455),
        ],
        fittings: vec![
            pair(headlamp(0.052, CHROME).tilted(30.0, 0.0, 0.0).at(0.16, 0.215, -0.47)),
            pair(tail_lamp(0.11, 0.045).at(0.145, 0.225, 0.475)),
            pair(plate(paint, [0.02, 0.13, 0.13]).at(0.262, 0.335, 0.45)),
            plate(BLACK, [0.42, 0.06, 1.06]).at(0.0, 0.085, -0.005),
        ],
        roundel: (vec3(0.0, 0.425, 0.065), 0.118),
        axles: two_axles(Wheel::Alloy, [0.245, -0.31, 0.125, 0.12], [0.25, 0.3, 0.125, 0.12]),
        workings: Vec::new(),
        springs: Springs::default(),
    }
}
