//! Materials and effects: a property of each, and a golden picture of each.

use super::stage::{BLUE, QUALITIES, RED, aim, from_above, put, seen};
use crate::pictures::{assert_golden, difference, offscreen};
use mm3d_engine::assets::{Sampling, Wrap, paint, paint_normals};
use mm3d_engine::math::{sin, uvec2};
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Dialect;

const GREEN: Color = Color::hex(0x00ff00);

fn plain(color: Color) -> Texture {
    Image::from_pixel(1, 1, color.into()).into()
}

/// Red on its left half, and clear on its right.
fn half_red() -> Texture {
    Texture::new(|| paint(64, 1, |at| RED.alpha(f32::from(at.x < 0.5))))
}

/// Each direction has its own colour.
pub fn compass() -> Texture {
    Texture::cube(16, |way| (way / 2.0 + 0.5).extend(1.0).into())
}

#[track_caller]
fn assert_color(found: Color, expected: Color) {
    assert!(
        Vec4::from(found).abs_diff_eq(expected.into(), 0.05),
        "expected {expected:?}, found {found:?}"
    );
}

/// A yard with a ball, a box and a post, which each golden picture adds one thing to.
pub fn yard() -> Result<(Scene, [Entity; 4])> {
    let mut scene = Scene::new();
    scene.environment = Environment {
        shadow_distance: 20.0,
        lens: Lens { bloom: 0.0, contact_shading: 0.0, ..Lens::default() },
        ..Environment::default()
    };
    aim(&mut scene, CameraComponent::perspective(45.0), vec3(0.0, 2.6, 6.0), vec3(0.0, 0.9, 0.0))?;
    let sun =
        aim(&mut scene, LightComponent::sun(Color::WHITE, 0.7), vec3(-3.0, 4.0, 2.0), Vec3::ZERO)?;
    let floor = put(&mut scene, &Mesh::plane(vec2(9.0, 14.0)), Color::hex(0xc8c0b0), Vec3::ZERO)?;
    let ball = put(
        &mut scene,
        &Mesh::sphere(1.0, 32),
        Material::glossy(Color::hex(0xf0a030)),
        vec3(-1.3, 1.0, 0.0),
    )?;
    let cube = put(
        &mut scene,
        &Mesh::cuboid(Vec3::splat(1.5)),
        Color::hex(0x3c8cf0),
        vec3(1.4, 0.75, 0.5),
    )?;
    put(&mut scene, &Mesh::cylinder(0.3, 3.0, 16), Color::hex(0xe63c32), vec3(0.4, 1.5, -5.0))?;
    Ok((scene, [sun, floor, ball, cube]))
}

fn material(scene: &mut Scene, entity: Entity) -> &mut Material {
    &mut scene.get_mut::<MeshComponent>(entity).unwrap().material
}

type Change = fn(&mut Scene, [Entity; 4]) -> Result;

/// The changed yard matches its golden picture, in both dialects, and is not the plain yard.
pub fn assert_shows(name: &str, quality: Quality, change: Change) -> Result {
    let Some(mut desktop) = offscreen(240, 135) else { return Ok(()) };
    let (mut web, (mut scene, things)) =
        (Offscreen::with_dialect(uvec2(240, 135), Dialect::Web)?, yard()?);
    (desktop.frame.quality, web.frame.quality) = (quality, quality);
    let before = desktop.picture(&scene)?;
    change(&mut scene, things)?;
    let after = desktop.picture(&scene)?;
    assert_golden(name, &after);
    assert!(difference(&web.picture(&scene)?, &after) < 0.002, "{name} differs in OpenGL ES");
    assert!(difference(&before, &after) > 0.003, "{name} changes nothing");
    Ok(())
}

#[test]
fn each_material_matches_its_golden_picture() -> Result {
    assert_shows("maps", Quality::Medium, |scene, [_, floor, ball, cube]| {
        let ripples = Texture::tiling(|| {
            paint_normals(128, |at| 0.006 * sin(75.4 * at.x) * sin(75.4 * at.y))
        });
        material(scene, floor).normal_map = Map::new(&ripples, 1.5);
        material(scene, cube).second_texture = Map::new(&half_red(), 0.8);
        (material(scene, ball).emissive, material(scene, ball).emissive_map) = (
            Color::WHITE,
            Map::new(
                &Texture::new(|| paint(1, 8, |at| if at.y < 0.3 { GREEN } else { Color::BLACK })),
                1.0,
            ),
        );
        Ok(())
    })?;
    assert_shows("cut-out-billboard", Quality::Medium, |scene, [_, _, ball, _]| {
        let ring = Texture::new(|| {
            paint(64, 64, |at| {
                GREEN.alpha(f32::from((0.25..0.5).contains(&at.distance(Vec2::splat(0.5)))))
            })
        });
        let look = Material {
            blending: Blending::CutOut(0.5),
            ..Material::unlit(Color::WHITE).textured(&ring)
        };
        let sheet = Mesh::plane(Vec2::splat(2.0)).turned(euler_degrees(90.0, 0.0, 0.0));
        scene.insert(
            ball,
            MeshComponent {
                billboard: Some(Billboard::Upright),
                ..MeshComponent::new(&sheet, look)
            },
        )
    })?;
    assert_shows("lines-points-decals", Quality::Low, |scene, [_, floor, ball, cube]| {
        let sphere = Mesh::sphere(1.0, 12);
        scene.insert(
            ball,
            MeshComponent::new(&Mesh::points(sphere.vertices().to_vec()), Material::unlit(RED)),
        )?;
        scene.insert(
            cube,
            MeshComponent::new(
                &Mesh::lines(sphere.vertices().as_chunks().0.to_vec()),
                Material::unlit(BLUE),
            ),
        )?;
        let mut marks = DecalsComponent::new(1.0);
        marks.stamp(
            [[-2.0, 2.0], [2.0, 1.0], [2.0, 1.3], [-2.0, 2.3]]
                .map(|[x, z]| (vec3(x, 0.01, z), Color::BLACK.alpha(0.6))),
            0.0,
        );
        scene.insert(floor, marks)
    })
}

#[test]
fn each_effect_of_the_air_and_the_lens_matches_its_golden_picture() -> Result {
    assert_shows("fog", Quality::Low, |scene, _| {
        scene.environment.fog = Some(Fog { color: Color::hex(0xd0d8e0), distance: 8.0 });
        Ok(())
    })?;
    assert_shows("skybox-reflection", Quality::Medium, |scene, [_, _, ball, _]| {
        scene.environment.skybox = Some(compass());
        *material(scene, ball) = Material { reflectivity: 1.0, ..Material::default() };
        Ok(())
    })?;
    assert_shows("flare", Quality::Low, |scene, _| {
        aim(
            scene,
            LightComponent { flare: true, ..LightComponent::sun(Color::WHITE, 0.1) },
            vec3(-4.0, 0.4, -10.0),
            Vec3::ZERO,
        )
        .map(drop)
    })?;
    assert_shows("lens", Quality::High, |scene, [_, _, ball, _]| {
        scene.environment.lens =
            Lens { contact_shading: 0.8, bloom: 1.0, tilt_shift: 1.0, focus: 0.6 };
        material(scene, ball).emissive = Color::WHITE;
        Ok(())
    })?;
    assert_shows("debug-view", Quality::Low, |scene, [_, _, ball, cube]| {
        (scene.debug.colliders, scene.debug.bounds) = (true, true);
        scene.add_body(ball, Body::dynamic(Shape::Ball(0.9)))?;
        scene.add_body(cube, Body::sensor(Shape::Cuboid(Vec3::splat(1.7))))
    })
}

#[test]
fn fog_is_thicker_far_away_and_hides_half_at_its_distance() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let mut scene = from_above()?;
    scene.environment.fog = Some(Fog { color: BLUE, distance: 8.0 });
    for (x, depth) in [(-3.0, 1.0), (0.0, 8.0), (3.0, 20.0)] {
        put(
            &mut scene,
            &Mesh::plane(Vec2::ONE),
            Material::unlit(Color::BLACK),
            vec3(x, 10.0 - depth, 0.0),
        )?;
    }
    // Light that is added fades to nothing, and not to the fog's colour.
    put(
        &mut scene,
        &Mesh::plane(Vec2::ONE),
        Material { blending: Blending::Additive, ..Material::unlit(Color::BLACK) },
        Vec3::Y * 3.0,
    )?;
    for quality in [Quality::Low, Quality::Medium] {
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        let blues = [-3.0, 0.0, 3.0].map(|x| seen(&picture, x, 0.0).b);
        assert!(blues[0] < 5 && blues[1].abs_diff(128) <= 1 && blues[2] > 248, "{blues:?}");
    }
    Ok(())
}

#[test]
fn the_skybox_shows_each_direction_and_chrome_shows_the_one_that_it_reflects() -> Result {
    let Some(mut offscreen) = offscreen(41, 41) else { return Ok(()) };
    for way in [Vec3::X, Vec3::NEG_Y, Vec3::Z, vec3(-0.6, 0.48, -0.64), vec3(0.707, 0.0, 0.707)] {
        let mut scene = Scene::new();
        scene.environment.skybox = Some(compass());
        aim(&mut scene, CameraComponent::perspective(20.0), -way * 5.0, Vec3::ZERO)?;
        assert_color(
            offscreen.picture(&scene)?[(20, 20)].into(),
            (way / 2.0 + 0.5).extend(1.0).into(),
        );
        put(
            &mut scene,
            &Mesh::sphere(2.0, 48),
            Material { reflectivity: 1.0, ..Material::default() },
            Vec3::ZERO,
        )?;
        assert_color(
            offscreen.picture(&scene)?[(20, 20)].into(),
            (0.5 - way / 2.0).extend(1.0).into(),
        );
    }
    Ok(())
}

#[test]
fn ambient_emissive_vertex_colours_and_a_second_texture_each_do_what_they_say() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let (mut scene, tile) = (from_above()?, Mesh::plane(Vec2::ONE));
    scene.environment.sky = Color::WHITE;
    let flipped = std::sync::Arc::new(Map { texture: half_red(), strength: 1.0, second_uv: true });
    let cases = [
        (tile.clone(), Material { ambient: RED, ..Material::default() }, RED),
        (tile.clone(), Material { emissive: GREEN, ..Material::matt(Color::BLACK) }, GREEN),
        (tile.clone().colored(Color::hex(0x00ffff)), Material::matt(Color::hex(0xff00ff)), BLUE),
        (
            tile.clone(),
            Material {
                second_texture: Map::new(&plain(RED), 0.25),
                ..Material::default().textured(&plain(BLUE))
            },
            Color::rgb(64, 0, 191),
        ),
        (
            tile.edited(|vertex| vertex.second_uv = Vec2::ZERO),
            Material { second_texture: Some(flipped), ..Material::default() },
            RED,
        ),
    ];
    for (x, (mesh, material, _)) in (-2..).zip(&cases) {
        put(&mut scene, mesh, material.clone(), Vec3::X * 2.0 * x as f32)?;
    }
    for quality in [Quality::Low, Quality::Medium] {
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        (-2..)
            .zip(&cases)
            .for_each(|(x, case)| assert_color(seen(&picture, 2.0 * x as f32 + 0.3, 0.0), case.2));
    }
    Ok(())
}

#[test]
fn a_normal_map_leans_the_surface_the_way_that_it_says_however_the_mesh_is_mirrored() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    // Red leans to the picture's right, which on a plane is +X, and green to its top, which is -Z.
    for (lean, towards, mirror) in [
        (0xda80da, Vec3::X, 1.0),
        (0x80dada, Vec3::NEG_Z, 1.0),
        (0xda80da, Vec3::NEG_X, -1.0),
        (0x80dada, Vec3::NEG_Z, -1.0),
    ] {
        let mut scene = from_above()?;
        aim(&mut scene, LightComponent::sun(Color::WHITE, 1.0), towards + Vec3::Y, Vec3::ZERO)?;
        let bumpy =
            Material { normal_map: Map::new(&plain(Color::hex(lean)), 1.0), ..Material::default() };
        let tile = put(&mut scene, &Mesh::plane(Vec2::splat(4.0)), bumpy, Vec3::ZERO)?;
        scene.transform(tile)?.scale(vec3(mirror, 1.0, 1.0));
        assert!(seen(&offscreen.picture(&scene)?, 0.0, 0.0).r > 250, "{towards}");
    }
    Ok(())
}

#[test]
fn a_cut_out_has_holes_in_its_picture_and_in_its_shadow() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let mut scene = from_above()?;
    aim(&mut scene, LightComponent::sun(Color::WHITE, 1.0), vec3(0.0, 1.0, -1.0), Vec3::ZERO)?;
    put(&mut scene, &Mesh::plane(Vec2::splat(20.0)), BLUE, Vec3::ZERO)?;
    let leaf =
        Material { blending: Blending::CutOut(0.5), ..Material::default().textured(&half_red()) };
    put(&mut scene, &Mesh::plane(vec2(4.0, 2.0)), leaf, Vec3::Y * 3.0)?;
    let picture = offscreen.picture(&scene)?;
    let [leaf, hole, shadow, light] =
        [(-1.0, 0.0), (1.0, 0.0), (-1.0, 3.0), (1.0, 3.0)].map(|(x, z)| seen(&picture, x, z));
    assert!(leaf.r > 200 && hole.b > 200 && shadow.b < 10 && light.b > 200);
    Ok(())
}

#[test]
fn a_billboard_faces_the_camera_from_any_side_and_an_upright_one_stays_upright() -> Result {
    let mut frame = mm3d_engine::frame::Frame::new(uvec2(9, 9), Quality::Low);
    for (eye, billboard) in [vec3(5.0, 3.0, 0.0), vec3(-2.0, 1.0, -6.0)]
        .into_iter()
        .flat_map(|eye| [(eye, Billboard::Facing), (eye, Billboard::Upright)])
    {
        let mut scene = Scene::new();
        aim(&mut scene, CameraComponent::default(), eye, Vec3::ZERO)?;
        let sign = put(&mut scene, &Mesh::cuboid(Vec3::ONE), RED, Vec3::ZERO)?;
        scene.get_mut::<MeshComponent>(sign)?.billboard = Some(billboard);
        scene.draw(&mut frame)?;
        let expected =
            if billboard == Billboard::Facing { eye } else { eye.with_y(0.0) }.normalize();
        assert!(
            frame.instances().next().unwrap().matrix.matrix3.z_axis.abs_diff_eq(expected, 1e-4)
        );
    }
    Ok(())
}

#[test]
fn a_lens_flare_is_hidden_by_what_stands_before_the_sun() -> Result {
    let Some(mut offscreen) = offscreen(160, 90) else { return Ok(()) };
    for quality in QUALITIES {
        let mut scene = Scene::new();
        aim(&mut scene, CameraComponent::default(), Vec3::ZERO, Vec3::NEG_Z)?;
        aim(
            &mut scene,
            LightComponent { flare: true, ..LightComponent::sun(Color::WHITE, 1.0) },
            vec3(3.0, 2.0, -10.0),
            Vec3::ZERO,
        )?;
        scene.environment.background = Color::BLACK;
        offscreen.frame.quality = quality;
        let glare = |picture: Image| picture.pixels().filter(|pixel| pixel[0] > 20).count();
        assert!(glare(offscreen.picture(&scene)?) > 300);
        put(
            &mut scene,
            &Mesh::sphere(0.6, 12),
            Material::unlit(Color::BLACK),
            vec3(3.0, 2.0, -10.0),
        )?;
        assert_eq!(glare(offscreen.picture(&scene)?), 0);
    }
    Ok(())
}

#[test]
fn a_decal_fades_with_age_and_then_is_gone() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let (mut runner, mut marks) = (Runner::new(from_above()?)?, DecalsComponent::new(2.0));
    marks.stamp(
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| (vec3(x, 0.0, z), RED)),
        0.0,
    );
    let entity = runner.scene.create_entity("")?;
    runner.scene.insert(entity, marks)?;
    for (steps, expected) in [(55, 255u8), (35, 128), (31, 0)] {
        runner.steps(steps)?;
        assert!(seen(&offscreen.picture(&runner.scene)?, 0.0, 0.0).r.abs_diff(expected) <= 2);
    }
    Ok(())
}

#[test]
fn textures_wrap_as_they_are_told_and_are_filtered_as_light_when_fine() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let ramp =
        Texture::from(Image::from_fn(2, 1, |x, _| if x == 0 { Color::BLACK } else { RED }.into()));
    for (wrap, u, crisp, expected) in [
        (Wrap::Clamp, 0.5, false, 188u8),
        (Wrap::Clamp, 0.51, true, 255),
        (Wrap::Clamp, 1.75, true, 255),
        (Wrap::Repeat, 1.25, true, 0),
        (Wrap::Mirror, 1.75, true, 0),
        (Wrap::Mirror, 1.25, true, 255),
    ] {
        let (mut scene, texture) =
            (from_above()?, ramp.sampled(Sampling { wrap: [wrap; 2], crisp, no_mipmaps: false }));
        put(
            &mut scene,
            &Mesh::plane(Vec2::ONE).edited(|vertex| vertex.uv = vec2(u, 0.5)),
            Material { always_fine: true, ..Material::unlit(Color::WHITE).textured(&texture) },
            Vec3::ZERO,
        )?;
        assert!(
            seen(&offscreen.picture(&scene)?, 0.0, 0.0).r.abs_diff(expected) <= 2,
            "{wrap:?} at {u}"
        );
    }
    Ok(())
}

/// How many pixels of a row are neither dark nor light.
fn softness(picture: &Image, row: u32) -> usize {
    (0..picture.width()).filter(|&x| (25..190).contains(&picture[(x, row)][0])).count()
}

#[test]
fn high_quality_smooths_edges_softens_shadows_and_blurs_only_outside_the_band_of_focus() -> Result {
    let Some(mut offscreen) = offscreen(400, 400) else { return Ok(()) };
    let (mut edge, mut shadow) = (from_above()?, from_above()?);
    put(
        &mut edge,
        &Mesh::plane(vec2(6.0, 30.0)).turned(euler_degrees(0.0, 3.0, 0.0)),
        Material::unlit(Color::hex(0xd0d0d0)),
        Vec3::X * 3.0,
    )?;
    aim(&mut shadow, LightComponent::sun(Color::WHITE, 1.0), vec3(1.0, 1.0, 0.0), Vec3::ZERO)?;
    put(&mut shadow, &Mesh::plane(Vec2::splat(20.0)), Color::WHITE, Vec3::ZERO)?;
    put(&mut shadow, &Mesh::plane(vec2(10.0, 30.0)), Color::WHITE, vec3(12.0, 7.0, 0.0))?;
    let mut measure = |scene: &Scene, quality, rows: std::ops::Range<u32>| {
        offscreen.frame.quality = quality;
        offscreen
            .picture(scene)
            .map(|picture| rows.map(|row| softness(&picture, row)).sum::<usize>())
    };
    assert!(
        measure(&edge, Quality::Medium, 180..220)? == 0
            && measure(&edge, Quality::High, 180..220)? > 10
    );
    assert!(
        measure(&shadow, Quality::High, 180..220)? > measure(&shadow, Quality::Medium, 180..220)?
    );
    let sharp = [measure(&edge, Quality::High, 180..220)?, measure(&edge, Quality::High, 0..40)?];
    edge.environment.lens.tilt_shift = 1.0;
    assert!(
        measure(&edge, Quality::High, 180..220)? == sharp[0]
            && measure(&edge, Quality::High, 0..40)? > 3 * sharp[1]
    );
    Ok(())
}

#[test]
fn high_quality_rolls_bright_light_off_lets_it_bloom_and_shades_only_where_things_meet() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    offscreen.frame.quality = Quality::High;
    let mut scene = from_above()?;
    let sun = aim(&mut scene, LightComponent::sun(Color::WHITE, 1.2), Vec3::Y, Vec3::ZERO)?;
    put(&mut scene, &Mesh::cuboid(vec3(4.0, 0.5, 4.0)), Color::WHITE, Vec3::ZERO)?;
    let bright = offscreen.picture(&scene)?;
    (scene.get_mut::<LightComponent>(sun)?.intensity, scene.environment.lens.bloom) = (3.0, 1.0);
    let brighter = offscreen.picture(&scene)?;
    assert!(
        seen(&bright, 0.0, 0.0).r < seen(&brighter, 0.0, 0.0).r && seen(&bright, 0.0, 0.0).r > 235
    );
    assert!(seen(&bright, 2.3, 0.0).r < 5 && seen(&brighter, 2.3, 0.0).r > 30);

    scene.get_mut::<LightComponent>(sun)?.intensity = 0.5;
    put(&mut scene, &Mesh::plane(Vec2::splat(20.0)), Color::WHITE, Vec3::NEG_Y * 0.25)?;
    scene.environment.lens.contact_shading = 0.6;
    let picture = offscreen.picture(&scene)?;
    let [top, foot, open] = [0.0, 2.15, 4.0].map(|x| seen(&picture, x, 0.0).r);
    assert!(top.abs_diff(186) <= 2 && open.abs_diff(186) <= 2 && foot < 178, "{top} {foot} {open}");
    Ok(())
}

#[test]
fn a_lamp_on_a_fine_mesh_at_low_quality_looks_as_it_does_at_each_pixel_and_follows_its_script()
-> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let mut scene = from_above()?;
    let floor = Mesh::grid(41, 41, |x, z| {
        Vertex::new(vec3(x as f32 - 20.0, 0.0, z as f32 - 20.0) / 4.0, Vec3::Y, Vec2::ZERO)
    });
    put(&mut scene, &floor, Color::WHITE, Vec3::ZERO)?;
    let lamp = aim(&mut scene, LightComponent::point(Color::WHITE, 1.0, 4.0), Vec3::Y, Vec3::ZERO)?;
    let fine = offscreen.picture(&scene)?;
    offscreen.frame.quality = Quality::Low;
    assert!(
        difference(&offscreen.picture(&scene)?, &fine) < 0.001 && seen(&fine, 0.0, 0.0).r > 220
    );
    scene.transform(lamp)?.translate(Vec3::X * 4.5);
    assert!(seen(&offscreen.picture(&scene)?, 0.0, 0.0).r < 5);
    Ok(())
}
