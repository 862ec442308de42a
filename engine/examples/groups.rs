//! Groups within groups: each joint of an arm turns in its group, and carries all that is beyond it.

mod stage;

use mm3d_engine::prelude::*;

use mm3d_engine::math::sin;

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Each joint carries the parts beyond it")?;
    let mut joint = stage::put(
        &mut scene,
        "base",
        &Mesh::cylinder(0.9, 0.4, 32),
        stage::DARK,
        vec3(1.5, 0.2, 0.0),
    )?;
    let limb = stage::block(0.42, 1.2, 0.42).moved(Vec3::Y * 0.6);
    for (index, color) in
        [stage::RED, stage::YELLOW, stage::GREEN, stage::BLUE].into_iter().enumerate()
    {
        let offset = Vec3::Y * if index == 0 { 0.2 } else { 1.2 };
        joint = stage::part(&mut scene, joint, "", &limb, color, offset)?;
        stage::part(&mut scene, joint, "", &Mesh::sphere(0.33, 20), stage::WHITE, Vec3::ZERO)?;
        scene.add_script(joint, |ctx: &mut Context| {
            ctx.transform()?.turn_in_group(euler_degrees(0.0, 0.0, 32.0 * sin(ctx.age())));
            Ok(())
        })?;
    }
    Ok(scene)
}

fn main() -> Result {
    App::new("Groups").run(scene()?).map(drop)
}
