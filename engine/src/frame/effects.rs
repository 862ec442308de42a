//! Unlit, blended shapes in the world, drawn after every object: smoke, sparks, marks and lines.

use crate::assets::{Color, Texture};
use crate::math::{Frustum, Sphere};
use glam::{UVec2, Vec3};

/// A place and a colour.
pub(crate) type Corner = (Vec3, Color);

/// A picture that faces the camera. One smaller than a pixel is drawn as a fainter whole pixel.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sprite {
    /// Its middle.
    pub centre: Vec3,
    /// Its longer side. It has the shape of its frame of the texture.
    pub size: f32,
    /// Multiplies its texture.
    pub color: Color,
    /// The bottom of its picture is drawn out by this step.
    pub tail: Vec3,
    /// Radians anticlockwise, if it has no tail.
    pub turn: f32,
    /// Which frame of the sheet it shows, counted along the rows from 0 at the top left.
    pub frame: f32,
}

impl Sprite {
    /// One that is upright, and not stretched.
    #[inline]
    pub fn new(centre: Vec3, size: f32, color: Color) -> Self {
        Self { centre, size, color, tail: Vec3::ZERO, turn: 0.0, frame: 0.0 }
    }
}

/// What the sprites of one draw call share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteStyle<'a> {
    /// Without one, each is a plain square.
    pub texture: Option<&'a Texture>,
    /// How many frames the texture has, across and down.
    pub sheet: UVec2,
    /// Whether they add their light to what is behind them.
    pub additive: bool,
}

impl Default for SpriteStyle<'_> {
    fn default() -> Self {
        Self { texture: None, sheet: UVec2::ONE, additive: false }
    }
}

/// Shapes of one kind that take one draw call.
pub(crate) enum Shapes<'a> {
    Sprites(SpriteStyle<'a>, &'a [Sprite]),
    Quads(Option<&'a Texture>, &'a [[Corner; 4]]),
    Lines(&'a [[Corner; 2]]),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sprite { sheet: UVec2, additive: bool },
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
    sprites: Vec<Sprite>,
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

    /// Any number of sprites. Every emitter is drawn by this, and so can particles that you move yourself.
    #[inline]
    pub fn particles(&mut self, style: SpriteStyle, sprites: impl IntoIterator<Item = Sprite>) {
        let before = self.sprites.len();
        sprites.into_iter().for_each(|sprite| {
            let radius = sprite.size + sprite.tail.abs().element_sum();
            if sprite.color.a > 0
                && sprite.size > 0.0
                && self.sees(Sphere { centre: sprite.centre, radius })
            {
                self.sprites.push(sprite);
            }
        });
        let kind = Kind::Sprite { sheet: style.sheet.max(UVec2::ONE), additive: style.additive };
        self.count(kind, style.texture, self.sprites.len() - before);
    }

    /// One sprite that faces the camera, in its texture's shape.
    #[inline]
    pub fn sprite(&mut self, texture: Option<&Texture>, centre: Vec3, size: f32, color: Color) {
        self.particles(
            SpriteStyle { texture, ..SpriteStyle::default() },
            [Sprite::new(centre, size, color)],
        );
    }

    /// A [`sprite`](Self::sprite) that adds its light to what is behind it.
    #[inline]
    pub fn glow(&mut self, texture: Option<&Texture>, centre: Vec3, size: f32, color: Color) {
        let style = SpriteStyle { texture, additive: true, ..SpriteStyle::default() };
        self.particles(style, [Sprite::new(centre, size, color)]);
    }

    /// A quad seen from both sides, with its corners in order from the texture's bottom left.
    pub fn quad(&mut self, texture: Option<&Texture>, corners: [(Vec3, Color); 4]) {
        if self.sees(Sphere::around(corners.iter().map(|corner| corner.0))) {
            self.quads.push(corners);
            self.count(Kind::Quad, texture, 1);
        }
    }

    /// A line one pixel wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        if self.sees(Sphere::around([from, to].into_iter())) {
            self.lines.push([(from, color), (to, color)]);
            self.count(Kind::Line, None, 1);
        }
    }

    #[inline(always)]
    fn sees(&self, bounds: Sphere) -> bool {
        self.frustums.iter().any(|frustum| frustum.touches(bounds))
    }

    #[inline]
    fn count(&mut self, kind: Kind, texture: Option<&Texture>, count: usize) {
        match self.runs.last_mut() {
            _ if count == 0 => {}
            Some(run) if run.kind == kind && run.texture.as_ref() == texture => run.count += count,
            _ => self.runs.push(Run { kind, texture: texture.cloned(), count }),
        }
    }

    /// What one view sees of them. Where there are several views, that is sifted into `spare`.
    pub(crate) fn seen_in<'a>(&'a self, frustum: Frustum, spare: &'a mut Self) -> &'a Self {
        spare.begin([frustum].into_iter());
        if self.frustums.len() <= 1 {
            return self;
        }
        for shapes in self.runs() {
            match shapes {
                Shapes::Sprites(style, sprites) => spare.particles(style, sprites.iter().copied()),
                Shapes::Quads(texture, quads) => {
                    quads.iter().for_each(|&quad| spare.quad(texture, quad))
                }
                Shapes::Lines(lines) => {
                    lines.iter().for_each(|&[(from, color), (to, _)]| spare.line(from, to, color))
                }
            }
        }
        spare
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Shapes<'_>> {
        let (mut sprites, mut quads, mut lines) =
            (&self.sprites[..], &self.quads[..], &self.lines[..]);
        self.runs.iter().filter_map(move |&Run { kind, ref texture, count }| {
            let texture = texture.as_ref();
            Some(match kind {
                Kind::Sprite { sheet, additive } => Shapes::Sprites(
                    SpriteStyle { texture, sheet, additive },
                    sprites.split_off(..count)?,
                ),
                Kind::Quad => Shapes::Quads(texture, quads.split_off(..count)?),
                Kind::Line => Shapes::Lines(lines.split_off(..count)?),
            })
        })
    }
}
