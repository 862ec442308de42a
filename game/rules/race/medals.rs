//! What a time trial's time is worth.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// The best first, each with the share of the quickest rival's time that earns it.
    pub const ALL: [(Self, f32); 3] =
        [(Self::Gold, 1.02), (Self::Silver, 1.12), (Self::Bronze, 1.35)];

    /// For a place from 1.
    pub fn for_place(place: usize) -> Option<Self> {
        Self::ALL.get(place - 1).map(|&(medal, _)| medal)
    }
}

/// The time of the quickest rival, alone on the same track in the same vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Targets(pub f32);

impl Targets {
    /// The best first. Each is a whole tenth of a second, so that it can be shown exactly.
    pub fn times(self) -> [(Medal, f32); 3] {
        Medal::ALL.map(|(medal, share)| (medal, (self.0 * share * 10.0).ceil() / 10.0))
    }

    pub fn earned(self, time: f32) -> Option<Medal> {
        self.times().into_iter().find(|&(_, target)| time <= target).map(|(medal, _)| medal)
    }
}
