//! Racing the clock, and the ghost of one's best.

use crate::rules::{COUNTDOWN_TICKS, Film, Progress, Race, Targets, race_time};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use std::sync::Arc;

/// How many splits a lap has.
const SECTORS: usize = 3;
const GHOSTLY: f32 = 0.42;

/// A whole time trial that was driven before.
#[derive(Debug)]
pub struct Lapped {
    pub film: Film,
    pub lap_ends: Vec<f32>,
}

impl Lapped {
    pub fn time(&self) -> f32 {
        self.lap_ends.last().copied().unwrap_or(f32::INFINITY)
    }

    /// How many seconds behind it a car is that has come `distance` at the race's `time`.
    pub fn gap(&self, distance: f64, time: f32) -> Option<f32> {
        Some(time - (self.film.time_at(distance)? - COUNTDOWN_TICKS as f32 * STEP))
    }
}

/// Is on the race's entity.
#[derive(Clone, Debug)]
pub struct TimeTrial {
    pub targets: Targets,
    /// The best time so far, and its ghost.
    pub record: Option<f32>,
    pub best: Option<Arc<Lapped>>,
    /// The race's time at the end of each sector so far, and how far behind the best that was.
    pub splits: Vec<(f32, Option<f32>)>,
}

impl TimeTrial {
    pub fn is_beaten_by(&self, time: f32) -> bool {
        self.record.is_none_or(|record| time < record)
    }
}

/// Goes on the car, and takes its splits.
#[derive(Clone)]
pub struct Stopwatch {
    pub lap_length: f32,
}

impl Script for Stopwatch {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (trial, progress) = (ctx.scene.get::<TimeTrial>(Race::TAG)?, ctx.get::<Progress>()?);
        let (next, now) = (trial.splits.len() + 1, race_time(ctx.scene.tick() + 1));
        let split = if next.is_multiple_of(SECTORS) {
            // At the line, both times are known exactly.
            let lap = next / SECTORS - 1;
            let before = trial.best.as_ref().and_then(|best| best.lap_ends.get(lap));
            progress.lap_ends.get(lap).map(|&end| (end, before.map(|before| end - before)))
        } else {
            let mark = f64::from(self.lap_length) * next as f64 / SECTORS as f64;
            let gap = || trial.best.as_ref()?.gap(progress.distance, now);
            (progress.distance >= mark).then(|| (now, gap()))
        };
        drop((trial, progress));
        ctx.scene.get_mut::<TimeTrial>(Race::TAG)?.splits.extend(split);
        Ok(())
    }
}

/// Goes on a car's model, which it makes see-through and moves as the film did.
#[derive(Clone)]
pub struct Ghost(pub Arc<Lapped>);

impl Ghost {
    pub const TAG: &str = "ghost";

    fn show(&self, ctx: &mut Context, ticks: u64) -> Result {
        let sample = self.0.film.at(ticks);
        ctx.transform()?.translate_to(sample.position).rotate_to(sample.rotation);
        Ok(())
    }
}

impl Script for Ghost {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        let mut parts = vec![ctx.entity];
        while let Some(part) = parts.pop() {
            parts.extend(ctx.scene.parts(part).into_iter().flatten());
            if let Ok(look) = ctx.scene.get_mut::<MeshComponent>(part) {
                look.material.color = look.material.color.alpha(GHOSTLY);
                look.material.emissive = Color::hex(0x50687c);
            }
        }
        self.show(ctx, ctx.scene.tick())
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let ticks = ctx.scene.tick() + 1;
        if race_time(ticks) > self.0.time() { ctx.despawn() } else { self.show(ctx, ticks) }
    }
}
