//! The solid kerbs of a walled road.

use super::add_still;
use crate::rules::{KERB_RADIUS, Track, above, kerbs};
use mm3d_engine::prelude::*;

pub const TAG: &str = "kerbs";
const STRIPES: [Color; 2] = [Color::hex(0xe8402f), Color::hex(0xfff6e5)];
/// Across it and up, in radii.
const PROFILE: [[f32; 2]; 4] = [[-1.0, -0.3], [-0.7, 1.9], [0.7, 1.9], [1.0, -0.3]];
/// Each mesh has this many stripes.
const STRETCH: usize = 30;

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let kerbs = kerbs(track);
    if kerbs.is_empty() {
        return Ok(());
    }
    let group = scene.create_entity(TAG)?;
    for feet in kerbs {
        let last = feet.len() - 1;
        let rib = |index: usize| {
            let way = feet[(index + 1).min(last)] - feet[index.saturating_sub(1)];
            let right = way.xz().normalize_or_zero().perp();
            PROFILE.map(|[across, up]| feet[index] + above(right * across, up) * KERB_RADIUS)
        };
        let stripe = |index: usize| {
            let ribs = [rib(index + 1), rib(index)];
            let plain = |corner| Vertex::new(corner, Vec3::Y, Vec2::ZERO);
            let sides = Mesh::grid(PROFILE.len(), 2, |column, row| plain(ribs[row][column]));
            let cap = |rib: usize, order: [usize; 4]| {
                Mesh::grid(2, 2, |column, row| plain(ribs[rib][order[2 * row + column]]))
            };
            let caps = [
                (index == 0).then(|| cap(1, [1, 2, 0, 3])),
                (index + 1 == last).then(|| cap(0, [2, 1, 3, 0])),
            ];
            Mesh::merge(caps.into_iter().flatten().chain([sides]))
                .faceted()
                .colored(STRIPES[index % 2])
        };
        for first in (0..last).step_by(STRETCH) {
            add_still(
                scene,
                group,
                &Mesh::merge((first..last.min(first + STRETCH)).map(stripe)),
                Color::WHITE,
            )?;
        }
        // Round ends leave no seam for a car to catch on.
        for pair in feet.windows(2) {
            let ends = [pair[0], pair[1]].map(|foot| foot + Vec3::Y * KERB_RADIUS);
            let body = Body::fixed(Shape::Capsule { ends, radius: KERB_RADIUS });
            let piece = scene.add_new_entity(group, "")?;
            scene.add_body(piece, Body { friction: 0.0, bounce: 0.4, ..body })?;
        }
    }
    Ok(())
}
