//! Applies the rules of elimination.

use super::referee::follow;
use super::{Cut, SharedCamera, Venue};
use crate::rules::{
    ABANDONED_SECONDS, COUNTDOWN_TICKS, Elimination, Out, PerCar, Phase, Progress, Race, Trouble,
    above, race_time,
};
use crate::scripts::sounds::{Cue, cue};
use crate::scripts::{DROP, Finished, PutBack, place_on_road, power_ups};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;

/// A car may be off the screen for this long, so that a swing of the camera puts nobody out.
const GRACE_SECONDS: f32 = 0.35;
/// And for this much longer once a pocket has let go.
const TRUCE_SECONDS: f32 = 0.6;
const CHEER_SECONDS: f32 = 1.5;
const HOLD_SECONDS: f32 = 1.2;

/// Goes on the race's entity, in place of the `Referee`.
#[derive(Clone)]
pub struct Marshal {
    venue: Venue,
    /// How long each car has been off the screen.
    unseen: Vec<f32>,
    /// The race's time when a car last came farther than ever.
    last_gain: f32,
}

impl Marshal {
    pub fn new(venue: &Venue) -> Self {
        Self { venue: venue.clone(), unseen: vec![0.0; venue.cars.len()], last_gain: 0.0 }
    }

    fn race(&mut self, scene: &mut Scene, race: &mut Race, round: &mut Elimination) -> Result {
        let (time, frame) = (race_time(scene.tick() + 1), SharedCamera::frame(scene)?);
        let leader = SharedCamera::leader(scene, &self.venue.cars);
        // A pocket carries cars off the screen one by one, so all are safe from its edge until the last is out again.
        let carried = |&car: &Entity| scene.get::<Progress>(car).is_ok_and(|it| it.carried > 0.0);
        let truce = self.venue.cars.iter().any(carried);
        let mut losers = PerCar::new();
        for (&car, unseen) in self.venue.cars.iter().zip(&mut self.unseen) {
            if round.is_out(car) {
                continue;
            }
            let position = follow(scene, &self.venue.course, car, time)?;
            let shown =
                frame.project(position).is_some_and(|at| at == at.clamp(Vec2::ZERO, Vec2::ONE));
            *unseen = match truce {
                true => -TRUCE_SECONDS,
                false if shown || Some(car) == leader => (*unseen + STEP).min(0.0),
                false => *unseen + STEP,
            };
            let progress = scene.get::<Progress>(car)?;
            self.last_gain = self.last_gain.max(progress.last_gain);
            if progress.trouble.is_some() || *unseen > GRACE_SECONDS {
                losers.push((progress.distance, car));
            }
        }
        // When the last cars go together, the one in front has lasted longest.
        losers.sort_by(|a, b| a.0.total_cmp(&b.0));
        losers.truncate(self.venue.cars.len() - 1 - round.out.len());
        for (_, car) in losers {
            round.out.push((car, time));
            Self::knock_out(scene, race, car)?;
        }

        let Some(leader) = SharedCamera::leader(scene, &self.venue.cars) else { return Ok(()) };
        let laps = scene.get::<Progress>(leader)?.lap_ends.len();
        if round.out.len() + 1 == self.venue.cars.len() {
            round.score(race, leader, time);
            cue(scene, Cue::RoundWon, None)?;
        } else if laps >= race.laps as usize && round.tied.is_empty() {
            round.run_out_of_laps(race, time);
        }
        if race.over {
            scene.send(race.standings[0].car, Finished)?;
        }
        race.over |= time - self.last_gain > ABANDONED_SECONDS;
        Ok(())
    }

    fn knock_out(scene: &mut Scene, race: &mut Race, car: Entity) -> Result {
        let from = scene.pose(car)?.position;
        let trouble = scene.get_mut::<Progress>(car)?.trouble.replace((Trouble::Rescued, 0.0));
        let entrant = race.standings.iter_mut().filter(|entrant| entrant.car == car);
        entrant.for_each(|entrant| entrant.respawns += u32::from(trouble.is_some()));
        scene.insert(car, Out)?;
        scene.send(car, PutBack { from, wrecked: true })?;
        cue(scene, Cue::KnockedOut, None)
    }

    /// Everyone starts again from the leader's last safe point, with the leader's laps.
    fn restart(&mut self, scene: &mut Scene, race: &Race) -> Result {
        let Venue { course, cars } = &self.venue;
        let Some(leader) = SharedCamera::leader(scene, cars) else { return Ok(()) };
        let mut progress = scene.get::<Progress>(leader)?.clone();
        progress.trouble = Some((Trouble::Rescued, f32::MAX));
        let along = progress.take_respawn(course).unwrap_or(progress.location.along);
        // A driver whose car is in trouble waits.
        progress.trouble = Some((Trouble::Rescued, 0.0));
        // Those with the fewest points have the best places.
        let places = course.restart_places(along, cars.len());
        for (entrant, location) in race.standings.iter().rev().zip(places) {
            let gap = course.track.road.gap(along, location.along);
            let mut progress = progress.clone();
            (progress.location, progress.distance) = (location, progress.distance + f64::from(gap));
            scene.insert(entrant.car, progress)?;
            _ = scene.remove::<Out>(entrant.car);
            place_on_road(scene, entrant.car, &course.track.road, location, DROP)?;
        }
        self.unseen.fill(0.0);
        scene.send(SharedCamera::TAG, Cut)?;
        power_ups::clear(scene)
    }
}

impl Script for Marshal {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.scene.tick() < COUNTDOWN_TICKS {
            return Ok(());
        }
        let time = race_time(ctx.scene.tick() + 1);
        let (mut race, mut round) = (ctx.get::<Race>()?.clone(), ctx.get::<Elimination>()?.clone());
        let (scene, Venue { course, cars }) = (&mut *ctx.scene, self.venue.clone());
        match round.phase {
            Phase::Racing if !race.over => self.race(scene, &mut race, &mut round)?,
            Phase::Held if time - round.since >= HOLD_SECONDS => {
                for &car in cars.iter() {
                    scene.get_mut::<Progress>(car)?.trouble = None;
                }
                (round.phase, round.since) = (Phase::Racing, time);
                cue(scene, Cue::Go, None)?;
            }
            Phase::Held => {}
            _ if time - round.since >= CHEER_SECONDS && !race.over => {
                self.restart(scene, &race)?;
                round.next_round(time);
            }
            _ => {
                for &car in cars.iter().filter(|&&car| !round.is_out(car)) {
                    follow(scene, &course, car, time)?;
                    super::referee::put_back_if_due(scene, &self.venue, car)?;
                }
            }
        }
        for (&(car, _), slot) in round.out.iter().zip(0u8..) {
            let place = course.track.table.low - vec2(60.0 + 3.0 * f32::from(slot), 60.0);
            scene.transform(car)?.translate_to(above(place, Out::DEPTH)).teleport();
            scene.motion(car)?.set_velocity(Vec3::ZERO)?;
        }
        *ctx.get_mut()? = race;
        *ctx.get_mut()? = round;
        Ok(())
    }
}
