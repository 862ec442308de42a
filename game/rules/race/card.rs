//! All that decides a race, besides its track, its vehicles and what people do.

use super::{MAX_CARS, RIVALS};
use crate::rules::Setting;
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use mm3d_engine::rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Race,
    Elimination,
    TimeTrial,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

/// One car in a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// From 1.
    pub number: usize,
    /// Which of the race's vehicles it is.
    pub vehicle: usize,
    /// A rival's share of the possible speed. A person has none.
    pub pace: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceCard {
    pub mode: Mode,
    pub laps: u32,
    pub difficulty: Difficulty,
    pub power_ups: bool,
    pub seed: u64,
    /// From the front of the grid.
    pub entries: Vec<Entry>,
}

impl RaceCard {
    /// With `cars` entries, all in the first vehicle. People have the lowest numbers, and start at the back.
    pub fn entered(self, people: usize, cars: usize, setting: Setting) -> Self {
        let mut random = Random::seed_from_u64(self.seed);
        let mut forms: Vec<(usize, f32)> = (people..cars.min(MAX_CARS))
            .map(|index| (index, RIVALS[index].form(setting, &mut random)))
            .collect();
        forms.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Paces are spread evenly and the grid is shuffled, so the field strings out and there is overtaking to do.
        let [slowest, quickest] = self.difficulty.pace();
        let rival = |(rank, (index, _)): (usize, (usize, f32))| Entry {
            name: RIVALS[index].name.to_owned(),
            number: index + 1,
            vehicle: 0,
            pace: Some(quickest.lerp(slowest, rank as f32 / (MAX_CARS - 1) as f32)),
        };
        let mut entries: Vec<Entry> = forms.into_iter().enumerate().map(rival).collect();
        entries.shuffle(&mut random);
        // With nobody driving, the camera follows car 1, and has the field in front of it.
        entries.sort_by_key(|entry| entry.number == 1);
        entries.extend((1..=people).rev().map(|number| Entry {
            name: Self::name(number, people),
            number,
            vehicle: 0,
            pace: None,
        }));
        Self { entries, ..self }
    }

    /// Of whoever has that number, in a race with so many people.
    pub fn name(number: usize, people: usize) -> String {
        match people {
            _ if number > people => RIVALS[number - 1].name.to_owned(),
            1 => "Player".to_owned(),
            _ => format!("Player {number}"),
        }
    }

    /// Says what is wrong, unless it can be raced with so many vehicles.
    pub fn check(&self, vehicles: usize) -> Result {
        let count = self.entries.len();
        let least = if self.mode == Mode::Elimination { 2 } else { 1 };
        if !(least..=MAX_CARS).contains(&count) {
            return Err(format!("found {count} cars, expected {least} to {MAX_CARS}").into());
        }
        if self.laps == 0 {
            return Err("found 0 laps, expected at least 1".into());
        }
        let numbered = |number| self.entries.iter().any(|entry| entry.number == number);
        if !(1..=count).all(numbered) {
            return Err(format!("expected the cars to be numbered from 1 to {count}").into());
        }
        let sound = |entry: &&Entry| {
            entry.vehicle < vehicles
                && entry.pace.is_none_or(|pace| (0.0..=1.0).contains(&pace))
                && entry.name.chars().count() <= 60
                && !entry.name.contains(char::is_control)
        };
        match self.entries.iter().find(|entry| !sound(entry)) {
            Some(entry) => Err(format!("car {} has a bad name, pace or vehicle", entry.number))?,
            None => Ok(()),
        }
    }
}
