//! Timers: a traffic light sends itself the colour that is due next.

mod stage;

use mm3d_engine::prelude::*;

/// Each lamp's tag, its colour, and how many seconds it stays on.
const PHASES: [(&str, Color, f32); 3] =
    [("go", stage::GREEN, 2.0), ("slow", stage::YELLOW, 0.7), ("stop", stage::RED, 2.0)];

struct Show(usize);

#[derive(Clone)]
struct TrafficLight;

impl Script for TrafficLight {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.send(ctx.entity, Show(0))
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        let Some(&Show(phase)) = message.get() else { return Ok(()) };
        for (index, (tag, color, _)) in PHASES.into_iter().enumerate() {
            let glow = if index == phase { color } else { Color::BLACK };
            ctx.scene.get_mut::<MeshComponent>(tag)?.material.emissive = glow;
        }
        ctx.scene.send_later(PHASES[phase].2, ctx.entity, Show((phase + 1) % PHASES.len()))?;
        Ok(())
    }
}

pub(crate) fn scene() -> Result<Scene> {
    let mut scene = stage::new("Each colour sets a timer for the next")?;
    let light = stage::put(
        &mut scene,
        "light",
        &stage::block(1.2, 3.0, 0.7),
        stage::DARK,
        vec3(0.0, 1.5, 1.5),
    )?;
    for ((tag, color, _), height) in PHASES.into_iter().zip([-0.95, 0.0, 0.95]) {
        stage::part(
            &mut scene,
            light,
            tag,
            &Mesh::sphere(0.42, 24),
            color.shaded(0.35),
            vec3(0.0, height, 0.25),
        )?;
    }
    scene.add_script(light, TrafficLight)?;
    Ok(scene)
}

fn main() -> Result {
    App::new("Timers").run(scene()?).map(drop)
}
