//! Key presses that are written down in advance.

use super::{InputHandler, Key};
use crate::{Error, Result};

/// Keys to hold over given steps, read from text such as `ArrowUp@0-300,F2@10`.
///
/// Steps count from 0, and a range includes both of its ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyScript {
    holds: Vec<(Key, std::ops::RangeInclusive<u64>)>,
}

impl KeyScript {
    /// Puts the presses and releases of `step` into the buffer that real keys use.
    pub fn play(&self, step: u64, input: &mut InputHandler) {
        for (key, steps) in &self.holds {
            let still_held =
                || self.holds.iter().any(|(other, steps)| other == key && steps.contains(&step));
            if *steps.start() == step {
                input.press(*key);
            } else if steps.end().checked_add(1) == Some(step) && !still_held() {
                input.release(*key);
            }
        }
    }

    /// Whether any key is still to be pressed, at `step` or later.
    pub fn presses_from(&self, step: u64) -> bool {
        self.holds.iter().any(|(_, steps)| *steps.start() >= step)
    }
}

impl std::str::FromStr for KeyScript {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let hold = |item: &str| {
            let wrong = || format!("found {item:?}, expected KEY@FRAME or KEY@FIRST-LAST");
            let (key, steps) = item.split_once('@').ok_or_else(wrong)?;
            let (first, last) = steps.split_once('-').unwrap_or((steps, steps));
            match (first.trim().parse::<u64>(), last.trim().parse()) {
                (Ok(first), Ok(last)) if first <= last => Ok((key.trim().parse()?, first..=last)),
                _ => Err(wrong().into()),
            }
        };
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        Ok(Self { holds: items.map(hold).collect::<Result<_>>()? })
    }
}
