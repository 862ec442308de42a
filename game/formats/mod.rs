//! Track, vehicle, effect and replay files: finding them, reading them, and saying what is wrong with them.

mod catalogue;
mod kind;
pub mod link;
mod replay;
mod track;
mod vehicle;

/// The newest version of the formats.
const VERSION: u32 = 1;

pub use catalogue::{Catalogue, Written};
pub use kind::Kind;
pub use replay::{Programme, Replay};
pub use track::keys::{self, MAX_LAPS};
pub use track::{MAX_MEBIBYTES, embedded, read_track};
pub use vehicle::read_vehicle;

/// The error for a file from a later version of the game.
pub fn too_new(found: u32, newest: u32) -> mm3d_engine::Error {
    format!("found version {found}, expected {newest}; a newer program is needed for this file")
        .into()
}
