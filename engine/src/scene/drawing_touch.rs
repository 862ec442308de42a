//! Showing a scene's touch controls.

use crate::assets::{Color, Font};
use crate::frame::{Align, Canvas, TextStyle};
use crate::input::{Face, InputHandler, Spot, TouchControls};
use glam::vec2;

const DARK: Color = Color::hex(0x1c1824);

pub(super) fn draw(controls: &TouchControls, input: &InputHandler, canvas: &mut Canvas) {
    for Spot { key, face, centre, size } in controls.spots(input) {
        let [ground, ink] = match input.held(key) {
            true => [Color::WHITE.alpha(0.85), DARK],
            false => [DARK.alpha(0.55), Color::WHITE],
        };
        let (corner, rim) = (centre - size / 2.0, 1.5 * input.density());
        canvas.rectangle(corner - rim, size + 2.0 * rim, size.y, Color::WHITE.alpha(0.3));
        canvas.rectangle(corner, size, size.y, ground);
        let (name, height) = match face {
            Face::Arrow(way) => {
                let corners = [vec2(0.22, 0.0), vec2(-0.14, 0.2), vec2(-0.14, -0.2)];
                canvas.polygon(corners.map(|corner| centre + way.rotate(corner) * size.y), ink);
                continue;
            }
            Face::Button(name) => (name, 0.26 * size.y),
            Face::Switch(name) => (name, 0.36 * size.y),
        };
        let size = height.min(height * 0.82 * size.x / Font::Bold.width(name, height));
        let style = TextStyle { font: Font::Bold, size, color: ink, align: Align::Centre };
        canvas.text(name, centre, style);
    }
}
