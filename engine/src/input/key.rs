//! The names of keys and buttons.

use super::PadButton;
use crate::{Error, nearest_name};

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key by its place on the keyboard, under its W3C code: `KeyW` is Z on an AZERTY keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, reason = "the names are the W3C's")]
        pub enum Key { $($name),* }

        const NAMES: &[(&str, Key)] = &[$((stringify!($name), Key::$name)),*];
    };
}

keys! {
    ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Backspace Tab CapsLock
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight ContextMenu
    Insert Delete Home End PageUp PageDown PrintScreen ScrollLock Pause
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash
    Semicolon Quote Comma Period Slash
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}

impl Key {
    /// Its W3C code.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Key {
    type Err = Error;

    /// Reads a W3C code, in any letter case.
    fn from_str(text: &str) -> Result<Self, Error> {
        let known = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        known.map(|&(_, key)| key).ok_or_else(|| {
            let nearest = nearest_name(text, NAMES.iter().map(|(name, _)| *name));
            format!("unknown key {text:?}; did you mean {}?", nearest.unwrap_or_default()).into()
        })
    }
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The menu button.
    Right,
}

/// Anything that can be held down. A [`Key`] or a [`MouseButton`] is accepted wherever one is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On the pad with this number.
    Pad(u8, PadButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}
