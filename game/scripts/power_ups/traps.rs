//! Mines and oil slicks, which lie where they were laid.

use super::arena::{Arena, Racer};
use super::items::{Item, keep};
use crate::rules::power_ups::{Blow, Kit};
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// The car that laid it is safe from it for this long.
const OWNERS_GRACE: f32 = 1.5;
/// The seconds in which it grows to its size, and shrinks away.
const GROWING: f32 = 0.2;
const SHRINKING: f32 = 0.6;
/// A car that is slower than this sets nothing off, so that one at rest in oil is not spun for ever.
const CREEPING: f32 = 2.5;
/// How fast a trap throbs, in radians a second.
const PULSE: f32 = 11.0;
const SPLASH_SIZE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Trap {
    /// From its middle to that of a car that sets it off.
    reach: f32,
    seconds: f32,
    /// The share of its size by which it swells, to catch the eye.
    throb: f32,
    /// A blast uses it up.
    blow: Blow,
}

impl Trap {
    pub const MINE: Self = Self { reach: 0.62, seconds: 30.0, throb: 0.1, blow: Blow::Blast };
    pub const OIL: Self = Self { reach: 0.9, seconds: 12.0, throb: 0.0, blow: Blow::Skid };
}

/// Minds the items of its entity's pool.
#[derive(Clone)]
pub struct Traps(pub Arc<Arena>, pub Trap);

impl Traps {
    /// Says whether the trap is still there.
    fn lie(&self, scene: &mut Scene, item: &mut Item, dt: f32) -> Result<bool> {
        let Self(arena, trap) = self;
        item.age += dt;
        let size = smoothstep(-0.05, GROWING, item.age)
            * smoothstep(trap.seconds + 0.1, trap.seconds - SHRINKING, item.age)
            * (1.0 + trap.throb * sin(PULSE * item.age));
        scene.transform(item.entity)?.scale_to(Vec3::splat(size));

        let sets_off = |it: &Racer| {
            it.is_within(trap.reach * size.min(1.0), item.position)
                && it.state.surface.is_some()
                && it.state.velocity.length() > CREEPING
                && (it.car != item.owner || item.age > OWNERS_GRACE)
                && scene.get::<Kit>(it.car).is_ok_and(|kit| {
                    kit.immune == 0.0 && (kit.shielded == 0.0 || trap.blow == Blow::Blast)
                })
        };
        let victim = arena.racers(scene).find(sets_off);
        if let Some(victim) = victim {
            arena.strike(scene, victim.car, item.owner, trap.blow)?;
            if trap.blow == Blow::Blast {
                return arena.explode(scene, victim.position).map(|()| false);
            }
            scene.play(
                &arena.oil_splash,
                Pose { scale: Vec3::splat(SPLASH_SIZE), ..victim.position.into() },
            )?;
            cue(scene, Cue::Oil, Some(victim.position))?;
        }
        Ok(item.age < trap.seconds)
    }
}

impl Script for Traps {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        keep(ctx.scene, ctx.entity, |scene, item| self.lie(scene, item, ctx.dt))
    }
}
