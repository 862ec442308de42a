//! What a car's parts do: the wheels steer and spin, and the shell rolls and dips on its springs.

use crate::rules::CarState;
use crate::rules::power_ups::Kit;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// Where tyres mark the ground, as (x, z) in a car: the front pair, then the rear.
pub const WHEELS: [Vec2; 4] =
    [vec2(-0.245, -0.31), vec2(0.245, -0.31), vec2(-0.25, 0.3), vec2(0.25, 0.3)];

/// How far the front wheels turn at full lock, in radians.
const LOCK: f32 = 0.5;
/// The fastest that anything is shown to roll, in its own radii a second. Any faster would strobe.
const FASTEST_SPIN: f32 = 22.0;
/// A propeller's radians a second at rest, and what each unit of speed adds.
const PROPELLER: [f32; 2] = [7.0, 2.5];
/// Radians of roll and of pitch for each unit of acceleration.
const LEAN: Vec2 = vec2(0.0085, 0.0055);
const SPRING: f32 = 190.0;
const DAMPER: f32 = 13.0;
/// A flattened shell's size, how far it sinks, and the seconds in which it pops back.
const FLAT: Vec3 = vec3(1.45, 0.25, 1.2);
const SINK: f32 = 0.13;
const POP_SECONDS: f32 = 0.15;

/// How a shell rides, each as a multiple of the sports car's.
#[derive(Clone, Copy)]
pub struct Springs {
    /// Below zero it leans into a bend.
    pub roll: f32,
    pub pitch: f32,
    pub stiffness: f32,
    /// The radians by which its nose rises at speed.
    pub planing: f32,
}

impl Default for Springs {
    fn default() -> Self {
        Self { roll: 1.0, pitch: 1.0, stiffness: 1.0, planing: 0.0 }
    }
}

/// How one part moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    Wheel {
        radius: f32,
        steers: bool,
    },
    /// It runs forward and jumps back, by the `pitch` of its pattern.
    Belt {
        pitch: f32,
    },
    Turret,
    Propeller,
}

#[derive(Clone)]
struct Part {
    entity: Entity,
    movement: Movement,
    /// Where it rests in its group.
    home: Vec3,
    /// How far round it has gone, in radians.
    phase: f32,
}

#[derive(Clone)]
pub struct Bodywork {
    shell: Entity,
    springs: Springs,
    parts: Vec<Part>,
    last_velocity: Vec2,
    lean: Vec2,
    lean_rate: Vec2,
    flatness: f32,
}

impl Bodywork {
    pub fn new(shell: Entity, springs: Springs) -> Self {
        let [last_velocity, lean, lean_rate] = [Vec2::ZERO; 3];
        Self { shell, springs, parts: Vec::new(), last_velocity, lean, lean_rate, flatness: 0.0 }
    }

    /// Takes on a part, which rests at `home` in its group.
    pub fn work(&mut self, entity: Entity, movement: Movement, home: Vec3) {
        self.parts.push(Part { entity, movement, home, phase: 0.0 });
    }

    fn ride(&mut self, scene: &Scene, car: &CarState, dt: f32) -> Result {
        let Springs { roll, pitch, stiffness, planing } = self.springs;
        let change = (car.velocity - std::mem::replace(&mut self.last_velocity, car.velocity)) / dt;
        let felt =
            vec2(change.dot(car.heading.perp()), change.dot(car.heading)).clamp_length_max(24.0);
        let rest = felt * LEAN * vec2(roll, pitch)
            + Vec2::Y * planing * smoothstep(2.0, 10.0, car.forward_speed());
        self.lean_rate += stiffness * (SPRING * (rest - self.lean) - DAMPER * self.lean_rate) * dt;
        self.lean += self.lean_rate * dt;
        let mut shell = scene.transform(self.shell)?;
        shell.turn_in_group(Quat::from_scaled_axis(vec3(self.lean.y, 0.0, self.lean.x)));

        let flatness = (car.flattened / POP_SECONDS).min(1.0);
        if flatness != self.flatness {
            let [now, before] = [flatness, self.flatness].map(|share| Vec3::ONE.lerp(FLAT, share));
            shell.scale(now / before).place_in_group(Vec3::NEG_Y * SINK * flatness);
            self.flatness = flatness;
        }
        Ok(())
    }
}

impl Script for Bodywork {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let car = *ctx.get::<CarState>()?;
        self.ride(ctx.scene, &car, ctx.dt)?;

        let speed = car.forward_speed();
        let rolling = |radius: f32| (speed / radius).clamp(-FASTEST_SPIN, FASTEST_SPIN);
        for Part { entity, movement, home, phase } in &mut self.parts {
            let mut advance = |rate: f32| {
                *phase = (*phase + rate * ctx.dt).rem_euclid(TAU);
                *phase
            };
            let mut part = ctx.scene.transform(*entity)?;
            match *movement {
                Movement::Wheel { radius, steers } => {
                    let lock = Quat::from_rotation_y(-car.steer * LOCK * f32::from(steers));
                    part.turn_in_group(lock * Quat::from_rotation_x(-advance(rolling(radius))))
                }
                Movement::Belt { pitch } => {
                    let share = advance(rolling(pitch / TAU)) / TAU;
                    part.place_in_group(*home + Vec3::NEG_Z * pitch * share)
                }
                Movement::Turret => {
                    let gun =
                        if ctx.scene.has::<Kit>(ctx.entity) { ctx.get::<Kit>()?.gun } else { None };
                    let aim = gun.map_or(car.steer * LOCK, |gun| gun.aim);
                    part.turn_in_group(Quat::from_rotation_y(-aim))
                }
                Movement::Propeller => {
                    let rate = PROPELLER[0] + PROPELLER[1] * speed.abs();
                    part.turn_in_group(Quat::from_rotation_z(advance(rate)))
                }
            };
        }
        Ok(())
    }
}
