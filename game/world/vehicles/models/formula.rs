//! The formula car: a needle between two wings, with its wheels in the open.

use super::{Design, two_axles};
use crate::rules::Livery;
use crate::scripts::Springs;
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const TUB: [[f32; 4]; 7] = [
    [-0.56, 0.035, 0.08, 0.115],
    [-0.36, 0.075, 0.07, 0.18],
    [-0.15, 0.1, 0.05, 0.21],
    [-0.1, 0.24, 0.05, 0.195],
    [0.08, 0.25, 0.05, 0.205],
    [0.22, 0.14, 0.05, 0.2],
    [0.46, 0.08, 0.07, 0.16],
];
const ENGINE_COVER: [[f32; 4]; 3] =
    [[0.05, 0.05, 0.19, 0.35], [0.14, 0.075, 0.19, 0.34], [0.4, 0.03, 0.16, 0.21]];

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    let front_wing = [[-0.56, 0.05], [-0.44, 0.05], [-0.44, 0.1]];
    let end_plate = [[0.3, 0.3], [0.36, 0.2], [0.54, 0.2], [0.55, 0.4], [0.3, 0.38]];
    Design {
        body: bodies(livery, ROUNDED_STRIPED, &TUB),
        shell: vec![
            body(livery, ROUNDED, &ENGINE_COVER),
            slab(paint, 0.56, &front_wing),
            plate(paint, [0.44, 0.02, 0.25]).at(0.0, 0.36, 0.42),
        ],
        fittings: vec![
            helmet(stripe).at(0.0, 0.255, -0.03),
            transfer(BLACK, &[[-0.05, -0.17], [0.05, -0.17], [0.085, 0.04], [-0.085, 0.04]])
                .at(0.0, 0.22, 0.0),
            pair(slab(stripe, 0.02, &end_plate).at(0.225, 0.0, 0.0)),
            pair(plate(stripe, [0.02, 0.07, 0.13]).at(0.285, 0.085, -0.5)),
            plate(BLACK, [0.46, 0.02, 0.04]).at(0.0, 0.12, -0.3),
            plate(BLACK, [0.42, 0.03, 0.06]).at(0.0, 0.13, 0.31),
            tail_lamp(0.07, 0.05).at(0.0, 0.13, 0.47),
        ],
        roundel: (vec3(0.0, 0.37, 0.42), 0.118),
        axles: two_axles(Wheel::Gold, [0.25, -0.3, 0.11, 0.12], [0.27, 0.29, 0.13, 0.17]),
        workings: Vec::new(),
        springs: Springs { roll: 0.35, pitch: 0.4, ..Springs::default() },
    }
}
