//! The replay file: gzipped JSON. `docs/saves.md` describes it.

use super::{MAX_LAPS, Written, read_track, read_vehicle};
use crate::rules::{
    Film, LADDER, MAX_CARS, Progress, Race, RaceCard, Showing, Tape, Track, Vehicle,
};
use crate::scripts::{Lapped, MAX_RECORDED_TICKS, Recording, Venue};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use mm3d_engine::assets::{disk, write_atomically};
use mm3d_engine::prelude::*;
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};
use std::path::Path;

const FORMAT: &str = "micro-machines replay";
const VERSION: u32 = 1;
/// Once it is unpacked.
const MAX_BYTES: u64 = 64 << 20;
/// As for its own file.
const MAX_VEHICLE_BYTES: usize = 2 << 20;

/// Everything that a race starts from.
#[derive(Clone, Debug)]
pub struct Programme {
    pub track: Written<Track>,
    pub vehicles: Vec<Written<Vehicle>>,
    pub card: RaceCard,
}

impl Programme {
    /// From the texts of its files.
    pub fn read(track: &str, vehicles: &[impl AsRef<str>], card: RaceCard) -> Result<Self> {
        card.check(vehicles.len())?;
        if card.laps > MAX_LAPS || vehicles.len() > MAX_CARS {
            return Err(format!("expected at most {MAX_LAPS} laps and {MAX_CARS} vehicles").into());
        } else if vehicles.iter().any(|text| text.as_ref().len() > MAX_VEHICLE_BYTES) {
            return Err("a vehicle is larger than the limit of 2 MiB".into());
        }
        let track =
            Written::new(track, read_track).map_err(|cause| format!("its track: {cause}"))?;
        let vehicles = vehicles.iter().map(|text| Written::new(text.as_ref(), read_vehicle));
        let vehicles =
            vehicles.collect::<Result<_>>().map_err(|cause| format!("a vehicle: {cause}"))?;
        Ok(Self { track, vehicles, card })
    }
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub programme: Programme,
    pub ticks: u64,
    pub hash: u64,
    pub over: bool,
    /// By their numbers.
    pub cars: Vec<Showing>,
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    track: String,
    vehicles: Vec<String>,
    card: RaceCard,
    ticks: u64,
    state_hash: String,
    over: bool,
    cars: Vec<Showing>,
}

impl Replay {
    pub const ENDING: &str = "replay";

    /// The race in `scene`, so far.
    pub fn of(scene: &Scene, programme: &Programme) -> Result<Self> {
        let (race, Recording { ticks, hash, .. }) = (Race::of(scene)?, *scene.get(Race::TAG)?);
        let showing = |&car: &Entity| {
            let (entrant, place) = race.entrant(car).ok_or("a car is not in its race")?;
            let lap_ends = &scene.get::<Progress>(car)?.lap_ends;
            Ok(Showing {
                tape: scene.get::<Tape>(car).ok().map(|tape| tape.clone()),
                film: scene.get::<Film>(car)?.clone(),
                lap_ends: lap_ends.iter().copied().take(race.laps as usize).collect(),
                finish: entrant.finish,
                best_lap: entrant.best_lap,
                respawns: entrant.respawns,
                place: place - 1,
                points: entrant.points,
            })
        };
        let cars = Venue::of(scene)?.cars.iter().map(showing).collect::<Result<_>>()?;
        Ok(Self { programme: programme.clone(), ticks, hash, over: race.over, cars })
    }

    /// Car 1's race in a file, if it finished. That needs nothing of the track or the vehicle.
    pub fn load_ghost(path: &Path) -> Result<Option<Lapped>> {
        let file = File::load(path).map_err(|cause| Error::file(path, cause))?;
        let car = file.cars.into_iter().next().filter(|car| car.finish.is_some());
        Ok(car.map(|Showing { film, lap_ends, .. }| Lapped { film, lap_ends }))
    }

    pub fn save(&self, path: &Path) -> Result {
        write_atomically(path, &self.packed().map_err(|cause| Error::file(path, cause))?)
    }

    /// The bytes of its file.
    pub fn packed(&self) -> std::io::Result<Vec<u8>> {
        let Programme { track, vehicles, card } = &self.programme;
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            track: track.text.to_string(),
            vehicles: vehicles.iter().map(|vehicle| vehicle.text.to_string()).collect(),
            card: card.clone(),
            ticks: self.ticks,
            state_hash: format!("{:016x}", self.hash),
            over: self.over,
            cars: self.cars.clone(),
        };
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&serde_json::to_vec(&file)?).and_then(|()| packer.finish())
    }

    pub fn load(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            let File { track, vehicles, card, ticks, state_hash, over, cars, .. } =
                File::load(path)?;
            let programme = Programme::read(&track, &vehicles, card)?;
            let hash = u64::from_str_radix(&state_hash, 16).map_err(damaged)?;
            Ok(Self { programme, ticks, hash, over, cars })
        };
        read().map_err(|cause| Error::file(path, cause))
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    format!("not a replay, or a damaged one: {cause}").into()
}

impl File {
    fn load(path: &Path) -> Result<Self> {
        let packed = disk::open(path).map_err(|cause| format!("cannot be read: {cause}"))?;
        let mut json = Vec::new();
        let unpacked = GzDecoder::new(packed).take(MAX_BYTES + 1).read_to_end(&mut json);
        if unpacked.map_err(damaged)? as u64 > MAX_BYTES {
            return Err(
                format!("it unpacks to more than the limit of {} MiB", MAX_BYTES >> 20).into()
            );
        }
        let label: Label = serde_json::from_slice(&json).map_err(damaged)?;
        if label.format != FORMAT {
            return Err(damaged(format_args!("expected the format \"{FORMAT}\"")));
        } else if label.version > VERSION {
            return Err(super::too_new(label.version, VERSION));
        }
        let file: Self = serde_json::from_slice(&json).map_err(damaged)?;
        let Self { vehicles, card, ticks, cars, .. } = &file;
        card.check(vehicles.len()).map_err(damaged)?;
        let whole = |car: &Showing| car.film.covers(*ticks) && car.points <= LADDER;
        let rules = [
            (*ticks <= MAX_RECORDED_TICKS, "at most two hours of racing"),
            (
                cars.len() == card.entries.len() && cars.iter().all(whole),
                "a whole film of each car",
            ),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, expected)) => Err(damaged(format_args!("expected {expected}"))),
            None => Ok(file),
        }
    }
}
