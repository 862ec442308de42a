//! Taking out the triangles that fall between the middles of pixels, and so draw nothing.
//!
//! Where things are a pixel or two across, that is most of them, and a software renderer would set each one up.

use super::facets::{Merged, sum};
use crate::frame::View;
use crate::math::Sphere;
use glam::{Mat4, UVec2, Vec3, Vec4, vec4};
use wide::f32x4;

/// A thing whose radius is more than this many pixels has too few triangles that miss.
const SMALL: f32 = 4.0;
/// Adding this and taking it away rounds a number, on any processor.
const ROUNDER: f32 = 12_582_912.0;

pub struct Sieve {
    /// From the world to pixels, times the depth. The middles of pixels are at whole numbers.
    to_pixels: Mat4,
    /// How many pixels a unit covers, at a depth of one.
    zoom: f32,
    /// How far, in pixels, the driver may move a vertex.
    slack: f32,
}

impl Sieve {
    pub fn new(view: &View, pixels: UVec2, subpixel_bits: i32) -> Self {
        let half = pixels.as_vec2() / 2.0;
        let middle = vec4(half.x - 0.5, half.y - 0.5, 0.0, 1.0);
        let viewport = Mat4::from_cols(Vec4::X * half.x, Vec4::Y * half.y, Vec4::Z, middle);
        Self {
            to_pixels: viewport * view.matrix,
            zoom: half.y / view.half_size_at(1.0).y,
            slack: 0.5f32.powi(subpixel_bits) + 4e-6 * half.max_element(),
        }
    }

    /// Whether things like this one are worth sifting.
    pub fn suits(&self, bounds: Sphere) -> bool {
        bounds.radius * self.zoom < SMALL * self.to_pixels.row(3).dot(bounds.centre.extend(1.0))
    }

    pub fn sift(&self, Merged { vertices, triangles, projected }: &mut Merged) {
        let [x, y, z, origin] = self.to_pixels.to_cols_array_2d().map(f32x4::from_array);
        projected.clear();
        projected.extend(
            vertices
                .iter()
                .map(|vertex| sum(origin, &[x, y, z], Vec3::from_slice(&vertex.position))),
        );
        let (mut kept, whole_fours) = (0, triangles.len() / 4 * 4);
        for first in (0..whole_fours).step_by(4) {
            let four: [[u32; 3]; 4] = std::array::from_fn(|i| triangles[first + i]);
            let corner = |corner: usize| {
                let of = |triangle: usize| projected[four[triangle][corner] as usize];
                let [x, y, _, depth] = f32x4::transpose([of(0), of(1), of(2), of(3)]);
                let nearness = f32x4::ONE / depth;
                ([x * nearness, y * nearness], depth.simd_gt(f32x4::ZERO))
            };
            let (a, b, c) = (corner(0), corner(1), corner(2));
            let missed = (self.miss(a.0, b.0, c.0) & a.1 & b.1 & c.1).to_bitmask();
            for (lane, triangle) in four.into_iter().enumerate() {
                triangles[kept] = triangle;
                kept += usize::from(missed >> lane & 1 == 0);
            }
        }
        triangles.drain(kept..whole_fours);
    }

    /// Of four triangles, whose corners are in pixels, those that surely cover no pixel's middle.
    #[inline(always)]
    fn miss(&self, a: [f32x4; 2], b: [f32x4; 2], c: [f32x4; 2]) -> f32x4 {
        let slack = f32x4::splat(self.slack);
        // Along an axis: the first middle that it could cover, and whether it ends before the third.
        let span = |i: usize| {
            let first = a[i].fast_min(b[i]).fast_min(c[i]) - slack + 0.5 + ROUNDER - ROUNDER;
            (first, (a[i].fast_max(b[i]).fast_max(c[i]) + slack).simd_lt(first + 2.0))
        };
        let ((left, narrow), (bottom, short)) = (span(0), span(1));
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        // How far inside an edge each of those four middles is, with the benefit of the doubt.
        let depths = |from: [f32x4; 2], to: [f32x4; 2]| {
            let (x, y) = ((to[0] - from[0]).flipsign(area), (to[1] - from[1]).flipsign(area));
            let first = x * (bottom - from[1]) - y * (left - from[0]) + slack * (x.abs() + y.abs());
            [first, first - y, first + x, first + x - y]
        };
        let (ab, bc, ca) = (depths(a, b), depths(b, c), depths(c, a));
        let inside = |i: usize| ab[i].fast_min(bc[i]).fast_min(ca[i]);
        let deepest = inside(0).fast_max(inside(1)).fast_max(inside(2).fast_max(inside(3)));
        narrow & short & deepest.simd_lt(f32x4::ZERO)
    }
}
