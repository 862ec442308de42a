//! Spawning and despawning in an update: a pot makes bubbles, and each removes itself.

mod stage;

use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Bubble {
    drift: Vec3,
}

impl Script for Bubble {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        ctx.transform()?
            .translate(self.drift * ctx.dt)
            .scale_to(Vec3::splat(0.3 + 0.4 * ctx.age()));
        if ctx.after(2.5) {
            ctx.despawn()?;
        }
        Ok(())
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("A bubble every tenth of a second, for 2.5 seconds each")?;
    let pot = stage::put(
        &mut scene,
        "pot",
        &Mesh::cylinder(0.6, 0.8, 32),
        stage::DARK,
        vec3(-3.0, 0.4, 1.0),
    )?;
    let ball = Mesh::sphere(0.35, 20);
    scene.add_script(pot, move |ctx: &mut Context| {
        if ctx.every(0.1) {
            let (chance, mouth) =
                (ctx.scene.random().random::<[f32; 3]>(), ctx.pose()?.position + Vec3::Y * 0.4);
            let look = Material::glossy(stage::BLUE.mix(stage::WHITE, 0.7 * chance[2]));
            let bubble = stage::put(ctx.scene, "", &ball, look, mouth)?;
            ctx.scene.add_script(
                bubble,
                Bubble { drift: vec3(1.2, 0.2, -0.8) + Vec3::from(chance) * vec3(1.6, 0.8, 1.2) },
            )?;
        }
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Spawning").run(scene()?).map(drop)
}
