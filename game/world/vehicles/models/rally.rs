//! The rally car: a tall hatchback with spot lamps, mudflaps and a spoiler on its roof.

use super::{Design, two_axles};
use crate::rules::Livery;
use crate::scripts::Springs;
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const BODY: [[f32; 4]; 6] = [
    [-0.48, 0.2, 0.12, 0.25],
    [-0.44, 0.245, 0.11, 0.3],
    [-0.2, 0.26, 0.11, 0.335],
    [0.25, 0.262, 0.11, 0.335],
    [0.43, 0.25, 0.12, 0.335],
    [0.46, 0.225, 0.13, 0.29],
];
const HATCHBACK: &Plan = &[
    (0.0, -1.0, true),
    (0.8, -0.93, false),
    (0.96, -0.82, true),
    (1.0, 0.02, false),
    (1.0, 0.12, true),
    (1.0, 0.68, false),
    (0.78, 0.98, true),
    (0.0, 1.0, true),
];

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    let spoiler = [[0.27, 0.47], [0.44, 0.52], [0.44, 0.55], [0.27, 0.505]];
    let flash = [[0.0, -0.1], [0.19, 0.02], [0.19, 0.09], [0.0, -0.02]];
    let spot = |x| headlamp(0.052, BLACK).at(x, 0.3, -0.5);
    Design {
        body: bodies(livery, BOXY, &BODY),
        shell: vec![
            cabin(paint, HATCHBACK, [0.225, 0.33, 0.1, 0.33], [0.165, 0.19, 0.11, 0.5]),
            slab(stripe, 0.44, &spoiler),
        ],
        fittings: vec![
            pair(Mesh::merge([spot(0.058), spot(0.172)])),
            pair(transfer(stripe, &flash).tilted(8.3, 0.0, 0.0).at(0.0, 0.328, -0.33)),
            pair(tail_lamp(0.08, 0.08).at(0.17, 0.275, 0.455)),
            pair(plate(stripe, [0.12, 0.13, 0.012]).tilted(-20.0, 0.0, 0.0).at(0.245, 0.11, 0.45)),
            plate(BLACK, [0.44, 0.07, 1.0]).at(0.0, 0.14, -0.01),
            plate(BLACK, [0.1, 0.025, 0.045]).at(0.0, 0.51, -0.055),
        ],
        roundel: (vec3(0.0, 0.5, 0.115), 0.138),
        axles: two_axles(Wheel::Gold, [0.25, -0.28, 0.135, 0.12], [0.25, 0.27, 0.135, 0.12]),
        workings: Vec::new(),
        springs: Springs { roll: 1.3, pitch: 1.3, ..Springs::default() },
    }
}
