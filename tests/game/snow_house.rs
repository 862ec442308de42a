//! The snow house's numbers and keys.

use super::command_line::{Sandbox, assert_fails};
use crate::pictures::{assert_golden, difference, offscreen};
use micro_machines::formats::Catalogue;
use micro_machines::snow_house::{self, EAVES, Flake, HALF, Surfaces, Walker};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::LightKind;
use std::assert_matches;

fn visit(surfaces: &Surfaces) -> Result<Harness> {
    Harness::new(snow_house::scene(surfaces, Catalogue::default().effect("chimney")?, 1)?)
}

/// Stands the walker at a place, looking so many degrees left and up.
fn stand(test: &mut Harness, place: Vec2, gaze: Vec2) -> Result {
    test.transform(Walker::TAG)?.translate_to(vec3(place.x, 0.0, place.y)).teleport();
    test.motion(Walker::TAG)?.set_velocity(Vec3::ZERO)?;
    test.script_mut::<Walker>(Walker::TAG)?.gaze = gaze;
    test.step(1).map(drop)
}

fn points(scene: &Scene, entity: Entity) -> Vec<Vec3> {
    let mesh = scene.get::<MeshComponent>(entity).unwrap().mesh.clone();
    mesh.vertices().iter().map(|vertex| vertex.position).collect()
}

#[test]
fn five_hundred_flakes_keep_their_ranges_and_none_is_ever_over_the_house_in_10000_steps() -> Result
{
    let mut test = visit(&Surfaces::default())?;
    let flakes = |test: &Harness| {
        Vec::from_iter(test.query::<&Flake>().map(|(entity, flake)| (entity, *flake)))
    };
    let (mut before, mut born) = (flakes(&test), Vec::new());
    for step in 0..10_000 {
        if step % 2500 == 0 {
            // They gather round whoever watches: indoors, at the door, and in far corners.
            stand(
                &mut test,
                [vec2(0.0, -20.0), vec2(0.0, 70.0), vec2(-330.0, 60.0), vec2(500.0, -500.0)]
                    [step / 2500],
                Vec2::ZERO,
            )?;
        } else {
            test.step(1)?;
        }
        let now = flakes(&test);
        assert_eq!(now.len(), 500);
        for (&(entity, flake), (_, was)) in now.iter().zip(before) {
            let pose = test.pose(entity)?;
            assert!(
                (EAVES + flake.radius..=512.0).contains(&pose.position.xz().abs().max_element())
            );
            assert!(pose.position.y == flake.height && (pose.scale.x - flake.radius).abs() < 1e-5);
            if flake.height > was.height {
                assert!(
                    was.height - was.speed <= was.radius
                        && flake.height >= 100.0
                        && flake.speed == flake.starting_speed
                );
                born.push((flake, pose.position.xz()));
            } else {
                assert!(
                    flake.height == was.height - was.speed
                        && (flake.speed - (0.9 * was.speed + was.gravity)).abs() < 1e-6
                );
            }
        }
        before = now;
    }
    for (index, [low, high]) in [[0.4, 0.55], [0.1, 0.6], [0.01, 0.06]].into_iter().enumerate() {
        let shares = born.iter().map(|(it, _)| {
            f32::inverse_lerp(low, high, [it.radius, it.starting_speed, it.gravity][index])
        });
        assert!(
            (0.0..0.01).contains(&shares.clone().fold(1.0, f32::min))
                && (0.99..=1.0).contains(&shares.fold(0.0, f32::max))
        );
    }
    for cell in (0..16).map(|cell| IVec2::new(cell % 4, cell / 4)) {
        assert!(born.iter().any(|(_, at)| ((at + 512.0) / 256.0).as_ivec2() == cell), "{cell}");
    }
    Ok(())
}

#[test]
fn the_ground_is_1024_square_under_one_point_light_and_g_shows_a_grid_of_16() -> Result {
    let mut test = visit(&Surfaces::default())?;
    let ground: Vec<Vec3> = test.parts("ground")?.flat_map(|patch| points(&test, patch)).collect();
    assert_eq!(
        [Vec3::min, Vec3::max].map(|pick| ground.iter().copied().fold(Vec3::ZERO, pick)),
        [-512.0, 512.0].map(|reach| vec3(reach, 0.0, reach))
    );
    let lamps = test.query::<&LightComponent>().filter(|(_, light)| light.kind != LightKind::Sun);
    let lamps = Vec::from_iter(lamps.map(|(entity, _)| test.pose(entity).unwrap().position));
    assert_matches!(lamps[..], [lamp] if lamp.xz() == Vec2::ZERO && lamp.y > 0.0);

    let ends = points(&test, test.get_entity_by_tag("grid")?);
    assert!(ends.len() == 4 * 65 && ends.iter().all(|end| end.xz() % 16.0 == Vec2::ZERO));
    for shown in [false, true, false] {
        assert_eq!(test.get::<MeshComponent>("grid")?.material.color.a > 0, shown);
        test.tap(Key::KeyG)?;
    }
    Ok(())
}

#[test]
fn the_house_has_its_roof_and_its_furniture_and_m_switches_the_rings() -> Result {
    let mut test = visit(&Surfaces::default())?;
    assert_eq!(test.get::<MeshComponent>("roof")?.mesh.triangles().len(), 4);
    let place = |tag: &str| test.pose(tag).unwrap().position;
    assert!(place("table").x == 0.0 && (0.0..HALF).contains(&place("table").z));
    assert!(
        ["teapot", "crystal ball"]
            .iter()
            .all(|tag| place(tag).xz().distance(place("table").xz()) < 8.0)
    );
    assert!(
        ["bookshelf 1", "bookshelf 2"].iter().all(|tag| (-HALF..-30.0).contains(&place(tag).x))
    );
    let rings = ["ring 1", "ring 2", "ring 3"];
    assert!(rings.iter().all(|tag| (30.0..HALF).contains(&place(tag).x)));

    let looks = |test: &Harness| {
        rings.map(|tag| Material {
            surroundings: None,
            ..test.get::<MeshComponent>(tag).unwrap().material.clone()
        })
    };
    let all = [looks(&test), looks(test.tap(Key::KeyM)?)].concat();
    assert!(all.iter().all(|look| all.iter().filter(|other| *other == look).count() == 1));
    assert_eq!(looks(test.tap(Key::KeyM)?), all[..3]);
    Ok(())
}

#[test]
fn wasd_walks_the_way_that_a_drag_has_turned_and_walls_stop_you() -> Result {
    let mut test = visit(&Surfaces::default())?;
    let start = vec2(0.0, 170.0);
    for (key, way) in [
        (Key::KeyW, Vec2::NEG_X),
        (Key::KeyS, Vec2::X),
        (Key::KeyA, Vec2::Y),
        (Key::KeyD, Vec2::NEG_Y),
    ] {
        stand(&mut test, start, Vec2::ZERO)?;
        test.move_pointer(vec2(600.0, 300.0)).step(1)?.press(MouseButton::Left)?;
        test.move_pointer(vec2(150.0, 200.0)).step(1)?.release(MouseButton::Left)?;
        assert!(test.script::<Walker>(Walker::TAG)?.gaze.distance(vec2(90.0, 20.0)) < 1e-3);
        let gone = test.hold(key, 30)?.pose(Walker::TAG)?.position.xz() - start;
        assert!(gone.length() > 15.0 && gone.normalize().distance(way) < 1e-3, "{key:?} {gone}");
    }
    // From each side towards the middle, from within towards each wall, and off the ground's edge.
    for (from, degrees, end) in [
        (vec2(40.0, 90.0), 0.0, vec2(40.0, 61.0)),
        (vec2(90.0, 0.0), 90.0, vec2(61.0, 0.0)),
        (vec2(0.0, -90.0), 180.0, vec2(0.0, -61.0)),
        (vec2(-70.0, 30.0), -90.0, vec2(-61.0, 30.0)),
        (vec2(0.0, -45.0), 90.0, vec2(-48.0, -45.0)),
        (vec2(0.0, -45.0), -90.0, vec2(48.0, -45.0)),
        (vec2(0.0, 90.0), 0.0, vec2(0.0, 43.0)),
        (vec2(-25.0, 0.0), 0.0, vec2(-25.0, -48.0)),
        (vec2(505.0, 505.0), -135.0, vec2(507.0, 507.0)),
    ] {
        stand(&mut test, from, Vec2::X * degrees)?;
        let found = test.hold(Key::KeyW, 150)?.pose(Walker::TAG)?.position;
        assert!(found.xz().distance(end) < 1.0 && found.y.abs() < 0.1, "{from} {found}");
    }
    Ok(())
}

#[test]
fn f1_to_f4_change_the_sky_the_light_and_the_reflections_and_no_sky_has_a_seam() -> Result {
    let (mut test, mut screen, mut seen) =
        (visit(&Surfaces::default())?, offscreen(480, 270), Vec::new());
    for (key, name) in [(Key::F4, "night"), (Key::F3, "dusk"), (Key::F2, "noon"), (Key::F1, "dawn")]
    {
        test.tap(key)?;
        let faces = test.environment.skybox.clone().unwrap();
        let (faces, side) = (faces.image(), faces.image().width());
        // +Z meets +X, -X and +Y.
        for along in 0..side {
            for (a, b) in [
                ((side - 1, 4 * side + along), (0, along)),
                ((0, 4 * side + along), (side - 1, side + along)),
                ((along, 4 * side), (along, 3 * side - 1)),
            ] {
                assert!(faces[a].0.iter().zip(faces[b].0).all(|(a, b)| a.abs_diff(b) <= 2));
            }
        }
        let mirrored = test.get::<MeshComponent>("teapot")?.material.surroundings.clone().unwrap();
        let light = (
            test.get::<LightComponent>("sun")?.color,
            test.pose("sun")?.forward(),
            test.environment.sky,
            mirrored.image().clone(),
        );
        assert!(seen.iter().all(|old: &(Color, Vec3, Color, Image)| old.0 != light.0
            && old.1 != light.1
            && old.2 != light.2
            && old.3 != light.3));
        seen.push(light);
        if let Some(screen) = &mut screen {
            screen.frame.quality = Quality::Low;
            assert_golden(&format!("snow-house-{name}"), &screen.picture(&test)?);
        }
    }
    Ok(())
}

#[test]
fn the_crystal_ball_mirrors_what_is_behind_the_walker() -> Result {
    let (mut test, Some(mut screen)) = (visit(&Surfaces::default())?, offscreen(480, 270)) else {
        return Ok(());
    };
    stand(&mut test, vec2(2.0, 48.0), vec2(-3.0, -14.0))?;
    let before = screen.picture(&test)?;
    assert_golden("snow-house-table", &before);
    let behind = test.create_entity("")?;
    test.transform(behind)?.translate(vec3(0.0, 20.0, 58.0));
    test.insert(
        behind,
        MeshComponent::new(
            &Mesh::cuboid(vec3(40.0, 40.0, 1.0)),
            Material::unlit(Color::hex(0x00ff00)),
        ),
    )?;
    let (after, ball) = (
        screen.picture(&test)?,
        test.pixel_of(test.pose("crystal ball")?.position, uvec2(480, 270)).unwrap(),
    );
    let Color { r, g, .. } = after[ball.as_uvec2().into()].into();
    assert!(g > 180 && r < 100 && difference(&before, &after) < 0.02);
    Ok(())
}

#[test]
fn textures_come_from_bmp_files_and_a_bad_one_is_named() -> Result {
    let sandbox = Sandbox::new();
    let folder = sandbox.0.path();
    assert_fails(
        &mut sandbox.command("snow-house --headless --textures ."),
        "found no image named ground, wall",
    );
    let magenta = paint(3, 5, |_| Color::hex(0xff00ff));
    magenta.save(folder.join("Wall.BMP")).unwrap();
    let test = visit(&Surfaces::from_folder(folder)?)?;
    assert_eq!(
        *test.get::<MeshComponent>("walls")?.material.texture.as_ref().unwrap().image(),
        magenta
    );
    std::fs::write(folder.join("floor.bmp"), "BM")?;
    assert_fails(
        &mut sandbox.command("snow-house --headless --textures ."),
        "floor.bmp: the image is damaged",
    );
    Ok(())
}
