//! The one palette and set of shapes that the HUD and the menus are made of.

use crate::rules::Entrant;
use mm3d_engine::prelude::*;

pub const INK: Color = Color::hex(0x27202e);
pub const CREAM: Color = Color::hex(0xfff6e5);
pub const DIM: Color = Color::hex(0xcfc2c4);
pub const SUN: Color = Color::hex(0xffc93c);
pub const ALARM: Color = Color::hex(0xe8402f);
pub const GO: Color = Color::hex(0x3fbf5a);

/// Everything is laid out for a picture of this size, and scaled to fit the real one.
const DESIGN: Vec2 = vec2(1120.0, 720.0);

/// Minutes, seconds and hundredths.
pub fn clock(seconds: f32) -> String {
    let hundredths = (seconds * 100.0).round() as u32;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// The ending for a place up to the twentieth.
pub fn ordinal(place: usize) -> &'static str {
    ["st", "nd", "rd"].get(place.wrapping_sub(1)).unwrap_or(&"th")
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
        Self {
            origin: canvas.size() * anchor,
            scale: (canvas.size() / DESIGN).min_element(),
            canvas,
        }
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
        let ink =
            if entrant.color.linear().dot(vec3(0.21, 0.72, 0.07)) > 0.3 { INK } else { CREAM };
        self.disc(centre, radius, entrant.color);
        self.label(&entrant.number.to_string(), centre, 1.45 * radius, ink, Align::Centre);
    }

    /// A row of keys and what each does, centred above the pen's origin.
    pub fn keys(&mut self, keys: &[(&str, &str)]) {
        const SIZE: f32 = 16.0;
        let width = |text: &str| Font::Bold.width(text, SIZE);
        let total: f32 = keys.iter().map(|(key, action)| width(key) + width(action) + 44.0).sum();
        let mut x = -total / 2.0;
        self.panel(vec2(x - 4.0, -62.0), vec2(total + 8.0, 44.0));
        for (key, action) in keys {
            self.rectangle(vec2(x + 9.0, -53.0), vec2(width(key) + 16.0, 26.0), 7.0, CREAM);
            self.label(key, vec2(x + 17.0, -40.0), SIZE, INK, Align::Left);
            self.label(action, vec2(x + width(key) + 33.0, -40.0), SIZE, CREAM, Align::Left);
            x += width(key) + width(action) + 44.0;
        }
    }

    /// Only keys that carry the same label on every keyboard layout are named.
    pub fn driving_keys(&mut self) {
        self.keys(&[
            ("Arrows", "drive"),
            ("Space", "rescue"),
            ("Backspace", "restart"),
            ("Esc", "pause"),
        ]);
    }
}
