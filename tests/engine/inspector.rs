//! The inspector, worked with a pointer.

use crate::pointer::User;
use mm3d_engine::egui::{pos2, vec2 as shift};
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Inspector;
use std::time::Duration;

#[derive(Clone, Debug)]
struct Fuel {
    _litres: u32,
}

fn inspecting() -> Result<User<Inspector>> {
    let mut scene = Scene::new();
    let (car, lift) = (scene.create_entity("car")?, scene.create_entity("lift")?);
    let wheel = scene.add_new_entity(car, "wheel")?;
    scene.insert(wheel, MeshComponent::new(&Mesh::cuboid(Vec3::ONE), Color::WHITE))?;
    scene.insert(car, Fuel { _litres: 42 })?;
    scene.add_script(lift, |ctx: &mut Context| ctx.transform()?.translate(Vec3::Y).check())?;
    let mut user = User::new(Inspector::default(), Runner::new(scene)?)?;
    user.panel.show_component::<Fuel>();
    user.runner.input.press(Key::F12);
    run(&mut user, 1).map(|()| user)
}

fn run(user: &mut User<Inspector>, frames: u32) -> Result {
    (0..frames).try_for_each(|_| user.panel.update(&mut user.runner, Runner::step))?;
    user.send([])
}

#[test]
fn f12_opens_and_closes_it_once_however_many_frames_pass_without_a_step() -> Result {
    let mut user = inspecting()?;
    assert!(user.panel.open);
    user.runner.input.release(Key::F12);
    user.runner.input.press(Key::F12);
    (0..2).try_for_each(|_| {
        user.panel.update(&mut user.runner, |runner| runner.advance(Duration::ZERO))
    })?;
    assert!(!user.panel.open);
    Ok(())
}

#[test]
fn a_pose_is_edited_through_transform_with_or_without_its_group() -> Result {
    let mut user = inspecting()?;
    user.click("car")?;
    user.type_at(user.find("Position", 1), "2.5")?;
    user.type_at(user.find("Degrees", 2), "90")?;
    user.runner.scene.assert_pose("wheel").position([2.5, 0.0, 0.0]).forward(Vec3::NEG_X);

    user.click("Apply to its group")?;
    user.drag(user.find("Scale", 3), user.find("Scale", 3) + shift(-60.0, 0.0))?;
    assert!(user.runner.scene.pose("car")?.scale.z < 0.7);
    user.runner.scene.assert_pose("wheel").scale(Vec3::ONE);

    user.type_at(user.find("Position", 1), "1e30")?;
    assert!(user.sees("changed nothing"));
    run(&mut user, 1)?;
    user.click("Fuel")?;
    assert!(user.sees("litres: 42"));
    Ok(())
}

#[test]
fn a_click_in_the_picture_selects_a_part_and_unfolds_its_group() -> Result {
    let mut user = inspecting()?;
    assert!(!user.sees("wheel"));
    user.drag(pos2(640.0, 360.0), pos2(640.0, 360.0))?;
    assert_eq!(user.panel.selected, Some(user.runner.scene.get_entity_by_tag("wheel")?));
    assert!(user.find("wheel", 0).x < 200.0 && user.sees("Triangles"));
    user.runner.scene.despawn("car")?;
    run(&mut user, 1)?;
    assert_eq!(user.panel.selected, None);
    Ok(())
}

#[test]
fn it_pauses_steps_and_rewinds_and_then_goes_on_from_there() -> Result {
    let mut user = inspecting()?;
    let height = |user: &User<Inspector>| user.runner.scene.pose("lift").unwrap().position.y;
    run(&mut user, 20)?;
    user.click("Pause")?;
    run(&mut user, 5)?;
    assert_eq!(height(&user), 21.0);
    user.click("Step")?;
    run(&mut user, 5)?;
    assert_eq!(height(&user), 22.0);
    for expected in [19.0, 13.0, 7.0] {
        user.click("Rewind")?;
        run(&mut user, 1)?;
        assert_eq!(height(&user), expected);
    }
    user.drag(pos2(700.0, user.find("Rewind", 0).y), pos2(1270.0, user.find("Rewind", 0).y))?;
    assert_eq!(height(&user), 22.0);
    user.click("Rewind")?;
    user.click("Play")?;
    run(&mut user, 2)?;
    assert_eq!((height(&user), user.runner.scene.tick()), (21.0, 21));
    Ok(())
}

#[test]
fn a_profile_charges_each_type_of_script_with_its_own_time() -> Result {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    static NOW: AtomicU64 = AtomicU64::new(0);
    fn slow(_: &mut Context) -> Result {
        NOW.fetch_add(5, Relaxed);
        Ok(())
    }
    let mut scene = Scene::new();
    let entity = scene.create_entity("")?;
    (0..2).try_for_each(|_| scene.add_script(entity, slow))?;
    let mut test = Harness::new(scene)?;
    test.set_profiler(Some(|| Duration::from_millis(NOW.load(Relaxed))));
    let cost = test.step(3)?.take_profile().scripts["slow"];
    assert_eq!((cost.stepping, cost.calls), (Duration::from_millis(30), 6));
    Ok(())
}
