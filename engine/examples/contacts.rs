//! Contacts: each block turns red when the ball, or a block that is already red, hits it.

mod stage;

use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Blush;

impl Script for Blush {
    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        if contact.began
            && ctx.scene.get::<MeshComponent>(contact.other)?.material.color == stage::RED
        {
            ctx.get_mut::<MeshComponent>()?.material.color = stage::RED;
        }
        Ok(())
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Red spreads by touch")?;
    scene.add_body("floor", Body::fixed(Shape::Cuboid(vec3(12.0, 0.5, 8.0))))?;
    let block = stage::block(0.7, 0.7, 0.7);
    for (row, column) in
        (0..4).flat_map(|row| (0..5).map(move |column| (row as f32, column as f32)))
    {
        let at = vec3(0.8, 0.35 + 0.7 * row, 0.8 * column - 1.4);
        let entity = stage::put(&mut scene, "", &block, stage::BLUE, at)?;
        scene.add_body(entity, Body::dynamic(Shape::Cuboid(Vec3::splat(0.7))))?;
        scene.add_script(entity, Blush)?;
    }
    let ball = stage::put(
        &mut scene,
        "ball",
        &Mesh::sphere(0.6, 24),
        Material::glossy(stage::RED),
        vec3(-5.0, 1.0, 1.0),
    )?;
    scene.add_body(ball, Body { mass: 5.0, drag: 0.3, ..Body::dynamic(Shape::Ball(0.6)) })?;
    scene.motion(ball)?.set_velocity(vec3(8.0, 3.5, -0.6))?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Contacts").run(scene()?).map(drop)
}
