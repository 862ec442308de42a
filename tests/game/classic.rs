//! The original game.

use crate::pictures::{assert_golden, difference, offscreen};
use micro_machines::formats::Catalogue;
use micro_machines::rules::{CarState, Classic, Progress};
use micro_machines::scenes::classic;
use micro_machines::scripts::classic::Crossing;
use micro_machines::scripts::place_car;
use mm3d_engine::input::InputEvent;
use mm3d_engine::prelude::*;

fn played(keys: &str, steps: u64) -> Result<Runner> {
    let catalogue = Catalogue::default();
    let mut runner = Runner::new(classic(&catalogue, &catalogue.game_effects()?, 0)?)?;
    runner.keys = keys.parse()?;
    runner.steps(steps).map(|()| runner)
}

fn car(runner: &Runner) -> CarState {
    *runner.scene.get(runner.scene.get_entity_by_tag("car 1").unwrap()).unwrap()
}

fn oranges(scene: &Scene) -> Vec<Entity> {
    scene.entities().filter(|&entity| scene.script::<Crossing>(entity).is_ok()).collect()
}

/// Each burst of Q coasts into the first orange's lane and waits there.
#[test]
fn a_recorded_run_loses_a_life_then_the_game_and_restarts() -> Result {
    let bursts: Vec<String> =
        (0..5).map(|life| format!("KeyQ@{}-{}", 700 * life, 700 * life + 32)).collect();
    let mut runner = played(&format!("{},KeyQ@3520-3600,KeyR@3610", bursts.join(",")), 0)?;
    let (start, fresh) = (car(&runner).place, runner.scene.state_hash());
    for lives in (0..5).rev() {
        runner.steps(700)?;
        assert_eq!(Classic::of(&runner.scene)?.lives, lives, "{:?}", car(&runner));
        assert!(car(&runner).place.distance(start) < 0.1);
    }
    runner.steps(105)?;
    assert!(Classic::of(&runner.scene)?.is_over() && car(&runner).place.distance(start) < 0.1);
    runner.steps(6)?;
    assert_eq!(
        (Classic::of(&runner.scene)?, runner.scene.state_hash()),
        (Classic::default(), fresh)
    );
    Ok(())
}

#[test]
fn falling_off_ends_the_game_with_lives_to_spare() -> Result {
    let game = Classic::of(&played("KeyQ@0-200,KeyP@0-34", 200)?.scene)?;
    assert!(game.is_over() && game.fell && game.lives == 5, "{game:?}");
    Ok(())
}

#[test]
fn q_a_o_and_p_drive_as_the_arrows_do_and_s_pauses() -> Result {
    let letters = played("KeyQ@0-30,KeyO@5-10,KeyP@15-18,KeyA@31-80", 80)?;
    assert_eq!(
        car(&letters),
        car(&played("ArrowUp@0-30,ArrowLeft@5-10,ArrowRight@15-18,ArrowDown@31-80", 80)?)
    );
    assert!(car(&letters).forward_speed() < -1.0);
    assert_eq!(
        [played("KeyS@9", 50)?.scene.tick(), played("KeyS@9,KeyS@29", 50)?.scene.tick()],
        [10, 30]
    );
    Ok(())
}

#[test]
fn seven_oranges_roll_straight_ever_faster_and_shrink_away_at_the_edge() -> Result {
    let (mut runner, table) = (played("", 0)?, Catalogue::default().classic()?.table);
    let oranges = oranges(&runner.scene);
    assert_eq!((oranges.len(), table.size().x), (7, 2.0 * table.size().y));
    let (mut speeds, mut vanished) = (Vec::new(), 0);
    for _ in 0..3600 {
        let before = runner.scene.pose(oranges[0])?;
        runner.step()?;
        let now = runner.scene.pose(oranges[0])?;
        assert!(
            (now.position.x - before.position.x).abs() < 1e-4
                && (now.scale.x - before.scale.x).abs() < 0.15
        );
        assert!(now.scale.x == 1.0 || table.margin(now.position.xz()) < 3.3);
        vanished += u32::from(now.scale.x == 0.0 && before.scale.x > 0.0);
        speeds.extend((now.scale.x == 1.0).then_some(now.position.z - before.position.z));
    }
    assert!(vanished >= 6 && speeds[speeds.len() - 1] > 2.0 * speeds[0], "{vanished}");
    Ok(())
}

#[test]
fn a_lap_scores_boosters_push_butter_drags_and_the_flag_sets_off_two_thousand_fireworks() -> Result
{
    let (mut runner, road) = (played("", 0)?, Catalogue::default().classic()?.road);
    oranges(&runner.scene).into_iter().try_for_each(|orange| runner.scene.despawn(orange))?;
    let (entity, mut fastest) = (runner.scene.get_entity_by_tag("car 1")?, 0f32);
    runner.input.press(Key::KeyQ);
    while Classic::of(&runner.scene)?.laps == 0 {
        let (state, along) = (car(&runner), runner.scene.get::<Progress>(entity)?.location.along);
        let bearing = state.heading.angle_to(road.place(along + 5.0, 0.0) - state.place);
        for (key, down) in [(Key::KeyO, bearing < -0.08), (Key::KeyP, bearing > 0.08)] {
            if down { runner.input.press(key) } else { runner.input.release(key) }
        }
        runner.step()?;
        fastest = fastest.max(state.forward_speed());
        assert!(runner.scene.tick() < 1500);
    }
    let game = Classic::of(&runner.scene)?;
    assert!(fastest > 19.0 && (740..800).contains(&game.score), "{fastest} {game:?}");
    assert!(runner.scene.time() - game.flag_passed.unwrap() < 0.05);
    let sparks = |scene: &Scene| -> usize {
        scene
            .particle_pools()
            .filter(|pool| pool.effect().bursts == 10)
            .map(|pool| pool.len())
            .sum()
    };
    runner.input.release(Key::KeyQ);
    for (steps, alight) in [(90, 2000), (150, 0)] {
        runner.steps(steps)?;
        assert_eq!(sparks(&runner.scene), alight);
    }
    runner.input.press(Key::KeyQ);

    let mut speed_from = |place: Vec2| {
        place_car(&mut runner.scene, entity, place, Vec2::NEG_Y, 0.0)?;
        runner.steps(30).map(|()| car(&runner).velocity.length())
    };
    assert!(speed_from(vec2(26.0, 1.5))? < 0.8 * speed_from(vec2(23.5, -3.0))?);
    Ok(())
}

#[test]
fn the_mouse_swings_and_zooms_the_chase_camera_and_it_eases_back() -> Result {
    let mut runner = played("", 30)?;
    let eye = |runner: &Runner| {
        runner.scene.pose(runner.scene.active_camera().unwrap()).unwrap().position
    };
    let rest = eye(&runner);
    runner.input.press(MouseButton::Left);
    [0.0, 250.0].into_iter().for_each(|x| runner.input.push(InputEvent::CursorMoved(vec2(x, 0.0))));
    runner.steps(30)?;
    let swung = eye(&runner);
    runner.input.push(InputEvent::Scrolled(-5.0));
    runner.step()?;
    let reach = |eye: Vec3| eye.xz().distance(car(&runner).place);
    assert!(swung.distance(rest) > 5.0 && reach(eye(&runner)) > 1.7 * reach(swung));
    runner.input.release(MouseButton::Left);
    runner.steps(300)?;
    assert!(eye(&runner).distance(rest) < 0.05);
    Ok(())
}

#[test]
fn each_key_changes_the_picture_by_day_and_by_night_and_changes_it_back() -> Result {
    let Some(mut offscreen) = offscreen(480, 270) else { return Ok(()) };
    offscreen.frame.quality = Quality::Low;
    let mut runner = played("KeyS@20", 21)?;
    let mut tap = |key: Key| {
        runner.input.press(key);
        runner.input.release(key);
        runner.step()?;
        // The chrome cube catches up one face a frame.
        (0..5).try_for_each(|_| offscreen.picture(&runner.scene).map(drop))?;
        offscreen.picture(&runner.scene)
    };
    for name in ["classic-night", "classic-day"] {
        let plain = tap(Key::KeyN)?;
        for [on, off] in [
            [Key::KeyC; 2],
            [Key::KeyH; 2],
            [Key::KeyF; 2],
            [Key::KeyM; 2],
            [Key::KeyB; 2],
            [Key::Digit1, Key::Digit3],
            [Key::Digit2, Key::Digit3],
            [Key::F5; 2],
        ] {
            let changed = tap(on)?;
            let slightly = plain
                .pixels()
                .zip(changed.pixels())
                .filter(|(a, b)| a[0].abs_diff(b[0]) > 3)
                .count();
            assert!(slightly > 800, "{on:?} in {name}: {slightly}");
            assert_eq!(difference(&tap(off)?, &plain), 0.0, "{on:?} in {name}");
        }
        assert_golden(name, &plain);
    }
    Ok(())
}
