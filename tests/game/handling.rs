//! How the car answers its driver.

use super::paddock::{Heat, oval, vehicle};
use micro_machines::controls::Command;
use micro_machines::rules::{CarState, Surface};
use micro_machines::scripts::{Hoop, place_car};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;

/// Drives until `done`, and says how many seconds that took.
#[track_caller]
fn drive(car: &mut CarState, [throttle, steer]: [f32; 2], done: impl Fn(&CarState) -> bool) -> f32 {
    let vehicle = vehicle();
    let mut step =
        |_: &u32| done(car) || (car.drive(&vehicle, Command::new(throttle, steer), STEP), false).1;
    (0..1200).find(&mut step).expect("it never happened") as f32 * STEP
}

fn after(mut car: CarState, [throttle, steer]: [f32; 2], seconds: f32) -> CarState {
    let vehicle = vehicle();
    (0..(seconds / STEP).round() as u32)
        .for_each(|_| car.drive(&vehicle, Command::new(throttle, steer), STEP));
    car
}

fn flat_out(surface: Surface) -> CarState {
    after(
        CarState { surface: Some(surface), ..CarState::at_rest(Vec2::ZERO, Vec2::X) },
        [1.0, 0.0],
        10.0,
    )
}

#[test]
fn it_nears_top_speed_within_two_seconds_stops_within_one_and_then_reverses() {
    let mut car = CarState::at_rest(Vec2::ZERO, Vec2::X);
    assert!(drive(&mut car, [1.0, 0.0], |car| car.forward_speed() > 11.9) < 2.0);
    assert!(drive(&mut car, [-1.0, 0.0], |car| car.forward_speed() <= 0.0) < 0.7);
    assert!((after(car, [-1.0, 0.0], 4.0).forward_speed() + 5.0).abs() < 0.05);
    assert_eq!(after(flat_out(Surface::Road), [0.0, 0.0], 4.0).velocity, Vec2::ZERO);
}

#[test]
fn steering_is_quick_a_tap_does_not_slide_and_reverse_steers_like_a_real_car() {
    let tapped = after(flat_out(Surface::Road), [1.0, 1.0], 0.1);
    assert!(tapped.heading.y > 0.12 && tapped.slip() < 0.2);
    let reversing = after(CarState::at_rest(Vec2::ZERO, Vec2::X), [-1.0, 0.0], 1.0);
    assert!(after(reversing, [-1.0, 1.0], 0.3).heading.y < -0.3);
}

#[test]
fn full_lock_holds_a_steady_slide_that_keeps_its_speed_and_never_spins() {
    let sliding = after(flat_out(Surface::Road), [1.0, 1.0], 1.0);
    for seconds in [0.0, 1.0, 5.0, 20.0] {
        let car = after(sliding, [1.0, 1.0], seconds);
        assert!(
            (0.4..0.8).contains(&car.slip()) && car.velocity.length() > 9.5,
            "{} at {}",
            car.slip(),
            car.velocity.length()
        );
    }
}

#[test]
fn letting_go_ends_a_slide_and_opposite_lock_catches_it_sooner() {
    let sliding = after(flat_out(Surface::Road), [1.0, 1.0], 1.5);
    let caught = |steer| drive(&mut sliding.clone(), [1.0, steer], |car| car.slip() < 0.08);
    assert!(
        caught(-1.0) < 0.7 * caught(0.0) && caught(0.0) < 0.45,
        "{} {}",
        caught(-1.0),
        caught(0.0)
    );
}

#[test]
fn crumbs_butter_and_jam_slow_it_and_milk_takes_its_grip_for_a_moment_longer_than_it_is_on_it() {
    let speeds = [Surface::Road, Surface::Crumbs, Surface::Butter, Surface::Jam]
        .map(|on| flat_out(on).forward_speed());
    assert!(speeds.is_sorted_by(|a, b| a > &(b + 0.5)), "{speeds:?}");
    let turned = |car: CarState| after(car, [1.0, 1.0], 0.3).velocity.to_angle();
    let (dry, wet) = (flat_out(Surface::Road), flat_out(Surface::Milk));
    let just_off = CarState { surface: Some(Surface::Road), ..wet };
    assert!(turned(wet) < 0.3 * turned(dry) && turned(just_off) < 0.8 * turned(dry));
}

#[test]
fn arrow_keys_and_wasd_drive_alike_and_one_transform_carries_every_part() -> Result {
    let run = |keys: [Key; 4]| {
        let mut heat = Heat::solo(oval(""), true);
        heat.hold(&keys[..1], 60);
        heat.hold(&keys[..2], 6);
        heat.hold(&keys[2..], 9);
        heat
    };
    let arrows = run([Key::ArrowUp, Key::ArrowRight, Key::ArrowLeft, Key::ArrowDown]);
    assert_eq!(arrows.state(), run([Key::KeyW, Key::KeyD, Key::KeyA, Key::KeyS]).state());
    assert!(arrows.state().place.x > 3.0);

    let Heat { runner: Runner { scene, .. }, car } = arrows;
    let parts: Vec<Entity> = scene.parts(car)?.collect();
    let places = |scene: &Scene| {
        parts.iter().map(|&part| scene.pose(part).unwrap().position).collect::<Vec<_>>()
    };
    let before = places(&scene);
    scene.transform(car)?.translate(Vec3::Y * 3.0);
    assert!(
        parts.len() > 5
            && places(&scene)
                .iter()
                .zip(before)
                .all(|(now, was)| now.abs_diff_eq(was + Vec3::Y * 3.0, 1e-5))
    );
    Ok(())
}

#[test]
fn a_wall_turns_the_car_along_it_and_never_catches_it() -> Result {
    for degrees in [15f32, 30.0, 45.0] {
        let mut heat = Heat::solo(
            oval("prop=[{kind='spilt-cereal',at=[8,5]},{kind='spilt-cereal',at=[17,5]}]"),
            true,
        );
        let heading = Vec2::from_angle(degrees.to_radians());
        place_car(&mut heat.runner.scene, heat.car, vec2(7.0, 1.2) - heading * 4.0, heading, 0.0)?;
        heat.runner.input.press(Key::ArrowUp);
        assert!(heat.until(|heat| heat.state().place.x > 12.0) < 1.8);
        assert!(
            heat.state().heading.y < 0.2 && heat.state().forward_speed() > 8.0,
            "{degrees}: {:?}",
            heat.state()
        );
    }
    Ok(())
}

#[test]
fn hoops_lie_still_until_they_are_hit_and_then_scatter_without_stopping_the_car() -> Result {
    let mut heat = Heat::solo(oval(""), true);
    let hoops = |scene: &Scene| -> Vec<Vec3> {
        scene
            .entities()
            .filter(|&entity| scene.has::<Hoop>(entity))
            .map(|hoop| scene.pose(hoop).unwrap().position)
            .collect()
    };
    let before = hoops(&heat.runner.scene);
    heat.hold(&[Key::ArrowUp], 90);
    assert_eq!(hoops(&heat.runner.scene), before);
    heat.hold(&[Key::ArrowUp, Key::ArrowLeft], 5);
    heat.hold(&[Key::ArrowUp], 100);
    let scattered = hoops(&heat.runner.scene)
        .iter()
        .zip(&before)
        .filter(|(now, was)| now.distance(**was) > 1.0)
        .count();
    assert!(scattered >= 3 && heat.state().forward_speed() > 6.0, "{scattered} {:?}", heat.state());
    Ok(())
}

#[test]
fn a_ramp_throws_the_car_into_the_air_and_it_lands_level_at_speed() {
    let mut heat = Heat::solo(oval("ramp=[{at=[20,0]}]"), true);
    heat.runner.input.press(Key::ArrowUp);
    heat.until(|heat| heat.state().surface.is_none());
    assert!(heat.height() > 1.3);
    assert!(heat.until(|heat| heat.state().surface.is_some()) > 0.3);
    heat.runner.steps(20).unwrap();
    assert!(
        heat.state().forward_speed() > 11.0
            && heat.runner.scene.pose(heat.car).unwrap().up().y > 0.999
    );
}
