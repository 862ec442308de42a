//! Every page of the menus.

mod controls;
mod cups;
mod extras;
mod files;
mod garage;
mod in_race;
mod options;
mod title;
mod tracks;

pub use extras::effect_editor;
pub(super) use extras::with_a_way_out;
pub(super) use in_race::{paused, results};
pub(super) use title::title;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use {
    garage::garage,
    in_race::{Choices, save_replay},
    tracks::{LAPS, Listing, listings, tracks},
};

use super::Menus;
use super::script::Screen;
use crate::controls::Control;
use mm3d_engine::prelude::*;
use std::sync::{Arc, OnceLock};

/// What pages remember between one laying out and the next.
#[derive(Clone, Default)]
pub(super) struct Browsing {
    /// Whether the garage leads to the cups.
    championship: bool,
    /// Whether the player has been asked once about wiping a cup.
    sure: bool,
    /// Of a long list, from 0. Without one, it is the one that has the present choice.
    leaf: Option<usize>,
    tracks: Arc<OnceLock<Vec<tracks::Listing>>>,
    /// The set of keys, or with none the pads, and the control that waits for a press.
    rebinding: Option<(Option<usize>, Control)>,
}

/// What an item that opens a page does.
pub(super) fn opens(screen: Screen) -> impl super::page::Act {
    move |menus: &mut Menus, _: &mut Context, _| {
        menus.browsing.leaf = None;
        menus.open(screen);
        Ok(())
    }
}

/// A browser's tab is closed from outside.
#[cfg(not(target_arch = "wasm32"))]
fn quit(_: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    ctx.quit();
    Ok(())
}
