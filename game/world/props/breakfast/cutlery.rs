//! A knife, a fork and a spoon, each lying along X with its handle towards -X.

use crate::world::modelling::{Modelling, symmetric, tube, turned};
use crate::world::skies::mirroring_the_kitchen;
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;

pub const STEEL: u32 = 0xdfe5ec;
const HANDLE: u32 = 0xd8382e;

/// Metal is painted with the bands of light and dark that it would mirror.
pub fn steel(mesh: Mesh) -> MeshComponent {
    let mirrored = |vertex: &Vertex| {
        let band = sin(1.7 * vertex.position.x
            + 3.0 * vertex.position.z
            + 5.0 * vertex.normal.z
            + 4.0 * vertex.normal.x);
        let is_metal = vertex.color == Color::hex(STEEL);
        if is_metal {
            vertex.color.mix(Color::hex(0x6f7c90), smoothstep(-0.6, 1.4, band))
        } else {
            vertex.color
        }
    };
    MeshComponent::new(
        &mesh.painted(mirrored),
        Material { specular: 0.6, shininess: 18.0, ..mirroring_the_kitchen(0.3) },
    )
}

/// From the handle's end at `x` to the neck, 3.4 further on.
fn handle(x: f32) -> Mesh {
    let stations = [[0.0, 0.0], [0.1, 0.3], [0.5, 0.44], [1.8, 0.38], [3.3, 0.26], [3.4, 0.0]];
    let grip = tube(8, &stations.map(|[along, radius]| [x + along, 0.0, 0.0, radius]));
    grip.scaled(vec3(1.0, 0.6, 1.0)).at(0.0, 0.27, 0.0).colored(Color::hex(HANDLE))
}

pub fn spoon() -> Mesh {
    let bowl = turned(
        14,
        &[(STEEL, &[[0.0, 0.0], [0.5, 0.1], [0.85, 0.45], [0.78, 0.45], [0.5, 0.2], [0.0, 0.1]])],
    );
    let neck = symmetric(STEEL, 0.1, &[[-0.2, 0.15], [0.7, 0.1], [1.3, 0.2]]).at(0.0, 0.3, 0.0);
    Mesh::merge([handle(-3.5), neck, bowl.scaled(vec3(1.4, 1.0, 1.0)).at(2.3, 0.0, 0.0)])
}

pub fn fork() -> Mesh {
    let side = [
        [-0.2, 0.15],
        [0.8, 0.11],
        [1.25, 0.42],
        [1.8, 0.56],
        [3.5, 0.48],
        [2.0, 0.33],
        [2.0, 0.27],
        [3.5, 0.16],
        [2.0, 0.04],
    ];
    let head = symmetric(STEEL, 0.1, &side)
        .edited(|v| v.position.y += 0.05 + 0.085 * (v.position.x - 1.7).powi(2));
    Mesh::merge([handle(-3.5), head])
}

pub fn knife() -> Mesh {
    let outline = [
        [-0.7, -0.2],
        [1.0, -0.24],
        [2.5, -0.26],
        [3.7, -0.24],
        [4.0, -0.02],
        [3.7, 0.35],
        [2.6, 0.55],
        [1.0, 0.56],
        [-0.1, 0.5],
        [-0.3, 0.2],
        [-0.7, 0.2],
    ];
    let blade = Mesh::extrusion(&outline.map(Vec2::from), 0.09).colored(Color::hex(STEEL));
    Mesh::merge([handle(-4.0), blade.at(0.0, 0.2, 0.0)])
}
