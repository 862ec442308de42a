//! The recipes and scores in `assets/sounds`, which are built into the program.

use super::{Cue, Hum};
use crate::rules::{Setting, Terrain};
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

/// A file's name and its text.
macro_rules! asset {
    ($name:literal) => {
        (concat!("sounds/", $name), include_str!(concat!("../../../assets/sounds/", $name)))
    };
}

static LIBRARY: LazyLock<Result<Library>> = LazyLock::new(Library::read);

pub struct Library {
    /// By the order of [`Cue::ALL`].
    pub cues: Vec<Sound>,
    pub hums: Vec<Sound>,
    pub cars: Recipes,
    instruments: Recipes,
}

fn read<T>((name, text): (&str, &str), read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(text).map_err(|cause| Error::file(name, cause))
}

impl Library {
    pub fn get() -> Result<&'static Self> {
        LIBRARY.as_ref().map_err(|error| error.to_string().into())
    }

    fn read() -> Result<Self> {
        let recipes = read(asset!("cues.toml"), Recipes::from_toml)?;
        let cue = |cue: &Cue| recipes.sound(cue.name()).cloned();
        let hum = |it: &Cue| {
            let name = format!("{} hum", it.name());
            recipes.sounds().find(|sound| sound.name() == name).cloned().map_or_else(|| cue(it), Ok)
        };
        Ok(Self {
            cues: Cue::ALL.iter().map(cue).collect::<Result<_>>()?,
            hums: Cue::ALL.iter().map(hum).collect::<Result<_>>()?,
            cars: read(asset!("cars.toml"), Recipes::from_toml)?,
            instruments: read(asset!("instruments.toml"), Recipes::from_toml)?,
        })
    }

    pub fn hum(&self, Hum(cue, strength): Hum) -> Sound {
        self.hums[cue as usize].with(strength.clamp(0.0, 1.0), 1.0)
    }

    /// What tyres sound like as they roll.
    pub fn rolling(&self, setting: Setting, terrain: Terrain) -> Result<&Sound> {
        self.cars.sound(match (terrain, setting) {
            (Terrain::Firm, Setting::Breakfast) => "breakfast road",
            (Terrain::Firm, Setting::School) => "school road",
            (Terrain::Firm, Setting::Pool) => "pool road",
            (Terrain::Firm, Setting::Workshop) => "workshop road",
            (Terrain::Firm, Setting::Garden) => "garden road",
            (Terrain::Firm, Setting::Bath) => "bath road",
            (Terrain::Loose, _) => "loose",
            (Terrain::Water, _) => "water",
            (Terrain::Slick, _) => "slick",
            (Terrain::Sticky, _) => "sticky",
        })
    }
}

/// Like a song, it is large, and only scenes keep it.
pub fn ambience(setting: Setting) -> Result<Sound> {
    read(asset!("ambience.toml"), Recipes::from_toml)?.sound(setting.name()).cloned()
}

/// A setting's song, or with none the menus'. Each is about 9 MB once synthesised, so only scenes keep it.
pub fn music(setting: Option<Setting>) -> Result<Sound> {
    let score = match setting {
        None => asset!("music/menu.toml"),
        Some(Setting::Breakfast) => asset!("music/breakfast.toml"),
        Some(Setting::School) => asset!("music/school.toml"),
        Some(Setting::Pool) => asset!("music/pool.toml"),
        Some(Setting::Workshop) => asset!("music/workshop.toml"),
        Some(Setting::Garden) => asset!("music/garden.toml"),
        Some(Setting::Bath) => asset!("music/bath.toml"),
    };
    let instruments = &Library::get()?.instruments;
    read(score, |text| instruments.song(text))
}
