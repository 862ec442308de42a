//! Whole scenes, ready for an `App` or a `Runner`.

mod classic;
mod race;
mod viewer;

pub use classic::classic;
pub use race::{RaceSetup, race};
pub use viewer::{Measures, image_viewer, model_viewer};
