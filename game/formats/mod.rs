//! Track and vehicle files: finding them, reading them, and saying what is wrong with them.

mod catalogue;
mod fields;
mod track;
mod vehicle;

pub use catalogue::Catalogue;
pub use track::{MAX_LAPS, read_track};
pub use vehicle::read_vehicle;
