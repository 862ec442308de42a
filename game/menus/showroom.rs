//! Vehicles on turntables, far below the race, each with a camera that shows it in a part of a page.

use super::Game;
use super::page::Exhibit;
use crate::rules::{Livery, MAX_CARS};
use crate::scripts::CAR_RADIUS;
use crate::world::{Modelling, vehicles};
use mm3d_engine::prelude::*;
use std::path::PathBuf;

const DEPTH: f32 = -600.0;
const SPACING: f32 = 30.0;
const RADIANS_PER_SECOND: f32 = 0.8;

/// Is on each stand's camera.
#[derive(Clone)]
struct Stand {
    number: usize,
    turntable: Entity,
    wall: Entity,
    /// The model that is on it, of which vehicle and in what paint.
    shown: Option<(Entity, PathBuf, Livery)>,
}

pub fn add(scene: &mut Scene) -> Result {
    let disc = Mesh::cylinder(0.78, 0.08, 40).at(0.0, -0.04 - CAR_RADIUS, 0.0);
    let wall = Mesh::grid(2, 2, |column, row| {
        let position = vec3(8.0 * column as f32 - 4.0, [0.2, -1.9][row], [-2.5, 1.0][row]);
        Vertex {
            color: Color::WHITE.shaded([1.0, 0.55][row]),
            ..Vertex::new(position, Vec3::Y, Vec2::ZERO)
        }
    });
    for number in 1..=MAX_CARS {
        let place = vec3(SPACING * number as f32, DEPTH, 0.0);
        let mut add = |look: MeshComponent| -> Result<Entity> {
            let entity = scene.create_entity("")?;
            scene.transform(entity)?.translate_to(place);
            scene.insert(entity, MeshComponent { casts_shadow: false, ..look }).map(|()| entity)
        };
        let turntable = add(MeshComponent::new(&disc, Color::hex(0xe9e0d2)))?;
        let wall = add(MeshComponent::new(&wall, Material::unlit(Color::WHITE)))?;
        scene.transform(turntable)?.rotate(euler_degrees(0.0, 125.0, 0.0));
        scene.add_script(turntable, |ctx: &mut Context| {
            ctx.transform()?.rotate(Quat::from_rotation_y(RADIANS_PER_SECOND * ctx.dt)).check()
        })?;

        let camera = scene.create_entity("")?;
        scene.transform(camera)?.translate_to(place + vec3(0.0, 1.15, 2.2));
        let lens =
            CameraComponent { far: 8.0, least_aspect: 1.5, ..CameraComponent::perspective(27.0) };
        scene.insert(camera, lens.looking_at(place - Vec3::Y * 0.13))?;
        scene.insert(camera, Stand { number, turntable, wall, shown: None })?;
    }
    Ok(())
}

/// Shows those exhibits and no others. One of the design's units is `unit` of the picture each way.
pub fn arrange(scene: &mut Scene, game: &Game, exhibits: &[Exhibit], unit: Vec2) -> Result {
    for camera in scene.entities_with::<Stand>() {
        let Stand { number, turntable, wall, shown } = scene.get::<Stand>(camera)?.clone();
        let lens = scene.get_mut::<CameraComponent>(camera)?;
        let Some(Exhibit { rect, vehicle, number: painted }) = exhibits.get(number - 1) else {
            lens.output = Output::Screen;
            continue;
        };
        lens.output = Output::Inset;
        lens.viewport = [rect.at(0.0, 0.0), rect.at(1.0, 1.0)].map(|corner| 0.5 + corner * unit);
        let livery = Livery::new(*painted, game.settings().colour_blind);
        if shown.as_ref().is_some_and(|shown| (&shown.1, shown.2) == (vehicle, livery)) {
            continue;
        }
        shown.into_iter().try_for_each(|(model, ..)| scene.despawn(model))?;
        let model = scene.create_entity(format!("exhibit {number}"))?;
        // A vehicle whose file is broken leaves the turntable empty, and its card says why.
        if let Ok(vehicle) = game.catalogue.vehicle(vehicle) {
            vehicles::add_model(scene, model, &vehicle, livery)?;
        }
        scene.add_script(model, move |ctx: &mut Context| {
            let Pose { position, rotation, .. } = ctx.scene.pose(turntable)?;
            ctx.transform()?.translate_to(position).rotate_to(rotation).check()
        })?;
        let Pose { position, rotation, .. } = scene.pose(turntable)?;
        scene.transform(model)?.translate_to(position).rotate_to(rotation).teleport();
        scene.get_mut::<MeshComponent>(wall)?.material.color =
            livery.paint.mix(Color::hex(0x8c8498), 0.62);
        scene.get_mut::<Stand>(camera)?.shown = Some((model, vehicle.clone(), livery));
    }
    Ok(())
}
