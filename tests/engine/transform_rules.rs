//! The rules of `Transform`, one by one.

use mm3d_engine::frame::Frame;
use mm3d_engine::math::{Random, uvec2};
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::f32::consts::FRAC_PI_2;

/// A car at the origin, its axle 2 along Z, and a wheel 1 along X from that.
fn car() -> Result<(Scene, [Entity; 3])> {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    let axle = scene.add_new_entity(car, "axle")?;
    let wheel = scene.add_new_entity(axle, "wheel")?;
    scene.transform(axle)?.translate(Vec3::Z * 2.0);
    scene.transform(wheel)?.translate(Vec3::X);
    Ok((scene, [car, axle, wheel]))
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-4), "expected {expected}, found {found}");
}

#[test]
fn rotating_a_group_swings_its_parts_about_the_group() -> Result {
    let (scene, [car, _, wheel]) = car()?;
    scene.transform(car)?.translate(Vec3::Y).rotate(Quat::from_rotation_y(FRAC_PI_2));
    assert_near(scene.pose(wheel)?.position, vec3(2.0, 1.0, -1.0));
    assert_near(scene.pose(wheel)?.forward(), Vec3::NEG_X);
    Ok(())
}

#[test]
fn parts_that_were_left_behind_are_carried_again_by_the_next_group_operation() -> Result {
    let (scene, [car, _, wheel]) = car()?;
    scene
        .transform(car)?
        .apply_to_group(false)
        .translate(Vec3::ONE)
        .rotate(Quat::from_rotation_x(1.0))
        .scale(Vec3::splat(3.0));
    assert_near(scene.pose(wheel)?.position, vec3(1.0, 0.0, 2.0));
    assert_near(scene.pose(wheel)?.scale, Vec3::ONE);
    scene.transform(car)?.translate(Vec3::Y);
    assert_near(scene.pose(wheel)?.position, vec3(1.0, 1.0, 2.0));
    Ok(())
}

#[test]
fn a_wheel_that_spins_under_a_stretched_body_stays_round() -> Result {
    let (mut scene, [car, axle, _]) = car()?;
    scene.transform(car)?.scale(vec3(1.0, 5.0, 0.3));
    let wheel = scene.add_new_entity(axle, "")?;
    scene.transform(wheel)?.rotate(Quat::from_rotation_x(0.7));
    let axes = scene.pose(wheel)?.matrix().matrix3;
    assert!((axes * axes.transpose()).abs_diff_eq(glam::Mat3A::IDENTITY, 1e-5));
    Ok(())
}

#[test]
fn a_negative_scale_mirrors_the_whole_group_exactly() -> Result {
    let (scene, [car, axle, wheel]) = car()?;
    scene.transform(axle)?.rotate(euler_degrees(20.0, 50.0, 70.0));
    scene.transform(wheel)?.rotate(euler_degrees(-40.0, 10.0, 5.0)).scale(vec3(1.0, 2.0, 3.0));
    let (before, mirror) = (scene.pose(wheel)?.matrix(), vec3(-1.0, 1.0, 1.0));
    scene.transform(car)?.scale(mirror);
    assert!(scene.pose(wheel)?.matrix().abs_diff_eq(Affine3A::from_scale(mirror) * before, 1e-5));
    Ok(())
}

#[test]
fn a_million_small_moves_and_turns_do_not_wear_a_group_out() -> Result {
    let (scene, [car, axle, wheel]) = car()?;
    let (turn, stored) = (euler_degrees(0.3, 0.7, 0.1), *scene.get::<TransformComponent>(wheel)?);
    for step in 0..1_000_000 {
        scene
            .transform(car)?
            .translate(Vec3::splat(if step % 2 == 0 { 1e-3 } else { -1e-3 }))
            .rotate(turn);
    }
    assert_eq!(*scene.get::<TransformComponent>(wheel)?, stored);
    let (car, wheel) = (scene.pose(car)?, scene.pose(wheel)?);
    assert_near(car.rotation.inverse() * (wheel.position - car.position), vec3(1.0, 0.0, 2.0));
    assert!(
        [car, scene.pose(axle)?, wheel]
            .iter()
            .all(|pose| (pose.rotation.length() - 1.0).abs() < 1e-6)
    );
    Ok(())
}

#[test]
fn scale_to_brings_a_group_back_whole_however_it_shrank_away() -> Result {
    let shrinks: [fn(&mut Transform); 4] = [
        |t| _ = t.scale_to(Vec3::ZERO),
        |t| _ = t.scale(vec3(0.0, 2.0, -0.0)),
        |t| (0..400).for_each(|_| _ = t.scale(Vec3::splat(0.5))),
        |t| {
            _ = t
                .scale(Vec3::NEG_ONE)
                .scale(Vec3::ZERO)
                .translate(Vec3::X)
                .scale(Vec3::ZERO)
                .translate(Vec3::NEG_X)
        },
    ];
    for shrink in shrinks {
        let (mut scene, [car, axle, wheel]) = car()?;
        let hidden = scene.add_new_entity(axle, "hidden")?;
        scene.transform(hidden)?.scale_to(Vec3::ZERO);
        scene.transform(wheel)?.scale(vec3(1.0, 2.0, 3.0)).rotate(Quat::from_rotation_z(1.0));
        let before = scene.pose(wheel)?.matrix();
        shrink(&mut scene.transform(car)?);
        assert_eq!(scene.pose(wheel)?.scale.x, 0.0);
        assert_near(scene.pose(wheel)?.position, Vec3::ZERO);
        scene.transform(car)?.scale_to(Vec3::ONE).check()?;
        assert!(scene.pose(wheel)?.matrix().abs_diff_eq(before, 1e-5));
        assert_eq!(scene.pose(hidden)?.scale, Vec3::ZERO);
    }
    Ok(())
}

#[test]
fn parts_of_a_collapsed_group_can_still_be_made_placed_and_sized() -> Result {
    let (mut scene, [car, axle, wheel]) = car()?;
    scene.transform(car)?.scale_to(Vec3::ZERO);
    let new = scene.add_new_entity(car, "new")?;
    scene.transform(new)?.translate_to(vec3(3.0, 0.0, 0.0));
    assert_eq!(scene.pose(new)?, Pose { position: vec3(3.0, 0.0, 0.0), ..Pose::IDENTITY });
    scene.transform(axle)?.apply_to_group(false).scale_to(Vec3::ONE);
    assert_eq!([scene.pose(axle)?.scale, scene.pose(wheel)?.scale], [Vec3::ONE, Vec3::ZERO]);
    scene.transform(car)?.scale(Vec3::ZERO);
    assert_eq!(
        [scene.pose(new)?.scale, scene.pose(new)?.position, scene.pose(axle)?.scale],
        [Vec3::ZERO; 3]
    );
    Ok(())
}

#[test]
fn an_entity_that_shrinks_away_alone_leaves_its_parts_and_comes_back_alone() -> Result {
    let (scene, [car, _, wheel]) = car()?;
    let before = scene.pose(wheel)?;
    scene.transform(car)?.apply_to_group(false).scale_to(Vec3::ZERO);
    assert_eq!(scene.pose(wheel)?, before);
    scene.transform(car)?.scale_to(Vec3::ONE);
    assert_eq!([scene.pose(car)?, scene.pose(wheel)?], [Pose::IDENTITY, before]);
    Ok(())
}

#[test]
fn an_argument_that_is_not_finite_is_reported_and_changes_nothing() -> Result {
    let (mut scene, entities @ [_, axle, _]) = car()?;
    let before = entities.map(|entity| scene.pose(entity).unwrap());
    let operations: [fn(&mut Transform, f32); 9] = [
        |t, bad| _ = t.translate(Vec3::X * bad),
        |t, bad| _ = t.translate_to(Vec3::X * bad),
        |t, bad| _ = t.place_in_group(Vec3::X * bad),
        |t, bad| _ = t.scale(Vec3::splat(bad)),
        |t, bad| _ = t.scale_to(Vec3::splat(bad)),
        |t, bad| _ = t.look_at(Vec3::X * bad),
        |t, bad| _ = t.rotate(Quat::from_xyzw(bad, 0.0, 0.0, 1.0)),
        |t, bad| _ = t.turn_in_group(Quat::from_xyzw(bad, 0.0, 0.0, 1.0)),
        |t, _| _ = t.rotate_to(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)),
    ];
    for (operation, bad) in
        operations.iter().flat_map(|op| [f32::NAN, f32::INFINITY].map(|bad| (op, bad)))
    {
        for whole_group in [true, false] {
            let mut transform = scene.transform(axle)?;
            operation(transform.apply_to_group(whole_group), bad);
            assert!(transform.check().is_err());
            assert_eq!(entities.map(|entity| scene.pose(entity).unwrap()), before);
        }
    }
    scene.transform(axle)?.translate(Vec3::NAN);
    assert!(scene.transform(entities[0])?.scale(Vec3::NAN).check().is_err());
    let error = scene.on_update(&InputHandler::default()).unwrap_err().to_string();
    assert!(error.starts_with("\"axle\": translate([NaN, NaN, NaN]) changed nothing"), "{error}");
    Ok(())
}

#[test]
fn no_run_of_extreme_operations_gives_a_pose_that_is_not_finite() -> Result {
    let extremes = [0.0, -0.0, 1.0, -1.0, 1e-30, 1e-14, 1e14, -1e14, 1e30, f32::MAX];
    for seed in 0..200 {
        let ((scene, entities), mut random) = (car()?, Random::seed_from_u64(seed));
        for _ in 0..60 {
            let value = Vec3::from_array(std::array::from_fn(|_| {
                extremes[random.random_range(0..10u32) as usize]
            }));
            let mut transform = scene.transform(entities[random.random_range(0..3u32) as usize])?;
            transform.apply_to_group(random.random());
            match random.random_range(0..6u32) {
                0 => transform.translate(value),
                1 => transform.translate_to(value),
                2 => transform.scale(value),
                3 => transform.scale_to(value),
                4 => transform.look_at(value),
                _ => transform.rotate(Quat::from_vec4(value.extend(1.0))),
            };
            assert!(
                entities.iter().all(|&entity| scene.pose(entity).unwrap().matrix().is_finite()),
                "seed {seed}"
            );
        }
    }
    Ok(())
}

/// Quadratic work here would take many minutes, and recursion would overflow a test's stack.
#[test]
fn a_chain_of_a_hundred_thousand_parts_is_built_moved_drawn_copied_and_destroyed() -> Result {
    let (mut scene, cube) = (Scene::new(), Mesh::cuboid(Vec3::ONE));
    let mut chain = vec![scene.create_entity("top")?];
    for index in 0..100_000 {
        chain.push(scene.add_new_entity(chain[index], "")?);
        scene.transform(chain[index + 1])?.translate(Vec3::NEG_Z / 1024.0);
        scene.insert(chain[index + 1], MeshComponent::new(&cube, Color::WHITE))?;
    }
    for &part in &chain {
        scene.transform(part)?.rotate(Quat::from_rotation_z(0.01));
    }
    scene.transform(chain[0])?.translate(Vec3::Y);
    assert!(
        chain
            .iter()
            .rev()
            .all(|&part| (scene.pose(part).unwrap().rotation.length() - 1.0).abs() < 1e-6)
    );
    assert_near(scene.pose(chain[100_000])?.position, vec3(0.0, 1.0, -100_000.0 / 1024.0));
    let mut frame = Frame::new(uvec2(64, 64), Quality::Low);
    scene.snapshot()?.draw(&mut frame)?;
    assert_eq!(frame.instances().count(), 100_000);
    scene.despawn(chain[0])?;
    assert_eq!(scene.entities().count(), 0);
    Ok(())
}

#[test]
fn look_at_points_the_forward_axis_and_stays_finite_straight_down_and_at_itself() -> Result {
    let (scene, [car, ..]) = car()?;
    let pose = scene.transform(car)?.look_at(Vec3::X * 5.0).pose();
    assert_near(pose.forward(), Vec3::X);
    assert_near(pose.up(), Vec3::Y);
    assert_near(pose.right(), Vec3::Z);
    assert_eq!(scene.transform(car)?.look_at(Vec3::ZERO).pose(), pose);
    let pose = scene.transform(car)?.look_at(Vec3::NEG_Y).pose();
    assert_near(pose.forward(), Vec3::NEG_Y);
    assert_near(pose.up(), Vec3::NEG_Z);
    Ok(())
}

#[test]
fn a_part_is_placed_and_turned_along_its_groups_axes() -> Result {
    let (scene, [car, axle, _]) = car()?;
    scene
        .transform(car)?
        .translate(Vec3::Y)
        .rotate(euler_degrees(0.0, 90.0, 0.0))
        .scale(Vec3::splat(2.0));
    let pose = scene
        .transform(axle)?
        .place_in_group(Vec3::NEG_Z)
        .turn_in_group(euler_degrees(0.0, 90.0, 0.0))
        .pose();
    assert_near(pose.position, vec3(-2.0, 1.0, 0.0));
    assert_near(pose.forward(), Vec3::Z);
    assert_eq!(scene.get::<TransformComponent>(axle)?.position(), Vec3::NEG_Z);
    Ok(())
}
