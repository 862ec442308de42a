//! Who is playing, and in what.

use super::{cups, opens, tracks};
use crate::controls::{Control, Device};
use crate::formats::Catalogue;
use crate::menus::page::{Exhibit, Page, REACH, Rect, rect};
use crate::menus::widgets::{SLAB, SLATE, back, cycled};
use crate::menus::{Menus, Player};
use crate::rules::{Livery, MAX_CARS, Mode, RaceCard};
use crate::scripts::sounds::{Cue, cue};
use crate::scripts::style::{CREAM, DIM, INK, Pen, SUN, ink_on};
use mm3d_engine::input::Button;
use mm3d_engine::prelude::*;
use std::path::PathBuf;

const HEADER: f32 = 34.0;
const NAMEPLATE: f32 = 46.0;

pub fn garage(menus: &Menus, ctx: &Context) -> Page {
    let players = &menus.plan.players;
    let open = players.len() < room(menus);
    let mut page = Page::titled(if open { "Who is racing?" } else { "Choose a vehicle" });
    let place = rect(-130.0, REACH.y - 50.0, 260.0, 50.0);
    match menus.browsing.championship {
        _ if menus.is_online() => page.button("Continue", place, back),
        true => page.button("Continue", place, cups::enter),
        false => page.button("Continue", place, opens(tracks::tracks)),
    };

    let free = |device| players.iter().all(|player| player.device != device);
    let invites = open && Device::all(ctx.input).any(free);
    if open && !invites {
        page.items[1].noted("Plug in a pad for another player");
        page.note_at = vec2(0.0, REACH.y - 84.0);
    }
    let count = players.len() + usize::from(invites);
    let grid = [count.min(4), count.div_ceil(4)];
    let width = (400.0 * grid[0] as f32).min(2.0 * REACH.x);
    let card = |index| {
        rect(-width / 2.0, 64.0 - REACH.y, width, if open == invites { 476.0 } else { 430.0 })
            .cell(grid, 12.0, index)
    };
    (0..players.len()).for_each(|index| player(&mut page, menus, ctx, index, card(index)));
    if invites {
        invitation(&mut page, menus, ctx, card(players.len()));
    }
    page.listener = Some(Box::new(listen));
    page
}

/// How many people the mode takes.
fn room(menus: &Menus) -> usize {
    if menus.plan.mode == Mode::TimeTrial { 1 } else { MAX_CARS }
}

fn player(page: &mut Page, menus: &Menus, ctx: &Context, index: usize, card: Rect) {
    let (Player { device, vehicle }, settings) =
        (&menus.plan.players[index], menus.game.settings());
    let (people, tall) = (menus.plan.players.len(), card.size.y > 300.0);
    let height = if tall { 0.42 * card.size.y } else { card.size.y - HEADER - NAMEPLATE };
    let window = Rect { corner: card.corner + Vec2::Y * HEADER, size: card.size.with_y(height) };
    let below = Rect { corner: window.at(0.0, 1.0), size: card.size - Vec2::Y * (HEADER + height) };
    let offline = (index + 1, RaceCard::name(index + 1, people));
    let (number, name) = menus.in_the_lobby(index).unwrap_or(offline);
    page.exhibits.push(Exhibit { rect: window.grown(0.5), vehicle: vehicle.clone(), number });

    let paint = Livery::new(number, settings.colour_blind).paint;
    let hands = device.name(ctx.input, &settings.bindings);
    let (title, blurb, ratings) = match menus.game.catalogue.vehicle(vehicle) {
        Ok(vehicle) => (vehicle.name.clone(), vehicle.blurb.clone(), vehicle.ratings().to_vec()),
        Err(error) => (vehicle.display().to_string(), error.to_string(), Vec::new()),
    };
    page.paint(move |pen| {
        // The corners that meet the window are square.
        pen.rectangle(card.corner, card.size.with_y(HEADER), 14.0, paint);
        pen.rectangle(card.corner + Vec2::Y * 16.0, card.size.with_y(HEADER - 16.0), 0.0, paint);
        pen.rectangle(below.corner, below.size, 14.0, INK);
        pen.rectangle(below.corner, below.size.with_y(16.0), 0.0, INK);
        let (line, ink) = (card.corner + Vec2::Y * HEADER / 2.0, ink_on(paint));
        let size = 20f32.min(20.0 * (card.size.x - 100.0) / Font::Bold.width(&name, 20.0));
        pen.headline(&name, line + Vec2::X * 14.0, size, ink, Align::Left);
        let right = line + Vec2::X * (card.size.x - 14.0);
        pen.fitted(&hands, right, [15.0, card.size.x - 120.0], ink, Align::Right);
        let plate = below.at(0.5, 0.0) + Vec2::Y * NAMEPLATE / 2.0;
        pen.fitted(&title, plate, [24.0, card.size.x - 96.0], SUN, Align::Centre);
        if tall {
            particulars(pen, below.grown(-16.0), &blurb, &ratings);
        }
    });
    for (side, name) in [(-1, "Vehicle before"), (1, "Next vehicle")] {
        let centre =
            below.at(0.5, 0.0) + vec2(side as f32 * (card.size.x / 2.0 - 25.0), NAMEPLATE / 2.0);
        let face = move |pen: &mut Pen, selected| {
            pen.disc(centre, 16.0, if selected { SUN } else { SLAB });
            pen.arrow(centre, Vec2::X * 8.0 * side as f32, if selected { INK } else { CREAM });
        };
        let act = move |menus: &mut Menus, _: &mut Context, _| {
            change_vehicle(menus, index, side);
            Ok(())
        };
        page.item(name, Rect { corner: centre - 21.0, size: Vec2::splat(42.0) }, face, act);
    }
}

fn particulars(pen: &mut Pen, place: Rect, blurb: &str, ratings: &[(&str, f32)]) {
    let text = Font::Bold.wrap(blurb, 14.0, place.size.x);
    pen.label(&text, place.at(0.5, 0.0) + Vec2::Y * 38.0, 14.0, DIM, Align::Centre);
    for (&(name, share), row) in ratings.iter().rev().zip(0u8..) {
        let left = place.at(0.0, 1.0) - Vec2::Y * (6.0 + 23.0 * f32::from(row));
        let (bar, size) = (left + vec2(96.0, -5.0), vec2(place.size.x - 96.0, 10.0));
        pen.fitted(name, left, [14.0, 90.0], CREAM, Align::Left);
        pen.pill(bar, size, SLAB);
        pen.pill(bar, size.with_x(size.y.lerp(size.x, share)), SUN);
    }
}

fn invitation(page: &mut Page, menus: &Menus, ctx: &Context, card: Rect) {
    let bindings = menus.game.settings().bindings;
    let free = |device: &Device| menus.plan.players.iter().all(|player| player.device != *device);
    let keys =
        Device::all(ctx.input).filter(|device| matches!(device, Device::Keys(_))).filter(free);
    let row = |keys: Device| {
        (keys.label(ctx.input, &bindings, Control::Accelerate), keys.name(ctx.input, &bindings))
    };
    let pad = (bindings.pad[Control::Accelerate as usize].to_string().into(), "a pad".into());
    let rows: Vec<_> = keys.map(row).chain([pad]).collect();
    page.paint(move |pen| {
        let pitch = (card.size.y / 7.5).min(42.0);
        let top = card.centre() - Vec2::Y * pitch * (rows.len() as f32 + 1.0) / 2.0;
        pen.rectangle(card.corner, card.size, 14.0, SLATE.alpha(0.75));
        pen.headline("Press to join", top, 24.0, SUN, Align::Centre);
        for ((key, name), row) in rows.iter().zip(1u8..) {
            let at = top + Vec2::Y * (pitch * f32::from(row) + 4.0);
            pen.rectangle(at + vec2(-92.0, -13.0), vec2(72.0, 26.0), 7.0, CREAM);
            pen.fitted(key, at - Vec2::X * 56.0, [16.0, 64.0], INK, Align::Centre);
            pen.fitted(name, at - Vec2::X * 8.0, [16.0, 108.0], CREAM, Align::Left);
        }
        let last = top + Vec2::Y * (pitch * (rows.len() as f32 + 1.0) + 4.0);
        pen.label("Brake to leave", last, 14.0, DIM, Align::Centre);
    });
}

fn change_vehicle(menus: &mut Menus, index: usize, step: i32) {
    let catalogue = if menus.is_guest() { &Catalogue::default() } else { &menus.game.catalogue };
    let names: Vec<PathBuf> = catalogue.vehicles().into_iter().map(Into::into).collect();
    let vehicle = cycled(&names, &menus.plan.players[index].vehicle, step);
    menus.plan.choose_vehicle(index, vehicle);
}

/// Everyone works their own card, with the keys that they will drive with.
fn listen(menus: &mut Menus, ctx: &mut Context) -> Result<bool> {
    let (input, bindings) = (ctx.input, menus.game.settings().bindings);
    let (mut heard, players) = (None, &mut menus.plan.players);
    let gone = |player: &Player| Device::all(input).all(|device| device != player.device);
    if let Some(seat) = players.iter().position(gone) {
        // Whoever's pad has been unplugged leaves, unless nobody else is left.
        match players.len() {
            1 => players[0].device = Device::Keys(0),
            _ => _ = players.remove(seat),
        }
        menus.lay_out_again();
    }
    for device in Device::all(input) {
        let on_pad = |buttons: &[PadButton]| match device {
            Device::Pad(pad) => {
                buttons.iter().any(|&button| input.pressed(Button::Pad(pad, button)))
            }
            _ => false,
        };
        let pressed = |control| device.pressed(input, &bindings, control);
        let step = i32::from(pressed(Control::Right) || on_pad(&[PadButton::StickRight]))
            - i32::from(pressed(Control::Left) || on_pad(&[PadButton::StickLeft]));
        let joins = pressed(Control::Accelerate) || on_pad(&[PadButton::South, PadButton::Start]);
        let (room, players) = (room(menus), &mut menus.plan.players);
        let (seat, alone) = (players.iter().position(|it| it.device == device), players.len() == 1);
        match seat {
            None if joins && players.len() < room => {
                let vehicle = players[0].vehicle.clone();
                players.push(Player { device, vehicle });
                heard = Some(Cue::Join);
            }
            Some(seat)
                if !alone
                    && (pressed(Control::Brake) || (seat > 0 && on_pad(&[PadButton::East]))) =>
            {
                players.remove(seat);
                heard = Some(Cue::MenuBack);
            }
            _ if step != 0 && (seat.is_some() || alone) => {
                change_vehicle(menus, seat.unwrap_or(0), step);
                heard = Some(Cue::MenuMove);
            }
            // Only the first player's pad moves everyone on.
            Some(1..) if on_pad(&[PadButton::South]) => heard = Some(Cue::MenuMove),
            _ => {}
        }
    }
    heard.map_or(Ok(()), |heard| cue(ctx.scene, heard, None))?;
    let nudge = crate::controls::Nudge::read(input);
    let pointing = input.cursor_motion() != Vec2::ZERO || input.pressed(MouseButton::Left);
    if nudge.accept {
        // Wherever the pointer has strayed, this means Continue.
        menus.select(Some(1));
    }
    Ok(heard.is_some() || !(nudge.accept || nudge.back || pointing))
}
