//! What runs a race: its referee, its cameras and the people in it.

mod camera;
mod fade;
mod key_driver;
mod menu;
mod referee;

pub use camera::{ChaseCamera, Cut};
pub use fade::{Fades, SeeThrough};
pub use key_driver::KeyDriver;
pub use menu::Menu;
pub use referee::Referee;
