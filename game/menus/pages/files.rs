//! Pages that list the files in a folder.

use crate::formats::Replay;
use crate::menus::Menus;
use crate::menus::page::{Act, Page, REACH, rect};
use crate::menus::script::Screen;
use crate::scripts::style::{CREAM, DIM};
use mm3d_engine::prelude::*;
use std::ops::Range;
use std::path::{Path, PathBuf};

const GRID: [usize; 2] = [2, 9];

/// Of `count` things, those that the page has `room` for now. If that is not all, it adds a button for the rest.
pub fn leaf_through(
    page: &mut Page,
    menus: &Menus,
    [count, room]: [usize; 2],
    chosen: usize,
) -> Range<usize> {
    let leaves = count.div_ceil(room).max(1);
    let leaf = menus.browsing.leaf.unwrap_or(chosen / room) % leaves;
    if leaves > 1 {
        let (text, place) = (
            format!("Page {} of {leaves}", leaf + 1),
            rect(REACH.x - 160.0, 6.0 - REACH.y, 160.0, 40.0),
        );
        page.button(&text, place, move |menus: &mut Menus, _: &mut Context, _| {
            menus.browsing.leaf = Some(leaf + 1);
            Ok(())
        });
    }
    leaf * room..count.min((leaf + 1) * room)
}

/// What an item does that leads to a choice of file: it opens a page that lists them.
#[cfg(not(target_arch = "wasm32"))]
pub fn chosen_from(list: Screen, _: &[&str]) -> impl Act + use<> {
    super::opens(list)
}

/// A browser shows no folder, so there it opens the picker for files with these endings.
#[cfg(target_arch = "wasm32")]
pub fn chosen_from(_: Screen, endings: &'static [&'static str]) -> impl Act {
    move |_: &mut Menus, _: &mut Context, _| mm3d_engine::browser::pick_files(endings)
}

pub fn replays(menus: &Menus, _: &Context) -> Page {
    let wanted =
        |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(Replay::ENDING));
    let (folder, advice) =
        (menus.game.saves().replays_dir(), "Pause or finish a race, and choose Save replay.");
    list(menus, ["Replays", advice], folder, wanted, |menus, path| menus.game.watch_file(path))
}

/// The newest first. Choosing one visits the scene that `open` makes of it.
pub fn list(
    menus: &Menus,
    [title, advice]: [&'static str; 2],
    folder: Option<PathBuf>,
    wanted: fn(&Path) -> bool,
    open: fn(&Menus, &Path) -> Result<Scene>,
) -> Page {
    let entries = folder.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    let mut files: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| path.is_file() && wanted(path)).collect();
    files.sort_by_cached_key(|path| {
        (std::cmp::Reverse(path.metadata().and_then(|facts| facts.modified()).ok()), path.clone())
    });

    let (mut page, sheet) = (Page::titled(title), rect(-420.0, 80.0 - REACH.y, 840.0, 440.0));
    let shown = leaf_through(&mut page, menus, [files.len(), GRID[0] * GRID[1]], 0);
    page.first = page.items.len();
    page.panel(rect(-436.0, sheet.corner.y - 16.0, 872.0, 504.0));
    let (empty, folder) = (files.is_empty(), folder.map(|folder| folder.display().to_string()));
    page.paint(move |pen| {
        if empty {
            pen.label("Nothing here yet", vec2(0.0, -30.0), 28.0, CREAM, Align::Centre);
            pen.label(advice, vec2(0.0, 12.0), 18.0, DIM, Align::Centre);
        }
        folder.iter().for_each(|folder| {
            pen.fitted(folder, vec2(0.0, 243.0), [15.0, 820.0], DIM, Align::Centre)
        });
    });
    for (index, path) in files[shown].iter().cloned().enumerate() {
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
        page.button(
            &name,
            sheet.cell(GRID, 8.0, index),
            move |menus: &mut Menus, ctx: &mut Context, _| {
                ctx.visit(open(menus, &path)?);
                Ok(())
            },
        );
    }
    page
}
