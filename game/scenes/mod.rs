//! Whole scenes, ready for an `App` or a `Runner`.

mod classic;
mod particle_lab;
mod race;
mod reel;
mod reloading;
mod trial;
mod viewer;
mod views;

pub use classic::classic;
pub use particle_lab::particle_lab;
pub use race::{RaceSetup, carry_on_racing, race, targets};
pub use reel::{Reel, run_to};
pub use reloading::reloading;
pub use trial::{Blockage, Mishap, Trial, Verdict, verdict_on};
pub use viewer::{Measures, viewer};
pub use views::{add_camera, follow, split, time_trial, watch, watch_from};
