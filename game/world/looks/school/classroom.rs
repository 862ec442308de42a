//! The classroom round the desk.

use super::surfaces;
use crate::rules::Track;
use crate::world::add_still;
use crate::world::modelling::{Modelling, block, oval, slab};
use crate::world::props::matt;
use crate::world::room::{self, FLOOR, in_gloom};
use mm3d_engine::prelude::*;

pub const EDGE: u32 = 0x7c5030;
pub const STEEL: u32 = 0x48505c;

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let table = &track.table;
    let classroom =
        room::enclose(scene, table, (surfaces::linoleum(), 40.0), (surfaces::wall(), 70.0))?;
    add_still(scene, classroom, &room::rim(table), Material::glossy(Color::hex(EDGE)))?;
    room::add_frame(scene, classroom, table)?;
    room::add_seats(scene, classroom, track, &vec![matt([chair()])])
}

/// Plastic on steel tubes, with a satchel on its seat. It faces -Z, and stops below the desk's top.
fn chair() -> Mesh {
    const PLASTIC: u32 = 0xf0842c;
    let tube =
        |path: &[Vec3]| Mesh::sweep(&oval(Vec2::splat(0.5), 5), path).colored(Color::hex(STEEL));
    let legs = [-6.5, 6.5].into_iter().flat_map(|x| {
        [
            tube(&[vec3(x, FLOOR, -7.0), vec3(x, -14.0, -6.0)]),
            tube(&[vec3(x, FLOOR, 8.5), vec3(x, -14.0, 6.5), vec3(x, -3.0, 8.0)]),
        ]
    });
    let shell = [
        block(PLASTIC, [15.0, 1.2, 15.0], 0.6).at(0.0, -13.5, 0.0),
        block(PLASTIC, [15.0, 6.0, 1.0], 0.5).at(0.0, -4.5, 7.2),
    ];
    let satchel = [
        block(0x2c8450, [10.0, 3.0, 8.0], 1.0),
        slab(0x206c40, [10.2, 0.4, 5.0]).at(0.0, 1.3, 1.2),
    ]
    .into_iter()
    .chain([-2.8, 2.8].map(|x| slab(0xf0c860, [1.0, 0.6, 2.6]).at(x, 1.3, -1.4)));
    let satchel = Mesh::merge(satchel).tilted(0.0, 16.0, 0.0).at(0.0, -11.4, 0.5);
    in_gloom(Mesh::merge(legs.chain(shell).chain([satchel])))
}
