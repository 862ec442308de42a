//! The speedboat: a pointed hull with a windscreen and an outboard motor.

use super::{Design, Working};
use crate::rules::Livery;
use crate::scripts::{Movement, Springs};
use crate::world::modelling::Modelling;
use crate::world::vehicles::coachwork::*;
use mm3d_engine::prelude::*;

const HULL: [[f32; 4]; 6] = [
    [-0.58, 0.012, 0.23, 0.29],
    [-0.47, 0.115, 0.11, 0.285],
    [-0.3, 0.21, 0.03, 0.275],
    [-0.05, 0.265, 0.01, 0.265],
    [0.38, 0.255, 0.01, 0.25],
    [0.4, 0.245, 0.02, 0.24],
];
/// A painted deck, a rubbing strake, and a side that falls in to the keel.
const VEE: &Section = &[
    (0.0, 1.05, false),
    (0.86, 1.01, false),
    (0.86, 1.01, true),
    (1.0, 0.95, true),
    (1.0, 0.78, true),
    (1.0, 0.78, false),
    (0.78, 0.2, false),
    (0.0, 0.0, false),
];
const MOTOR: [[f32; 4]; 3] =
    [[0.34, 0.06, 0.25, 0.36], [0.4, 0.085, 0.24, 0.39], [0.5, 0.06, 0.25, 0.36]];
/// The windscreen's foot from above, from its middle.
const SCREEN: [[f32; 2]; 4] = [[0.0, -0.08], [0.13, -0.05], [0.2, 0.03], [0.205, 0.16]];

pub fn design(livery @ Livery { paint, stripe, .. }: Livery) -> Design {
    let screen = Mesh::grid(SCREEN.len(), 2, |column, row| {
        let [x, z] = SCREEN[SCREEN.len() - 1 - column];
        let top = vec3(0.88 * x, if column == 0 { 0.3 } else { 0.385 }, 0.7 * z + 0.075);
        [tinted(top, SKY_IN_GLASS.mix(Color::WHITE, 0.4)), tinted(vec3(x, 0.26, z), GLASS)][row]
    });
    let inside = Mesh::new(
        screen.vertices().to_vec(),
        screen.triangles().iter().map(|&[a, b, c]| [a, c, b]).collect(),
    );
    let well =
        [[-0.12, -0.04], [0.12, -0.04], [0.185, 0.04], [0.185, 0.3], [-0.185, 0.3], [-0.185, 0.04]];
    let blade = |index: u8| {
        Mesh::cuboid(vec3(0.055, 0.1, 0.012)).tilted(0.0, 25.0, 0.0).at(0.0, 0.055, 0.0).tilted(
            0.0,
            0.0,
            120.0 * f32::from(index),
        )
    };
    let propeller = Mesh::merge((0..3).map(blade)).colored(Color::hex(0xffcf4a));
    Design {
        body: bodies(livery, VEE, &HULL),
        shell: vec![
            transfer(Color::hex(0x6b3f24), &well).at(0.0, 0.282, 0.0),
            pair(screen).smoothed(),
            body(Livery { paint: BLACK.mix(STEEL, 0.3), stripe: paint, ..livery }, BOXY, &MOTOR),
        ],
        fittings: vec![
            pair(inside.unwrap_or_default()).colored(SKY_IN_GLASS),
            helmet(stripe).at(0.0, 0.35, 0.13),
            plate(Color::hex(0xfff2dc), [0.34, 0.07, 0.06]).at(0.0, 0.3, 0.26),
            plate(STEEL, [0.035, 0.18, 0.12]).at(0.0, 0.17, 0.47),
            pair(headlamp(0.03, CHROME).at(0.06, 0.305, -0.45)),
            pair(tail_lamp(0.06, 0.04).at(0.17, 0.19, 0.4)),
        ],
        roundel: (vec3(0.0, 0.29, -0.24), 0.135),
        axles: Vec::new(),
        workings: vec![Working {
            name: "propeller",
            meshes: [propeller.clone(), propeller],
            pivot: vec3(0.0, 0.14, 0.545),
            movement: Movement::Propeller,
        }],
        springs: Springs { roll: -1.7, pitch: 0.9, stiffness: 0.4, planing: 0.1 },
    }
}
