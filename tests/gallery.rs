//! Plays each example, and holds the manual's pictures to what the engine draws.

#![allow(dead_code, reason = "an example's `main` opens a window")]
#![allow(clippy::duplicate_mod, reason = "each example has the stage as a module of its own")]

#[path = "../engine/examples/actions.rs"]
mod actions;
#[path = "../engine/examples/contacts.rs"]
mod contacts;
#[path = "../engine/examples/groups.rs"]
mod groups;
#[path = "../engine/examples/hot_reload.rs"]
mod hot_reload;
#[path = "../engine/examples/labels.rs"]
mod labels;
#[path = "../engine/examples/messages.rs"]
mod messages;
#[path = "../engine/examples/other_scripts.rs"]
mod other_scripts;
#[path = "../engine/examples/particles.rs"]
mod particles;
#[path = "../engine/examples/picking.rs"]
mod picking;
#[path = "../engine/examples/queries.rs"]
mod queries;
#[path = "../engine/examples/scenes.rs"]
mod scenes;
#[path = "../engine/examples/sound.rs"]
mod sound;
#[path = "../engine/examples/spawning.rs"]
mod spawning;
#[path = "../engine/examples/spin.rs"]
mod spin;
#[path = "../engine/examples/stage/mod.rs"]
mod stage;
#[path = "../engine/examples/timers.rs"]
mod timers;
#[path = "../engine/examples/triggers.rs"]
mod triggers;

use crate::pictures::{assert_matches, offscreen};
use mm3d_engine::image::imageops;
use mm3d_engine::prelude::*;

/// Drawn at twice the size and shrunk, for smooth edges.
fn shown(name: &str, scene: &Scene) -> Result {
    let Some(mut screen) = offscreen(800, 450) else { return Ok(()) };
    let picture = imageops::thumbnail(&screen.picture(scene)?, 400, 225);
    assert_matches(&format!("docs/pictures/{name}.png"), &picture);
    Ok(())
}

fn count<T: mm3d_engine::scene::Component>(scene: &Scene) -> usize {
    scene.entities_with::<T>().len()
}

#[test]
fn the_first_example_is_under_25_lines_and_its_moon_goes_round() -> Result {
    assert!(include_str!("../engine/examples/spin.rs").lines().count() < 25);
    let mut test = Harness::new(spin::scene()?)?;
    test.wait(0.6)?.assert_pose("moon").position(Quat::from_rotation_y(0.6) * Vec3::X * 3.0);
    shown("gallery/spin", &test)
}

#[test]
fn the_examples_that_need_no_keys_do_what_they_say() -> Result {
    shown("gallery/groups", Harness::new(groups::scene()?)?.wait(1.2)?)?;
    shown("gallery/queries", Harness::new(queries::scene()?)?.wait(1.0)?)?;
    shown("gallery/labels", Harness::new(labels::scene()?)?.wait(2.0)?)?;
    shown("gallery/particles", Harness::new(particles::scene()?)?.wait(1.55)?)?;
    let maze = hot_reload::scene(include_str!("../engine/examples/maze.txt"))?;
    shown("gallery/hot_reload", &*Harness::new(maze)?)?;

    let mut test = Harness::new(timers::scene()?)?;
    assert_eq!(test.wait(2.0)?.get::<MeshComponent>("slow")?.material.emissive, stage::YELLOW);
    shown("gallery/timers", test.wait(1.0)?)?;

    let mut test = Harness::new(spawning::scene()?)?;
    let before = count::<MeshComponent>(&test);
    assert_eq!(count::<MeshComponent>(test.wait(10.0)?) - before, 25);
    shown("gallery/spawning", &test)?;

    let mut test = Harness::new(contacts::scene()?)?;
    let red = |(_, look): &(Entity, mm3d_engine::scene::Ref<MeshComponent>)| {
        look.material.color == stage::RED
    };
    assert!(test.wait(1.35)?.query::<&MeshComponent>().filter(red).count() > 2);
    shown("gallery/contacts", &test)?;

    let mut test = Harness::new(triggers::scene()?)?;
    shown("gallery/triggers", test.wait(3.0)?)?;
    assert_eq!(test.wait(4.0)?.parts("pile")?.count(), 12);
    Ok(())
}

#[test]
fn the_examples_that_take_keys_and_clicks_answer_them() -> Result {
    let mut test = Harness::new(actions::scene()?)?;
    test.hold("forward", 15)?.assert_pose("car").position([-1.0, 0.48, 1.5]);
    shown("gallery/actions", test.press(Key::KeyD)?.hold(Key::KeyW, 25)?)?;

    let mut test = Harness::new(messages::scene()?)?;
    test.tap(Key::Space)?.wait(0.7)?.assert_pose("skittle 4").position([0.0, 1.5, 1.0]);
    shown("gallery/messages", &test)?;

    let mut test = Harness::new(other_scripts::scene()?)?;
    test.hold("faster", 75)?.assert_pose("gauge").scale([1.0, 2.0, 1.0]);
    shown("gallery/other_scripts", &test)?;

    let mut test = Harness::new(sound::scene()?)?;
    let idling = test.wait(0.3)?.take_sounds().loops[0].sound.pitch;
    assert!(test.hold(Key::ArrowUp, 60)?.take_sounds().loops[0].sound.pitch > 1.5 * idling);
    assert_eq!(test.tap(Key::Space)?.sounds()[0].sound.name(), "horn");
    shown("gallery/sound", &test)?;

    let mut test = Harness::new(scenes::scene()?)?;
    for _ in 0..4 {
        test.tap(Key::Enter)?;
    }
    assert_eq!(test.events(), vec![Event::SceneChanged; 4]);
    shown("gallery/scenes", &test)?;

    let mut test = Harness::new(picking::scene()?)?;
    for (x, height) in [(-2.5, 1), (-1.5, 2), (-0.5, 3), (0.5, 4), (1.5, 2), (3.5, 1)] {
        for y in 0..height {
            test.point_at(vec3(x, y as f32, 0.5))?.tap(MouseButton::Left)?;
        }
    }
    test.point_at(vec3(0.5, 3.5, 1.0))?.tap(MouseButton::Right)?;
    assert_eq!(count::<MeshComponent>(&test), 1 + 12);
    shown("gallery/picking", &test)
}

#[test]
fn the_pictures_of_transforms_show_what_their_captions_say() -> Result {
    type Change = fn(&mut Transform);
    let turn: Change = |car| _ = car.rotate(euler_degrees(0.0, 60.0, 0.0));
    let stretch: Change = |car| _ = car.scale(vec3(1.0, 1.0, 1.7));
    for (name, caption, whole_group, change) in [
        ("start", "A car, with its cab and wheels as parts", true, (|_| {}) as Change),
        ("translate", "translate(vec3(1.2, 0.0, 0.0))", true, |car| {
            _ = car.translate(Vec3::X * 1.2)
        }),
        ("rotate", "rotate(euler_degrees(0.0, 60.0, 0.0))", true, turn),
        ("rotate-alone", "apply_to_group(false).rotate(...)", false, turn),
        ("scale", "scale(vec3(1.0, 1.0, 1.7))", true, stretch),
        ("scale-alone", "apply_to_group(false).scale(...)", false, stretch),
    ] {
        let mut scene = stage::new(caption)?;
        scene.transform("camera")?.translate_to(vec3(2.2, 3.6, 3.6));
        let car = stage::car(&mut scene, vec3(0.0, 0.0, -0.3))?;
        scene.get_mut::<CameraComponent>("camera")?.target = Target::Point(vec3(0.0, 0.55, -0.3));
        scene.transform(car)?.rotate(euler_degrees(0.0, -70.0, 0.0));
        change(scene.transform(car)?.apply_to_group(whole_group));
        scene.get_mut::<MeshComponent>("floor")?.material.color = Color::hex(0x5a6890);
        shown(&format!("transforms/{name}"), &*Harness::new(scene)?)?;
    }
    Ok(())
}
