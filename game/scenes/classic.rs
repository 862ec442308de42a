//! The original game: one car, five lives, seven oranges, and every effect of the renderer on a key.

use crate::formats::Catalogue;
use crate::rules::{Classic, Course, Livery, Table, above};
use crate::scripts::classic::{
    Chase, ClassicHud, Driver, Fireworks, Flame, MIRROR_VIEWPORT, Switches, Wiring, mirror_outline,
};
use crate::scripts::{Car, DebugKeys, GameEffects};
use crate::world::{self, classic::Fittings};
use mm3d_engine::prelude::*;
use std::sync::Arc;

const HEADLIGHT: f32 = 9.0;

pub fn classic(catalogue: &Catalogue, effects: &GameEffects, seed: u64) -> Result<Scene> {
    let course = Arc::new(Course::new(catalogue.classic()?));
    let vehicle = Arc::new(catalogue.vehicle(Catalogue::FIRST_VEHICLE)?);
    let mut scene = Scene::with_seed(seed);
    let Fittings { suns, moon, candles, wood, bumps } = world::classic::add(&mut scene, &course)?;

    let (game, car) = (
        scene.create_entity(Classic::TAG)?,
        world::vehicles::add_car(&mut scene, &course, &vehicle, effects, Livery::numbered(1), 0)?,
    );
    scene.insert(game, Classic::default())?;
    scene.add_script(car, Driver { course: course.clone(), game })?;
    scene.add_script(car, Car::new(&course, &vehicle, 0))?;
    let dot = world::classic::dot();
    let headlights = [-1.0, 1.0]
        .into_iter()
        .map(|side| add_headlight(&mut scene, car, side, &dot))
        .collect::<Result<_>>()?;

    let (cameras, rear_view) =
        (add_cameras(&mut scene, &course.track.table, car)?, add_rear_view(&mut scene, car)?);
    let environments = world::classic::environments();
    let sky = above(course.track.road.place(0.0, 0.0) + Vec2::X * 30.0, 4.5);
    scene.add_script(game, Fireworks::new(&effects.fireworks, sky))?;
    scene.add_script(
        game,
        Switches::new(Wiring {
            cameras,
            rear_view,
            suns,
            moon,
            candles,
            headlights,
            wood,
            bumps,
            environments,
        }),
    )?;
    scene.add_script(game, ClassicHud)?;
    scene.add_script(game, DebugKeys)?;
    Ok(scene)
}

fn add_headlight(
    scene: &mut Scene,
    car: Entity,
    side: f32,
    dot: &Texture,
) -> Result<(Entity, f32)> {
    let lamp =
        scene.add_new_entity(car, if side < 0.0 { "left headlight" } else { "right headlight" })?;
    scene.transform(lamp)?.place_in_group(vec3(0.16 * side, -0.05, -0.5));
    // A beam from as low as the lamp would only graze the table, so it shines from above the bonnet.
    let beam = scene.add_new_entity(lamp, "")?;
    scene.transform(beam)?.place_in_group(vec3(0.0, 0.55, -0.2)).turn_in_group(euler_degrees(
        -11.0,
        -7.0 * side,
        0.0,
    ));
    scene.insert(beam, LightComponent::spot(Color::hex(0xfff4d8), HEADLIGHT, 14.0, 21.0))?;
    scene.add_script(lamp, Flame { light: beam, dot: dot.clone(), size: 0.34, candle: false })?;
    Ok((beam, HEADLIGHT))
}

/// From above with no perspective, from above with it, and behind the car, which is the one that starts.
fn add_cameras(scene: &mut Scene, table: &Table, car: Entity) -> Result<[Entity; 3]> {
    let least_aspect = 16.0 / 9.0;
    let mut add = |tag: &str, lens: CameraComponent, from: Vec3| -> Result<Entity> {
        let (camera, centre) = (scene.create_entity(tag)?, above(table.centre(), 0.0));
        scene
            .transform(camera)?
            .translate_to(centre + from)
            .look_at(centre + Vec3::Z * from.z * 0.1);
        scene.insert(camera, CameraComponent { near: 0.5, far: 200.0, ..lens }).map(|()| camera)
    };
    let whole_table = CameraComponent {
        least_aspect,
        ..CameraComponent::orthographic(1.08 * table.size().x / least_aspect)
    };
    let cameras = [
        add("top camera", whole_table, Vec3::Y * 40.0)?,
        add(
            "high camera",
            CameraComponent { least_aspect, ..CameraComponent::perspective(50.0) },
            vec3(0.0, 42.0, 22.0),
        )?,
        add(
            "chase camera",
            CameraComponent { least_aspect: 0.8, ..CameraComponent::perspective(54.0) },
            Vec3::ONE,
        )?,
    ];
    scene.add_script(cameras[2], Chase::new(car))?;
    scene.set_active_camera(cameras[2]).map(|()| cameras)
}

fn add_rear_view(scene: &mut Scene, car: Entity) -> Result<Entity> {
    let mirror = scene.add_new_entity(car, "rear view")?;
    scene
        .transform(mirror)?
        .place_in_group(vec3(0.0, 0.75, -0.4))
        .turn_in_group(euler_degrees(-7.0, 180.0, 0.0));
    let mask = Some(Mesh::polygon(&mirror_outline().collect::<Vec<_>>()));
    let lens = CameraComponent {
        near: 0.2,
        far: 90.0,
        viewport: MIRROR_VIEWPORT,
        mask,
        reversed: true,
        ..CameraComponent::perspective(30.0)
    };
    scene.insert(mirror, lens).map(|()| mirror)
}
