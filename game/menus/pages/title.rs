//! The first page.

use super::{extras, files, garage, opens, options};
use crate::controls::Device;
use crate::formats::link;
use crate::menus::Menus;
use crate::menus::page::{Act, Page, REACH, rect};
use crate::rules::Mode;
use crate::scripts::style::{ALARM, CREAM, INK, Pen, SUN};
use mm3d_engine::input::{Button, InputEvent};
use mm3d_engine::prelude::*;

const WIDTH: f32 = 316.0;

pub fn title(_: &Menus, _: &Context) -> Page {
    let mut page = Page { note_at: vec2(165.0, REACH.y - 17.0), ..Page::default() };
    page.panel(rect(-REACH.x, -REACH.y, WIDTH, 2.0 * REACH.y));
    page.paint(logo);
    let list = rect(20.0 - REACH.x, -132.0, WIDTH - 40.0, 414.0);
    // A browser cannot play online, and its tab is closed from outside.
    let rows = if cfg!(target_arch = "wasm32") { 8 } else { 10 };
    let mut rows = (0..).map(|index| list.cell([1, rows], 7.0, index));
    let mut row = || rows.next().unwrap_or(list);
    let modes = [
        ("Race", Some(Mode::Race), "One to eight people, with a view each"),
        ("Elimination", Some(Mode::Elimination), "One screen for everyone: stay on it"),
        ("Time trial", Some(Mode::TimeTrial), "You, the clock and your ghost"),
        ("Championship", None, "Three cups of four races. Your progress is saved"),
    ];
    for (name, mode, note) in modes {
        page.button(name, row(), chooses(mode)).noted(note);
    }
    #[cfg(not(target_arch = "wasm32"))]
    page.button("Online", row(), opens(crate::menus::online::entrance))
        .noted("Race friends on other machines");
    let (name, note) = match cfg!(target_arch = "wasm32") {
        true => {
            ("Open a file", "A replay, a track, a vehicle or an effect. You can drop one here too")
        }
        false => ("Replays", "Races that you have saved"),
    };
    page.button(name, row(), files::chosen_from(files::replays, &[])).noted(note);
    page.button("Track editor", row(), edit_a_track)
        .noted("Draw a loop, and race it. It needs a mouse or a finger");
    page.button("Extras", row(), opens(extras::extras)).noted("Other games, and the tools");
    page.button("Settings", row(), opens(options::settings));
    #[cfg(not(target_arch = "wasm32"))]
    page.button("Quit", row(), super::quit);
    page
}

/// A track that came in a link is opened, since that is the way to keep it.
fn edit_a_track(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    let linked = Some(&*menus.plan.track).filter(|it| it.to_string_lossy().contains(link::MARK));
    menus.plan.seed = menus.plan.seed.wrapping_add(1);
    ctx.visit(menus.game.track_editor(linked, menus.plan.seed)?.into_scene()?);
    // It may save a track.
    menus.browsing.tracks = Default::default();
    Ok(())
}

/// With no mode, it chooses the championship.
fn chooses(mode: Option<Mode>) -> impl Act {
    move |menus: &mut Menus, ctx: &mut Context, _| {
        let plan = &mut menus.plan;
        (plan.mode, plan.cup, menus.browsing.championship) =
            (mode.unwrap_or_default(), None, mode.is_none());
        if plan.mode == Mode::TimeTrial {
            plan.players.truncate(1);
            plan.cars = None;
        }
        // Someone who is alone plays with whatever they chose with.
        if let [alone] = &mut plan.players[..] {
            let pad = ctx.input.events().iter().find_map(|event| match event {
                InputEvent::Pressed(Button::Pad(pad, _)) => Some(Device::Pad(*pad)),
                _ => None,
            });
            alone.device = pad.unwrap_or(Device::Keys(0));
        }
        menus.open(garage::garage);
        Ok(())
    }
}

fn logo(pen: &mut Pen) {
    let (left, top) = (26.0 - REACH.x, -REACH.y);
    for square in (0..66).filter(|square| (square / 3 + square % 3) % 2 == 0) {
        let (column, row) = ((square / 3) as f32, (square % 3) as f32);
        let corner = vec2(left + 2.0 + 12.0 * column - 1.5 * row, top + 128.0 + 8.0 * row);
        let slanted = [vec2(0.0, 0.0), vec2(12.0, 0.0), vec2(10.5, 8.0), vec2(-1.5, 8.0)];
        pen.polygon(slanted.map(|point| corner + point), CREAM.alpha(1.0 - column / 24.0));
    }
    for (drop, inks) in [(3.0, [ALARM.shaded(0.8), ALARM.shaded(0.8)]), (0.0, [SUN, CREAM])] {
        pen.headline("MICRO", vec2(left, top + 48.0) + drop, 58.0, inks[0], Align::Left);
        pen.headline("MACHINES", vec2(left - 2.0, top + 98.0) + drop, 51.5, inks[1], Align::Left);
    }
    pen.disc(vec2(left + 234.0, top + 47.0), 28.0, CREAM);
    pen.disc(vec2(left + 234.0, top + 47.0), 25.0, ALARM);
    pen.headline("3D", vec2(left + 234.5, top + 48.5), 28.0, INK.alpha(0.5), Align::Centre);
    pen.headline("3D", vec2(left + 233.0, top + 47.0), 28.0, CREAM, Align::Centre);
}
