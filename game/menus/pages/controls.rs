//! Changing which key or button does what.

use crate::controls::{Bindings, Control, KEY_SETS};
use crate::menus::Menus;
use crate::menus::page::{Page, REACH, rect};
use crate::scripts::style::{CREAM, DIM};
use mm3d_engine::input::{Button, InputEvent};
use mm3d_engine::prelude::*;

pub fn controls(menus: &Menus, ctx: &Context) -> Page {
    let (mut page, bindings) = (Page::titled("Keys and pads"), menus.game.settings().bindings);
    let sheet = rect(16.0 - REACH.x, 80.0 - REACH.y, 2.0 * REACH.x - 32.0, 460.0);
    let columns = KEY_SETS + 2;
    let cell =
        move |column: usize, row: usize| sheet.cell([columns, 9], 8.0, row * columns + column);
    page.panel(sheet.grown(16.0));
    page.paint(move |pen| {
        for set in 0..=KEY_SETS {
            let name =
                if set == KEY_SETS { "EVERY PAD".to_owned() } else { format!("KEYS {}", set + 1) };
            pen.label(&name, cell(set + 1, 0).centre(), 16.0, DIM, Align::Centre);
        }
        for ((_, name), row) in Control::ALL.into_iter().zip(1..) {
            pen.label(name, cell(0, row).at(0.08, 0.5), 20.0, CREAM, Align::Left);
        }
    });
    for ((control, _), row) in Control::ALL.into_iter().zip(1..) {
        for (set, column) in (0..KEY_SETS).map(Some).chain([None]).zip(1..) {
            let (label, note) = match set {
                _ if menus.browsing.rebinding == Some((set, control)) => {
                    ("Press...".to_owned(), "Esc leaves it as it is")
                }
                Some(set) => {
                    (ctx.input.label(bindings.keys[set][control as usize]).to_string(), "")
                }
                None => (
                    bindings.pad[control as usize].to_string(),
                    "The left stick always steers, and a trigger with no other use is a pedal",
                ),
            };
            page.button(&label, cell(column, row), move |menus: &mut Menus, _: &mut Context, _| {
                menus.browsing.rebinding = Some((set, control));
                Ok(())
            })
            .noted(note);
        }
    }
    page.button("Defaults", cell(columns - 1, 8), |menus: &mut Menus, _: &mut Context, _| {
        rebind(menus, |bindings| *bindings = Bindings::default());
        Ok(())
    });
    page.listener = Some(Box::new(listen));
    page
}

fn rebind(menus: &mut Menus, change: impl FnOnce(&mut Bindings)) {
    let mut settings = menus.game.settings();
    change(&mut settings.bindings);
    menus.game.saves().change_settings(settings);
}

/// While a control waits, the next press is its. One that cannot be leaves it as it is.
fn listen(menus: &mut Menus, ctx: &mut Context) -> Result<bool> {
    let Some((set, control)) = menus.browsing.rebinding else { return Ok(false) };
    let press = ctx.input.events().iter().find_map(|event| match event {
        InputEvent::Pressed(button) => Some(*button),
        _ => None,
    });
    use PadButton::{Start, StickDown, StickLeft, StickRight, StickUp};
    match (press, set) {
        (None | Some(Button::Pad(_, StickUp | StickDown | StickLeft | StickRight)), _) => {
            return Ok(true);
        }
        (Some(Button::Key(key)), Some(set)) if !Bindings::is_reserved(key) => {
            rebind(menus, |bindings| bindings.bind_key(set, control, key));
        }
        (Some(Button::Pad(_, button)), None) if button != Start => {
            rebind(menus, |bindings| bindings.bind_button(control, button));
        }
        _ => {}
    }
    menus.browsing.rebinding = None;
    Ok(true)
}
