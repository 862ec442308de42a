//! What has been chosen for the next race.

use crate::controls::Device;
use crate::formats::{Catalogue, Programme};
use crate::rules::{CUPS, Campaign, Difficulty, MAX_CARS, Mode, RIVALS, RaceCard};
use mm3d_engine::prelude::*;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Player {
    pub device: Device,
    /// A name in the catalogue, or a file.
    pub vehicle: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub mode: Mode,
    pub track: PathBuf,
    /// Without any, the track's own.
    pub laps: Option<u32>,
    /// In all. Without any, a full grid, or in a time trial only the people.
    pub cars: Option<usize>,
    pub difficulty: Difficulty,
    pub power_ups: bool,
    pub players: Vec<Player>,
    /// What every rival drives. Without one, each has its own.
    pub rivals_vehicle: Option<PathBuf>,
    /// Which of the [`CUPS`] this race is in, and how that stands.
    pub cup: Option<(usize, Campaign)>,
    pub seed: u64,
}

impl Plan {
    pub fn new(seed: u64) -> Self {
        Self {
            mode: Mode::Race,
            track: Catalogue::FIRST_TRACK.into(),
            laps: None,
            cars: None,
            difficulty: Difficulty::Normal,
            power_ups: true,
            players: vec![Player {
                device: Device::Keys(0),
                vehicle: Catalogue::FIRST_VEHICLE.into(),
            }],
            rivals_vehicle: None,
            cup: None,
            seed,
        }
    }

    /// Never fewer than the people, or than the mode needs.
    pub fn cars(&self) -> usize {
        let least = self.players.len().max(if self.mode == Mode::Elimination { 2 } else { 1 });
        match self.mode {
            _ if self.cup.is_some() => MAX_CARS,
            Mode::TimeTrial => self.cars.unwrap_or(least).max(least),
            _ => self.cars.unwrap_or(MAX_CARS).max(least),
        }
    }

    /// Between each rival in its own vehicle, and all in the first player's.
    pub fn toggle_one_make(&mut self) {
        self.rivals_vehicle = self.rivals_vehicle.take().xor(Some(self.players[0].vehicle.clone()));
    }

    /// Rivals who drive the same as the first player go on doing so.
    pub fn choose_vehicle(&mut self, player: usize, vehicle: PathBuf) {
        self.players[player].vehicle = vehicle;
        self.rivals_vehicle = self.rivals_vehicle.take().and(Some(self.players[0].vehicle.clone()));
    }

    /// With one player, if it has none.
    pub fn peopled(mut self) -> Self {
        if self.players.is_empty() {
            self.players = Self::new(0).players;
        }
        self
    }

    /// Reads the files, and draws up the grid. Car 1's vehicle is the first.
    pub fn programme(&self, catalogue: &Catalogue) -> Result<Programme> {
        let next =
            |(cup, campaign): &(usize, Campaign)| CUPS[*cup].tracks.get(campaign.races.len());
        let track = self.cup.as_ref().and_then(next).map_or(self.track.clone(), PathBuf::from);
        let track = catalogue.written_track(track)?;
        let Self { mode, difficulty, seed, .. } = *self;
        let laps = self.laps.filter(|_| self.cup.is_none()).unwrap_or(track.value.laps);
        let power_ups = self.power_ups && mode != Mode::TimeTrial;
        let card = RaceCard { mode, laps, difficulty, power_ups, seed, entries: Vec::new() };
        let mut card = card.entered(self.players.len(), self.cars(), track.value.setting);

        let mut names: Vec<PathBuf> = Vec::new();
        for (index, rival) in RIVALS.iter().enumerate().take(card.entries.len()) {
            let chosen = self.players.get(index).map(|player| &player.vehicle);
            let name =
                chosen.or(self.rivals_vehicle.as_ref().filter(|_| self.cup.is_none())).cloned();
            let name = name.unwrap_or_else(|| rival.vehicle.into());
            let vehicle = names.iter().position(|known| *known == name).unwrap_or(names.len());
            names.extend((vehicle == names.len()).then_some(name));
            let entry = card.entries.iter_mut().filter(|entry| entry.number == index + 1);
            entry.for_each(|entry| entry.vehicle = vehicle);
        }
        // After a cup's first race, its leader starts last.
        if let Some((_, campaign)) = self.cup.as_ref().filter(|cup| !cup.1.races.is_empty()) {
            let table = campaign.table();
            card.entries
                .sort_by_key(|entry| table.iter().rev().position(|row| row.0 == entry.number));
        }
        let vehicles = names.iter().map(|name| catalogue.written_vehicle(name));
        Ok(Programme { track, vehicles: vehicles.collect::<Result<_>>()?, card })
    }
}
