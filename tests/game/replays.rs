//! Recording races, and watching them.

use super::command_line::{Sandbox, assert_fails};
use super::sofa::{Sofa, game};
use micro_machines::controls::Command;
use micro_machines::formats::{Catalogue, Replay};
use micro_machines::menus::Viewer;
use micro_machines::rules::{Race, Tape};
use micro_machines::scenes::Reel;
use micro_machines::scripts::{Hud, Recording};
use mm3d_engine::input::InputEvent;
use mm3d_engine::prelude::*;
use serde_json::Value;
use std::io::Write;
use std::path::Path;

const KEYS: &str =
    "ArrowUp@0-2000,KeyW@100-2000,ArrowLeft@400-420,KeyD@300-330,ShiftRight@500,KeyC@350,Space@700";

/// Records a race as `a.replay`, checks that its replay ends the same, and gives that ending.
#[track_caller]
fn recorded(sandbox: &Sandbox, options: &str) -> Value {
    let race = sandbox.json(&format!("race --headless --record a.replay {options}"));
    let mut replay = sandbox.json("replay a.replay --headless");
    assert_eq!(replay.as_object_mut().unwrap().remove("simulated"), Some(true.into()), "{options}");
    assert_eq!(replay, race, "{options}");
    race
}

/// Changes the JSON inside a replay.
fn edit(path: &Path, change: impl FnOnce(&mut Value)) {
    let packed = std::fs::File::open(path).unwrap();
    let mut json = serde_json::from_reader(flate2::read::GzDecoder::new(packed)).unwrap();
    change(&mut json);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(json.to_string().as_bytes()).unwrap();
    std::fs::write(path, packer.finish().unwrap()).unwrap();
}

#[test]
fn an_elimination_between_rivals_has_a_winner_on_every_track_and_replays_exactly() {
    let sandbox = Sandbox::new();
    for (index, track) in Catalogue::default().tracks().iter().enumerate() {
        let cars = [8, 2, 5][index % 3];
        let race = recorded(
            &sandbox,
            &format!("--mode elimination --players 0 --cars {cars} --track {track}"),
        );
        let results = race["results"].as_array().unwrap();
        let winners: Vec<bool> = results.iter().map(|result| result["finished"] == true).collect();
        assert!(winners[0] && !winners[1..].contains(&true), "{track}: {race}");
    }
}

#[test]
fn races_that_people_drive_replay_exactly_in_every_mode_and_a_replay_is_small() {
    let sandbox = Sandbox::new();
    for options in
        ["--players 2 --laps 1", "--players 2 --mode elimination", "--mode time-trial --laps 1"]
    {
        recorded(&sandbox, &format!("{options} --seed 5 --press {KEYS}"));
    }
    // A restart forgets what came before it, and a pause leaves no trace.
    let race =
        recorded(&sandbox, &format!("--laps 1 --press {KEYS},Backspace@650,Escape@900,Enter@950"));
    assert_eq!(race["results"][7]["finished"], false);
    recorded(&sandbox, "--players 0");
    assert!(sandbox.0.path().join("a.replay").metadata().unwrap().len() < 50_000);
}

#[test]
fn a_replay_needs_neither_its_track_nor_its_vehicle_to_be_there_still() {
    let sandbox = Sandbox::new();
    let track = sandbox.0.path().join("mine.toml");
    std::fs::write(&track, super::paddock::KIDNEY).unwrap();
    let race = recorded(&sandbox, "--players 0 --cars 2 --laps 1 --track mine.toml");
    std::fs::remove_file(track).unwrap();
    assert_eq!(sandbox.json("replay a.replay --headless")["state_hash"], race["state_hash"]);
}

#[test]
fn a_replay_that_can_no_longer_be_simulated_shows_the_same_race_from_its_film() -> Result {
    let (sandbox, effects) = (Sandbox::new(), Catalogue::default().game_effects()?);
    let path = sandbox.0.path().join("a.replay");
    for mode in ["race", "elimination"] {
        let race = recorded(&sandbox, &format!("--players 0 --cars 4 --laps 1 --mode {mode}"));
        let driven = Reel::new(&Replay::load(&path)?, &effects, false)?;
        // To the simulation, this is what another version's handling looks like.
        edit(&path, |file| file["card"]["entries"][0]["pace"] = 0.4.into());
        let shown = sandbox.json("replay a.replay --headless");
        assert_eq!((&shown["simulated"], &shown["results"]), (&false.into(), &race["results"]));
        assert_eq!((&shown["ticks"], &shown["state_hash"]), (&race["ticks"], &race["state_hash"]));

        let filmed = Reel::new(&Replay::load(&path)?, &effects, false)?;
        for tick in (200..driven.ticks).step_by(152) {
            let [driven, filmed] = [driven.at(tick)?, filmed.at(tick)?];
            for car in (1..=4).map(|number| format!("car {number}")) {
                let [was, is] = [driven.pose(&car)?, filmed.pose(&car)?];
                assert!(was.position.distance(is.position) < 0.02, "{car} at {tick}");
                assert!(was.rotation.angle_between(is.rotation) < 0.06, "{car} at {tick}");
            }
        }
    }
    Ok(())
}

/// Every later version must open this file, and show these results. Never record it again.
#[test]
fn a_replay_of_the_first_format_opens_with_its_results() -> Result {
    let replay =
        Replay::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1.replay"))?;
    let race = Race::of(&game(None).watch(&replay, u64::MAX)?)?.clone();
    let results: Vec<_> =
        race.standings.iter().map(|it| format!("{} {:.2}", it.name, it.finish.unwrap())).collect();
    assert_eq!(results, ["Duchess 35.37", "Firecracker 35.64", "Player 44.89"]);
    Ok(())
}

#[test]
fn a_replay_is_paused_sought_and_watched_from_any_car_and_still_ends_as_recorded() -> Result {
    let (sandbox, game) = (Sandbox::new(), game(None));
    recorded(&sandbox, "--players 0 --cars 3 --laps 1");
    let replay = Replay::load(&sandbox.0.path().join("a.replay"))?;
    let mut sofa = Sofa { runner: Runner::new(game.watch(&replay, 0)?)?, game };
    let tick = |sofa: &mut Sofa| sofa.runner.scene.tick();
    assert_eq!(tick(sofa.steps(100).tap(Key::Space).steps(50)), 101);
    assert_eq!(tick(sofa.tap(Key::ArrowRight).tap(Key::ArrowRight).tap(Key::ArrowLeft)), 401);
    sofa.tap(Key::ArrowUp).tap(Key::KeyC);
    let scene = &sofa.runner.scene;
    assert_eq!(scene.script::<Viewer>(Viewer::TAG)?.followed, Some(3));
    assert_eq!(scene.tag(scene.script::<Hud>(Hud::TAG)?.views[0].car)?.as_str(), "car 3");

    // The middle of the timeline.
    sofa.send(InputEvent::CursorMoved(vec2(621.0, 634.0))).tap(MouseButton::Left);
    assert_eq!(tick(&mut sofa), replay.ticks / 2);
    sofa.tap(Key::Space).until(|sofa| sofa.runner.scene.is_paused());
    let end = *sofa.runner.scene.get::<Recording>(Race::TAG)?;
    assert_eq!((tick(&mut sofa), end.hash), (replay.ticks, replay.hash));
    assert!(tick(sofa.tap(Key::Space)) < 3);
    Ok(())
}

#[test]
fn a_bad_replay_is_one_line_that_names_it_and_the_cause() {
    let sandbox = Sandbox::new();
    recorded(&sandbox, "--players 0 --cars 2 --laps 1 --press Escape@300");
    let path = sandbox.0.path().join("a.replay");
    let good = std::fs::read(&path).unwrap();
    let fails = |expected: &str| {
        assert_fails(
            &mut sandbox.command("replay a.replay --headless"),
            &format!("a.replay: {expected}"),
        );
        std::fs::write(&path, &good).unwrap();
    };
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 4;
    for bytes in [&good[..good.len() - 9], &flipped, b"", b"name = 'a track'"] {
        std::fs::write(&path, bytes).unwrap();
        fails("not a replay, or a damaged one");
    }
    for (place, value, expected) in [
        ("/version", 2.into(), "found version 2, expected 1; a newer program"),
        ("/ticks", u64::MAX.into(), "not a replay, or a damaged one: expected at most two hours"),
        ("/ticks", 900.into(), "not a replay, or a damaged one: expected a whole film"),
        ("/card/laps", 0.into(), "not a replay, or a damaged one: found 0 laps"),
        ("/card/entries/0/number", 9.into(), "not a replay, or a damaged one: expected the cars"),
        ("/card/entries/1/vehicle", 7.into(), "not a replay, or a damaged one: car 1 has a bad"),
        ("/track", Value::from("width = 7"), "its track: the key \"name\" is missing"),
    ] {
        edit(&path, |file| *file.pointer_mut(place).unwrap() = value);
        fails(expected);
    }
    assert_fails(
        &mut sandbox.command("replay gone.replay --headless"),
        "gone.replay: cannot be read",
    );
    assert_fails(
        &mut sandbox.command("race --record no/a.replay"),
        "no/a.replay: cannot be written",
    );
}

#[test]
fn a_long_tape_gives_back_every_command_and_its_copies_do_not_grow_with_it() {
    let command = |tick: u64| Command::unpacked([(tick / 3 % 100) as i8, 0, 0]);
    let mut tape = Tape::default();
    (0..1000).for_each(|tick| tape.record(tick, command(tick)));
    let copy = tape.clone();
    (1000..3000).for_each(|tick| tape.record(tick, command(tick)));
    let stored: Tape = serde_json::from_value(serde_json::json!(tape)).unwrap();
    for tick in 0..3000 {
        assert_eq!([tape.at(tick), stored.at(tick)], [command(tick); 2], "{tick}");
        assert_eq!(copy.at(tick), command(tick.min(999)), "{tick}");
    }
}
