//! Laying the table: props beside the road, wherever the track's author left room.

use super::grid::Grid;
use super::{Prop, PropKind, Track};
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use mm3d_engine::rand::seq::SliceRandom;

/// Along the road, from one try at placing a prop to the next.
const STRIDE: f32 = 2.5;
/// From the road's edge to the nearest that a prop comes.
const VERGE: f32 = 1.8;
/// Props follow the edge of a stretch only where that is farther out than usual by more than this.
const BULGE: f32 = 2.0;
/// Degrees by which props are out of square with the table.
const ASKEW: f32 = 25.0;

/// Two props of one kind are at least this far apart, so that they are seldom seen together.
const TWINS_APART: f32 = 30.0;

/// More props for a track. They depend on nothing but the track.
pub fn scatter(track: &Track) -> Vec<Prop> {
    let (road, mut random) = (&track.road, Random::seed_from_u64(track.road.points().len() as u64));
    let mut taken = Grid::default();
    let props = track.props.iter().map(|prop| (prop.at, prop.kind.radius(), Some(prop.kind)));
    for circle @ (at, radius, _) in
        props.chain(track.patches.iter().map(|patch| (patch.at, patch.radius, None)))
    {
        taken.insert(at, radius, circle);
    }

    // Kinds are dealt from a shuffled pack, so that neighbours differ.
    let (mut pack, mut props) = (Vec::new(), Vec::new());
    for step in 0..(road.length / STRIDE) as u32 {
        if pack.is_empty() {
            pack.extend(PropKind::of(track.setting).iter().copied().filter(|kind| kind.scattered));
            pack.shuffle(&mut random);
        }
        let Some(kind) = pack.pop() else { break };
        let (radius, side) = (kind.radius(), if step % 2 == 0 { 1.0 } else { -1.0 });
        let clearance =
            road.half_width.max(road.half_width_at(step as f32 * STRIDE) - BULGE) + VERGE + radius;
        let at =
            road.place(step as f32 * STRIDE, side * (clearance + random.random_range(0.1..3.5)));
        // Its front, which is +Z, is towards the cars that come. Few angles mean few shadows to bake.
        let onward = Vec2::X.angle_to(road.direction(step as f32 * STRIDE)).to_degrees();
        let turn = ASKEW + 90.0 * ((onward - ASKEW) / 90.0 + 1.0).round();
        let crowded = |(other, size, its_kind): (Vec2, f32, _)| {
            at.distance(other)
                < if its_kind == Some(kind) { TWINS_APART } else { radius + size + 0.8 }
        };
        if track.is_clear(at, radius, VERGE) && !taken.near(at, TWINS_APART).any(crowded) {
            taken.insert(at, radius, (at, radius, Some(kind)));
            props.push(Prop { kind, at, turn, scripted: false });
        }
    }
    props
}
