//! The eight vehicles: their files, their looks, and how they compare.

use super::paddock::{Field, Heat, oval, setup};
use crate::pictures::{difference, offscreen};
use micro_machines::controls::Command;
use micro_machines::formats::{Catalogue, read_vehicle};
use micro_machines::rules::{
    CarState, Course, Difficulty, Livery, Surface, Track, Vehicle, VehicleModel, above,
};
use micro_machines::scripts::place_car;
use micro_machines::world::vehicles::{add_car, add_model};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use std::sync::Arc;

const SPORTS: &str = include_str!("../../assets/vehicles/sports.toml");

fn named(name: &str) -> Vehicle {
    Catalogue::default().vehicle(name).unwrap()
}

fn all() -> Vec<Vehicle> {
    Catalogue::default().vehicles().iter().map(|name| named(name)).collect()
}

fn flat_out(vehicle: &Vehicle, surface: Surface) -> f32 {
    let mut car = CarState { surface: Some(surface), ..CarState::at_rest(Vec2::ZERO, Vec2::X) };
    (0..900).for_each(|_| car.drive(vehicle, Command::new(1.0, 0.0), STEP));
    car.forward_speed()
}

/// A scene with only a vehicle's model, tagged `car`, whose parts move.
fn showroom(vehicle: &Vehicle, state: CarState) -> Result<Scene> {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    let bodywork = add_model(&mut scene, car, vehicle, Livery::numbered(2))?;
    scene.insert(car, state)?;
    scene.add_script(car, bodywork).map(|()| scene)
}

#[test]
fn each_has_its_own_model_a_blurb_and_its_own_ratings() {
    let vehicles = all();
    let models: Vec<_> = VehicleModel::NAMES.iter().map(|&(_, model)| model).collect();
    assert_eq!(vehicles.iter().map(|vehicle| vehicle.model).collect::<Vec<_>>(), models);
    for (index, vehicle) in vehicles.iter().enumerate() {
        let bars = vehicle.ratings();
        assert!(!vehicle.blurb.is_empty() && bars.iter().all(|(_, bar)| (0.0..=1.0).contains(bar)));
        for other in &vehicles[..index] {
            let apart: f32 = other.ratings().iter().zip(bars).map(|(a, b)| (a.1 - b.1).abs()).sum();
            assert!(apart > 0.4, "{} and {}: {apart}", vehicle.name, other.name);
        }
    }
}

#[test]
fn a_file_without_the_optional_keys_is_a_sports_car_that_feels_every_surface() -> Result {
    let lines =
        SPORTS.lines().filter(|line| !line.starts_with("blurb") && !line.starts_with("model"));
    let plain = read_vehicle(&lines.collect::<Vec<_>>().join("\n"))?;
    assert_eq!(plain, Vehicle { blurb: String::new(), ..named("sports") });
    for &(_, surface) in Surface::SPILLS {
        assert_eq!(
            (plain.speed_on(surface), plain.grip_on(surface)),
            (surface.speed(), surface.grip())
        );
    }
    Ok(())
}

#[test]
fn a_mistake_in_an_optional_key_is_named_with_its_line() {
    for (text, complaint) in [
        (SPORTS.replace("\"sports\"", "\"tnak\""), "did you mean \"tank\""),
        (format!("{SPORTS}water = 1.2"), "expected a table with the keys speed, slowing, slipping"),
        (format!("{SPORTS}water = {{ sped = 1.2 }}"), "did you mean \"speed\""),
        (format!("{SPORTS}loose = {{ slowing = -1 }}"), "found -1, expected a number from 0 to 2"),
        (format!("{SPORTS}reload_seconds = 0"), "found 0, expected a number from 0.5 to 60"),
    ] {
        let error = read_vehicle(&text).unwrap_err().to_string();
        assert!(error.starts_with("line ") && error.contains(complaint), "{error}");
    }
}

#[test]
fn the_monster_truck_ignores_loose_ground_and_the_boat_is_quickest_on_water_but_slow_on_land() {
    let (monster, boat) = (named("monster"), named("boat"));
    for loose in [Surface::Crumbs, Surface::Grass, Surface::Sand] {
        assert_eq!(flat_out(&monster, loose), flat_out(&monster, Surface::Road));
        assert!(flat_out(&named("formula"), loose) < 0.75 * flat_out(&monster, loose));
    }
    for other in all().iter().filter(|&other| *other != boat) {
        assert!(
            [Surface::Water, Surface::Shallows]
                .iter()
                .all(|&on| flat_out(other, on) < flat_out(&boat, on))
        );
    }
    let on_land = flat_out(&boat, Surface::Road) / flat_out(&named("sports"), Surface::Road);
    assert!((0.85..0.98).contains(&on_land), "{on_land}");
}

#[test]
fn a_heavy_vehicle_sends_a_light_one_flying_and_is_hardly_moved_by_it() -> Result {
    let knocked = |rammer: &str, victim: &str| -> Result<f32> {
        let vehicles = [named(rammer), named(victim)];
        let mut scene = Scene::new();
        let course = Arc::new(Course::new(oval("")));
        micro_machines::world::add_track(&mut scene, &course)?;
        let effects = Catalogue::default().game_effects()?;
        let mut cars = Vec::new();
        for (slot, vehicle) in vehicles.iter().enumerate() {
            let livery = Livery::numbered(slot + 1);
            let car = add_car(&mut scene, &course, vehicle, &effects, livery, slot)?;
            place_car(&mut scene, car, vec2(10.0 + 2.0 * slot as f32, 0.0), Vec2::X, 0.0)?;
            cars.push(car);
        }
        scene.motion(cars[0])?.set_velocity(above(Vec2::X * 10.0, 0.0))?;
        (0..20).try_for_each(|_| scene.on_update(&InputHandler::default()))?;
        Ok(scene.motion(cars[1])?.velocity().x)
    };
    assert!(knocked("tank", "formula")? > 3.0 * knocked("formula", "tank")?);
    Ok(())
}

#[test]
fn every_model_is_about_one_length_long_and_has_few_triangles_from_afar() -> Result {
    for vehicle in all() {
        let scene = showroom(&vehicle, CarState::at_rest(Vec2::ZERO, Vec2::X))?;
        let (mut near, mut far, mut reach) = (0, 0, Vec3::ZERO);
        for (part, look) in scene.query::<&MeshComponent>() {
            near += look.mesh.triangles().len();
            far += look.distant.as_ref().map_or(&look.mesh, |(_, mesh)| mesh).triangles().len();
            let Pose { position, scale, .. } = scene.pose(part)?;
            let corners =
                look.mesh.vertices().iter().map(|it| (position + scale * it.position).abs());
            reach = corners.fold(reach, Vec3::max);
        }
        let name = &vehicle.name;
        assert!(near < 800 && far < 380, "{name}: {near} and {far} triangles");
        assert!((0.47..0.62).contains(&reach.z) && reach.x < 0.4, "{name}: {reach}");
    }
    Ok(())
}

#[test]
fn wheels_turret_tracks_and_propeller_move_and_a_boat_leans_into_a_bend() -> Result {
    let turning =
        CarState { steer: 1.0, velocity: Vec2::X * 6.0, ..CarState::at_rest(Vec2::ZERO, Vec2::X) };
    for (vehicle, part) in [
        ("van", "wheel 1"),
        ("van", "wheel 4"),
        ("tank", "turret"),
        ("tank", "cleats"),
        ("boat", "propeller"),
    ] {
        let (mut scene, part) = (showroom(&named(vehicle), turning)?, format!("car {part}"));
        let in_shell = |scene: &Scene| -> Result<(Quat, Vec3)> {
            let pose = scene.pose(part.as_str())?;
            let group = scene.pose(scene.group_of(part.as_str())?.ok_or("no group")?)?;
            let back = group.rotation.inverse();
            Ok((back * pose.rotation, back * (pose.position - group.position)))
        };
        let before = in_shell(&scene)?;
        (0..5).try_for_each(|_| scene.on_update(&InputHandler::default()))?;
        let after = in_shell(&scene)?;
        assert!(
            before.0.angle_between(after.0) > 0.2 || before.1.distance(after.1) > 0.02,
            "{part}"
        );
    }
    let roll = |name| -> Result<f32> {
        let vehicle = named(name);
        let mut scene = showroom(&vehicle, turning)?;
        for _ in 0..90 {
            scene.get_mut::<CarState>("car")?.drive(&vehicle, Command::new(1.0, 1.0), STEP);
            scene.on_update(&InputHandler::default())?;
        }
        Ok(scene.pose("car shell")?.up().x)
    };
    assert!(
        roll("monster")? < 2.0 * roll("formula")? && roll("formula")? < 0.0 && roll("boat")? > 0.1
    );
    Ok(())
}

#[test]
fn no_two_look_alike_from_the_driving_camera_even_in_one_livery() -> Result {
    let Some(mut offscreen) = offscreen(64, 64) else { return Ok(()) };
    let mut pictures = Vec::new();
    for vehicle in all() {
        let mut scene = showroom(&vehicle, CarState::at_rest(Vec2::ZERO, Vec2::X))?;
        let camera = scene.create_entity("camera")?;
        scene.insert(camera, CameraComponent::perspective(12.0))?;
        scene.insert(camera, LightComponent::sun(Color::WHITE, 1.0))?;
        scene.transform(camera)?.translate(vec3(0.0, 4.0, 4.0)).look_at(Vec3::ZERO);
        let picture = offscreen.picture(&scene)?;
        assert!(
            pictures.iter().all(|other| difference(other, &picture) > 0.15),
            "{}",
            vehicle.name
        );
        pictures.push(picture);
    }
    Ok(())
}

/// The better of two laps by one rival on hard, alone and with no power-ups.
fn best_lap(track: &Track, vehicle: &Vehicle) -> f32 {
    let track = Track { laps: 2, ..track.clone() };
    let field = Field {
        vehicle: vehicle.clone(),
        cars: 1,
        difficulty: Difficulty::Hard,
        ..setup(track, 0)
    };
    Heat::new(field).finish()[0].best_lap.expect("no lap was finished")
}

/// With `--nocapture` it prints the table that is in `docs/vehicles.md`.
#[test]
fn none_is_best_everywhere_and_none_is_far_behind() -> Result {
    let (catalogue, vehicles) = (Catalogue::default(), all());
    let row = |title: &str, cells: Vec<String>| println!("| {title} | {} |", cells.join(" | "));
    row("Track", vehicles.iter().map(|vehicle| vehicle.name.clone()).collect());
    println!("|---|{}", "--:|".repeat(vehicles.len()));

    let (tracks, mut behind, mut wins) = (catalogue.tracks(), [0.0; 8], [0; 8]);
    for name in &tracks {
        let track = catalogue.track(name)?;
        let laps: Vec<f32> = vehicles.iter().map(|vehicle| best_lap(&track, vehicle)).collect();
        let best = laps.iter().copied().fold(f32::MAX, f32::min);
        for (index, &lap) in laps.iter().enumerate() {
            behind[index] += 100.0 * (lap / best - 1.0) / tracks.len() as f32;
            wins[index] += usize::from(lap == best);
        }
        let cell =
            |&lap: &f32| if lap == best { format!("**{lap:.2}**") } else { format!("{lap:.2}") };
        row(&format!("`{name}`"), laps.iter().map(cell).collect());
    }
    row("Behind the best, on average", behind.iter().map(|it| format!("{it:.1}%")).collect());

    assert!(
        wins.iter().filter(|&&wins| wins > 0).count() >= 5
            && wins.iter().all(|&wins| wins <= tracks.len() / 2)
    );
    for (vehicle, behind) in vehicles.iter().zip(behind) {
        let most = if vehicle.reload_seconds.is_some() { 12.0 } else { 10.0 };
        assert!(behind < most, "{} is {behind}% behind", vehicle.name);
    }
    Ok(())
}
