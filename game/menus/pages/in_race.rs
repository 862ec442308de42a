//! The pages over a race that people are playing: paused, and over.

use super::{cups, garage, opens, options, title, tracks};
use crate::menus::Menus;
use crate::menus::page::{Act, Page, Rect, rect};
use crate::menus::widgets::cycled;
use crate::scripts::style::{ALARM, CREAM, SUN};
use mm3d_engine::prelude::*;
use std::path::PathBuf;

pub type Choices = Vec<(&'static str, Box<dyn Act>)>;

fn lay_out(page: &mut Page, choices: Choices, place: Rect, grid: [usize; 2]) {
    for (index, (name, act)) in choices.into_iter().enumerate() {
        page.button(name, place.cell(grid, 9.0, index), act);
    }
}

fn restart(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    menus.restart(ctx)
}

pub fn save_replay(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    let path = menus.game.saves().keep_replay(&menus.replay(ctx.scene)?)?;
    menus.tell(format!("Saved as {}", path.file_stem().unwrap_or_default().display()));
    Ok(())
}

fn watch_replay(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    ctx.visit(menus.game.watch(&menus.replay(ctx.scene)?, 0)?);
    Ok(())
}

fn main_menu(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    menus.leave_for(ctx, &[title])
}

pub fn paused(menus: &Menus, _: &Context) -> Page {
    let mut page = Page::default();
    if let Some(pad) = menus.outing.as_ref().and_then(|outing| outing.unplugged.first()) {
        let text = format!("Pad {} is unplugged. Plug it in again", u32::from(*pad) + 1);
        page.paint(move |pen| pen.banner(&text, vec2(0.0, -268.0), 26.0, [CREAM, ALARM]));
    }
    let resume = |menus: &mut Menus, ctx: &mut Context, _| {
        menus.resume(ctx);
        Ok(())
    };
    #[cfg_attr(target_arch = "wasm32", expect(unused_mut))]
    let mut choices: Choices = vec![
        ("Resume", Box::new(resume)),
        ("Restart", Box::new(restart)),
        ("Save replay", Box::new(save_replay)),
        ("Settings", Box::new(opens(options::settings))),
        ("Main menu", Box::new(main_menu)),
    ];
    #[cfg(not(target_arch = "wasm32"))]
    if menus.is_online() {
        choices.splice(4.., crate::menus::online::choices_during(menus));
        choices.retain(|(name, _)| *name != "Restart");
    } else {
        choices.push(("Quit", Box::new(super::quit)));
    }
    let (rows, heading) =
        (choices.len(), if menus.is_online() { "Still racing" } else { "Paused" });
    page.panel(rect(-180.0, -230.0, 360.0, 460.0));
    page.paint(move |pen| pen.headline(heading, vec2(0.0, -180.0), 50.0, SUN, Align::Centre));
    lay_out(&mut page, choices, rect(-150.0, -130.0, 300.0, 336.0), [1, rows]);
    page
}

pub fn results(menus: &Menus, _: &Context) -> Page {
    let mut page = Page { over_the_hud: true, ..Page::default() };
    let standings = |menus: &mut Menus, ctx: &mut Context, _| {
        menus.leave_for(ctx, &[title, cups::cups, cups::standings])
    };
    let next_track = |menus: &mut Menus, ctx: &mut Context, _| {
        let names: Vec<PathBuf> =
            menus.game.catalogue.tracks().into_iter().map(Into::into).collect();
        menus.plan.track = cycled(&names, &menus.plan.track, 1);
        menus.start(ctx)
    };
    let choose = |menus: &mut Menus, ctx: &mut Context, _| {
        menus.leave_for(ctx, &[title, garage::garage, tracks::tracks])
    };
    let mut choices: Choices = match menus.plan.cup {
        Some(_) => vec![("Continue", Box::new(standings))],
        None => vec![
            ("Race again", Box::new(restart)),
            ("Next track", Box::new(next_track)),
            ("Choose track", Box::new(choose)),
        ],
    };
    choices.push(("Watch replay", Box::new(watch_replay)));
    choices.push(("Save replay", Box::new(save_replay)));
    choices.push(("Main menu", Box::new(main_menu)));
    #[cfg(not(target_arch = "wasm32"))]
    if menus.is_online() {
        choices = crate::menus::online::choices_after(menus);
    }
    let columns = choices.len().div_ceil(2);
    let place = rect(-290.0, 196.0, 580.0, 93.0);
    page.panel(place.grown(10.0));
    lay_out(&mut page, choices, place, [columns, 2]);
    page
}
