//! The buffer between the window and the scripts.

use super::Button;
use glam::{UVec2, Vec2, uvec2};

/// The size of a picture that nobody has given one.
pub(crate) const DEFAULT_SIZE: UVec2 = uvec2(1280, 720);

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key or mouse button went down.
    Pressed(Button),
    /// A key or mouse button came up.
    Released(Button),
    /// The pointer moved to this pixel, counted from the top left of the picture.
    CursorMoved(Vec2),
    /// The wheel turned by this many notches; away from the user is positive.
    Scrolled(f32),
    /// The window stopped receiving input.
    FocusLost,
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
}

impl InputHandler {
    /// Adds an event. A key's auto-repeat is dropped, and losing focus releases everything.
    pub fn push(&mut self, event: InputEvent) {
        match event {
            InputEvent::Pressed(button) if self.down.contains(&button) => return,
            InputEvent::Pressed(button) => self.down.push(button),
            InputEvent::Released(button) if !self.down.contains(&button) => return,
            InputEvent::Released(button) => self.down.retain(|&down| down != button),
            InputEvent::CursorMoved(to) => {
                self.cursor_motion += to - self.cursor.replace(to).unwrap_or(to);
            }
            InputEvent::Scrolled(_) => {}
            InputEvent::FocusLost => {
                self.events.extend(self.down.drain(..).map(InputEvent::Released))
            }
        }
        self.events.push(event);
    }

    /// Puts a key or mouse button down.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.push(InputEvent::Pressed(button.into()));
    }

    /// Lets a key or mouse button up.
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
