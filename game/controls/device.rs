//! What one person holds.

use super::{Bindings, CONFIRM, Command, Control, KEY_SETS, RACE_KEYS, pressed};
use compact_str::{CompactString, CompactStringExt, ToCompactString, format_compact};
use mm3d_engine::input::{Button, PadAxis, PadButton};
use mm3d_engine::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// One of the [`KEY_SETS`].
    Keys(usize),
    Pad(u8),
    /// For someone who plays alone: every set of keys and every pad.
    Anything,
}

impl Device {
    /// For people who have not chosen: the sets of keys, and then pads.
    pub fn for_people(count: usize) -> Vec<Self> {
        let nth = |index: usize| match index.checked_sub(KEY_SETS) {
            Some(pad) => Self::Pad(pad as u8),
            None => Self::Keys(index),
        };
        (0..count).map(nth).collect()
    }

    /// Each set of keys, and each pad that is plugged in.
    pub fn all(input: &InputHandler) -> impl Iterator<Item = Self> {
        (0..KEY_SETS).map(Self::Keys).chain(input.pads().map(Self::Pad))
    }

    pub fn includes(self, other: Self) -> bool {
        self == other || self == Self::Anything
    }

    /// The sets of keys and the pads that it stands for.
    pub fn each(self, input: &InputHandler) -> impl Iterator<Item = Self> {
        Self::all(input).filter(move |&other| self.includes(other))
    }

    /// For [`Anything`](Self::Anything), the first set's.
    pub fn button(self, bindings: &Bindings, control: Control) -> Button {
        match self {
            Self::Keys(set) => bindings.keys[set][control as usize].into(),
            Self::Pad(pad) => Button::Pad(pad, bindings.pad[control as usize]),
            Self::Anything => Self::Keys(0).button(bindings, control),
        }
    }

    /// What is printed on that key or button.
    pub fn label(
        self,
        input: &InputHandler,
        bindings: &Bindings,
        control: Control,
    ) -> CompactString {
        match self.button(bindings, control) {
            Button::Key(key) => input.label(key).to_compact_string(),
            _ => bindings.pad[control as usize].to_compact_string(),
        }
    }

    /// A short name for the four keys that drive, or for the pad.
    pub fn name(self, input: &InputHandler, bindings: &Bindings) -> CompactString {
        if let Self::Pad(pad) = self {
            return format_compact!("Pad {}", u32::from(pad) + 1);
        }
        let keys = [Control::Accelerate, Control::Left, Control::Brake, Control::Right];
        let labels = keys.map(|control| self.label(input, bindings, control));
        let on_numpad = labels.iter().map(|label| label.strip_prefix("Num "));
        match on_numpad.collect::<Option<CompactString>>() {
            _ if labels == ["Up", "Left", "Down", "Right"] => "Arrows".into(),
            Some(digits) => format_compact!("Num {digits}"),
            None if labels.iter().all(|label| label.chars().count() == 1) => {
                labels.concat_compact()
            }
            None => labels.join_compact(" "),
        }
    }

    pub fn pressed(self, input: &InputHandler, bindings: &Bindings, control: Control) -> bool {
        self.each(input).any(|device| input.pressed(device.button(bindings, control)))
    }

    pub fn command(self, input: &InputHandler, bindings: &Bindings) -> Command {
        let amount = |control| {
            let amounts = self.each(input).map(|device| device.amount(input, bindings, control));
            amounts.fold(0.0, f32::max)
        };
        // The brake wins, so that nobody has to let go of the accelerator to use it.
        let brake = amount(Control::Brake);
        let throttle = if brake > 0.0 { -brake } else { amount(Control::Accelerate) };
        Command {
            rescue: self.pressed(input, bindings, Control::Rescue),
            fire: amount(Control::Fire) > 0.0,
            ..Command::new(throttle, amount(Control::Right) - amount(Control::Left))
        }
    }

    /// How far a control is pushed, up to 1.
    fn amount(self, input: &InputHandler, bindings: &Bindings, control: Control) -> f32 {
        let held = f32::from(input.held(self.button(bindings, control)));
        let Self::Pad(pad) = self else { return held };
        let pedal = |axis, button| match bindings.pad.contains(&button) {
            true => 0.0,
            false => input.axis(pad, axis),
        };
        held.max(match control {
            Control::Accelerate => pedal(PadAxis::RightTrigger, PadButton::RightTrigger),
            Control::Brake => pedal(PadAxis::LeftTrigger, PadButton::LeftTrigger),
            Control::Left => -input.axis(pad, PadAxis::LeftX),
            Control::Right => input.axis(pad, PadAxis::LeftX),
            _ => 0.0,
        })
    }
}

/// What anyone has asked of a menu in this step. These keys and buttons cannot be changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nudge {
    /// To the right and downward.
    pub way: IVec2,
    /// The same, of what is being held down.
    pub held: IVec2,
    pub accept: bool,
    pub back: bool,
    /// Opens and closes the pause menu.
    pub pause: bool,
}

impl Nudge {
    pub fn read(input: &InputHandler) -> Self {
        use PadButton::*;
        let on_a_pad = |test: fn(&InputHandler, Button) -> bool, buttons: &[PadButton]| {
            input.pads().any(|pad| buttons.iter().any(|&it| test(input, Button::Pad(pad, it))))
        };
        let way = |test: fn(&InputHandler, Button) -> bool| {
            let towards = |keys: &[Key], buttons: [PadButton; 2]| {
                let on_keys = keys.iter().any(|&key| test(input, key.into()));
                i32::from(on_keys || on_a_pad(test, &buttons))
            };
            IVec2::new(
                towards(RACE_KEYS.right, [Right, StickRight])
                    - towards(RACE_KEYS.left, [Left, StickLeft]),
                towards(RACE_KEYS.back, [Down, StickDown])
                    - towards(RACE_KEYS.forward, [Up, StickUp]),
            )
        };
        let escape = input.pressed(Key::Escape);
        Self {
            way: way(InputHandler::pressed),
            held: way(InputHandler::held),
            accept: pressed(input, CONFIRM) || on_a_pad(InputHandler::pressed, &[South, Start]),
            back: escape
                || input.pressed(MouseButton::Right)
                || on_a_pad(InputHandler::pressed, &[East]),
            pause: escape || on_a_pad(InputHandler::pressed, &[Start]),
        }
    }
}
