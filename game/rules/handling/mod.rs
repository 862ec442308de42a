//! The tyre model. Physics does contacts, ramps and falls; this decides how a car answers its driver.
//!
//! The nose turns as it is told. The tyres then pull the car's motion round after it, but only so
//! hard, and that lag is the slide. A sliding car also straightens itself, so full lock settles into
//! a steady drift instead of a spin, letting go ends it, and opposite lock ends it sooner.

mod vehicle;

pub use vehicle::{Aptitude, Vehicle, VehicleModel};

use super::Surface;
use crate::controls::Command;
use mm3d_engine::math::atan2;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// Below this speed a car turns more slowly, and at rest hardly at all.
const FULL_STEERING_SPEED: f32 = 3.0;
/// How much a car with its wheels spinning can turn on the spot, so that a wall never traps it.
const STANDING_STEERING: f32 = 0.45;
const AIR_STEERING: f32 = 0.35;
/// How much of their grip wet tyres get back each second.
const DRYING: f32 = 2.0;
/// How quickly a car that is too fast for its surface slows to suit it, each second.
const SURFACE_DRAG: f32 = 3.5;
/// How quickly the spin from a knock dies away, each second.
const SPIN_DECAY: f32 = 7.0;
/// What a turbo multiplies top speed by, and the acceleration that it adds.
const BOOST_SPEED: f32 = 1.45;
const BOOST_THRUST: f32 = 22.0;
/// How long a spin-out lasts.
pub const SPIN_OUT_SECONDS: f32 = 0.7;
/// How quickly a car that is spinning out slows on the ground, each second.
const SPIN_OUT_DRAG: f32 = 1.8;
/// What being flattened multiplies top speed by.
const FLAT_SPEED: f32 = 0.4;

/// A car's motion over the table. Every car's entity has one, which other scripts read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarState {
    pub place: Vec2,
    /// The way its nose points, at unit length.
    pub heading: Vec2,
    pub velocity: Vec2,
    /// Where its front wheels are, from -1 to 1.
    pub steer: f32,
    /// Radians a second that a knock has added to its turning.
    pub spin: f32,
    /// The share of their grip that its tyres have now.
    pub traction: f32,
    /// What it is on; nothing in the air.
    pub surface: Option<Surface>,
    /// The seconds that are left of a turbo, of a spin-out, and of being flattened.
    pub boosted: f32,
    pub spinning_out: f32,
    pub flattened: f32,
}

impl CarState {
    pub fn at_rest(place: Vec2, heading: Vec2) -> Self {
        Self {
            place,
            heading,
            velocity: Vec2::ZERO,
            steer: 0.0,
            spin: 0.0,
            traction: 1.0,
            surface: Some(Surface::Road),
            boosted: 0.0,
            spinning_out: 0.0,
            flattened: 0.0,
        }
    }

    /// Negative in reverse.
    pub fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.heading)
    }

    /// Positive to its right.
    pub fn sideways_speed(&self) -> f32 {
        self.velocity.dot(self.heading.perp())
    }

    /// How far the nose points to the right of the way that the car is going, in radians.
    pub fn slip(&self) -> f32 {
        atan2(-self.sideways_speed(), self.forward_speed().abs().max(FULL_STEERING_SPEED))
    }

    /// Answers one step's command.
    pub fn drive(&mut self, vehicle: &Vehicle, command: Command, dt: f32) {
        let reach = dt / vehicle.steering_seconds;
        self.steer += (command.steer() - self.steer).clamp(-reach, reach);
        self.spin *= 1.0 - SPIN_DECAY * dt;
        self.boosted = (self.boosted - dt).max(0.0);
        self.flattened = (self.flattened - dt).max(0.0);
        if self.spinning_out > 0.0 {
            return self.spin_out(dt);
        }
        let Some(surface) = self.surface else {
            return self.turn((self.steer * vehicle.turn_rate * AIR_STEERING + self.spin) * dt);
        };
        self.traction = vehicle.grip_on(surface).min(self.traction + DRYING * dt);

        let (throttle, rolling) = (command.throttle(), self.forward_speed());
        let backwards = if rolling < -0.5 && throttle <= 0.0 { -1.0 } else { 1.0 };
        let authority =
            (self.velocity.length() / FULL_STEERING_SPEED).max(STANDING_STEERING * throttle.abs());
        let steering = self.steer * vehicle.turn_rate * authority.min(1.0);
        self.turn(((steering - vehicle.straightening * self.slip()) * backwards + self.spin) * dt);

        let (mut forward, sideways) = (self.forward_speed(), self.sideways_speed());
        let braking = throttle * forward < 0.0 && forward.abs() > 0.3;
        let grip = vehicle.grip * self.traction * if braking { vehicle.braking_grip } else { 1.0 };
        let pull = (vehicle.stiffness * sideways).clamp(-grip, grip) * dt;
        // Rolling tyres turn a shallow slide's speed forward, and only scrub a deep one's.
        forward += pull * sideways * forward / self.velocity.length_squared().max(1.0);

        let bite = 0.4 + 0.6 * self.traction;
        let mut limit = vehicle.speed_on(surface)
            * if forward < 0.0 { vehicle.reverse_speed } else { vehicle.top_speed };
        let mut acceleration = vehicle.acceleration;
        if self.flattened > 0.0 {
            limit *= FLAT_SPEED;
        } else if self.boosted > 0.0 && throttle > 0.0 {
            // A turbo ploughs through whatever would slow it.
            limit = BOOST_SPEED * limit.max(vehicle.top_speed);
            acceleration += BOOST_THRUST;
        }
        let share = forward.abs() / limit;
        forward += if braking {
            (throttle * vehicle.braking * bite * dt).clamp(-forward.abs(), forward.abs())
        } else {
            let power = throttle * acceleration * bite * (1.0 - share * share).max(0.0);
            let drag = vehicle.coasting * (1.0 - throttle.abs())
                + SURFACE_DRAG * (forward.abs() - limit).max(0.0);
            power * dt - (drag * dt).min(forward.abs()).copysign(forward)
        };
        self.velocity = self.heading * forward + self.heading.perp() * (sideways - pull);
    }

    /// Swings the nose away from something that it hit at `speed`, so that the car glances off.
    ///
    /// `normal` is the way that the thing pushed.
    pub fn deflect(&mut self, normal: Vec2, speed: f32) {
        let into = -self.heading.dot(normal);
        if into > 0.0 {
            // The spin adds up to the angle that leaves the car parallel, but a square hit just stops it.
            let away = self.heading.perp_dot(normal);
            self.spin +=
                SPIN_DECAY * (2.0 * into * away).clamp(-0.8, 0.8) * (speed / 4.0).min(1.0) * 0.6;
        }
    }

    /// Whirls the car once round, ever more slowly, so that it ends up pointing the way that it was.
    fn spin_out(&mut self, dt: f32) {
        let left_to_turn = |seconds: f32| TAU * (seconds / SPIN_OUT_SECONDS).powi(2);
        let before = left_to_turn(self.spinning_out);
        self.spinning_out = (self.spinning_out - dt).max(0.0);
        self.turn(before - left_to_turn(self.spinning_out));
        self.spin = 0.0;
        if self.surface.is_some() {
            self.velocity *= 1.0 - SPIN_OUT_DRAG * dt;
        }
    }

    fn turn(&mut self, radians: f32) {
        self.heading = Vec2::from_angle(radians).rotate(self.heading).normalize();
    }
}
