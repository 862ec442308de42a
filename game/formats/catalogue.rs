//! The tracks, vehicles and effects that have names: the built-in ones, and the player's own.

use super::track::MAX_MEBIBYTES;
use super::{link, read_track, read_vehicle};
use crate::rules::{Track, Vehicle};
use crate::scripts::GameEffects;
use mm3d_engine::assets::{disk, load_text, load_text_within};
use mm3d_engine::prelude::*;
use mm3d_engine::unknown;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a file says, with its text, which a replay carries.
#[derive(Clone, Debug)]
pub struct Written<T> {
    pub value: T,
    pub text: Arc<str>,
}

impl<T> Written<T> {
    pub fn new(text: &str, read: fn(&str) -> Result<T>) -> Result<Self> {
        Ok(Self { value: read(text)?, text: text.into() })
    }
}

/// One kind of file.
struct Shelf<T> {
    noun: &'static str,
    /// Where the player's own are, in the data folder.
    folder: &'static str,
    built_in: &'static [(&'static str, &'static str)],
    read: fn(&str) -> Result<T>,
    load: fn(&Path) -> Result<T>,
}

impl<T> Shelf<T> {
    /// The name and the text of a built-in one.
    fn find(&self, wanted: &str) -> Option<(&'static str, &'static str)> {
        self.built_in.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(wanted))
    }
}

macro_rules! built_in {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../assets/", $folder, "/", $name, ".toml")))),*]
    };
}

const TRACKS: Shelf<Written<Track>> = Shelf {
    noun: "track",
    folder: "tracks",
    built_in: built_in!("tracks":
        "breakfast" "toaster" "homework" "ruler-bridge" "break-shot" "pockets"
        "sawdust" "hammer" "flower-bed" "sprinkler" "bubbles" "plughole" "full-tilt"
    ),
    read: |text| Written::new(text, read_track),
    load: |path| load_text_within(MAX_MEBIBYTES, path, |text| Written::new(text, read_track)),
};

const VEHICLES: Shelf<Written<Vehicle>> = Shelf {
    noun: "vehicle",
    folder: "vehicles",
    built_in: built_in!("vehicles":
        "sports" "formula" "rally" "monster" "van" "hot-rod" "tank" "boat"
    ),
    read: |text| Written::new(text, read_vehicle),
    load: |path| load_text(path, |text| Written::new(text, read_vehicle)),
};

const EFFECTS: Shelf<Effect> = Shelf {
    noun: "effect",
    folder: "effects",
    built_in: built_in!("effects":
        "chimney" "confetti" "dust" "exhaust" "explosion" "fire" "fireworks" "fountain" "goo" "magic" "milk-splash"
        "missile-trail" "pickup" "respawn" "ship-hit" "ship-thrust" "ship-wreck" "snow" "sparks" "sprinkler" "turbo"
        "tyre-smoke" "wake"
    ),
    read: |text| Effect::from_toml(text, "."),
    load: |path| Effect::load(path),
};

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// Holds the folders `tracks`, `vehicles` and `effects`. Without one, there is only what is built in.
    pub data_dir: Option<PathBuf>,
    /// Is laid out like `assets`, and each file in it stands in for the built-in one.
    pub assets_dir: Option<PathBuf>,
}

impl Catalogue {
    pub const FIRST_TRACK: &str = "breakfast";
    pub const FIRST_VEHICLE: &str = "sports";

    /// The table of the `classic` scene, which is not offered for races.
    pub fn classic(&self) -> Result<Track> {
        Ok(self.built_in(&TRACKS, "classic.toml", include_str!("../../assets/classic.toml"))?.value)
    }

    pub fn tracks(&self) -> Vec<String> {
        self.names(&TRACKS)
    }

    pub fn vehicles(&self) -> Vec<String> {
        self.names(&VEHICLES)
    }

    pub fn built_in_vehicles() -> impl Iterator<Item = &'static str> {
        VEHICLES.built_in.iter().map(|(name, _)| *name)
    }

    pub fn is_built_in_vehicle(text: &str) -> bool {
        VEHICLES.built_in.iter().any(|(_, built_in)| *built_in == text)
    }

    pub fn effects(&self) -> Vec<String> {
        self.names(&EFFECTS)
    }

    /// Where the player's own effects are.
    pub fn effects_dir(&self) -> Option<PathBuf> {
        Some(self.data_dir.as_ref()?.join(EFFECTS.folder))
    }

    pub fn effect(&self, name_or_path: impl AsRef<Path>) -> Result<Effect> {
        self.load(&EFFECTS, name_or_path.as_ref())
    }

    /// What a game plays. An effect changes no race, so the player's own stands in for the built-in one of its name.
    pub fn played(&self, name: &str) -> Result<Effect> {
        let (own, file) = (self.own(&EFFECTS), format!("{name}.toml"));
        let own = own.iter().find(|(own, _)| own.eq_ignore_ascii_case(&file));
        own.map_or_else(|| self.effect(name), |(_, path)| Effect::load(path))
    }

    pub fn game_effects(&self) -> Result<GameEffects> {
        GameEffects::load(|name| self.played(name))
    }

    pub fn track(&self, name_or_path: impl AsRef<Path>) -> Result<Track> {
        Ok(self.written_track(name_or_path)?.value)
    }

    /// It may also be given a [`link`].
    pub fn written_track(&self, name_or_path: impl AsRef<Path>) -> Result<Written<Track>> {
        match link::track_in(&name_or_path.as_ref().to_string_lossy()) {
            Some(text) => text
                .and_then(|text| (TRACKS.read)(&text))
                .map_err(|cause| Error::file("the link", cause)),
            None => self.load(&TRACKS, name_or_path.as_ref()),
        }
    }

    /// The file that a track is in. One that is built in, or is in a link, has none.
    pub fn track_file(&self, name_or_path: &Path) -> Option<PathBuf> {
        let text = name_or_path.to_string_lossy();
        let has_none = text.contains(link::MARK) || TRACKS.find(&text).is_some();
        self.file(&TRACKS, name_or_path).ok().filter(|_| !has_none)
    }

    /// Where the player's own tracks are.
    pub fn tracks_dir(&self) -> Option<PathBuf> {
        Some(self.data_dir.as_ref()?.join(TRACKS.folder))
    }

    pub fn vehicle(&self, name_or_path: impl AsRef<Path>) -> Result<Vehicle> {
        Ok(self.written_vehicle(name_or_path)?.value)
    }

    pub fn written_vehicle(&self, name_or_path: impl AsRef<Path>) -> Result<Written<Vehicle>> {
        self.load(&VEHICLES, name_or_path.as_ref())
    }

    fn built_in<T>(&self, shelf: &Shelf<T>, file: &str, text: &str) -> Result<T> {
        match self.assets_dir.as_ref().map(|dir| dir.join(file)).filter(|path| path.exists()) {
            Some(path) => (shelf.load)(&path),
            None => (shelf.read)(text).map_err(|cause| Error::file(file, cause)),
        }
    }

    fn names<T>(&self, shelf: &Shelf<T>) -> Vec<String> {
        let built_in = shelf.built_in.iter().map(|(name, _)| (*name).to_owned());
        built_in.chain(self.own(shelf).into_iter().map(|(name, _)| name)).collect()
    }

    /// The player's files, by name. One that has a built-in one's name keeps its ending, so both can be had.
    fn own<T>(&self, shelf: &Shelf<T>) -> Vec<(String, PathBuf)> {
        let entries = self.data_dir.iter().flat_map(|dir| disk::entries(&dir.join(shelf.folder)));
        let named = |path: PathBuf| {
            let stem = path.file_stem()?.to_str().filter(|_| disk::is_file(&path))?;
            path.extension().filter(|ending| ending.eq_ignore_ascii_case("toml"))?;
            let taken = shelf.find(stem).is_some();
            Some((if taken { path.file_name()?.to_str()? } else { stem }.to_owned(), path))
        };
        let mut own: Vec<_> = entries.filter_map(named).collect();
        own.sort();
        own
    }

    fn load<T>(&self, shelf: &Shelf<T>, wanted: &Path) -> Result<T> {
        match shelf.find(&wanted.to_string_lossy()) {
            Some((name, file)) => {
                self.built_in(shelf, &format!("{}/{name}.toml", shelf.folder), file)
            }
            None => (shelf.load)(&self.file(shelf, wanted)?),
        }
    }

    /// The file of one of the player's own, by its name; or else the path itself.
    fn file<T>(&self, shelf: &Shelf<T>, wanted: &Path) -> Result<PathBuf> {
        let text = wanted.to_string_lossy();
        let own = self.own(shelf);
        let exact = own.iter().find(|(name, _)| *name == text);
        let path = match exact
            .or_else(|| own.iter().find(|(name, _)| name.to_lowercase() == text.to_lowercase()))
        {
            Some((_, path)) if !disk::is_file(wanted) => path,
            None if !disk::exists(wanted)
                && wanted.extension().is_none()
                && wanted.components().count() <= 1 =>
            {
                return Err(unknown(
                    shelf.noun,
                    &text,
                    self.names(shelf).iter().map(String::as_str),
                )
                .into());
            }
            _ => wanted,
        };
        Ok(path.to_owned())
    }
}
