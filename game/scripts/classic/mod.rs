//! The scripts of the original game.

mod booster;
mod chase;
mod crossing;
mod driver;
mod fireworks;
mod flame;
mod hud;
mod switches;

pub use booster::Booster;
pub use chase::Chase;
pub use crossing::Crossing;
pub use driver::Driver;
pub use fireworks::Fireworks;
pub use flame::Flame;
pub use hud::{ClassicHud, MIRROR_VIEWPORT, mirror_outline};
pub use switches::{Switches, Wiring};
