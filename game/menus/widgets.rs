//! The few kinds of thing that pages are made of.

use super::Menus;
use super::page::{Act, Item, Page, REACH, Rect, rect};
use crate::scripts::style::{CREAM, DIM, INK, Pen, SUN};
use clap::ValueEnum;
use mm3d_engine::prelude::*;

/// What a panel is made of, where it must hide the race.
pub const SLATE: Color = INK.alpha(0.94);
/// A button that is not selected.
pub const SLAB: Color = Color::hex(0x43384e);

/// The one after `value` or, for a `step` of -1, the one before. From the last, that is the first.
pub fn cycled<T: Clone + PartialEq>(values: &[T], value: &T, step: i32) -> T {
    let index = values.iter().position(|other| other == value).unwrap_or(0) as i32;
    values
        .get((index + step).rem_euclid(values.len().max(1) as i32) as usize)
        .unwrap_or(value)
        .clone()
}

pub fn cycle<T: ValueEnum + PartialEq>(value: &mut T, step: i32) {
    *value = cycled(T::value_variants(), value, step);
}

/// `all-but-player-one` as "All but player one".
pub fn name_of(value: impl ValueEnum) -> String {
    let name = value.to_possible_value().map(|value| value.get_name().replace('-', " "));
    let mut name = name.unwrap_or_default();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    name
}

pub fn on_or_off(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}

/// Fills an item, and gives its strong and its faint lettering.
pub fn ground(pen: &mut Pen, place: Rect, selected: bool) -> [Color; 2] {
    let Rect { corner, size } = place.grown(if selected { 2.0 } else { 0.0 });
    pen.rectangle(corner, size, (size.y / 2.0).min(14.0), if selected { SUN } else { SLAB });
    if selected { [INK, INK.alpha(0.72)] } else { [CREAM, DIM] }
}

/// What an item that closes its page does.
pub fn back(menus: &mut Menus, _: &mut Context, _: i32) -> Result {
    menus.close();
    Ok(())
}

impl Page {
    /// A page with a heading, and a way back for the mouse.
    pub fn titled(title: &str) -> Self {
        let (mut page, title) =
            (Self { note_at: vec2(0.0, REACH.y - 17.0), ..Self::default() }, title.to_owned());
        page.paint(move |pen| {
            let width = Font::BoldItalic.width(&title, 32.0) + 48.0;
            pen.pill(vec2(-width / 2.0, -REACH.y), vec2(width, 52.0), SLATE);
            pen.headline(&title, vec2(0.0, 26.0 - REACH.y), 32.0, SUN, Align::Centre);
        });
        page.button("Back", rect(-REACH.x, 6.0 - REACH.y, 100.0, 40.0), back);
        page.first = 1;
        page
    }

    pub fn panel(&mut self, place: Rect) {
        self.paint(move |pen| pen.rectangle(place.corner, place.size, 18.0, SLATE));
    }

    pub fn button(&mut self, text: &str, place: Rect, act: impl Act) -> &mut Item {
        let label = text.to_owned();
        let face = move |pen: &mut Pen, selected| {
            let ([ink, _], size) = (ground(pen, place, selected), (0.52 * place.size.y).min(24.0));
            pen.fitted(&label, place.centre(), [size, place.size.x - 18.0], ink, Align::Centre);
        };
        self.item(text, place, face, act)
    }

    /// A value with its name above it. Choosing it goes on to the next value.
    pub fn chip(
        &mut self,
        name: &str,
        value: impl ToString,
        place: Rect,
        act: impl Act,
    ) -> &mut Item {
        let (label, value) = (name.to_uppercase(), value.to_string());
        let face = move |pen: &mut Pen, selected| {
            let [ink, faint] = ground(pen, place, selected);
            pen.label(&label, place.at(0.5, 0.28), 12.0, faint, Align::Centre);
            pen.fitted(
                &value,
                place.at(0.5, 0.67),
                [20.0, place.size.x - 16.0],
                ink,
                Align::Centre,
            );
        };
        self.item(name, place, face, act)
    }

    /// A name, and a value between two arrows.
    pub fn setting(
        &mut self,
        name: &str,
        value: impl ToString,
        place: Rect,
        act: impl Act,
    ) -> &mut Item {
        let (label, value) = (name.to_owned(), value.to_string());
        let face = move |pen: &mut Pen, selected| {
            let [ink, faint] = ground(pen, place, selected);
            pen.label(&label, place.at(0.0, 0.5) + Vec2::X * 18.0, 19.0, ink, Align::Left);
            pen.fitted(
                &value,
                place.at(0.75, 0.5),
                [19.0, 0.34 * place.size.x],
                ink,
                Align::Centre,
            );
            for side in [-1.0, 1.0] {
                pen.arrow(place.at(0.75 + 0.205 * side, 0.5), Vec2::X * 8.0 * side, faint);
            }
        };
        let item = self.item(name, place, face, act);
        item.adjusts = true;
        item
    }
}
