//! Settings, records, ghosts, the championship and replays, on the disk. `docs/saves.md` describes them.
//!
//! Each change is made to the file as it is now, under a lock, so another copy of the game loses nothing by it.
//! A save that fails is a notice, and the change still holds until the game is closed.

mod files;
mod folder;

pub use files::{Contact, Record};
pub use folder::unused;

use crate::formats::{Programme, Replay};
use crate::rules::{CUPS, Campaign, Cup, Medal};
use crate::scripts::Lapped;
use crate::settings::Settings;
use files::{ChampionshipFile, RecordsFile, Save, SettingsFile};
use folder::Held;
use mm3d_engine::prelude::*;
use std::path::{Path, PathBuf};

/// How much of a track's name goes into a file's.
const NAME_LENGTH: usize = 32;

/// A name, as the start of a file's: only letters, digits and hyphens.
pub fn file_stem(name: &str) -> String {
    name.chars().take(NAME_LENGTH).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}

#[derive(Default)]
pub struct Saves {
    /// Without one, nothing is read or written.
    data_dir: Option<PathBuf>,
    settings: SettingsFile,
    records: RecordsFile,
    championship: ChampionshipFile,
    /// What has gone wrong, and has not yet been told to the player.
    pub notices: Vec<String>,
}

impl Saves {
    pub fn open(data_dir: Option<PathBuf>) -> Self {
        let mut saves = Self { data_dir, ..Self::default() };
        (saves.settings, saves.records, saves.championship) =
            (saves.load(), saves.load(), saves.load());
        saves
    }

    pub fn settings(&self) -> Settings {
        self.settings.settings
    }

    /// Only what differs from this copy's settings is changed in the file.
    pub fn change_settings(&mut self, new: Settings) {
        let old = std::mem::replace(&mut self.settings.settings, new);
        self.store(|file: &mut SettingsFile| file.settings.take_changes(&old, &new));
    }

    pub fn records(&self) -> &[Record] {
        &self.records.record
    }

    /// A time trial's record, before it has a time.
    fn blank_record(programme: &Programme) -> Record {
        Record {
            track: programme.track.value.name.clone(),
            road: Record::fingerprint(&programme.track.value.road),
            vehicle: Record::vehicle_name(&programme.vehicles[0]),
            laps: programme.card.laps,
            seconds: f32::INFINITY,
            medal: None,
        }
    }

    /// The best time of this time trial, which outlasts a lost ghost.
    pub fn best_time(&self, programme: &Programme) -> Option<f32> {
        let blank = Self::blank_record(programme);
        self.records().iter().find(|record| record.is_same_as(&blank)).map(|record| record.seconds)
    }

    /// The best that has been driven of this time trial.
    pub fn ghost(&mut self, programme: &Programme) -> Option<Lapped> {
        self.read(&Self::blank_record(programme).ghost_file(), Replay::load_ghost)?
    }

    /// Keeps a finished time trial's time and ghost, if they are the best.
    pub fn offer_record(&mut self, replay: &Replay, medal: Option<Medal>) {
        let Some(seconds) = replay.cars[0].finish else { return };
        let new = Record { seconds, medal, ..Self::blank_record(&replay.programme) };
        self.write(|held| {
            let old = held.read(&new.ghost_file(), Replay::load_ghost)?.flatten();
            let beaten = old.is_none_or(|old| seconds < old.time());
            if beaten { replay.save(&held.path(&new.ghost_file())) } else { Ok(()) }
        });
        let change =
            |file: &mut RecordsFile| match file.record.iter_mut().find(|it| it.is_same_as(&new)) {
                Some(old) => {
                    (old.seconds, old.medal) = (old.seconds.min(seconds), old.medal.max(medal))
                }
                None => file.record.push(new.clone()),
            };
        change(&mut self.records);
        self.store(change);
    }

    /// The saved one that stands for the same as `fresh`, or else that.
    pub fn campaign(&self, fresh: Campaign) -> Campaign {
        self.championship.campaign.iter().find(|it| it.is_same_as(&fresh)).cloned().unwrap_or(fresh)
    }

    /// The campaigns of so many people that are under way.
    pub fn unfinished(&self, people: usize) -> impl Iterator<Item = &Campaign> {
        self.championship.campaign.iter().filter(move |campaign| {
            let open = |cup: &Cup| cup.name == campaign.cup && !campaign.is_finished(cup);
            campaign.people == people && !campaign.races.is_empty() && CUPS.iter().any(open)
        })
    }

    /// A campaign with no races starts the saved one again. Otherwise the farther on of the two is kept.
    pub fn keep_campaign(&mut self, new: &Campaign) {
        let change = |file: &mut ChampionshipFile| {
            let Some(old) = file.campaign.iter_mut().find(|it| it.is_same_as(new)) else {
                return file.campaign.push(new.clone());
            };
            if new.races.is_empty() || new.races.len() >= old.races.len() {
                old.races.clone_from(&new.races);
            }
            old.best_place = old.best_place.into_iter().chain(new.best_place).min();
        };
        change(&mut self.championship);
        self.store(change);
    }

    pub fn contact(&mut self) -> Contact {
        self.load()
    }

    pub fn keep_contact(&mut self, new: &Contact) {
        self.store(|file: &mut Contact| file.clone_from(new));
    }

    pub fn replays_dir(&self) -> Option<PathBuf> {
        Some(self.data_dir.as_ref()?.join("replays"))
    }

    /// Under a new name, which it gives. In a browser it is a download, which leaves the storage to the saves.
    pub fn keep_replay(&mut self, replay: &Replay) -> Result<PathBuf> {
        let name = file_stem(&replay.programme.track.value.name);
        cfg_select! {
            target_arch = "wasm32" => {
                let path = PathBuf::from(format!("{name}.{}", Replay::ENDING));
                mm3d_engine::browser::download(&path, &replay.packed()?).map(|()| path)
            }
            _ => {
                let (Some(saves), Some(folder)) = (self.folder(), self.replays_dir()) else {
                    return Err("this run keeps no saves; give it --data-dir".into());
                };
                let _held = Held::to_write(&saves, &mut self.notices)?;
                std::fs::create_dir_all(&folder).map_err(|cause| Error::file(&folder, cause))?;
                let path = folder::unused(|count| folder.join(format!("{name}-{count}.{}", Replay::ENDING)));
                replay.save(&path).map(|()| path)
            }
        }
    }

    /// Without one, this run keeps no saves.
    pub fn folder(&self) -> Option<PathBuf> {
        Some(self.data_dir.as_ref()?.join("saves"))
    }

    fn load<T: Save>(&mut self) -> T {
        self.read(T::FILE, T::load).unwrap_or_default()
    }

    fn read<T>(&mut self, name: &str, load: fn(&Path) -> Result<T>) -> Option<T> {
        let read = Held::to_read(&self.folder()?, &mut self.notices).read(name, load);
        read.map_err(|error| self.notices.push(error.to_string())).ok()?
    }

    fn store<T: Save>(&mut self, change: impl FnOnce(&mut T)) {
        self.write(|held| {
            let mut file = held.read(T::FILE, T::load)?.unwrap_or_default();
            change(&mut file);
            file.save(&held.path(T::FILE))
        });
    }

    fn write(&mut self, work: impl FnOnce(&mut Held) -> Result) {
        let Some(folder) = self.folder() else { return };
        let done = Held::to_write(&folder, &mut self.notices).and_then(|mut held| work(&mut held));
        self.notices.extend(done.err().map(|error| format!("Not saved: {error}")));
    }
}
