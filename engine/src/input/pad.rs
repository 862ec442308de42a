//! Game pads: their buttons, their axes and their numbers.

use crate::{Error, unknown};

/// A stick or a trigger reads 0 until it is this far from rest, because worn ones never quite centre.
const DEAD_ZONE: f32 = 0.15;
/// An axis presses its button beyond the first and releases it below the second, so that it cannot chatter.
const STICK_THRESHOLDS: [f32; 2] = [0.6, 0.4];
const TRIGGER_THRESHOLDS: [f32; 2] = [0.35, 0.25];

/// A button of a pad, by its place: `South` is the lowest of the four on the right, whatever is printed on it.
///
/// `Up` to `Right` are the cross. `StickUp` to `StickRight` follow the left stick, and the triggers their axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each name is a place")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
    Up,
    Down,
    Left,
    Right,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
}

impl PadButton {
    /// Every button.
    #[rustfmt::skip]
    pub const ALL: [Self; 18] = [
        Self::South, Self::East, Self::West, Self::North,
        Self::LeftShoulder, Self::RightShoulder, Self::LeftTrigger, Self::RightTrigger,
        Self::Start, Self::Select, Self::Up, Self::Down, Self::Left, Self::Right,
        Self::StickUp, Self::StickDown, Self::StickLeft, Self::StickRight,
    ];
}

impl std::fmt::Display for PadButton {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

impl std::str::FromStr for PadButton {
    type Err = Error;

    /// Reads a variant's name, in any letter case.
    fn from_str(text: &str) -> Result<Self, Error> {
        let names = Self::ALL.map(|button| button.to_string());
        match names.iter().position(|name| name.eq_ignore_ascii_case(text)) {
            Some(index) => Ok(Self::ALL[index]),
            None => Err(unknown("pad button", text, names.iter().map(String::as_str)).into()),
        }
    }
}

/// A stick's axis, from -1 to 1 with right and up positive, or a trigger, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each name is a place")]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

impl PadAxis {
    pub(super) const COUNT: usize = 6;

    fn is_trigger(self) -> bool {
        matches!(self, Self::LeftTrigger | Self::RightTrigger)
    }

    /// A reading brought into range. One that is no number is rest.
    pub(super) fn limited(self, value: f32) -> f32 {
        let least = if self.is_trigger() { 0.0 } else { -1.0 };
        if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) }
    }

    /// The buttons that follow it, each with the sign of the way that presses it.
    pub(super) fn buttons(self) -> &'static [(PadButton, f32)] {
        match self {
            Self::LeftX => &[(PadButton::StickLeft, -1.0), (PadButton::StickRight, 1.0)],
            Self::LeftY => &[(PadButton::StickDown, -1.0), (PadButton::StickUp, 1.0)],
            Self::LeftTrigger => &[(PadButton::LeftTrigger, 1.0)],
            Self::RightTrigger => &[(PadButton::RightTrigger, 1.0)],
            Self::RightX | Self::RightY => &[],
        }
    }

    /// Where it presses a button, and where it releases it.
    pub(super) fn thresholds(self) -> [f32; 2] {
        if self.is_trigger() { TRIGGER_THRESHOLDS } else { STICK_THRESHOLDS }
    }
}

/// A reading with the dead zone cut out, and the rest stretched so that it has no jump.
pub(super) fn beyond_dead_zone(value: f32) -> f32 {
    (value - value.clamp(-DEAD_ZONE, DEAD_ZONE)) / (1.0 - DEAD_ZONE)
}

/// Gives pads their numbers, from 0, and keeps each for its pad while that is unplugged.
///
/// A system tells only a pad's model, so two of one model that are both unplugged may come back swapped.
#[derive(Clone, Debug, Default)]
pub struct PadNumbers {
    /// By number: the model, and the system's handle while it is plugged in.
    pads: Vec<(u128, Option<usize>)>,
}

impl PadNumbers {
    /// Numbers a pad that has been plugged in. There is none for a 257th.
    pub fn plug(&mut self, handle: usize, model: u128) -> Option<u8> {
        self.number(handle).or_else(|| {
            let vacant = self.pads.iter().position(|&pad| pad == (model, None));
            let number = u8::try_from(vacant.unwrap_or(self.pads.len())).ok()?;
            match vacant {
                Some(index) => self.pads[index].1 = Some(handle),
                None => self.pads.push((model, Some(handle))),
            }
            Some(number)
        })
    }

    /// Notes that a pad has gone, and gives the number that it had.
    pub fn unplug(&mut self, handle: usize) -> Option<u8> {
        self.number(handle).inspect(|&number| self.pads[usize::from(number)].1 = None)
    }

    /// The number of a pad that is plugged in.
    pub fn number(&self, handle: usize) -> Option<u8> {
        self.pads.iter().position(|pad| pad.1 == Some(handle)).map(|index| index as u8)
    }
}
