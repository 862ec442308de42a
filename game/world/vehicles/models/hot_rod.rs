//! The hot rod: a chopped coupe, nose down, with a bare engine and fat rear tyres.

use super::{Design, two_axles};
use crate::rules::Livery;
use crate::scripts::Springs;
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const BODY: [[f32; 4]; 7] = [
    [-0.47, 0.09, 0.08, 0.24],
    [-0.44, 0.11, 0.08, 0.265],
    [-0.12, 0.155, 0.09, 0.3],
    [-0.02, 0.205, 0.1, 0.325],
    [0.32, 0.21, 0.13, 0.35],
    [0.45, 0.19, 0.14, 0.3],
    [0.51, 0.16, 0.15, 0.2],
];

pub fn design(livery @ Livery { paint, .. }: Livery) -> Design {
    let exhaust = |z: f32| {
        pipe(CHROME, 0.022, &[[0.1, 0.27, z], [0.2, 0.23, z + 0.04], [0.28, 0.26, z + 0.15]])
    };
    let scoop = [[-0.34, 0.37], [-0.19, 0.37], [-0.22, 0.41], [-0.35, 0.44]];
    Design {
        body: bodies(livery, ROUNDED_STRIPED, &BODY),
        shell: vec![
            cabin(paint, SQUARE_CAB, [0.19, 0.195, 0.15, 0.315], [0.15, 0.14, 0.155, 0.46]),
            plate(CHROME, [0.15, 0.1, 0.2]).at(0.0, 0.32, -0.24),
        ],
        fittings: vec![
            slab(paint, 0.12, &scoop),
            plate(BLACK, [0.1, 0.045, 0.012]).at(0.0, 0.405, -0.348),
            pair(Mesh::merge([exhaust(-0.27), exhaust(-0.2), exhaust(-0.13)])),
            plate(CHROME, [0.19, 0.2, 0.035]).tilted(8.0, 0.0, 0.0).at(0.0, 0.18, -0.475),
            plate(BLACK, [0.13, 0.15, 0.01]).tilted(8.0, 0.0, 0.0).at(0.0, 0.18, -0.495),
            pair(headlamp(0.045, CHROME).at(0.15, 0.24, -0.46)),
            plate(STEEL, [0.44, 0.025, 0.03]).at(0.0, 0.1, -0.38),
            pair(tail_lamp(0.05, 0.05).at(0.12, 0.245, 0.485)),
        ],
        roundel: (vec3(0.0, 0.46, 0.155), 0.13),
        axles: two_axles(
            Wheel::Whitewall,
            [0.235, -0.38, 0.105, 0.075],
            [0.275, 0.28, 0.175, 0.17],
        ),
        workings: Vec::new(),
        springs: Springs { pitch: 1.7, ..Springs::default() },
    }
}
