//! The behaviour of everything in the game, each a `Script` on the engine's public API.
//!
//! In one step: drivers write each car's `Command`; [`Car`] turns it into motion; physics runs; the
//! [`Referee`] follows the cars; and the looks and the [`ChaseCamera`] catch up.

mod ai_driver;
mod bodywork;
mod car;
pub mod classic;
mod debug_keys;
mod effects;
pub mod hazards;
mod hoop;
mod hud;
mod orbit;
pub mod particle_lab;
pub mod power_ups;
pub mod props;
mod race;
pub mod sounds;
mod spray;
mod trail;
pub mod viewer;

pub use ai_driver::AiDriver;
pub use bodywork::*;
pub use car::*;
pub use debug_keys::DebugKeys;
pub use effects::GameEffects;
pub use hoop::{Border, Hoop};
pub use hud::*;
pub use race::*;
pub use spray::{Finished, PutBack, Spray};
pub use trail::SkidMarks;
