//! The settings.

use super::{controls, opens};
use crate::menus::Menus;
use crate::menus::page::{Act, Page, REACH, rect};
use crate::menus::widgets::{cycle, name_of, on_or_off};
use crate::settings::{Settings, Volume};
use mm3d_engine::prelude::*;

/// A setting's name, its value in words, how to change it, and its note.
type Row = (&'static str, fn(&Settings) -> String, fn(&mut Settings, i32), &'static str);

const ROWS: [Row; 10] = [
    (
        "Steering aid",
        |it| name_of(it.steering_aid),
        |it, step| cycle(&mut it.steering_aid, step),
        "For small children: the car follows the road while it is driven, and slows for corners",
    ),
    ("Sound", |it| tenths(it.sound_volume), |it, step| louder(&mut it.sound_volume, step), ""),
    ("Music", |it| tenths(it.music_volume), |it, step| louder(&mut it.music_volume, step), ""),
    (
        "Camera",
        |it| name_of(it.camera),
        |it, step| cycle(&mut it.camera, step),
        "What each race starts with. Every player has a key that changes their own",
    ),
    (
        "Camera shake",
        |it| name_of(it.camera_shake),
        |it, step| cycle(&mut it.camera_shake, step),
        "",
    ),
    (
        "Colour-blind palette",
        |it| on_or_off(it.colour_blind).to_owned(),
        |it, _| it.colour_blind ^= true,
        "Repaints the cars from the next race on",
    ),
    (
        "Interface size",
        |it| name_of(it.interface_size),
        |it, step| cycle(&mut it.interface_size, step),
        "",
    ),
    (
        "Quality",
        |it| name_of(it.quality),
        |it, step| cycle(&mut it.quality, step),
        "Auto picks the best that holds 60 frames a second",
    ),
    ("Full screen", |it| on_or_off(it.full_screen).to_owned(), |it, _| it.full_screen ^= true, ""),
    ("Vsync", |it| on_or_off(it.vsync).to_owned(), |it, _| it.vsync ^= true, ""),
];

fn tenths(volume: Volume) -> String {
    format!("{}%", 10 * volume.0)
}

fn louder(volume: &mut Volume, step: i32) {
    volume.0 = volume.0.saturating_add_signed(step as i8).min(Volume::FULL);
}

fn changes(change: fn(&mut Settings, i32)) -> impl Act {
    move |menus: &mut Menus, ctx: &mut Context, step| {
        let (before, mut settings) = (menus.game.display(), menus.game.settings());
        change(&mut settings, step);
        menus.game.saves().change_settings(settings);
        if menus.game.display() != before {
            ctx.request(Request::Display(menus.game.display()));
        }
        Ok(())
    }
}

pub fn settings(menus: &Menus, _: &Context) -> Page {
    let (mut page, settings) = (Page::titled("Settings"), menus.game.settings());
    let list = rect(-290.0, 78.0 - REACH.y, 580.0, 468.0);
    // The last is vsync, which a browser always has.
    let rows = &ROWS[..ROWS.len() - usize::from(cfg!(target_arch = "wasm32"))];
    let row = |index| list.cell([1, rows.len() + 1], 6.0, index);
    page.panel(list.grown(14.0));
    page.button("Keys and pads", row(0), opens(controls::controls));
    for ((name, value, change, note), index) in rows.iter().copied().zip(1..) {
        page.setting(name, value(&settings), row(index), changes(change)).noted(note);
    }
    page
}
