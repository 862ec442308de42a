//! One to eight people at one machine: joining, keys, pads and views.

use super::sofa::{Sofa, aided, game};
use micro_machines::controls::{Bindings, Command, Control, Device};
use micro_machines::menus::{Plan, Player};
use micro_machines::rules::{COUNTDOWN_TICKS, Difficulty, Livery, Progress, Vehicle};
use micro_machines::scenes::split;
use micro_machines::scripts::{Hud, Recording, Seat, place_car};
use micro_machines::settings::{Settings, Shake};
use mm3d_engine::input::{Button, InputEvent};
use mm3d_engine::prelude::*;

pub fn plan(devices: &[Device]) -> Plan {
    let players = devices.iter().map(|&device| Player { device, vehicle: "sports".into() });
    Plan { players: players.collect(), cars: Some(1), power_ups: false, ..Plan::new(0) }
}

fn started(devices: &[Device]) -> Sofa {
    let mut sofa = Sofa::racing(&game(None), &plan(devices));
    sofa.steps(COUNTDOWN_TICKS);
    sofa
}

fn command(sofa: &Sofa, number: usize) -> Command {
    *sofa.runner.scene.get(&format!("car {number}")).unwrap()
}

#[test]
fn four_on_the_keyboard_and_four_on_pads_join_and_each_drives_one_car_in_a_view_of_its_own()
-> Result {
    let pad = |pad| Button::Pad(pad, PadButton::South);
    let keys = [Key::ArrowUp, Key::KeyW, Key::KeyI, Key::Numpad8].map(Button::from);
    let pedals = [keys, [pad(2), pad(0), pad(1), pad(5)]].concat();
    let mut sofa = Sofa::title(None);
    sofa.choose("Race").tap(pad(7)).tap(Button::Pad(7, PadButton::East));
    pedals.iter().for_each(|&pedal| _ = sofa.tap(pedal));
    sofa.tap(pad(0)).tap(Button::Pad(0, PadButton::Right)).tap(Key::Enter).tap(Key::Enter);
    assert_eq!(sofa.steps(COUNTDOWN_TICKS).people(), 8);
    assert_eq!(
        *sofa.runner.scene.get::<Vehicle>("car 6")?,
        sofa.game.catalogue.vehicle("formula")?
    );

    for (driver, &pedal) in (1..).zip(&pedals) {
        sofa.send(InputEvent::Pressed(pedal));
        let driven: Vec<_> = (1..=8).filter(|&car| command(&sofa, car).throttle() == 1.0).collect();
        assert_eq!(driven, [driver]);
        sofa.send(InputEvent::Released(pedal));
    }
    let scene = &sofa.runner.scene;
    for (view, number) in scene.script::<Hud>(Hud::TAG)?.views.iter().zip(1..) {
        assert_eq!(scene.tag(view.car)?.as_str(), format!("car {number}"));
        assert_eq!(scene.get::<CameraComponent>(view.camera)?.viewport, split(8).0[number - 1]);
    }
    Ok(())
}

#[test]
fn the_views_and_what_is_left_over_cover_the_screen_exactly_once() {
    for count in 1..=8 {
        let (views, _, spare) = split(count);
        for point in
            (0..144).map(|index| vec2((index % 12) as f32 + 0.5, (index / 12) as f32 + 0.5) / 12.0)
        {
            let over = |[low, high]: &&[Vec2; 2]| point == point.clamp(*low, *high);
            assert_eq!(views.iter().chain(&spare).filter(over).count(), 1, "{count} at {point}");
        }
    }
}

#[test]
fn a_stick_steers_and_a_trigger_drives_by_degrees() {
    let mut sofa = started(&[Device::Anything]);
    let mut pushed = |amount: f32| {
        sofa.send(InputEvent::PadMoved(4, PadAxis::LeftX, -amount));
        let command = command(sofa.send(InputEvent::PadMoved(4, PadAxis::RightTrigger, amount)), 1);
        [-command.steer(), command.throttle()]
    };
    assert_eq!([pushed(0.03), pushed(1.0)], [[0.0; 2], [1.0; 2]]);
    assert!(pushed(0.6).iter().all(|amount| (0.4..0.7).contains(amount)));
}

#[test]
fn an_unplugged_pad_pauses_the_race_and_drives_the_same_car_once_it_is_back() {
    let mut sofa = started(&[Device::Pad(1), Device::Pad(0)]);
    let pedal = Button::Pad(0, PadButton::South);
    sofa.send(InputEvent::PadConnected(2)).send(InputEvent::PadDisconnected(2));
    assert!(!sofa.send(InputEvent::Pressed(pedal)).runner.scene.is_paused());
    assert!(sofa.send(InputEvent::PadDisconnected(0)).runner.scene.is_paused());
    assert!(sofa.send(InputEvent::PadConnected(0)).steps(30).runner.scene.is_paused());
    sofa.tap(Button::Pad(0, PadButton::Start));
    assert_eq!((sofa.runner.scene.is_paused(), command(&sofa, 2).throttle()), (false, 0.0));
    sofa.send(InputEvent::Pressed(pedal));
    assert_eq!([1, 2].map(|car| command(&sofa, car).throttle()), [0.0, 1.0]);
}

#[test]
fn someone_alone_is_paused_only_by_the_pad_that_they_are_driving_with() {
    let mut sofa = started(&[Device::Anything]);
    sofa.send(InputEvent::PadConnected(0)).send(InputEvent::PadDisconnected(0));
    assert!(!sofa.runner.scene.is_paused());
    sofa.send(InputEvent::PadMoved(0, PadAxis::RightTrigger, 1.0));
    assert!(sofa.send(InputEvent::PadDisconnected(0)).runner.scene.is_paused());
}

#[test]
fn losing_the_focus_lets_go_of_the_keys_and_pauses() {
    let mut sofa = started(&[Device::Anything]);
    sofa.send(InputEvent::Pressed(Key::ArrowUp.into())).send(InputEvent::FocusLost);
    assert!(sofa.runner.scene.is_paused());
    assert_eq!(command(sofa.choose("Resume").steps(2), 1), Command::default());
}

#[test]
fn a_crash_rumbles_its_drivers_pad_and_shakes_the_camera_unless_that_is_turned_off() -> Result {
    let crash = |camera_shake| -> Result<_> {
        let game = game(None);
        game.saves().change_settings(Settings { camera_shake, ..Settings::default() });
        let mut sofa =
            Sofa::racing(&game, &plan(&[Device::Pad(1), Device::Pad(0), Device::Pad(2)]));
        let (target, scene) = (sofa.steps(COUNTDOWN_TICKS).car(3), &mut sofa.runner.scene);
        let car = scene.get_entity_by_tag("car 1")?;
        place_car(scene, car, target.place + target.heading * 1.5, -target.heading, 0.0)?;
        scene.motion(car)?.set_velocity(vec3(-target.heading.x, 0.0, -target.heading.y) * 12.0)?;
        sofa.until(|sofa| sofa.runner.scene.get::<Seat>(car).unwrap().jolt > 0.5);
        assert!(sofa.runner.rumble(1) > 0.5 && sofa.runner.rumble(0) == 0.0);
        let scene = &sofa.steps(2).runner.scene;
        Ok((scene.pose("camera of car 1")?.position, scene.get::<Recording>("race")?.hash))
    };
    let (shaken, still) = (crash(Shake::Full)?, crash(Shake::Off)?);
    assert!(shaken.0.distance(still.0) > 0.01 && shaken.1 == still.1);
    Ok(())
}

#[test]
fn driving_keys_are_places_on_the_keyboard_and_prompts_show_what_is_printed_there() {
    let mut sofa = started(&[Device::Keys(0), Device::Keys(1)]);
    for (key, letter) in [(Key::KeyW, 'z'), (Key::KeyA, 'q'), (Key::KeyQ, 'a')] {
        sofa.runner.input.set_label(key, letter);
    }
    let (input, bindings) = (&sofa.runner.input, Bindings::default());
    assert_eq!(Device::Keys(1).name(input, &bindings), "ZQSD");
    assert_eq!(Device::Keys(1).label(input, &bindings, Control::Rescue), "A");
    assert_eq!(command(sofa.send(InputEvent::Pressed(Key::KeyW.into())), 2).throttle(), 1.0);
}

#[test]
fn no_default_key_does_two_things_and_none_that_is_held_while_steering_is_the_space_bar() {
    let keys = Bindings::default().keys;
    let distinct: std::collections::BTreeSet<_> =
        keys.as_flattened().iter().chain(&Bindings::RESERVED).collect();
    assert_eq!(distinct.len(), 4 * 7 + Bindings::RESERVED.len());
    assert!(keys.iter().all(|set| !set[..=Control::Fire as usize].contains(&Key::Space)));
    assert_eq!(
        [0, 1].map(|set| keys[set][Control::Fire as usize]),
        [Key::ShiftRight, Key::ShiftLeft]
    );
}

#[test]
fn a_key_that_is_changed_swaps_with_whatever_had_it_and_drives_at_once() {
    let mut sofa = started(&[Device::Keys(0), Device::Keys(1)]);
    sofa.tap(Key::Escape).choose("Settings").choose("Keys and pads");
    sofa.tap(Key::Enter).tap(Key::Backspace).tap(Key::Enter).tap(Key::KeyW);
    sofa.click("South").tap(Button::Pad(0, PadButton::RightShoulder));
    let bindings = sofa.game.settings().bindings;
    assert_eq!((bindings.keys[0][0], bindings.keys[1][0]), (Key::KeyW, Key::ArrowUp));
    assert_eq!(bindings.pad[0], PadButton::RightShoulder);
    sofa.tap(Key::Escape)
        .tap(Key::Escape)
        .tap(Key::Escape)
        .send(InputEvent::Pressed(Key::KeyW.into()));
    assert_eq!([1, 2].map(|car| command(&sofa, car).throttle()), [1.0, 0.0]);
}

#[test]
fn with_the_steering_aid_a_child_who_only_holds_the_accelerator_gets_round_every_track() -> Result {
    let game = aided(None);
    for track in game.catalogue.tracks() {
        let plan = Plan {
            track: track.as_str().into(),
            laps: Some(1),
            difficulty: Difficulty::Easy,
            ..plan(&[Device::Anything])
        };
        let mut sofa = Sofa::racing(&game, &plan);
        assert!(sofa.steps(COUNTDOWN_TICKS + 60).car(1).velocity.length() < 0.1, "{track}");
        assert!(sofa.drive_home().race().standings[0].finish.is_some(), "{track}");
        assert!(sofa.runner.scene.get::<Progress>("car 1")?.respawns <= 1, "{track}");
    }
    Ok(())
}

#[test]
fn the_colour_blind_palette_keeps_every_two_cars_apart_without_red_and_green() {
    // What is left of a colour for someone who cannot tell red from green: their mean, and blue.
    let seen = |number, colour_blind| {
        let light = Livery::new(number, colour_blind).paint.linear();
        vec2(0.3 * light.x + 0.7 * light.y, light.z).map(f32::sqrt)
    };
    let closest = |colour_blind| {
        let pairs = (1..=8).flat_map(|a| (1..a).map(move |b| (a, b)));
        pairs
            .map(|(a, b)| seen(a, colour_blind).distance(seen(b, colour_blind)))
            .fold(f32::MAX, f32::min)
    };
    assert!(
        closest(true) > 0.24 && closest(true) > 2.0 * closest(false),
        "{} {}",
        closest(true),
        closest(false)
    );
}

#[test]
fn someone_whose_pad_is_unplugged_in_the_garage_is_not_in_the_race() {
    let mut sofa = Sofa::title(None);
    sofa.choose("Race").tap(Button::Pad(0, PadButton::South)).tap(Key::KeyW);
    assert_eq!(
        sofa.send(InputEvent::PadDisconnected(0)).tap(Key::Enter).tap(Key::Enter).people(),
        2
    );
}

#[test]
fn pumping_a_pads_accelerator_over_the_line_does_not_throw_the_results_away() {
    let mut sofa = Sofa::racing(&aided(None), &Plan { laps: Some(1), ..plan(&[Device::Anything]) });
    sofa.send(InputEvent::Pressed(Key::ArrowUp.into())).until(|sofa| sofa.race().over);
    for _ in 0..12 {
        assert!(sofa.tap(Button::Pad(0, PadButton::South)).steps(15).race().over);
    }
    assert_eq!(sofa.steps(60).menus().selected(), Some("Race again"));
}
