//! A red enamel toaster, with a chrome top, glowing slots and two slices.

use super::{add_glossy, particles, shade};
use crate::rules::{Toaster, Track, upright};
use crate::scripts::hazards::Popping;
use crate::world::add_still;
use crate::world::looks::Look;
use crate::world::modelling::{Modelling, block, rod, turned};
use crate::world::props::food;
use mm3d_engine::prelude::*;

const ENAMEL: u32 = 0xe2352c;
const CHROME: u32 = 0xe4e8ee;
const BAKELITE: u32 = 0x2a2630;
/// From the middle to each slot's, and a slot's width and length. They lie across the road, so the toast shows its face.
const SLOTS: [f32; 2] = [-1.5, 1.2];
const SLOT: Vec2 = vec2(1.35, 4.9);
const SLICE: Vec2 = vec2(4.3, 3.7);

pub fn add(scene: &mut Scene, toaster: Toaster, track: &Track, look: &Look) -> Result {
    let (entity, rotation) = (scene.create_entity("")?, upright(toaster.heading()));
    // Its entity is at its middle, and its meshes are measured from its top.
    let half = Toaster::SIZE.y / 2.0;
    scene.transform(entity)?.translate_to(toaster.top - Vec3::Y * half).rotate_to(rotation);
    scene.add_body(entity, Body { bounce: 0.0, ..Body::fixed(Shape::Cuboid(Toaster::SIZE)) })?;
    let top = scene.add_new_entity(entity, "")?;
    scene.transform(top)?.place_in_group(Vec3::Y * half);
    scene.insert(top, EmitterComponent::new(particles::read(particles::SMOKE)?))?;

    let case = case();
    add_glossy(scene, top, &case, look)?;
    add_still(
        scene,
        top,
        &Mesh::merge(SLOTS.map(|z| slot().tilted(0.0, 90.0, 0.0).at(0.0, 0.0, z))),
        Material::unlit(Color::WHITE),
    )?;
    let knobs =
        [-1.0, 1.0].map(|side| block(BAKELITE, [0.9, 0.42, 1.5], 0.18).at(side * 3.55, -2.75, 1.6));
    let lever = add_glossy(scene, top, &Mesh::merge(knobs), look)?;

    let (toast, slice) = (scene.add_new_entity(top, "")?, food::toast(SLICE));
    let standing = slice.mesh.at(0.0, -food::TOAST_THICKNESS / 2.0, 0.0).tilted(90.0, 0.0, 0.0);
    let slices = Mesh::merge(SLOTS.map(|z| standing.clone().at(0.0, 0.06 - 0.52 * SLICE.y, z)));
    scene.insert(toast, MeshComponent::new(&slices, slice.material))?;

    shade(scene, track, case.at(0.0, Toaster::SIZE.y, 0.0).turned(rotation), toaster.top.xz())?;
    let crumbs = particles::prepared(scene, particles::CRUMBS)?;
    scene.add_script(entity, Popping { toaster, toast, lever, crumbs, popped: None })
}

fn case() -> Mesh {
    let Vec3 { x: width, y: height, z: length } = Toaster::SIZE;
    let body = Mesh::rounded_box(vec3(width + 0.3, height - 0.4, length + 0.3), 0.75, 2);
    let shell = [
        body.colored(Color::hex(ENAMEL)).at(0.0, 0.15 - height / 2.0, 0.0),
        block(CHROME, [width - 1.1, 0.3, length - 0.5], 0.14).at(0.0, -0.15, 0.0),
        block(CHROME, [width + 0.42, 0.3, length + 0.42], 0.14).at(0.0, 0.62 - height, 0.0),
        block(BAKELITE, [width - 0.1, 0.5, length - 0.1], 0.2).at(0.0, 0.25 - height, 0.0),
    ];
    let sides = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
        let dial = turned(
            10,
            &[
                (CHROME, &[[0.8, 0.0], [0.72, 0.12]]),
                (0xfff4dc, &[[0.56, 0.12], [0.5, 0.45], [0.0, 0.45]]),
            ],
        );
        let x = side * (width / 2.0 + 0.13);
        [
            dial.tilted(0.0, 0.0, -90.0 * side).at(x, -2.0, -1.5),
            Mesh::cuboid(vec3(0.1, 2.2, 0.3)).colored(Color::hex(BAKELITE)).at(x, -1.95, 1.6),
        ]
    });
    let flex = [
        [3.0, 0.3, -3.0],
        [4.6, 0.2, -3.3],
        [5.6, 0.2, -2.4],
        [5.9, 0.2, -0.8],
        [6.9, 0.2, 0.3],
        [8.0, 0.2, 0.4],
    ];
    let plug = block(0xfff4dc, [1.3, 0.8, 1.2], 0.25).at(8.5, 0.4, 0.4);
    let pins = [0.12, 0.68].map(|z| rod(0xd8b860, 0.09, &[[9.0, 0.4, z], [9.9, 0.4, z]]));
    let lead = Mesh::merge([rod(0xfff4dc, 0.18, &flex), plug].into_iter().chain(pins))
        .at(0.0, -height, 0.0);
    Mesh::merge(shell.into_iter().chain(sides).chain([lead]))
}

/// Dark in the middle, with an element glowing along each side.
fn slot() -> Mesh {
    let across = [(-0.5, 0x1a0c0c), (-0.42, 0xff5a14), (-0.33, 0xffd050), (-0.2, 0x70140a)];
    Mesh::grid(2 * across.len(), 4, |column, row| {
        let mirrored = column >= across.len();
        let (x, color) = across[if mirrored { 2 * across.len() - 1 - column } else { column }];
        let z = [-0.5, -0.44, 0.44, 0.5][row];
        let color = Color::hex(if row % 3 == 0 { across[0].1 } else { color });
        let position = vec3(if mirrored { -x } else { x } * SLOT.x, 0.015, z * SLOT.y);
        Vertex { color, ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    })
}
