//! Pictures with lettering and pen strokes, for labels, covers and pages.

use crate::rules::nearest_share;
use crate::world::textures::splat;
use mm3d_engine::assets::paint;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// A picture being printed. Places are in pixels from its top left.
pub struct Print(pub Image);

impl Print {
    /// A background that is painted pixel by pixel.
    pub fn new([width, height]: [u32; 2], color_at: impl Fn(Vec2) -> Color) -> Self {
        let size = vec2(width as f32, height as f32);
        Self(paint(width, height, |at| color_at(at * size)))
    }

    /// With text centred on a place.
    pub fn text(mut self, font: Font, text: &str, at: [f32; 2], size: f32, color: u32) -> Self {
        font.print(&mut self.0, text, at.into(), size, Color::hex(color));
        self
    }

    /// With a line of a pen through the points.
    pub fn stroke(mut self, points: &[[f32; 2]], width: f32, color: Color) -> Self {
        for pair in points.windows(2) {
            let (from, to) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
            let dabs = (from.distance(to) / (0.35 * width).max(0.7)).ceil().max(1.0);
            for dab in 0..=dabs as u32 {
                splat(&mut self.0, from.lerp(to, dab as f32 / dabs), width / 2.0, color);
            }
        }
        self
    }

    /// With a circle drawn by a pen.
    pub fn ring(self, centre: [f32; 2], radius: f32, width: f32, color: Color) -> Self {
        let point = |step: u32| Vec2::from(centre) + Vec2::from_angle(step as f32 / 3.8) * radius;
        self.stroke(&(0..=24).map(|step| point(step).into()).collect::<Vec<_>>(), width, color)
    }

    pub fn spot(mut self, centre: [f32; 2], radius: f32, color: u32) -> Self {
        splat(&mut self.0, centre.into(), radius, Color::hex(color));
        self
    }
}

/// 1 inside a shape and 0 outside it, with an edge a pixel wide, from the distance beyond its edge.
pub fn inside(beyond: f32) -> f32 {
    smoothstep(0.7, -0.7, beyond)
}

/// How much of a pixel is covered by lines `width` wide, one every `pitch`.
pub fn ruled(along: f32, pitch: f32, width: f32) -> f32 {
    inside((along - (along / pitch).round() * pitch).abs() - width / 2.0)
}

/// The distance beyond a rectangle with rounded corners.
pub fn beyond_panel(at: Vec2, centre: [f32; 2], half: [f32; 2], radius: f32) -> f32 {
    let out = (at - Vec2::from(centre)).abs() - Vec2::from(half) + radius;
    out.max(Vec2::ZERO).length() + out.max_element().min(0.0) - radius
}

/// The distance from the line between two points.
pub fn from_line(at: Vec2, from: [f32; 2], to: [f32; 2]) -> f32 {
    let (at, way) = (at - Vec2::from(from), Vec2::from(to) - Vec2::from(from));
    at.distance(way * nearest_share(way, at))
}
