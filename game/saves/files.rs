//! The TOML files of the saves.

use crate::formats::{Catalogue, Written, too_new};
use crate::rules::{Campaign, Edging, Medal, Road, Section, Vehicle};
use crate::settings::Settings;
use mm3d_engine::assets::{load_text, write_atomically};
use mm3d_engine::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::Hasher;
use std::path::Path;

const VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

pub trait Save: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    /// Whether its letter case means nothing.
    const CASELESS: bool = false;

    fn load(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Label {
            version: u32,
        }
        load_text(path, |text| {
            let text = if Self::CASELESS { text.to_ascii_lowercase() } else { text.to_owned() };
            let explained = |error: toml::de::Error| {
                let before = text.bytes().take(error.span().map_or(0, |span| span.start));
                let line = before.filter(|&byte| byte == b'\n').count() + 1;
                Error::from(format!("line {line}: {}", error.message()))
            };
            match toml::from_str(&text).map_err(explained)? {
                Label { version } if version > VERSION => Err(too_new(version, VERSION)),
                _ => toml::from_str(&text).map_err(explained),
            }
        })
    }

    fn save(&self, path: &Path) -> Result {
        let text = toml::to_string(self).map_err(|cause| Error::file(path, cause))?;
        write_atomically(path, text.as_bytes())
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SettingsFile {
    version: Version,
    pub settings: Settings,
}

impl Save for SettingsFile {
    const FILE: &str = "settings.toml";
    const CASELESS: bool = true;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChampionshipFile {
    version: Version,
    pub campaign: Vec<Campaign>,
}

impl Save for ChampionshipFile {
    const FILE: &str = "championship.toml";
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecordsFile {
    version: Version,
    pub record: Vec<Record>,
}

impl Save for RecordsFile {
    const FILE: &str = "records.toml";
}

/// What was last typed to play online. The password is not kept.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contact {
    version: Version,
    pub name: String,
    /// Where this machine hosts, and the host that it joins.
    pub port: String,
    pub address: String,
}

impl Save for Contact {
    const FILE: &str = "online.toml";
}

/// The best time trial on one road, in one vehicle, over so many laps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The name that the track had. The record goes by its `road`.
    pub track: String,
    pub road: String,
    pub vehicle: String,
    pub laps: u32,
    pub seconds: f32,
    pub medal: Option<Medal>,
}

impl Record {
    /// Tells a road from any that has been changed enough to matter.
    pub fn fingerprint(road: &Road) -> String {
        let mut hasher = fnv::FnvHasher::default();
        for (index, &place) in road.points().iter().enumerate() {
            let Section { height, half_width, footing, finish } = road.section(index);
            for number in [place.x, place.y, height, half_width] {
                hasher.write(&((number * 4.0).round() as i32).to_le_bytes());
            }
            let coat = finish.coat.map_or(0, |coat| coat as u8);
            hasher.write(&[footing.is_leap().into(), coat, (finish.edging == Edging::Wall).into()]);
        }
        format!("{:016x}", hasher.finish())
    }

    /// A built-in vehicle goes by its name, and keeps its records if it is retuned. Any other goes by its figures too.
    pub fn vehicle_name(vehicle: &Written<Vehicle>) -> String {
        let name = &vehicle.value.name;
        if Catalogue::is_built_in_vehicle(&vehicle.text) {
            return name.clone();
        }
        let mut hasher = fnv::FnvHasher::default();
        let uncommented = vehicle.text.lines().flat_map(|line| line.split('#').next());
        uncommented.flat_map(str::split_whitespace).for_each(|word| hasher.write(word.as_bytes()));
        format!("{name} {:08x}", hasher.finish() as u32)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.road, &self.vehicle, self.laps) == (&other.road, &other.vehicle, other.laps)
    }

    pub(super) fn ghost_file(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(self.vehicle.as_bytes());
        format!("ghost-{}-{:08x}-{}.replay", self.road, hasher.finish() as u32, self.laps)
    }
}
