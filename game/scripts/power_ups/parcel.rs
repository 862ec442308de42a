//! A parcel that hovers over the road, and gives a power-up to the first empty-handed car to touch it.

use super::PARKED;
use super::arena::{Arena, Racer};
use crate::rules::power_ups::{Kit, PowerUp};
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;
use std::sync::Arc;

const REACH: f32 = 0.68;
/// It is gone for this long, and then swells back in this long.
const AWAY_SECONDS: f32 = 0.6;
const RETURN_SECONDS: f32 = 0.25;
/// How high it hovers, and how far it bobs.
pub const HOVER: f32 = 0.45;
const BOB: f32 = 0.07;
/// In radians a second.
const TURNING: f32 = 2.2;

/// The seconds until a parcel is whole again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken(pub f32);

#[derive(Clone)]
pub struct Parcel {
    pub arena: Arc<Arena>,
    /// On the road's surface.
    pub spot: Vec3,
    /// Without one, it is drawn by chance each time.
    pub holds: Option<PowerUp>,
}

impl Parcel {
    fn open(&self, scene: &mut Scene, by: &Racer) -> Result {
        let rivals = || self.arena.rivals(scene, by.car);
        let behind = match rivals().count() {
            0 => 0.5,
            all => rivals().filter(|it| it.distance > by.distance).count() as f32 / all as f32,
        };
        let roll = scene.random().random_range(0.0..1.0);
        scene.get_mut::<Kit>(by.car)?.held = self.holds.or(Some(PowerUp::drawn(behind, roll)));
        scene.play(&self.arena.effects.pickup, self.spot + Vec3::Y * HOVER)?;
        cue(scene, Cue::Pickup, Some(self.spot))
    }
}

impl Script for Parcel {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let before = ctx.get::<Taken>()?.0;
        let mut left = (before - ctx.dt).max(0.0);
        let scene = &*ctx.scene;
        // Most cars are nowhere near, which their poses alone tell.
        let near =
            |car: &&Entity| scene.pose(**car).is_ok_and(|it| it.position.distance(self.spot) < 2.0);
        let takes = |it: &Racer| {
            left < RETURN_SECONDS
                && it.is_within(REACH, self.spot)
                && scene.get::<Kit>(it.car).is_ok_and(|kit| kit.held.is_none())
        };
        let taker = self
            .arena
            .cars
            .iter()
            .filter(near)
            .filter_map(|&car| Racer::of(scene, car))
            .find(takes);
        if let Some(taker) = taker {
            self.open(ctx.scene, &taker)?;
            left = AWAY_SECONDS + RETURN_SECONDS;
        }
        ctx.get_mut::<Taken>()?.0 = left;

        let angle = TURNING * ctx.scene.time() + self.spot.x + self.spot.z;
        let hovering = self.spot + Vec3::Y * (HOVER + BOB * sin(1.5 * angle));
        let place = if left < RETURN_SECONDS { hovering } else { PARKED };
        let mut parcel = ctx.transform()?;
        let jumps = parcel.pose().position.distance(place) > 1.0;
        parcel
            .translate_to(place)
            .rotate_to(Quat::from_rotation_y(angle) * Quat::from_rotation_x(0.25))
            .scale_to(Vec3::splat(smoothstep(RETURN_SECONDS, 0.0, left).max(0.1)));
        if jumps {
            parcel.teleport();
        }
        Ok(())
    }
}
