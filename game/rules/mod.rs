//! The race as plain data and arithmetic, with no scene of its own.
//!
//! Distances are in car lengths, and places on the table are the world's (x, z). Seen from above, a
//! positive angle, steer or offset is to the right.

mod border;
mod classic;
mod course;
mod furniture;
mod grid;
mod handling;
mod hazards;
pub mod power_ups;
mod progress;
mod props;
mod race;
mod racing_line;
mod road;
mod scenery;
mod setting;
mod short_cut;
mod surface;
mod track;

pub use border::{HOOP_RADIUS, KERB_RADIUS, hoops, kerbs};
pub use classic::Classic;
pub use course::{Course, RAMP_HEIGHT, RAMP_SIZE};
pub use furniture::{Table, Top};
pub use grid::Grid;
pub use handling::*;
pub use hazards::*;
pub use progress::{Progress, Sighting, Trouble};
pub use props::*;
pub use race::*;
pub use racing_line::{RacingLine, Waypoint};
pub use road::{Corner, Edging, Finish, Footing, Location, Road, Section, Station, survey};
pub use setting::Setting;
pub use short_cut::ShortCut;
pub use surface::{Surface, Terrain};
pub use track::{Gift, Patch, Track};

use mm3d_engine::math::facing;
use mm3d_engine::prelude::*;

/// In car lengths a second, each second. Toys fall briskly.
pub const GRAVITY: f32 = 26.0;

/// The point in the world that is `height` above a place on the table.
pub fn above(place: Vec2, height: f32) -> Vec3 {
    vec3(place.x, height, place.y)
}

/// The rotation of something that stands upright and points along `heading`.
pub fn upright(heading: Vec2) -> Quat {
    facing(above(heading, 0.0), Vec3::Y).unwrap_or_default()
}

/// The share of the line from the origin to `end` at which it comes nearest to `place`.
pub fn nearest_share(end: Vec2, place: Vec2) -> f32 {
    (end.dot(place) / end.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
