//! Keeps what a replay needs.

use super::Venue;
use crate::rules::{Film, Progress, Race, Sample};
use mm3d_engine::prelude::*;
use mm3d_engine::rand::Rng;
use mm3d_engine::scene::STEPS_PER_SECOND;
use std::hash::Hasher;

/// Two hours. A recording of a longer race ends there.
pub const MAX_RECORDED_TICKS: u64 = 2 * 3600 * STEPS_PER_SECOND as u64;

/// Is on the race's entity. Each car that is being filmed has its `Film`, and each person's car its `Tape`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recording {
    pub ticks: u64,
    /// Of every car's motion and the scene's random numbers, in every step so far. Cameras are no part of it.
    pub hash: u64,
    /// Whether the race is over, or has gone on too long.
    pub ended: bool,
    /// Whether its cars were put in place by an edit of its files, so that its times mean nothing.
    pub edited: bool,
}

/// Goes on the race's entity, after everything else that is simulated.
#[derive(Clone)]
pub struct Recorder(pub Venue);

impl Recorder {
    fn film(&self, ctx: &mut Context, ticks: u64) -> Result {
        for &car in self.0.cars.iter() {
            if !ctx.scene.get::<Film>(car).is_ok_and(|film| !film.covers(ticks)) {
                continue;
            }
            let Pose { position, rotation, .. } = ctx.scene.pose(car)?;
            let distance = ctx.scene.get::<Progress>(car)?.distance;
            let points = ctx.get::<Race>()?.entrant(car).map_or(0, |it| it.0.points);
            let sample = Sample { position, rotation, distance, points, ..Sample::default() };
            ctx.scene.get_mut::<Film>(car)?.record(sample);
        }
        Ok(())
    }
}

impl Script for Recorder {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.0.cars.iter().try_for_each(|&car| ctx.scene.insert(car, Film::default()))?;
        self.film(ctx, 0)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        // Casting a ray brings moved bodies to their poses. Doing that here means that a camera's rays change nothing.
        ctx.scene.cast_ray(Vec3::ZERO, Vec3::ZERO, |_, _| false)?;
        let (before, ticks) = (*ctx.get::<Recording>()?, ctx.scene.tick() + 1);
        if before.ended {
            return Ok(());
        }
        let mut hasher = fnv::FnvHasher::default();
        for number in [before.hash, ctx.scene.random().clone().next_u64()] {
            hasher.write(&number.to_le_bytes());
        }
        for &car in self.0.cars.iter() {
            let Pose { position, rotation, .. } = ctx.scene.pose(car)?;
            let velocity = ctx.scene.motion(car)?.velocity();
            let numbers = [position.extend(0.0), rotation.into(), velocity.extend(0.0)];
            for number in numbers.iter().flat_map(Vec4::to_array) {
                hasher.write(&number.to_le_bytes());
            }
        }
        let ended = ctx.get::<Race>()?.over || ticks >= MAX_RECORDED_TICKS;
        *ctx.get_mut()? = Recording { ticks, hash: hasher.finish(), ended, ..before };
        self.film(ctx, ticks)
    }
}
