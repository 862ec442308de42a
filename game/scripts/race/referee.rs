//! Applies the rules: follows each car, puts back those in trouble, and keeps the standings.

use super::Venue;
use crate::controls::Command;
use crate::rules::{
    COUNTDOWN_TICKS, CarState, Course, Location, Progress, Race, Sighting, Trouble, race_time,
};
use crate::scripts::{DROP, Finished, PutBack, place_on_road};
use mm3d_engine::prelude::*;

/// Goes on the entity that has the [`Race`].
#[derive(Clone)]
pub struct Referee(pub Venue);

/// Brings a car's progress up to the race's `time`, and says where the car is.
pub(super) fn follow(scene: &mut Scene, course: &Course, car: Entity, time: f32) -> Result<Vec3> {
    let (state, command) = (*scene.get::<CarState>(car)?, *scene.get::<Command>(car)?);
    let sighting = Sighting {
        position: scene.pose(car)?.position,
        heading: state.heading,
        velocity: scene.motion(car)?.velocity().xz(),
        grounded: state.surface.is_some(),
        throttle: command.throttle(),
        wants_rescue: command.rescue,
    };
    scene.get_mut::<Progress>(car)?.follow(course, &sighting, time);
    Ok(sighting.position)
}

/// Puts a car that has been in trouble for long enough down in the best lane that nobody else is in or coming up.
pub(super) fn put_back_if_due(scene: &mut Scene, venue: &Venue, car: Entity) -> Result {
    let (course, progress) = (&venue.course, scene.get_mut::<Progress>(car)?);
    let wrecked = matches!(progress.trouble, Some((Trouble::Fell, _)));
    let Some(along) = progress.take_respawn(course) else { return Ok(()) };
    let road = &course.track.road;
    let in_the_way = |offset: f32| {
        let place = road.place(along, offset);
        let near = |state: &CarState| {
            (0..4).any(|i| (state.place + state.velocity * 0.15 * i as f32).distance(place) < 1.1)
        };
        let others = venue.cars.iter().filter(|&&other| other != car);
        others.filter(|&&other| scene.get::<CarState>(other).is_ok_and(|it| near(&it))).count()
    };
    let offset = course.lanes(along).min_by_key(|&offset| in_the_way(offset)).unwrap_or(0.0);
    scene.send(car, PutBack { from: scene.pose(car)?.position, wrecked })?;
    place_on_road(scene, car, road, Location { along, offset }, DROP)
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
        for &car in self.0.cars.iter() {
            follow(ctx.scene, &self.0.course, car, time)?;
            put_back_if_due(ctx.scene, &self.0, car)?;
            if race.record(car, &*ctx.scene.get::<Progress>(car)?) {
                ctx.scene.send(car, Finished)?;
            }
        }
        race.rank(time);
        *ctx.get_mut()? = race;
        Ok(())
    }
}
