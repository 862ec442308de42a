//! What each moving hazard does to a car, and how rivals cope with them.

use super::paddock::{Field, Heat, oval, setup};
use micro_machines::formats::Catalogue;
use micro_machines::rules::{CarState, Course, Difficulty, Hazard, Progress, above};
use micro_machines::scripts::{CAR_RADIUS, place_car};
use mm3d_engine::prelude::*;

/// A car with nobody at the keys, on the oval with these hazards, going along +X at `speed` from `place`.
fn meeting(hazards: &str, place: Vec2, speed: f32) -> Result<Heat> {
    let (course, mut heat) = (Course::new(oval(hazards)), Heat::solo(oval(hazards), true));
    let at = course.track.road.nearest(place, 10.0).ok_or("not near the road")?;
    let scene = &mut heat.runner.scene;
    place_car(scene, heat.car, place, Vec2::X, 0.0)?;
    scene.insert(heat.car, Progress::part_way(&course, at))?;
    scene.motion(heat.car)?.set_velocity(above(Vec2::X * speed, 0.0))?;
    Ok(heat)
}

#[test]
fn the_toaster_throws_a_slow_car_and_a_fast_one_to_the_same_place() -> Result {
    let track = Catalogue::default().track("toaster")?;
    let toaster = track
        .hazards
        .iter()
        .find_map(|it| if let Hazard::Toaster(it) = it { Some(*it) } else { None });
    let toaster = toaster.ok_or("no toaster")?;
    for difficulty in [Difficulty::Easy, Difficulty::Hard] {
        let vehicle = Catalogue::default().vehicle(if difficulty == Difficulty::Easy {
            "tank"
        } else {
            "formula"
        })?;
        let (mut heat, mut peak) =
            (Heat::new(Field { cars: 1, vehicle, difficulty, ..setup(track.clone(), 0) }), 0.0f32);
        heat.until(|heat| heat.height() > toaster.top.y + 2.0);
        heat.until(|heat| {
            peak = peak.max(heat.height());
            heat.state().surface.is_some()
        });
        assert!(
            peak > toaster.top.y + 5.0 && heat.state().place.distance(toaster.target.xz()) < 2.5
        );
        heat.runner.steps(60)?;
        assert_eq!((heat.progress().respawns, heat.progress().trouble), (0, None));
    }
    Ok(())
}

#[test]
fn a_pocket_returns_a_car_from_another_ahead_or_behind_and_that_is_no_respawn() -> Result {
    for (exit, landing, gains) in
        [([60, 36], vec2(52.0, 30.0), true), ([5, -6], vec2(12.0, 0.0), false)]
    {
        let pockets = format!("pocket=[{{at=[40,0],to={exit:?}}},{{at={exit:?}}}]");
        let mut heat = meeting(&pockets, vec2(34.0, 0.0), 10.0)?;
        let before = heat.progress().distance;
        heat.until(|heat| heat.progress().carried > 0.0);
        assert!(heat.until(|heat| heat.progress().carried == 0.0) < 3.0);
        heat.runner.steps(20)?;
        let (progress, pose) = (heat.progress(), heat.runner.scene.pose(heat.car)?);
        assert!(pose.position.xz().distance(landing) < 5.0 && pose.scale == Vec3::ONE, "{pose:?}");
        assert!((progress.distance - before).abs() > 15.0 && (progress.distance > before) == gains);
        assert_eq!((progress.respawns, progress.trouble), (0, None));
    }
    Ok(())
}

#[test]
fn a_pocket_that_carries_a_car_back_over_the_line_gives_it_no_second_lap() -> Result {
    let mut heat = Heat::solo(oval("pocket=[{at=[20,9],to=[-22,-6]},{at=[-22,-6]}]"), false);
    heat.until(|heat| heat.progress().lap_ends.len() == 1 && heat.state().place.x > 19.0);
    place_car(&mut heat.runner.scene, heat.car, vec2(20.0, 9.0), Vec2::X, 0.0)?;
    heat.until(|heat| heat.state().place.x < -10.0);
    heat.until(|heat| heat.state().place.x > 30.0);
    assert_eq!((heat.progress().lap_ends.len(), heat.progress().respawns), (1, 0));
    Ok(())
}

#[test]
fn a_car_that_is_put_down_elsewhere_is_let_go_by_its_pocket() -> Result {
    let mut heat = meeting("pocket=[{at=[40,0]}]", vec2(40.0, 0.5), 0.0)?;
    heat.runner.steps(20)?;
    assert!(heat.runner.scene.pose(heat.car)?.scale.x < 0.6);
    place_car(&mut heat.runner.scene, heat.car, vec2(35.0, 0.0), Vec2::X, 0.0)?;
    heat.runner.steps(90)?;
    let pose = heat.runner.scene.pose(heat.car)?;
    assert!(pose.position.distance(vec3(35.0, CAR_RADIUS, 0.0)) < 0.1 && pose.scale == Vec3::ONE);
    Ok(())
}

#[test]
fn a_whirl_carries_a_still_car_round_and_in_and_gives_it_back_no_farther_on() -> Result {
    let mut heat = meeting("whirl=[{at=[40,3]}]", vec2(36.0, 1.0), 0.0)?;
    let (mut turned, mut away) = (0.0, vec2(-4.0, -2.0));
    heat.until(|heat| {
        let now = heat.state().place - vec2(40.0, 3.0);
        turned += std::mem::replace(&mut away, now).angle_to(now);
        heat.progress().carried > 0.0
    });
    assert!(turned > 2.0, "{turned}");
    heat.until(|heat| heat.progress().carried == 0.0);
    heat.runner.steps(30)?;
    assert!(heat.state().place.x < 34.0 && heat.progress().respawns == 0, "{:?}", heat.state());
    Ok(())
}

#[test]
fn a_hammer_flattens_a_car_under_it_jolts_one_beside_it_and_misses_one_farther_off() -> Result {
    for (x, expected) in [(40.3, [true, false]), (43.0, [false, true]), (47.0, [false, false])] {
        let (mut heat, mut seen) =
            (meeting("hammer=[{at=[40,0],turn=90}]", vec2(x, 0.0), 0.0)?, [false; 2]);
        for _ in 0..160 {
            heat.runner.step()?;
            seen = [
                seen[0] || heat.state().flattened > 0.0,
                seen[1] || heat.height() > CAR_RADIUS + 0.2,
            ];
        }
        assert_eq!(seen, expected, "at {x}");
    }
    Ok(())
}

#[test]
fn a_sprinklers_jet_pushes_a_car_across_the_road_and_wets_its_tyres() -> Result {
    let mut heat = meeting("sprinkler=[{at=[40,-8],turn=90,sweep=0}]", vec2(34.0, 0.0), 8.0)?;
    heat.runner.input.press(Key::ArrowUp);
    heat.until(|heat| heat.state().place.x > 40.5);
    assert!(heat.state().traction < 0.4);
    heat.until(|heat| heat.state().place.x > 48.0);
    assert!(heat.state().place.y > 0.5 && heat.state().traction == 1.0, "{:?}", heat.state());
    Ok(())
}

#[test]
fn a_ball_and_a_rolling_prop_push_a_car_out_of_their_way() -> Result {
    for mover in ["ball=[{", "mover=[{kind='pencil',gait='roll',"] {
        let mut heat =
            meeting(&format!("{mover}from=[40,-9],to=[40,5],seconds=3}}]"), vec2(40.2, -3.0), 0.0)?;
        heat.runner.steps(180)?;
        assert!(heat.state().place.distance(vec2(40.2, -3.0)) > 1.0, "{mover}");
    }
    Ok(())
}

#[test]
fn a_hard_rival_foresees_a_hammer_balls_a_rolling_pencil_a_sliding_prop_and_a_pocket() {
    let track = oval(
        "laps=4
        hammer=[{at=[25,1],turn=90,seconds=1.7},{at=[25,-1.8],turn=-90,seconds=1.7,phase=0.1}]
        ball=[{from=[50,-6],to=[50,6],seconds=1.7},{from=[64,-7],to=[64,3],seconds=2,circle=true}]
        mover=[{kind='pencil',gait='roll',from=[55,20],to=[55,40],seconds=4}]
        prop=[{kind='egg-cup',at=[30,24],script={name='slide',by=[0,12],seconds=2}}]
        pocket=[{at=[0,29]}]",
    );
    let mut heat = Heat::new(Field { cars: 1, difficulty: Difficulty::Hard, ..setup(track, 0) });
    heat.until(|heat| {
        let scene = &heat.runner.scene;
        let knocked = scene.contacts().iter().any(|(entity, contact)| {
            let heavy = !scene.has::<micro_machines::scripts::Hoop>(contact.other);
            *entity == heat.car && heavy && contact.speed > 1.0 && contact.normal.y < 0.7
        });
        let car: CarState = heat.state();
        assert!(!knocked && car.flattened == 0.0 && heat.progress().carried == 0.0, "{car:?}");
        heat.race().over
    });
    assert!(heat.race().standings[0].finish.is_some());
}

#[test]
fn a_snapshot_taken_while_a_pocket_has_a_car_carries_on_the_same() -> Result {
    let mut heat = meeting("pocket=[{at=[40,0],to=[60,36]},{at=[60,36]}]", vec2(40.0, 0.5), 0.0)?;
    heat.runner.steps(15)?;
    let mut copy = Runner::new(heat.runner.scene.snapshot()?)?;
    heat.runner.steps(200)?;
    copy.steps(200)?;
    assert!(heat.state().place.y > 25.0 && *copy.scene.get::<CarState>(heat.car)? == heat.state());
    Ok(())
}

#[test]
fn a_hard_rival_on_a_short_cut_goes_down_a_pocket_that_leads_farther_round() {
    let track = oval(
        "laps=6\nshort_cut=[{road=[[30,0],[42,-7],[58,-8],[72,0]]}]
        pocket=[{at=[50,-8],to=[50,36]},{at=[50,36]}]",
    );
    let mut heat = Heat::new(Field { cars: 1, difficulty: Difficulty::Hard, ..setup(track, 1) });
    heat.until(|heat| heat.progress().carried > 0.0 || heat.race().over);
    assert!(heat.state().place.distance(vec2(50.0, -8.0)) < 2.0);
    assert_eq!(heat.finish()[0].respawns, 0);
}
