//! What is picked at a pixel is what is drawn there.

use super::stage::{aim, put};
use crate::pictures::offscreen;
use mm3d_engine::prelude::*;

#[test]
fn the_picked_entity_is_the_one_whose_colour_is_at_the_pixel() -> Result {
    let Some(mut screen) = offscreen(96, 64) else { return Ok(()) };
    let meshes =
        [Mesh::cuboid(Vec3::ONE), Mesh::torus(0.8, 0.25, 12, 6), Mesh::plane(Vec2::splat(2.0))];
    for seed in 0..12 {
        let mut scene = Scene::with_seed(seed);
        let lens = if seed % 2 == 0 {
            CameraComponent::perspective(50.0)
        } else {
            CameraComponent::orthographic(8.0)
        };
        let viewport = [vec2(0.25, 0.125) * (seed % 3) as f32, Vec2::ONE];
        aim(
            &mut scene,
            CameraComponent { viewport, reversed: seed % 4 == 1, ..lens },
            vec3(3.0, 4.0, 7.0),
            Vec3::ZERO,
        )?;
        for number in 1..=12u8 {
            let [at, turn, size] =
                scene.random().random::<[[f32; 3]; 3]>().map(|values| Vec3::from(values) - 0.5);
            let material = Material {
                two_sided: number % 2 == 0,
                ..Material::unlit(Color::rgb(20 * number, 0, 0))
            };
            let entity = put(&mut scene, &meshes[usize::from(number % 3)], material, at * 5.0)?;
            scene
                .transform(entity)?
                .rotate(Quat::from_scaled_axis(turn * 6.0))
                .scale(size + size.signum());
            scene.get_mut::<MeshComponent>(entity)?.billboard =
                (number == 3).then_some(Billboard::Facing);
        }
        screen.frame.quality = Quality::Low;
        let (picture, mut wrong, mut hits) = (screen.picture(&scene)?, 0, 0);
        for (x, y, &pixel) in picture.enumerate_pixels() {
            let hit = scene
                .ray_through(uvec2(x, y).as_vec2() + 0.5, uvec2(96, 64))
                .and_then(|ray| scene.pick(ray));
            let color =
                hit.map(|hit| scene.get::<MeshComponent>(hit.entity).unwrap().material.color);
            wrong += u32::from(color.unwrap_or(scene.environment.background) != pixel.into());
            hits += u32::from(hit.is_some());
        }
        assert!(hits > 200 && wrong <= 4, "seed {seed}: {wrong} wrong, of {hits}");
    }
    Ok(())
}

#[test]
fn a_click_on_an_entity_gives_the_point_and_the_face_that_were_hit() -> Result {
    let mut scene = Scene::new();
    aim(&mut scene, CameraComponent::default(), Vec3::Y * 9.0, Vec3::ZERO)?;
    let block = put(&mut scene, &Mesh::cuboid(Vec3::splat(2.0)), Color::WHITE, Vec3::ZERO)?;
    scene.add_script(block, |ctx: &mut Context| {
        let floor = ctx.pointer_ray().and_then(|ray| ray.hit_plane(Vec3::NEG_Y, Vec3::Y));
        ctx.scene.broadcast((ctx.pick(), floor));
        Ok(())
    })?;
    let mut test = Harness::new(scene)?;
    test.step(1)?.click(block)?;
    let [&(None, None), &(Some(hit), Some(floor))] =
        test.messages::<(Option<RayHit>, Option<Vec3>)>()[..]
    else {
        panic!("nothing is under a pointer that has not arrived, and then the block is");
    };
    assert_eq!((hit.entity, hit.normal), (block, Vec3::Y));
    assert!(hit.point.abs_diff_eq(Vec3::Y, 1e-4) && floor.abs_diff_eq(Vec3::NEG_Y, 1e-4));
    assert!(test.point_at(Vec3::X * 100.0).is_err());
    Ok(())
}
