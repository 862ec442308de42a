//! A prop that throws a car back, as on a pinball table.

use super::{Parameters, PropScript};
use crate::rules::CarState;
use mm3d_engine::prelude::*;

#[derive(Clone)]
pub struct Bumper {
    /// At which a car leaves it, in car lengths a second.
    speed: f32,
}

impl PropScript for Bumper {
    fn read(parameters: &Parameters) -> Result<Self> {
        Ok(Self { speed: parameters.number("speed", 12.0, 0.0..=25.0)? })
    }
}

impl Script for Bumper {
    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        if contact.began && ctx.scene.has::<CarState>(contact.other) {
            let away = -contact.normal.with_y(0.0).normalize_or_zero();
            let mut car = ctx.scene.motion(contact.other)?;
            let lacking = (self.speed - car.velocity().dot(away)).max(0.0);
            car.set_velocity(car.velocity() + away * lacking)?;
        }
        Ok(())
    }
}
