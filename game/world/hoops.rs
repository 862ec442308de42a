//! The border of small things that cars knock about: cereal hoops, or whatever the setting has.

use super::looks::look;
use super::modelling::Modelling;
use super::{DETAIL_RANGE, daylight, layer};
use crate::rules::{Course, Grid, HOOP_RADIUS, hoops};
use crate::scripts::{Border, Hoop};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// How far above the ground the middle of what casts a piece's shadow is.
const BULK: f32 = 0.17;

pub fn add(scene: &mut Scene, course: &Course) -> Result {
    let piece = look(course.track.setting).border;
    // Its body is a ball, and it lies at the foot of that.
    let [near, far] = [piece.near, piece.far].map(|mesh| mesh.at(0.0, -HOOP_RADIUS, 0.0));
    let shadow = BlobShadowComponent {
        height: BULK - HOOP_RADIUS,
        ..daylight::round_blob(2.7 * HOOP_RADIUS)
    };

    let mut laid = Grid::default();
    for (index, point) in (0..).zip(hoops(course)) {
        let entity = scene.create_entity("")?;
        let color = piece.colors[(Noise(2).cell(index, 0) * piece.colors.len() as f32) as usize];
        let turn = Quat::from_rotation_y(TAU * Noise(2).cell(index, 1));
        scene.transform(entity)?.translate_to(point + Vec3::Y * HOOP_RADIUS).rotate_to(turn);
        let distant = Some((DETAIL_RANGE, far.clone()));
        scene.insert(entity, MeshComponent { distant, ..MeshComponent::new(&near, color) })?;
        scene.insert(
            entity,
            BlobShadowComponent { ground: point.y + layer::SHADOW, ..shadow.clone() },
        )?;
        scene.insert(entity, Hoop::default())?;
        laid.insert(point.xz(), 0.0, (entity, point.xz()));
    }
    let border = scene.create_entity(Border::TAG)?;
    scene.insert(border, Border(laid.into()))
}
