//! Elimination: rounds that the last car on the screen wins.

use super::{PerCar, Race};
use mm3d_engine::prelude::*;

/// The points that win. Everyone starts with half of them.
pub const LADDER: u8 = 8;

/// Marks a car that is out of the round, and is parked out of sight.
#[derive(Clone, Copy, Debug)]
pub struct Out;

impl Out {
    /// The height at which it is parked.
    pub const DEPTH: f32 = -1000.0;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The cars have been put down, and wait.
    Held,
    Racing,
    /// The round is over. Nobody has won one that the last lap cut short.
    Won(Option<Entity>),
}

/// Is on the race's entity, beside its [`Race`].
#[derive(Clone, Debug, PartialEq)]
pub struct Elimination {
    /// From 1.
    pub round: u32,
    pub phase: Phase,
    /// The race's time when the phase began.
    pub since: f32,
    /// The cars that are out of this round and when each went, the first first.
    pub out: PerCar<(Entity, f32)>,
    /// The cars that were level at the top when the laps ran out. The one that lasts longest in this round wins.
    pub tied: PerCar<Entity>,
}

impl Default for Elimination {
    fn default() -> Self {
        Self { round: 1, phase: Phase::Racing, since: 0.0, out: PerCar::new(), tied: PerCar::new() }
    }
}

impl Elimination {
    pub fn is_out(&self, car: Entity) -> bool {
        self.out.iter().any(|out| out.0 == car)
    }

    /// What a round does to the points of the car that came `place`, from 0, of `count`.
    pub fn gain(place: usize, count: usize) -> i8 {
        (count - 1).cmp(&(2 * place)) as i8
    }

    /// Of a car in the round that has just been won, from 0.
    pub fn place(&self, car: Entity) -> usize {
        self.out.iter().rev().position(|out| out.0 == car).map_or(0, |later| later + 1)
    }

    /// Ends a round that only `winner` is left in. With two cars, this moves one light from the loser to the winner.
    pub fn score(&mut self, race: &mut Race, winner: Entity, time: f32) {
        let count = race.standings.len();
        for entrant in &mut race.standings {
            let gain = Self::gain(self.place(entrant.car), count);
            entrant.points = entrant.points.saturating_add_signed(gain).min(LADDER);
        }
        race.standings.sort_by_key(|entrant| {
            (!self.tied.contains(&entrant.car), LADDER - entrant.points, self.place(entrant.car))
        });
        (self.phase, self.since) = (Phase::Won(Some(winner)), time);
        if !self.tied.is_empty() {
            Self::crown(race, time);
        } else if race.standings[0].points == LADDER {
            self.decide(race, time);
        }
    }

    /// Ends the round unscored, because the leader has driven the last lap.
    pub fn run_out_of_laps(&mut self, race: &mut Race, time: f32) {
        (self.phase, self.since) = (Phase::Won(None), time);
        self.decide(race, time);
    }

    pub fn next_round(&mut self, time: f32) {
        (self.round, self.phase, self.since) = (self.round + 1, Phase::Held, time);
        self.out.clear();
    }

    fn decide(&mut self, race: &mut Race, time: f32) {
        let most = race.standings[0].points;
        let level = race.standings.iter().filter(|entrant| entrant.points == most);
        self.tied = level.map(|entrant| entrant.car).collect();
        if self.tied.len() == 1 {
            Self::crown(race, time);
        }
    }

    fn crown(race: &mut Race, time: f32) {
        (race.standings[0].finish, race.over) = (Some(time), true);
    }
}
