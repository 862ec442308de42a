//! Switching scenes: each level builds the next.

mod stage;

use mm3d_engine::prelude::*;

fn level(number: u32) -> Result<Scene> {
    let mut scene = stage::new("Enter goes to the next scene, and Esc quits")?;
    for ring in 0..number {
        let mesh = Mesh::torus(1.6 / (1.0 + 0.25 * ring as f32), 0.26, 40, 12);
        let color = [stage::BLUE, stage::GREEN, stage::YELLOW, stage::RED][ring as usize % 4];
        stage::put(
            &mut scene,
            "",
            &mesh,
            Material::glossy(color),
            vec3(0.0, 0.26 + 0.5 * ring as f32, 1.0),
        )?;
    }
    scene.add_script("floor", move |ctx: &mut Context| {
        if ctx.input.pressed(Key::Enter) {
            ctx.change_scene(level(number + 1)?);
        } else if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    })?;
    Ok(scene)
}

pub(crate) fn scene() -> Result<Scene> {
    level(1)
}

fn main() -> Result {
    App::new("Scenes").run(scene()?).map(drop)
}
