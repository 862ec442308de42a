//! A garden sprinkler with a brass nozzle, its hose, and the ground that it keeps wet.

use super::{add_glossy, add_mark, disc, particles, shade};
use crate::rules::{Sprinkler, Track, upright};
use crate::scripts::hazards::Sprinkling;
use crate::scripts::sounds::{Cue, Hum};
use crate::world::looks::Look;
use crate::world::modelling::{Modelling, block, rod, turned};
use mm3d_engine::math::atan2;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;

const BRASS: u32 = 0xe8b848;
/// Where the water comes out, and how fast it is rising then.
const NOZZLE: Vec3 = vec3(0.0, 1.75, -1.1);
const RISE: f32 = 0.3;
/// The speed of the slowest drops, as a share of the fastest.
const DRIBBLE: f32 = 0.35;

pub fn add(scene: &mut Scene, sprinkler: Sprinkler, track: &Track, look: &Look) -> Result {
    let (entity, rotation, base) = (scene.create_entity("")?, upright(sprinkler.towards), base());
    scene.transform(entity)?.translate_to(sprinkler.at).rotate_to(rotation);
    let shape = Shape::Cylinder { radius: Sprinkler::RADIUS, height: 2.0 * NOZZLE.y };
    scene.add_body(entity, Body { bounce: 0.5, ..Body::fixed(shape) })?;
    add_glossy(scene, entity, &base, look)?;
    shade(scene, track, base.turned(rotation), sprinkler.at.xz())?;
    let wet = [(0.1, 0.0), (0.3, 0.22), (0.85, 0.22), (1.0, 0.0)]
        .map(|(share, alpha)| (share * sprinkler.reach, Color::hex(0x184c78).alpha(alpha)));
    let fan = disc(sprinkler.sweep.max(0.2), &wet).edited(|vertex| {
        let place = sprinkler.at + rotation * vertex.position;
        let inside =
            track.top(sprinkler.at.xz()).map_or(place.xz(), |top| top.area.clamp(place.xz()));
        vertex.position = rotation.inverse() * (vec3(inside.x, place.y, inside.y) - sprinkler.at);
    });
    add_mark(scene, entity, &fan, None)?;

    let turret = scene.create_entity("")?;
    scene.transform(turret)?.translate_to(sprinkler.at);
    add_glossy(scene, turret, &nozzle(), look)?;
    let (jet, speed) =
        (scene.add_new_entity(turret, "")?, sprinkler.reach / Sprinkler::FLIGHT_SECONDS);
    // An effect throws along its emitter's +Y.
    let levelled = Quat::from_rotation_x(-atan2(speed, RISE));
    scene.transform(jet)?.place_in_group(NOZZLE).turn_in_group(levelled);
    let water = particles::read(particles::JET)?;
    let max_velocity = speed * water.pixels_per_unit * STEP;
    let lifetime_ms = 1100.0 * Sprinkler::FLIGHT_SECONDS;
    let water = Effect { min_velocity: DRIBBLE * max_velocity, max_velocity, lifetime_ms, ..water };
    scene.insert(jet, EmitterComponent::new(water))?;
    scene.insert(turret, Hum(Cue::Sprinkler, 1.0))?;
    scene.add_script(turret, Sprinkling(sprinkler))
}

/// A green dome, with the hose leading away behind.
fn base() -> Mesh {
    let dome: &[[f32; 2]] = &[[1.4, 0.0], [1.4, 0.25], [1.05, 0.65], [0.5, 0.9]];
    let collar: &[[f32; 2]] = &[[0.5, 1.15], [0.0, 1.15]];
    let hose = [[0.0, 1.8], [0.1, 3.0], [0.8, 4.2], [2.0, 4.8], [3.4, 5.6], [4.0, 7.0], [4.1, 8.2]];
    let last = hose.len() - 1;
    let path: Vec<[f32; 3]> =
        (0..).zip(hose).map(|(i, [x, z])| [x, if i == last { -0.4 } else { 0.32 }, z]).collect();
    Mesh::merge([
        turned(12, &[(0x1f9c54, dome), (0xffd22c, collar)]),
        rod(0xff8420, 0.42, &[[0.0, 0.42, 1.0], [0.0, 0.42, 2.0]]),
        rod(0xffd22c, 0.3, &path),
    ])
    .grounded()
}

fn nozzle() -> Mesh {
    let pipe = [[0.0, 1.1, 0.0], [0.0, 1.5, 0.0], [0.0, NOZZLE.y, -0.35], NOZZLE.to_array()];
    Mesh::merge([
        rod(BRASS, 0.26, &pipe),
        rod(0xc88c28, 0.35, &[[0.0, NOZZLE.y, NOZZLE.z + 0.3], NOZZLE.to_array()]),
        rod(BRASS, 0.1, &[[0.0, 1.6, 0.0], [0.0, 2.5, 0.0]]),
        block(BRASS, [0.2, 0.22, 2.0], 0.08).tilted(0.0, 18.0, 0.0).at(0.0, 2.4, 0.1),
    ])
}
