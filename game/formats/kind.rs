//! Telling what a file is, when the player has not said.

use super::{Replay, track, vehicle};
use mm3d_engine::assets::{load_text_within, same_name};
use mm3d_engine::image::ImageFormat;
use mm3d_engine::prelude::*;
use std::path::Path;

/// Those that can name other files come before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Track,
    Vehicle,
    Replay,
    Effect,
    Model,
    Image,
}

impl Kind {
    /// By its ending and, for TOML, by its keys: so a file with a mistake in it is still told by the rest.
    pub fn of(path: &Path) -> Result<Self> {
        let ends_in = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        match ImageFormat::from_path(path) {
            Ok(format) if format.reading_enabled() => Ok(Self::Image),
            _ if Model::is_model(path) => Ok(Self::Model),
            _ if ends_in(Replay::ENDING) => Ok(Self::Replay),
            _ if ends_in("toml") => {
                load_text_within(track::MAX_MEBIBYTES, path, |text| Ok(Self::of_toml(text)))
            }
            _ => Err(Error::file(
                path,
                "expected a track, a vehicle or an effect (.toml), a replay (.replay), a model or an image",
            )),
        }
    }

    fn of_toml(text: &str) -> Self {
        let parsed = track::check_bulk(text).ok().and_then(|()| text.parse().ok());
        let table: toml::Table = parsed.unwrap_or_default();
        let known = |keys: &[&str]| {
            table
                .keys()
                .filter(|key| keys.iter().any(|it| same_name(key, &it.replace('_', "-"))))
                .count()
        };
        let effect: Vec<_> = Effect::keys().chain(["version"]).collect();
        // Of equals, the last is taken.
        let kinds = [
            (Self::Effect, &effect[..]),
            (Self::Vehicle, vehicle::KEYS),
            (Self::Track, &track::keys::of_the_file()),
        ];
        kinds.into_iter().max_by_key(|(_, keys)| known(keys)).map_or(Self::Track, |(kind, _)| kind)
    }
}
