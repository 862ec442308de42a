//! Drawing on the picture: a label follows an entity, and a bar shows its script's state.

mod stage;

use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Fuel(f32);

impl Script for Fuel {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.0 = (self.0 - 0.15 * ctx.dt).rem_euclid(1.0);
        ctx.transform()?
            .rotate(Quat::from_rotation_y(-ctx.dt))
            .translate(ctx.pose()?.forward() * 2.0 * ctx.dt);
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let above = painter.position(painter.entity)? + Vec3::Y * 1.9;
        let Some(at) = painter.view.project(above) else { return Ok(()) };
        let canvas = &mut *painter.canvas;
        let (at, unit) = (at * canvas.size(), canvas.size().y / 20.0);
        canvas.rectangle(
            at - unit * vec2(3.2, 1.4),
            unit * vec2(6.4, 2.8),
            unit / 2.0,
            stage::DARK.alpha(0.9),
        );
        let bar = unit * vec2(5.4 * self.0, 0.5);
        canvas.rectangle(
            at + unit * vec2(-2.7, 0.45),
            bar,
            unit,
            stage::RED.mix(stage::GREEN, self.0),
        );
        let style = TextStyle {
            font: Font::Bold,
            size: unit,
            align: Align::Centre,
            ..TextStyle::default()
        };
        canvas.text(&format!("Fuel {:.0}%", 100.0 * self.0), at - Vec2::Y * unit * 0.5, style);
        Ok(())
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("on_draw writes over the picture")?;
    let car = stage::car(&mut scene, vec3(-2.0, 0.0, 0.5))?;
    scene.add_script(car, Fuel(1.0))?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Labels").run(scene()?).map(drop)
}
