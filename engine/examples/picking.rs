//! Mouse picking: a click puts a block on whatever face is under the pointer.

mod stage;

use mm3d_engine::prelude::*;

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Left click builds, right click removes")?;
    let block = Mesh::rounded_box(Vec3::ONE, 0.06, 1);
    scene.add_script("floor", move |ctx: &mut Context| {
        let Some(hit) = ctx.pick() else { return Ok(()) };
        if ctx.input.pressed(MouseButton::Left) {
            let cell = (hit.point + 0.5 * hit.normal).floor();
            let color = [stage::BLUE, stage::GREEN, stage::YELLOW, stage::RED][cell.y as usize % 4];
            stage::put(ctx.scene, "", &block, color, cell + 0.5)?;
        } else if ctx.input.pressed(MouseButton::Right) && hit.entity != ctx.entity {
            ctx.scene.despawn(hit.entity)?;
        }
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Picking").run(scene()?).map(drop)
}
