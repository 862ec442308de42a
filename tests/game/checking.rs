//! The AI's verdict on a track, and the `check` command.

use super::command_line::{Sandbox, assert_fails};
use super::paddock::{Heat, KIDNEY, oval};
use micro_machines::editor::random_track;
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::rules::power_ups::{Kit, PowerUp, gifts};
use micro_machines::rules::{Course, Setting, Surface, hoops, kerbs};
use micro_machines::saves::Record;
use micro_machines::scenes::verdict_on;
use mm3d_engine::prelude::*;
use std::ops::Range;

fn assert_the_ai_finishes_random_tracks(seeds: Range<u64>) -> Result {
    let (effects, mut failures) = (Catalogue::default().game_effects()?, Vec::new());
    for (seed, (setting, _)) in seeds.zip(Setting::NAMES.iter().cycle()) {
        let verdict = verdict_on(read_track(&random_track(setting, seed)?)?, &effects)?;
        let mishaps: u32 = verdict.mishaps.iter().map(|it| it.count).sum();
        failures.extend(
            (!verdict.passes() || mishaps > 4).then(|| format!("{setting} {seed}: {verdict}")),
        );
    }
    assert!(failures.is_empty(), "{failures:#?}");
    Ok(())
}

#[test]
fn the_ai_finishes_a_random_track_in_each_setting() -> Result {
    assert_eq!(random_track("pool", 7)?, random_track("pool", 7)?);
    assert_ne!(random_track("pool", 7)?, random_track("pool", 8)?);
    assert_the_ai_finishes_random_tracks(200..206)
}

#[test]
#[ignore = "runs 200 races"]
fn the_ai_finishes_200_random_tracks_out_of_200() -> Result {
    assert_the_ai_finishes_random_tracks(0..200)
}

#[test]
fn repeated_points_a_hairpin_tighter_than_the_road_and_either_direction_can_be_raced() -> Result {
    let effects = Catalogue::default().game_effects()?;
    for road in [
        "[[0,0],[0,0],[30,0],[60,0],[61,1],[60,2],[30,2],[30,2],[10,20],[-20,20],[-20,0],[0,0]]",
        "[[0,0],[-20,0],[-20,20],[10,20],[30,2],[60,2],[61,1],[60,0],[30,0]]",
    ] {
        let track =
            read_track(&format!("name = 'Pin'\nsetting = 'school'\nwidth = 7\nroad = {road}"))?;
        let verdict = verdict_on(track, &effects)?;
        assert!(verdict.passes(), "{road}: {verdict}");
    }
    Ok(())
}

#[test]
fn check_passes_good_files_and_says_where_a_road_is_walled_off() -> Result {
    let sandbox = Sandbox::new();
    let write = |name: &str, text: &str| std::fs::write(sandbox.0.path().join(name), text);
    let wall = (-3..=3)
        .map(|step| format!("{{ kind = 'cereal-box', at = [30, {}], turn = 90 }},", 6 * step - 2));
    write("good.toml", KIDNEY)?;
    write("walled.toml", &format!("{KIDNEY}prop = [{}]", wall.collect::<String>()))?;
    write("car.toml", &include_str!("../../assets/vehicles/van.toml").replace("mass", "mas"))?;
    sandbox
        .json("race --headless --players 0 --cars 1 --laps 1 --track good.toml --record a.replay");
    for (file, kind) in
        [("good.toml", "track"), ("tank", "vehicle"), ("sparks", "effect"), ("a.replay", "replay")]
    {
        let found = sandbox.json(&format!("check {file}"));
        assert!(found["ok"] == true && found["kind"] == kind, "{found}");
    }
    assert_fails(&mut sandbox.command("check walled.toml"), "walled.toml: no car gets past [2");
    assert_fails(&mut sandbox.command("check car.toml"), "unknown key \"mas\"");
    assert_fails(&mut sandbox.command("check gone.toml"), "gone.toml: cannot be read");
    let output = sandbox.command("check walled.toml --json").output()?;
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        (26..=30).contains(&found["blocked_at"][0].as_i64().unwrap()) && found["ok"] == false,
        "{found}"
    );

    write("huge.toml", &KIDNEY.replace("[40, 0], ", &"[40, 0], ".repeat(1_000_000)))?;
    write("wide.toml", &format!("{KIDNEY}table = {{ from = [-99, -99], to = [1000000, 99] }}"))?;
    for command in ["check", "editor --headless"] {
        assert_fails(
            &mut sandbox.command(&format!("{command} huge.toml")),
            "limit of a road is 20000 points",
        );
        assert_fails(&mut sandbox.command(&format!("{command} wide.toml")), "from -5000 to 5000");
    }
    Ok(())
}

/// A bare oval whose start straight has these keys, from the grid to 60 lengths on.
fn finished(keys: &str) -> Result<micro_machines::rules::Track> {
    let straight: String =
        [-15, 0, 20, 40].map(|x| format!("{{ at = [{x}, 0], {keys} }},")).concat();
    let (behind, ahead) = straight.split_at(straight.find("},").unwrap_or(0) + 2);
    let road = format!(
        "[{ahead} [60, 0], [80, 0], [95, 15], [80, 30], [-30, 30], [-45, 15], [-30, 0], {behind}]"
    );
    read_track(&format!(
        "name = 'Oval'\nsetting = 'breakfast'\nwidth = 7\nscenery = false\nroad = {road}"
    ))
}

#[test]
fn a_stretch_has_its_own_surface_and_border_and_a_wall_keeps_a_car_in() -> Result {
    let course = Course::new(finished("surface = 'Jam', border = 'none'")?);
    let surfaces =
        [[30.0, 3.0], [30.0, 5.0], [70.0, 0.0]].map(|[x, z]| course.surface(vec3(x, 0.0, z)));
    assert_eq!(surfaces, [Surface::Jam, Surface::Crumbs, Surface::Road]);
    assert!(hoops(&course).iter().all(|at| at.z > 9.0 || !(-14.0..59.0).contains(&at.x)));
    assert!(kerbs(&course.track).is_empty());

    for (border, is_kept_in) in [("wall", true), ("loose", false)] {
        let mut heat = Heat::solo(finished(&format!("border = '{border}'"))?, true);
        heat.hold(&[Key::ArrowUp], 80);
        heat.hold(&[Key::ArrowUp, Key::ArrowRight], 22);
        let strays = (0..60).map(|_| (heat.hold(&[Key::ArrowUp], 1), heat.state().place.y.abs()).1);
        assert_eq!(strays.fold(0.0, f32::max) < 3.8, is_kept_in, "{border}");
    }
    Ok(())
}

#[test]
fn a_record_belongs_to_the_roads_shape_widths_surfaces_and_walls() -> Result {
    let print = |keys| finished(keys).map(|track| Record::fingerprint(&track.road));
    for same in ["border = 'none'", "surface = 'road'", "width = 7.0"] {
        assert_eq!(print(same)?, print("leap = false")?);
    }
    for other in ["border = 'wall'", "surface = 'oil'", "width = 9"] {
        assert_ne!(print(other)?, print("leap = false")?);
    }
    Ok(())
}

#[test]
fn an_authors_parcel_holds_what_it_is_told_and_a_scaled_prop_is_as_large_as_it_looks() -> Result {
    let track = oval(
        "parcel_rows = false\nparcel = [{ at = [9, -1.3], holds = 'shield' }]\nprop = [{ kind = 'mug', at = [30, 15], scale = 3 }]",
    );
    let course = Course::new(track.clone());
    assert_eq!(gifts(&course).count(), 1);
    assert_eq!(
        [8.0, 8.3].map(|away| course.is_blocked(vec3(30.0 + away, 0.0, 15.0), 0.0)),
        [true, false]
    );
    let field = super::paddock::Field {
        cars: 1,
        player: true,
        power_ups: true,
        ..super::paddock::setup(track, 0)
    };
    let mut heat = Heat::new(field);
    heat.hold(&[Key::ArrowUp], 300);
    let scene = &mut heat.runner.scene;
    assert_eq!(scene.get::<Kit>(heat.car)?.held, Some(PowerUp::Shield));
    let side = scene.cast_ray(vec3(45.0, 0.3, 15.0), Vec3::NEG_X * 15.0, |_, _| true)?;
    assert!(side.is_some_and(|hit| (hit.point.x - 38.1).abs() < 0.05));
    assert!(
        scene
            .parts("mug 1")?
            .all(|part| scene.pose(part).is_ok_and(|it| it.scale == Vec3::splat(3.0)))
    );
    Ok(())
}
