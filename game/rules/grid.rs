//! Finding what is near a place, without looking at everything.

use fnv::FnvHashMap;
use mm3d_engine::glam::IVec2;
use mm3d_engine::prelude::*;

const CELL: f32 = 8.0;

/// Items filed by place. It is only ever searched by cell, so the map's order never shows.
#[derive(Clone, Debug)]
pub struct Grid<T>(FnvHashMap<IVec2, Vec<T>>);

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self(FnvHashMap::default())
    }
}

fn cells(place: Vec2, reach: f32) -> impl Iterator<Item = IVec2> {
    let [low, high] = [-reach, reach].map(|side| ((place + side) / CELL).floor().as_ivec2());
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

impl<T: Copy> Grid<T> {
    /// Files an item that covers a circle.
    pub fn insert(&mut self, place: Vec2, radius: f32, item: T) {
        cells(place, radius).for_each(|cell| self.0.entry(cell).or_default().push(item));
    }

    /// Every item within `reach` of `place`, perhaps more than once, and some that are farther.
    pub fn near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = T> {
        cells(place, reach).filter_map(|cell| self.0.get(&cell)).flatten().copied()
    }
}
