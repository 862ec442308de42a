//! What a race and the menus sound like, by measurement.

use super::paddock::{Field, Heat, breakfast, oval, setup};
use micro_machines::formats::Catalogue;
use micro_machines::menus::{Game, Plan};
use micro_machines::rules::{COUNTDOWN_TICKS, CarState, Mode, Out, Setting, Surface, VehicleModel};
use micro_machines::saves::Saves;
use micro_machines::scripts::sounds::library::{Library, music};
use micro_machines::scripts::sounds::{Cue, Gearbox, Hum, cue, engines, set_volumes};
use mm3d_engine::audio::SAMPLE_RATE;
use mm3d_engine::prelude::*;
use std::collections::BTreeSet;

const SECOND: usize = SAMPLE_RATE as usize;

/// As shares of full scale.
#[derive(Debug)]
struct Levels {
    peak: f32,
    power: f32,
    offset: f32,
}

fn levels(frames: &[[i16; 2]]) -> Levels {
    let (mut peak, mut squares, mut sum) = (0, 0i64, 0i64);
    for &sample in frames.as_flattened() {
        let sample = i64::from(sample);
        (peak, squares, sum) = (sample.abs().max(peak), squares + sample * sample, sum + sample);
    }
    let count = 2.0 * frames.len() as f32;
    let [peak, power, offset] = [peak as f32, (squares as f32 / count).sqrt(), sum as f32 / count]
        .map(|it| it.abs() / 32767.0);
    Levels { peak, power, offset }
}

/// A click is a sharper kink than any in the samples on either side.
#[track_caller]
fn assert_loops_cleanly(sound: &Sound) {
    let frames = sound.frames();
    let round = [&frames[frames.len() - 500..], &frames[..500]].concat();
    let kink = |three: &[[i16; 2]]| {
        (i32::from(three[0][0]) - 2 * i32::from(three[1][0]) + i32::from(three[2][0])).abs()
    };
    let sharpest = |frames: &[[i16; 2]]| frames.windows(3).map(kink).max().unwrap();
    let usual = sharpest(&round[..500]).max(sharpest(&round[500..]));
    assert!(sharpest(&round[498..502]) <= usual + 2, "{sound:?} clicks");
}

#[track_caller]
fn assert_clean(sound: &Sound) {
    let found = levels(sound.frames());
    assert!((0.03..0.96).contains(&found.peak) && found.offset < 5e-4, "{sound:?}: {found:?}");
}

fn heard(field: Field) -> Heat {
    let mut heat = Heat::new(field);
    heat.runner.scene.set_heard(true);
    heat
}

/// A person's car alone on the oval, as the countdown ends.
fn solo(extra: &str) -> Heat {
    let mut heat = heard(Field { cars: 1, player: true, ..setup(oval(extra), 0) });
    heat.runner.steps(COUNTDOWN_TICKS + 1).unwrap();
    heat
}

fn looping(scene: &mut Scene, name: &str) -> Option<Sound> {
    scene.take_sounds().loops.into_iter().map(|it| it.sound).find(|sound| sound.name() == name)
}

fn played(scene: &mut Scene) -> Vec<String> {
    scene.take_sounds().played.iter().map(|event| event.sound.name().to_owned()).collect()
}

#[test]
fn every_cue_has_its_own_sound_that_starts_and_ends_in_silence() -> Result {
    let mut test = Harness::new(Scene::new())?;
    for &it in Cue::ALL {
        cue(test.forget(), it, None)?;
        let sound = &test.sounds()[0].sound;
        let frames = sound.frames();
        assert_eq!(sound.name(), it.name());
        assert_clean(sound);
        assert!(levels(&[frames[0], frames[frames.len() - 1]]).peak < 0.001, "{sound:?}");
    }
    Ok(())
}

#[test]
fn every_hum_tyre_ambience_and_engine_loops_with_no_click_offset_or_clipping() -> Result {
    let library = Library::get()?;
    let mut all: Vec<&Sound> = library.hums.iter().chain(library.cars.sounds()).collect();
    let ambience =
        |&(_, setting): &(_, _)| micro_machines::scripts::sounds::library::ambience(setting);
    let ambiences = Setting::NAMES.iter().map(ambience).collect::<Result<Vec<_>>>()?;
    all.extend(&ambiences);
    for &(_, model) in VehicleModel::NAMES {
        all.extend(engines::loops(model)?);
    }
    for sound in all {
        assert_clean(sound);
        assert_loops_cleanly(sound);
    }
    Ok(())
}

#[test]
fn the_seven_songs_differ_and_each_is_a_long_clean_loop_at_the_same_level() -> Result {
    let mut names = BTreeSet::new();
    for setting in Setting::NAMES.iter().map(|named| Some(named.1)).chain([None]) {
        let song = music(setting)?;
        assert!(names.insert(song.name().to_owned()) && song.frames().len() > 40 * SECOND);
        assert_clean(&song);
        assert_loops_cleanly(&song);
        for bars in song.frames().as_chunks::<{ 5 * SECOND }>().0 {
            assert!((0.06..0.16).contains(&levels(bars).power), "{song:?}: {:?}", levels(bars));
        }
    }
    Ok(())
}

#[test]
fn revs_climb_drop_at_each_change_up_and_flare_in_the_air() {
    let (mut gearbox, mut changes) = (Gearbox::default(), Vec::new());
    let mut revs = Vec::new();
    for step in 0..180 {
        if gearbox.step(3, Some(step as f32 / 180.0), 1.0) {
            changes.push(step);
        }
        revs.push(gearbox.revs);
    }
    assert_eq!(changes.len(), 2);
    assert!(
        changes
            .iter()
            .all(|&at| revs[at - 20] < revs[at - 1] && revs[at + 10] < 0.9 * revs[at - 1])
    );
    (0..30).for_each(|_| _ = gearbox.step(3, None, 1.0));
    assert!(gearbox.revs > revs[179] + 0.1 && gearbox.load > 0.99);
    (0..60).for_each(|_| _ = gearbox.step(3, Some(0.0), 0.0));
    assert!(gearbox.gear == 0 && gearbox.revs < 0.31 && gearbox.load < 0.01);
}

#[test]
fn each_vehicle_has_its_own_engine_which_follows_the_throttle() -> Result {
    let catalogue = Catalogue::default();
    for &(name, _) in VehicleModel::NAMES {
        let vehicle = catalogue.vehicle(name)?;
        let mut heat = heard(Field { cars: 1, player: true, vehicle, ..setup(oval(""), 0) });
        let [pulling, coasting] = ["pulling", "coasting"].map(|state| format!("{name} {state}"));
        heat.runner.steps(COUNTDOWN_TICKS)?;
        let idle = looping(&mut heat.runner.scene, &coasting).unwrap();
        assert!(looping(&mut heat.runner.scene, &pulling).is_none(), "{name}");
        heat.hold(&[Key::ArrowUp], 150);
        let racing = looping(&mut heat.runner.scene, &pulling).unwrap();
        assert!(racing.pitch > 2.0 * idle.pitch && racing.volume > idle.volume, "{name}");
    }
    Ok(())
}

#[test]
fn tyres_sound_like_what_they_are_on_and_squeal_in_a_slide() {
    let mut heat = solo("[[patch]]\nsurface='milk'\nat=[14,0]\nradius=4");
    assert!(looping(&mut heat.runner.scene, "breakfast road").is_none());
    heat.hold(&[Key::ArrowUp], 45);
    assert!(looping(&mut heat.runner.scene, "breakfast road").is_some());
    assert!(looping(&mut heat.runner.scene, "squeal").is_none());

    heat.runner.input.press(Key::ArrowUp);
    heat.until(|heat| heat.state().surface == Some(Surface::Milk));
    assert!(played(&mut heat.runner.scene).contains(&"splash".to_owned()));
    assert!(looping(&mut heat.runner.scene, "water").is_some());
    heat.runner.steps(90).unwrap();
    heat.hold(&[Key::ArrowRight], 20);
    assert!(looping(&mut heat.runner.scene, "squeal").is_some());
    heat.until(|heat| heat.state().surface == Some(Surface::Crumbs));
    assert!(looping(&mut heat.runner.scene, "loose").is_some());
}

#[test]
fn a_harder_knock_and_a_longer_drop_are_louder() -> Result {
    let volume = |heat: &mut Heat, name: &str| {
        let find = |heat: &Heat| {
            let mut sounds = heat.runner.scene.sounds().iter().map(|event| &event.sound);
            sounds.find(|sound| sound.name() == name).map(|sound| sound.volume)
        };
        heat.until(|heat| find(heat).is_some());
        find(heat).unwrap()
    };
    let mut found = Vec::new();
    for (gap, height) in [(0.2, 0.4), (1.8, 2.5)] {
        let mut heat = solo("");
        let (car, scene) = (heat.car, &mut heat.runner.scene);
        let (wall, ahead) = (scene.create_entity("wall")?, Vec3::X * (1.0 + gap));
        scene.transform(wall)?.translate_to(scene.pose(car)?.position + ahead);
        scene.add_body(wall, Body::fixed(Shape::Cuboid(vec3(1.0, 1.0, 4.0))))?;
        scene.transform(car)?.translate(Vec3::Y * height);
        let landing = volume(&mut heat, "landing");
        heat.runner.input.press(Key::ArrowUp);
        found.push(vec2(landing, volume(&mut heat, "bump")));
    }
    assert!(found[1].cmpgt(1.3 * found[0]).all(), "{found:?}");
    Ok(())
}

#[test]
fn a_fall_whistles_once_and_the_car_is_heard_to_come_back() -> Result {
    let mut heat = solo("");
    heat.runner.scene.take_sounds();
    heat.runner.scene.transform(heat.car)?.translate(vec3(0.0, -3.0, -200.0));
    heat.until(|heat| heat.progress().respawns == 1);
    assert_eq!(played(&mut heat.runner.scene), ["fall", "explosion", "respawn"]);
    Ok(())
}

#[test]
fn a_hum_sounds_on_the_side_of_the_screen_that_it_is_on_until_it_is_taken_away() -> Result {
    let mut heat = solo("");
    let scene = &mut heat.runner.scene;
    let right = scene.pose(scene.active_camera().unwrap())?.rotation * Vec3::X;
    let drain = scene.create_entity("drain")?;
    scene.transform(drain)?.translate_to(scene.pose(heat.car)?.position + right * 6.0);
    scene.insert(drain, Hum(Cue::Whirl, 0.5))?;
    // A car that has spun hears as its driver does.
    scene.get_mut::<CarState>(heat.car)?.heading *= -1.0;
    heat.runner.steps(2)?;
    let loops = heat.runner.scene.take_sounds().loops;
    let hum = loops.iter().find(|it| it.entity == Some(drain)).unwrap();
    assert!(hum.sound.name() == "whirl hum" && hum.ears[1] > 1.5 * hum.ears[0], "{hum:?}");

    heat.runner.scene.remove::<Hum>(drain)?;
    heat.runner.step()?;
    assert!(looping(&mut heat.runner.scene, "whirl hum").is_none());
    Ok(())
}

#[test]
fn a_turbo_roars_for_as_long_as_it_lasts() -> Result {
    let mut heat = solo("");
    heat.runner.scene.get_mut::<CarState>(heat.car)?.boosted = 0.5;
    heat.runner.steps(5)?;
    assert!(looping(&mut heat.runner.scene, "turbo hum").is_some());
    heat.runner.steps(30)?;
    assert!(looping(&mut heat.runner.scene, "turbo hum").is_none());
    Ok(())
}

#[test]
fn someone_who_is_knocked_out_still_hears_the_round() {
    let field = Field { cars: 3, player: true, mode: Mode::Elimination, ..setup(oval(""), 0) };
    let mut heat = heard(field);
    heat.until(|heat| heat.runner.scene.has::<Out>(heat.car));
    heat.runner.steps(2).unwrap();
    let loops = heat.runner.scene.take_sounds().loops;
    assert!(loops.iter().any(|it| it.sound.name().starts_with("sports")));
    assert!(loops.iter().all(|it| it.entity != Some(heat.car)));
}

#[test]
fn the_race_behind_the_menus_is_silent_under_their_music_and_their_cues() -> Result {
    let game = Game::new(Catalogue::default(), Saves::default())?;
    let mut test = Harness::new(game.title(&Plan::new(1))?)?;
    cue(test.step(30)?, Cue::Hammer, None)?;
    cue(&mut test, Cue::MenuMove, None)?;
    assert_eq!(played(&mut test), ["menu move"]);
    let now = test.take_sounds();
    assert!(now.loops.is_empty());
    assert_eq!(now.music.unwrap().sound.name(), music(None)?.name());
    set_volumes(&mut test, 1.0, 0.0);
    assert!(test.take_sounds().music.is_none());
    Ok(())
}

#[test]
fn a_race_is_the_same_heard_or_not_and_one_that_is_not_does_no_work_for_sound() -> Result {
    let field = Field { power_ups: true, ..setup(breakfast(), 3) };
    let (mut loud, mut silent) = (heard(field.clone()), Heat::new(field));
    loud.runner.steps(700)?;
    silent.runner.steps(700)?;
    let (loud, silent) = (&loud.runner.scene, &silent.runner.scene);
    assert_eq!(loud.state_hash(), silent.state_hash());
    assert!(loud.sounds().len() > 10 && loud.entities_with::<SoundComponent>().len() >= 8);
    assert!(silent.sounds().is_empty() && silent.entities_with::<SoundComponent>().is_empty());
    assert!(!silent.audio.music.as_ref().unwrap().is_made());
    Ok(())
}

#[cfg(feature = "sound")]
#[test]
fn a_recorded_race_is_in_stereo_and_never_silent_clipped_or_off_centre() -> Result {
    let mut heat = Heat::new(Field { power_ups: true, ..setup(breakfast(), 1) });
    let mut recorder = mm3d_engine::tools::Recorder::default();
    (0..900).try_for_each(|_| recorder.step(&mut heat.runner))?;
    for second in recorder.frames().chunks(SECOND) {
        let found = levels(second);
        assert!((0.03..0.25).contains(&found.power), "{found:?}");
        assert!(found.peak < 0.9 && found.offset < 0.002, "{found:?}");
        let sides: Vec<_> = second.iter().map(|[left, right]| [left / 2 - right / 2; 2]).collect();
        assert!(levels(&sides).power > 0.03 * found.power);
    }
    Ok(())
}
#[cfg(all(feature = "sound", target_os = "linux"))]
#[test]
#[ignore = "needs xvfb-run"]
fn with_no_device_a_window_says_so_in_one_line_and_a_headless_run_does_not_look() -> Result {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("alsa.conf"), "")?;
    let silence = "no sound device could be opened; playing in silence\n";
    for (option, expected) in [("", silence), ("--headless", "")] {
        // Xvfb's wrapper mixes the two streams, so the game's own goes to a file.
        let line = format!("\"$0\" race --frames 20 --size 160x90 --data-dir . {option} 2> said");
        let mut command = std::process::Command::new("xvfb-run");
        command.args(["-a", "sh", "-c", &line, env!("CARGO_BIN_EXE_micro-machines")]);
        command.env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf")).current_dir(&folder);
        assert!(command.env_remove("WAYLAND_DISPLAY").status()?.success());
        assert_eq!(std::fs::read_to_string(folder.path().join("said"))?, expected);
    }
    Ok(())
}
