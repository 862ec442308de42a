//! The road: a smooth closed loop, measured along its middle.

use super::grid::Grid;
use super::nearest_share;
use mm3d_engine::prelude::*;

/// How far along the road, either way, a car is looked for from where it last was. Looking no
/// farther is what tells a crossing, or two straights that touch, apart.
const SEARCH: f32 = 8.0;

/// How much nearer an earlier stretch must be, for each length that it is back, to be taken instead.
/// Where a hairpin's two legs overlap, this keeps a car that has rounded it from being put on the first again.
const RELUCTANCE: f32 = 0.7;

/// A place, as the road sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Location {
    /// From the start line to the nearest point of the road's middle.
    pub along: f32,
    /// From that point: positive is to the right.
    pub offset: f32,
}

#[derive(Clone, Debug)]
pub struct Road {
    /// The middle, about one car length apart, from the start line.
    points: Vec<Vec2>,
    directions: Vec<Vec2>,
    index: Grid<usize>,
    pub length: f32,
    pub half_width: f32,
}

impl Road {
    /// The loop through at least three corners, no two neighbours of which are the same.
    pub fn new(corners: &[Vec2], width: f32) -> Self {
        let fine = spline(corners);
        let length: f64 = fine.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum();
        let count = (length.round() as usize).max(8);
        let mut points = Vec::with_capacity(count);
        let mut covered = 0.0;
        for pair in fine.windows(2) {
            let span = f64::from(pair[0].distance(pair[1]));
            let due = |points: &Vec<Vec2>| points.len() as f64 * length / count as f64;
            while points.len() < count && due(&points) < covered + span {
                points.push(pair[0].lerp(pair[1], ((due(&points) - covered) / span) as f32));
            }
            covered += span;
        }
        let direction = |i: usize| {
            (points[(i + 1) % count] - points[(i + count - 1) % count]).normalize_or(Vec2::X)
        };
        let mut index = Grid::default();
        points.iter().enumerate().for_each(|(i, &point)| index.insert(point, 0.0, i));
        let directions = (0..count).map(direction).collect();
        Self { points, directions, index, length: length as f32, half_width: width / 2.0 }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// From one of [`points`](Self::points) to the next.
    pub fn spacing(&self) -> f32 {
        self.length / self.points.len() as f32
    }

    /// The points on either side of any distance, and how far it is from the first to the second.
    pub fn between(&self, along: f32) -> (usize, usize, f32) {
        let (place, count) = (along / self.spacing(), self.points.len());
        let before = place.floor();
        let index = (before as i64).rem_euclid(count as i64) as usize;
        (index, (index + 1) % count, place - before)
    }

    pub fn direction(&self, along: f32) -> Vec2 {
        let (a, b, t) = self.between(along);
        self.directions[a].lerp(self.directions[b], t).normalize_or(self.directions[a])
    }

    /// The place `offset` to the right of the road's middle.
    pub fn place(&self, along: f32, offset: f32) -> Vec2 {
        let (a, b, t) = self.between(along);
        self.points[a].lerp(self.points[b], t) + self.direction(along).perp() * offset
    }

    /// The point in the world on the road's surface, `offset` to the right of its middle.
    pub fn point(&self, along: f32, offset: f32) -> Vec3 {
        super::above(self.place(along, offset), 0.0)
    }

    /// Where the car in this place on the grid starts; 0 is at the front.
    pub fn grid_slot(&self, slot: usize) -> Location {
        let side = if slot.is_multiple_of(2) { -1.0 } else { 1.0 };
        Location {
            along: -1.8 - 0.95 * slot as f32,
            offset: side * (self.half_width * 0.4).min(1.3),
        }
    }

    /// The shorter way round from one distance to another; negative if that is backwards.
    pub fn gap(&self, from: f32, to: f32) -> f32 {
        to - from - self.length * ((to - from) / self.length).round()
    }

    /// Where `place` is, on the stretch of road about `near`.
    pub fn locate(&self, place: Vec2, near: f32) -> Location {
        let (count, reach) = (self.points.len(), SEARCH.min(self.length / 5.0));
        let first = self.between(near - reach).0;
        let stretch = (first..=first + (2.0 * reach / self.spacing()) as usize).map(|i| i % count);
        let reluctance = |along: f32| RELUCTANCE * (self.gap(along, near) - 1.0).max(0.0);
        self.nearest_of(stretch, place, reluctance).unwrap_or_default()
    }

    /// Where `place` is on the nearest stretch of road, if any of its middle is within `reach`.
    pub fn nearest(&self, place: Vec2, reach: f32) -> Option<Location> {
        let nearest =
            self.nearest_of(self.index.near(place, reach + self.spacing()), place, |_| 0.0);
        nearest.filter(|location| location.offset.abs() <= reach)
    }

    /// The indices of the points within `reach` of `place`.
    pub fn points_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        self.index.near(place, reach).filter(move |&i| self.points[i].distance(place) <= reach)
    }

    /// The nearest point of the sides that begin at `starts`, with `handicap` added to each distance.
    fn nearest_of(
        &self,
        starts: impl Iterator<Item = usize>,
        place: Vec2,
        handicap: impl Fn(f32) -> f32,
    ) -> Option<Location> {
        let foot = |i: usize| {
            let side = self.points[(i + 1) % self.points.len()] - self.points[i];
            let t = nearest_share(side, place - self.points[i]);
            let (away, along) =
                (place - self.points[i] - side * t, (i as f32 + t) * self.spacing());
            let offset = away.length().copysign(self.directions[i].perp_dot(away));
            (offset.abs() + handicap(along), Location { along, offset })
        };
        starts.map(foot).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, location)| location)
    }
}

/// Close points on the centripetal Catmull-Rom loop through the corners, which makes no loops or cusps
/// of its own however unevenly they are spaced. The last is the first again.
fn spline(corners: &[Vec2]) -> Vec<Vec2> {
    let mut fine = Vec::new();
    for i in 0..corners.len() {
        let [a, b, c, d] = [corners.len() - 1, 0, 1, 2].map(|k| corners[(i + k) % corners.len()]);
        let [ab, bc, cd] = [a.distance(b), b.distance(c), c.distance(d)].map(f32::sqrt);
        let leaving = ((b - a) / ab - (c - a) / (ab + bc)) * bc + (c - b);
        let arriving = ((d - c) / cd - (d - b) / (bc + cd)) * bc + (c - b);
        let steps = (b.distance(c) * 3.0).ceil().max(2.0) as usize;
        fine.extend((0..steps).map(|step| {
            let t = step as f32 / steps as f32;
            let bend = leaving * (t * (1.0 - t) * (1.0 - t)) - arriving * (t * t * (1.0 - t));
            b + (c - b) * (t * t * (3.0 - 2.0 * t)) + bend
        }));
    }
    fine.push(corners[0]);
    fine
}
