//! Triggers and destruction: a coin is a sensor that despawns itself, and adds to the pile as it goes.

mod stage;

use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Coin;

impl Script for Coin {
    fn on_trigger(&mut self, ctx: &mut Context, _: &Contact) -> Result {
        ctx.despawn()
    }

    fn on_destroy(&mut self, ctx: &mut Context) -> Result {
        let pile = ctx.scene.get_entity_by_tag("pile")?;
        let top = Vec3::Y * (0.12 + 0.24 * ctx.scene.parts(pile)?.count() as f32);
        stage::part(ctx.scene, pile, "", &Mesh::cylinder(0.45, 0.2, 24), stage::YELLOW, top)
            .map(drop)
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Coins are sensors")?;
    let (pile, coin) = (scene.create_entity("pile")?, Mesh::torus(0.26, 0.11, 24, 10));
    for number in 0..12 {
        let turn = euler_degrees(0.0, 45.0 + 25.0 * number as f32, 0.0);
        let at = turn * vec3(3.0, 0.6, 0.0);
        let entity = stage::put(&mut scene, "", &coin, Material::glossy(stage::YELLOW), at)?;
        scene.transform(entity)?.rotate(euler_degrees(70.0, 0.0, 0.0));
        scene.add_body(entity, Body::sensor(Shape::Ball(0.35)))?;
        scene.add_script(entity, Coin)?;
    }
    let car = stage::car(&mut scene, vec3(3.0, 0.0, 0.0))?;
    scene.add_body(car, Body::moving(Shape::Cuboid(vec3(1.1, 0.8, 2.1))))?;
    scene.add_script(car, move |ctx: &mut Context| {
        let turn = Quat::from_rotation_y(ctx.age());
        let middle = ctx.scene.pose(pile)?.position;
        ctx.transform()?.translate_to(middle + turn * vec3(3.0, 0.48, 0.0)).rotate_to(turn);
        Ok(())
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Triggers").run(scene()?).map(drop)
}
