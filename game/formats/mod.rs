//! Track, vehicle and effect files: finding them, reading them, and saying what is wrong with them.

mod catalogue;
mod track;
mod vehicle;

/// The newest version of the formats.
const VERSION: u32 = 1;

pub use catalogue::Catalogue;
pub use track::{MAX_LAPS, read_track};
pub use vehicle::read_vehicle;
