//! Cereal hoops.

use crate::rules::HOOP_RADIUS;
use crate::world::modelling::Modelling;
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

pub const FLAVOURS: [Color; 5] = [
    Color::hex(0xffc247),
    Color::hex(0xff7a59),
    Color::hex(0x8fd45c),
    Color::hex(0xffa53a),
    Color::hex(0xc286e8),
];
const THICKNESS: f32 = 0.115;

/// One white hoop, lying on y = 0, without the underside that nobody sees.
pub fn hoop() -> Mesh {
    ring(8, 5).filtered(|corners| corners.iter().any(|corner| corner.y > THICKNESS))
}

/// A whole one, lying on y = 0.
pub fn ring(segments: usize, sides: usize) -> Mesh {
    let ring = Mesh::torus(HOOP_RADIUS + 0.025 - THICKNESS, THICKNESS, segments, sides);
    ring.painted(|vertex| {
        let toasted = 0.1
            * Noise(3).cell((vertex.position.x * 50.0) as i32, (vertex.position.z * 50.0) as i32);
        Color::WHITE.shaded(1.0 - toasted - 0.25 * smoothstep(0.4, -0.8, vertex.normal.y))
    })
    .at(0.0, THICKNESS, 0.0)
}
