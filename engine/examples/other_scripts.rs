//! Reaching another entity's script by its type: a gauge sets and shows a windmill's speed.

mod stage;

use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Sails {
    radians_per_second: f32,
}

impl Script for Sails {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        ctx.transform()?.rotate(Quat::from_rotation_z(self.radians_per_second * ctx.dt));
        Ok(())
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Up and Down change the sails' script")?;
    let mill = stage::put(
        &mut scene,
        "mill",
        &Mesh::cone(0.8, 2.8, 24),
        stage::WHITE,
        vec3(-1.5, 1.4, 0.5),
    )?;
    let cross = Mesh::merge([stage::block(2.8, 0.36, 0.1), stage::block(0.36, 2.8, 0.1)]);
    let sails = stage::part(&mut scene, mill, "sails", &cross, stage::RED, vec3(0.0, 0.5, 0.8))?;
    scene.add_script(sails, Sails { radians_per_second: 1.0 })?;

    let column = stage::block(0.7, 1.0, 0.7).moved(Vec3::Y * 0.5);
    let gauge = stage::put(&mut scene, "gauge", &column, stage::GREEN, vec3(2.2, 0.0, 1.0))?;
    scene.actions.bind("faster", [Key::ArrowUp]).bind("slower", [Key::ArrowDown]);
    scene.add_script(gauge, |ctx: &mut Context| {
        let change = 4.0 * ctx.axis("slower", "faster")? * ctx.dt;
        let speed = &mut ctx.scene.script_mut::<Sails>("sails")?.radians_per_second;
        *speed = (*speed + change).clamp(0.3, 9.0);
        let height = *speed / 3.0;
        ctx.transform()?.scale_to(vec3(1.0, height, 1.0));
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Other scripts").run(scene()?).map(drop)
}
