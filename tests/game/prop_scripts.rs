//! Scripts that a track file puts on its props, and carrying a race over to an edited track.

use super::paddock::{Heat, KIDNEY, oval, setup};
use micro_machines::formats::read_track;
use micro_machines::rules::{CarState, Race};
use micro_machines::scenes::carry_on_racing;
use mm3d_engine::prelude::*;

#[test]
fn a_prop_runs_the_scripts_that_its_line_names_with_their_parameters() -> Result {
    let track = oval(
        "prop = [
          { kind = 'spoon', at = [20, 12], script = 'spin' },
          { kind = 'mug', at = [40, 12], script = [
            { name = 'Slide', by = [0, 4], seconds = 2 },
            { name = 'spin', Degrees-Per-Second = -90 },
          ] },
        ]",
    );
    let mut test = Harness::new(setup(track, 0).scene()?)?;
    test.wait(2.0)?.assert_pose("spoon 1").position([20.0, 0.0, 12.0]).forward(Vec3::X);
    test.assert_pose("mug 2").position([40.0, 0.0, 16.0]).forward(Vec3::Z);
    let hit = test.cast_ray(vec3(40.0, 20.0, 18.0), Vec3::NEG_Y * 30.0, |_, _| true)?;
    assert_eq!(
        hit.map(|hit| hit.entity),
        test.get_entity_by_tag("mug 2").ok(),
        "its body goes with it"
    );
    Ok(())
}

#[test]
fn a_bumper_throws_a_car_back_faster_than_a_plain_prop_does() {
    let rebound = |script: &str| {
        let mut heat = Heat::solo(
            oval(&format!("prop = [{{ kind = 'mug', at = [14, -1.3]{script} }}]")),
            true,
        );
        heat.runner.input.press(Key::ArrowUp);
        heat.until(|heat| heat.state().velocity.x < -0.5);
        -heat.state().velocity.x
    };
    assert!(rebound("") < 6.0);
    assert!((17.0..20.5).contains(&rebound(", script = { name = 'bumper', speed = 20 }")));
}

#[test]
fn a_wrong_script_or_parameter_is_named_with_its_line() {
    for (script, message) in [
        ("'spn'", "script: unknown name \"spn\"; did you mean \"spin\"?"),
        ("{ name = 'slide', second = 2 }", "unknown key \"second\"; did you mean \"seconds\"?"),
        ("{ name = 'slide', seconds = 0 }", "seconds: found 0, expected a number from 0.5 to 600"),
        ("{ speed = 2 }", "the key \"name\" is missing"),
        ("[['spin']]", "expected a name in quotes"),
    ] {
        let text = format!("{KIDNEY}prop = [{{ kind = 'mug', at = [20, 15], script = {script} }}]");
        let error = read_track(&text).unwrap_err().to_string();
        assert!(error.starts_with("line 5, ") && error.contains(message), "{error}");
    }
}

#[test]
fn a_race_carries_on_over_an_edited_track_from_where_its_cars_were_and_is_finished() -> Result {
    let mut old = Harness::new(setup(oval(""), 1).scene()?)?;
    old.wait(9.0)?;
    let mut new = Harness::new(
        setup(oval("laps = 1\nprop = [{ kind = 'mug', at = [20, 15] }]"), 1).scene()?,
    )?;
    carry_on_racing(&old, &mut new)?;
    for number in 1..=8 {
        let place =
            |scene: &Scene| scene.get::<CarState>(&format!("car {number}")).map(|car| car.place);
        assert!(place(&old)?.x > 20.0 && place(&old)?.distance(place(&new)?) < 0.01);
    }
    new.step_until(3000, |test| Ok(Race::of(test)?.over))?;
    assert!(Race::of(&new)?.standings.iter().all(|car| car.finish.is_some() && car.respawns == 0));
    Ok(())
}
