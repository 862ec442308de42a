//! Whole races, as the player meets them.

use super::paddock::Field;
use super::paddock::{Heat, breakfast, oval, setup};
use crate::pictures::{assert_golden, offscreen};
use micro_machines::rules::{
    COUNTDOWN_TICKS, Course, Difficulty, Race, Surface, Track, Trouble, above,
};
use micro_machines::scripts::{Fades, place_car};
use mm3d_engine::frame::Frame;
use mm3d_engine::input::InputEvent;
use mm3d_engine::math::uvec2;
use mm3d_engine::prelude::*;

fn with_player(track: Track) -> Heat {
    Heat::new(Field { player: true, ..setup(track, 1) })
}

/// A change here changes every replay. It must hold in every build and on every platform.
#[test]
fn twenty_seconds_of_the_breakfast_race_reach_the_pinned_state_drawn_or_not_and_across_rollbacks()
-> Result {
    let (mut plain, mut rolled) =
        (Heat::new(setup(breakfast(), 1)).runner, Heat::new(setup(breakfast(), 1)).runner);
    plain.steps(1200)?;
    assert_eq!(format!("{:016x}", plain.scene.state_hash()), "3682427e3a959306");
    for round in 0..12 {
        let snapshot = rolled.scene.snapshot()?;
        rolled.steps(8)?;
        rolled.scene.restore(&snapshot)?;
        rolled.steps(100)?;
        rolled.draw(&mut Frame::new(uvec2(100 + 90 * round, 360), Quality::Medium))?;
    }
    assert_eq!(rolled.scene.state_hash(), plain.scene.state_hash());
    Ok(())
}

#[test]
fn nobody_moves_until_the_countdown_ends() {
    let mut heat = with_player(breakfast());
    let start = heat.state().place;
    heat.hold(&[Key::ArrowUp, Key::ArrowLeft], COUNTDOWN_TICKS);
    assert!(heat.state().place.distance(start) < 0.01);
    heat.hold(&[Key::ArrowUp], 20);
    assert!(heat.state().place.distance(start) > 0.4);
}

#[test]
fn a_race_with_a_player_who_never_moves_ends_once_the_others_are_home_and_gives_that_player_no_time()
 {
    let results = with_player(Track { laps: 1, ..breakfast() }).finish();
    let (last, others) = results.split_last().unwrap();
    assert!(last.human && last.finish.is_none() && last.best_lap.is_none());
    assert!(others.iter().map(|entrant| entrant.finish.unwrap()).is_sorted());
}

#[test]
fn a_player_who_is_winning_back_lost_ground_is_waited_for() {
    let mut heat = Heat::new(Field {
        player: true,
        cars: 2,
        difficulty: Difficulty::Hard,
        ..setup(oval("laps=1"), 0)
    });
    heat.hold(&[Key::ArrowUp], COUNTDOWN_TICKS + 400);
    heat.hold(&[Key::ArrowDown], 1000);
    assert!(heat.progress().is_going_the_wrong_way());
    for _ in 0..50 {
        heat.hold(&[Key::ArrowUp], 20);
        heat.hold(&[], 10);
        if heat.progress().distance > 65.0 {
            break;
        }
    }
    assert!(heat.race().standings[0].finish.is_some() && !heat.race().over);
}

#[test]
fn a_lone_player_who_never_moves_is_waited_for_but_not_for_ever() {
    let mut heat = Heat::solo(oval(""), true);
    assert!((170.0..190.0).contains(&heat.until(|heat| heat.race().over)));
}

/// Steers by whole key presses towards the road ahead, on what it saw `delay` steps ago.
fn play(heat: &mut Heat, track: &Track, delay: usize, top_speed: f32) -> usize {
    let mut seen = std::collections::VecDeque::new();
    heat.until(|heat| {
        let (car, along) = (heat.state(), heat.progress().location.along);
        let way = track.road.place(along + 2.5 + 0.45 * car.velocity.length(), 0.0) - car.place;
        // People allow for the turning that they have already asked for.
        let pending: f32 = seen.iter().map(|&steer: &f32| steer * 0.03).sum();
        let bearing = car.heading.angle_to(way) - pending;
        seen.push_back(if bearing.abs() > 0.14 { bearing.signum() } else { 0.0 });
        let steer = if seen.len() > delay { seen.pop_front().unwrap() } else { 0.0 };
        for (key, down) in [
            (Key::ArrowUp, car.velocity.length() < top_speed),
            (Key::ArrowLeft, steer < 0.0),
            (Key::ArrowRight, steer > 0.0),
        ] {
            if down { heat.runner.input.press(key) } else { heat.runner.input.release(key) }
        }
        Race::of(&heat.runner.scene).unwrap().over
    });
    let results = heat.race().standings;
    results.iter().position(|entrant| entrant.human && entrant.finish.is_some()).unwrap() + 1
}

#[test]
fn slow_reactions_and_no_brakes_win_on_easy_and_lose_on_hard_and_the_last_car_is_waited_for() {
    let place = |difficulty, top_speed| {
        play(
            &mut Heat::new(Field { player: true, difficulty, ..setup(breakfast(), 2) }),
            &breakfast(),
            15,
            top_speed,
        )
    };
    assert_eq!(place(Difficulty::Easy, 10.0), 1);
    assert!((2..=6).contains(&place(Difficulty::Normal, 20.0)));
    assert!(place(Difficulty::Hard, 20.0) > 3);
    assert_eq!(place(Difficulty::Hard, 6.0), 8);
}

#[test]
fn a_car_that_leaves_the_table_is_driving_again_within_a_second_and_a_half() {
    let mut heat = Heat::solo(oval("table={from=[-60,-4],to=[110,45]}"), true);
    heat.hold(&[Key::ArrowUp], 60);
    heat.hold(&[Key::ArrowUp, Key::ArrowLeft], 25);
    heat.until(|heat| heat.state().surface.is_none());
    let distance = heat.progress().distance;
    let seconds = heat
        .until(|heat| heat.progress().trouble.is_some_and(|(trouble, _)| trouble == Trouble::Fell))
        + heat.until(|heat| heat.progress().respawns == 1 && heat.height() < 0.3);
    assert!(seconds < 1.5 && heat.progress().distance <= distance, "{seconds}");
    assert!(heat.state().heading.x > 0.99);
}

#[test]
fn a_car_that_is_put_back_before_the_toast_clears_the_jam_from_rest() -> Result {
    let (course, mut heat) = (Course::new(breakfast()), Heat::solo(breakfast(), true));
    let (road, foot) = (&course.track.road, course.track.ramps[0]);
    let along = foot - course.way_back_to_safety(foot);
    place_car(
        &mut heat.runner.scene,
        heat.car,
        road.place(along, 0.0),
        road.direction(along),
        0.0,
    )?;
    heat.runner.input.press(Key::ArrowUp);
    heat.until(|heat| {
        assert_ne!(heat.state().surface, Some(Surface::Jam));
        heat.progress().location.along > foot + 14.0
    });
    Ok(())
}

#[test]
fn space_puts_the_car_back_and_so_does_pushing_at_a_wall_for_long() {
    let mut heat = Heat::solo(oval("prop=[{kind='cereal-box',at=[20,-2],turn=90}]"), true);
    heat.runner.input.press(Key::ArrowUp);
    assert!(heat.until(|heat| heat.progress().respawns == 1) < 8.0);
    heat.hold(&[Key::Space], 1);
    assert!(heat.until(|heat| heat.progress().respawns == 2) < 1.0);
}

#[test]
fn pausing_by_key_or_by_losing_focus_stops_the_race_and_changes_nothing_in_it() -> Result {
    let (mut paused, mut plain) = (with_player(breakfast()), with_player(breakfast()));
    paused.runner.steps(300)?;
    paused.runner.input.push(InputEvent::FocusLost);
    paused.runner.steps(50)?;
    assert_eq!((paused.runner.scene.is_paused(), paused.runner.scene.tick()), (true, 301));
    for key in [Key::Enter, Key::Escape, Key::KeyP] {
        paused.hold(&[key], 40);
    }
    plain.runner.steps(paused.runner.scene.tick())?;
    assert_eq!(
        (paused.runner.scene.tick(), paused.runner.scene.state_hash()),
        (380, plain.runner.scene.state_hash())
    );
    Ok(())
}

#[test]
fn one_key_restarts_at_once_and_the_menu_restarts_and_quits() {
    let mut heat = with_player(breakfast());
    let start = heat.runner.scene.state_hash();
    for keys in [&[Key::KeyR][..], &[Key::Backspace], &[Key::Escape, Key::ArrowDown, Key::Enter]] {
        heat.hold(&[Key::ArrowUp], 300);
        keys.iter().for_each(|&key| heat.hold(&[key], 1));
        assert_eq!((heat.runner.scene.state_hash(), heat.runner.scene.is_paused()), (start, false));
    }
    [Key::Escape, Key::ArrowUp, Key::Enter].iter().for_each(|&key| heat.hold(&[key], 1));
    assert!(heat.runner.is_quitting());
}

#[test]
fn the_camera_always_shows_the_car_and_the_next_one_point_two_seconds_of_road_in_any_window()
-> Result {
    let track = Track { laps: 1, ..breakfast() };
    let mut heat =
        Heat::new(Field { cars: 1, difficulty: Difficulty::Hard, ..setup(track.clone(), 0) });
    let mut frames = [uvec2(1280, 720), uvec2(600, 900)].map(|size| Frame::new(size, Quality::Low));
    while !heat.race().over {
        heat.runner.steps(3)?;
        let (car, along) = (heat.state(), heat.progress().location.along);
        let ahead = |tenths: u8| {
            track.road.place(along + car.velocity.length() * f32::from(tenths) / 10.0, 0.0)
        };
        for frame in &mut frames {
            heat.runner.draw(frame)?;
            for place in (0..=12).map(ahead).chain([car.place]) {
                let shown = frame.view().project(above(place, 0.0)).unwrap();
                assert!(
                    shown.min_element() >= 0.0 && shown.max_element() <= 1.0,
                    "{shown} at {along}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn a_prop_between_the_camera_and_the_car_fades_and_comes_back() -> Result {
    let mut heat = Heat::solo(oval("prop=[{kind='cereal-box',at=[16,0],turn=90}]"), true);
    place_car(&mut heat.runner.scene, heat.car, vec2(20.0, 0.0), Vec2::X, 0.0)?;
    heat.runner.steps(60)?;
    let opacity = |scene: &Scene| {
        let prop = scene.entities().find(|&entity| scene.has::<Fades>(entity)).unwrap();
        scene
            .get::<MeshComponent>(scene.parts(prop).unwrap().next().unwrap())
            .unwrap()
            .material
            .color
            .a
    };
    assert!(opacity(&heat.runner.scene) < 100);
    heat.hold(&[Key::ArrowUp], 150);
    assert_eq!(opacity(&heat.runner.scene), 255);
    Ok(())
}

#[test]
fn the_grid_the_jump_the_pause_menu_and_the_results_match_their_golden_pictures() -> Result {
    let Some(mut offscreen) = offscreen(640, 360) else { return Ok(()) };
    offscreen.frame.quality = Quality::Low;
    let mut heat = with_player(Track { laps: 1, ..breakfast() });
    heat.runner.steps(75)?;
    assert_golden("race-grid", &offscreen.picture(&heat.runner.scene)?);
    heat.hold(&[Key::ArrowUp], 350);
    assert_golden("race-jump", &offscreen.picture(&heat.runner.scene)?);
    heat.hold(&[Key::Escape], 1);
    assert_golden("race-paused", &offscreen.picture(&heat.runner.scene)?);
    heat.hold(&[Key::Enter], 1);
    heat.finish();
    assert_golden("race-results", &offscreen.picture(&heat.runner.scene)?);
    Ok(())
}
