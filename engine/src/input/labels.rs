//! What is printed on each key.

use super::Key;

const NUMPAD_DIGITS: [&str; 10] =
    ["Num 0", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8", "Num 9"];

/// The labels that are known to be on the user's keyboard.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels(Vec<(Key, String)>);

impl Labels {
    pub fn learn(&mut self, key: Key, typed: char) {
        // The row of digits has them printed on it even where they need Shift.
        let varies = matches!(american(key).as_bytes(), [only] if !only.is_ascii_digit());
        if !varies || typed.is_control() || typed.is_whitespace() {
            return;
        }
        let capital = typed.to_uppercase();
        // The capital of the sharp s is two letters, and that of the micro sign looks like M.
        let label =
            if capital.len() == 1 && typed != 'µ' { capital.collect() } else { typed.into() };
        self.0.retain(|(known, _)| *known != key);
        self.0.push((key, label));
    }

    pub fn of(&self, key: Key) -> &str {
        self.0.iter().find(|(known, _)| *known == key).map_or(american(key), |(_, label)| label)
    }
}

fn american(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::CapsLock => "Caps Lock",
        Key::ShiftLeft => "Left Shift",
        Key::ShiftRight => "Right Shift",
        Key::ControlLeft => "Left Ctrl",
        Key::ControlRight => "Right Ctrl",
        Key::AltLeft => "Left Alt",
        Key::AltRight => "Right Alt",
        Key::MetaLeft => "Left Meta",
        Key::MetaRight => "Right Meta",
        Key::ContextMenu => "Menu",
        Key::PageUp => "Page Up",
        Key::PageDown => "Page Down",
        Key::PrintScreen => "Print Screen",
        Key::ScrollLock => "Scroll Lock",
        Key::Backquote => "`",
        Key::Minus => "-",
        Key::Equal => "=",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Backslash => "\\",
        Key::IntlBackslash => "<",
        Key::Semicolon => ";",
        Key::Quote => "'",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        Key::NumLock => "Num Lock",
        Key::NumpadAdd => "Num +",
        Key::NumpadSubtract => "Num -",
        Key::NumpadMultiply => "Num *",
        Key::NumpadDivide => "Num /",
        Key::NumpadDecimal => "Num .",
        Key::NumpadEnter => "Num Enter",
        _ if (Key::Numpad0..=Key::Numpad9).contains(&key) => {
            NUMPAD_DIGITS[key as usize - Key::Numpad0 as usize]
        }
        _ => {
            let bare = |prefix| key.name().strip_prefix(prefix);
            ["Arrow", "Key", "Digit"].into_iter().find_map(bare).unwrap_or(key.name())
        }
    }
}
