//! Wheels. Each kind is one mesh, so that all of a kind are drawn together.

use super::detailed;
use crate::world::modelling::{Modelling, turned};
use mm3d_engine::math::atan2;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::sync::LazyLock;

const RUBBER: u32 = 0x2c2a31;

#[derive(Clone, Copy)]
pub enum Wheel {
    Alloy,
    Gold,
    Whitewall,
    Knobbly,
}

impl Wheel {
    /// One unit in radius and in width, about its axle, with its hub towards +X.
    pub fn look(self) -> MeshComponent {
        static LOOKS: LazyLock<[MeshComponent; 4]> = LazyLock::new(|| {
            [Wheel::Alloy, Wheel::Gold, Wheel::Whitewall, Wheel::Knobbly].map(|wheel| {
                let meshes = [distant(), wheel.mesh()].map(|mesh| mesh.tilted(0.0, 0.0, -90.0));
                detailed(meshes, Material::default())
            })
        });
        LOOKS[self as usize].clone()
    }

    fn mesh(self) -> Mesh {
        let segments = if matches!(self, Self::Knobbly) { 16 } else { 10 };
        let (wall, hub, spokes) = match self {
            Self::Alloy => (RUBBER, 0.66, 0xf2f5fa),
            Self::Gold => (RUBBER, 0.62, 0xffcf4a),
            Self::Whitewall => (0xf4f0e4, 0.55, 0xc4ccda),
            Self::Knobbly => (RUBBER, 0.48, 0xf2f5fa),
        };
        // Every other spoke, and lug, is another colour, which shows the wheel spinning.
        let alternating = |profile: [[f32; 2]; 2], colors: [u32; 2]| {
            let sector = |[a, b, c]: [Vec3; 3]| {
                let middle = a + b + c;
                (atan2(middle.x, middle.z).rem_euclid(TAU) / TAU * segments as f32) as usize
            };
            Mesh::merge([0, 1].map(|odd| {
                turned(segments, &[(colors[odd], &profile)]).filtered(|it| sector(it) % 2 == odd)
            }))
        };
        let lugs = if matches!(self, Self::Knobbly) { [0x1e1d22, 0x47454e] } else { [RUBBER; 2] };
        Mesh::merge([
            turned(segments, &[(RUBBER, &[[0.0, -0.5], [1.0, -0.5]])]),
            alternating([[1.0, -0.5], [1.0, 0.36]], lugs),
            turned(segments, &[(wall, &[[1.0, 0.36], [hub, 0.5]])]),
            alternating([[hub, 0.5], [0.0, 0.55]], [spokes, 0x7a808e]),
        ])
    }
}

fn distant() -> Mesh {
    turned(6, &[(RUBBER, &[[0.0, -0.5], [1.0, -0.5], [1.0, 0.45]]), (0x6a6c76, &[[0.0, 0.5]])])
}
