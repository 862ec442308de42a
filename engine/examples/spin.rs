//! A lit group that spins: the script on the toy carries its moon round too.
use mm3d_engine::prelude::*;

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = Scene::new();
    let sun = scene.create_entity("sun")?;
    scene.insert(sun, LightComponent::sun(Color::WHITE, 0.9))?;
    scene.transform(sun)?.look_at(vec3(1.0, -1.5, -1.0));
    let toy = scene.create_entity("toy")?;
    scene.insert(toy, MeshComponent::new(&Mesh::cuboid(Vec3::splat(2.0)), Color::hex(0xe63c32)))?;
    let moon = scene.add_new_entity(toy, "moon")?;
    scene.insert(moon, MeshComponent::new(&Mesh::sphere(0.5, 24), Color::hex(0xffd23c)))?;
    scene.transform(moon)?.translate(Vec3::X * 3.0);
    scene.add_script(toy, |ctx: &mut Context| {
        ctx.transform()?.rotate(Quat::from_rotation_y(ctx.dt));
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Spin").run(scene()?).map(drop)
}
