//! Telling that a paused scene need not be drawn again.

use super::stage::{BLUE, RED, aim, from_above, put};
use mm3d_engine::frame::{Frame, Stillness};
use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Sign {
    text: &'static str,
    spark: Color,
    line: Vec3,
}

impl Script for Sign {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        painter.canvas.text(self.text, vec2(5.0, 20.0), TextStyle::default());
        painter.effects.sprite(None, Vec3::Y, 1.0, self.spark);
        painter.effects.line(Vec3::ZERO, self.line, RED);
        Ok(())
    }
}

#[test]
fn a_frame_repeats_until_anything_that_shows_is_changed() -> Result {
    let mut scene = from_above()?;
    let cube = put(&mut scene, &Mesh::cuboid(Vec3::ONE), RED, Vec3::ZERO)?;
    let lamp = aim(&mut scene, LightComponent::point(RED, 1.0, 5.0), Vec3::Y, Vec3::ZERO)?;
    scene.add_script(cube, Sign { text: "ab", spark: RED, line: Vec3::X }).and(scene.start())?;
    let look = |scene: &mut Scene, change: fn(&mut MeshComponent)| scene.get_mut(cube).map(change);
    let sign = |scene: &mut Scene, change: fn(&mut Sign)| scene.script_mut(cube).map(change);
    let changes: [&dyn Fn(&mut Scene) -> Result; 11] = [
        &|_| Ok(()),
        &|scene| scene.transform(cube)?.translate(Vec3::X * 0.01).check(),
        &|scene| look(scene, |it| it.material.color = BLUE),
        &|scene| look(scene, |it| it.material.specular = 0.1),
        &|scene| look(scene, |it| it.mesh = Mesh::cuboid(Vec3::splat(2.0))),
        &|scene| sign(scene, |it| it.text = "ba"),
        &|scene| sign(scene, |it| it.spark = BLUE),
        &|scene| sign(scene, |it| it.line = Vec3::Z),
        &|scene| scene.get_mut::<LightComponent>(lamp).map(|it| it.intensity = 2.0),
        &|scene| scene.despawn(lamp),
        &|scene| {
            scene.environment.sky = BLUE;
            Ok(())
        },
    ];
    let (mut frame, mut stillness) =
        (Frame::new(uvec2(64, 64), Quality::Low), Stillness::default());
    for (index, change) in changes.into_iter().enumerate() {
        change(&mut scene)?;
        let repeats =
            (0..10).map(|_| scene.draw(&mut frame).map(|()| stillness.repeats(&frame, 0)));
        let repeats = repeats.collect::<Result<Vec<_>>>()?;
        assert!(!repeats[0] && repeats[9], "change {index}: {repeats:?}");
    }
    assert!(!stillness.repeats(&frame, 1));
    Ok(())
}
