//! One view of the scene within a frame: a camera's, or a mirror's.

use super::{Batches, Draw, Flare, Lamp, ShadowMap, SortedDraws, View};
use crate::assets::{Mesh, Texture};
use glam::{Mat4, UVec2, Vec2, vec2};
use std::num::NonZeroU64;

/// A rectangle of pixels, counted from the bottom left as OpenGL does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Region {
    pub fn whole(size: UVec2) -> Self {
        Self { corner: UVec2::ZERO, size }
    }

    /// The part between two corners, each from (0, 0) at the top left to (1, 1).
    pub fn part(&self, corners: [Vec2; 2]) -> Self {
        let pixel = |at: Vec2| {
            (vec2(at.x, 1.0 - at.y).clamp(Vec2::ZERO, Vec2::ONE) * self.size.as_vec2())
                .round()
                .as_uvec2()
        };
        let [a, b] = corners.map(pixel);
        Self { corner: self.corner + a.min(b), size: a.max(b) - a.min(b) }
    }

    /// The largest whole multiple of `size` that fits in its middle. If none does, `size` is shrunk to fit.
    pub fn fit(&self, size: UVec2) -> Self {
        let zoom = (self.size.as_dvec2() / size.as_dvec2()).min_element();
        let size = (size.as_dvec2() * if zoom >= 1.0 { zoom.floor() } else { zoom })
            .round()
            .as_uvec2()
            .min(self.size);
        Self { corner: self.corner + (self.size - size) / 2, size }
    }

    /// Its top left pixel in a picture of `size`, counted from the top left.
    pub fn top_left(&self, size: UVec2) -> Vec2 {
        vec2(self.corner.x as f32, (size.y - self.corner.y - self.size.y) as f32)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.corner
            .max(other.corner)
            .cmplt((self.corner + self.size).min(other.corner + other.size))
            .all()
    }

    pub fn aspect(&self) -> f32 {
        self.size.x.max(1) as f32 / self.size.y.max(1) as f32
    }
}

/// Where a shot is drawn, which also says when.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Role {
    /// To a texture, or to one face of a cube, before anything else.
    Capture(Texture, usize),
    /// Where a mirror is in the main shot, before it.
    Reflection,
    #[default]
    Main,
    /// Over the finished main shot.
    Inset,
}

#[derive(Default)]
pub(crate) struct Shot {
    pub role: Role,
    /// The bits of an inset's entity.
    pub camera: Option<NonZeroU64>,
    pub view: View,
    pub viewport: Region,
    /// The part of the viewport that it can touch.
    pub scissor: Region,
    /// The shape that it is kept inside, and the matrix that puts that shape in clip space.
    pub mask: Option<(Mesh, Mat4)>,
    /// Whether it is an inset over some other camera's picture.
    pub covers: bool,
    pub lamps: Vec<Lamp>,
    /// The main shot and insets have their own. The rest use the main shot's.
    pub shadows: Option<ShadowMap>,
    pub casters: Batches,
    pub flare: Option<Flare>,
    /// The faces of the mirrors whose reflections are drawn, nearest first.
    pub panes: SortedDraws,
    pub solid: Batches,
    pub transparent: SortedDraws,
}

impl Shot {
    pub fn begin(&mut self, role: Role, view: View, viewport: Region) {
        (self.role, self.view, self.viewport, self.scissor, self.mask) =
            (role, view, viewport, viewport, None);
        (self.camera, self.covers, self.shadows, self.flare) = (None, false, None, None);
        self.casters.clear();
        self.lamps.clear();
        self.panes.clear();
        self.solid.clear();
        self.transparent.clear();
    }

    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.panes.draws().chain(self.solid.draws()).chain(self.transparent.draws())
    }
}

/// Shots whose memory lasts from frame to frame.
#[derive(Default)]
pub(crate) struct Shots {
    pool: Vec<Shot>,
    used: usize,
    /// The cube targets that the last frame captured, each with the face that it ended on.
    pub cubes: Vec<(Texture, usize)>,
}

impl Shots {
    pub fn clear(&mut self) {
        self.pool.truncate(std::mem::take(&mut self.used));
    }

    pub fn add(&mut self, role: Role, view: View, viewport: Region) -> &mut Shot {
        self.used += 1;
        self.pool.resize_with(self.pool.len().max(self.used), Shot::default);
        let shot = &mut self.pool[self.used - 1];
        shot.begin(role, view, viewport);
        shot
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Shot> {
        self.pool[..self.used].iter()
    }
}
