//! Type: measuring it, and turning it into pixels.

use super::{Color, Image};
use ab_glyph::{Font as _, FontRef, GlyphId, ScaleFont, point};
use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use std::sync::LazyLock;

/// The built-in faces of Noto Sans, which cover Latin, Greek and Cyrillic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Font {
    /// For sentences.
    #[default]
    Regular,
    /// For labels.
    Bold,
    /// For headlines.
    BoldItalic,
}

/// How much of each pixel one glyph covers.
#[derive(Default)]
pub(crate) struct Coverage {
    /// From the pen, on the baseline, to the top left pixel.
    pub offset: IVec2,
    pub size: UVec2,
    pub pixels: Vec<u8>,
}

/// The height of a capital letter, as a share of the text's size.
const CAPITAL_HEIGHT: f32 = 0.714;
/// From one baseline to the next, as a share of the text's size.
const LINE_HEIGHT: f32 = 1.3;

impl Font {
    pub(crate) fn bytes(self) -> &'static [u8] {
        static FILES: [&[u8]; 3] =
            [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD, ttf_noto_sans::BOLD_ITALIC];
        FILES[self as usize]
    }

    fn scaled(self, size: f32) -> ab_glyph::PxScaleFont<&'static FontRef<'static>> {
        static FACES: LazyLock<[FontRef; 3]> = LazyLock::new(|| {
            [Font::Regular, Font::Bold, Font::BoldItalic].map(|font| {
                FontRef::try_from_slice(font.bytes()).expect("the built-in fonts are valid")
            })
        });
        let face = &FACES[self as usize];
        face.as_scaled(size * face.height_unscaled() / face.units_per_em().unwrap_or(1000.0))
    }

    /// The width of the longest line of `text` at `size` pixels to the em.
    pub fn width(self, text: &str, size: f32) -> f32 {
        let face = self.scaled(size);
        let width = |line: &str| line.chars().map(|c| face.h_advance(face.glyph_id(c))).sum();
        text.lines().map(width).fold(0.0, f32::max)
    }

    /// `text` with line breaks added, between words where it can, so that no line is wider than `width`.
    pub fn wrap(self, text: &str, size: f32, width: f32) -> String {
        let face = self.scaled(size);
        let (mut wrapped, mut pen) = (String::new(), 0.0);
        for word in text.split_inclusive([' ', '\n']) {
            let mut needed = self.width(word.trim_end(), size);
            for c in word.chars() {
                let advance = face.h_advance(face.glyph_id(c));
                if pen > 0.0 && !c.is_whitespace() && pen + advance.max(needed) > width {
                    wrapped.push('\n');
                    pen = 0.0;
                }
                wrapped.push(c);
                (pen, needed) = (if c == '\n' { 0.0 } else { pen + advance }, 0.0);
            }
        }
        wrapped
    }

    /// Gives each glyph and its pen position, from an anchor half-way up the first line's capitals.
    ///
    /// `align` is the share of each line that lies to the anchor's left.
    pub(crate) fn lay_out(
        self,
        text: &str,
        size: f32,
        align: f32,
        mut each: impl FnMut(u16, Vec2),
    ) {
        let face = self.scaled(size);
        for (row, line) in text.lines().enumerate() {
            let baseline = size * (CAPITAL_HEIGHT / 2.0 + LINE_HEIGHT * row as f32);
            let start = if align == 0.0 { 0.0 } else { -align * self.width(line, size) };
            let mut pen = vec2(start, baseline);
            for glyph in line.chars().map(|c| face.glyph_id(c)) {
                each(glyph.0, pen);
                pen.x += face.h_advance(glyph);
            }
        }
    }

    /// One glyph's pixels, with the pen `shift` of a pixel to the right.
    pub(crate) fn rasterize(self, glyph: u16, size: f32, shift: f32) -> Coverage {
        let face = self.scaled(size);
        let glyph = GlyphId(glyph).with_scale_and_position(face.scale, point(shift, 0.0));
        let Some(outline) = face.outline_glyph(glyph) else { return Coverage::default() };
        let bounds = outline.px_bounds();
        let size = vec2(bounds.width(), bounds.height()).as_uvec2();
        let mut pixels = vec![0; size.element_product() as usize];
        outline.draw(|x, y, cover| pixels[(y * size.x + x) as usize] = (cover * 255.0 + 0.5) as u8);
        Coverage { offset: vec2(bounds.min.x, bounds.min.y).as_ivec2(), size, pixels }
    }

    /// Prints `text` on an image, centred on the pixel `centre`, for labels and signs.
    pub fn print(self, image: &mut Image, text: &str, centre: Vec2, size: f32, color: Color) {
        self.lay_out(text, size, 0.5, |glyph, pen| {
            let pen = centre + pen;
            let Coverage { offset, size, pixels } =
                self.rasterize(glyph, size, pen.x - pen.x.floor());
            let corner = vec2(pen.x.floor(), pen.y.round()).as_ivec2() + offset;
            for (index, cover) in (0..).zip(pixels) {
                let at = corner + ivec2(index % size.x as i32, index / size.x as i32);
                if let Some(pixel) = image.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                    let opacity = f32::from(cover) * f32::from(color.a) / (255.0 * 255.0);
                    *pixel = Color::from(*pixel).mix(color.alpha(1.0), opacity).into();
                }
            }
        });
    }
}
