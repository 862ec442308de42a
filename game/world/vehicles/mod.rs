//! A car: one group of parts, which a single `Transform` call moves whole.

mod coachwork;
mod models;
mod wheels;

use super::modelling::oval;
use super::{DETAIL_RANGE, daylight, skies};
use crate::controls::Command;
use crate::rules::{Course, Livery, Progress, Vehicle};
use crate::scripts::{
    Bodywork, CAR_HALF_LENGTH, CAR_RADIUS, GameEffects, Movement, SkidMarks, Spray, place_on_road,
};
use mm3d_engine::assets::paint;
use mm3d_engine::prelude::*;
use models::{Axle, Design, Working};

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
    vehicle: &Vehicle,
    livery: Livery,
) -> Result<Bodywork> {
    let Design {
        body: [far, near],
        shell: plain,
        fittings,
        roundel: (spot, radius),
        axles,
        workings,
        springs,
    } = models::design(vehicle.model, livery);
    let enamel = Material { specular: 0.55, shininess: 22.0, ..skies::mirroring_the_kitchen(0.05) };
    let tag = scene.tag(car)?;
    let mut add =
        |group, name: &str, look: MeshComponent, place: Vec3, size: Vec3| -> Result<Entity> {
            let part = scene.add_new_entity(group, format!("{tag} {name}"))?;
            scene.transform(part)?.place_in_group(place).scale(size);
            scene.insert(part, look).map(|()| part)
        };

    // The shell rocks about the car's middle, so its mesh is lowered instead of its entity.
    let ground = Vec3::NEG_Y * CAR_RADIUS;
    let far = Mesh::merge(plain.iter().cloned().chain([far]));
    let near = Mesh::merge(fittings.into_iter().chain(plain).chain([near]));
    let look = detailed([far, near].map(|mesh| mesh.moved(ground)), enamel.clone());
    let shell = add(car, "shell", look, Vec3::ZERO, Vec3::ONE)?;
    let mut bodywork = Bodywork::new(shell, springs);

    let (mut numbered, mut origin) = (shell, -ground);
    for Working { name, meshes, pivot, movement } in workings {
        let part = add(shell, name, detailed(meshes, enamel.clone()), ground + pivot, Vec3::ONE)?;
        bodywork.work(part, movement, ground + pivot);
        if movement == Movement::Turret {
            (numbered, origin) = (part, pivot);
        }
    }
    add(numbered, "roundel", roundel(livery.number, radius), spot - origin, Vec3::ONE)?;

    for (index, Axle { wheel, place: [x, z], radius, width, steers }) in
        axles.into_iter().enumerate()
    {
        for (number, side) in [(2 * index + 1, -1.0), (2 * index + 2, 1.0)] {
            let (place, size) =
                (ground + vec3(side * x, radius, z), vec3(side * width, radius, radius));
            let part = add(car, &format!("wheel {number}"), wheel.look(), place, size)?;
            bodywork.work(part, Movement::Wheel { radius, steers }, place);
        }
    }
    Ok(bodywork)
}

/// The white disc with the car's number, just above its origin.
fn roundel(number: usize, radius: f32) -> MeshComponent {
    let texture = Texture::new(move || {
        let mut image = paint(64, 64, |_| Color::WHITE);
        Font::Bold.print(
            &mut image,
            &number.to_string(),
            vec2(32.0, 32.0),
            64.0,
            Color::hex(0x1c1a22),
        );
        image
    });
    let disc = Mesh::polygon(&oval(Vec2::splat(radius), 14)).moved(Vec3::Y * 0.005);
    MeshComponent {
        casts_shadow: false,
        ..MeshComponent::new(&disc, Material::default().textured(&texture))
    }
}
