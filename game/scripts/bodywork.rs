//! What a car's parts do: the wheels steer and spin, and the shell rolls and dips on its springs.

use crate::rules::CarState;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

pub const WHEEL_RADIUS: f32 = 0.125;
/// Each wheel's (x, z) in its car: the front pair, then the rear.
pub const WHEELS: [Vec2; 4] =
    [vec2(-0.245, -0.31), vec2(0.245, -0.31), vec2(-0.25, 0.3), vec2(0.25, 0.3)];

/// How far the front wheels turn at full lock, in radians.
const LOCK: f32 = 0.5;
/// The fastest that a wheel is shown to spin, in radians a second. Any faster would strobe.
const FASTEST_SPIN: f32 = 28.0;
/// Radians of roll and of pitch for each unit of acceleration.
const LEAN: Vec2 = vec2(0.0085, 0.0055);
const SPRING: f32 = 190.0;
const DAMPER: f32 = 13.0;

#[derive(Clone)]
pub struct Bodywork {
    shell: Entity,
    wheels: [Entity; 4],
    rolled: f32,
    last_velocity: Vec2,
    lean: Vec2,
    lean_rate: Vec2,
}

impl Bodywork {
    pub fn new(shell: Entity, wheels: [Entity; 4]) -> Self {
        Self {
            shell,
            wheels,
            rolled: 0.0,
            last_velocity: Vec2::ZERO,
            lean: Vec2::ZERO,
            lean_rate: Vec2::ZERO,
        }
    }
}

impl Script for Bodywork {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let car = *ctx.get::<CarState>()?;
        let change =
            (car.velocity - std::mem::replace(&mut self.last_velocity, car.velocity)) / ctx.dt;
        let felt =
            vec2(change.dot(car.heading.perp()), change.dot(car.heading)).clamp_length_max(24.0);
        self.lean_rate += (SPRING * (felt * LEAN - self.lean) - DAMPER * self.lean_rate) * ctx.dt;
        self.lean += self.lean_rate * ctx.dt;
        ctx.scene.transform(self.shell)?.turn_in_group(Quat::from_scaled_axis(vec3(
            self.lean.y,
            0.0,
            self.lean.x,
        )));

        let spin = (car.forward_speed() / WHEEL_RADIUS).clamp(-FASTEST_SPIN, FASTEST_SPIN);
        self.rolled = (self.rolled + spin * ctx.dt) % TAU;
        let rear = Quat::from_rotation_x(-self.rolled);
        let front = Quat::from_rotation_y(-car.steer * LOCK) * rear;
        for (wheel, rotation) in self.wheels.into_iter().zip([front, front, rear, rear]) {
            ctx.scene.transform(wheel)?.turn_in_group(rotation);
        }
        Ok(())
    }
}
