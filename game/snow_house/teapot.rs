//! A teapot: a body and a lid from the lathe, and a spout and a handle from the sweep.

use crate::world::oval;
use mm3d_engine::prelude::*;

/// (radius, height), from the middle of the foot to the top of the knob.
const PROFILE: [[f32; 2]; 18] = [
    [0.0, 0.0],
    [2.1, 0.0],
    [2.1, 0.25],
    [2.8, 0.6],
    [3.4, 1.4],
    [3.55, 2.3],
    [3.3, 3.3],
    [2.7, 4.15],
    [2.0, 4.6],
    [2.15, 4.8],
    [1.9, 4.95],
    [1.2, 5.35],
    [0.35, 5.55],
    [0.25, 5.8],
    [0.55, 6.05],
    [0.55, 6.35],
    [0.3, 6.55],
    [0.0, 6.6],
];
/// The four points of each curve, in the plane of the pot.
const SPOUT: [Vec2; 4] = [vec2(2.9, 1.6), vec2(5.6, 1.6), vec2(4.3, 4.4), vec2(6.2, 4.9)];
const HANDLE: [Vec2; 4] = [vec2(-2.7, 3.8), vec2(-6.6, 5.6), vec2(-6.8, 1.6), vec2(-3.0, 1.2)];

fn curve([a, b, c, d]: [Vec2; 4], steps: usize) -> Vec<Vec3> {
    let at =
        |t: f32| a.lerp(b, t).lerp(b.lerp(c, t), t).lerp(b.lerp(c, t).lerp(c.lerp(d, t), t), t);
    (0..=steps).map(|step| at(step as f32 / steps as f32).extend(0.0)).collect()
}

pub fn mesh(segments: usize) -> Mesh {
    let (sides, steps) = ((segments / 2).max(8), segments / 2);
    Mesh::merge([
        Mesh::lathe(&PROFILE.map(Vec2::from), segments),
        Mesh::tapered_sweep(&oval(Vec2::ONE, sides), &curve(SPOUT, steps), |along| {
            0.32 + 0.7 * (1.0 - along).powi(2)
        }),
        Mesh::sweep(&oval(vec2(0.38, 0.28), sides), &curve(HANDLE, steps)),
    ])
}
