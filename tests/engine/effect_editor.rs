//! The effect editor, worked with pointer and key events.

use super::stage::RED;
use crate::pointer::User;
use mm3d_engine::assets::save_png;
use mm3d_engine::egui::{self, Modifiers, Pos2};
use mm3d_engine::prelude::*;
use mm3d_engine::tools::{EffectEditor, Panel};
use std::path::PathBuf;
use tempfile::TempDir;

type Editor = User<EffectEditor>;

fn editor() -> Result<(Editor, TempDir)> {
    let (mut editor, folder) = (EffectEditor::new(Effect::default()), tempfile::tempdir()?);
    editor.folder = folder.path().to_owned();
    editor.presets = vec![("heavy".to_owned(), Effect { gravity: 900.0, ..Effect::default() })];
    let runner = Runner::new(editor.scene(0)?)?;
    Ok((User::new(editor, runner)?, folder))
}

fn set(user: &mut Editor, key: &str, text: &str) -> Result {
    user.type_at(user.find(key, 1), text)
}

/// Where an angle is on the pie, whose middle is between its labels.
fn on_pie(user: &Editor, degrees: f32) -> Pos2 {
    let middle = user.find("90", 0).lerp(user.find("270", 0), 0.5);
    let way = Vec2::from_angle(degrees.to_radians());
    middle + egui::vec2(way.y, -way.x) * 42.0
}

fn emitter_pixel(user: &Editor) -> Result<Pos2> {
    let scene = &user.runner.scene;
    Ok(scene.pixel_of(scene.pose("emitter")?.position, uvec2(1280, 720)).unwrap().to_array().into())
}

fn drop_in(user: &mut Editor, path: PathBuf) -> Result {
    assert!(user.panel.take_files(&[path], &mut user.runner));
    user.send([])
}

#[test]
fn an_effect_made_with_the_pointer_shows_at_once_and_is_saved_and_loaded_the_same() -> Result {
    let (mut user, folder) = editor()?;
    user.drag(on_pie(&user, 20.0), on_pie(&user, 120.0))?;
    user.drag(on_pie(&user, -20.0), on_pie(&user, 60.0))?;
    let rail = user.find("emission_rate", 1) - egui::vec2(100.0, 0.0);
    user.drag(rail, rail + egui::vec2(300.0, 0.0))?;
    set(&mut user, "max_particles", "25000")?;
    set(&mut user, "radius", "0.1")?;
    user.click("on")?;
    user.click("Motion")?;
    set(&mut user, "drag", "0.5")?;
    let from = emitter_pixel(&user)?;
    user.drag(from, from + egui::vec2(-200.0, 100.0))?;

    let made = user.panel.effect().clone();
    let Effect { min_angle, max_angle, position, .. } = made;
    assert!((min_angle - 60.0).abs() <= 2.0 && (max_angle - 120.0).abs() <= 2.0, "{made:?}");
    assert!(position.distance(vec2(210.0, 395.0)) < 15.0, "{position}");
    let expected = Effect {
        emission_rate: 100.0,
        max_particles: 25000,
        radius: 0.1,
        alpha_fade: false,
        drag: 0.5,
        ..Effect::default()
    };
    assert_eq!(made, Effect { min_angle, max_angle, position, ..expected });

    user.runner.steps(70)?;
    user.send([])?;
    assert!(user.sees("100 particles") && user.sees("effect.toml *"));
    assert!(emitter_pixel(&user)?.distance(from + egui::vec2(-200.0, 100.0)) < 2.0);
    let mut all = user.runner.scene.particle_pools().flat_map(|pool| pool.iter());
    assert!(all.all(|it| it.velocity.normalize().x > 0.84));
    drop(all);

    user.click("Save")?;
    user.type_at(user.find("effect.toml", 0), "mine")?;
    assert!(user.sees("Saved") && user.panel.may_close());
    assert_eq!(Effect { origin: None, ..Effect::load(folder.path().join("mine.toml"))? }, made);

    let (mut again, _) = editor()?;
    again.click("Open")?;
    again.type_at(again.find("A name, or a whole path", 0), folder.path().to_str().unwrap())?;
    again.click("mine.toml")?;
    assert_eq!(*again.panel.effect(), made);
    Ok(())
}

#[test]
fn the_pie_turns_as_a_whole_and_min_stays_below_max() -> Result {
    let (mut user, _folder) = editor()?;
    let fan = |user: &Editor| [user.panel.effect().min_angle, user.panel.effect().max_angle];
    for (from, to, expected) in [(0.0, 90.0, [70.0, 110.0]), (70.0, 170.0, [109.0, 110.0])] {
        user.drag(on_pie(&user, from), on_pie(&user, to))?;
        assert!(
            Vec2::from(fan(&user)).distance(expected.into()) < 3.0 && fan(&user)[0] < fan(&user)[1],
            "{:?}",
            fan(&user)
        );
    }
    set(&mut user, "min_angle", "200")?;
    assert_eq!(fan(&user), [200.0, 201.0]);
    set(&mut user, "max_angle", "50")?;
    assert_eq!(fan(&user), [49.0, 50.0]);
    Ok(())
}

#[test]
fn a_whole_drag_is_one_step_to_undo_and_redo() -> Result {
    let (mut user, _folder) = editor()?;
    user.drag(on_pie(&user, 20.0), on_pie(&user, 120.0))?;
    let widened = user.panel.effect().clone();
    set(&mut user, "radius", "300")?;
    user.click("Undo")?;
    assert_eq!(*user.panel.effect(), widened);
    user.key(egui::Key::Z, Modifiers::COMMAND)?;
    assert!(*user.panel.effect() == Effect::default() && user.panel.may_close());
    user.key(egui::Key::Z, Modifiers::COMMAND | Modifiers::SHIFT)?;
    user.click("Redo")?;
    assert_eq!(*user.panel.effect(), Effect { radius: 300.0, ..widened });
    Ok(())
}

#[test]
fn bad_input_is_named_and_the_editor_keeps_the_effect_that_it_had() -> Result {
    let (mut user, folder) = editor()?;
    for (key, typed, expected) in [
        (
            "max_particles",
            "2000000",
            "max_particles: found 2000000, expected a number from 1 to 1000000",
        ),
        ("radius", "-1", "radius: found -1, expected a number from 0 to 100000"),
        ("lifetime_ms", "long", "lifetime_ms: found long, expected a number from 1 to 600000"),
    ] {
        set(&mut user, key, typed)?;
        assert!(user.sees(expected), "{expected}");
    }
    for (name, text, expected) in [
        ("fake.png", "text", "fake.png: this is not a PNG"),
        ("odd.toml", "radius = 1\nspeed = 3", "odd.toml: line 2, column 1: unknown key \"speed\""),
    ] {
        std::fs::write(folder.path().join(name), text)?;
        drop_in(&mut user, folder.path().join(name))?;
        assert!(user.sees(expected), "{expected}");
    }
    assert_eq!(*user.panel.effect(), Effect::default());
    Ok(())
}

#[test]
fn a_png_is_opened_or_dropped_in_as_the_sprite() -> Result {
    let (mut user, folder) = editor()?;
    for side in [2, 3] {
        save_png(folder.path().join(format!("{side}.PNG")), &paint(side, side, |_| RED))?;
    }
    let side = |user: &Editor| {
        user.runner.scene.get::<EmitterComponent>("emitter").unwrap().effect.sprite.image().width()
    };
    user.click("PNG...")?;
    user.click("2.PNG")?;
    assert_eq!(side(&user), 2);
    drop_in(&mut user, folder.path().join("3.PNG"))?;
    assert_eq!(side(&user), 3);
    Ok(())
}

#[test]
fn nothing_is_lost_or_replaced_without_asking() -> Result {
    let (mut user, folder) = editor()?;
    let file = folder.path().join("effect.toml");
    std::fs::write(&file, "spin = 5")?;
    set(&mut user, "radius", "77")?;
    for (answer, gravity) in [("Cancel", 0.0), ("Discard them", 900.0)] {
        ["Presets", "heavy", answer].into_iter().try_for_each(|label| user.click(label))?;
        assert_eq!(user.panel.effect().gravity, gravity);
    }
    set(&mut user, "radius", "78")?;
    assert!(!user.panel.may_close());
    user.send([])?;
    user.click("Save them")?;
    user.type_at(user.find("heavy.toml", 0), "effect")?;
    assert!(
        user.sees("is there already")
            && !user.runner.is_quitting()
            && Effect::load(&file)?.spin == 5.0
    );
    user.click("Replace it")?;
    assert!(user.runner.is_quitting());
    assert_eq!(Effect { origin: None, ..Effect::load(&file)? }, *user.panel.effect());
    Ok(())
}

#[test]
fn the_3d_view_turns_under_a_drag_and_its_emitter_can_still_be_moved() -> Result {
    let (mut user, _folder) = editor()?;
    user.click("3D view")?;
    let before = user.runner.scene.pose("camera")?.position;
    user.drag(Pos2::new(500.0, 200.0), Pos2::new(600.0, 220.0))?;
    assert!(user.runner.scene.pose("camera")?.position.distance(before) > 3.0);
    assert_eq!(*user.panel.effect(), Effect::default());
    let to = emitter_pixel(&user)? + egui::vec2(90.0, -60.0);
    user.drag(emitter_pixel(&user)?, to)?;
    user.runner.step()?;
    assert!(emitter_pixel(&user)?.distance(to) < 2.0);
    Ok(())
}

#[test]
fn an_edit_in_another_program_comes_in_and_a_broken_one_is_not_saved_over_unasked() -> Result {
    let (mut user, folder) = editor()?;
    let file = folder.path().join("a.toml");
    std::fs::write(&file, "radius = 1")?;
    drop_in(&mut user, file.clone())?;
    for text in ["radius = 22", "radius = 333\nradios = 4"] {
        std::fs::write(&file, text)?;
        user.send([])?;
        assert_eq!(user.panel.effect().radius, 22.0);
    }
    assert!(user.sees("unknown key"));
    ["Undo", "Save", "Save here"].into_iter().try_for_each(|label| user.click(label))?;
    assert!(user.sees("is there already") && user.panel.effect().radius == 1.0);
    assert!(std::fs::read_to_string(&file)?.contains("333"));
    Ok(())
}

#[test]
fn a_reversed_fan_opens_in_order_and_the_save_key_takes_a_number_that_is_being_typed() -> Result {
    let (mut user, folder) = editor()?;
    let file = folder.path().join("a.toml");
    std::fs::write(&file, "min_angle = 90")?;
    drop_in(&mut user, file.clone())?;
    user.drag(user.find("max_angle", 1), user.find("max_angle", 1))?;
    user.send([egui::Event::Text("80".to_owned())])?;
    user.key(egui::Key::S, Modifiers::COMMAND)?;
    assert_eq!(Effect::load(&file)?.fan(), [20.0, 80.0]);
    Ok(())
}
