//! What a script can ask of whoever runs its scene.

use super::Scene;
use crate::frame::Quality;

/// Something that a script asks of whoever runs its scene. It is done once the step is over.
#[derive(Debug)]
pub enum Request {
    /// End the program or, in a scene that is being visited, the visit.
    Quit,
    /// Leave this scene for another.
    ChangeScene(Box<Scene>),
    /// Keep this scene aside while another runs, and go on with it when that one quits.
    Visit(Box<Scene>),
    /// Keep a snapshot of the scene.
    Save,
    /// Go back to the snapshot that `Save` kept, if there is one.
    Rewind,
    /// Change how pictures are shown.
    Display(Display),
    /// Shake a pad.
    Rumble {
        /// Its number.
        pad: u8,
        /// From 0 to 1.
        strength: f32,
        /// For how long.
        seconds: f32,
    },
}

/// How an `App` shows its pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// Whether the window covers its monitor, with no border.
    pub fullscreen: bool,
    /// Whether frames wait for the monitor. It is a preference, which Wayland and lockstep runs ignore.
    pub vsync: bool,
    /// Without one, the `Governor` chooses.
    pub quality: Option<Quality>,
}

impl Default for Display {
    fn default() -> Self {
        Self { fullscreen: false, vsync: true, quality: None }
    }
}

/// The message that a scene's scripts hear, in its next step, when a visit that it made has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resumed;
