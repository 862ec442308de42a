//! Where a car can be put down and start again from rest.

use super::{Course, LONG_RUN_UP, RAMP_SIZE, RUN_UP};
use crate::rules::{Footing, Hazard, Location, Track};
use mm3d_engine::prelude::*;

/// From a car that is put down to the nearest that a hazard comes.
const HAZARD_CLEARANCE: f32 = 2.5;
/// The most that the road may rise or fall in a length.
const GENTLE: f32 = 0.1;
/// Between the middles of cars that start side by side, and between their rows.
const ABREAST: f32 = 0.8;
const ROWS: f32 = 1.7;

impl Course {
    /// How far back from `along` the nearest place is at which a car can start again from rest.
    pub fn way_back_to_safety(&self, along: f32) -> f32 {
        let road = &self.track.road;
        let ((index, _, past), count) = (road.between(along), self.safe.len());
        let steps = (0..count).find(|back| self.safe[(index + count - back) % count]).unwrap_or(0);
        (steps as f32 + past) * road.spacing()
    }

    /// How far on from `along` the nearest such place is.
    pub fn way_on_to_safety(&self, along: f32) -> f32 {
        let road = &self.track.road;
        let ((_, index, past), count) = (road.between(along), self.safe.len());
        let steps = (0..count).find(|on| self.safe[(index + on) % count]).unwrap_or(0);
        (steps as f32 + 1.0 - past) * road.spacing()
    }

    /// The offsets at which a car can be put down, the best first.
    pub fn lanes(&self, along: f32) -> impl Iterator<Item = f32> {
        let lanes = [0.0, -1.0, 1.0, -2.0, 2.0].into_iter();
        lanes.filter(move |&offset| self.has_room(Location { along, offset }))
    }

    /// Places for `count` cars, at or behind `along`: side by side, and in rows where the road is narrow.
    ///
    /// The front row is first. Distances count back from `along`, so they may be negative.
    pub fn restart_places(&self, along: f32, count: usize) -> Vec<Location> {
        let (road, mut along) = (&self.track.road, along);
        let mut places = Vec::with_capacity(count);
        while places.len() < count {
            along -= self.way_back_to_safety(along);
            let (before, wanted) = (places.len(), count - places.len());
            let span = 2.0 * (road.half_width_at(along) - 0.6);
            let abreast = ((span / ABREAST) as usize + 1).min(wanted);
            let pitch = (span / (abreast - 1).max(1) as f32).min(2.0 * ABREAST);
            let offset = |seat: usize| (seat as f32 - (abreast - 1) as f32 / 2.0) * pitch;
            let row = (0..abreast).map(|seat| Location { along, offset: offset(seat) });
            places.extend(row.filter(|&place| self.has_room(place)));
            if places.len() == before {
                places.push(Location { along, offset: self.lanes(along).next().unwrap_or(0.0) });
            }
            along -= ROWS;
        }
        places
    }

    /// Whether a car at `at` has something under it, and nothing in its way, for its first few lengths.
    fn has_room(&self, at: Location) -> bool {
        let (track, road) = (&self.track, &self.track.road);
        let (section, start) = (road.station(at.along).section, road.place(at.along, at.offset));
        let clear = |step: u8| {
            let place = start + road.direction(at.along) * f32::from(step);
            let ahead = road.locate(place, at.along);
            let held = match road.footing(ahead.along) {
                Footing::Deck => road.outside(ahead) < -0.55,
                _ => track.is_level(place, section.height, 1.0),
            };
            held && !self.is_in_the_way(place, at.along, 0.8)
        };
        at.offset.abs() < section.half_width && (0..3).all(clear)
    }

    pub(super) fn is_safe(&self, along: f32) -> bool {
        let Track { road, patches, hazards, ramps, .. } = &self.track;
        let calm = |point: Vec3| {
            let near = |hazard: &Hazard| {
                hazard.is_level_with(point.y) && hazard.distance(point.xz()) < HAZARD_CLEARANCE
            };
            patches.iter().all(|patch| patch.at.distance(point.xz()) > patch.radius)
                && !hazards.iter().any(near)
        };
        ramps.iter().all(|&foot| !(-RUN_UP..RAMP_SIZE.y + 1.0).contains(&road.gap(foot, along)))
            && !road.has_jump(along - 2.0..along + LONG_RUN_UP)
            && !road.has_flight(along - 2.0..along + 3.0)
            && (road.height(along + 1.0) - road.height(along - 1.0)).abs() < 2.0 * GENTLE
            && [0.0, 2.0].into_iter().all(|ahead| calm(road.point(along + ahead, 0.0)))
            && self.lanes(along).next().is_some()
    }
}
