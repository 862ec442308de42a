//! Which key or button does what.

use mm3d_engine::input::PadButton;
use mm3d_engine::prelude::*;
use serde::{Deserialize, Serialize};

/// How many people can share the keyboard.
pub const KEY_SETS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Accelerate,
    Brake,
    Left,
    Right,
    Fire,
    Rescue,
    Camera,
}

impl Control {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Accelerate, "Accelerate"),
        (Self::Brake, "Brake"),
        (Self::Left, "Left"),
        (Self::Right, "Right"),
        (Self::Fire, "Fire"),
        (Self::Rescue, "Rescue"),
        (Self::Camera, "Camera"),
    ];
}

/// Each list is in the order of [`Control::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "NamedBindings", into = "NamedBindings")]
pub struct Bindings {
    pub keys: [[Key; 7]; KEY_SETS],
    /// Every pad's. The left stick always steers, and a trigger that has no other use is a pedal.
    pub pad: [PadButton; 7],
}

impl Default for Bindings {
    /// The first two sets fire with Shift, which cheap keyboards never block.
    fn default() -> Self {
        use {Key::*, PadButton::*};
        Self {
            keys: [
                [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, ShiftRight, Space, KeyC],
                [KeyW, KeyS, KeyA, KeyD, ShiftLeft, KeyQ, KeyE],
                [KeyI, KeyK, KeyJ, KeyL, KeyH, KeyU, KeyO],
                [Numpad8, Numpad5, Numpad4, Numpad6, Numpad0, Numpad7, Numpad9],
            ],
            pad: [South, West, Left, Right, East, Select, North],
        }
    }
}

impl Bindings {
    /// The keys that run the game.
    pub const RESERVED: [Key; 4] = [Key::Escape, Key::Enter, Key::Backspace, Key::F12];

    /// Whether no car may have it. In a browser, Ctrl with W would also close the tab.
    pub fn is_reserved(key: Key) -> bool {
        use Key::*;
        let browsers = [ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight, F5, F11];
        Self::RESERVED.contains(&key) || cfg!(target_arch = "wasm32") && browsers.contains(&key)
    }

    /// The steering and the pedals on a touch screen, which hold the keys of one set.
    pub fn touch_controls(&self, set: usize, power_ups: bool) -> TouchControls {
        let key = |control: Control| self.keys[set][control as usize];
        let mut buttons = vec![("Go", key(Control::Accelerate)), ("Brake", key(Control::Brake))];
        buttons.extend(power_ups.then(|| ("Fire", key(Control::Fire))));
        let across = Some([Control::Left, Control::Right].map(key));
        TouchControls { across, buttons, ..TouchControls::default() }
    }

    pub fn uses(&self, key: Key) -> bool {
        self.keys.as_flattened().contains(&key)
    }

    /// Whatever had that key is given this control's old one, so that no key does two things.
    pub fn bind_key(&mut self, set: usize, control: Control, key: Key) {
        exchange(self.keys.as_flattened_mut(), set * Control::ALL.len() + control as usize, key);
    }

    pub fn bind_button(&mut self, control: Control, button: PadButton) {
        exchange(&mut self.pad, control as usize, button);
    }
}

fn exchange<T: Copy + PartialEq>(list: &mut [T], index: usize, new: T) {
    match list.iter().position(|&bound| bound == new) {
        Some(other) => list.swap(index, other),
        None => list[index] = new,
    }
}

/// [`Bindings`] as a file holds them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedBindings {
    keys: [[String; 7]; KEY_SETS],
    pad: [String; 7],
}

impl From<Bindings> for NamedBindings {
    fn from(Bindings { keys, pad }: Bindings) -> Self {
        Self {
            keys: keys.map(|set| set.map(|key| key.to_string())),
            pad: pad.map(|button| button.to_string()),
        }
    }
}

impl TryFrom<NamedBindings> for Bindings {
    type Error = Error;

    fn try_from(named: NamedBindings) -> Result<Self> {
        let mut bindings = Self::default();
        for (key, name) in
            bindings.keys.as_flattened_mut().iter_mut().zip(named.keys.as_flattened())
        {
            *key = name.parse()?;
        }
        for (button, name) in bindings.pad.iter_mut().zip(&named.pad) {
            *button = name.parse()?;
        }
        Ok(bindings)
    }
}
