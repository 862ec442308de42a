//! The keyboard's layout: which key is at each place, and what it types.

use crate::input::{InputHandler, Key};
use std::thread::JoinHandle;
use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, PhysicalKey};

pub fn key_at(place: PhysicalKey) -> Option<Key> {
    match place {
        PhysicalKey::Code(KeyCode::SuperLeft) => Some(Key::MetaLeft),
        PhysicalKey::Code(KeyCode::SuperRight) => Some(Key::MetaRight),
        // Winit names every other key as the W3C does.
        PhysicalKey::Code(code) => format!("{code:?}").parse().ok(),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// What an event's key types with no modifier held.
pub fn typed_by(event: &KeyEvent) -> Option<char> {
    let typed = |key: &keyboard::Key| match key {
        keyboard::Key::Character(text) => text.parse().ok(),
        keyboard::Key::Dead(accent) => *accent,
        _ => None,
    };
    cfg_select! {
        // A browser says only what was typed, and Shift changes all but a letter's name.
        target_arch = "wasm32" => typed(&event.logical_key).filter(|it: &char| it.is_alphabetic()),
        _ => {
            use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
            typed(&event.key_without_modifiers())
        }
    }
}

/// A question to the system about the whole layout, which winit tells only a key at a time, as each is pressed.
///
/// It is asked on another thread, because a Wayland desktop may have to start its X server to answer.
#[derive(Default)]
pub struct Layout(Option<JoinHandle<Answer>>);

/// What each key types, if the system can say.
type Answer = Option<Vec<(Key, char)>>;

impl Layout {
    pub fn ask(&mut self) {
        if self.0.is_none() {
            self.0 = std::thread::Builder::new().spawn(whole_layout).ok();
        }
    }

    /// Labels the keys, if the answer has come.
    pub fn report(&mut self, input: &mut InputHandler) {
        let answer = self.0.take_if(|asking| asking.is_finished());
        for (key, typed) in answer.and_then(|it| it.join().ok()?).unwrap_or_default() {
            input.set_label(key, typed);
        }
    }
}

#[cfg(target_os = "linux")]
fn whole_layout() -> Answer {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;
    use xkeysym::Keysym;

    /// X's code for the kernel's first key, and how many follow that take in all the letters and signs.
    const FIRST: u8 = 8;
    const COUNT: u8 = 96;

    let (server, _) = x11rb::connect(None).ok()?;
    let map = server.get_keyboard_mapping(FIRST, COUNT).ok()?.reply().ok()?;
    let symbols = map.keysyms.iter().step_by(usize::from(map.keysyms_per_keycode).max(1));
    let label = |(scancode, &symbol)| {
        let typed = match Keysym::new(symbol) {
            Keysym::dead_grave => '`',
            Keysym::dead_acute => '´',
            Keysym::dead_circumflex => '^',
            Keysym::dead_tilde => '~',
            Keysym::dead_diaeresis => '¨',
            other => other.key_char()?,
        };
        Some((key_at(PhysicalKey::from_scancode(scancode))?, typed))
    };
    Some((0..).zip(symbols).filter_map(label).collect())
}

#[cfg(not(target_os = "linux"))]
fn whole_layout() -> Answer {
    None
}
