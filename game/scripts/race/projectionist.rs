//! Shows a race from its film, where it can no longer be simulated.

use super::{Recording, Venue};
use crate::rules::{
    CarState, Elimination, Location, Out, Progress, Race, Sample, Showing, race_time,
};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Goes on the race's entity, in place of drivers and referees. Whatever physics has done to a car, it undoes.
#[derive(Clone)]
pub struct Projectionist {
    pub venue: Venue,
    /// By the cars' numbers.
    pub cars: Arc<[Showing]>,
    /// As the recording ended, and whether the race was over by then.
    pub end: (Recording, bool),
}

impl Projectionist {
    fn show(&self, scene: &mut Scene, car: Entity, sample: Sample) -> Result {
        let Sample { position, rotation, velocity, distance, .. } = sample;
        let carried = scene.pose(car)?.position.distance(position) > 1.0;
        let mut transform = scene.transform(car)?;
        transform.translate_to(position).rotate_to(rotation);
        if carried {
            transform.teleport();
        }
        scene.motion(car)?.set_velocity(velocity)?;
        let state = scene.get_mut::<CarState>(car)?;
        (state.place, state.velocity) = (position.xz(), velocity.xz());
        state.heading = (rotation * Vec3::NEG_Z).xz().normalize_or(state.heading);

        let road = &self.venue.course.track.road;
        let along = distance.rem_euclid(road.length.into()) as f32;
        let offset = road.direction(along).perp_dot(position.xz() - road.place(along, 0.0));
        let progress = scene.get_mut::<Progress>(car)?;
        (progress.location, progress.distance) = (Location { along, offset }, distance);
        match position.y < Out::DEPTH / 2.0 {
            true => scene.insert(car, Out)?,
            // A new round has begun.
            false if scene.has::<Out>(car) => {
                scene.remove::<Out>(car)?;
                scene.broadcast(super::Cut);
            }
            false => {}
        }
        Ok(())
    }
}

impl Script for Projectionist {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (end, over) = self.end;
        let ticks = (ctx.scene.tick() + 1).min(end.ticks);
        let (time, ended) = (race_time(ticks), ticks == end.ticks);
        let mut race = ctx.get::<Race>()?.clone();
        for entrant in &mut race.standings {
            let car = &self.cars[entrant.number - 1];
            let sample = car.film.at(ticks);
            self.show(ctx.scene, entrant.car, sample)?;
            let progress = ctx.scene.get_mut::<Progress>(entrant.car)?;
            progress.lap_ends.clear();
            progress.lap_ends.extend(car.lap_ends.iter().take_while(|&&end| end <= time));
            entrant.finish = car.finish.filter(|&finish| finish <= time);
            entrant.best_lap = car.best_lap.filter(|_| ended || entrant.finish.is_some());
            entrant.points = if ended { car.points } else { sample.points };
            (entrant.distance, entrant.respawns) = (sample.distance, car.respawns);
        }
        match ctx.scene.has::<Elimination>(ctx.entity) {
            _ if ended => race.standings.sort_by_key(|it| self.cars[it.number - 1].place),
            true => race.standings.sort_by_key(|entrant| std::cmp::Reverse(entrant.points)),
            false => race.sort(),
        }
        race.over = ended && over;
        *ctx.get_mut()? = race;
        *ctx.get_mut()? = Recording { ticks, ended, ..end };
        Ok(())
    }
}
