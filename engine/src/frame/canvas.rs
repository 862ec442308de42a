//! Flat drawing over the picture: text and smooth-edged shapes, all in one draw call, which only pictures divide.

use super::GlyphAtlas;
use crate::assets::{Color, Font, Texture};
use glam::{Vec2, vec2};
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

/// Text larger than this many pixels to the em is magnified from glyphs of this size.
const LARGEST_GLYPH: f32 = 1024.0;
/// Text smaller than this is placed to a quarter of a pixel, which keeps its spacing even.
const FINE_SPACING_BELOW: f32 = 32.0;
/// A point inside the atlas's solid block.
const SOLID: Vec2 = Vec2::splat(2.0);

/// Which part of a line of text is at its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// How text looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The face.
    pub font: Font,
    /// Pixels to the em.
    pub size: f32,
    /// The ink.
    pub color: Color,
    /// Which part of each line is at the anchor.
    pub align: Align,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { font: Font::Regular, size: 24.0, color: Color::WHITE, align: Align::Left }
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct OverlayVertex {
    pub position: Vec2,
    /// In pixels of the atlas, or from 0 to 1 across a picture.
    pub texel: Vec2,
    pub color: Color,
}

/// The surface that HUDs and menus are drawn on, in pixels from the top left. Later things are on top.
#[derive(Default)]
pub struct Canvas {
    size: Vec2,
    pub(crate) touch: bool,
    pub(crate) vertices: Vec<OverlayVertex>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The runs of triangles that show a texture instead of the atlas, in order.
    pub(crate) pictures: Vec<(Range<usize>, Texture)>,
    pub(crate) atlas: GlyphAtlas,
    /// Scratch for the points of the shape being drawn.
    path: Vec<Vec2>,
}

impl Canvas {
    pub(crate) fn begin(&mut self, size: Vec2) {
        self.size = size;
        self.vertices.clear();
        self.triangles.clear();
        self.pictures.clear();
        self.atlas.begin();
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Whether the user is playing by touch: then the names of keys are no use, and thumbs cover the lower corners.
    pub fn is_touch(&self) -> bool {
        self.touch
    }

    /// Writes `text`, with the capitals of its first line centred on the height of `anchor`.
    pub fn text(&mut self, text: &str, anchor: Vec2, style: TextStyle) {
        if !(style.size >= 0.5 && style.size.is_finite()) {
            return;
        }
        let size = style.size.round().min(LARGEST_GLYPH);
        let zoom = (style.size / LARGEST_GLYPH).max(1.0);
        let steps = if size < FINE_SPACING_BELOW { 4.0 } else { 1.0 };
        style.font.lay_out(text, size, style.align as u8 as f32 / 2.0, |glyph, pen| {
            let pen = anchor + pen * zoom;
            let x = (pen.x * steps).round() / steps;
            let quarters = ((x - x.floor()) * 4.0) as u8;
            let Some(glyph) = self.atlas.glyph(style.font, glyph, size as u16, quarters) else {
                return;
            };
            let corner = vec2(x.floor(), pen.y.round()) + glyph.offset.as_vec2() * zoom;
            let base = self.vertices.len() as u32;
            self.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|side| {
                let reach = side * glyph.size.as_vec2();
                let texel = glyph.corner.as_vec2() + reach;
                OverlayVertex { position: corner + reach * zoom, texel, color: style.color }
            }));
            self.quad([base, base + 1, base + 2, base + 3]);
        });
    }

    /// Fills the rectangle from `corner` to `corner + size`, with its corners rounded to `radius`.
    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, radius: f32, color: Color) {
        let radius = radius.min(size.min_element() / 2.0).max(0.0);
        let steps = (radius.sqrt() * 1.2).ceil().min(32.0) as usize;
        let arcs = [Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X].into_iter().zip(0..).flat_map(
            |(side, quarter)| {
                let centre = corner + radius + side * (size - 2.0 * radius);
                let angle =
                    move |step| FRAC_PI_2 * (quarter as f32 + step as f32 / steps.max(1) as f32);
                (0..=steps).map(move |step| centre + Vec2::from_angle(angle(step)) * radius)
            },
        );
        self.polygon(arcs, color);
    }

    /// Fills a [`rectangle`](Self::rectangle) with a whole flat texture, stretched to fit and multiplied by `tint`.
    ///
    /// Keep the texture from frame to frame: a new one is painted and uploaded when it is first drawn.
    pub fn picture(
        &mut self,
        texture: &Texture,
        corner: Vec2,
        size: Vec2,
        radius: f32,
        tint: Color,
    ) {
        if !size.cmpgt(Vec2::ZERO).all() {
            return;
        }
        let (first_vertex, first_triangle) = (self.vertices.len(), self.triangles.len());
        self.rectangle(corner, size, radius, tint);
        for vertex in &mut self.vertices[first_vertex..] {
            vertex.texel = (vertex.position - corner) / size;
        }
        self.pictures.push((first_triangle..self.triangles.len(), texture.clone()));
    }

    /// Fills a circle.
    pub fn circle(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.rectangle(centre - radius, Vec2::splat(2.0 * radius), radius, color);
    }

    /// Fills a convex shape.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        let count = self.trace(points);
        let sides =
            (0..count as usize).map(|i| (self.path[i], self.path[(i + 1) % count as usize]));
        let outward = sides.map(|(a, b)| (a - self.path[0]).perp_dot(b - a)).sum::<f32>().signum();
        let base = self.bands(&[(-0.5 * outward, color), (0.5 * outward, color.alpha(0.0))]);
        self.triangles.extend((2..count).map(|i| [base, base + 2 * (i - 1), base + 2 * i]));
    }

    /// Draws a line `width` thick through the points and back to the first.
    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.trace(points);
        let (solid, clear) = ((width / 2.0 - 0.5).max(0.0), color.alpha(0.0));
        self.bands(&[(-solid - 1.0, clear), (-solid, color), (solid, color), (solid + 1.0, clear)]);
    }

    /// Makes a loop of distinct points the current path, and counts them.
    fn trace(&mut self, points: impl IntoIterator<Item = Vec2>) -> u32 {
        let same = |a: Vec2, b: Vec2| a.distance_squared(b) < 1e-4;
        self.path.clear();
        self.path.extend(points);
        self.path.dedup_by(|a, b| same(*a, *b));
        if matches!(self.path[..], [first, .., last] if same(first, last)) {
            self.path.pop();
        }
        self.path.len() as u32
    }

    /// Joins copies of the path, each moved sideways and coloured, and gives the first vertex's index.
    fn bands(&mut self, rings: &[(f32, Color)]) -> u32 {
        let (base, count, width) =
            (self.vertices.len() as u32, self.path.len(), rings.len() as u32);
        for index in 0..count {
            let next = (index + 1) % count;
            let [before, point, after] =
                [(index + count - 1) % count, index, next].map(|i| self.path[i]);
            let [a, b] =
                [point - before, after - point].map(|side| -side.perp().normalize_or_zero());
            let mitre = (a + b) / (1.0 + a.dot(b)).max(0.5);
            self.vertices.extend(rings.iter().map(|&(shift, color)| OverlayVertex {
                position: point + mitre * shift,
                texel: SOLID,
                color,
            }));
            let [here, next] = [index, next].map(|i| base + i as u32 * width);
            for ring in 1..width {
                self.quad([here + ring - 1, here + ring, next + ring, next + ring - 1]);
            }
        }
        base
    }

    fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }
}
