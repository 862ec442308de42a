//! Named actions: the script says what is wanted, and the scene says which keys want it.

mod stage;

use mm3d_engine::prelude::*;

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Drive with the arrows or WASD")?;
    scene
        .actions
        .bind("forward", [Key::ArrowUp, Key::KeyW])
        .bind("back", [Key::ArrowDown, Key::KeyS]);
    scene
        .actions
        .bind("left", [Key::ArrowLeft, Key::KeyA])
        .bind("right", [Key::ArrowRight, Key::KeyD]);

    let car = stage::car(&mut scene, vec3(-1.0, 0.0, 2.5))?;
    scene.add_script(car, |ctx: &mut Context| {
        let distance = 4.0 * ctx.axis("back", "forward")? * ctx.dt;
        let turn = Quat::from_rotation_y(0.6 * distance * ctx.axis("right", "left")?);
        ctx.transform()?.rotate(turn).translate(ctx.pose()?.forward() * distance);
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Actions").run(scene()?).map(drop)
}
