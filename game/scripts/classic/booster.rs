//! A pad that pushes whatever drives onto it.

use crate::rules::CarState;
use mm3d_engine::prelude::*;

/// Car lengths a second that it adds, along its forward axis.
const PUSH: f32 = 11.0;

/// Goes on a sensor.
#[derive(Clone)]
pub struct Booster;

impl Script for Booster {
    fn on_trigger(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        if contact.began && ctx.scene.has::<CarState>(contact.other) {
            let push = ctx.pose()?.forward() * PUSH;
            let mut car = ctx.scene.motion(contact.other)?;
            car.set_velocity(car.velocity() + push)?;
        }
        Ok(())
    }
}
