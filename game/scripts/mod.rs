//! The behaviour of everything in the game, each a `Script` on the engine's public API.
//!
//! In one step: drivers write each car's `Command`; [`Car`] turns it into motion; physics runs; the
//! [`Referee`] follows the cars; and the looks and the [`ChaseCamera`] catch up.

mod ai_driver;
mod bodywork;
mod camera;
mod car;
pub mod classic;
mod debug_keys;
mod effects;
mod fade;
mod hoop;
mod hud;
mod key_driver;
mod menu;
mod orange;
mod orbit;
pub mod particle_lab;
pub mod props;
mod referee;
mod spray;
mod trail;
pub mod viewer;

pub use ai_driver::AiDriver;
pub use bodywork::{Bodywork, WHEEL_RADIUS, WHEELS};
pub use camera::{ChaseCamera, Cut};
pub use car::{CAR_HALF_LENGTH, CAR_RADIUS, Car, place_car, place_on_road};
pub use debug_keys::DebugKeys;
pub use effects::GameEffects;
pub use fade::{Fades, SeeThrough};
pub use hoop::{Border, Hoop};
pub use hud::{Hud, style};
pub use key_driver::KeyDriver;
pub use menu::Menu;
pub use orange::Rolling;
pub use referee::Referee;
pub use spray::{Finished, PutBack, Spray};
pub use trail::SkidMarks;
