//! Mirrors, and several cameras at once.

use super::effects::assert_shows;
use super::stage::{BLUE, QUALITIES, RED, aim, from_above, put, seen};
use crate::pictures::offscreen;
use mm3d_engine::prelude::*;

fn disc() -> Mesh {
    Mesh::polygon(
        &(0..32)
            .map(|i| Vec2::from_angle(std::f32::consts::TAU * i as f32 / 32.0))
            .collect::<Vec<_>>(),
    )
}

/// The strongest of red and blue at a place, if either is strong.
fn hue(color: Color) -> &'static str {
    match color {
        Color { r: 200.., g: ..60, b: ..60, .. } => "red",
        Color { b: 200.., g: ..60, r: ..60, .. } => "blue",
        _ => "",
    }
}

/// A red tile on the left and a blue one on the right, far from the active camera, and a camera over them.
fn far_tiles(scene: &mut Scene, change: impl FnOnce(CameraComponent) -> CameraComponent) -> Result {
    put(scene, &Mesh::plane(vec2(2.0, 4.0)), Material::unlit(RED), vec3(99.0, 0.0, 0.0))?;
    put(scene, &Mesh::plane(vec2(2.0, 2.0)), Material::unlit(BLUE), vec3(101.0, 0.0, -1.0))?;
    aim(scene, change(CameraComponent::orthographic(4.0)), vec3(100.0, 5.0, 0.0), Vec3::X * 100.0)
        .map(drop)
}

#[test]
fn mirrors_insets_and_captures_match_their_golden_pictures() -> Result {
    assert_shows("planar-mirror", Quality::High, |scene, [_, floor, ..]| {
        scene.insert(floor, MirrorComponent { strength: 0.6 })
    })?;
    assert_shows("insets", Quality::Medium, |scene, _| {
        let inset = CameraComponent { output: Output::Inset, ..CameraComponent::default() };
        let round = CameraComponent {
            viewport: [vec2(0.7, 0.05), vec2(0.98, 0.5)],
            mask: Some(disc()),
            reversed: true,
            ..inset.clone()
        };
        aim(scene, round, vec3(0.0, 2.0, 5.0), Vec3::Y)?;
        aim(
            scene,
            CameraComponent { viewport: [Vec2::ZERO, Vec2::splat(0.35)], ..inset },
            Vec3::Y * 8.0,
            Vec3::ZERO,
        )
        .map(drop)
    })?;
    assert_shows("captures", Quality::Medium, |scene, [_, _, ball, cube]| {
        let (screen, around) = (Texture::target(64, 64), Texture::cube_target(64));
        aim(
            scene,
            CameraComponent {
                output: Output::Texture(screen.clone()),
                ..CameraComponent::default()
            },
            vec3(-1.0, 2.0, 4.0),
            vec3(-1.0, 1.0, 0.0),
        )?;
        aim(
            scene,
            CameraComponent {
                output: Output::Texture(around.clone()),
                ..CameraComponent::default()
            },
            vec3(-1.3, 1.0, 0.0),
            Vec3::ZERO,
        )?;
        scene.get_mut::<MeshComponent>(cube)?.material =
            Material::unlit(Color::WHITE).textured(&screen);
        scene.get_mut::<MeshComponent>(ball)?.material =
            Material { reflectivity: 1.0, surroundings: Some(around), ..Material::default() };
        Ok(())
    })
}

#[test]
fn a_mirror_shows_things_as_far_behind_it_as_they_are_before_it_only_within_itself_and_nothing_from_behind()
-> Result {
    let Some(mut offscreen) = offscreen(200, 200) else { return Ok(()) };
    for (quality, camera) in QUALITIES.into_iter().flat_map(|quality| {
        [(quality, CameraComponent::default()), (quality, CameraComponent::orthographic(9.0))]
    }) {
        let mut scene = Scene::new();
        aim(&mut scene, camera, vec3(0.0, 5.0, 8.0), Vec3::ZERO)?;
        let mirror = put(&mut scene, &Mesh::plane(vec2(4.0, 9.0)), Color::BLACK, Vec3::ZERO)?;
        scene.insert(mirror, MirrorComponent { strength: 1.0 })?;
        let ball = Mesh::sphere(0.3, 12);
        for (color, place) in
            [(RED, vec3(-1.0, 1.5, 0.0)), (RED, vec3(3.5, 1.5, 0.0)), (BLUE, vec3(1.0, -1.0, 0.0))]
        {
            put(&mut scene, &ball, Material::unlit(color), place)?;
        }
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        let at = |place: Vec3| {
            hue(picture[(offscreen.frame.view().project(place).unwrap() * 200.0).as_uvec2().into()]
                .into())
        };
        assert_eq!(
            [vec3(-1.0, -1.5, 0.0), vec3(1.0, -1.5, 0.0), vec3(3.5, -1.5, 0.0)].map(at),
            ["red", "", ""],
            "{quality:?}"
        );
        assert!(picture.pixels().all(|&pixel| hue(pixel.into()) != "blue"));
    }
    Ok(())
}

#[test]
fn an_inset_fills_its_viewport_or_its_mask_and_a_reversed_one_swaps_left_and_right() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    for (quality, rear_view) in
        QUALITIES.into_iter().flat_map(|quality| [(quality, false), (quality, true)])
    {
        let mut scene = from_above()?;
        let (viewport, mask) = ([vec2(0.5, 0.0), vec2(1.0, 0.5)], rear_view.then(disc));
        far_tiles(&mut scene, |camera| CameraComponent {
            output: Output::Inset,
            viewport,
            mask,
            reversed: rear_view,
            ..camera
        })?;
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        let hues = [(1.5, -3.5), (3.5, -3.5), (0.2, -4.8), (-1.0, -3.5), (1.5, 1.0)]
            .map(|(x, z)| hue(seen(&picture, x, z)));
        assert_eq!(
            hues,
            if rear_view { ["blue", "red", "", "", ""] } else { ["red", "blue", "red", "", ""] },
            "{quality:?}"
        );
    }
    Ok(())
}

#[test]
fn a_cameras_texture_is_the_right_way_up_and_is_drawn_only_while_something_shows_it() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let (mut scene, picture) = (from_above()?, Texture::target(32, 32));
    far_tiles(&mut scene, |camera| CameraComponent {
        output: Output::Texture(picture.clone()),
        ..camera
    })?;
    let screen = put(
        &mut scene,
        &Mesh::plane(Vec2::splat(8.0)),
        Material::unlit(Color::WHITE).textured(&picture),
        Vec3::ZERO,
    )?;
    for quality in QUALITIES {
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        assert_eq!(
            [(-2.0, 2.0), (2.0, -2.0), (2.0, 2.0)].map(|(x, z)| hue(seen(&picture, x, z))),
            ["red", "blue", ""]
        );
    }
    scene.despawn(screen)?;
    offscreen.frame.quality = Quality::Low;
    offscreen.picture(&scene)?;
    assert_eq!(offscreen.with_renderer(|renderer, _| Ok(renderer.draw_calls()))?, 0);
    Ok(())
}

#[test]
fn a_captured_reflection_shows_each_thing_on_its_own_side_and_keeps_up_with_it_at_low_quality()
-> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let (mut scene, around) = (from_above()?, Texture::cube_target(32));
    aim(
        &mut scene,
        CameraComponent { output: Output::Texture(around.clone()), ..CameraComponent::default() },
        Vec3::ZERO,
        Vec3::X,
    )?;
    let chrome = Material {
        reflectivity: 1.0,
        surroundings: Some(around),
        always_fine: true,
        ..Material::default()
    };
    put(&mut scene, &Mesh::sphere(4.0, 48), chrome, Vec3::ZERO)?;
    let beacon = put(&mut scene, &Mesh::sphere(6.0, 12), Material::unlit(RED), Vec3::ZERO)?;
    offscreen.frame.quality = Quality::Low;
    for way in
        [vec3(1.0, 0.0, 0.5), vec3(-0.5, 0.0, -1.0), vec3(-1.0, 0.0, 0.6)].map(Vec3::normalize)
    {
        scene.transform(beacon)?.translate_to(way * 20.0);
        let picture =
            (0..6).map(|_| offscreen.picture(&scene)).collect::<Result<Vec<_>>>()?.remove(5);
        // A ray from above leaves a ball level where the ball slopes at 45 degrees.
        let at = |way: Vec3| hue(seen(&picture, 2.83 * way.x, 2.83 * way.z));
        assert_eq!([way, -way, way.cross(Vec3::Y)].map(at), ["red", "", ""], "{way}");
    }
    Ok(())
}

#[test]
fn a_texture_of_the_wrong_kind_is_an_error() -> Result {
    let Some(mut offscreen) = offscreen(8, 8) else { return Ok(()) };
    let (mut flat_sky, mut painted_output, flat) =
        (Scene::new(), Scene::new(), Texture::from(Image::new(1, 1)));
    flat_sky.environment.skybox = Some(flat.clone());
    far_tiles(&mut painted_output, |camera| CameraComponent {
        output: Output::Texture(flat),
        ..camera
    })?;
    assert!(
        offscreen.picture(&flat_sky).unwrap_err().to_string().contains("must be cube textures")
    );
    assert!(
        offscreen
            .picture(&painted_output)
            .unwrap_err()
            .to_string()
            .contains("draws only to a Texture::target")
    );
    Ok(())
}

#[test]
fn a_pixel_exact_camera_magnifies_by_a_whole_number_at_every_quality_and_picks_through_it() -> Result
{
    let Some(mut screen) = offscreen(100, 70) else { return Ok(()) };
    let mut scene = Scene::new();
    scene.environment.background = BLUE;
    aim(&mut scene, CameraComponent::pixel_exact(32, 20), Vec3::Y * 10.0, Vec3::ZERO)?;
    let dot =
        put(&mut scene, &Mesh::plane(Vec2::ONE), Material::unlit(RED), vec3(-15.5, 0.0, -8.5))?;
    // Three times fits, which leaves a border of 2 and 5. In a picture too small for that, it shrinks.
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        screen.frame.quality = quality;
        for (x, y, pixel) in screen.picture(&scene)?.enumerate_pixels() {
            assert_eq!(
                Color::from(*pixel),
                if (2..5).contains(&x) && (8..11).contains(&y) { RED } else { BLUE }
            );
        }
    }
    assert_eq!(
        scene.pick(scene.ray_through(vec2(3.5, 9.2), uvec2(100, 70)).unwrap()).unwrap().entity,
        dot
    );
    assert_eq!(
        scene.pixel_of(vec3(16.0, 0.0, 10.0), uvec2(16, 50)).unwrap().round(),
        vec2(16.0, 30.0)
    );
    Ok(())
}

#[test]
fn lit_by_keeps_the_sun_or_the_lamps_off_a_surface() -> Result {
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    for (lit_by, expected) in
        [(LitBy::All, [true, true]), (LitBy::Sun, [true, false]), (LitBy::Lamps, [false, true])]
    {
        let mut scene = from_above()?;
        put(
            &mut scene,
            &Mesh::plane(Vec2::splat(9.0)),
            Material { lit_by, ..Material::default() },
            Vec3::ZERO,
        )?;
        aim(&mut scene, LightComponent::sun(RED, 1.0), Vec3::Y, Vec3::ZERO)?;
        aim(&mut scene, LightComponent::point(BLUE, 1.0, 9.0), Vec3::Y, Vec3::ZERO)?;
        for quality in [Quality::Low, Quality::Medium] {
            screen.frame.quality = quality;
            let Color { r, b, .. } = seen(&screen.picture(&scene)?, 0.0, 0.0);
            assert_eq!([r, b].map(|value| value > 9), expected);
        }
    }
    Ok(())
}
