//! What shows on a car that has a power-up at work. None of it affects the race.

use super::PARKED;
use super::weapons::MALLET_REACH;
use crate::rules::CarState;
use crate::rules::power_ups::Kit;
use mm3d_engine::math::{cos, sin, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::PI;

/// How far back the mallet is drawn from level, in radians.
const BACKSWING: f32 = 1.9;
/// How far to the side it swings from, so that its shape shows from behind.
const SLANT: f32 = 0.6;
/// A shield flickers for its last seconds, this many times a second.
const WARNING_SECONDS: f32 = 1.5;
const FLICKER: f32 = 5.0;
/// The stars over a car that cannot be hit circle at this height, and at this many radians a second.
const STARS_HEIGHT: f32 = 0.62;
const STARS_TURNING: f32 = 7.0;

/// Works four parts of its car.
#[derive(Clone)]
pub struct Trappings {
    pub flame: Entity,
    pub bubble: Entity,
    /// One unit long, from its entity towards -Z.
    pub mallet: Entity,
    pub stars: Entity,
}

/// Puts a part at `place` in its car, or with none out of sight.
fn show(scene: &Scene, part: Entity, place: Option<Vec3>, turn: Quat, size: f32) -> Result {
    let Some(car) = scene.group_of(part)? else { return Ok(()) };
    let shown = scene.pose(part)?.position.distance(scene.pose(car)?.position) < 10.0;
    if shown || place.is_some() {
        let mut part = scene.transform(part)?;
        part.place_in_group(place.unwrap_or(PARKED))
            .turn_in_group(turn)
            .scale_to(Vec3::splat(size));
        if shown != place.is_some() {
            part.teleport();
        }
    }
    Ok(())
}

impl Script for Trappings {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (kit, boosted) = (*ctx.get::<Kit>()?, ctx.get::<CarState>()?.boosted);
        ctx.scene.get_mut::<EmitterComponent>(self.flame)?.intensity =
            smoothstep(0.0, 0.2, boosted);

        let lit = kit.shielded > WARNING_SECONDS || (kit.shielded * FLICKER).fract() > 0.4;
        let wobble = 1.0 + 0.04 * sin(9.0 * kit.shielded);
        show(ctx.scene, self.bubble, lit.then_some(Vec3::ZERO), Quat::IDENTITY, wobble)?;

        let raised = Quat::from_rotation_z(-SLANT)
            * Quat::from_rotation_x(BACKSWING * cos(PI * kit.swing()).abs());
        let grip = (kit.swinging > 0.0).then_some(Vec3::Y * 0.15);
        show(ctx.scene, self.mallet, grip, raised, MALLET_REACH)?;

        let circling = Quat::from_rotation_y(STARS_TURNING * kit.immune);
        let overhead = (kit.immune > 0.0).then_some(Vec3::Y * STARS_HEIGHT);
        show(ctx.scene, self.stars, overhead, circling, smoothstep(-0.1, 0.3, kit.immune))
    }
}
