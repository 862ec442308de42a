//! A claw hammer, bolted by the end of its handle to a stand, over a painted target.

use super::{add_glossy, add_mark, disc, particles, shade};
use crate::rules::{Hammer, Track, above, upright};
use crate::scripts::Fades;
use crate::scripts::hazards::Striking;
use crate::world::looks::Look;
use crate::world::modelling::{Modelling, block, oval, tube, turned};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// The height of the hinge, and so of the handle when the head is down. Cars pass under it.
const HINGE: f32 = 1.9;
/// The room under its body with the head down, and how far its claw reaches above the handle.
const CLEAR: f32 = 1.4;
const CLAW: f32 = 2.1;
const STEEL: u32 = 0x94a4b8;
const POLISHED: u32 = 0xdce2ea;
const IRON: u32 = 0x2f6cb4;

pub fn add(scene: &mut Scene, hammer: Hammer, track: &Track, look: &Look) -> Result {
    let (rotation, foot) = (upright(-hammer.towards), above(hammer.stand(), hammer.at.y));
    let (stand, cheeks) = (scene.create_entity("")?, cheeks());
    scene.transform(stand)?.translate_to(foot).rotate_to(rotation);
    let shape = Shape::Cylinder { radius: Hammer::STAND_RADIUS, height: 2.0 * HINGE };
    scene.add_body(stand, Body { bounce: 0.5, ..Body::fixed(shape) })?;
    add_glossy(scene, stand, &cheeks, look)?;
    shade(scene, track, cheeks.turned(rotation), foot.xz())?;

    let target = scene.create_entity("")?;
    scene.transform(target)?.translate_to(hammer.at);
    let (red, radius) = (Color::hex(0xf03020), Hammer::HEAD_RADIUS + 0.3);
    let ring = [(-0.06, 0.0), (0.0, 0.9), (0.26, 0.9), (0.32, 0.0)]
        .map(|(out, alpha)| (radius + out, red.alpha(alpha)));
    add_mark(scene, target, &disc(TAU, &ring), None)?;
    let dark = Color::hex(0x400c10);
    let rings =
        [(0.0, dark.alpha(0.7)), (0.85 * radius, dark.alpha(0.6)), (radius, dark.alpha(0.0))];
    let shadow = add_mark(scene, target, &disc(TAU, &rings), None)?;

    let arm = scene.create_entity("")?;
    scene.transform(arm)?.translate_to(foot + Vec3::Y * HINGE).rotate_to(rotation);
    add_glossy(scene, arm, &Mesh::merge([handle(), head().at(0.0, 0.0, -Hammer::LENGTH)]), look)?;
    // Its body is only there for it to fade by, and stays above the cars.
    let head =
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].into_iter().flat_map(|[x, z]| {
            [CLEAR - HINGE, CLAW].map(|y| vec3(x * 0.9, y, z * 0.9 - Hammer::LENGTH))
        });
    scene.add_body(arm, Body::moving(Shape::Hull(head.chain([Vec3::ZERO]).collect())))?;
    scene.insert(arm, Fades::hazard())?;
    let dust = particles::prepared(scene, particles::THUMP)?;
    scene.add_script(arm, Striking { hammer, shadow, dust })
}

/// The stand, on y = 0.
fn cheeks() -> Mesh {
    let cheek = |x| block(IRON, [0.45, HINGE + 0.9, 1.8], 0.2).at(x, HINGE / 2.0 + 0.45, 0.0);
    let nut = |side: f32| {
        let nut = turned(
            6,
            &[(0xe0b84c, &[[0.5, 0.0], [0.5, 0.35], [0.22, 0.35], [0.22, 0.6], [0.0, 0.6]])],
        );
        nut.tilted(0.0, 0.0, -90.0 * side).at(1.1 * side, HINGE, 0.0)
    };
    let base = turned(12, &[(IRON, &[[1.6, 0.0], [1.6, 0.3], [1.3, 0.55], [0.0, 0.55]])]);
    Mesh::merge([base, cheek(-0.9), cheek(0.9), nut(-1.0), nut(1.0)]).grounded()
}

/// From the hinge along -Z: a rubber grip, and then ash.
fn handle() -> Mesh {
    let along = |color, radii: &[[f32; 2]]| {
        let stations: Vec<[f32; 4]> =
            radii.iter().map(|&[x, radius]| [x, 0.0, 0.0, radius]).collect();
        tube(8, &stations).colored(Color::hex(color))
    };
    let grip = along(
        0xe03828,
        &[[-1.3, 0.0], [-1.2, 0.6], [-0.6, 0.66], [1.0, 0.58], [3.0, 0.64], [3.3, 0.5]],
    );
    let end = Hammer::LENGTH + 0.95;
    let ash = along(0xe8bc78, &[[3.2, 0.52], [6.0, 0.4], [8.0, 0.46], [end, 0.46], [end, 0.0]]);
    Mesh::merge([grip, ash]).tilted(0.0, 90.0, 0.0)
}

/// Its face is at the foot of the hinge, and its claw curls up and back.
fn head() -> Mesh {
    let radius = Hammer::HEAD_RADIUS;
    let face: &[[f32; 2]] =
        &[[0.0, -HINGE], [radius - 0.15, -HINGE], [radius, 0.15 - HINGE], [radius, 0.65 - HINGE]];
    let neck: &[[f32; 2]] = &[[0.68, 0.95 - HINGE], [0.62, -0.5]];
    let prong = |x: f32| {
        let path = [[0.4, 0.0], [1.0, 0.08], [1.55, 0.4], [1.9, 0.95], [CLAW, 1.7]]
            .map(|[y, z]| vec3(x, y, z));
        Mesh::tapered_sweep(&oval(vec2(0.33, 0.55), 6), &path, |t| 1.0 - 0.85 * t * t)
            .colored(Color::hex(STEEL))
    };
    Mesh::merge([
        turned(16, &[(POLISHED, face), (STEEL, neck)]),
        block(STEEL, [1.4, 1.3, 1.5], 0.22),
        prong(-0.36),
        prong(0.36),
    ])
}
