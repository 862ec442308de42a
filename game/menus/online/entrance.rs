//! The page on which a player says who they are, and hosts or joins.

use super::{Online, Terms, sentence};
use crate::controls::Nudge;
use crate::menus::Menus;
use crate::menus::page::{Page, Rect, rect};
use crate::menus::widgets::{cycled, ground};
use crate::online::messages::{LONGEST_NAME, plain};
use crate::online::{Party, listening_address, resolve};
use crate::saves::Contact;
use crate::scripts::style::{ALARM, CREAM, DIM, Pen, SUN};
use mm3d_engine::prelude::*;

/// A line of text that can be typed in.
#[derive(Clone, Copy)]
struct Field {
    name: &'static str,
    /// What stands in it while it is empty.
    blank: &'static str,
    note: &'static str,
    longest: usize,
    text: fn(&mut Online) -> &mut String,
}

const FIELDS: [Field; 4] = [
    Field {
        name: "Your name",
        blank: "Player",
        note: "What the others see",
        longest: LONGEST_NAME,
        text: |online| &mut online.contact.get_or_insert_default().name,
    },
    Field {
        name: "Password",
        blank: "None",
        note: "If the host sets one, everyone types the same",
        longest: 64,
        text: |online| &mut online.password,
    },
    Field {
        name: "Port",
        blank: "4747",
        note: "Friends must be able to reach this UDP port. ADDRESS:PORT listens on one address only",
        longest: 64,
        text: |online| &mut online.contact.get_or_insert_default().port,
    },
    Field {
        name: "Address",
        blank: "As the host's lobby shows it",
        note: "Type it, or paste it with Ctrl+V",
        longest: 128,
        text: |online| &mut online.contact.get_or_insert_default().address,
    },
];

/// What has been typed, or until then what was last used.
fn contact(menus: &Menus) -> Contact {
    menus.online.contact.clone().unwrap_or_else(|| menus.game.saves().contact())
}

pub fn entrance(menus: &Menus, _: &Context) -> Page {
    let mut page = Page::titled("Online");
    let mut online = Online { contact: Some(contact(menus)), ..menus.online.clone() };
    let (top, below) = (rect(-400.0, -226.0, 800.0, 116.0), rect(-400.0, -94.0, 800.0, 316.0));
    page.panel(top);
    let halves = [0, 1].map(|index| below.cell([2, 1], 16.0, index));
    let row = |half: Rect, y, height| rect(half.corner.x + 22.0, y, half.size.x - 44.0, height);
    for (index, field) in FIELDS.iter().enumerate() {
        let place = row(halves[index % 2], if index < 2 { -202.0 } else { 46.0 }, 68.0);
        add_field(&mut page, field, (field.text)(&mut online), place);
    }
    let headings = [
        ("Host a race", "You choose the track and the rules.\nUp to seven friends join you."),
        ("Join a race", "Ask the host for the address.\nThere is no account, and no service."),
    ];
    for (half, (heading, text)) in halves.into_iter().zip(headings) {
        page.panel(half);
        page.paint(move |pen| {
            pen.headline(heading, half.at(0.5, 0.13), 30.0, SUN, Align::Centre);
            pen.label(text, half.at(0.5, 0.26), 17.0, DIM, Align::Centre);
        });
    }
    if let Some(why) = &online.parting {
        let place = row(halves[1], -28.0, 66.0);
        let text = Font::Bold.wrap(why, 16.0, place.size.x - 16.0);
        let first = place.centre() - Vec2::Y * 11.0 * (text.lines().count() as f32 - 1.0);
        page.paint(move |pen| {
            pen.rectangle(place.corner, place.size, 14.0, ALARM);
            pen.label(&text, first, 16.0, CREAM, Align::Centre);
        });
    }
    page.button("Host", row(halves[0], 134.0, 64.0), |menus: &mut Menus, _: &mut Context, _| {
        enter(menus, true)
    });
    page.button("Join", row(halves[1], 134.0, 64.0), |menus: &mut Menus, _: &mut Context, _| {
        enter(menus, false)
    });
    page.listener = Some(Box::new(listen));
    page
}

fn add_field(page: &mut Page, &Field { name, blank, note, .. }: &Field, text: &str, place: Rect) {
    let text = if name == "Password" { "*".repeat(text.chars().count()) } else { text.to_owned() };
    let label = name.to_uppercase();
    let face = move |pen: &mut Pen, selected| {
        let ([ink, faint], width) = (ground(pen, place, selected), place.size.x - 36.0);
        let [above, line] = [0.26, 0.66].map(|y| place.at(0.0, y) + Vec2::X * 16.0);
        pen.label(&label, above, 12.0, faint, Align::Left);
        match text.as_str() {
            "" => pen.label(blank, line + Vec2::X * 5.0, 20.0, faint.alpha(0.45), Align::Left),
            text => pen.fitted(text, line, [22.0, width], ink, Align::Left),
        }
        if selected {
            let end = line + vec2(Font::Bold.width(&text, 22.0).min(width) + 1.0, -12.0);
            pen.rectangle(end, vec2(2.0, 24.0), 0.0, ink);
        }
    };
    page.item(name, place, face, |_: &mut Menus, _: &mut Context, _| Ok(())).noted(note);
}

/// In a field, letters are typed and do not steer, and Enter or Tab goes on.
fn listen(menus: &mut Menus, ctx: &mut Context) -> Result<bool> {
    let used = type_in(menus, ctx)?;
    if ctx.input.pressed(Key::Tab) {
        let order = ["Your name", "Password", "Port", "Host", "Address", "Join"];
        let back = ctx.input.held(Key::ShiftLeft) || ctx.input.held(Key::ShiftRight);
        let next = cycled(&order, &menus.selected().unwrap_or("Join"), if back { -1 } else { 1 });
        menus.select(menus.place_of(next));
    }
    Ok(used)
}

fn type_in(menus: &mut Menus, ctx: &mut Context) -> Result<bool> {
    let Some(index) = FIELDS.iter().position(|field| menus.selected() == Some(field.name)) else {
        return Ok(false);
    };
    let (Field { text, longest, .. }, mut typed) = (FIELDS[index], false);
    for letter in ctx.input.typed() {
        menus.online.contact = Some(contact(menus));
        let text = text(&mut menus.online);
        match letter {
            '\u{8}' | '\u{7f}' => _ = text.pop(),
            _ => *text = plain(&format!("{text}{letter}"), longest),
        }
        typed |= !letter.is_control();
    }
    let accept = Nudge::read(ctx.input).accept;
    match index {
        0 | 1 if accept => menus.select(menus.place_of(FIELDS[index + 1].name)),
        _ if accept => enter(menus, index == 2)?,
        _ => {}
    }
    let steering = [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD];
    let lettering = steering.into_iter().any(|key| ctx.input.held(key) || ctx.input.pressed(key));
    Ok(typed || accept || lettering)
}

fn enter(menus: &mut Menus, as_host: bool) -> Result {
    let (contact, password) = (contact(menus), &menus.online.password);
    let terms = Terms { name: contact.name.trim().to_owned(), ..Terms::default() };
    let people = terms.people(&menus.plan);
    let party = match as_host {
        true => listening_address(&contact.port).and_then(|it| Party::host(it, password, people)),
        false => resolve(&contact.address).and_then(|it| Party::join(it, password, people)),
    };
    let party = party.map_err(|cause| sentence(&cause.to_string()))?;
    menus.game.saves().keep_contact(&contact);
    menus.enter_party(party, terms);
    Ok(())
}
