//! The tools for testing: events, assertions on poses, and golden pictures.

use mm3d_engine::assets::load_image;
use mm3d_engine::assets::save_png;
use mm3d_engine::prelude::*;
use mm3d_engine::testing::Golden;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn car() -> Result<Scene> {
    let mut scene = Scene::new();
    scene.create_entity("car")?;
    for (group, part) in [("car", "axle"), ("axle", "wheel"), ("car", "cab")] {
        scene.add_new_entity(group, part)?;
    }
    scene.transform("wheel")?.translate(Vec3::X);
    scene.transform("car")?.rotate(euler_degrees(0.0, 90.0, 0.0));
    Ok(scene)
}

fn failure<T>(check: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(check)).err().expect("it passed").downcast().unwrap()
}

#[test]
fn a_wrong_pose_prints_what_was_expected_what_was_found_and_the_tree() -> Result {
    let scene = car()?;
    assert_eq!(
        failure(|| scene.assert_pose("wheel").position(Vec3::Z)),
        r#"the position of "wheel" is wrong at tick 0
  expected (0, 0, 1)
     found (0, 0, -1)
    out by 2, and 0.0001 is allowed

  car          at (0, 0, 0), turned (0, 90, 0), scale (1, 1, 1)
  ├─ axle      at (0, 0, 0), turned (0, 90, 0), scale (1, 1, 1)
> │  └─ wheel  at (0, 0, -1), turned (0, 90, 0), scale (1, 1, 1)
  └─ cab       at (0, 0, 0), turned (0, 90, 0), scale (1, 1, 1)
"#
    );
    assert!(failure(|| scene.assert_pose("whel")).ends_with("did you mean \"wheel\"?"));
    Ok(())
}

#[test]
fn each_check_passes_within_its_tolerance_and_fails_beyond_it_or_on_a_nan() -> Result {
    let (scene, turn) = (car()?, |degrees| euler_degrees(0.0, degrees, 0.0));
    let wheel = scene.assert_pose("wheel");
    wheel.rotation(-turn(90.0)).forward(Vec3::NEG_X * 5.0).offset(Vec3::X).is(scene.pose("wheel")?);
    wheel.within(0.02).rotation(turn(91.0)).scale([1.0, 1.01, 1.0]);
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::ZERO, vec3(1.0, 1.001, 1.0)] {
        failure(|| wheel.position(bad));
        failure(|| wheel.scale(bad));
        failure(|| wheel.forward(bad));
        failure(|| wheel.offset(bad));
    }
    for bad in [turn(90.02), Quat::NAN, Quat::from_array([0.0; 4])] {
        assert!(failure(|| wheel.rotation(bad)).starts_with("the rotation of \"wheel\""));
    }
    Ok(())
}

#[test]
fn the_tree_of_a_huge_group_is_short_and_still_shows_the_entity() -> Result {
    let mut scene = Scene::new();
    let (mut deep, wide) = (scene.create_entity("deep")?, scene.create_entity("wide")?);
    for number in 0..20_000 {
        deep = scene.add_new_entity(deep, format!("link {number}"))?;
        scene.add_new_entity(wide, format!("leaf {number}"))?;
    }
    for tag in ["link 9000", "leaf 9000", "deep", "wide"] {
        let tree = scene.tree(tag)?;
        let marked = tree.lines().find(|line| line.starts_with('>'));
        assert!(
            tree.lines().count() < 20 && marked.is_some_and(|line| line.contains(tag)),
            "{tree}"
        );
    }
    Ok(())
}

#[test]
fn events_tell_what_happened_in_order_across_a_change_of_scene() -> Result {
    let mut scene = car()?;
    scene.add_body("cab", Body::sensor(Shape::Ball(1.0)))?;
    scene.add_script("car", |ctx: &mut Context| {
        if ctx.after(0.0) {
            let ball = ctx.scene.create_entity("ball")?;
            ctx.scene.add_body(ball, Body::dynamic(Shape::Ball(0.1)))?;
        } else if ctx.after(1.0) {
            ctx.scene.despawn("axle")?;
            let mut next = car()?;
            next.add_script("car", |ctx: &mut Context| {
                ctx.quit();
                Ok(())
            })?;
            ctx.change_scene(next);
        }
        Ok(())
    })?;
    let mut test = Harness::new(scene)?;
    let parted = Event::parted("cab", "ball");
    assert!(test.step_until(5, |test| Ok(test.events().contains(&parted))).is_err());
    assert!((20..30).contains(&test.step_until(60, |test| Ok(test.events().contains(&parted)))?));
    assert_eq!(
        test.wait(5.0)?.events(),
        [
            Event::Spawned("ball".into()),
            Event::touched("ball", "cab"),
            parted,
            Event::Despawned("axle".into()),
            Event::Despawned("wheel".into()),
            Event::SceneChanged,
            Event::Quit,
        ]
    );
    assert_eq!((test.tick(), test.forget().events()), (1, &[][..]));
    Ok(())
}

#[test]
fn a_picture_that_differs_is_written_with_its_difference_and_a_pass_tidies_up() -> Result {
    if std::env::var_os("BLESS").is_some() {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let [golden, found, diff] =
        ["png", "found.png", "diff.png"].map(|end| folder.path().join(format!("new/box.{end}")));
    let picture =
        |edge: f32| paint(10, 10, |at| if at.x < edge { Color::WHITE } else { Color::BLACK });
    let check = |picture: &Image| {
        Golden::default().check(&golden, picture).map_err(|error| error.to_string())
    };

    assert!(check(&picture(0.5)).unwrap_err().contains("no golden picture yet"));
    assert!(found.exists() && !golden.exists());
    save_png(&golden, &picture(0.5))?;
    assert!(check(&picture(0.6)).unwrap_err().contains("10.00% of the pixels differ"));
    let marked =
        |x| load_image(&diff).is_ok_and(|diff| Color::from(diff[(x, 3)]) == Color::hex(0xff00ff));
    assert_eq!(Vec::from_iter((0..10).filter(|&x| marked(x))), [5]);
    assert_eq!(load_image(&found)?, picture(0.6));
    assert!(check(&Image::new(3, 4)).unwrap_err().contains("expected 10x10 pixels, found 3x4"));
    assert_golden(&golden, &picture(0.5));
    assert!(!found.exists() && !diff.exists());
    Ok(())
}
