//! The buffer between the window and the scripts.

use super::labels::Labels;
use super::pad::beyond_dead_zone;
use super::{Button, Key, PadAxis};
use glam::{UVec2, Vec2, uvec2};
use std::collections::BTreeMap;

/// The size of a picture that nobody has given one.
pub(crate) const DEFAULT_SIZE: UVec2 = uvec2(1280, 720);

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key or a button went down.
    Pressed(Button),
    /// A key or a button came up.
    Released(Button),
    /// A key typed or repeated this character, in the user's layout. Backspace types `'\u{8}'`.
    Typed(char),
    /// The pointer moved to this pixel, counted from the top left of the picture.
    CursorMoved(Vec2),
    /// The wheel turned by this many notches; away from the user is positive.
    Scrolled(f32),
    /// The window stopped receiving input.
    FocusLost,
    /// The pad with this number was plugged in.
    PadConnected(u8),
    /// It was unplugged, which releases its buttons and centres its axes.
    PadDisconnected(u8),
    /// One of its axes moved to this reading, which has had no dead zone cut out.
    PadMoved(u8, PadAxis, f32),
}

/// A buffer of input events, and what they leave held down.
///
/// Events wait here until a step has seen them, so a tap that is shorter than a frame reaches exactly
/// one step, as both a press and a release.
#[derive(Clone, Debug, Default)]
pub struct InputHandler {
    events: Vec<InputEvent>,
    down: Vec<Button>,
    cursor: Option<Vec2>,
    cursor_motion: Vec2,
    picture_size: Option<UVec2>,
    density: Option<f32>,
    touch: bool,
    /// The readings of each pad that is plugged in.
    pads: BTreeMap<u8, [f32; PadAxis::COUNT]>,
    labels: Labels,
}

impl InputHandler {
    /// Adds an event. A key's auto-repeat is dropped, and losing focus releases everything.
    ///
    /// A pad that is heard from counts as plugged in.
    pub fn push(&mut self, event: InputEvent) {
        if let InputEvent::Pressed(Button::Pad(pad, _)) | InputEvent::PadMoved(pad, ..) = event {
            self.push(InputEvent::PadConnected(pad));
        }
        self.touch &= !matches!(event, InputEvent::Pressed(Button::Pad(..)));
        match event {
            InputEvent::Pressed(button) if self.down.contains(&button) => return,
            InputEvent::Pressed(button) => self.down.push(button),
            InputEvent::Released(button) if !self.down.contains(&button) => return,
            InputEvent::Released(button) => self.down.retain(|&down| down != button),
            InputEvent::CursorMoved(to) => {
                self.cursor_motion += to - self.cursor.replace(to).unwrap_or(to);
            }
            InputEvent::Scrolled(_) | InputEvent::Typed(_) => {}
            InputEvent::FocusLost => {
                self.release_all(|_| true);
                self.pads.values_mut().for_each(|axes| axes.fill(0.0));
            }
            InputEvent::PadConnected(pad) if self.pads.contains_key(&pad) => return,
            InputEvent::PadConnected(pad) => _ = self.pads.insert(pad, Default::default()),
            InputEvent::PadDisconnected(pad) if !self.pads.contains_key(&pad) => return,
            InputEvent::PadDisconnected(pad) => {
                self.release_all(|button| matches!(button, Button::Pad(its, _) if its == pad));
                self.pads.remove(&pad);
            }
            InputEvent::PadMoved(pad, axis, value) => {
                self.move_axis(pad, axis, axis.limited(value))
            }
        }
        self.events.push(event);
    }

    fn release_all(&mut self, which: impl Fn(Button) -> bool) {
        let released = self.down.extract_if(.., |button| which(*button));
        self.events.extend(released.map(InputEvent::Released));
    }

    fn move_axis(&mut self, pad: u8, axis: PadAxis, value: f32) {
        self.pads.entry(pad).or_default()[axis as usize] = value;
        let [presses, releases] = axis.thresholds();
        for &(button, way) in axis.buttons() {
            if value * way >= presses {
                self.press(Button::Pad(pad, button));
            } else if value * way < releases {
                self.release(Button::Pad(pad, button));
            }
        }
    }

    /// Puts a key or a button down.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.push(InputEvent::Pressed(button.into()));
    }

    /// Lets a key or a button up.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.push(InputEvent::Released(button.into()));
    }

    /// Forgets the events that a step has seen. What is held stays held.
    pub fn clear(&mut self) {
        self.events.clear();
        self.cursor_motion = Vec2::ZERO;
    }

    /// The events since the last step, oldest first.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    /// Whether it is down, or was tapped since the last step.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        self.is_down(button) || self.pressed(button)
    }

    pub(super) fn is_down(&self, button: Button) -> bool {
        self.down.contains(&button)
    }

    /// Whether it went down since the last step.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&InputEvent::Pressed(button.into()))
    }

    /// Like [`pressed`](Self::pressed), and no step will see that press.
    pub(crate) fn take_press(&mut self, button: impl Into<Button>) -> bool {
        let press = InputEvent::Pressed(button.into());
        self.events.extract_if(.., |event| *event == press).count() > 0
    }

    /// Whether it came up since the last step.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&InputEvent::Released(button.into()))
    }

    /// What has been typed, or on a desktop pasted, since the last step.
    pub fn typed(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|event| match *event {
            InputEvent::Typed(typed) => Some(typed),
            _ => None,
        })
    }

    /// Types a text, one character at a time.
    pub fn type_text(&mut self, text: &str) {
        self.events.extend(text.chars().map(InputEvent::Typed));
    }

    /// Where a stick or a trigger is: 0 near its rest, and for a pad that is not plugged in.
    pub fn axis(&self, pad: u8, axis: PadAxis) -> f32 {
        self.pads.get(&pad).map_or(0.0, |axes| beyond_dead_zone(axes[axis as usize]))
    }

    /// The numbers of the pads that are plugged in, rising.
    pub fn pads(&self) -> impl ExactSizeIterator<Item = u8> + Clone {
        self.pads.keys().copied()
    }

    /// What is printed on a key of the user's keyboard, for a prompt: "Z" for `KeyW` on AZERTY, "Up", "Num 8".
    ///
    /// Until the layout is known, it is what an American keyboard has.
    pub fn label(&self, key: Key) -> &str {
        self.labels.of(key)
    }

    /// Notes what a key types with no modifier held. An `App` does this for the user's layout.
    pub fn set_label(&mut self, key: Key, typed: char) {
        self.labels.learn(key, typed);
    }

    /// Whether the window lost the focus since the last step.
    pub fn focus_lost(&self) -> bool {
        self.events.contains(&InputEvent::FocusLost)
    }

    /// The pointer's pixel, once it has been over the window.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// The size in pixels of the picture that the pointer moves over: 1280x720 until it is set.
    pub fn picture_size(&self) -> UVec2 {
        self.picture_size.unwrap_or(DEFAULT_SIZE)
    }

    /// Sets that size. An `App` keeps it the same as its window's.
    pub fn set_picture_size(&mut self, size: UVec2) {
        self.picture_size = Some(size);
    }

    /// Pixels to a point: 1 on an ordinary monitor, and about 3 on a phone.
    pub fn density(&self) -> f32 {
        self.density.unwrap_or(1.0)
    }

    /// Sets that density. An `App` keeps it the same as its window's.
    pub fn set_density(&mut self, density: f32) {
        self.density = Some(density);
    }

    /// Whether the user is playing by touch: they have touched the screen since they last used a key or a pad.
    pub fn is_touch(&self) -> bool {
        self.touch
    }

    pub(crate) fn set_touch(&mut self, touch: bool) {
        self.touch = touch;
    }

    /// The pointer's next place is not a motion from its last.
    pub(super) fn forget_cursor(&mut self) {
        self.cursor = None;
    }

    /// How many pixels the pointer moved since the last step.
    pub fn cursor_motion(&self) -> Vec2 {
        self.cursor_motion
    }

    /// How many notches the wheel turned since the last step.
    pub fn scroll(&self) -> f32 {
        let notches = |event: &InputEvent| match event {
            InputEvent::Scrolled(notches) => *notches,
            _ => 0.0,
        };
        self.events.iter().map(notches).sum()
    }
}
