//! Typed messages: each skittle that is told to hop passes it on to the next.

mod stage;

use mm3d_engine::prelude::*;

use mm3d_engine::math::sin;
use std::f32::consts::PI;

struct Hop {
    height: f32,
}

#[derive(Clone)]
struct Skittle {
    next: Option<Entity>,
}

impl Script for Skittle {
    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        let Some(&Hop { height }) = message.get() else { return Ok(()) };
        if let Some(next) = self.next {
            ctx.scene.send_later(0.1, next, Hop { height })?;
        }
        ctx.scene.add_script(ctx.entity, move |ctx: &mut Context| {
            let lift = height * sin(PI * ctx.age() / 0.6);
            ctx.transform()?.translate_to(ctx.pose()?.position.with_y(lift.max(0.0)));
            if ctx.after(0.6) {
                ctx.finish();
            }
            Ok(())
        })
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Press Space to send a Hop to the first")?;
    let outline = [
        [0.0, 0.0],
        [0.26, 0.0],
        [0.38, 0.45],
        [0.15, 1.05],
        [0.24, 1.35],
        [0.15, 1.55],
        [0.0, 1.6],
    ];
    let (skittle, mut next) = (Mesh::lathe(&outline.map(Vec2::from), 20).smoothed(), None);
    for number in (0..9).rev() {
        let (color, at) = (
            stage::RED.mix(stage::YELLOW, number as f32 / 8.0),
            vec3(number as f32 - 4.0, 0.0, 1.0),
        );
        let entity = stage::put(
            &mut scene,
            &format!("skittle {number}"),
            &skittle,
            Material::glossy(color),
            at,
        )?;
        scene.add_script(entity, Skittle { next })?;
        next = Some(entity);
    }
    scene.add_script("floor", |ctx: &mut Context| {
        if ctx.input.pressed(Key::Space) {
            ctx.scene.send("skittle 0", Hop { height: 1.5 })?;
        }
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Messages").run(scene()?).map(drop)
}
