//! A prop that turns on the spot.

use super::{Parameters, PropScript};
use mm3d_engine::prelude::*;

#[derive(Clone)]
pub struct Spin {
    /// Clockwise, seen from above.
    degrees_per_second: f32,
}

impl PropScript for Spin {
    fn read(parameters: &Parameters) -> Result<Self> {
        Ok(Self {
            degrees_per_second: parameters.number("degrees_per_second", 45.0, -360.0..=360.0)?,
        })
    }
}

impl Script for Spin {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        ctx.transform()?.rotate(euler_degrees(0.0, -self.degrees_per_second * ctx.dt, 0.0));
        Ok(())
    }
}
