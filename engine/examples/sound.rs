//! Sound: an engine that follows a car from side to side, and a horn. It is silent without the `sound` feature.

mod stage;

use mm3d_engine::audio::{Recipe, Tone, Wave};
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

#[derive(Clone)]
struct Drive {
    speed: f32,
    horn: Sound,
}

impl Script for Drive {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let wanted = if ctx.input.held(Key::ArrowUp) { 2.5 } else { 0.6 };
        self.speed += (wanted - self.speed) * 2.0 * ctx.dt;
        let (turn, place) = (Quat::from_rotation_y(self.speed * ctx.dt), ctx.pose()?.position);
        ctx.transform()?.translate_to(turn * place).rotate(turn);

        ctx.get_mut::<SoundComponent>()?.loops[0].pitch = 0.6 + 0.5 * self.speed;
        if ctx.input.pressed(Key::Space) {
            ctx.scene.play_sound(&self.horn, place)?;
        }
        Ok(())
    }
}

pub(crate) fn scene() -> Result<Scene> {
    // A whole number of cycles, so that it loops without a click.
    let engine = Sound::new("engine", 1.0, |time| {
        0.2 * sin(TAU * 90.0 * time + 3.0 * sin(TAU * 45.0 * time))
    });
    let chord = Tone {
        wave: Wave::Pulse,
        notes: vec![0.0, 4.0],
        every: 0.0,
        sustain: 0.8,
        ..Tone::default()
    };
    let horn = Sound::from_recipe("horn", Recipe { tones: vec![chord], ..Recipe::default() });

    let mut scene = stage::new("Up revs the engine, and Space hoots")?;
    let car = stage::car(&mut scene, Vec3::X * 2.8)?;
    scene.insert(car, SoundComponent::new(&engine))?;
    scene.add_script(car, Drive { speed: 0.6, horn })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Sound").run(scene()?).map(drop)
}
