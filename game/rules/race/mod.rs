//! The race as a whole: who is in it, who leads, and when it is over.

use super::Progress;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::{STEP, STEPS_PER_SECOND};
use std::sync::Arc;

pub const MAX_CARS: usize = 8;
pub const COUNTDOWN_TICKS: u64 = 3 * STEPS_PER_SECOND as u64;
/// Once all its rivals are home, a car has this many seconds in which to show that it is still coming.
const PATIENCE: f32 = 8.0;
/// A race in which nobody has gained any ground for this many seconds is abandoned.
const ABANDONED: f32 = 180.0;

/// Seconds since the start; negative during the countdown.
pub fn race_time(tick: u64) -> f32 {
    (tick as i64 - COUNTDOWN_TICKS as i64) as f32 * STEP
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// The share of the possible speed at which the slowest and the quickest rival drive.
    pub fn pace(self) -> [f32; 2] {
        match self {
            Self::Easy => [0.5, 0.64],
            Self::Normal => [0.79, 0.92],
            Self::Hard => [0.94, 1.0],
        }
    }
}

/// Marks a car that is out of an elimination round, and is parked out of sight.
#[derive(Clone, Copy, Debug)]
pub struct Out;

/// What tells one car from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    /// From 1.
    pub number: usize,
    pub paint: Color,
    pub stripe: Color,
}

impl Livery {
    pub fn numbered(number: usize) -> Self {
        let [paint, stripe] = [
            [0xf0232a, 0xffffff],
            [0x1f6df2, 0xffffff],
            [0xffd91f, 0x26242c],
            [0x35c23a, 0xffffff],
            [0x9a45e0, 0xffe45c],
            [0x2adbd0, 0x1a3c5a],
            [0xff7ac0, 0xffffff],
            [0xf8f8f4, 0xf2541b],
        ][(number - 1) % MAX_CARS]
            .map(Color::hex);
        Self { number, paint, stripe }
    }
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
    /// The race's times when it last came farther than ever, and when it last went forward at all.
    pub last_gain: f32,
    pub last_advance: f32,
}

impl Entrant {
    pub fn new(car: Entity, name: &str, number: usize, color: Color, human: bool) -> Self {
        let name = name.into();
        Self {
            car,
            name,
            number,
            color,
            human,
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
    pub laps: u32,
    /// The leader first.
    pub standings: Vec<Entrant>,
    /// Once it is, the standings are the results, and never change again.
    pub over: bool,
}

impl Race {
    pub const TAG: &str = "race";

    /// The race in a scene.
    pub fn of(scene: &Scene) -> Result<mm3d_engine::scene::Ref<'_, Self>> {
        scene.get(Self::TAG)
    }

    /// Whether the results are showing: the race is over, or every person in it is home.
    pub fn shows_results(&self) -> bool {
        let mut people = self.standings.iter().filter(|entrant| entrant.human).peekable();
        self.over || (people.peek().is_some() && people.all(|entrant| entrant.finish.is_some()))
    }

    /// Copies a car's progress into its line, unless it has finished.
    pub fn record(&mut self, car: Entity, progress: &Progress) {
        let racing = |entrant: &&mut Entrant| entrant.car == car && entrant.finish.is_none();
        if let Some(entrant) = self.standings.iter_mut().find(racing).filter(|_| !self.over) {
            entrant.finish = progress.lap_ends.get(self.laps as usize - 1).copied();
            entrant.best_lap = progress.best_lap();
            (entrant.respawns, entrant.distance) = (progress.respawns, progress.distance);
            (entrant.last_gain, entrant.last_advance) =
                (progress.last_gain, progress.last_advance.0);
        }
    }

    /// Puts the standings in order, and ends the race if nobody is left to wait for.
    pub fn rank(&mut self, time: f32) {
        self.standings.sort_by(|a, b| {
            let finish = |entrant: &Entrant| entrant.finish.unwrap_or(f32::INFINITY);
            finish(a).total_cmp(&finish(b)).then(b.distance.total_cmp(&a.distance))
        });
        let racing = || self.standings.iter().filter(|entrant| entrant.finish.is_none());
        let since = |moment: fn(&Entrant) -> f32| time - racing().map(moment).fold(0.0, f32::max);
        let latest_finish =
            self.standings.iter().filter_map(|entrant| entrant.finish).reduce(f32::max);
        let only_people_left = racing().all(|entrant| entrant.human);
        self.over |= racing().next().is_none()
            || since(|entrant| entrant.last_gain) > ABANDONED
            || latest_finish.is_some_and(|finish| {
                only_people_left
                    && since(|entrant| entrant.last_advance).min(time - finish) > PATIENCE
            });
    }
}
