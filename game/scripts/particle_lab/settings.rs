//! The lab's parameters, and the keys that step through their values.

use mm3d_engine::prelude::*;

pub struct Parameter {
    pub key: Key,
    pub letter: &'static str,
    pub name: &'static str,
    /// The first is the default. For a switch, 1 is yes.
    pub values: &'static [f32],
    /// Whether particles take it at birth, so that a change shows only in new ones.
    pub at_birth: bool,
}

const fn parameter(
    key: Key,
    letter: &'static str,
    name: &'static str,
    values: &'static [f32],
) -> Parameter {
    Parameter { key, letter, name, values, at_birth: true }
}

const SWITCH: &[f32] = &[1.0, 0.0];

pub const PARAMETERS: [Parameter; 6] = [
    parameter(Key::KeyN, "N", "Particles", &[1.0, 10.0, 100.0]),
    parameter(Key::KeyD, "D", "Direction offset", &[0.05, 0.1, 0.2]),
    parameter(Key::KeyA, "A", "Maximum age", &[10.0, 20.0, 50.0]),
    parameter(Key::KeyS, "S", "Age variation \u{b1}", &[0.0, 5.0, 10.0]),
    Parameter { at_birth: false, ..parameter(Key::KeyM, "M", "Repeating", SWITCH) },
    Parameter { at_birth: false, ..parameter(Key::KeyP, "P", "Path", SWITCH) },
];

impl Parameter {
    pub fn label(&self, value: f32) -> String {
        match self.values == SWITCH {
            true => if value > 0.0 { "yes" } else { "no" }.to_owned(),
            false => value.to_string(),
        }
    }
}

/// Which value each parameter has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings(pub [usize; PARAMETERS.len()]);

impl Settings {
    /// Steps each parameter whose key was pressed, to its next value or the one `pointed` at.
    ///
    /// Says whether the particles should start afresh to show it.
    pub fn answer(&mut self, pressed: impl Fn(Key) -> bool, pointed: Option<usize>) -> bool {
        let mut afresh = false;
        for (chosen, parameter) in
            self.0.iter_mut().zip(&PARAMETERS).filter(|(_, it)| pressed(it.key))
        {
            let count = parameter.values.len();
            *chosen = pointed.filter(|&index| index < count).unwrap_or((*chosen + 1) % count);
            afresh |= parameter.at_birth;
        }
        afresh
    }

    fn value(self, index: usize) -> f32 {
        PARAMETERS[index].values[self.0[index]]
    }

    pub fn particles(self) -> usize {
        self.value(0) as usize
    }

    pub fn offset(self) -> f32 {
        self.value(1)
    }

    pub fn age(self) -> i32 {
        self.value(2) as i32
    }

    pub fn variation(self) -> i32 {
        self.value(3) as i32
    }

    pub fn repeating(self) -> bool {
        self.value(4) > 0.0
    }

    pub fn path(self) -> bool {
        self.value(5) > 0.0
    }
}
