//! The level tops that a track is laid on: the main table, and the furniture on and beside it.

use super::Road;
use mm3d_engine::prelude::*;

/// From the road's edge to the table's, where the track does not give a table.
const TABLE_MARGIN: f32 = 16.0;
/// Heights nearer each other than this are level.
const LEVEL: f32 = 0.02;

/// A rectangle seen from above: the main table's top, which is at height 0, or that of other furniture.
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
            (Self::around(road.points()), road.widest + TABLE_MARGIN);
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

/// The top of the main table, or of one piece of furniture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Top {
    pub area: Table,
    pub height: f32,
    /// Whether it stands on the main table, as a pile of books does, and not on the floor.
    pub on_table: bool,
}

impl Top {
    pub fn main(area: Table) -> Self {
        Self { area, height: 0.0, on_table: false }
    }

    /// The highest of the main table and the furniture at `place`.
    pub fn highest(table: Table, furniture: &[Self], place: Vec2) -> Option<Self> {
        let tops = furniture.iter().copied().chain([Self::main(table)]);
        tops.filter(|top| top.area.margin(place) >= 0.0)
            .max_by(|a, b| a.height.total_cmp(&b.height))
    }

    pub fn is_at(&self, height: f32) -> bool {
        (self.height - height).abs() < LEVEL
    }
}
