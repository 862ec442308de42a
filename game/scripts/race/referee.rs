//! Applies the rules: follows each car, puts back those in trouble, and keeps the standings.

use crate::controls::Command;
use crate::rules::{
    COUNTDOWN_TICKS, CarState, Course, Location, Progress, Race, Sighting, Trouble, race_time,
};
use crate::scripts::{DROP, Finished, PutBack, place_on_road};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Goes on the entity that has the [`Race`].
#[derive(Clone)]
pub struct Referee {
    pub course: Arc<Course>,
    pub cars: Arc<[Entity]>,
}

impl Referee {
    /// Puts a car down in the best lane that nobody else is in or coming up.
    fn put_back(&self, scene: &mut Scene, car: Entity, along: f32) -> Result {
        let road = &self.course.track.road;
        let in_the_way = |offset: f32| {
            let place = road.place(along, offset);
            let near = |state: &CarState| {
                (0..4)
                    .any(|i| (state.place + state.velocity * 0.15 * i as f32).distance(place) < 1.1)
            };
            self.cars
                .iter()
                .filter(|&&other| {
                    other != car && scene.get::<CarState>(other).is_ok_and(|s| near(&s))
                })
                .count()
        };
        let lane = self.course.lanes(along).min_by_key(|&offset| in_the_way(offset)).unwrap_or(0.0);
        place_on_road(scene, car, road, Location { along, offset: lane }, DROP)
    }
}

impl Script for Referee {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.scene.tick() < COUNTDOWN_TICKS {
            return Ok(());
        }
        let time = race_time(ctx.scene.tick() + 1);
        let mut race = ctx.get::<Race>()?.clone();
        for &car in self.cars.iter() {
            let (state, command) =
                (*ctx.scene.get::<CarState>(car)?, *ctx.scene.get::<Command>(car)?);
            let sighting = Sighting {
                position: ctx.scene.pose(car)?.position,
                heading: state.heading,
                velocity: ctx.scene.motion(car)?.velocity().xz(),
                grounded: state.surface.is_some(),
                throttle: command.throttle(),
                wants_rescue: command.rescue,
            };
            let progress = ctx.scene.get_mut::<Progress>(car)?;
            let laps_before = progress.lap_ends.len();
            progress.follow(&self.course, &sighting, time);
            let finished =
                laps_before < race.laps as usize && progress.lap_ends.len() == race.laps as usize;
            let wrecked = matches!(progress.trouble, Some((Trouble::Fell, _)));
            let respawn = progress.take_respawn(&self.course);
            race.record(car, progress);
            if finished {
                ctx.scene.send(car, Finished)?;
            }
            if let Some(along) = respawn {
                ctx.scene.send(car, PutBack { from: sighting.position, wrecked })?;
                self.put_back(ctx.scene, car, along)?;
            }
        }
        race.rank(time);
        *ctx.get_mut()? = race;
        Ok(())
    }
}
