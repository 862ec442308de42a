//! A track made ready to race: its scenery, checkpoints, grid and safe places.

use super::grid::Grid;
use super::{Location, ORANGE_RADIUS, Surface, Track, scenery};
use mm3d_engine::prelude::*;

/// A ramp's width across the road and its length along it.
pub const RAMP_SIZE: Vec2 = vec2(5.0, 4.6);
pub const RAMP_HEIGHT: f32 = 1.25;
/// The most road between two checkpoints.
const CHECKPOINT_SPACING: f32 = 16.0;
/// The road that a car needs to reach full speed before a ramp, and that it flies over after one.
pub(super) const RUN_UP: f32 = 9.0;
pub(super) const FLIGHT: f32 = 7.0;

#[derive(Debug)]
pub struct Course {
    /// With the setting's scenery added to its props.
    pub track: Track,
    /// In one lap. They are evenly spaced, and the last is the start line.
    pub checkpoints: u32,
    /// For each point of the road, whether a car may be put back there.
    safe: Vec<bool>,
    props: Grid<usize>,
}

impl Course {
    pub fn new(mut track: Track) -> Self {
        if track.scenery {
            track.props.extend(scenery::scatter(&track));
        }
        let mut props = Grid::default();
        for (index, prop) in track.props.iter().enumerate() {
            props.insert(prop.at, prop.kind.radius(), index);
        }
        let checkpoints = (track.road.length / CHECKPOINT_SPACING).ceil().max(3.0) as u32;
        let mut course = Self { track, checkpoints, safe: Vec::new(), props };
        let road = &course.track.road;
        course.safe =
            (0..road.points().len()).map(|i| course.is_safe(i as f32 * road.spacing())).collect();
        course
    }

    /// What the tyres are on.
    pub fn surface(&self, place: Vec2, location: Location) -> Surface {
        let road = &self.track.road;
        match self.track.patches.iter().find(|patch| patch.covers(place)) {
            Some(patch) => patch.surface,
            None if location.offset.abs() <= road.half_width + 0.3 => Surface::Road,
            None if road.nearest(place, road.half_width).is_some() => Surface::Road,
            None => Surface::Crumbs,
        }
    }

    /// Whether a prop is within `margin` of `place`.
    pub fn is_blocked(&self, place: Vec2, margin: f32) -> bool {
        self.props.near(place, margin).any(|index| self.track.props[index].blocks(place, margin))
    }

    /// Whether a prop, or a ramp on some other stretch, is within `margin` of a car at `place`, `along` the road.
    pub fn is_in_the_way(&self, place: Vec2, along: f32, margin: f32) -> bool {
        let road = &self.track.road;
        let sideways_on = |&foot: &f32| {
            let middle = foot + RAMP_SIZE.y / 2.0;
            let across = place - road.place(middle, 0.0);
            let local =
                vec2(road.direction(middle).perp_dot(across), road.direction(middle).dot(across));
            road.gap(middle, along).abs() > 2.0 * RAMP_SIZE.y
                && local.abs().cmplt(RAMP_SIZE / 2.0 + margin).all()
        };
        self.is_blocked(place, margin) || self.track.ramps.iter().any(sideways_on)
    }

    /// How far back from `along` the nearest place is at which a car can start again from rest.
    pub fn way_back_to_safety(&self, along: f32) -> f32 {
        let road = &self.track.road;
        let ((index, _, past), count) = (road.between(along), self.safe.len());
        let steps = (0..count).find(|back| self.safe[(index + count - back) % count]).unwrap_or(0);
        (steps as f32 + past) * road.spacing()
    }

    /// The offsets at which a car can be put down, the best first.
    pub fn lanes(&self, along: f32) -> impl Iterator<Item = f32> {
        let Track { road, table, .. } = &self.track;
        let clear =
            move |place: Vec2| table.margin(place) > 1.0 && !self.is_in_the_way(place, along, 0.8);
        [0.0, -1.0, 1.0, -2.0, 2.0].into_iter().filter(move |&offset: &f32| {
            let ahead =
                |step: u8| road.place(along, offset) + road.direction(along) * f32::from(step);
            offset.abs() < road.half_width && (0..3).map(ahead).all(clear)
        })
    }

    fn is_safe(&self, along: f32) -> bool {
        let Track { road, patches, oranges, ramps, .. } = &self.track;
        let calm = |place: Vec2| {
            patches.iter().all(|patch| patch.at.distance(place) > patch.radius)
                && oranges.iter().all(|orange| orange.closest(place) > ORANGE_RADIUS + 2.5)
        };
        ramps.iter().all(|&foot| !(-RUN_UP..RAMP_SIZE.y + 1.0).contains(&road.gap(foot, along)))
            && [0.0, 2.0].into_iter().all(|ahead| calm(road.place(along + ahead, 0.0)))
            && self.lanes(along).next().is_some()
    }
}
