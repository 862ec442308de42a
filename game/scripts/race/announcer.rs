//! Sounds the countdown, and the laps of the cars that are being watched.

use super::TimeTrial;
use crate::rules::{COUNTDOWN_TICKS, Mode, Progress, Race};
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEPS_PER_SECOND;

#[derive(Clone)]
pub struct Announcer {
    /// Each with the laps that it had when last looked at.
    cars: Vec<(Entity, Option<u32>)>,
    over: bool,
}

impl Announcer {
    pub fn new(cars: &[Entity]) -> Self {
        Self { cars: cars.iter().map(|&car| (car, None)).collect(), over: false }
    }
}

fn is_record(scene: &Scene) -> bool {
    let time = Race::of(scene).ok().and_then(|race| race.standings[0].finish);
    scene
        .get::<TimeTrial>(Race::TAG)
        .is_ok_and(|trial| time.is_some_and(|time| trial.is_beaten_by(time)))
}

impl Script for Announcer {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let Race { mode, laps, over, .. } = *Race::of(ctx.scene)?;
        let tick = ctx.scene.tick();
        let mut heard = (tick <= COUNTDOWN_TICKS && tick.is_multiple_of(STEPS_PER_SECOND.into()))
            .then_some(if tick < COUNTDOWN_TICKS { Cue::Count } else { Cue::Go });
        if mode == Mode::Elimination {
            heard =
                heard.or((over && !std::mem::replace(&mut self.over, over)).then_some(Cue::Finish));
        }
        for (car, before) in self.cars.iter_mut().filter(|_| mode != Mode::Elimination) {
            let done = ctx.scene.get::<Progress>(*car)?.lap_ends.len() as u32;
            if before.replace(done).is_some_and(|before| before < done) {
                heard = match laps.checked_sub(done) {
                    Some(0) if is_record(ctx.scene) => Some(Cue::Record),
                    Some(0) => Some(Cue::Finish),
                    Some(1) => Some(Cue::FinalLap),
                    left => left.map(|_| Cue::Lap),
                };
            }
        }
        heard.map_or(Ok(()), |heard| cue(ctx.scene, heard, None))
    }
}
