//! The one palette and set of shapes that the HUD and the menus are made of.

use crate::rules::{Entrant, Medal};
use compact_str::{CompactString, ToCompactString, format_compact};
use mm3d_engine::prelude::*;

pub const INK: Color = Color::hex(0x27202e);
pub const CREAM: Color = Color::hex(0xfff6e5);
pub const DIM: Color = Color::hex(0xcfc2c4);
pub const SUN: Color = Color::hex(0xffc93c);
pub const ALARM: Color = Color::hex(0xe8402f);
pub const GO: Color = Color::hex(0x3fbf5a);
const AHEAD: Color = Color::hex(0x7fe8ff);
const BEHIND: Color = Color::hex(0xff9470);

/// Everything is laid out for a picture of this size, and scaled to fit the real one.
const DESIGN: Vec2 = vec2(1120.0, 720.0);

/// Minutes, seconds and hundredths.
pub fn clock(seconds: f32) -> CompactString {
    let hundredths = (seconds * 100.0).round() as u32;
    format_compact!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// The ending for a place up to the twentieth.
pub fn ordinal(place: usize) -> &'static str {
    ["st", "nd", "rd"].get(place.wrapping_sub(1)).unwrap_or(&"th")
}

/// Seconds behind, or ahead, and the colour that says which.
pub fn gap(seconds: f32) -> (CompactString, Color) {
    (format_compact!("{seconds:+.2}"), if seconds <= 0.0 { AHEAD } else { BEHIND })
}

/// A part of the picture: two corners, each from (0, 0) at the top left to (1, 1).
pub type Area = [Vec2; 2];

pub const WHOLE: Area = [Vec2::ZERO, Vec2::ONE];

/// Pixels to one of the design's units, in a picture of `size`.
pub fn scale(size: Vec2, zoom: f32) -> f32 {
    (size / DESIGN).min_element() * zoom
}

pub fn is_upright_phone(canvas: &Canvas) -> bool {
    canvas.is_touch() && canvas.size().x < canvas.size().y
}

/// How much larger a HUD is drawn on one of those, where the whole design would be too small to read.
pub fn touch_zoom(canvas: &Canvas) -> f32 {
    if is_upright_phone(canvas) { 1.45 } else { 1.0 }
}

/// Draws in the design's units, from a chosen point of the picture.
pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    origin: Vec2,
    scale: f32,
}

impl<'a> Pen<'a> {
    /// `anchor` runs from (0, 0) at the picture's top left to (1, 1).
    pub fn at(canvas: &'a mut Canvas, anchor: Vec2) -> Self {
        Self::within(canvas, WHOLE, anchor, 1.0)
    }

    /// As if `area` were the whole picture, and `zoom` times as large.
    pub fn within(canvas: &'a mut Canvas, [low, high]: Area, anchor: Vec2, zoom: f32) -> Self {
        let size = canvas.size() * (high - low);
        Self { origin: canvas.size() * low + size * anchor, scale: scale(size, zoom), canvas }
    }

    pub fn picture(&mut self, texture: &Texture, corner: Vec2, size: Vec2, radius: f32) {
        let (corner, size) = (self.pixel(corner), size * self.scale);
        self.canvas.picture(texture, corner, size, radius * self.scale, Color::WHITE);
    }

    /// A label in type no larger than `size`, which is no wider than `width`.
    pub fn fitted(
        &mut self,
        text: &str,
        at: Vec2,
        [size, width]: [f32; 2],
        ink: Color,
        align: Align,
    ) {
        self.label(text, at, size.min(size * width / Font::Bold.width(text, size)), ink, align);
    }

    /// A triangle that points along `way`.
    pub fn arrow(&mut self, centre: Vec2, way: Vec2, color: Color) {
        let corners = [vec2(0.8, 0.0), vec2(-0.6, 0.9), vec2(-0.6, -0.9)];
        self.polygon(corners.map(|corner| centre + way.rotate(corner)), color);
    }

    pub fn metal(medal: Medal) -> Color {
        match medal {
            Medal::Gold => Color::hex(0xf5b81c),
            Medal::Silver => Color::hex(0xd8dde6),
            Medal::Bronze => Color::hex(0xdc9556),
        }
    }

    /// Its metal is also told by a number, as a place is.
    pub fn medal(&mut self, medal: Medal, centre: Vec2, radius: f32) {
        let (metal, place) = (Self::metal(medal), ["3", "2", "1"][medal as usize]);
        for side in [-1.0, 1.0] {
            let ribbon = [[-0.1, 0.3], [0.6, 0.2], [0.95, 1.35], [0.25, 1.5]];
            self.polygon(ribbon.map(|[x, y]| centre + vec2(side * x, y) * radius), ALARM);
        }
        self.disc(centre, radius, metal.shaded(0.72));
        self.disc(centre, 0.84 * radius, metal);
        self.label(place, centre, 1.15 * radius, metal.shaded(0.42), Align::Centre);
    }

    fn pixel(&self, at: Vec2) -> Vec2 {
        self.origin + at * self.scale
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, radius: f32, color: Color) {
        self.canvas.rectangle(self.pixel(corner), size * self.scale, radius * self.scale, color);
    }

    pub fn panel(&mut self, corner: Vec2, size: Vec2) {
        self.rectangle(corner, size, 16.0, INK.alpha(0.8));
    }

    pub fn pill(&mut self, corner: Vec2, size: Vec2, color: Color) {
        self.rectangle(corner, size, size.y / 2.0, color);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.canvas.circle(self.pixel(centre), radius * self.scale, color);
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        let (origin, scale) = (self.origin, self.scale);
        self.canvas.polygon(points.into_iter().map(|point| origin + point * scale), color);
    }

    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        let (origin, scale) = (self.origin, self.scale);
        self.canvas.outline(
            points.into_iter().map(|point| origin + point * scale),
            width * scale,
            color,
        );
    }

    pub fn label(&mut self, text: &str, at: Vec2, size: f32, color: Color, align: Align) {
        self.canvas.text(
            text,
            self.pixel(at),
            TextStyle { font: Font::Bold, size: size * self.scale, color, align },
        );
    }

    pub fn headline(&mut self, text: &str, at: Vec2, size: f32, color: Color, align: Align) {
        let style = TextStyle { font: Font::BoldItalic, size: size * self.scale, color, align };
        self.canvas.text(text, self.pixel(at), style);
    }

    /// A headline on a pill that fits it, in smaller type if it is very long.
    pub fn banner(&mut self, text: &str, centre: Vec2, size: f32, [ink, ground]: [Color; 2]) {
        let size = size.min(size * 600.0 / Font::BoldItalic.width(text, size));
        let extent = vec2(Font::BoldItalic.width(text, size) + 1.4 * size, 1.6 * size);
        self.pill(centre - extent / 2.0, extent, ground);
        self.headline(text, centre, size, ink, Align::Centre);
    }

    /// A car's colour, with its number for those who cannot tell the colours apart.
    pub fn badge(&mut self, entrant: &Entrant, centre: Vec2, radius: f32) {
        self.roundel(entrant.number, entrant.color, centre, radius);
    }

    pub fn roundel(&mut self, number: usize, paint: Color, centre: Vec2, radius: f32) {
        self.disc(centre, radius + 1.0, CREAM.alpha(0.55));
        self.disc(centre, radius, paint);
        self.label(
            &number.to_compact_string(),
            centre,
            1.45 * radius,
            ink_on(paint),
            Align::Centre,
        );
    }

    /// A row of keys and what each does, centred above the pen's origin. A touch screen has buttons there.
    pub fn keys(&mut self, keys: &[(impl AsRef<str>, &str)]) {
        if self.canvas.is_touch() {
            return;
        }
        let keys = keys.iter().map(|(key, action)| (key.as_ref(), *action));
        const SIZE: f32 = 16.0;
        let width = |text: &str| Font::Bold.width(text, SIZE);
        let total: f32 = keys.clone().map(|(key, action)| width(key) + width(action) + 44.0).sum();
        let mut x = -total / 2.0;
        self.panel(vec2(x - 4.0, -62.0), vec2(total + 8.0, 44.0));
        for (key, action) in keys {
            self.rectangle(vec2(x + 9.0, -53.0), vec2(width(key) + 16.0, 26.0), 7.0, CREAM);
            self.label(key, vec2(x + 17.0, -40.0), SIZE, INK, Align::Left);
            self.label(action, vec2(x + width(key) + 33.0, -40.0), SIZE, CREAM, Align::Left);
            x += width(key) + width(action) + 44.0;
        }
    }
}

/// The lettering that shows on a colour.
pub fn ink_on(ground: Color) -> Color {
    if ground.linear().dot(vec3(0.21, 0.72, 0.07)) > 0.3 { INK } else { CREAM }
}
