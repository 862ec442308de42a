//! What the power-ups look like. Whatever flies or swings points along -Z.

use crate::world::DETAIL_RANGE;
use crate::world::modelling::{Modelling, turned};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

const RED: u32 = 0xf0302a;
const YELLOW: u32 = 0xffd23a;
const IRON: u32 = 0x2a2832;

fn glossy(mesh: Mesh) -> MeshComponent {
    let emissive = Color::hex(0x1a1814);
    MeshComponent::new(&mesh, Material { emissive, ..Material::glossy(Color::WHITE) })
}

fn flat(mesh: Mesh, material: Material) -> MeshComponent {
    MeshComponent { casts_shadow: false, ..MeshComponent::new(&mesh, material) }
}

fn bar(color: u32, size: [f32; 3]) -> Mesh {
    Mesh::cuboid(size.into()).colored(Color::hex(color))
}

/// Copies of a mesh, evenly spaced round Y.
fn ring_of(count: u8, mesh: &Mesh) -> Mesh {
    let copy = |index| mesh.clone().tilted(0.0, 360.0 * f32::from(index) / f32::from(count), 0.0);
    Mesh::merge((0..count).map(copy))
}

/// A present, tied with a bow.
pub fn parcel() -> MeshComponent {
    let wrapped = Mesh::merge([
        bar(0xe8309c, [0.46, 0.42, 0.46]),
        bar(YELLOW, [0.48, 0.44, 0.11]),
        bar(YELLOW, [0.11, 0.44, 0.48]),
    ]);
    let petal =
        turned(4, &[(YELLOW, &[[0.0, 0.0], [0.085, 0.17], [0.0, 0.23]])]).tilted(0.0, 0.0, 58.0);
    let tied = Mesh::merge([
        wrapped.clone(),
        ring_of(2, &petal).at(0.0, 0.21, 0.0).tilted(0.0, 45.0, 0.0),
    ]);
    // It glows a little, so that it stands out in a dim room.
    let paper = Material { emissive: Color::hex(0x481830), ..Material::glossy(Color::WHITE) };
    MeshComponent { distant: Some((DETAIL_RANGE, wrapped)), ..MeshComponent::new(&tied, paper) }
}

pub fn missile() -> MeshComponent {
    let fin = [[0.1, 0.05], [0.1, -0.3], [0.3, -0.42], [0.3, -0.24]].map(Vec2::from);
    let fin = Mesh::extrusion(&fin, 0.02).colored(Color::hex(RED)).tilted(-90.0, 0.0, 0.0);
    let body = turned(
        8,
        &[
            (IRON, &[[0.0, -0.38], [0.09, -0.38], [0.11, -0.3]]),
            (0xffffff, &[[0.145, -0.1], [0.145, 0.16]]),
            (RED, &[[0.1, 0.33], [0.0, 0.48]]),
        ],
    );
    glossy(Mesh::merge([body, ring_of(4, &fin).tilted(0.0, 45.0, 0.0)]).tilted(-90.0, 0.0, 0.0))
}

pub fn shell() -> MeshComponent {
    let bands: &[(u32, &[[f32; 2]])] = &[
        (YELLOW, &[[0.0, -0.18], [0.11, -0.18], [0.11, 0.04]]),
        (RED, &[[0.08, 0.15], [0.0, 0.24]]),
    ];
    glossy(turned(6, bands).tilted(-90.0, 0.0, 0.0))
}

/// A horned dome with a red button, on a yellow rim.
pub fn mine() -> MeshComponent {
    let dome = turned(
        10,
        &[
            (YELLOW, &[[0.4, 0.0], [0.39, 0.09], [0.3, 0.11]]),
            (IRON, &[[0.26, 0.24], [0.14, 0.33]]),
            (RED, &[[0.13, 0.4], [0.0, 0.43]]),
        ],
    );
    let horn = turned(4, &[(0xe6ecf5, &[[0.055, 0.28], [0.0, 0.5]])])
        .tilted(0.0, 0.0, 58.0)
        .at(0.0, 0.04, 0.0);
    glossy(Mesh::merge([dome, ring_of(5, &horn)]))
}

/// A black puddle with a rainbow sheen, and a pale rim for dark roads. It lies clear of anything else that is spilt.
pub fn slick() -> MeshComponent {
    const SIDES: usize = 22;
    const RINGS: [(f32, u32); 7] = [
        (0.0, 0x1c1826),
        (0.5, 0x201a2c),
        (0.6, 0x7a58c0),
        (0.66, 0x48a8a0),
        (0.76, 0x1c1826),
        (0.93, 0x100e16),
        (1.0, 0xa890e8),
    ];
    let puddle = Mesh::grid(SIDES + 1, RINGS.len(), |side, ring| {
        let (angle, (share, color)) = (-TAU * (side % SIDES) as f32 / SIDES as f32, RINGS[ring]);
        let reach = share * (0.88 + 0.09 * sin(3.0 * angle) + 0.06 * sin(5.0 * angle + 1.0));
        let place = Vec2::from_angle(angle) * reach;
        let sheen = if share < 1.0 { smoothstep(-0.4, 0.9, sin(2.0 * angle)) } else { 1.0 };
        let color = Color::hex(RINGS[0].1).mix(Color::hex(color), sheen);
        Vertex { color, ..Vertex::new(vec3(place.x, 0.085, place.y), Vec3::Y, Vec2::ZERO) }
    });
    flat(puddle, Material::unlit(Color::WHITE))
}

/// A toy mallet, one unit from its grip to its head.
pub fn mallet() -> MeshComponent {
    let head = turned(
        10,
        &[
            (YELLOW, &[[0.0, -0.29], [0.23, -0.29], [0.25, -0.17]]),
            (RED, &[[0.2, -0.16], [0.2, 0.16]]),
            (YELLOW, &[[0.25, 0.17], [0.23, 0.29], [0.0, 0.29]]),
        ],
    );
    let handle = turned(6, &[(0xf6dcae, &[[0.04, 0.0], [0.05, 0.9]])]).tilted(-90.0, 0.0, 0.0);
    glossy(Mesh::merge([head.at(0.0, 0.0, -1.0), handle]))
}

/// A soap bubble round a car, clearest on top so that the number still shows.
pub fn bubble() -> MeshComponent {
    let dome = Mesh::sphere(1.0, 14)
        .filtered(|corners| corners.iter().any(|it| it.y > -0.2))
        .painted(|vertex| {
            let side = smoothstep(1.0, 0.0, vertex.position.y);
            Color::hex(0xd8f6ff).mix(Color::hex(0x2aa8ff), side).alpha(0.12 + 0.5 * side)
        });
    let film = Material { blending: Blending::Alpha, ..Material::unlit(Color::WHITE) };
    flat(dome.scaled(vec3(0.66, 0.68, 0.8)), film)
}

/// The stars that a dazed car sees.
pub fn stars() -> MeshComponent {
    let point = |index: u8| {
        Vec2::from_angle(TAU * f32::from(index) / 10.0) * [0.14, 0.06][usize::from(index % 2)]
    };
    let star = Mesh::polygon(&(0..10).map(point).collect::<Vec<_>>()).at(0.34, 0.0, 0.0);
    flat(ring_of(3, &star), Material::unlit(Color::hex(0xffe23a)))
}
