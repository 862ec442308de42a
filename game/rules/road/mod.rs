//! The road: a smooth closed loop, measured along its middle.

mod survey;

pub use survey::{Corner, Station, survey};

use super::grid::Grid;
use super::{Surface, nearest_share};
use mm3d_engine::prelude::*;
use std::ops::Range;

/// How far along the road, either way, a car is looked for from where it last was. Looking no
/// farther is what tells a crossing, or two straights that touch, apart.
const SEARCH: f32 = 8.0;

/// How much nearer an earlier stretch must be, for each length that it is back, to be taken instead.
/// Where a hairpin's two legs overlap, this keeps a car that has rounded it from being put on the first again.
const RELUCTANCE: f32 = 0.7;

/// A change of height within a leap that throws a car into the air, or stops it.
const STEP: f32 = 0.3;

/// A point is on the road if it is within this of its height.
const LEVEL: f32 = 0.9;

/// A place, as the road sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Location {
    /// From the start line to the nearest point of the road's middle.
    pub along: f32,
    /// From that point: positive is to the right.
    pub offset: f32,
}

/// What holds the road up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Ground,
    /// A bridge or a slope.
    Deck,
    /// The ground, within a leap: its height may change at a step.
    Brink,
    /// Nothing: the gap in a leap.
    Air,
}

impl Footing {
    pub fn is_leap(self) -> bool {
        matches!(self, Self::Brink | Self::Air)
    }

    pub fn is_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Brink)
    }
}

/// What lines both sides of the road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edging {
    /// The setting's small things, which cars knock about.
    #[default]
    Loose,
    Bare,
    /// A solid kerb, which a deck has too.
    Wall,
}

impl Edging {
    /// Each, by its name in a track file.
    pub const NAMES: &[(&str, Self)] =
        &[("loose", Self::Loose), ("none", Self::Bare), ("wall", Self::Wall)];
}

/// What a stretch of road is finished with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finish {
    /// What covers it from side to side, if it is not the setting's own road.
    pub coat: Option<Surface>,
    pub edging: Edging,
}

/// The road, cut across at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub height: f32,
    pub half_width: f32,
    pub footing: Footing,
    pub finish: Finish,
}

#[derive(Clone, Debug)]
pub struct Road {
    /// The middle, about one car length apart, from the start line.
    points: Vec<Vec2>,
    directions: Vec<Vec2>,
    sections: Vec<Section>,
    index: Grid<usize>,
    pub length: f32,
    /// Wherever a point gives no width of its own.
    pub half_width: f32,
    /// The greatest half width.
    pub widest: f32,
    /// Whether any of it has a coat.
    coated: bool,
}

impl Road {
    /// The loop through close stations, the last of which leads back to the first.
    pub fn new(stations: &[Station], width: f32) -> Self {
        let pairs = || stations.iter().zip(stations.iter().cycle().skip(1));
        let length: f64 = pairs().map(|(a, b)| f64::from(a.place.distance(b.place))).sum();
        let count = (length.round() as usize).max(8);
        let (mut even, mut covered) = (Vec::with_capacity(count), 0.0);
        for (a, &b) in pairs() {
            let span = f64::from(a.place.distance(b.place));
            let due = |even: &Vec<Station>| even.len() as f64 * length / count as f64;
            while even.len() < count && due(&even) < covered + span {
                even.push(a.towards(b, ((due(&even) - covered) / span) as f32));
            }
            covered += span;
        }
        let (points, sections): (Vec<Vec2>, Vec<Section>) =
            even.into_iter().map(|station| (station.place, station.section)).unzip();
        let direction = |i: usize| {
            (points[(i + 1) % count] - points[(i + count - 1) % count]).normalize_or(Vec2::X)
        };
        let mut index = Grid::default();
        points.iter().enumerate().for_each(|(i, &point)| index.insert(point, 0.0, i));
        let directions = (0..count).map(direction).collect();
        let widest = sections.iter().map(|section| section.half_width).fold(0.0, f32::max);
        let (length, half_width) = (length as f32, width / 2.0);
        let coated = sections.iter().any(|section| section.finish.coat.is_some());
        Self { points, directions, sections, index, length, half_width, widest, coated }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// At each of the [`points`](Self::points), counting on round the lap.
    pub fn section(&self, index: usize) -> Section {
        self.sections[index % self.sections.len()]
    }

    /// The middle at any distance, with the footing of the nearest point.
    pub fn station(&self, along: f32) -> Station {
        let (a, b, t) = self.between(along);
        let [a, b] = [a, b].map(|i| Station { place: self.points[i], section: self.sections[i] });
        a.towards(b, t)
    }

    pub fn height(&self, along: f32) -> f32 {
        self.station(along).section.height
    }

    pub fn half_width_at(&self, along: f32) -> f32 {
        self.station(along).section.half_width
    }

    pub fn footing(&self, along: f32) -> Footing {
        self.station(along).section.footing
    }

    /// How far a location is beyond the road's edge; negative if it is on the road.
    pub fn outside(&self, location: Location) -> f32 {
        location.offset.abs() - self.half_width_at(location.along)
    }

    /// Whether a deck runs from this point to the next.
    pub fn is_decked(&self, index: usize) -> bool {
        let ends = [index, index + 1].map(|i| self.section(i).footing);
        ends.contains(&Footing::Deck) && !ends.into_iter().any(Footing::is_leap)
    }

    /// The height of the deck nearest to `along`, and how much it rises in a length there.
    pub fn deck(&self, along: f32) -> (f32, f32) {
        let (index, _, t) = self.between(along);
        let index = index + self.points.len();
        let rise = |i: usize| {
            self.is_decked(i).then(|| self.section(i + 1).height - self.section(i).height)
        };
        let Some(i) = [index, index - 1, index + 1].into_iter().find(|&i| self.is_decked(i)) else {
            return (self.height(along), 0.0);
        };
        let (t, own) = (t + (index as isize - i as isize) as f32, rise(i).unwrap_or(0.0));
        let neighbour = rise(if t < 0.5 { i - 1 } else { i + 1 }).unwrap_or(own);
        let slope = own.lerp(neighbour, (t - 0.5).abs().min(0.5)) / self.spacing();
        (self.section(i).height + own * t, slope)
    }

    /// Whether any of this stretch is a gap or a step up, which a car must come at with speed.
    pub fn has_jump(&self, stretch: Range<f32>) -> bool {
        self.has_break(stretch, |rise| rise > STEP)
    }

    /// Whether any of this stretch is a gap or a step, up or down.
    pub fn has_flight(&self, stretch: Range<f32>) -> bool {
        self.has_break(stretch, |rise| rise.abs() > STEP)
    }

    fn has_break(&self, stretch: Range<f32>, is_step: impl Fn(f32) -> bool) -> bool {
        let first = self.between(stretch.start).0;
        (first..=first + ((stretch.end - stretch.start) / self.spacing()) as usize).any(|i| {
            let (a, b) = (self.section(i), self.section(i + 1));
            let leaping = a.footing.is_leap() || b.footing.is_leap();
            a.footing == Footing::Air || (leaping && is_step(b.height - a.height))
        })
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
        super::above(self.place(along, offset), self.height(along))
    }

    /// Where the car in this place on the grid starts; 0 is at the front.
    pub fn grid_slot(&self, slot: usize) -> Location {
        let side = if slot.is_multiple_of(2) { -1.0 } else { 1.0 };
        let along = -1.8 - 0.95 * slot as f32;
        Location { along, offset: side * (self.half_width_at(along) * 0.4).min(1.3) }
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

    /// Whether it lies on the ground at `place`, with `inset` to spare from its edge.
    pub fn paves(&self, place: Vec2, inset: f32) -> bool {
        self.reaches(place, -inset, |section| section.footing.is_ground())
    }

    /// Whether it comes within `margin` of `place`, at any height.
    pub fn overlaps(&self, place: Vec2, margin: f32) -> bool {
        self.reaches(place, margin, |_| true)
    }

    /// Whether a point is on its surface, or at about that height.
    pub fn holds(&self, point: Vec3) -> bool {
        self.reaches(point.xz(), 0.0, |section| (section.height - point.y).abs() < LEVEL)
    }

    /// Its coat at a point on its surface.
    pub fn coat(&self, point: Vec3) -> Option<Surface> {
        let near =
            self.coated.then(|| self.index.near(point.xz(), self.widest + self.spacing()))?;
        let level = near.filter(|&i| (self.sections[i].height - point.y).abs() < LEVEL);
        let location = self.nearest_of(level, point.xz(), |_| 0.0)?;
        self.station(location.along).section.finish.coat.filter(|_| self.outside(location) <= 0.0)
    }

    fn reaches(&self, place: Vec2, margin: f32, counts: impl Fn(&Section) -> bool) -> bool {
        self.index.near(place, self.widest + margin + self.spacing()).any(|i| {
            let section = &self.sections[i];
            counts(section) && self.foot(i, place).1.length() < section.half_width + margin
        })
    }

    /// The share of the way from one point to the next that is nearest to `place`, and the way on from there.
    fn foot(&self, index: usize, place: Vec2) -> (f32, Vec2) {
        let side = self.points[(index + 1) % self.points.len()] - self.points[index];
        let t = nearest_share(side, place - self.points[index]);
        (t, place - self.points[index] - side * t)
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
            let (t, away) = self.foot(i, place);
            let along = (i as f32 + t) * self.spacing();
            let offset = away.length().copysign(self.directions[i].perp_dot(away));
            (offset.abs() + handicap(along), Location { along, offset })
        };
        starts.map(foot).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, location)| location)
    }
}
