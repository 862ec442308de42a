//! A car: one group of parts, which a single `Transform` call moves whole.

mod car_model;

use super::modelling::Modelling;
use super::{DETAIL_RANGE, daylight, skies};
use crate::controls::Command;
use crate::rules::{Course, Livery, Progress, Vehicle};
use crate::scripts::{
    Bodywork, CAR_HALF_LENGTH, CAR_RADIUS, GameEffects, SkidMarks, Spray, WHEEL_RADIUS, WHEELS,
    place_on_road,
};
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

/// Every car has the same wheels, so they are all drawn together.
static WHEEL: LazyLock<MeshComponent> =
    LazyLock::new(|| detailed([6, 10].map(car_model::wheel), Material::default()));

fn detailed([far, near]: [Mesh; 2], material: Material) -> MeshComponent {
    MeshComponent { distant: Some((DETAIL_RANGE, far)), ..MeshComponent::new(&near, material) }
}

/// Adds the car with this number, from 1, at its place on the grid. It has no driver yet.
pub fn add_car(
    scene: &mut Scene,
    course: &Course,
    vehicle: &Vehicle,
    effects: &GameEffects,
    livery: Livery,
    slot: usize,
) -> Result<Entity> {
    let car = scene.create_entity(format!("car {}", livery.number))?;
    let bodywork = add_model(scene, car, vehicle, livery)?;
    // Round and slippery, so that it slides off whatever it hits and can never be turned over.
    let shape = Shape::Capsule {
        ends: [-1.0, 1.0].map(|end| Vec3::Z * end * (CAR_HALF_LENGTH - CAR_RADIUS)),
        radius: CAR_RADIUS,
    };
    scene.add_body(
        car,
        Body {
            mass: vehicle.mass,
            friction: 0.0,
            bounce: 0.45,
            tumbles: false,
            ..Body::dynamic(shape)
        },
    )?;
    let start = course.track.road.grid_slot(slot);
    place_on_road(scene, car, &course.track.road, start, 0.0)?;
    scene.insert(car, Progress::new(start))?;
    scene.insert(car, Command::default())?;
    scene.insert(car, vehicle.clone())?;
    scene.insert(car, BlobShadowComponent { height: -0.04, ..daylight::blob(vec2(0.98, 1.5)) })?;
    scene.add_script(car, bodywork)?;
    scene.add_script(car, SkidMarks::default())?;
    Spray::fit(scene, car, effects).map(|()| car)
}

/// Gives `car` a vehicle's looks and nothing else, as its parts. The script moves them to suit its `CarState`.
pub fn add_model(
    scene: &mut Scene,
    car: Entity,
    _vehicle: &Vehicle,
    livery: Livery,
) -> Result<Bodywork> {
    let (tag, number) = (scene.tag(car)?, livery.number);
    let enamel = Material { specular: 0.55, shininess: 22.0, ..skies::mirroring_the_kitchen(0.05) };

    // The shell rocks about the car's middle, so its mesh is lowered instead of its entity.
    let shell = scene.add_new_entity(car, format!("{tag} shell"))?;
    let body =
        car_model::shell(livery.paint, livery.stripe).map(|mesh| mesh.at(0.0, -CAR_RADIUS, 0.0));
    scene.insert(shell, detailed(body, enamel))?;
    let roundel = scene.add_new_entity(shell, format!("{tag} roundel"))?;
    scene.insert(roundel, car_model::roundel(number))?;
    scene.transform(roundel)?.translate(Vec3::NEG_Y * CAR_RADIUS);

    let mut wheels = [car; 4];
    for (index, (entity, place)) in wheels.iter_mut().zip(WHEELS).enumerate() {
        *entity = scene.add_new_entity(car, format!("{tag} wheel {}", index + 1))?;
        scene.insert(*entity, WHEEL.clone())?;
        let outward = vec3(place.x.signum(), 1.0, 1.0);
        scene
            .transform(*entity)?
            .translate(vec3(place.x, WHEEL_RADIUS - CAR_RADIUS, place.y))
            .scale(outward);
    }

    Ok(Bodywork::new(shell, wheels))
}
