//! Unlit, blended shapes in the world, drawn after every object: smoke, sparks, marks and lines.

use crate::assets::{Blending, Color, Texture};
use crate::math::{Frustum, Sphere};
use glam::Vec3;

/// A place and a colour.
pub(crate) type Corner = (Vec3, Color);

/// Shapes of one kind that take one draw call.
pub(crate) enum Shapes<'a> {
    /// Each is a middle and a side.
    Sprites(&'a [(Corner, f32)]),
    Quads(&'a [[Corner; 4]]),
    Lines(&'a [[Corner; 2]]),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sprite,
    Glow,
    Quad,
    Line,
}

struct Run {
    kind: Kind,
    texture: Option<Texture>,
    count: usize,
}

/// The special effects of one picture, drawn in the order given, hidden by solid things in front.
///
/// Shapes of one kind that follow each other with one texture take one draw call.
#[derive(Default)]
pub struct Effects {
    sprites: Vec<(Corner, f32)>,
    quads: Vec<[Corner; 4]>,
    lines: Vec<[Corner; 2]>,
    runs: Vec<Run>,
    /// What each camera and mirror sees.
    frustums: Vec<Frustum>,
}

impl Effects {
    pub(crate) fn begin(&mut self, frustums: impl Iterator<Item = Frustum>) {
        self.sprites.clear();
        self.quads.clear();
        self.lines.clear();
        self.runs.clear();
        self.frustums.clear();
        self.frustums.extend(frustums);
    }

    /// A square of side `size` that faces the camera.
    #[inline]
    pub fn sprite(&mut self, texture: Option<&Texture>, centre: Vec3, size: f32, color: Color) {
        if self.admit(Kind::Sprite, texture, Sphere { centre, radius: size }) {
            self.sprites.push(((centre, color), size));
        }
    }

    /// A [`sprite`](Self::sprite) that adds its light to what is behind it.
    #[inline]
    pub fn glow(&mut self, texture: Option<&Texture>, centre: Vec3, size: f32, color: Color) {
        if self.admit(Kind::Glow, texture, Sphere { centre, radius: size }) {
            self.sprites.push(((centre, color), size));
        }
    }

    /// A quad seen from both sides, with its corners in order from the texture's bottom left.
    pub fn quad(&mut self, texture: Option<&Texture>, corners: [(Vec3, Color); 4]) {
        if self.admit(Kind::Quad, texture, Sphere::around(corners.iter().map(|corner| corner.0))) {
            self.quads.push(corners);
        }
    }

    /// A line one pixel wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        if self.admit(Kind::Line, None, Sphere::around([from, to].into_iter())) {
            self.lines.push([(from, color), (to, color)]);
        }
    }

    /// Counts one more shape, if anything can see it.
    #[inline(always)]
    fn admit(&mut self, kind: Kind, texture: Option<&Texture>, bounds: Sphere) -> bool {
        let seen = self.frustums.iter().any(|frustum| frustum.touches(bounds));
        match self.runs.last_mut() {
            _ if !seen => {}
            Some(run) if run.kind == kind && run.texture.as_ref() == texture => run.count += 1,
            _ => self.runs.push(Run { kind, texture: texture.cloned(), count: 1 }),
        }
        seen
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = (Option<&Texture>, Blending, Shapes<'_>)> {
        let (mut sprites, mut quads, mut lines) =
            (&self.sprites[..], &self.quads[..], &self.lines[..]);
        self.runs.iter().filter_map(move |Run { kind, texture, count }| {
            let shapes = match kind {
                Kind::Sprite | Kind::Glow => Shapes::Sprites(sprites.split_off(..*count)?),
                Kind::Quad => Shapes::Quads(quads.split_off(..*count)?),
                Kind::Line => Shapes::Lines(lines.split_off(..*count)?),
            };
            Some((
                texture.as_ref(),
                if *kind == Kind::Glow { Blending::Additive } else { Blending::Alpha },
                shapes,
            ))
        })
    }
}
