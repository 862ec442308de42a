//! The game around the races: its menus, what they start, and what they keep.
//!
//! One script, [`Menus`], shows a stack of pages over a race: a live one behind the title, or the player's own when it
//! is paused or over. A page is a function that lays out items, each with a closure for what it does.

mod backdrop;
mod dropped;
#[cfg(not(target_arch = "wasm32"))]
mod online;
mod outing;
mod page;
mod pages;
mod pictures;
mod plan;
mod script;
mod showroom;
mod viewer;
mod widgets;

#[cfg(not(target_arch = "wasm32"))]
pub use online::Terms;
pub use outing::{Keeper, Kept};
pub use pages::effect_editor;
pub use plan::{Plan, Player};
pub use script::Menus;
pub use viewer::Viewer;

use crate::editor::{TrackEditor, Workshop};
use crate::formats::Catalogue;
use crate::saves::Saves;
use crate::scripts::GameEffects;
use crate::settings::Settings;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::Display;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What lasts from scene to scene. Clones are the same game.
#[derive(Clone)]
pub struct Game {
    pub catalogue: Catalogue,
    pub effects: GameEffects,
    saves: Arc<Mutex<Saves>>,
}

impl Game {
    pub fn new(catalogue: Catalogue, saves: Saves) -> Result<Self> {
        Ok(Self { effects: catalogue.game_effects()?, catalogue, saves: Arc::new(saves.into()) })
    }

    pub fn saves(&self) -> MutexGuard<'_, Saves> {
        self.saves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn settings(&self) -> Settings {
        self.saves().settings()
    }

    /// The editor, with that track open, or else a new one from `seed`.
    pub fn track_editor(&self, track: Option<&Path>, seed: u64) -> Result<TrackEditor> {
        let (catalogue, effects, settings) =
            (self.catalogue.clone(), self.effects.clone(), self.settings());
        TrackEditor::new(
            Workshop { catalogue, effects, settings, saves: self.saves().folder() },
            track,
            seed,
        )
    }

    pub fn display(&self) -> Display {
        let Settings { full_screen, vsync, quality, .. } = self.settings();
        Display { fullscreen: full_screen, vsync, quality: quality.into() }
    }
}
