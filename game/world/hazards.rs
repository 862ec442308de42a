//! What lies in wait on the road: spills, ramps of toast, and rolling oranges.

use super::modelling::Modelling;
use super::props::{food, fruit};
use super::{add_still, daylight, layer, skies};
use crate::rules::{
    ORANGE_RADIUS, Orange, Patch, RAMP_HEIGHT, RAMP_SIZE, Surface, Track, above, upright,
};
use crate::scripts::Fades;
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::{atan2, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::sync::LazyLock;

const SPILL_DEPTH: f32 = 0.06;

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let group = scene.create_entity("hazards")?;
    let looks = [Surface::Milk, Surface::Butter, Surface::Jam]
        .map(|surface| (surface, spill_texture(surface)));
    for patch in &track.patches {
        let texture = looks.iter().find(|look| look.0 == patch.surface).map(|look| look.1.clone());
        add_still(
            scene,
            group,
            &spill(patch, track),
            Material { texture, specular: 0.5, ..skies::mirroring_the_kitchen(0.05) },
        )?;
    }
    add_ramps(scene, group, track)
}

/// An orange at the start of its path, and its part that turns. Nothing moves it yet.
pub fn add_orange(scene: &mut Scene, path: Orange) -> Result<(Entity, Entity)> {
    static LOOK: LazyLock<(MeshComponent, BlobShadowComponent)> =
        LazyLock::new(|| (fruit::orange(), daylight::round_blob(2.9 * ORANGE_RADIUS)));
    let orange = scene.create_entity("")?;
    scene.transform(orange)?.translate_to(above(path.from, ORANGE_RADIUS));
    let peel = scene.add_new_entity(orange, "")?;
    scene.insert(peel, LOOK.0.clone())?;
    scene.insert(orange, LOOK.1.clone())?;
    scene.insert(orange, Fades::default())?;
    // Upright sides push a car away. A ball's underside would press it into the table.
    let shape = Shape::Capsule {
        ends: [Vec3::NEG_Y * ORANGE_RADIUS, Vec3::Y * 0.2],
        radius: 0.84 * ORANGE_RADIUS,
    };
    scene.add_body(orange, Body { bounce: 1.0, ..Body::moving(shape) })?;
    Ok((orange, peel))
}

/// A puddle with a rounded lip.
fn spill(patch: &Patch, track: &Track) -> Mesh {
    const SIDES: usize = 40;
    // Each ring's distance in from the edge, height, lean and shade.
    let rings = [
        (f32::MAX, 1.0, 0.0, 1.0),
        (0.3, 1.0, 0.0, 1.0),
        (0.1, 0.8, 0.55, 1.0),
        (0.0, 0.0, 1.6, 0.8),
    ];
    Mesh::grid(SIDES + 1, rings.len(), |side, ring| {
        let (out, (inset, height, lean, shade)) =
            (Vec2::from_angle(-TAU * (side % SIDES) as f32 / SIDES as f32), rings[ring]);
        let place = track.table.clamp(patch.at + out * (patch.reach(out) - inset).max(0.0));
        let position = above(place, layer::SHADOW.lerp(SPILL_DEPTH, height));
        Vertex {
            color: Color::WHITE.shaded(shade),
            ..Vertex::new(position, above(out * lean, 1.0).normalize(), place / 7.0)
        }
    })
}

fn spill_texture(surface: Surface) -> Texture {
    Texture::tiling(move || {
        paint(256, 256, |at| {
            let swirl = Noise(1).fractal(at, [4, 4], 2);
            let (away, chance) = Noise(2).spot(at, [9, 9]);
            let spot = |radius: f32| smoothstep(radius, radius - 0.04, away.length());
            match surface {
                Surface::Jam => Color::hex(0x8f0c28)
                    .mix(Color::hex(0xdc2a3c), 2.0 * swirl - 0.5)
                    .mix(Color::hex(0xff9a8c), 0.7 * smoothstep(0.03, 0.0, (swirl - 0.62).abs()))
                    .mix(Color::hex(0xffd27a), spot(0.1) * f32::from(chance > 0.4)),
                Surface::Butter => Color::hex(0xf7cf4a).mix(
                    Color::hex(0xfff2a8),
                    Noise(3).fractal(at + 0.12 * swirl, [3, 22], 2) * 1.6 - 0.3,
                ),
                _ => Color::WHITE
                    .mix(Color::hex(0xdfe8f2), 1.3 * swirl - 0.45)
                    .shaded(1.0 - 0.1 * (spot(0.16) - spot(0.12)) * f32::from(chance > 0.7)),
            }
        })
    })
}

/// Each is a slice of toast, propped on sugar cubes.
fn add_ramps(scene: &mut Scene, group: Entity, track: &Track) -> Result {
    let slope = atan2(RAMP_HEIGHT, RAMP_SIZE.y).to_degrees();
    let length = vec2(RAMP_HEIGHT, RAMP_SIZE.y).length();
    let mut toast = food::toast(vec2(RAMP_SIZE.x, length));
    toast.mesh =
        toast.mesh.at(0.0, -food::TOAST_THICKNESS, -0.1 - length / 2.0).tilted(slope, 0.0, 0.0);
    let cubes = Mesh::merge(
        [-1.7, 0.0, 1.7]
            .map(|x| food::sugar_cube().tilted(0.0, 9.0 * x, 0.0).at(x, 0.0, 0.7 - RAMP_SIZE.y)),
    );
    let wedge = [[0.0, 0.0], [0.0, -RAMP_SIZE.y], [RAMP_HEIGHT, -RAMP_SIZE.y]];
    let corners: Vec<Vec3> =
        wedge.iter().flat_map(|&[y, z]| [-0.5, 0.5].map(|x| vec3(x * RAMP_SIZE.x, y, z))).collect();

    for &foot in &track.ramps {
        let (place, direction) =
            (track.road.place(foot, 0.0), track.road.direction(foot + RAMP_SIZE.y / 2.0));
        let rotation = upright(direction);
        let ramp = scene.create_entity("")?;
        scene.transform(ramp)?.translate_to(above(place, 0.0)).rotate_to(rotation);
        scene.add_body(ramp, Body { bounce: 0.0, ..Body::fixed(Shape::Hull(corners.clone())) })?;
        add_still(scene, ramp, &toast.mesh, toast.material.clone())?;
        add_still(scene, ramp, &cubes, Color::WHITE)?;
        let shadow =
            daylight::bake(Mesh::merge([toast.mesh.clone(), cubes.clone()]).turned(rotation));
        daylight::lay(scene, group, &shadow, place, &track.table)?;
    }
    Ok(())
}
