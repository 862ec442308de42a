//! The race as a whole: who is in it, who leads, and when it is over.

use super::{Entry, Livery, Mode};
use crate::rules::Progress;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::{STEP, STEPS_PER_SECOND};
use std::sync::Arc;

pub const MAX_CARS: usize = 8;
/// Something for each car. Copying one asks for no memory.
pub type PerCar<T> = smallvec::SmallVec<T, MAX_CARS>;
pub const COUNTDOWN_TICKS: u64 = 3 * STEPS_PER_SECOND as u64;
/// Once all its rivals are home, a car has this many seconds in which to show that it is still coming.
const PATIENCE: f32 = 8.0;
/// A race in which nobody has gained any ground for this many seconds is abandoned.
pub const ABANDONED_SECONDS: f32 = 180.0;

/// How long the results keep out of the way of a finisher's confetti.
const CHEER_SECONDS: f32 = 1.6;

/// Seconds since the start; negative during the countdown.
pub fn race_time(tick: u64) -> f32 {
    (tick as i64 - COUNTDOWN_TICKS as i64) as f32 * STEP
}

/// One car's line in the standings.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub car: Entity,
    pub name: Arc<str>,
    pub number: usize,
    pub color: Color,
    pub human: bool,
    /// The race's time as it crossed the line for the last time. Never an estimate.
    pub finish: Option<f32>,
    pub best_lap: Option<f32>,
    pub respawns: u32,
    pub distance: f64,
    /// Its lights, or its rung of the ladder, in an elimination.
    pub points: u8,
    /// The race's times when it last came farther than ever, and when it last went forward at all.
    pub last_gain: f32,
    pub last_advance: f32,
}

impl Entrant {
    pub fn new(car: Entity, entry: &Entry, livery: Livery) -> Self {
        Self {
            car,
            name: entry.name.as_str().into(),
            number: livery.number,
            color: livery.paint,
            human: entry.pace.is_none(),
            points: super::LADDER / 2,
            finish: None,
            best_lap: None,
            respawns: 0,
            distance: 0.0,
            last_gain: 0.0,
            last_advance: 0.0,
        }
    }
}

/// The component of the entity tagged [`Race::TAG`].
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub mode: Mode,
    pub laps: u32,
    /// The leader first.
    pub standings: PerCar<Entrant>,
    /// Once it is, the standings are the results, and never change again.
    pub over: bool,
}

impl Race {
    pub const TAG: &str = "race";

    /// The race in a scene.
    pub fn of(scene: &Scene) -> Result<mm3d_engine::scene::Ref<'_, Self>> {
        scene.get(Self::TAG)
    }

    /// A car's line, and its place from 1.
    pub fn entrant(&self, car: Entity) -> Option<(&Entrant, usize)> {
        self.standings.iter().zip(1..).find(|(entrant, _)| entrant.car == car)
    }

    /// Whether the results are showing: the race is over, or every person in it is home.
    pub fn shows_results(&self) -> bool {
        let mut people = self.standings.iter().filter(|entrant| entrant.human).peekable();
        self.over || (people.peek().is_some() && people.all(|entrant| entrant.finish.is_some()))
    }

    /// Whether a person, or an elimination's winner, came home only a moment before the race's `time`.
    pub fn cheering(&self, time: f32) -> bool {
        let cheered = self.standings.iter().filter(|it| it.human || self.mode == Mode::Elimination);
        cheered.filter_map(|entrant| entrant.finish).any(|finish| time - finish < CHEER_SECONDS)
    }

    /// Copies a car's progress into its line, unless it is home, and says whether that brought it home.
    pub fn record(&mut self, car: Entity, progress: &Progress) -> bool {
        let racing = |entrant: &&mut Entrant| entrant.car == car && entrant.finish.is_none();
        if let Some(entrant) = self.standings.iter_mut().find(racing).filter(|_| !self.over) {
            entrant.finish = progress.lap_ends.get(self.laps as usize - 1).copied();
            entrant.best_lap = progress.best_lap();
            (entrant.respawns, entrant.distance) = (progress.respawns, progress.distance);
            (entrant.last_gain, entrant.last_advance) =
                (progress.last_gain, progress.last_advance.0);
            return entrant.finish.is_some();
        }
        false
    }

    /// Puts the standings in order.
    pub fn sort(&mut self) {
        self.standings.sort_by(|a, b| {
            let finish = |entrant: &Entrant| entrant.finish.unwrap_or(f32::INFINITY);
            finish(a).total_cmp(&finish(b)).then(b.distance.total_cmp(&a.distance))
        });
    }

    /// Puts the standings in order, and ends the race if nobody is left to wait for.
    pub fn rank(&mut self, time: f32) {
        self.sort();
        let racing = || self.standings.iter().filter(|entrant| entrant.finish.is_none());
        let since = |moment: fn(&Entrant) -> f32| time - racing().map(moment).fold(0.0, f32::max);
        let latest_finish =
            self.standings.iter().filter_map(|entrant| entrant.finish).reduce(f32::max);
        let only_people_left = racing().all(|entrant| entrant.human);
        self.over |= racing().next().is_none()
            || since(|entrant| entrant.last_gain) > ABANDONED_SECONDS
            || latest_finish.is_some_and(|finish| {
                only_people_left
                    && since(|entrant| entrant.last_advance).min(time - finish) > PATIENCE
            });
    }
}
