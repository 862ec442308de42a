//! Files that are dropped on the window, fingers, and the address of a page.

use super::sofa::Sofa;
use micro_machines::cli::address::command_line;
use micro_machines::formats::Kind;
use micro_machines::menus::Viewer;
use micro_machines::rules::Vehicle;
use micro_machines::scenes::particle_lab;
use micro_machines::scripts::Venue;
use micro_machines::scripts::particle_lab::Lab;
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Panel;
use std::path::{Path, PathBuf};

fn ours(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn drop_on(sofa: &mut Sofa, files: &[PathBuf]) -> Result {
    sofa.game.open_dropped(&mut sofa.runner, files)?;
    sofa.runner.step()
}

#[test]
fn every_built_in_file_is_told_for_what_it_is() -> Result {
    for (folder, kind) in [
        ("tracks", Kind::Track),
        ("vehicles", Kind::Vehicle),
        ("effects", Kind::Effect),
        ("pictures", Kind::Image),
    ] {
        for file in ours("assets").join(folder).read_dir()?.flatten() {
            assert_eq!(Kind::of(&file.path())?, kind, "{file:?}");
        }
    }
    Ok(())
}

#[test]
fn a_dropped_track_or_vehicle_is_raced_and_anything_else_is_visited() -> Result {
    let mut sofa = Sofa::title(None);
    drop_on(&mut sofa, &[ours("tests/data/version-1.replay")])?;
    assert!(sofa.runner.scene.contains(Viewer::TAG));
    drop_on(&mut sofa, &[ours("assets/pictures/hammer.jpg"), ours("assets/effects/fire.toml")])?;
    assert!(sofa.runner.scene.panel().is_some());

    drop_on(&mut sofa, &[ours("README.md"), ours("assets/tracks/pockets.toml")])?;
    assert!(!sofa.runner.is_visiting() && sofa.people() == 1);
    let track = Venue::of(&sofa.runner.scene)?.course.track.name.clone();
    assert_eq!(track, sofa.game.catalogue.track("pockets")?.name);
    drop_on(&mut sofa, &[ours("assets/vehicles/tank.toml")])?;
    let Venue { course, cars } = Venue::of(&sofa.runner.scene)?;
    assert_eq!(course.track.name, track);
    assert_eq!(
        sofa.runner.scene.get::<Vehicle>(cars[0])?.name,
        sofa.game.catalogue.vehicle("tank")?.name
    );
    Ok(())
}

#[test]
fn a_bad_dropped_file_is_refused_as_what_it_was_meant_to_be_and_changes_nothing() -> Result {
    let (folder, mut sofa) = (tempfile::tempdir()?, Sofa::title(None));
    for (text, expected) in [
        ("NAME = 'A'\nSetting = 'pool'\nraod = []", "did you mean \"road\""),
        ("version = 1\nlifetime_ms = 'long'", "line 2"),
        ("road = [", "line 1"),
    ] {
        let file = folder.path().join("mine.TOML");
        std::fs::write(&file, text)?;
        let error = drop_on(&mut sofa, &[file]).unwrap_err().to_string();
        assert!(error.contains("mine.TOML") && error.contains(expected), "{error}");
    }
    assert_eq!(sofa.runner.scene_changes(), 0);
    Ok(())
}

#[test]
fn fingers_alone_start_a_race_drive_it_and_pause_it() {
    let mut sofa = Sofa::title(None);
    let tap = |sofa: &mut Sofa, pixel| {
        sofa.runner.touch(0, pixel);
        sofa.runner.touch(0, None);
        sofa.steps(2);
    };
    let control = |sofa: &Sofa, key| sofa.runner.scene.touch.pixel_of(key, &sofa.runner.input);
    tap(&mut sofa, Some(Vec2::ZERO));
    for name in ["Race", "Continue", "Breakfast Dash"] {
        let pixel = sofa.menus().pixel_of(name, vec2(1280.0, 720.0));
        tap(&mut sofa, pixel);
    }
    let before = sofa.car(1).place;
    sofa.runner.touch(1, control(&sofa, Key::ArrowUp));
    assert!(sofa.steps(270).car(1).place.distance(before) > 3.0);
    let pause = control(&sofa, Key::Escape);
    tap(&mut sofa, pause);
    assert_eq!(sofa.menus().selected(), Some("Resume"));
    assert_eq!(sofa.runner.scene.touch, TouchControls::default());
}

#[test]
fn a_click_in_the_labs_list_chooses_that_value_or_else_the_next() -> Result {
    let mut lab = Runner::new(particle_lab(0)?)?;
    for (pixel, particles) in
        [(vec2(248.0, 183.0), 100), (vec2(500.0, 180.0), 100), (vec2(60.0, 156.0), 1)]
    {
        lab.touch(0, Some(pixel));
        lab.touch(0, None);
        lab.step()?;
        assert_eq!(lab.scene.script::<Lab>(Lab::TAG)?.alive(), particles);
    }
    Ok(())
}

#[test]
fn a_link_chooses_a_scene_and_its_options_but_writes_no_file_and_presses_no_key() -> Result {
    let words = |query: &str| {
        let value = |name: &str| {
            let mut pairs = query.split('&').map(|it| it.split_once('=').unwrap_or((it, "")));
            pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
        };
        command_line(value).map(|words| words[1..].join(" "))
    };
    assert_eq!(words("fbclid=1&track=hammer")?, "");
    assert_eq!(words("scene=Race&laps=2&json&no-power-ups=false")?, "race --laps=2 --json");
    assert_eq!(words("scene=race&record=a&screenshot=a&data-dir=a&press=Enter@1&wav=a")?, "race");
    assert_eq!(words("scene=emitter&file=--screenshot=a")?, "emitter -- --screenshot=a");
    assert!(words("scene=list").is_err());
    Ok(())
}

#[test]
fn a_race_that_a_file_was_opened_over_comes_back_paused() -> Result {
    let mut sofa = Sofa::title(None);
    sofa.tap(Key::Enter).tap(Key::Enter).tap(Key::Enter);
    assert!(!sofa.runner.scene.touch.buttons.is_empty(), "a first finger finds the buttons there");
    drop_on(&mut sofa, &[ours("assets/pictures/hammer.jpg")])?;
    assert_eq!(sofa.tap(Key::Escape).steps(1).menus().selected(), Some("Resume"));
    Ok(())
}

#[test]
fn the_editor_lets_a_track_pass_unless_it_has_unsaved_changes() -> Result {
    let (mut sofa, track) = (Sofa::title(None), [ours("assets/tracks/hammer.toml")]);
    drop_on(&mut sofa, &[ours("assets/effects/fire.toml")])?;
    let mut editor = sofa.runner.scene.panel().unwrap();
    assert!(!editor.take_files(&track, &mut sofa.runner));
    assert!(editor.take_files(&[ours("assets/pictures/hammer.jpg")], &mut sofa.runner));
    assert!(editor.is_unsaved() && editor.take_files(&track, &mut sofa.runner));
    Ok(())
}
