//! The behaviour of everything in a race, each a `Script` on the engine's public API.
//!
//! In one step: drivers write each car's `Command`; [`Car`] turns it into motion; physics runs; the
//! [`Referee`] follows the cars; and the looks and the [`ChaseCamera`] catch up.

mod ai_driver;
mod bodywork;
mod camera;
mod car;
mod fade;
mod hoop;
mod hud;
mod key_driver;
mod menu;
mod orange;
mod referee;
mod trail;

pub use ai_driver::AiDriver;
pub use bodywork::{Bodywork, WHEEL_RADIUS, WHEELS};
pub use camera::ChaseCamera;
pub use car::{CAR_RADIUS, Car, place_car};
pub use fade::{Fades, SeeThrough};
pub use hoop::Hoop;
pub use hud::Hud;
pub use key_driver::KeyDriver;
pub use menu::Menu;
pub use orange::Rolling;
pub use referee::Referee;
pub use trail::{SkidMarks, Spray};
