//! Whole scenes, ready for an `App` or a `Runner`.

mod race;

pub use race::{RaceSetup, race};
