//! Whole scenes, ready for an `App` or a `Runner`.

mod classic;
mod race;
mod viewer;

pub use classic::classic;
pub use race::{RaceSetup, carry_on_racing, race};
pub use viewer::{Measures, image_viewer, keep_looking, model_viewer};
