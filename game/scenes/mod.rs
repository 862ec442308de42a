//! Whole scenes, ready for an `App` or a `Runner`.

mod classic;
mod particle_lab;
mod race;
mod viewer;

pub use classic::classic;
pub use particle_lab::particle_lab;
pub use race::{RaceSetup, carry_on_racing, race};
pub use viewer::{Measures, image_viewer, keep_looking, model_viewer};
