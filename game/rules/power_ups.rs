//! The power-ups: what there is, who gets which, and where they lie.

use super::{CarState, Course, Gift, Location, SPIN_OUT_SECONDS};
use mm3d_engine::prelude::*;
use std::cmp::Reverse;

/// The road from one row of parcels to the next, and from the start line to the first.
const ROW_SPACING: f32 = 75.0;
const FIRST_ROW: f32 = 24.0;
/// How far on from where it is due a row may be moved, to find clear road.
const ROW_SEARCH: u8 = 36;
/// The calm road that a driver needs before a row, to see it and steer for it.
const RUN_IN: u8 = 8;
/// From a hit until a car can be hit again.
pub const IMMUNE_SECONDS: f32 = 2.4;
/// One swing of the mallet, down and up again.
pub const BLOW_SECONDS: f32 = 0.44;
/// The share of its speed that a blast leaves a car, and the speed at which it is thrown up.
const BLAST_SPEED: f32 = 0.5;
const BLAST_HOP: f32 = 5.0;
const FLAT_SECONDS: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerUp {
    Turbo,
    Mallet,
    Mine,
    Missile,
    Oil,
    Shield,
}

impl PowerUp {
    /// Each, by its name in a track file.
    pub const NAMES: &[(&str, Option<Self>)] = &[
        ("any", None),
        ("turbo", Some(Self::Turbo)),
        ("mallet", Some(Self::Mallet)),
        ("mine", Some(Self::Mine)),
        ("missile", Some(Self::Missile)),
        ("oil", Some(Self::Oil)),
        ("shield", Some(Self::Shield)),
    ];

    /// The chances of each for the leader, and for the last car.
    const ODDS: [(Self, [f32; 2]); 6] = [
        (Self::Turbo, [0.06, 0.44]),
        (Self::Mallet, [0.12, 0.14]),
        (Self::Mine, [0.28, 0.02]),
        (Self::Missile, [0.0, 0.32]),
        (Self::Oil, [0.34, 0.0]),
        (Self::Shield, [0.2, 0.08]),
    ];

    /// What a parcel holds. `behind` runs from 0 for the leader to 1 for the last car, and `roll` from 0 up to 1.
    pub fn drawn(behind: f32, mut roll: f32) -> Self {
        let found = Self::ODDS.into_iter().find(|&(_, [first, last])| {
            roll -= first + (last - first) * behind;
            roll < 0.0
        });
        found.map_or(Self::Shield, |(power_up, _)| power_up)
    }
}

/// What a car carries. Every car's entity has one while power-ups are on. Times are the seconds that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kit {
    pub held: Option<PowerUp>,
    pub gun: Option<Gun>,
    pub shielded: f32,
    /// It has just been hit, or put back, and cannot be hit.
    pub immune: f32,
    /// Of the mallet's pounding.
    pub swinging: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gun {
    pub reload_seconds: f32,
    pub reloading: f32,
    /// How far the barrel points to the right of the nose, in radians.
    pub aim: f32,
}

impl Kit {
    /// An empty one, with any gun still to be loaded, so that nobody is shot on the grid.
    pub fn new(reload_seconds: Option<f32>) -> Self {
        let gun = |reload_seconds| Gun { reload_seconds, reloading: reload_seconds, aim: 0.0 };
        Self { gun: reload_seconds.map(gun), ..Self::default() }
    }

    pub fn emptied(&self) -> Self {
        Self::new(self.gun.map(|gun| gun.reload_seconds))
    }

    /// How much of the mallet's present swing is left, from 1 to 0. It lands at a half.
    pub fn swing(&self) -> f32 {
        (self.swinging / BLOW_SECONDS).fract()
    }

    pub fn blows_to_come(&self) -> u32 {
        (self.swinging / BLOW_SECONDS).round() as u32
    }

    pub fn run_down(&mut self, dt: f32) {
        let timers = [&mut self.shielded, &mut self.immune, &mut self.swinging];
        for timer in timers.into_iter().chain(self.gun.as_mut().map(|gun| &mut gun.reloading)) {
            *timer = (*timer - dt).max(0.0);
        }
    }
}

/// What a hit does to a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// Throws it into the air, and spins it.
    Blast,
    /// Spins it.
    Skid,
    Squash,
}

impl Blow {
    /// Hits a car that has `velocity`, and gives its new one. There is none if it cannot be hit.
    pub fn deal(self, kit: &mut Kit, car: &mut CarState, velocity: Vec3) -> Option<Vec3> {
        if kit.shielded > 0.0 || kit.immune > 0.0 {
            return None;
        }
        (kit.immune, kit.swinging, car.boosted) = (IMMUNE_SECONDS, 0.0, 0.0);
        match self {
            Self::Blast | Self::Skid => car.spinning_out = SPIN_OUT_SECONDS,
            Self::Squash => car.flattened = FLAT_SECONDS,
        }
        // A car in mid-jump keeps its speed, so that it still clears whatever is below.
        let thrown = self == Self::Blast && car.surface.is_some();
        Some(if thrown { (velocity * BLAST_SPEED).with_y(BLAST_HOP) } else { velocity })
    }
}

/// Whether the road here is clear of jumps, spills and hazards.
pub fn is_calm(course: &Course, along: f32) -> bool {
    course.way_back_to_safety(along) < course.track.road.spacing()
}

/// Where the parcels lie: in rows across the road, each at the roomiest calm place near where it is due.
pub fn parcels(course: &Course) -> Vec<Location> {
    let road = &course.track.road;
    let rows = (road.length / ROW_SPACING).round().max(1.0);
    let row = |index: usize| {
        let due = FIRST_ROW.min(road.length / 4.0) + index as f32 * road.length / rows;
        let places = (0..ROW_SEARCH).map(|step| (due + f32::from(step)) % road.length);
        let calm = places.filter(|&along| is_calm(course, along));
        let run_in = |along: f32| {
            (1..=RUN_IN).take_while(|&back| is_calm(course, along - f32::from(back))).count()
        };
        calm.min_by_key(|&along| Reverse((run_in(along), course.lanes(along).count())))
    };
    let across = |along| course.lanes(along).map(move |offset| Location { along, offset });
    (0..rows as usize).filter_map(row).flat_map(across).collect()
}

/// Every parcel: the rows, if the track has them, and its author's.
pub fn gifts(course: &Course) -> impl Iterator<Item = Gift> {
    let track = &course.track;
    let rows = track.parcel_rows.then(|| parcels(course)).into_iter().flatten();
    let rows = rows.map(|at| Gift { spot: track.road.point(at.along, at.offset), holds: None });
    rows.chain(track.parcels.iter().copied())
}
