//! The border of cereal hoops.

use super::modelling::Modelling;
use super::{DETAIL_RANGE, daylight};
use crate::rules::{Course, Grid, HOOP_RADIUS, above, hoops};
use crate::scripts::{Border, Hoop};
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
    ring(8, 5)
        .filtered(|corners| corners.iter().any(|corner| corner.y > 0.0))
        .at(0.0, THICKNESS, 0.0)
}

fn ring(segments: usize, sides: usize) -> Mesh {
    let ring = Mesh::torus(HOOP_RADIUS + 0.025 - THICKNESS, THICKNESS, segments, sides);
    ring.painted(|vertex| {
        let toasted = 0.1
            * Noise(3).cell((vertex.position.x * 50.0) as i32, (vertex.position.z * 50.0) as i32);
        Color::WHITE.shaded(1.0 - toasted - 0.25 * smoothstep(0.4, -0.8, vertex.normal.y))
    })
}

pub fn add(scene: &mut Scene, course: &Course) -> Result {
    // A hoop's body is a ball, and the ring lies at its foot.
    let [near, far] =
        [ring(10, 5), ring(6, 3)].map(|ring| ring.at(0.0, THICKNESS - HOOP_RADIUS, 0.0));
    let shadow = BlobShadowComponent {
        height: 1.5 * THICKNESS - HOOP_RADIUS,
        ..daylight::round_blob(2.7 * HOOP_RADIUS)
    };

    let mut laid = Grid::default();
    for (index, place) in (0..).zip(hoops(course)) {
        let entity = scene.create_entity("")?;
        let flavour = FLAVOURS[(Noise(2).cell(index, 0) * FLAVOURS.len() as f32) as usize];
        scene.transform(entity)?.translate_to(above(place, HOOP_RADIUS));
        scene.insert(
            entity,
            MeshComponent {
                distant: Some((DETAIL_RANGE, far.clone())),
                ..MeshComponent::new(&near, flavour)
            },
        )?;
        scene.insert(entity, shadow.clone())?;
        scene.insert(entity, Hoop::default())?;
        laid.insert(place, 0.0, (entity, place));
    }
    let border = scene.create_entity(Border::TAG)?;
    scene.insert(border, Border(laid.into()))
}
