//! The quick way round for one vehicle, worked out from the road and what lies on it.

mod room;

use super::course::{FLIGHT, LONG_RUN_UP};
use super::{Course, Footing, Hazard, Hole, Location, RAMP_SIZE, Road, ShortCut, Surface, Vehicle};
use mm3d_engine::prelude::*;
use std::ops::Range;

/// The shares of a vehicle's grip and brakes that the line counts on.
const GRIP_USED: f32 = 0.92;
const BRAKES_USED: f32 = 0.5;
/// The share of its grip that it counts on where a slide would end in a fall.
const GRIP_USED_ON_DECKS: f32 = 0.6;
/// About how long it takes to go down a hole and get going again, less the ground that the throw gains.
const DIVE_SECONDS: f32 = 1.8;
/// A spill is worth going round if it leaves a vehicle less than these shares of its speed or its grip.
const TOLERATED: [f32; 2] = [0.9, 0.65];

/// What a driver needs to know at one point of the road.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    /// The line's offset from the road's middle.
    pub offset: f32,
    /// The offsets between which the way is clear.
    pub room: [f32; 2],
    /// The fastest that still makes this corner and the ones after it, whatever the engine can do.
    pub limit: f32,
    /// The same, but no faster than the vehicle goes.
    pub speed: f32,
    /// Whether a jump is coming that needs all of that speed.
    pub committed: bool,
    /// Whether it is on, or about to reach, a bridge or a gap.
    pub exposed: bool,
}

#[derive(Debug)]
pub struct RacingLine {
    main: Vec<Waypoint>,
    /// For each short cut's lap, with the seconds that it saves.
    cuts: Vec<(Vec<Waypoint>, f32)>,
}

impl RacingLine {
    pub fn new(course: &Course, vehicle: &Vehicle) -> Self {
        let (main, seconds) = Route::new(course, vehicle, None).line();
        let by_way_of = |cut: &ShortCut| {
            let (line, its_seconds) = Route::new(course, vehicle, Some(cut)).line();
            (line, seconds - its_seconds)
        };
        Self { main, cuts: course.track.short_cuts.iter().map(by_way_of).collect() }
    }

    /// On the main road.
    pub fn at(&self, road: &Road, along: f32) -> Waypoint {
        self.on(None, road, along)
    }

    /// On the lap by way of a short cut, which is `road`.
    pub fn on(&self, cut: Option<usize>, road: &Road, along: f32) -> Waypoint {
        let (line, (a, b, t)) =
            (cut.map_or(&self.main, |cut| &self.cuts[cut].0), road.between(along));
        Waypoint { offset: line[a].offset.lerp(line[b].offset, t), ..line[a] }
    }

    /// About how many seconds a short cut saves; negative if it is slower for this vehicle.
    pub fn saving(&self, cut: usize) -> f32 {
        self.cuts[cut].1
    }
}

/// One vehicle's way round, by the main road or by one short cut.
struct Route<'a> {
    course: &'a Course,
    vehicle: &'a Vehicle,
    road: &'a Road,
    cut: Option<&'a ShortCut>,
    /// Where a short cut runs into a hole that leads farther round the lap, and how far along it comes out.
    dive: Option<(Location, f32)>,
}

impl<'a> Route<'a> {
    fn new(course: &'a Course, vehicle: &'a Vehicle, cut: Option<&'a ShortCut>) -> Self {
        let main = &course.track.road;
        let dive = |hazard: &Hazard| {
            let (Hazard::Hole(hole), Some(cut)) = (hazard, cut) else { return None };
            let entry = cut.lap.nearest(hole.at.xz(), cut.lap.half_width)?;
            let exit =
                main.nearest(hole.exit.xz(), Hole::THROW).filter(|_| hole.leads_elsewhere())?.along;
            let out = cut.level_with(exit);
            let ahead = main.gap(cut.to_main(entry.along), exit) > 0.0 && out > entry.along;
            (entry.along < cut.length && ahead && hazard.is_level_with(cut.lap.height(entry.along)))
                .then_some((entry, out))
        };
        let dive = course.track.hazards.iter().find_map(dive);
        Self { course, vehicle, road: cut.map_or(main, |cut| &cut.lap), cut, dive }
    }

    /// Its waypoints, and about how many seconds they take.
    fn line(&self) -> (Vec<Waypoint>, f32) {
        let (road, vehicle, room) = (self.road, self.vehicle, room::room(self));
        let (offsets, along) = (relaxed(road, &room), |i: usize| i as f32 * road.spacing());
        let points: Vec<Vec3> = (0..room.len()).map(|i| road.point(along(i), offsets[i])).collect();
        let surfaces: Vec<Surface> =
            points.iter().map(|&point| self.course.surface(point)).collect();
        let limits = self.limits(&points, &surfaces);
        let on_the_road = vehicle.speed_on(self.course.track.setting.road());
        let waypoint = |i: usize| Waypoint {
            offset: offsets[i],
            room: room[i],
            limit: limits[i],
            // A spill slows a car by itself.
            speed: limits[i]
                .min(vehicle.top_speed * vehicle.speed_on(surfaces[i]).max(on_the_road)),
            committed: road.has_jump(along(i)..along(i) + LONG_RUN_UP),
            exposed: (i..i + 4).any(|i| !road.section(i).footing.is_ground()),
        };
        let seconds = |i: usize| {
            let speed = limits[i].min(vehicle.top_speed * vehicle.speed_on(surfaces[i]));
            points[i].xz().distance(points[(i + 1) % points.len()].xz()) / speed
        };
        let driven = |&i: &usize| {
            self.dive.is_none_or(|(entry, out)| !(entry.along..out).contains(&along(i)))
        };
        let driving: f32 = (0..room.len()).filter(driven).map(seconds).sum();
        ((0..room.len()).map(waypoint).collect(), driving + self.dive.map_or(0.0, |_| DIVE_SECONDS))
    }

    /// The speed that each corner allows, lowered wherever the next one needs braking for.
    fn limits(&self, points: &[Vec3], surfaces: &[Surface]) -> Vec<f32> {
        let (count, road, vehicle) = (points.len(), self.road, self.vehicle);
        let point = |i: usize| points[i % count].xz();
        let flying: Vec<bool> =
            (0..count).map(|i| self.is_flying(i as f32 * road.spacing())).collect();
        let traction = |i: usize| if flying[i] { 1.0 } else { vehicle.grip_on(surfaces[i]) };
        let corner = |i: usize| {
            let [a, b, c] = [count - 2, 0, 2].map(|step| point(i + step));
            let turned =
                (b - a).normalize_or(Vec2::X).angle_to((c - b).normalize_or(Vec2::X)).abs();
            let radius = (a.distance(b) + b.distance(c)) / 2.0 / turned.max(1e-4);
            let steerable = 0.7 * vehicle.turn_rate * radius;
            let decked = road.section(i).footing == Footing::Deck;
            let grip =
                vehicle.grip * traction(i) * if decked { GRIP_USED_ON_DECKS } else { GRIP_USED };
            (grip * radius).sqrt().min(steerable).max(3.0)
        };
        let mut limits: Vec<f32> = (0..count).map(corner).collect();
        for i in (0..2 * count).rev().map(|i| i % count) {
            let bite = if flying[i] { 0.3 } else { 0.4 + 0.6 * traction(i).min(1.0) };
            let shed = 2.0 * BRAKES_USED * vehicle.braking * bite * point(i).distance(point(i + 1));
            limits[i] = limits[i].min((limits[(i + 1) % count].powi(2) + shed).sqrt());
        }
        limits
    }

    /// The distance along the main road that counts as level with `along`.
    fn on_main(&self, along: f32) -> f32 {
        self.cut.map_or(along, |cut| cut.to_main(along))
    }

    /// Whether the foot of a ramp on this route is behind `along` by a distance in the range.
    fn is_past_a_ramp(&self, along: f32, range: Range<f32>) -> bool {
        let track = &self.course.track;
        self.cut.is_none_or(|cut| along > cut.length)
            && track
                .ramps
                .iter()
                .any(|&foot| range.contains(&track.road.gap(foot, self.on_main(along))))
    }

    fn is_flying(&self, along: f32) -> bool {
        self.is_past_a_ramp(along, 0.0..RAMP_SIZE.y + FLIGHT)
            || self.road.has_flight(along - FLIGHT..along)
    }

    fn minds(&self, spill: Surface) -> bool {
        let (vehicle, road) = (self.vehicle, self.course.track.setting.road());
        vehicle.speed_on(spill) < TOLERATED[0] * vehicle.speed_on(road)
            || vehicle.grip_on(spill) < TOLERATED[1] * vehicle.grip_on(road)
    }
}

/// Offsets that bend as little as the room allows.
fn relaxed(road: &Road, room: &[[f32; 2]]) -> Vec<f32> {
    let count = room.len();
    let rights: Vec<Vec2> =
        (0..count).map(|i| road.direction(i as f32 * road.spacing()).perp()).collect();
    let mut offsets: Vec<f32> = room.iter().map(|[low, high]| (low + high) / 2.0).collect();
    let place = |i: usize, offset: f32| road.points()[i] + rights[i] * offset;
    let mut places: Vec<Vec2> = (0..count).map(|i| place(i, offsets[i])).collect();
    // Long bends are eased first, through distant neighbours, and then ever finer ones.
    for stride in [6, 4, 3, 2, 1].into_iter().filter(|stride| 12 * stride < count) {
        for _ in 0..24 {
            for i in 0..count {
                let at = |strides: usize| {
                    let j = i + count + strides * stride - 2 * stride;
                    places[j - count * (usize::from(j >= count) + usize::from(j >= 2 * count))]
                };
                let evenly_bent = (4.0 * (at(1) + at(3)) - at(0) - at(4)) / 6.0;
                let straight = (at(1) + at(3)) / 2.0;
                let wanted = (evenly_bent.lerp(straight, 0.04) - road.points()[i]).dot(rights[i]);
                offsets[i] = offsets[i].lerp(wanted, 0.6).clamp(room[i][0], room[i][1]);
                places[i] = place(i, offsets[i]);
            }
        }
    }
    offsets
}
