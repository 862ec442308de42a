//! The quick way round, worked out from the road and what lies on it.

use super::course::{FLIGHT, RUN_UP};
use super::{Course, RAMP_SIZE, Road, Track, Vehicle};
use mm3d_engine::prelude::*;

/// From a car's middle to the road's edge, a prop or a spill.
const CLEARANCE: f32 = 0.75;
/// From a car's middle to the edge of the table.
const DROP_CLEARANCE: f32 = 1.7;
/// How far sideways the room may narrow for each length along the road.
const TAPER: f32 = 0.3;
/// How far off the road it goes to get round a prop, and for how many points before and after.
const VERGE: f32 = 3.8;
const DETOUR: usize = 24;
/// The distance between the offsets that are tried for obstacles.
const PROBE: f32 = 0.25;
/// The shares of a vehicle's grip and brakes that the line counts on.
const GRIP_USED: f32 = 0.92;
const BRAKES_USED: f32 = 0.5;

/// What a driver needs to know at one point of the road.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    /// The line's offset from the road's middle.
    pub offset: f32,
    /// The offsets between which the way is clear.
    pub room: [f32; 2],
    /// The fastest that still makes this corner and the ones after it.
    pub speed: f32,
}

#[derive(Debug)]
pub struct RacingLine(Vec<Waypoint>);

impl RacingLine {
    pub fn new(course: &Course, vehicle: &Vehicle) -> Self {
        let road = &course.track.road;
        let room = room(course);
        let offsets = relaxed(road, &room);
        let speeds = speeds(road, &offsets, vehicle);
        Self(
            (0..room.len())
                .map(|i| Waypoint { offset: offsets[i], room: room[i], speed: speeds[i] })
                .collect(),
        )
    }

    pub fn at(&self, road: &Road, along: f32) -> Waypoint {
        let (a, b, t) = road.between(along);
        Waypoint { offset: self.0[a].offset.lerp(self.0[b].offset, t), ..self.0[a] }
    }
}

/// The clear offsets at each point of the road.
fn room(course: &Course) -> Vec<[f32; 2]> {
    let road = &course.track.road;
    let count = road.points().len();
    let mut room: Vec<[f32; 2]> = Vec::with_capacity(count);
    for index in 0..count {
        let before = room.last().copied().unwrap_or([-road.half_width, road.half_width]);
        room.push(room_at(course, index, before));
    }
    // On the way to and from a detour, all the road and the verge beside it may be used, on the detour's side.
    for index in 0..count {
        let [low, high] = room[index];
        if low.max(-high) > road.half_width - CLEARANCE {
            for near in (count - DETOUR.min(count / 4)..=count + DETOUR.min(count / 4))
                .map(|step| (index + step) % count)
            {
                room[near] = if low > 0.0 {
                    [room[near][0], room[near][1].max(high)]
                } else {
                    [room[near][0].min(low), room[near][1]]
                };
            }
        }
    }
    // Twice round each way, so that the narrowing reaches across the start line.
    let forward = || (0..2 * count).map(|i| (i % count, (i + 1) % count));
    for (from, to) in forward().chain(forward().rev().map(|(a, b)| (b, a))) {
        let slack = TAPER * road.spacing();
        room[to] = [room[to][0].max(room[from][0] - slack), room[to][1].min(room[from][1] + slack)];
    }
    room.into_iter()
        .map(|[low, high]| if low <= high { [low, high] } else { [(low + high) / 2.0; 2] })
        .collect()
}

/// The widest clear stretch across the road that follows on from `before`.
fn room_at(course: &Course, index: usize, before: [f32; 2]) -> [f32; 2] {
    let Track { road, table, patches, ramps, .. } = &course.track;
    let (along, middle) = (index as f32 * road.spacing(), road.points()[index]);
    let after_ramp = |range: std::ops::Range<f32>| {
        ramps.iter().any(|&foot| range.contains(&road.gap(foot, along)))
    };
    let mut half = (road.half_width - CLEARANCE).max(0.0);
    if after_ramp(-RUN_UP / 3.0..RAMP_SIZE.y + FLIGHT / 2.0) {
        half = half.min(RAMP_SIZE.x / 2.0 - CLEARANCE);
    }
    let flying = after_ramp(0.0..RAMP_SIZE.y + FLIGHT);

    // Where the road runs back beside itself, each way keeps to its own side of the gap.
    let direction = road.direction(along);
    let (mut low, mut high) = (-half, half);
    for other in road.points_near(middle, 2.0 * road.half_width) {
        let (away, other_along) = (road.points()[other] - middle, other as f32 * road.spacing());
        if road.direction(other_along).dot(direction) < -0.8 && away.dot(direction).abs() < 1.0 {
            let divide = direction.perp_dot(away) / 2.0;
            if divide > 0.0 { high = high.min(divide - 0.55) } else { low = low.max(divide + 0.55) }
        }
    }

    let solid = |place: Vec2| {
        table.margin(place) < DROP_CLEARANCE || course.is_in_the_way(place, along, CLEARANCE)
    };
    let spilt = |place: Vec2| {
        let wets = |patch: &super::Patch| patch.covers(place.move_towards(patch.at, CLEARANCE));
        !flying && patches.iter().any(wets)
    };
    let widest = |[low, high]: [f32; 2], blocked: &dyn Fn(Vec2) -> bool| {
        let offsets: Vec<f32> =
            (0..=((high - low) / PROBE) as usize).map(|step| low + step as f32 * PROBE).collect();
        let stretches = offsets.split(|&offset| blocked(middle + direction.perp() * offset));
        let shared = |[low, high]: &[f32; 2]| high.min(before[1]) - low.max(before[0]);
        stretches
            .filter_map(|run| Some([*run.first()?, *run.last()?]))
            .max_by(|a, b| shared(a).total_cmp(&shared(b)))
    };
    // A spill that covers the whole road has to be driven through, and a prop that does has to be driven round.
    widest([low, high], &|place| solid(place) || spilt(place))
        .or_else(|| widest([low, high], &solid))
        .or_else(|| widest([-road.half_width - VERGE, road.half_width + VERGE], &solid))
        .unwrap_or([0.0; 2])
}

/// Offsets that bend as little as the room allows.
fn relaxed(road: &Road, room: &[[f32; 2]]) -> Vec<f32> {
    let count = room.len();
    let rights: Vec<Vec2> =
        (0..count).map(|i| road.direction(i as f32 * road.spacing()).perp()).collect();
    let mut offsets: Vec<f32> = room.iter().map(|[low, high]| (low + high) / 2.0).collect();
    // Long bends are eased first, through distant neighbours, and then ever finer ones.
    for stride in [6, 4, 3, 2, 1].into_iter().filter(|stride| 12 * stride < count) {
        for _ in 0..24 {
            for i in 0..count {
                let at = |strides: usize| {
                    let j = (i + count + strides * stride - 2 * stride) % count;
                    road.points()[j] + rights[j] * offsets[j]
                };
                let evenly_bent = (4.0 * (at(1) + at(3)) - at(0) - at(4)) / 6.0;
                let straight = (at(1) + at(3)) / 2.0;
                let wanted = (evenly_bent.lerp(straight, 0.04) - road.points()[i]).dot(rights[i]);
                offsets[i] = offsets[i].lerp(wanted, 0.6).clamp(room[i][0], room[i][1]);
            }
        }
    }
    offsets
}

/// The speed that each corner allows, lowered wherever the next one needs braking for.
fn speeds(road: &Road, offsets: &[f32], vehicle: &Vehicle) -> Vec<f32> {
    let count = offsets.len();
    let point = |i: usize| road.place((i % count) as f32 * road.spacing(), offsets[i % count]);
    let corner = |i: usize| {
        let [a, b, c] = [count - 2, 0, 2].map(|step| point(i + step));
        let turned = (b - a).normalize_or(Vec2::X).angle_to((c - b).normalize_or(Vec2::X)).abs();
        let radius = (a.distance(b) + b.distance(c)) / 2.0 / turned.max(1e-4);
        let steerable = 0.7 * vehicle.turn_rate * radius;
        (GRIP_USED * vehicle.grip * radius).sqrt().min(steerable).max(3.0).min(vehicle.top_speed)
    };
    let mut speeds: Vec<f32> = (0..count).map(corner).collect();
    for i in (0..2 * count).rev() {
        let shed = 2.0 * BRAKES_USED * vehicle.braking * point(i).distance(point(i + 1));
        speeds[i % count] = speeds[i % count].min((speeds[(i + 1) % count].powi(2) + shed).sqrt());
    }
    speeds
}
