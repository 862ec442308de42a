//! Fingers, as keys and as the mouse.

use mm3d_engine::prelude::*;

const KEYS: [Key; 14] = {
    use Key::*;
    [KeyA, KeyD, KeyW, KeyS, KeyE, KeyF, KeyG, KeyH, F1, F2, F3, F4, F5, F6]
};

fn phone(size: UVec2, density: f32) -> Result<Runner> {
    let mut runner = Runner::new(Scene::new())?;
    let named = |keys: &[Key]| keys.iter().map(|&key| (key.name(), key)).collect();
    runner.scene.touch = TouchControls {
        across: Some([KEYS[0], KEYS[1]]),
        along: Some([KEYS[2], KEYS[3]]),
        buttons: named(&KEYS[4..8]),
        switches: named(&KEYS[8..]),
    };
    runner.input.set_picture_size(size);
    runner.input.set_density(density);
    Ok(runner)
}

fn put(runner: &mut Runner, finger: u64, key: Key) {
    runner.touch(finger, runner.scene.touch.pixel_of(key, &runner.input));
}

fn held(runner: &mut Runner) -> Result<Vec<Key>> {
    runner.step()?;
    Ok(KEYS.into_iter().filter(|&key| runner.input.held(key)).collect())
}

#[test]
fn every_control_is_on_the_screen_and_holds_only_its_own_key_at_any_size() -> Result {
    for (points, density) in [([320, 568], 2), ([390, 844], 3), ([568, 320], 2), ([1280, 720], 1)] {
        let size = UVec2::from(points) * density;
        let mut runner = phone(size, density as f32)?;
        for key in KEYS {
            let pixel = runner.scene.touch.pixel_of(key, &runner.input).unwrap();
            assert!(pixel.min(size.as_vec2() - pixel).min_element() > 25.0 * density as f32);
            put(&mut runner, 0, key);
            assert_eq!(held(&mut runner)?, [key], "{points:?}");
            runner.touch(0, None);
        }
        assert_eq!(held(&mut runner)?, []);
    }
    Ok(())
}

#[test]
fn a_thumb_slides_between_buttons_but_never_onto_a_switch_or_the_mouse() -> Result {
    let mut runner = phone(uvec2(844, 390), 1.0)?;
    put(&mut runner, 1, Key::KeyA);
    put(&mut runner, 2, Key::KeyE);
    put(&mut runner, 1, Key::KeyD);
    assert_eq!(held(&mut runner)?, [Key::KeyD, Key::KeyE]);
    put(&mut runner, 1, Key::F1);
    assert!(!runner.input.held(MouseButton::Left));
    assert_eq!(held(&mut runner)?, [Key::KeyE]);
    Ok(())
}

#[test]
fn a_key_is_held_until_its_last_finger_lifts_even_if_the_controls_have_gone() -> Result {
    let mut runner = phone(uvec2(844, 390), 1.0)?;
    put(&mut runner, 1, Key::KeyE);
    put(&mut runner, 2, Key::KeyE);
    runner.scene.touch = TouchControls::default();
    runner.touch(1, None);
    assert_eq!(held(&mut runner)?, [Key::KeyE]);
    runner.touch(2, None);
    assert_eq!(held(&mut runner)?, []);
    Ok(())
}

#[test]
fn elsewhere_a_finger_clicks_and_drags_and_two_pinch() -> Result {
    let mut runner = phone(uvec2(1688, 780), 2.0)?;
    runner.touch(1, Some(vec2(100.0, 100.0)));
    runner.touch(1, None);
    runner.touch(2, Some(vec2(800.0, 200.0)));
    runner.touch(2, Some(vec2(810.0, 200.0)));
    assert!(runner.input.is_touch() && runner.input.pressed(MouseButton::Left));
    assert_eq!(runner.input.cursor_motion(), vec2(10.0, 0.0));
    runner.step()?;
    runner.touch(3, Some(vec2(900.0, 200.0)));
    runner.touch(2, Some(vec2(730.0, 200.0)));
    assert_eq!((runner.input.scroll(), runner.input.cursor_motion()), (1.0, Vec2::ZERO));
    Ok(())
}
