//! Particles: an emitter follows a ball round, and `play` sets off a burst with no entity.

mod stage;

use mm3d_engine::particles::{Area, BuiltInSprite};
use mm3d_engine::prelude::*;
use std::sync::Arc;

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("An emitter follows the ball; each burst is played once")?;
    let pivot = scene.create_entity("pivot")?;
    let ball = stage::part(
        &mut scene,
        pivot,
        "ball",
        &Mesh::sphere(0.4, 24),
        stage::RED,
        vec3(3.0, 0.4, 0.0),
    )?;
    let flames = Effect {
        emission_rate: 90.0,
        shape: Area::Ball,
        size: vec![90.0, 70.0, 10.0],
        color: vec![stage::YELLOW, stage::RED, stage::DARK],
        ..Effect::default()
    };
    scene.insert(ball, EmitterComponent::new(flames))?;

    let stars = Arc::new(Effect {
        cone: true,
        min_velocity: 7.0,
        max_velocity: 11.0,
        gravity: 900.0,
        lifetime_ms: 2000.0,
        bounce: true,
        ground: 0.0,
        sprite: BuiltInSprite::Star.texture(),
        size: vec![45.0],
        palette: vec![stage::BLUE, stage::GREEN, stage::RED],
        ..Effect::burst(60)
    });
    scene.add_script(pivot, move |ctx: &mut Context| {
        ctx.transform()?.rotate(Quat::from_rotation_y(-2.0 * ctx.dt));
        if ctx.every(1.0) { ctx.scene.play(&stars, Vec3::Y * 0.2) } else { Ok(()) }
    })?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Particles").run(scene()?).map(drop)
}
