//! The part of the road's width that is clear to drive on.

use super::Route;
use crate::rules::course::{FLIGHT, RUN_UP};
use crate::rules::{Footing, Patch, RAMP_SIZE, Section, above};
use mm3d_engine::prelude::*;

/// From a car's middle to the road's edge, a prop or a spill.
const CLEARANCE: f32 = 0.75;
/// From a car's middle to the edge of the table, and to that of a bridge.
const DROP_CLEARANCE: f32 = 1.7;
const DECK_CLEARANCE: f32 = 1.15;
/// How far sideways the room may narrow for each length along the road.
const TAPER: f32 = 0.3;
/// How far off the road it goes to get round a prop, and for how many points before and after.
const VERGE: f32 = 3.8;
const DETOUR: usize = 24;
/// How far before and after a hole that it means to go down it holds its line.
const DIVING: f32 = 6.0;
/// The distance between the offsets that are tried for obstacles.
const PROBE: f32 = 0.25;

/// The clear offsets at each point of the road.
pub fn room(route: &Route) -> Vec<[f32; 2]> {
    let road = route.road;
    let count = road.points().len();
    let mut room: Vec<[f32; 2]> = Vec::with_capacity(count);
    for index in 0..count {
        let before = room.last().copied().unwrap_or([-road.widest, road.widest]);
        room.push(room_at(route, index, before));
    }
    // On the way to and from a detour, all the road and the verge beside it may be used, on the detour's side.
    for index in 0..count {
        let [low, high] = room[index];
        if low.max(-high) > road.section(index).half_width - CLEARANCE {
            for near in (count - DETOUR.min(count / 4)..=count + DETOUR.min(count / 4))
                .map(|step| (index + step) % count)
                .filter(|&near| road.section(near).footing == Footing::Ground)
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
fn room_at(route: &Route, index: usize, before: [f32; 2]) -> [f32; 2] {
    let (road, track) = (route.road, &route.course.track);
    let (along, middle) = (index as f32 * road.spacing(), road.points()[index]);
    let Section { height, half_width, footing, .. } = road.section(index);
    if let Some((entry, _)) = route.dive.filter(|(entry, _)| (entry.along - along).abs() < DIVING) {
        return [entry.offset; 2];
    }
    let clearance = if footing.is_ground() { CLEARANCE } else { DECK_CLEARANCE };
    let mut half = (half_width - clearance).max(0.0);
    if route.is_past_a_ramp(along, -RUN_UP / 3.0..RAMP_SIZE.y + FLIGHT / 2.0) {
        half = half.min(RAMP_SIZE.x / 2.0 - CLEARANCE);
    }

    // Where the road runs back beside itself, each way keeps to its own side of the gap.
    let direction = road.direction(along);
    let (mut low, mut high) = (-half, half);
    for other in road.points_near(middle, 2.0 * half_width) {
        let (away, other_along) = (road.points()[other] - middle, other as f32 * road.spacing());
        if road.direction(other_along).dot(direction) < -0.8
            && away.dot(direction).abs() < 1.0
            && (road.section(other).height - height).abs() < 1.0
        {
            let divide = direction.perp_dot(away) / 2.0;
            if divide > 0.0 { high = high.min(divide - 0.55) } else { low = low.max(divide + 0.55) }
        }
    }

    let level_with = route.on_main(along);
    let solid = |place: Vec2| {
        let held = |side: f32| {
            let beside = place + direction.perp() * side * DROP_CLEARANCE;
            track.top(beside).is_some_and(|top| top.is_at(height))
        };
        (footing == Footing::Ground && !(held(-1.0) && held(1.0)))
            || (footing != Footing::Air
                && route.course.obstructs(above(place, height), level_with, CLEARANCE))
    };
    let touches_down = footing.is_ground() && !route.is_flying(along);
    let spilt = |place: Vec2| {
        let wets = |patch: &Patch| {
            patch.covers(place.move_towards(patch.at, CLEARANCE)) && route.minds(patch.surface)
        };
        touches_down && track.patches.iter().any(wets)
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
    let verge = if footing == Footing::Ground { half_width + VERGE } else { half };
    // A spill that covers the whole road has to be driven through, and a prop that does has to be driven round.
    widest([low, high], &|place| solid(place) || spilt(place))
        .or_else(|| widest([low, high], &solid))
        .or_else(|| widest([-verge, verge], &solid))
        .unwrap_or([0.0; 2])
}
