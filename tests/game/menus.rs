//! The menus, by keys, pads and the mouse.

use super::sofa::Sofa;
use crate::pictures::{assert_golden, offscreen};
use micro_machines::menus::{Menus, Viewer};
use micro_machines::rules::{CUPS, Campaign, Difficulty, Mode, Vehicle};
use micro_machines::scripts::Venue;
use micro_machines::settings::{InterfaceSize, Settings};
use mm3d_engine::input::{Button, InputEvent};
use mm3d_engine::prelude::*;

#[test]
fn enter_three_times_from_the_title_is_a_race_and_so_are_a_pads_button_and_three_clicks() {
    let mut sofas = [0; 3].map(|_| Sofa::title(None));
    assert_eq!(sofas[0].people(), 0);
    sofas[0].tap(Key::Enter).tap(Key::Enter).tap(Key::Enter);
    let south = Button::Pad(3, PadButton::South);
    sofas[1].tap(south).tap(south).tap(south);
    sofas[2].click("Race").click("Continue").click("Breakfast Dash");
    for sofa in &sofas {
        assert_eq!(
            (sofa.people(), sofa.race().standings.len(), sofa.race().mode),
            (1, 8, Mode::Race)
        );
        assert!(sofa.runner.scene.tick() < 3 && sofa.menus().selected().is_none());
    }
}

#[test]
fn the_race_behind_the_menus_is_live() {
    let mut sofa = Sofa::title(None);
    let before = sofa.car(3).place;
    assert!(sofa.steps(60).car(3).place.distance(before) > 3.0);
}

#[test]
fn a_whole_cup_is_played_by_keys_alone_and_its_progress_outlasts_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let restart = || Sofa::title(Some(folder.path()));
    let saved =
        |sofa: &Sofa| sofa.game.saves().campaign(Campaign::new(&CUPS[0], Difficulty::Easy, 1));
    let mut sofa = restart();
    sofa.choose("Settings").choose("Steering aid").tap(Key::Escape);
    sofa.choose("Championship")
        .choose("Continue")
        .choose("Difficulty")
        .choose("Difficulty")
        .choose(CUPS[0].name);
    for (index, track) in CUPS[0].tracks.into_iter().enumerate() {
        if index == 2 {
            sofa = restart();
            assert_eq!(saved(&sofa).races.len(), 2);
            // It opens at the cup's difficulty, and one slip wipes nothing.
            sofa.choose("Championship")
                .choose("Continue")
                .choose(CUPS[0].name)
                .choose("Start again");
            assert_eq!(saved(&restart()).races.len(), 2);
        }
        sofa.choose("Race");
        let raced = Venue::of(&sofa.runner.scene).unwrap().course.track.name.clone();
        assert_eq!(raced, sofa.game.catalogue.track(track).unwrap().name);
        sofa.drive_home().choose("Continue");
    }
    assert_eq!(sofa.menus().selected(), Some("Choose a cup"));

    let campaign = saved(&restart());
    assert_eq!((campaign.races.len(), campaign.best_place), (4, Some(campaign.place())));
    assert_eq!(campaign.table().iter().map(|row| row.1).sum::<u32>(), 4 * 39);
    assert!(
        campaign.place() <= 3,
        "a child who only holds the accelerator came {}",
        campaign.place()
    );
    sofa.choose("Start again");
    assert_eq!(saved(&restart()), Campaign { races: Vec::new(), ..campaign });
}

#[test]
fn what_is_chosen_in_the_menus_is_what_is_raced() {
    let mut sofa = Sofa::title(None);
    sofa.choose("Elimination").tap(Key::ArrowLeft).choose("Continue");
    sofa.click("Laps").click("Rivals").click("Rivals").click("Power-ups").click("Rivals drive");
    let track = sofa.game.catalogue.track("bubbles").unwrap().name;
    let race = sofa.click(&track).race();
    assert_eq!((race.mode, race.laps, race.standings.len()), (Mode::Elimination, 5, 3));
    let scene = &sofa.runner.scene;
    assert_eq!(Venue::of(scene).unwrap().course.track.name, track);
    let boat = sofa.game.catalogue.vehicle("boat").unwrap();
    assert!(race.standings.iter().all(|it| *scene.get::<Vehicle>(it.car).unwrap() == boat));
}

#[test]
fn every_other_scene_and_tool_is_reached_from_the_menus_and_left_again() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("models")).unwrap();
    std::fs::write(folder.path().join("models/a.obj"), "v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3")
        .unwrap();
    let mut sofa = Sofa::title(Some(folder.path()));
    sofa.choose("Extras");
    let names =
        "The original game,Space duel,Space duel for two,Snow house,Particle lab,Particle editor,a";
    for name in names.split(',') {
        if name == "a" {
            sofa.choose("Model viewer");
        }
        for way_out in [Key::Escape.into(), Button::Pad(0, PadButton::Start)] {
            assert!(!sofa.choose(name).steps(3).runner.scene.contains(Menus::TAG), "{name}");
            assert_eq!(sofa.tap(way_out).menus().selected(), Some(name));
        }
    }
    sofa.tap(Key::Escape).tap(Key::Escape).tap(Key::Escape).select("Quit");
    assert!(sofa.send(InputEvent::Pressed(Key::Enter.into())).runner.is_quitting());
}

#[test]
fn a_race_is_saved_from_its_pause_menu_and_watched_from_the_title() {
    let folder = tempfile::tempdir().unwrap();
    let mut sofa = Sofa::title(Some(folder.path()));
    sofa.tap(Key::Enter).tap(Key::Enter).tap(Key::Enter).steps(400).tap(Key::Escape);
    sofa.choose("Save replay").choose("Save replay");
    assert_eq!(sofa.menus().notice(), Some("Saved as Breakfast-Dash-1"));
    sofa.choose("Main menu")
        .choose("Replays")
        .select("Breakfast-Dash-2")
        .choose("Breakfast-Dash-1");
    assert!(sofa.runner.scene.script::<Viewer>(Viewer::TAG).unwrap().simulated);
    assert_eq!(sofa.tap(Key::Escape).menus().selected(), Some("Breakfast-Dash-1"));
}

#[test]
fn a_broken_track_vehicle_or_replay_is_named_and_the_menus_go_on() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["tracks/bad.toml", "vehicles/worse.toml", "replays/cut.replay"] {
        std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(file), "name = 3").unwrap();
    }
    let told = |sofa: &mut Sofa, file: &str| {
        assert!(sofa.menus().notice().is_some_and(|notice| notice.contains(file)), "{file}");
        assert_eq!(sofa.until(|sofa| sofa.menus().notice().is_none()).people(), 0);
    };
    let mut sofa = Sofa::title(Some(folder.path()));
    told(sofa.choose("Replays").choose("cut"), "cut.replay: not a replay");
    sofa.tap(Key::Escape).choose("Race").choose("Continue").click("Page 1 of 2");
    told(sofa.click("bad"), "bad.toml: line 1");
    sofa.tap(Key::Escape).tap(Key::ArrowLeft).choose("Continue").click("Page 2 of 2");
    told(sofa.click("Breakfast Dash"), "worse.toml: line 1");
}

#[test]
fn settings_take_effect_at_once_and_last() {
    let folder = tempfile::tempdir().unwrap();
    let mut sofa = Sofa::title(Some(folder.path()));
    sofa.choose("Settings").choose("Full screen").choose("Vsync").choose("Quality");
    sofa.select("Music").tap(Key::ArrowLeft).click("Colour-blind palette").click("Interface size");
    let display = sofa.runner.display().unwrap();
    assert_eq!(
        (display.fullscreen, display.vsync, display.quality),
        (true, false, Some(Quality::Low))
    );

    let mut again = Sofa::title(Some(folder.path()));
    let Settings { music_volume, interface_size, .. } = again.game.settings();
    assert_eq!(
        (music_volume.0, interface_size, again.game.display()),
        (5, InterfaceSize::Large, display)
    );
    let paints =
        |sofa: &Sofa| sofa.race().standings.into_iter().find(|it| it.number == 4).unwrap().color;
    let before = paints(&again);
    assert_ne!(paints(again.click("Race").click("Continue").click("Breakfast Dash")), before);
}

#[test]
fn the_pages_match_their_golden_pictures_at_the_smallest_window_and_the_largest_interface() -> Result
{
    let Some(mut screen) = offscreen(640, 360) else { return Ok(()) };
    screen.frame.quality = Quality::Low;
    let mut sofa = Sofa::title(None);
    sofa.choose("Settings").choose("Interface size").tap(Key::Escape);
    // What the race behind them does is no part of these pictures.
    sofa.runner.scene.transform("camera of car 1")?.translate(Vec3::Y * 900.0);
    sofa.runner.scene.set_paused(true);
    assert_golden("menu-title", &screen.picture(&sofa.runner.scene)?);
    assert_golden(
        "menu-garage",
        &screen.picture(&sofa.choose("Race").tap(Key::KeyW).runner.scene)?,
    );
    sofa.tap(Key::Escape).choose("Settings").choose("Keys and pads");
    assert_golden("menu-keys", &screen.picture(&sofa.runner.scene)?);
    Ok(())
}
