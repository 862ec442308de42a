//! What edges the road: hoops, or the setting's other small things; and solid kerbs.

use super::grid::Grid;
use super::{Course, Edging, Track, above};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;

pub const HOOP_RADIUS: f32 = 0.3;
pub const KERB_RADIUS: f32 = 0.3;
/// From one hoop's middle to the next.
const PITCH: f32 = 1.0;
/// From the road's edge to a hoop's middle.
const SETBACK: f32 = 0.55;
/// Hoops are left off where the road comes this near an edge, which is then bare.
const BARE_EDGE: f32 = 1.5;

/// A row along each side of the main road, broken wherever something else has the place.
pub fn hoops(course: &Course) -> Vec<Vec3> {
    let (track, road) = (&course.track, &course.track.road);
    let (mut hoops, mut taken) = (Vec::new(), Grid::<Vec2>::default());
    for side in [-1.0, 1.0] {
        let mut last = Vec2::INFINITY;
        for step in 0..(road.length * 10.0) as i32 {
            let along = step as f32 / 10.0;
            let section = road.station(along).section;
            let at = road.place(along, side * (section.half_width + SETBACK));
            let lined = section.footing.is_ground() && section.finish.edging == Edging::Loose;
            if at.distance(last) < PITCH || !lined {
                continue;
            }
            last = at;
            let at = at + (vec2(Noise(1).cell(step, 0), Noise(1).cell(step, 1)) - 0.5) * 0.16;
            if track.is_level(at, section.height, BARE_EDGE)
                && !track.routes().any(|(road, _)| road.overlaps(at, SETBACK / 2.0))
                && !taken.near(at, PITCH).any(|other| other.distance(at) < 2.4 * HOOP_RADIUS)
                && !course.is_blocked(above(at, section.height), 1.5 * HOOP_RADIUS)
                && track.hazards.iter().all(|hazard| !hazard.needs_room(at, HOOP_RADIUS))
            {
                taken.insert(at, 0.0, at);
                hoops.push(above(at, track.ground(at)));
            }
        }
    }
    hoops
}

/// Each unbroken kerb, as points about a length apart under its middle. None crosses a road.
pub fn kerbs(track: &Track) -> Vec<Vec<Vec3>> {
    let mut kerbs = Vec::new();
    for ((road, count), side) in track.routes().flat_map(|route| [(route, -1.0), (route, 1.0)]) {
        let foot = |index: usize| {
            let section = road.section(index);
            let point = road
                .point(index as f32 * road.spacing(), side * (section.half_width + KERB_RADIUS));
            let walled = section.finish.edging == Edging::Wall && !section.footing.is_leap();
            (walled && !track.routes().any(|(road, _)| road.holds(point))).then_some(point)
        };
        let feet: Vec<_> = (0..=count).map(foot).collect();
        let runs = feet.split(Option::is_none).filter(|run| run.len() > 1);
        kerbs.extend(runs.map(|run| run.iter().flatten().copied().collect()));
    }
    kerbs
}
