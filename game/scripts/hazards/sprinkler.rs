//! A sprinkler, whose jet pushes cars and wets their tyres.

use super::cars_near;
use crate::rules::{CarState, Sprinkler, above, upright};
use mm3d_engine::prelude::*;

/// In car lengths a second, each second.
const PUSH: f32 = 20.0;
/// The share of their grip that wet tyres have.
const WET: f32 = 0.3;

/// Goes on the part that turns.
#[derive(Clone)]
pub struct Sprinkling(pub Sprinkler);

impl Script for Sprinkling {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (sprinkler, time) = (self.0, ctx.scene.time());
        ctx.transform()?.rotate_to(upright(sprinkler.aim(time)));
        let near = cars_near(ctx.scene, sprinkler.at, sprinkler.reach);
        for (car, tyres) in near.filter(|(_, tyres)| sprinkler.wets(tyres.xz(), time)) {
            let state = ctx.scene.get_mut::<CarState>(car)?;
            state.traction = state.traction.min(WET);
            let push = above((tyres - sprinkler.at).xz().normalize_or_zero() * PUSH * ctx.dt, 0.0);
            let mut motion = ctx.scene.motion(car)?;
            motion.set_velocity(motion.velocity() + push)?;
        }
        Ok(())
    }
}
