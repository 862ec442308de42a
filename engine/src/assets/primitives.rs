//! Builders of the simple shapes. Each is centred on the origin, with its axis along Y.

use super::{Mesh, Vertex};
use crate::math::tan;
use glam::{Vec2, Vec3, vec2};
use std::f32::consts::{FRAC_PI_4, PI, TAU};

impl Mesh {
    /// A box with sharp edges. Each face shows the whole texture.
    pub fn cuboid(size: Vec3) -> Self {
        Self::rounded_box(size, 0.0, 0)
    }

    /// A box whose edges are rounded to `radius`, each in twice `steps` strips.
    pub fn rounded_box(size: Vec3, radius: f32, steps: usize) -> Self {
        let half = size.abs() / 2.0;
        let radius = if steps == 0 { 0.0 } else { radius.min(half.min_element()).max(0.0) };
        let steps = if radius > 0.0 { steps } else { 0 };
        let core = half - radius;
        // Along one side of a face: which end a vertex is at, and how far its normal leans that way.
        let stop = |index: usize| {
            let (end, step) =
                if index <= steps { (-1.0, steps - index) } else { (1.0, index - steps - 1) };
            (end, end * tan(FRAC_PI_4 * step as f32 / steps.max(1) as f32))
        };
        let face = |(out, down): (Vec3, Vec3)| {
            let right = out.cross(down);
            Self::grid(2 * steps + 2, 2 * steps + 2, |column, row| {
                let ((x, lean_x), (y, lean_y)) = (stop(column), stop(row));
                let normal = (out + right * lean_x + down * lean_y).normalize();
                let position = (out + right * x + down * y) * core + normal * radius;
                let across = (position / size.abs().max(Vec3::splat(f32::MIN_POSITIVE))).to_array();
                let uv = [right, down].map(|axis| axis.dot(across.into()) + 0.5);
                Vertex::new(position, normal, uv.into())
            })
        };
        let sides = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|out| (out, Vec3::NEG_Y));
        let ends = [(Vec3::Y, Vec3::Z), (Vec3::NEG_Y, Vec3::NEG_Z)];
        Self::merge(ends.into_iter().chain(sides).map(face))
    }

    /// A level rectangle that faces up, `size` along X and Z. The texture's top is towards -Z.
    pub fn plane(size: Vec2) -> Self {
        Self::grid(2, 2, |column, row| {
            let uv = vec2(column as f32, row as f32);
            let at = (uv - 0.5) * size;
            Vertex::new(Vec3::new(at.x, 0.0, at.y), Vec3::Y, uv)
        })
    }

    /// A ball with `segments` slices round its middle.
    pub fn sphere(radius: f32, segments: usize) -> Self {
        let rings = (segments / 2).max(2);
        let point = |ring: usize| {
            let Vec2 { x: cos, y: sin } = Vec2::from_angle(PI * ring as f32 / rings as f32);
            vec2(if ring.is_multiple_of(rings) { 0.0 } else { sin }, -cos) * radius
        };
        let profile: Vec<_> = (0..=rings).map(point).collect();
        Self::lathe(&profile, segments).edited(|v| v.normal = v.position.normalize_or(Vec3::Y))
    }

    /// A cylinder with both ends closed.
    pub fn cylinder(radius: f32, height: f32, segments: usize) -> Self {
        let y = height / 2.0;
        Self::lathe(&[vec2(0.0, -y), vec2(radius, -y), vec2(radius, y), vec2(0.0, y)], segments)
    }

    /// A cone that points up, with its base closed.
    pub fn cone(radius: f32, height: f32, segments: usize) -> Self {
        let y = height / 2.0;
        Self::lathe(&[vec2(0.0, -y), vec2(radius, -y), vec2(0.0, y)], segments)
    }

    /// A ring that lies flat: a tube of radius `thickness`, bent round a circle of `radius`.
    pub fn torus(radius: f32, thickness: f32, segments: usize, sides: usize) -> Self {
        let sides = sides.max(3);
        let profile = (0..=sides).map(|side| {
            let normal = Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
            let along = side as f32 / sides as f32;
            super::profiles::Stop { point: Vec2::X * radius + normal * thickness, normal, along }
        });
        super::profiles::revolve(&profile.collect::<Vec<_>>(), segments)
    }
}
