//! How particles are drawn.

use super::stage::{BLUE, RED, aim, from_above, seen};
use crate::pictures::{assert_golden, difference, offscreen};
use micro_machines::formats::Catalogue;
use mm3d_engine::prelude::*;
use mm3d_engine::renderer::Submission;
use mm3d_engine::tools::Dialect;
use std::sync::Arc;

#[derive(Clone)]
struct Show(Option<Texture>, UVec2, Vec<Sprite>);

impl Script for Show {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let style = SpriteStyle { texture: self.0.as_ref(), sheet: self.1, additive: false };
        painter.effects.particles(style, self.2.iter().copied());
        Ok(())
    }
}

fn pictured(screen: &mut Offscreen, show: Show) -> Result<Image> {
    let mut scene = from_above()?;
    scene.add_script(scene.active_camera().unwrap(), show)?;
    scene.start().and_then(|()| screen.picture(&scene))
}

fn submit(screen: &mut Offscreen, submission: Submission) -> Result {
    screen.with_renderer(|renderer, _| {
        renderer.set_submission(submission);
        Ok(())
    })
}

#[test]
fn sprites_turn_stretch_and_show_their_frames_the_right_way_up_however_they_are_submitted() -> Result
{
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    // The second frame is red above and blue below.
    let sheet = Texture::new(|| {
        paint(64, 32, |at| {
            if at.x < 0.5 {
                Color::WHITE
            } else if at.y < 0.5 {
                RED
            } else {
                BLUE
            }
        })
    });
    for submission in [Submission::Instanced, Submission::Merged] {
        submit(&mut screen, submission)?;
        let mut colors = |sprite: Sprite, places: [[f32; 2]; 3]| {
            let picture =
                pictured(&mut screen, Show(Some(sheet.clone()), uvec2(2, 1), vec![sprite]))?;
            Ok::<_, Error>(places.map(|[x, z]| seen(&picture, x, z)))
        };
        let dot = Sprite { frame: 1.0, ..Sprite::new(Vec3::ZERO, 1.0, Color::WHITE) };
        let expected = [RED, BLUE, Color::BLACK];
        assert_eq!(colors(dot, [[0.0, -0.3], [0.0, 0.3], [0.65, 0.0]])?, expected);
        assert_eq!(
            colors(Sprite { size: 4.0, ..dot }, [[1.0, -1.0], [1.0, 1.0], [2.2, 0.0]])?,
            expected
        );
        assert_eq!(
            colors(Sprite { turn: 1.571, ..dot }, [[-0.3, 0.0], [0.3, 0.0], [0.0, 0.65]])?,
            expected
        );
        assert_eq!(
            colors(Sprite { tail: Vec3::X * 3.0, ..dot }, [[0.0, 0.0], [3.0, 0.0], [1.5, 0.65]])?,
            expected
        );
        assert_eq!(colors(Sprite { frame: 0.0, ..dot }, [[0.0, 0.0]; 3])?, [Color::WHITE; 3]);
    }
    Ok(())
}

#[test]
fn a_sprite_has_the_shape_of_its_picture() -> Result {
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    let wide = Some(Texture::new(|| paint(40, 8, |_| RED)));
    let picture = pictured(
        &mut screen,
        Show(wide, UVec2::ONE, vec![Sprite::new(Vec3::ZERO, 1.0, Color::WHITE)]),
    )?;
    assert!(
        picture.pixels().filter(|pixel| pixel[0] > 0).count() == 20
            && seen(&picture, 0.45, 0.0) == RED
    );
    Ok(())
}

#[test]
fn a_sprite_smaller_than_a_pixel_keeps_its_share_of_the_light() -> Result {
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    for submission in [Submission::Instanced, Submission::Merged] {
        submit(&mut screen, submission)?;
        let speck = Sprite::new(vec3(0.013, 0.0, 0.021), 0.05, Color::WHITE);
        let picture = pictured(&mut screen, Show(None, UVec2::ONE, vec![speck]))?;
        assert!(
            (63..=65).contains(&picture.pixels().map(|pixel| u32::from(pixel[0])).sum::<u32>())
        );
    }
    Ok(())
}

#[test]
fn an_effect_takes_one_draw_call_however_many_emitters_and_particles_it_has() -> Result {
    let Some(mut screen) = offscreen(100, 100) else { return Ok(()) };
    let effect = Effect { emission_rate: 3000.0, max_particles: 3000, ..Effect::default() };
    let effects =
        [effect.clone(), Effect { additive: true, trail_ms: 100.0, max_particles: 50, ..effect }]
            .map(Arc::new);
    let mut runner = Runner::new(Scene::new())?;
    for effect in effects.iter().cycle().take(8) {
        let entity = runner.scene.create_entity("")?;
        runner.scene.insert(entity, EmitterComponent::new(effect.clone()))?;
    }
    runner.steps(60)?;
    for submission in [Submission::Instanced, Submission::Merged] {
        submit(&mut screen, submission)?;
        screen.picture(&runner.scene)?;
        assert_eq!(screen.with_renderer(|renderer, _| Ok(renderer.draw_calls()))?, 2);
    }
    Ok(())
}

#[test]
fn the_built_in_effects_look_the_same_on_a_gpus_path_and_in_opengl_es() -> Result {
    let Some(mut screen) = offscreen(640, 240) else { return Ok(()) };
    let mut scene = Scene::new();
    scene.environment.fog = Some(Fog { color: Color::hex(0x283048), distance: 25.0 });
    aim(&mut scene, CameraComponent::perspective(30.0), vec3(0.0, 4.0, 11.0), Vec3::Y * 1.2)?;
    for (name, x) in ["fire", "fountain", "explosion", "magic", "confetti"]
        .into_iter()
        .zip([-6.0, -3.5, -1.0, 2.0, 5.5])
    {
        scene.play(&Catalogue::default().effect(name)?.into(), Vec3::X * x)?;
    }
    let mut runner = Runner::new(scene)?;
    runner.steps(26)?;
    let picture = screen.picture(&runner.scene)?;
    assert_golden("particles", &picture);
    submit(&mut screen, Submission::Instanced)?;
    assert!(difference(&picture, &screen.picture(&runner.scene)?) < 0.002);
    assert!(
        difference(
            &picture,
            &Offscreen::with_dialect(uvec2(640, 240), Dialect::Web)?.picture(&runner.scene)?
        ) < 0.002
    );
    Ok(())
}
