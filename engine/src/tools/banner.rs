//! Errors that are written over a scene which goes on.

use crate::assets::{Color, Font};
use crate::frame::{Frame, TextStyle};
use glam::{Vec2, vec2};

/// Writes each under its title, across the top of the active camera's picture, which a tool's panels leave clear.
pub(crate) fn draw_errors<'a>(
    frame: &mut Frame,
    errors: impl Iterator<Item = (&'a str, &'a str)>,
    density: f32,
) {
    let (region, canvas) = (frame.magnified.unwrap_or(frame.main.viewport), &mut frame.canvas);
    let size = (canvas.size().min_element() / 40.0).max(13.0 * density).round();
    let (width, mut corner) = (region.size.x as f32, region.top_left(frame.size));
    for (title, error) in errors {
        let lines = Font::Regular.wrap(error, size, width - 2.0 * size);
        let height = size * (2.2 + 1.3 * lines.lines().count() as f32);
        canvas.rectangle(corner, vec2(width, height), 0.0, Color::hex(0x8e1420));
        let style = TextStyle { size, ..TextStyle::default() };
        let bold = TextStyle { font: Font::Bold, color: Color::hex(0xffe08a), ..style };
        canvas.text(title, corner + Vec2::splat(size), bold);
        canvas.text(&lines, corner + size * vec2(1.0, 2.4), style);
        corner.y += height + 2.0;
    }
}
