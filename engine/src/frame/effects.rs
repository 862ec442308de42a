//! Unlit, blended quads in the world, drawn after every object: smoke, sparks, marks on the ground.

use super::View;
use crate::assets::{Color, Texture, Vertex};
use crate::math::{Frustum, Sphere};
use glam::{Vec2, Vec3, vec2};

/// The special effects of one picture, drawn in the order given, hidden by solid things in front.
///
/// Quads that follow each other with one texture take one draw call.
#[derive(Default)]
pub struct Effects {
    quads: Vec<[Vertex; 4]>,
    /// Each texture, and the first quad that has it.
    runs: Vec<(Option<Texture>, usize)>,
    frustum: Frustum,
    right: Vec3,
    up: Vec3,
}

const UVS: [Vec2; 4] = [vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0), vec2(0.0, 0.0)];

impl Effects {
    pub(crate) fn begin(&mut self, view: &View) {
        self.quads.clear();
        self.runs.clear();
        (self.right, self.up) = (view.rotation * Vec3::X, view.rotation * Vec3::Y);
        self.frustum = view.frustum;
    }

    /// A square of side `size` that faces the camera.
    #[inline]
    pub fn sprite(&mut self, texture: Option<&Texture>, centre: Vec3, size: f32, color: Color) {
        if self.frustum.touches(Sphere { centre, radius: size }) {
            let corner =
                |uv: Vec2| centre + (self.right * (uv.x - 0.5) + self.up * (0.5 - uv.y)) * size;
            self.push(texture, UVS.map(|uv| (corner(uv), color)));
        }
    }

    /// A quad seen from both sides, with its corners in order from the texture's bottom left.
    pub fn quad(&mut self, texture: Option<&Texture>, corners: [(Vec3, Color); 4]) {
        if self.frustum.touches(Sphere::around(corners.iter().map(|corner| corner.0))) {
            self.push(texture, corners);
        }
    }

    #[inline]
    fn push(&mut self, texture: Option<&Texture>, corners: [(Vec3, Color); 4]) {
        if self.runs.last().is_none_or(|(last, _)| last.as_ref() != texture) {
            self.runs.push((texture.cloned(), self.quads.len()));
        }
        self.quads.push(std::array::from_fn(|i| {
            let (position, color) = corners[i];
            Vertex { position, normal: Vec3::Y, uv: UVS[i], color }
        }));
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = (Option<&Texture>, &[[Vertex; 4]])> {
        let ends = self.runs.iter().skip(1).map(|run| run.1).chain([self.quads.len()]);
        self.runs
            .iter()
            .zip(ends)
            .map(|((texture, start), end)| (texture.as_ref(), &self.quads[*start..end]))
    }
}
