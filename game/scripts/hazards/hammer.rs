//! A hammer that flattens whatever is under it, and jolts whatever is near.

use super::cars_near;
use crate::rules::{CarState, Hammer, above, upright};
use crate::scripts::CAR_RADIUS;
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// How far it swings, and how far it trembles at the top, in radians.
const SWING: f32 = 0.34;
const TREMBLE: f32 = 0.014;
const FLATTENED_SECONDS: f32 = 1.6;
/// A blow makes cars within this of it hop, at up to this speed.
const SHOCK: f32 = 5.0;
const HOP: f32 = 6.5;
/// The share of its speed with which a car bounces off the head.
const BOUNCE: f32 = 0.45;

/// Goes on the part that swings, whose origin is the hinge.
#[derive(Clone)]
pub struct Striking {
    pub hammer: Hammer,
    /// The shadow on the spot that it will hit.
    pub shadow: Entity,
    pub dust: Arc<Effect>,
}

impl Script for Striking {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (hammer, time) = (self.hammer, ctx.scene.time());
        let lift = hammer.lift(time);
        let angle = SWING * lift + TREMBLE * smoothstep(0.97, 1.0, lift) * sin(55.0 * time);
        ctx.transform()?.rotate_to(upright(-hammer.towards) * Quat::from_rotation_x(angle));
        // It fills the ring as the blow comes due.
        let due = if lift < Hammer::LOW { 1.0 } else { hammer.since_blow(time) / hammer.seconds };
        ctx.scene.transform(self.shadow)?.scale_to(vec3(due, 1.0, due));

        let struck = time > 0.0 && hammer.since_blow(time) < hammer.since_blow(time - ctx.dt);
        if struck {
            ctx.scene.play(&self.dust, hammer.at + Vec3::Y * 0.2)?;
            cue(ctx.scene, Cue::Hammer, Some(hammer.at))?;
        } else if lift >= Hammer::LOW || hammer.since_blow(time) > hammer.seconds / 2.0 {
            return Ok(());
        }
        for (car, tyres) in cars_near(ctx.scene, hammer.at, SHOCK) {
            let (away, velocity) = ((tyres - hammer.at).xz(), ctx.scene.motion(car)?.velocity());
            let (under, out) =
                (away.length() < Hammer::HEAD_RADIUS + CAR_RADIUS, away.normalize_or_zero());
            let state = ctx.scene.get_mut::<CarState>(car)?;
            let closing = -out.dot(velocity.xz());
            let after = if struck && under {
                state.flattened = FLATTENED_SECONDS;
                Vec3::ZERO
            } else if struck {
                velocity + Vec3::Y * HOP * smoothstep(SHOCK, 0.0, away.length()).sqrt()
            } else if under && closing > 0.0 && state.flattened == 0.0 {
                state.deflect(out, closing);
                velocity + above(out * closing * (1.0 + BOUNCE), 0.0)
            } else {
                continue;
            };
            ctx.scene.motion(car)?.set_velocity(after)?;
        }
        Ok(())
    }
}
