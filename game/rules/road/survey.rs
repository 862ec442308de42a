//! From the points that an author gives to the road's line, height, width and footing.

use super::{Finish, Footing, Section};
use crate::rules::Top;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

const STATIONS_PER_LENGTH: f32 = 3.0;
/// In stations: how far a deck always rests on the ground at its ends, and how far it may go on
/// while one side of the road still overhangs.
const BEARING: usize = 3;
const OVERHANG: usize = 24;
/// A slope that ends in a leap is this much steeper at its lip than over all.
const KICK: f32 = 1.4;

/// One point of a road, as its author gives it.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub at: Vec2,
    pub height: f32,
    pub width: f32,
    /// Whether no deck is built from here to the next point.
    pub leap: bool,
    /// From here to the next point.
    pub finish: Finish,
}

/// One point of the road's middle.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub place: Vec2,
    pub section: Section,
}

impl Station {
    /// The station `t` of the way to another. A leap's steps stay sharp.
    pub fn towards(self, other: Self, t: f32) -> Self {
        let (a, b) = (self.section, other.section);
        let mut section = if t < 0.5 { a } else { b };
        section.half_width = a.half_width.lerp(b.half_width, t);
        if !a.footing.is_leap() && !b.footing.is_leap() {
            section.height = a.height.lerp(b.height, t);
        }
        Self { place: self.place.lerp(other.place, t), section }
    }
}

/// Close stations from the second corner up to the last but one. The outer two only set the way at the ends.
///
/// No two neighbours may be in one place. `top` says what is under a place.
pub fn survey(corners: &[Corner], top: &dyn Fn(Vec2) -> Option<Top>) -> Vec<Station> {
    let is_at = |place: Vec2, height: f32| top(place).is_some_and(|top| top.is_at(height));
    let (mut stations, mut overhangs) = (Vec::new(), Vec::new());
    for four in corners.windows(4) {
        let (from, to, places) = (four[1], four[2], curve(four));
        let steps = places.len() - 1;
        let share = |step: usize| step as f32 / steps as f32;
        let half_width = |step| from.width.lerp(to.width, smoothstep(0.0, 1.0, share(step))) / 2.0;
        let across = |step: usize| {
            let way = places[(step + 1).min(steps)] - places[step.saturating_sub(1)];
            let right = way.normalize_or_zero().perp() * half_width(step);
            [-right, Vec2::ZERO, right].map(|side| places[step] + side)
        };

        // A slope keeps level over the furniture at its upper end, so that it meets the edge with no step.
        let over = |step, height| across(step).into_iter().any(|place| is_at(place, height));
        let (mut first, mut last) = (0, steps);
        while from.height > to.height && first + 1 < steps && over(first, from.height) {
            first += 1;
        }
        while to.height > from.height && last > 1 && over(last, to.height) {
            last -= 1;
        }
        let [leaving, arriving] = tangents(four, &is_at);

        for (step, &place) in places[..steps].iter().enumerate() {
            let (height, footing) = if from.leap {
                let level = [from.height, to.height].into_iter().find(|&end| is_at(place, end));
                level
                    .map_or((from.height.min(to.height), Footing::Air), |end| (end, Footing::Brink))
            } else {
                let t = ((step as f32 - first as f32) / (last - first) as f32).clamp(0.0, 1.0);
                let height = from.height.lerp(to.height, hermite(0.0, 1.0, leaving, arriving, t));
                (height, if is_at(place, height) { Footing::Ground } else { Footing::Deck })
            };
            let section =
                Section { height, half_width: half_width(step), footing, finish: from.finish };
            stations.push(Station { place, section });
            overhangs.push(!across(step).into_iter().all(|place| is_at(place, height)));
        }
    }
    rest_decks(&mut stations, &overhangs);
    stations
}

/// Carries each deck on over the ground at both its ends, until all its width is held up.
fn rest_decks(stations: &mut [Station], overhangs: &[bool]) {
    let decked: Vec<bool> = stations.iter().map(|it| it.section.footing == Footing::Deck).collect();
    let count = stations.len();
    for backwards in [false, true] {
        let (mut spare, mut beyond) = (0, 0);
        for i in (0..count).map(|i| if backwards { count - 1 - i } else { i }) {
            let footing = &mut stations[i].section.footing;
            if decked[i] {
                (spare, beyond) = (BEARING, 0);
            } else if footing.is_leap() {
                spare = 0;
            } else if spare > 0 {
                (*footing, beyond) = (Footing::Deck, beyond + 1);
                spare -= usize::from(!overhangs[i] || beyond > OVERHANG);
            }
        }
    }
}

/// How steep the span between the middle corners is at each end, as a share of its mean steepness.
fn tangents(four: &[Corner], is_at: &dyn Fn(Vec2, f32) -> bool) -> [f32; 2] {
    let slope =
        |i: usize| (four[i + 1].height - four[i].height) / four[i].at.distance(four[i + 1].at);
    [(1, 0), (2, 2)].map(|(corner, neighbour)| {
        let (own, other) = (slope(1), slope(neighbour));
        match four[neighbour].leap {
            _ if is_at(four[corner].at, four[corner].height) => 0.0,
            true if corner == 2 => KICK,
            false if own * other > 0.0 => 2.0 * other / (own + other),
            _ => 0.0,
        }
    })
}

/// The cubic from one value to another that has these rates at its ends.
fn hermite<T>(from: T, to: T, leaving: T, arriving: T, t: f32) -> T
where
    T: Copy
        + std::ops::Add<Output = T>
        + std::ops::Sub<Output = T>
        + std::ops::Mul<f32, Output = T>,
{
    let bend = leaving * (t * (1.0 - t) * (1.0 - t)) - arriving * (t * t * (1.0 - t));
    from + (to - from) * (t * t * (3.0 - 2.0 * t)) + bend
}

/// Close places from one middle corner to the other, on the centripetal Catmull-Rom curve, which
/// makes no loops or cusps of its own however unevenly the corners are spaced.
fn curve(four: &[Corner]) -> Vec<Vec2> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|i| four[i].at);
    let [ab, bc, cd] = [a.distance(b), b.distance(c), c.distance(d)].map(f32::sqrt);
    let leaving = ((b - a) / ab - (c - a) / (ab + bc)) * bc + (c - b);
    let arriving = ((d - c) / cd - (d - b) / (bc + cd)) * bc + (c - b);
    let steps = (b.distance(c) * STATIONS_PER_LENGTH).ceil().max(2.0) as usize;
    (0..=steps).map(|step| hermite(b, c, leaving, arriving, step as f32 / steps as f32)).collect()
}
