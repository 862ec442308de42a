//! An apple for the teacher, the globe, letter blocks and a paper plane.

use super::BRIGHTS;
use crate::world::modelling::{Modelling, oval, rod, symmetric, turned};
use crate::world::props::print::{Print, beyond_panel, inside, ruled};
use crate::world::props::{Model, glazed, matt, printed};
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

pub fn apple() -> Model {
    let skin = Texture::tiling(|| {
        paint(128, 64, |at| {
            let streaks = Noise(1).smooth(at, [40, 3]) * Noise(2).smooth(at, [3, 2]);
            Color::hex(0xd41e24)
                .mix(Color::hex(0xffb43c), 1.3 * streaks - 0.2)
                .mix(Color::hex(0xa8b030), smoothstep(0.16, 0.02, at.y))
        })
    });
    let profile = [
        [0.6, 0.0],
        [1.05, 0.4],
        [1.42, 1.15],
        [1.52, 1.8],
        [1.32, 2.4],
        [0.85, 2.72],
        [0.4, 2.66],
        [0.0, 2.35],
    ];
    let stalk = rod(0x5a3a1c, 0.07, &[[0.0, 2.3, 0.0], [0.05, 2.9, 0.0], [0.22, 3.3, 0.0]]);
    let leaf = symmetric(0x48a83a, 0.03, &[[0.0, 0.02], [0.35, 0.3], [0.8, 0.32], [1.4, 0.01]]);
    vec![
        MeshComponent::new(
            &Mesh::lathe(&profile.map(Vec2::from), 16),
            Material::glossy(Color::WHITE).textured(&skin),
        ),
        matt([stalk, leaf.tilted(0.0, 140.0, 18.0).at(0.05, 2.85, 0.0)]),
    ]
}

/// A world of its own, on a brass meridian.
pub fn globe() -> Model {
    const RADIUS: f32 = 2.9;
    let map = Texture::tiling(|| {
        paint(512, 256, |at| {
            let height = Noise(17).fractal(at, [6, 4], 4);
            let lands = [0xf2d06a, 0x8cc860, 0xf09a62, 0xe890a8];
            let country = (Noise(3).fractal(at, [7, 5], 2) * 9.0) as usize % lands.len();
            let lines = ruled(512.0 * at.x, 512.0 / 12.0, 0.6).max(ruled(256.0 * at.y, 32.0, 0.6));
            Color::hex(0x2c86cc)
                .mix(Color::hex(0x8cd4ec), smoothstep(0.44, 0.54, height))
                .mix(Color::hex(lands[country]), smoothstep(0.535, 0.545, height))
                .mix(Color::WHITE, smoothstep(0.4, 0.41, (at.y - 0.5).abs() + 0.2 * (height - 0.5)))
                .shaded(1.0 - 0.18 * lines)
        })
    });
    let mounted = |mesh: Mesh| mesh.tilted(0.0, 0.0, 23.0).at(0.0, 5.6, 0.0);
    let arc: Vec<Vec3> = (0..=10)
        .map(|step| {
            (Vec2::from_angle((95.0 + 18.0 * step as f32 - 10.0).to_radians()) * (RADIUS + 0.35))
                .extend(0.0)
        })
        .collect();
    let meridian = Mesh::sweep(&oval(Vec2::splat(0.2), 4), &arc).colored(Color::hex(0xe8bc50));
    let stand = turned(
        16,
        &[
            (0x6a3820, &[[2.5, 0.0], [2.5, 0.35], [1.9, 0.65], [0.7, 0.9]]),
            (0xe8bc50, &[[0.35, 1.3], [0.55, 1.7], [0.25, 2.4]]),
        ],
    );
    vec![
        MeshComponent::new(
            &mounted(Mesh::sphere(RADIUS, 20)),
            Material::glossy(Color::WHITE).textured(&map),
        ),
        glazed([mounted(meridian), stand]),
    ]
}

pub fn letter_blocks() -> Model {
    const LETTERS: [(&str, usize); 4] = [("A", 0), ("B", 4), ("C", 3), ("D", 1)];
    let faces = Texture::new(|| {
        let framed = |at: Vec2| {
            let edge = beyond_panel(vec2(at.x % 96.0, at.y), [48.0, 48.0], [38.0, 38.0], 6.0);
            let paint = BRIGHTS[LETTERS[at.x as usize / 96].1];
            Color::hex(0xf8e4bc).mix(Color::hex(paint), inside(edge.abs() - 4.0))
        };
        let letter = |print: Print, (face, (letter, paint)): (u8, (&str, usize))| {
            print.text(
                Font::Bold,
                letter,
                [48.0 + 96.0 * f32::from(face), 48.0],
                66.0,
                BRIGHTS[paint],
            )
        };
        (0..).zip(LETTERS).fold(Print::new([384, 96], framed), letter).0
    });
    let places = [(-1.75, 0.8, 6.0), (0.0, 0.8, -4.0), (1.75, 0.8, 9.0), (-0.8, 2.4, -14.0)];
    let blocks = (0..).zip(places).map(|(face, (x, y, turn))| {
        Mesh::cuboid(Vec3::splat(1.6))
            .edited(|vertex| vertex.uv.x = (vertex.uv.x + face as f32) / 4.0)
            .tilted(0.0, turn, 0.0)
            .at(x, y, 0.0)
    });
    vec![printed(Mesh::merge(blocks), &faces)]
}

/// A dart of lined paper, with its nose towards +X.
pub fn paper_plane() -> Model {
    let lined = Texture::tiling(|| {
        Print::new([4, 16], |at| {
            Color::WHITE.mix(Color::hex(0x8cb4e0), ruled(at.y + 8.0, 16.0, 1.6))
        })
        .0
    });
    // From the keel to the wing's tip, at the tail: each fold's height, spread and shade.
    let folds = [(0.0, 0.0, 0.55), (1.05, 0.28, 0.85), (1.0, 0.95, 1.0), (1.25, 1.8, 0.9)];
    let half = Mesh::grid(2, folds.len(), |end, fold| {
        let (y, z, shade) = folds[fold];
        let position = if end == 0 { vec3(-3.2, y, z) } else { vec3(3.2, 0.12, 0.0) };
        Vertex {
            color: Color::WHITE.shaded(shade),
            ..Vertex::new(position, Vec3::Y, position.zx() * 2.0)
        }
    })
    .faceted();
    let plane = Mesh::merge([half.clone().scaled(vec3(1.0, 1.0, -1.0)), half]);
    vec![MeshComponent::new(
        &plane,
        Material { two_sided: true, ..Material::default().textured(&lined) },
    )]
}
