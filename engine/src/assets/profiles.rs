//! Builders that carry a flat profile through space: lathe, sweep and extrusion.
//!
//! A profile is shaded smoothly, except at corners sharper than 50 degrees.

use super::{Mesh, Vertex};
use crate::math::facing;
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

/// The cosine of the gentlest corner that keeps a sharp edge.
const CREASE: f32 = 0.643;

/// A point of a profile. A sharp corner is two stops in one place.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub point: Vec2,
    pub normal: Vec2,
    /// How much of the profile's length comes before it.
    pub along: f32,
}

/// The stops of a line that has its outside on the right. One that ends where it began is a loop.
fn stops(points: &[Vec2]) -> Vec<Stop> {
    let mut points = points.to_vec();
    points.dedup();
    let sides: Vec<Vec2> = points.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let length: f32 = sides.iter().map(|side| side.length()).sum();
    let outward = |side: &Vec2| -side.perp().normalize_or_zero();
    let is_loop = points.first() == points.last();
    let (mut stops, mut along) = (Vec::new(), 0.0);
    for (index, &point) in points.iter().enumerate() {
        let [before, after] = [index.checked_sub(1).map(|i| &sides[i]), sides.get(index)];
        let seam = if before.is_none() { sides.last() } else { sides.first() }.filter(|_| is_loop);
        let normals = [before.or(seam), after.or(seam)].map(|side| side.map(outward));
        along += before.map_or(0.0, |side| side.length() / length);
        match normals {
            [Some(a), Some(b)] if a.dot(b) > CREASE => {
                stops.push(Stop { point, normal: (a + b).normalize(), along });
            }
            _ => stops.extend(before.into_iter().chain(after).map(|side| Stop {
                point,
                normal: outward(side),
                along,
            })),
        }
    }
    stops
}

pub(super) fn revolve(stops: &[Stop], segments: usize) -> Mesh {
    let segments = segments.max(3);
    Mesh::grid(segments + 1, stops.len(), |column, row| {
        let Stop { point, normal, along } = stops[stops.len() - 1 - row];
        let turn = Vec2::from_angle(TAU * (column % segments) as f32 / segments as f32);
        let spun = |flat: Vec2| vec3(flat.x * turn.y, flat.y, flat.x * turn.x);
        Vertex::new(spun(point), spun(normal), vec2(column as f32 / segments as f32, 1.0 - along))
    })
}

/// An outline as a counter-clockwise loop that ends where it began.
fn closed(outline: &[Vec2]) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = outline.iter().chain(outline.first()).copied().collect();
    points.dedup();
    if points.windows(2).map(|pair| pair[0].perp_dot(pair[1])).sum::<f32>() < 0.0 {
        points.reverse();
    }
    points
}

/// Counter-clockwise triangles that fill an outline, which may be concave.
pub(super) fn ears(outline: &[Vec2]) -> Vec<[u32; 3]> {
    let mut indices: Vec<u32> = Vec::new();
    if outline.iter().all(|point| point.is_finite()) {
        earcut::Earcut::new().earcut(
            outline.iter().map(|point| point.as_dvec2().to_array()),
            &[],
            &mut indices,
        );
    }
    let counter_clockwise = |&[a, b, c]: &[u32; 3]| {
        let [p, q, r] = [a, b, c].map(|index| outline[index as usize]);
        if (q - p).perp_dot(r - p) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(counter_clockwise).collect()
}

/// The inside of an outline, in the XY plane and facing +Z, with the texture stretched over it.
fn cap(outline: &[Vec2]) -> Mesh {
    let low = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
    let high = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
    let vertex = |point: &Vec2| {
        let uv = vec2(point.x - low.x, high.y - point.y) / (high - low);
        Vertex::new(point.extend(0.0), Vec3::Z, uv)
    };
    Mesh::from_parts(outline.iter().map(vertex).collect(), ears(outline))
}

impl Mesh {
    /// Spins a profile of (radius, height) points about Y, as a potter's wheel does.
    ///
    /// Go from the middle of the base, outward, and up the outside; for a cup, go on down the inside.
    pub fn lathe(profile: &[Vec2], segments: usize) -> Self {
        revolve(&stops(profile), segments)
    }

    /// Carries a closed outline along a path, without twisting, and closes both ends.
    ///
    /// The outline's Y starts as near to the world's up as the path allows.
    pub fn sweep(outline: &[Vec2], path: &[Vec3]) -> Self {
        Self::tapered_sweep(outline, path, |_| 1.0)
    }

    /// A [`sweep`](Self::sweep) whose outline is multiplied by `size_at` each of the path's points, from 0 at the first to 1.
    pub fn tapered_sweep(outline: &[Vec2], path: &[Vec3], size_at: impl Fn(f32) -> f32) -> Self {
        let mut path = path.to_vec();
        path.dedup();
        if path.len() < 2 {
            return Self::default();
        }
        let last = path.len() - 1;
        let heading = |index: usize| {
            let before = (path[index] - path[index.saturating_sub(1)]).normalize_or_zero();
            let after = (path[(index + 1).min(last)] - path[index]).normalize_or_zero();
            (before + after).normalize_or(before)
        };
        let mut frames = vec![facing(heading(0), Vec3::Y).unwrap_or_default()];
        for index in 1..=last {
            frames.push(
                Quat::from_rotation_arc(heading(index - 1), heading(index)) * frames[index - 1],
            );
        }
        let (stops, size) =
            (stops(&closed(outline)), |index: usize| size_at(index as f32 / last as f32));
        let tube = Self::grid(stops.len(), path.len(), |column, row| {
            let (Stop { point, normal, along }, index) =
                (stops[stops.len() - 1 - column], last - row);
            let position = path[index] + frames[index] * (point * size(index)).extend(0.0);
            let (before, after) = (index.saturating_sub(1), (index + 1).min(last));
            let flare = (size(after) - size(before))
                / path[after].distance(path[before]).max(f32::MIN_POSITIVE);
            let normal = if flare == 0.0 {
                normal.extend(0.0)
            } else {
                normal.extend(flare * point.dot(normal)).normalize()
            };
            let uv = vec2(1.0 - along, row as f32 / last as f32);
            Vertex::new(position, frames[index] * normal, uv)
        });
        let lid = cap(outline);
        let start =
            lid.clone().scaled(vec3(size(0), size(0), 1.0)).turned(frames[0]).moved(path[0]);
        let end =
            lid.scaled(vec3(size(last), size(last), -1.0)).turned(frames[last]).moved(path[last]);
        Self::merge([tube, start, end])
    }

    /// Raises a closed outline of (x, z) points from y = 0 to `height`. The outline may be concave.
    pub fn extrusion(outline: &[Vec2], height: f32) -> Self {
        // A path that points up has its outline's Y along the world's Z.
        Self::sweep(outline, &[Vec3::Y * height.min(0.0), Vec3::Y * height.max(0.0)])
    }

    /// A closed outline of (x, z) points, filled, lying at y = 0 and facing up.
    pub fn polygon(outline: &[Vec2]) -> Self {
        let seen_from_above: Vec<Vec2> =
            outline.iter().map(|point| vec2(point.x, -point.y)).collect();
        cap(&seen_from_above).edited(|vertex| {
            vertex.position = vec3(vertex.position.x, 0.0, -vertex.position.y);
            vertex.normal = Vec3::Y;
        })
    }
}
