//! Pads, through injected events, and the labels of keys.

use mm3d_engine::input::{Button, InputEvent, PadNumbers};
use mm3d_engine::prelude::*;

fn moved(input: &mut InputHandler, pad: u8, axis: PadAxis, value: f32) {
    input.clear();
    input.push(InputEvent::PadMoved(pad, axis, value));
}

#[test]
fn an_axis_is_still_near_rest_then_rises_with_no_jump_to_one_whatever_the_pad_reports() {
    let mut input = InputHandler::default();
    let mut read = |axis, value| {
        moved(&mut input, 3, axis, value);
        input.axis(3, axis)
    };
    let values = [0.1, -0.14, 1.0, -1.0, 7.0, f32::NEG_INFINITY, f32::NAN];
    assert_eq!(values.map(|it| read(PadAxis::LeftX, it)), [0.0, 0.0, 1.0, -1.0, 1.0, -1.0, 0.0]);
    assert!((0.001..0.02).contains(&read(PadAxis::RightY, 0.16)));
    assert_eq!(read(PadAxis::LeftTrigger, -1.0), 0.0);
    assert_eq!(input.axis(0, PadAxis::RightY), 0.0);
}

#[test]
fn a_stick_that_trembles_at_its_threshold_presses_once_and_a_flick_swaps_its_buttons() {
    let mut input = InputHandler::default();
    let [left, right] = [PadButton::StickLeft, PadButton::StickRight].map(|it| Button::Pad(1, it));
    let presses = [0.5, 0.62, 0.55, 0.65, 0.45, 0.7, 0.3, 0.9].map(|value| {
        moved(&mut input, 1, PadAxis::LeftX, value);
        u8::from(input.pressed(right))
    });
    assert_eq!(presses, [0, 1, 0, 0, 0, 0, 0, 1]);
    moved(&mut input, 1, PadAxis::LeftX, -1.0);
    assert!(input.released(right) && input.pressed(left));
    for (axis, value, button) in [
        (PadAxis::LeftY, 1.0, PadButton::StickUp),
        (PadAxis::LeftY, -1.0, PadButton::StickDown),
        (PadAxis::LeftTrigger, 0.5, PadButton::LeftTrigger),
        (PadAxis::RightTrigger, 0.5, PadButton::RightTrigger),
    ] {
        moved(&mut input, 1, axis, value);
        assert!(input.pressed(Button::Pad(1, button)) && !input.held(Button::Pad(0, button)));
    }
}

#[test]
fn unplugging_lets_go_of_that_pad_alone_and_losing_focus_of_all() {
    let mut input = InputHandler::default();
    for pad in [4, 0] {
        input.press(Button::Pad(pad, PadButton::South));
        moved(&mut input, pad, PadAxis::RightTrigger, 1.0);
    }
    let state = |input: &InputHandler, pad| {
        let held = [PadButton::South, PadButton::RightTrigger].map(|it| Button::Pad(pad, it));
        (held.map(|button| input.held(button)), input.axis(pad, PadAxis::RightTrigger))
    };
    assert!(input.pads().eq([0, 4]));
    input.clear();
    input.push(InputEvent::PadDisconnected(4));
    assert!(input.pads().eq([0]) && input.released(Button::Pad(4, PadButton::South)));
    input.push(InputEvent::PadConnected(4));
    assert_eq!([state(&input, 0), state(&input, 4)], [([true; 2], 1.0), ([false; 2], 0.0)]);
    input.push(InputEvent::FocusLost);
    assert_eq!((state(&input, 0), input.pads().len()), (([false; 2], 0.0), 2));
}

#[test]
fn a_pad_that_is_plugged_back_in_has_its_old_number_and_no_other_model_takes_it() {
    let (mut numbers, common, rare) = (PadNumbers::default(), 77, 99);
    assert_eq!([10, 11, 11].map(|handle| numbers.plug(handle, common)), [0, 1, 1].map(Some));
    assert_eq!((numbers.unplug(10), numbers.unplug(10)), (Some(0), None));
    assert_eq!(numbers.plug(10, rare), Some(2));
    assert_eq!(numbers.plug(12, common), Some(0));
    assert_eq!((100..400).filter_map(|handle| numbers.plug(handle, 5)).count(), 253);
}

#[test]
fn the_strongest_rumble_is_felt_for_its_time_on_its_pad_and_ends_with_the_scene() -> Result {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    scene.add_script(car, |ctx: &mut Context| {
        if ctx.input.pressed(Button::Pad(2, PadButton::East)) {
            ctx.rumble(2, 3.0, 0.1);
            ctx.rumble(2, 0.25, 0.5);
            ctx.rumble(1, f32::NAN, 1.0);
            ctx.rumble(1, 1.0, f32::NAN);
            ctx.rumble(0, 0.5, f32::INFINITY);
        }
        Ok(())
    })?;
    let mut runner = Runner::new(scene)?;
    runner.input.press(Button::Pad(2, PadButton::East));
    for (steps, felt) in [(1, 1.0), (5, 1.0), (1, 0.25), (23, 0.25), (1, 0.0)] {
        runner.steps(steps)?;
        assert_eq!([0, 1, 2].map(|pad| runner.rumble(pad)), [0.5, 0.0, felt]);
    }
    runner.set_scene(Scene::new())?;
    assert_eq!(runner.rumble(0), 0.0);
    Ok(())
}

#[test]
fn the_names_of_keys_and_pad_buttons_read_back_and_a_wrong_one_is_corrected() -> Result {
    for button in PadButton::ALL {
        assert_eq!(button.to_string().parse::<PadButton>()?, button);
    }
    for key in [Key::ArrowUp, Key::KeyW, Key::F12, Key::NumpadEnter] {
        assert_eq!(key.to_string().parse::<Key>()?, key);
    }
    assert!("Suoth".parse::<PadButton>().unwrap_err().to_string().contains("South"));
    Ok(())
}

#[test]
fn a_key_has_its_american_label_until_the_layout_gives_it_another_letter_or_sign() {
    let mut input = InputHandler::default();
    let keys = [Key::KeyW, Key::Minus, Key::Digit1, Key::Numpad8, Key::Space, Key::ArrowUp];
    assert_eq!(keys.map(|key| input.label(key)), ["W", "-", "1", "Num 8", "Space", "Up"]);
    keys.into_iter().zip("zß&8 ↑".chars()).for_each(|(key, typed)| input.set_label(key, typed));
    assert_eq!(keys.map(|key| input.label(key)), ["Z", "ß", "1", "Num 8", "Space", "Up"]);
}
