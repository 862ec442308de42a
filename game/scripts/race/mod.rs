//! What runs a race: its referees, its cameras, the people in it, and its recording.

mod announcer;
mod camera;
mod connection;
mod fade;
mod marshal;
mod pilot;
mod projectionist;
mod recorder;
mod referee;
mod rig;
mod shared_camera;
mod time_trial;

pub use announcer::Announcer;
pub use camera::{ChaseCamera, Cut};
pub use connection::{Connection, Mismatch, is_far_away, is_here};
pub use fade::{Fades, SeeThrough};
pub use marshal::Marshal;
pub use pilot::{Hands, Pilot, Relayed, Seat};
pub use projectionist::Projectionist;
pub use recorder::{MAX_RECORDED_TICKS, Recorder, Recording};
pub use referee::Referee;
pub use rig::{WIDE, lens};
pub use shared_camera::SharedCamera;
pub use time_trial::{Ghost, Lapped, Stopwatch, TimeTrial};

use crate::rules::{Course, Race};
use crate::settings::Settings;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Is on the race's entity.
#[derive(Clone)]
pub struct Venue {
    pub course: Arc<Course>,
    /// By their numbers.
    pub cars: Arc<[Entity]>,
}

impl Venue {
    pub fn of(scene: &Scene) -> Result<Self> {
        Ok(scene.get::<Self>(Race::TAG)?.clone())
    }
}

/// What the player has chosen, as the race last heard.
pub fn settings_of(scene: &Scene) -> Settings {
    scene.get::<Settings>(Race::TAG).map_or_else(|_| Settings::default(), |settings| *settings)
}
