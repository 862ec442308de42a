//! The tank: a hull between two running tracks, under a turret that turns.

use super::{Axle, Design, Working};
use crate::rules::Livery;
use crate::scripts::{Movement, Springs};
use crate::world::modelling::{Modelling, turned};
use crate::world::vehicles::coachwork::*;
use crate::world::vehicles::wheels::Wheel;
use mm3d_engine::prelude::*;

const HULL: [[f32; 4]; 5] = [
    [-0.47, 0.19, 0.14, 0.2],
    [-0.3, 0.22, 0.08, 0.315],
    [-0.25, 0.22, 0.08, 0.32],
    [0.42, 0.22, 0.08, 0.32],
    [0.47, 0.2, 0.12, 0.26],
];
const TRACK: [[f32; 2]; 8] = [
    [-0.35, 0.0],
    [0.35, 0.0],
    [0.47, 0.1],
    [0.48, 0.19],
    [0.42, 0.25],
    [-0.42, 0.25],
    [-0.48, 0.19],
    [-0.47, 0.1],
];
/// From the middle to each track's.
const GAUGE: f32 = 0.26;
/// From one cleat to the next.
const PITCH: f32 = 0.14;

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    let cleat = |index: u8| {
        transfer(Color::hex(0x8a8f9c), &[[-0.07, 0.0], [0.07, 0.0], [0.07, 0.045], [-0.07, 0.045]])
            .at(GAUGE, 0.0, -0.33 + PITCH * f32::from(index))
    };
    let cleats = pair(Mesh::merge((0..6).map(cleat)));
    let turret = |segments| {
        let dome =
            turned(segments, &[(0, &[[0.205, 0.0], [0.2, 0.07], [0.155, 0.145], [0.0, 0.145]])]);
        let barrel = |color, radius, [from, to]: [f32; 2]| {
            Mesh::cylinder(radius, from - to, segments / 2)
                .colored(color)
                .tilted(90.0, 0.0, 0.0)
                .at(0.0, 0.08, (from + to) / 2.0)
        };
        Mesh::merge([
            dome.colored(paint),
            barrel(paint, 0.036, [-0.15, -0.54]),
            barrel(stripe, 0.052, [-0.52, -0.62]),
        ])
    };
    let road_wheel = |z| Axle {
        wheel: Wheel::Alloy,
        place: [GAUGE + 0.06, z],
        radius: 0.1,
        width: 0.04,
        steers: false,
    };
    Design {
        body: bodies(livery, BOXY, &HULL),
        shell: vec![pair(slab(BLACK, 0.14, &TRACK).at(GAUGE, 0.0, 0.0))],
        fittings: vec![
            pair(plate(paint, [0.15, 0.02, 0.14]).tilted(22.0, 0.0, 0.0).at(GAUGE, 0.255, -0.43)),
            pair(plate(paint, [0.15, 0.02, 0.12]).tilted(-18.0, 0.0, 0.0).at(GAUGE, 0.26, 0.44)),
            pair(headlamp(0.038, STEEL).at(0.13, 0.28, -0.41)),
            pair(plate(BLACK, [0.12, 0.02, 0.1]).at(0.085, 0.322, 0.35)),
            pair(tail_lamp(0.05, 0.04).at(0.14, 0.24, 0.47)),
        ],
        roundel: (vec3(0.0, 0.465, 0.04), 0.135),
        axles: [-0.27, 0.0, 0.27].map(road_wheel).into(),
        workings: vec![
            Working {
                name: "turret",
                meshes: [6, 12].map(turret),
                pivot: vec3(0.0, 0.32, 0.04),
                movement: Movement::Turret,
            },
            Working {
                name: "cleats",
                meshes: [cleats.clone(), cleats],
                pivot: Vec3::Y * 0.254,
                movement: Movement::Belt { pitch: PITCH },
            },
        ],
        springs: Springs { roll: 0.15, pitch: 0.45, ..Springs::default() },
    }
}
