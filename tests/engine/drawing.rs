//! What the renderer draws: golden pictures, and properties that must hold in any picture.

use super::stage::{BLUE, QUALITIES, RED, aim, from_above, put, seen};
use crate::pictures::{assert_golden, difference, offscreen};
use mm3d_engine::assets::paint;
use mm3d_engine::math::uvec2;
use mm3d_engine::prelude::*;
use mm3d_engine::renderer::Submission;
use mm3d_engine::tools::Dialect;
use std::assert_matches;

fn submit(offscreen: &mut Offscreen, submission: Submission) -> Result {
    offscreen.with_renderer(|renderer, _| {
        renderer.set_submission(submission);
        Ok(())
    })
}

/// One of everything.
fn gallery() -> Result<Scene> {
    let mut scene = Scene::new();
    scene.environment.shadow_distance = 25.0;
    aim(&mut scene, CameraComponent::perspective(40.0), vec3(0.0, 8.0, 11.0), vec3(0.0, 0.0, 0.5))?;
    aim(
        &mut scene,
        LightComponent::sun(Color::hex(0xfff0dc), 0.6),
        vec3(-4.0, 6.0, 3.0),
        Vec3::ZERO,
    )?;
    aim(&mut scene, LightComponent::point(RED, 2.0, 3.5), vec3(-5.0, 0.5, 4.0), Vec3::ZERO)?;
    aim(
        &mut scene,
        LightComponent::spot(Color::hex(0x40a0ff), 2.5, 9.0, 18.0),
        vec3(4.0, 4.0, 4.0),
        vec3(4.0, -1.0, 4.0),
    )?;
    let checks = Texture::tiling(|| {
        paint(32, 32, |at| {
            Color::hex(if (at.x < 0.5) == (at.y < 0.5) { 0xdddddd } else { 0xaaaaaa })
        })
    });
    let floor = Mesh::plane(Vec2::splat(16.0)).edited(|vertex| vertex.uv *= 4.0);
    put(&mut scene, &floor, Material::default().textured(&checks), Vec3::NEG_Y)?;
    for (index, (_, mesh, _)) in super::meshes::solids().into_iter().enumerate() {
        let color = Color::hex([0xe63c32, 0xf59628, 0x46c85a, 0x3c8cf0][index % 4]);
        let material = [
            Material::glossy(color),
            Material::matt(color),
            Material::glossy(color).textured(&checks),
        ][index % 3]
            .clone();
        put(
            &mut scene,
            &mesh,
            material,
            vec3(2.6 * (index % 5) as f32 - 5.2, 0.0, 3.2 * (index / 5) as f32 - 2.0),
        )?;
    }
    let pane = put(
        &mut scene,
        &Mesh::cuboid(vec3(3.0, 2.0, 0.1)),
        Color::hex(0xc080ff).alpha(0.5),
        vec3(0.0, 0.0, 3.6),
    )?;
    scene.transform(pane)?.scale(vec3(-1.0, 1.0, 1.0));
    let glow = Material { emissive: Color::hex(0x806000), two_sided: true, ..Material::matt(BLUE) };
    put(&mut scene, &Mesh::plane(Vec2::ONE).scaled(Vec3::NEG_ONE), glow, vec3(-2.6, -0.5, 4.0))?;
    Ok(scene)
}

#[test]
fn the_gallery_matches_its_golden_picture_at_each_quality() -> Result {
    let Some(mut offscreen) = offscreen(480, 270) else { return Ok(()) };
    for (quality, name) in
        QUALITIES.into_iter().zip(["gallery-low", "gallery-medium", "gallery-high"])
    {
        offscreen.frame.quality = quality;
        assert_golden(name, &offscreen.picture(&gallery()?)?);
    }
    Ok(())
}

#[test]
fn both_submissions_and_both_glsl_dialects_give_the_same_picture() -> Result {
    let Some(mut desktop) = offscreen(240, 135) else { return Ok(()) };
    let (mut web, mut scene) =
        (Offscreen::with_dialect(uvec2(240, 135), Dialect::Web)?, gallery()?);
    for (quality, lamps) in [(Quality::Medium, true), (Quality::Low, true), (Quality::Low, false)] {
        for light in scene.entities().skip(2).take(2).collect::<Vec<_>>() {
            scene.get_mut::<LightComponent>(light)?.intensity *= f32::from(lamps);
        }
        let mut pictures = Vec::new();
        for offscreen in [&mut desktop, &mut web] {
            for submission in [Submission::Instanced, Submission::Merged] {
                offscreen.frame.quality = quality;
                submit(offscreen, submission)?;
                pictures.push(offscreen.picture(&scene)?);
            }
        }
        assert!(
            pictures.iter().all(|picture| difference(picture, &pictures[0]) < 0.001),
            "{quality:?}"
        );
    }
    Ok(())
}

#[test]
fn gamma_is_applied_exactly_once_at_every_quality() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let (mut scene, tile, paint) =
        (from_above()?, Mesh::plane(Vec2::ONE), Color::rgb(200, 100, 40));
    aim(&mut scene, LightComponent::sun(Color::WHITE, 0.5), Vec3::Y, Vec3::ZERO)?;
    put(&mut scene, &tile, Color::WHITE, Vec3::NEG_X * 2.0)?;
    put(&mut scene, &tile, Material::unlit(paint), Vec3::ZERO)?;
    put(
        &mut scene,
        &tile,
        Material::default().textured(&Image::from_pixel(1, 1, paint.into()).into()),
        Vec3::X * 2.0,
    )?;
    for quality in QUALITIES {
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        // Half the light is 186 of 255 on a display.
        for (x, expected) in
            [(-2.0, Color::rgb(186, 186, 186)), (0.0, paint), (2.0, Color::rgb(146, 73, 29))]
        {
            assert!(
                Vec4::from(seen(&picture, x, 0.0)).abs_diff_eq(expected.into(), 0.009),
                "{quality:?} at {x}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_box_scaled_flat_or_mirrored_is_lit_like_one_built_that_way() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let scales =
        [vec3(6.0, 0.2, 3.0), vec3(5.0, 0.0, 5.0), vec3(-5.0, 2.0, 3.0), vec3(-5.0, -2.0, -3.0)];
    for (scale, two_sided) in scales.into_iter().flat_map(|scale| [(scale, false), (scale, true)]) {
        for (mesh, submission) in [
            (Mesh::cuboid(Vec3::ONE), Submission::Merged),
            (Mesh::rounded_box(Vec3::ONE, 0.3, 3), Submission::Instanced),
        ] {
            submit(&mut offscreen, submission)?;
            offscreen.frame.quality = Quality::Low;
            let mut draw = |mesh: &Mesh, scale: Vec3| {
                let mut scene = from_above()?;
                aim(
                    &mut scene,
                    LightComponent::sun(Color::WHITE, 1.0),
                    vec3(1.0, 2.0, 1.0),
                    Vec3::ZERO,
                )?;
                let entity = put(
                    &mut scene,
                    mesh,
                    Material { two_sided, ..Material::default() },
                    Vec3::ZERO,
                )?;
                scene.transform(entity)?.scale(scale).rotate(euler_degrees(25.0, 30.0, 10.0));
                offscreen.picture(&scene)
            };
            let (scaled, built) = (
                draw(&mesh, scale)?,
                draw(&mesh.clone().scaled(scale.abs().max(Vec3::splat(1e-4))), Vec3::ONE)?,
            );
            assert!(
                seen(&scaled, 0.0, 0.0).r > 100 && difference(&scaled, &built) < 0.01,
                "{scale} {two_sided} {submission:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn blended_things_are_drawn_far_to_near_with_a_stable_tie_and_write_no_depth() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let tile = Mesh::plane(Vec2::splat(4.0));
    for (red_height, blue_on_top) in [(1.0, false), (-1.0, true), (0.0, true)] {
        let mut scene = from_above()?;
        put(&mut scene, &tile, Material::unlit(RED.alpha(0.5)), Vec3::Y * red_height)?;
        put(&mut scene, &tile, Material::unlit(BLUE.alpha(0.5)), Vec3::ZERO)?;
        // A later layer shows even from behind, which it could not if the others had written depth.
        put(
            &mut scene,
            &tile,
            Material { layer: 1, blending: Blending::Alpha, ..Material::unlit(Color::WHITE) },
            vec3(3.0, -5.0, 0.0),
        )?;
        let picture = offscreen.picture(&scene)?;
        let Color { r, b, .. } = seen(&picture, 0.0, 0.0);
        let (top, under) = if blue_on_top { (b, r) } else { (r, b) };
        assert!(top.abs_diff(128) <= 1 && under.abs_diff(64) <= 1, "{red_height}: {r} {b}");
        assert_eq!(seen(&picture, 1.5, 0.0), Color::WHITE);
    }
    Ok(())
}

#[test]
fn a_shadow_falls_away_from_the_sun_even_from_outside_the_view() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let mut scene = from_above()?;
    aim(&mut scene, LightComponent::sun(Color::WHITE, 1.0), vec3(-1.0, 1.0, 0.0), Vec3::ZERO)?;
    put(&mut scene, &Mesh::plane(Vec2::splat(30.0)), Color::WHITE, Vec3::ZERO)?;
    put(&mut scene, &Mesh::sphere(1.0, 16), Color::WHITE, vec3(-8.0, 6.0, 0.0))?;
    let picture = offscreen.picture(&scene)?;
    assert!(seen(&picture, -2.0, 0.0).r < 10);
    assert!(
        picture.enumerate_pixels().all(|(x, _, pixel)| x < 50 || pixel[0] > 210),
        "the floor shades itself"
    );
    Ok(())
}

#[test]
fn each_of_sixty_four_lamps_lights_its_own_place_and_a_spot_stays_in_its_cone() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let mut scene = from_above()?;
    put(&mut scene, &Mesh::plane(Vec2::splat(30.0)), Color::WHITE, Vec3::ZERO)?;
    let places: Vec<Vec3> =
        (0..63).map(|i| vec3((i % 9) as f32 - 4.0, 0.1, (i / 9) as f32 - 4.0)).collect();
    for &place in &places {
        aim(&mut scene, LightComponent::point(RED, 1.0, 0.45), place, Vec3::ZERO)?;
    }
    aim(
        &mut scene,
        LightComponent::spot(BLUE, 1.0, 20.0, 15.0),
        vec3(0.0, 4.0, 3.5),
        vec3(0.0, 0.0, 3.5),
    )?;
    for quality in QUALITIES {
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        assert!(
            places.iter().all(|at| seen(&picture, at.x, at.z).r > 180
                && seen(&picture, at.x + 0.5, at.z + 0.5).r < 5)
        );
        assert!(seen(&picture, 0.5, 3.5).b > 200 && seen(&picture, 1.2, 3.5).b < 5);
    }
    Ok(())
}

#[test]
fn lamps_are_not_cut_off_at_the_edges_of_their_tiles_from_any_viewpoint() -> Result {
    let Some(mut offscreen) = offscreen(200, 120) else { return Ok(()) };
    for eye in
        [vec3(0.0, 3.0, 9.0), vec3(2.0, 1.0, 1.0), vec3(-5.0, 8.0, 2.0), vec3(6.0, 2.0, -3.0)]
    {
        let mut scene = from_above()?;
        let camera = aim(&mut scene, CameraComponent::perspective(70.0), eye, Vec3::ZERO)?;
        scene.set_active_camera(camera)?;
        put(&mut scene, &Mesh::plane(Vec2::splat(90.0)), Color::WHITE, Vec3::ZERO)?;
        aim(
            &mut scene,
            LightComponent::point(Color::WHITE, 50.0, 4.0),
            vec3(3.0, 1.0, 0.0),
            Vec3::ZERO,
        )?;
        let picture = offscreen.picture(&scene)?;
        for step in 0..200 {
            let place = (Vec2::X * 3.0 + Vec2::from_angle(step as f32) * 3.3).extend(0.0).xzy();
            let pixel = offscreen
                .frame
                .view()
                .project(place)
                .filter(|at| at.min_element() > 0.0)
                .map(|at| at * vec2(200.0, 120.0));
            let shown = pixel.and_then(|at| picture.get_pixel_checked(at.x as u32, at.y as u32));
            assert!(shown.is_none_or(|pixel| pixel[0] > 10), "from {eye} at {place}");
        }
    }
    Ok(())
}

#[test]
fn what_is_out_of_view_is_culled_and_copies_of_a_mesh_take_one_call_whatever_their_colours()
-> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let (mut scene, cube) = (from_above()?, Mesh::cuboid(Vec3::splat(0.1)));
    for i in 0..1000 {
        put(
            &mut scene,
            &cube,
            Color::hex(i * 997),
            vec3((i % 100) as f32 - 0.5, 0.0, (i / 100) as f32 - 4.5),
        )?;
    }
    offscreen.picture(&scene)?;
    assert_eq!(offscreen.frame.instances().count(), 60);
    assert_eq!(offscreen.with_renderer(|renderer, _| Ok(renderer.draw_calls()))?, 1);
    Ok(())
}

#[test]
fn a_camera_that_looks_straight_down_or_at_itself_still_sees_and_one_with_no_volume_is_named()
-> Result {
    let mut frame = mm3d_engine::frame::Frame::new(uvec2(64, 64), Quality::Medium);
    let mut scene = Scene::new();
    let camera = aim(&mut scene, CameraComponent::default(), Vec3::Y, Vec3::X)?;
    for target in [
        Target::Point(Vec3::ZERO),
        Target::Point(Vec3::Y),
        Target::Entity(camera),
        Target::Point(Vec3::NAN),
    ] {
        scene.get_mut::<CameraComponent>(camera)?.target = target;
        scene.draw(&mut frame)?;
        assert!(frame.view().matrix.is_finite());
    }
    scene.get_mut::<CameraComponent>(camera)?.far = 0.1;
    assert!(
        scene
            .draw(&mut frame)
            .unwrap_err()
            .to_string()
            .starts_with("\"Entity$0\": the camera's view has no volume")
    );
    Ok(())
}

#[test]
fn a_picture_with_no_width_is_skipped_and_the_next_is_whole() -> Result {
    let Some(mut offscreen) = offscreen(160, 90) else { return Ok(()) };
    let scene = gallery()?;
    offscreen.frame.quality = Quality::High;
    let before = offscreen.picture(&scene)?;
    for size in [uvec2(0, 90), uvec2(31, 7), uvec2(160, 90)] {
        offscreen.frame.size = size;
        offscreen.picture(&scene)?;
    }
    assert_eq!(offscreen.picture(&scene)?, before);
    Ok(())
}

#[test]
fn a_second_app_is_refused_while_the_first_runs() -> Result {
    if offscreen(1, 1).is_none() {
        return Ok(());
    }
    let _turn = super::stage::ONE_APP.lock();
    let app = || App { headless: true, frames: Some(2), size: Some(uvec2(8, 8)), ..App::new("") };
    let nested =
        App { after_frame: Some(Box::new(move |_| app().run(Scene::new()).map(drop))), ..app() };
    assert_matches!(nested.run(Scene::new()), Err(Error::SecondApp));
    assert_eq!(app().run(Scene::new())?.scene.tick(), 2);
    Ok(())
}
