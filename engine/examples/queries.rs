//! Components of your own: one script steers every entity that has a `Velocity`.

mod stage;

use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Velocity(Vec3);

/// How hard it is pulled towards the middle.
#[derive(Clone)]
struct Tether(f32);

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("One script moves all that has a Velocity")?;
    let dart = Mesh::cone(0.12, 0.5, 10).turned(euler_degrees(-90.0, 0.0, 0.0));
    for _ in 0..150 {
        let [angle, radius, height] = scene.random().random::<[f32; 3]>();
        let outward = Quat::from_rotation_y(angle * 6.3) * Vec3::X * (1.0 + 2.6 * radius);
        let color = stage::BLUE.mix(stage::RED, radius);
        let entity = stage::put(&mut scene, "", &dart, color, outward.with_y(0.4 + 1.6 * height))?;
        scene.insert(entity, Velocity(outward.cross(Vec3::Y)))?;
        scene.insert(entity, Tether(1.0))?;
    }
    scene.add_script("floor", |ctx: &mut Context| {
        for entity in ctx.scene.entities_with::<Tether>() {
            let pull =
                -ctx.scene.pose(entity)?.position.with_y(0.0) * ctx.scene.get::<Tether>(entity)?.0;
            ctx.scene.get_mut::<Velocity>(entity)?.0 += pull * ctx.dt;
        }
        for (entity, velocity) in ctx.scene.query::<&Velocity>() {
            let ahead = ctx.scene.pose(entity)?.position + velocity.0;
            ctx.scene.transform(entity)?.look_at(ahead).translate(velocity.0 * ctx.dt);
        }
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Queries").run(scene()?).map(drop)
}
