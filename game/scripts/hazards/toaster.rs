//! A toaster that throws each car that drives over it.

use super::{cars_near, fling};
use crate::rules::Toaster;
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// How far the toast jumps, and the lever with it.
const JUMP: f32 = 2.3;
const LEVER_TRAVEL: f32 = 1.5;
/// The seconds after a pop at which the toast is right up, starts down, and is home.
const POP: [f32; 3] = [0.1, 0.22, 0.5];

#[derive(Clone)]
pub struct Popping {
    pub toaster: Toaster,
    pub toast: Entity,
    pub lever: Entity,
    pub crumbs: Arc<Effect>,
    /// The scene's time at the last pop.
    pub popped: Option<f32>,
}

impl Script for Popping {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (top, now) = (self.toaster.top, ctx.scene.time());
        for (car, tyres) in cars_near(ctx.scene, top + Vec3::Y * Toaster::HOVER, Toaster::SIZE.z) {
            let thrown = ctx.scene.motion(car)?.velocity().y > 8.0;
            let Some(velocity) = self.toaster.launch(tyres).filter(|_| !thrown) else { continue };
            fling(ctx.scene, car, velocity)?;
            if self.popped.is_none_or(|then| now - then > POP[1].midpoint(POP[2])) {
                self.popped = Some(now);
                ctx.scene.play(&self.crumbs, top)?;
                cue(ctx.scene, Cue::Toaster, Some(top))?;
            }
        }
        let since = self.popped.map_or(f32::MAX, |then| now - then);
        let up = smoothstep(0.0, POP[0], since) * smoothstep(POP[2], POP[1], since);
        ctx.scene.transform(self.toast)?.place_in_group(Vec3::Y * JUMP * up);
        ctx.scene.transform(self.lever)?.place_in_group(Vec3::Y * LEVER_TRAVEL * up).check()
    }
}
