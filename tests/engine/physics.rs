//! Bodies, sensors, rays and contacts.

use super::scripts::Log;
use mm3d_engine::prelude::*;

pub fn add(scene: &mut Scene, tag: &str, at: Vec3, body: Body) -> Result<Entity> {
    let entity = scene.create_entity(tag)?;
    scene.transform(entity)?.translate_to(at);
    scene.add_body(entity, body).map(|()| entity)
}

/// A floor whose top is at y = 0, and a ball of radius 0.5 above it.
fn ball_over_floor(height: f32) -> Result<(Runner, Entity)> {
    let mut scene = Scene::new();
    add(&mut scene, "floor", Vec3::NEG_Y, Body::fixed(Shape::Cuboid(vec3(40.0, 2.0, 40.0))))?;
    let ball = add(
        &mut scene,
        "ball",
        Vec3::Y * height,
        Body { bounce: 0.0, ..Body::dynamic(Shape::Ball(0.5)) },
    )?;
    Ok((Runner::new(scene)?, ball))
}

#[derive(Clone)]
struct Feel(Log);

impl Script for Feel {
    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        assert!(!contact.sensor);
        self.log(ctx, contact)
    }

    fn on_trigger(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        assert!(contact.sensor);
        self.log(ctx, contact)
    }
}

impl Feel {
    fn log(&self, ctx: &Context, contact: &Contact) -> Result {
        assert_eq!(contact.tick, ctx.scene.tick());
        let other = ctx.scene.tag(contact.other).map_or("gone".to_owned(), |tag| tag.to_string());
        let sign = if contact.began { '+' } else { '-' };
        self.0.push(format!(
            "{sign}{other} {} {} {:.0}",
            contact.sensor,
            contact.normal.y.round() as i32,
            contact.speed
        ));
        Ok(())
    }
}

#[test]
fn a_dynamic_body_falls_comes_to_rest_and_carries_its_group() -> Result {
    let (mut runner, ball) = ball_over_floor(3.0)?;
    let flag = runner.scene.add_new_entity(ball, "flag")?;
    runner.scene.transform(flag)?.translate(Vec3::Y);
    runner.steps(120)?;
    assert!(runner.scene.pose(flag)?.position.abs_diff_eq(Vec3::Y * 1.5, 0.02));
    Ok(())
}

#[test]
fn dynamic_bodies_that_are_parts_of_each_other_each_fall_as_a_free_one_does() -> Result {
    let (mut scene, ball) = (Scene::new(), Body::dynamic(Shape::Ball(0.5)));
    let mut chain =
        vec![add(&mut scene, "free", Vec3::Z * 9.0, ball.clone())?, scene.create_entity("top")?];
    for depth in 1..4 {
        chain.push(scene.add_new_entity(chain[depth], "")?);
        scene.transform(chain[depth + 1])?.translate(Vec3::X * 2.0);
    }
    chain[1..].iter().rev().try_for_each(|&link| scene.add_body(link, ball.clone()))?;
    let mut runner = Runner::new(scene)?;
    runner.steps(30)?;
    let heights: Vec<f32> =
        chain.iter().map(|&link| runner.scene.pose(link).unwrap().position.y).collect();
    assert!(heights.iter().all(|height| (height - heights[0]).abs() < 1e-4), "{heights:?}");
    Ok(())
}

#[test]
fn scripts_hear_of_sensors_of_impacts_and_of_a_partner_that_is_despawned() -> Result {
    let ((mut runner, ball), log) = (ball_over_floor(5.5)?, Log::default());
    add(&mut runner.scene, "gate", Vec3::Y * 3.0, Body::sensor(Shape::Cuboid(Vec3::ONE)))?;
    runner.scene.add_script(ball, Feel(log.clone()))?;
    runner.steps(90)?;
    runner.scene.despawn(runner.scene.get_entity_by_tag("floor")?)?;
    runner.steps(2)?;
    assert_eq!(log.take(), "+gate true 0 0, -gate true 0 0, +floor false 1 10, -gone false 0 0");
    Ok(())
}

#[test]
fn a_moving_body_pushes_what_is_in_its_way_unless_it_teleports() -> Result {
    for teleports in [false, true] {
        let (mut runner, ball) = ball_over_floor(0.5)?;
        let group = runner.scene.create_entity("bulldozer")?;
        let blade = runner.scene.add_new_entity(group, "blade")?;
        runner.scene.transform(group)?.translate_to(vec3(-2.0, 0.6, 0.0));
        runner.scene.add_body(blade, Body::moving(Shape::Cuboid(Vec3::ONE)))?;
        for step in 0..40 {
            if !teleports {
                runner.scene.transform(group)?.translate(Vec3::X * 0.1);
            } else if step == 5 {
                runner.scene.transform(group)?.translate(Vec3::X * 4.0).teleport();
            }
            runner.step()?;
        }
        let x = runner.scene.pose(ball)?.position.x;
        assert!(if teleports { x == 0.0 } else { x > 2.8 }, "{x}");
    }
    Ok(())
}

#[test]
fn a_ray_sees_bodies_where_they_are_now_at_their_scale_and_ignores_sensors() -> Result {
    let (mut runner, ball) = ball_over_floor(3.0)?;
    let scene = &mut runner.scene;
    add(scene, "mist", Vec3::Y * 7.0, Body::sensor(Shape::Ball(1.0)))?;
    let mut first = |change: fn(&mut Transform)| {
        change(&mut scene.transform(ball).unwrap());
        let hit = scene.cast_ray(Vec3::Y * 10.0, Vec3::NEG_Y * 20.0, |_, _| true).unwrap().unwrap();
        (hit.entity == ball, hit.distance, hit.normal)
    };
    assert_eq!(first(|_| {}), (true, 6.5, Vec3::Y));
    assert_eq!(first(|t| _ = t.scale(Vec3::splat(4.0))), (true, 5.0, Vec3::Y));
    assert_eq!(first(|t| _ = t.translate(Vec3::X * 9.0)), (false, 10.0, Vec3::Y));
    scene.transform(ball)?.scale(Vec3::splat(4.0));
    assert!(scene.cast_ray(vec3(2.0, 20.0, 0.0), Vec3::NEG_Y * 19.0, |_, _| true)?.is_some());
    let from = vec3(9.0, 10.0, 0.0);
    assert_eq!(
        scene.cast_ray(from, Vec3::NEG_Y * 20.0, |_, hit| hit != ball)?.map(|hit| hit.point.y),
        Some(0.0)
    );
    assert_eq!(scene.cast_ray(from + Vec3::Y * 9.0, Vec3::NEG_Y, |_, _| true)?, None);
    assert_eq!(scene.cast_ray(Vec3::NAN, Vec3::ZERO, |_, _| true)?, None);
    Ok(())
}

#[test]
fn a_push_before_the_first_step_counts_and_a_bullet_does_not_pass_through_a_wall() -> Result {
    let mut scene = Scene::new();
    add(&mut scene, "wall", Vec3::X * 10.0, Body::fixed(Shape::Cuboid(vec3(0.1, 50.0, 50.0))))?;
    let bullet = add(
        &mut scene,
        "bullet",
        Vec3::ZERO,
        Body { mass: 0.5, ..Body::dynamic(Shape::Ball(0.1)) },
    )?;
    scene.motion(bullet)?.push(Vec3::X * 70.0)?;
    assert_eq!(scene.motion(bullet)?.velocity(), Vec3::X * 140.0);
    let mut runner = Runner::new(scene)?;
    runner.steps(20)?;
    assert!(runner.scene.pose(bullet)?.position.x < 10.0);
    Ok(())
}

#[test]
fn a_body_that_makes_no_sense_is_refused_with_its_entitys_tag() -> Result {
    let flat = [Vec3::ZERO, Vec3::X, Vec3::X * 2.0, Vec3::X * 3.0];
    let shapes = [
        Shape::Ball(-1.0),
        Shape::Cuboid(Vec3::NAN),
        Shape::Hull(Vec::new()),
        Shape::Hull(flat.into()),
        Shape::Hull(vec![Vec3::ONE; 5]),
    ];
    for body in shapes
        .map(Body::dynamic)
        .into_iter()
        .chain([Body { mass: 0.0, ..Body::dynamic(Shape::Ball(1.0)) }])
    {
        let error = add(&mut Scene::new(), "rock", Vec3::ZERO, body).unwrap_err().to_string();
        assert!(error.starts_with("\"rock\": a body"), "{error}");
    }
    let (mut runner, ball) = ball_over_floor(1.0)?;
    assert!(runner.scene.motion(ball)?.set_velocity(Vec3::NAN).is_err());
    Ok(())
}
