//! A prop that a track brings with it.

use super::{Footprint, PropKind};
use mm3d_engine::prelude::*;

/// The longest side of the box round it, whatever units it was made in.
const SIZE: f32 = 5.0;
/// Cars drive over one that is lower than this.
const FLAT: f32 = 0.1;
/// Keeps its underside clear of the table's top.
const LIFT: f32 = 0.02;

#[derive(Debug)]
pub struct OwnModel {
    pub kind: PropKind,
    /// Centred over the origin, and standing on y = 0.
    pub pieces: Vec<MeshComponent>,
}

impl OwnModel {
    /// `id` tells it from every other model.
    pub fn new(model: &Model, id: u64) -> Result<Self> {
        let surfaces: Vec<_> = model.surfaces().collect();
        let points = || surfaces.iter().flat_map(|(mesh, _)| mesh.corners().flatten());
        let (low, high) =
            (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
        let factor = SIZE / (high - low).max_element();
        if !(factor.is_normal() && factor > 0.0) {
            return Err("it has no triangles of any size".into());
        }
        let (size, foot) = ((high - low) * factor, low.midpoint(high).with_y(low.y));
        let radius = factor * points().map(|it| it.xz().distance(foot.xz())).fold(0.0, f32::max);
        let footprint = match size {
            _ if size.y < FLAT => Footprint::Flat(size.xz()),
            _ if radius < 0.56 * size.xz().min_element() => {
                Footprint::Round { radius, height: size.y }
            }
            _ => Footprint::Block(size.max(Vec3::splat(0.2))),
        };
        let stand = |(mesh, material): (Mesh, &Material)| {
            let mesh = mesh.moved(-foot).scaled(Vec3::splat(factor)).moved(Vec3::Y * LIFT);
            MeshComponent::new(&mesh, material.clone())
        };
        let kind = PropKind { own: Some(id), ..PropKind::new("model", footprint) };
        Ok(Self { kind, pieces: surfaces.into_iter().map(stand).collect() })
    }

    pub fn triangles(&self) -> usize {
        self.pieces.iter().map(|piece| piece.mesh.triangles().len()).sum()
    }
}
