//! A track, as its author describes it.

use super::nearest_share;
use super::{Attachment, Prop, Road, Setting, Surface};
use mm3d_engine::math::cos;
use mm3d_engine::prelude::*;
use std::f32::consts::PI;

pub const ORANGE_RADIUS: f32 = 1.25;
/// From the road's edge to the table's, where the track does not give a table.
const TABLE_MARGIN: f32 = 16.0;

#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub setting: Setting,
    pub laps: u32,
    pub road: Road,
    pub table: Table,
    /// Whether the setting adds scenery of its own.
    pub scenery: bool,
    pub props: Vec<Prop>,
    /// The scripts of each prop that the author placed.
    pub scripts: Vec<Vec<Attachment>>,
    pub patches: Vec<Patch>,
    /// How far along the road the foot of each ramp is.
    pub ramps: Vec<f32>,
    pub oranges: Vec<Orange>,
}

/// The table's top, which is at height 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Table {
    pub low: Vec2,
    pub high: Vec2,
}

impl Table {
    /// The smallest that holds the points.
    pub fn around(points: &[Vec2]) -> Self {
        let points = || points.iter().copied();
        Self { low: points().fold(Vec2::MAX, Vec2::min), high: points().fold(Vec2::MIN, Vec2::max) }
    }

    /// One with room for scenery on every side of the road.
    pub fn fitting(road: &Road) -> Self {
        let (Self { low, high }, margin) =
            (Self::around(road.points()), road.half_width + TABLE_MARGIN);
        Self { low: low - margin, high: high + margin }
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    pub fn centre(&self) -> Vec2 {
        (self.low + self.high) / 2.0
    }

    /// Each corner in turn, anticlockwise from above, of the table made larger all round by `beyond`.
    pub fn corner(&self, index: usize, beyond: f32) -> Vec2 {
        let way = [vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)][index % 4];
        self.centre() + way * (self.size() / 2.0 + beyond)
    }

    /// How far `place` is from the nearest edge; negative if it is off the table.
    pub fn margin(&self, place: Vec2) -> f32 {
        (place - self.low).min(self.high - place).min_element()
    }

    pub fn clamp(&self, place: Vec2) -> Vec2 {
        place.clamp(self.low, self.high)
    }
}

/// Something spilt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub surface: Surface,
    pub at: Vec2,
    pub radius: f32,
}

impl Patch {
    /// From the middle to the wavy edge, in a direction of unit length. Never more than `radius`.
    pub fn reach(&self, direction: Vec2) -> f32 {
        let once = direction.rotate(Vec2::from_angle(self.at.x + 2.0 * self.at.y));
        let twice = once.rotate(once);
        let (thrice, fivefold) = (twice.rotate(once), twice.rotate(twice).rotate(direction));
        self.radius * (0.8 + 0.06 * twice.x + 0.08 * thrice.y + 0.06 * fivefold.x)
    }

    pub fn covers(&self, place: Vec2) -> bool {
        let away = place - self.at;
        away.length() < self.radius && away.length() < self.reach(away.normalize_or(Vec2::X))
    }
}

/// An orange that rolls to and fro.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orange {
    pub from: Vec2,
    pub to: Vec2,
    /// For one crossing.
    pub seconds: f32,
}

impl Orange {
    pub fn place(&self, time: f32) -> Vec2 {
        self.from.lerp(self.to, 0.5 - 0.5 * cos(PI * time / self.seconds))
    }

    /// How near its middle ever comes to `place`.
    pub fn closest(&self, place: Vec2) -> f32 {
        let path = self.to - self.from;
        place.distance(self.from + path * nearest_share(path, place - self.from))
    }
}
