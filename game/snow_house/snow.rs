//! Five hundred falling spheres.

use super::{EAVES, GROUND, Walker, outdoors};
use mm3d_engine::math::{Random, sin_cos};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

const FLAKES: usize = 500;
const SKY: f32 = 110.0;
/// The share of its speed that the air takes in each step. It holds a flake to ten times its gravity.
const DRAG: f32 = 0.1;
/// How far a flake sways from the line that it falls down.
const SWAY: f32 = 2.5;
/// Beyond this distance a flake has fewer triangles.
const DETAIL: f32 = 75.0;

/// Speeds are in units a step, and gravity is added to the speed in each step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flake {
    pub radius: f32,
    pub starting_speed: f32,
    pub gravity: f32,
    pub speed: f32,
    pub height: f32,
    /// The foot of the line that it falls down.
    line: Vec2,
}

impl Flake {
    /// Anywhere but above the house. Spread evenly, 500 would hardly show, so most are born near the `watcher`.
    fn born(watcher: Vec2, random: &mut Random) -> Self {
        let mut within = |low: f32, high: f32| random.random_range(low..=high);
        let line = loop {
            let reach = if within(0.0, 1.0) < 0.1 { 1.5 * GROUND } else { 150.0 };
            let line = watcher + Vec2::from_angle(within(0.0, TAU)) * within(0.0, reach);
            if (EAVES + SWAY + 1.0..GROUND / 2.0 - SWAY).contains(&line.abs().max_element()) {
                break line;
            }
        };
        let starting_speed = within(0.1, 0.6);
        Self {
            radius: within(0.4, 0.55),
            starting_speed,
            gravity: within(0.01, 0.06),
            speed: starting_speed,
            height: SKY,
            line,
        }
    }

    fn position(&self) -> Vec3 {
        let (sin, cos) = sin_cos(0.07 * self.height + self.line.x);
        vec3(self.line.x + SWAY * cos, self.height, self.line.y + SWAY * sin)
    }
}

fn watcher(scene: &Scene) -> Result<Vec2> {
    let eye = scene.pose(Walker::EYE)?;
    Ok((eye.position + eye.forward() * 45.0).xz())
}

pub fn add(scene: &mut Scene) -> Result {
    let material = Material { emissive: Color::hex(0x989ca8), ..outdoors() };
    let look = MeshComponent {
        distant: Some((DETAIL, Mesh::sphere(1.05, 6))),
        ..MeshComponent::new(&Mesh::sphere(1.0, 10), material)
    };
    let watcher = watcher(scene)?;
    for _ in 0..FLAKES {
        // It has been snowing for a while already.
        let flake = Flake {
            height: scene.random().random_range(1.0..SKY),
            ..Flake::born(watcher, scene.random())
        };
        let entity = scene.create_entity("")?;
        scene.transform(entity)?.translate(flake.position()).scale(Vec3::splat(flake.radius));
        scene.insert(entity, look.clone())?;
        scene.insert(entity, flake)?;
        scene.add_script(entity, fall)?;
    }
    Ok(())
}

fn fall(ctx: &mut Context) -> Result {
    let mut flake = *ctx.get::<Flake>()?;
    flake.height -= flake.speed;
    flake.speed += flake.gravity - DRAG * flake.speed;
    if flake.height <= flake.radius {
        flake = Flake::born(watcher(ctx.scene)?, ctx.scene.random());
        ctx.transform()?.scale_to(Vec3::splat(flake.radius)).teleport();
    }
    ctx.transform()?.translate_to(flake.position());
    *ctx.get_mut()? = flake;
    Ok(())
}
