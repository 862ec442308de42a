//! A prop that slides to and fro.

use super::{Parameters, PropScript};
use crate::rules::{Patrol, above};
use mm3d_engine::prelude::*;

/// It eases at each end, as a rolling orange does.
#[derive(Clone)]
pub struct Slide(Patrol);

impl PropScript for Slide {
    fn read(parameters: &Parameters) -> Result<Self> {
        let to = parameters.point("by", vec2(6.0, 0.0), 200.0)?;
        let seconds = parameters.number("seconds", 3.0, 0.5..=600.0)?;
        Ok(Self(Patrol::straight(Vec2::ZERO, to, seconds)))
    }

    fn path(&self) -> Option<Patrol> {
        Some(self.0)
    }
}

impl Script for Slide {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        let start = ctx.pose()?.position.xz();
        (self.0.from, self.0.to) = (start, start + self.0.to);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        ctx.transform()?.translate_to(above(self.0.place(ctx.age()), ctx.pose()?.position.y));
        Ok(())
    }
}
