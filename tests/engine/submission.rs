//! What is handed to OpenGL: how much, and that leaving things out changes no pixel.

use super::stage::{aim, from_above, put, seen};
use crate::pictures::offscreen;
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;
use mm3d_engine::renderer::Submission;
use mm3d_engine::testing::Golden;

/// The picture, its draw calls, and its bytes once all that lasts has been uploaded.
fn drawn(screen: &mut Offscreen, scene: &Scene, way: Submission) -> Result<(Image, u32, u64)> {
    screen.with_renderer(|renderer, frame| {
        renderer.set_submission(way);
        (0..2).try_for_each(|_| scene.draw(frame).and(renderer.render(frame)))?;
        Ok((renderer.read_pixels(), renderer.draw_calls(), renderer.bytes_sent()))
    })
}

/// Bright boxes of about `size`, turned every way, within 4 of the origin.
fn swarm(count: i32, size: f32) -> Result<Scene> {
    let (mut scene, cube) = (from_above()?, Mesh::cuboid(Vec3::ONE));
    for index in 0..count {
        let chance = |which| Vec3::from([0, 1, 2].map(|axis| Noise(which).cell(index, axis)));
        let look = Material::unlit((0.3 + 0.7 * chance(0)).extend(1.0).into());
        let entity = put(&mut scene, &cube, look, 4.0 * chance(1) - 2.0)?;
        let turn = 360.0 * chance(2);
        scene
            .transform(entity)?
            .rotate(euler_degrees(turn.x, turn.y, turn.z))
            .scale(size * (0.2 + chance(3)));
    }
    Ok(scene)
}

#[test]
fn a_gpu_is_sent_one_instance_for_each_box_and_a_software_renderer_only_faces_that_show() -> Result
{
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    screen.frame.quality = Quality::Low;
    let (scene, view) = (swarm(500, 2.0)?, 16 * 16);
    let (_, calls, bytes) = drawn(&mut screen, &scene, Submission::Instanced)?;
    assert_eq!((calls, bytes), (1, view + 500 * 52));
    let (_, calls, bytes) = drawn(&mut screen, &scene, Submission::Merged)?;
    assert_eq!((calls, bytes), (2, view + 500 * 3 * (4 * 44 + 2 * 12)));
    Ok(())
}

#[test]
fn leaving_out_the_triangles_between_pixels_changes_no_picture() -> Result {
    let Some(mut screen) = offscreen(161, 90) else { return Ok(()) };
    let exact = Golden { channel: 1, ..Golden::default() };
    for (size, quality) in [(0.03, Quality::Low), (0.1, Quality::Medium), (0.3, Quality::Low)] {
        let mut scene = swarm(2000, size)?;
        screen.frame.quality = quality;
        // From above, from outside the swarm, and from among its boxes.
        for eye in [None, Some(vec3(3.0, 4.0, 6.0)), Some(vec3(0.3, 0.2, 1.9))] {
            if let Some(eye) = eye {
                let camera = aim(&mut scene, CameraComponent::perspective(50.0), eye, Vec3::ZERO)?;
                scene.set_active_camera(camera)?;
            }
            let (whole, ..) = drawn(&mut screen, &scene, Submission::Instanced)?;
            let (sifted, _, bytes) = drawn(&mut screen, &scene, Submission::Merged)?;
            let lit = whole.pixels().filter(|pixel| pixel[0] > 0).count();
            // The two ways round a vertex differently, which now and then moves an edge across a pixel.
            let differing = exact.difference(&whole, &sifted) * (161 * 90) as f32;
            assert!(
                lit > 50 && differing <= 0.01 * lit as f32,
                "{size}, {eye:?}: {differing} of {lit}"
            );
            if size < 0.05 && eye.is_none() {
                assert!(bytes < 2000 * 3 * (4 * 44 + 4), "{bytes}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_texture_of_any_size_shrinks_to_its_mean() -> Result {
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    screen.frame.quality = Quality::Low;
    for (width, height) in [(64, 64), (100, 60), (129, 33), (64, 1), (1, 75)] {
        let checks = Image::from_fn(width, height, |x, y| {
            if (x + y) % 2 == 0 { Color::rgb(240, 0, 100) } else { Color::rgb(0, 120, 100) }.into()
        });
        let (mut scene, look) =
            (from_above()?, Material::unlit(Color::WHITE).textured(&checks.into()));
        put(&mut scene, &Mesh::plane(Vec2::splat(0.4)), look, Vec3::ZERO)?;
        let found = Vec4::from(seen(&screen.picture(&scene)?, 0.0, 0.0));
        assert!(
            found.abs_diff_eq(Color::rgb(120, 60, 100).into(), 0.01),
            "{width}x{height}: {found}"
        );
    }
    Ok(())
}

#[test]
fn colours_round_to_the_nearest_step_and_stop_at_both_ends() {
    for step in 0..=255u8 {
        let value = |offset: f32| (f32::from(step) + offset) / 255.0;
        let color = Color::from(Vec4::new(value(-0.49), value(0.0), value(0.49), 1.0));
        assert_eq!(color, Color::rgb(step, step, step));
    }
    let beyond = Color::from(Vec4::new(-3.0, f32::NAN, 1e30, 0.5));
    assert_eq!(beyond, Color { r: 0, g: 0, b: 255, a: 128 });
}
