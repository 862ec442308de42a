//! How an online race is going, as its HUD and its menus need to know.

use super::{Relayed, Seat};
use crate::rules::Entrant;
use mm3d_engine::prelude::*;

/// Another machine's race has come out differently from this one's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    /// Of the first car that is driven there.
    pub number: usize,
    /// It was so by this step.
    pub tick: u32,
}

/// Is on the race's entity, if the race is online.
#[derive(Clone, Copy, Debug, Default)]
pub struct Connection {
    /// For how many steps the race has stood still, waiting for others.
    pub waited: u32,
    /// The round trip to the host, in milliseconds. The host's is its slowest guest's.
    pub ping: u16,
    /// Whether the race is over, and no late input can change that.
    pub finished: bool,
    /// Whether it is over for everyone, and their last hashes have been compared.
    pub settled: bool,
    pub mismatch: Option<Mismatch>,
    /// Whether this machine has been cut off, and the AI has everyone else's car.
    pub alone: bool,
}

/// Whether a person drives it from another machine.
pub fn is_far_away(scene: &Scene, entrant: &Entrant) -> bool {
    entrant.human && scene.has::<Relayed>(entrant.car) && !scene.has::<Seat>(entrant.car)
}

/// Whether a person drives it from this one.
pub fn is_here(scene: &Scene, entrant: &Entrant) -> bool {
    entrant.human && !is_far_away(scene, entrant)
}
