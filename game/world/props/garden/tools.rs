//! What the gardener left out: pots, a trowel, a watering can, a hose, bricks and seeds.

use super::plants;
use crate::world::layer;
use crate::world::modelling::{Modelling, block, rod, turned};
use crate::world::props::forms::{arc, dot, ovoid, spindle, spiral, wire};
use crate::world::props::{Model, STEEL, glazed, matt, printed, steel};
use crate::world::textures::splat;
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

const SOIL: u32 = 0x4a3020;

/// Filled with soil to `level`.
fn pot(level: f32) -> Mesh {
    let outside = [[0.0, 0.0], [1.5, 0.0], [2.05, 2.9]];
    let inside = 1.35 + 0.18 * level;
    turned(
        16,
        &[
            (0xd06a38, &outside),
            (0x8a4020, &[[2.3, 2.9]]),
            (0xe07c46, &[[2.38, 3.8], [2.08, 3.8]]),
            (0xa04c28, &[[inside, level]]),
            (SOIL, &[[0.0, level + 0.1]]),
        ],
    )
}

pub fn flowerpot() -> Model {
    vec![matt([pot(3.3), plants::primroses().at(0.0, 3.35, 0.0)])]
}

/// Lies on its side, with its soil spilt towards +X.
pub fn fallen_pot() -> Model {
    let heap = ovoid(SOIL, [2.0, 0.6, 1.7], 8).at(1.7, 0.0, 0.0);
    let clods = (0..7).map(|i| {
        let place = spiral(i, 0.7);
        ovoid(0x5e3e28, [0.26; 3], 4).at(2.6 + place.x, 0.5 - 0.06 * i as f32, place.y)
    });
    vec![matt(clods.chain([pot(0.6).tilted(0.0, 0.0, -78.0).at(-2.2, 1.5, 0.0), heap]))]
}

pub fn trowel() -> Model {
    let widths = [0.7, 1.15, 1.15, 0.85, 0.0];
    let blade = Mesh::grid(widths.len(), 5, |along, across| {
        let z = widths[along] * (across as f32 / 2.0 - 1.0);
        let x = [0.3, 0.6, 2.0, 3.4, 4.6][along];
        Vertex::new(vec3(x, 0.1 + 0.36 * z * z, z), Vec3::Y, Vec2::ZERO)
    });
    let blade = blade
        .smoothed()
        .painted(|vertex| Color::hex(if vertex.position.x > 4.0 { 0x6a4a30 } else { STEEL }));
    let neck =
        wire(STEEL, 0.16, &[[-0.9, 0.55, 0.0], [-0.1, 0.6, 0.0], [0.5, 0.2, 0.0], [1.4, 0.1, 0.0]]);
    let handle = spindle(
        8,
        &[
            (0xe8452c, &[[0.0, -4.6], [0.42, -4.45], [0.55, -3.8]]),
            (0xe2b474, &[[0.55, -2.8], [0.38, -1.4]]),
            (0xb8c0cc, &[[0.4, -0.8], [0.0, -0.8]]),
        ],
    );
    vec![steel(Mesh::merge([blade, neck])), glazed([handle.at(0.0, 0.55, 0.0)])]
}

/// Its spout points along X.
pub fn watering_can() -> Model {
    const PAINT: u32 = 0x2aa8c4;
    const BRASS: u32 = 0xeec25a;
    let can = turned(
        18,
        &[
            (PAINT, &[[2.6, 0.0], [2.55, 1.0]]),
            (0xf6f2e4, &[[2.52, 1.4]]),
            (PAINT, &[[2.42, 3.6]]),
            (0xf6f2e4, &[[2.4, 4.0]]),
            (PAINT, &[[2.35, 4.7], [1.4, 5.1], [1.4, 5.35], [1.25, 5.35]]),
            (0x145468, &[[1.25, 4.7], [0.0, 4.7]]),
        ],
    );
    let aimed = |mesh: Mesh| mesh.tilted(0.0, 0.0, -46.0).at(2.0, 1.1, 0.0);
    let spout = turned(
        10,
        &[(PAINT, &[[0.62, 0.0], [0.32, 4.6]]), (BRASS, &[[1.1, 5.5], [1.05, 5.7], [0.0, 5.85]])],
    );
    let holes = (0..10).map(|i| {
        let place = spiral(i, 0.27);
        aimed(dot(0x5a4420, 0.08, 4).at(place.x, 5.87 - 0.14 * place.length(), place.y))
    });
    let handle = rod(PAINT, 0.24, &arc(2.5, [20.0, 255.0], 9)).at(-1.6, 4.1, 0.0);
    vec![glazed(holes.chain([can, aimed(spout), handle]))]
}

/// A coil, with its nozzle towards +X.
pub fn hose() -> Model {
    const STEPS: usize = 36;
    let coil = (0..STEPS).map(|i| {
        let turns = i as f32 / 12.0;
        let place = Vec2::from_angle(std::f32::consts::TAU * turns - 1.2) * (1.7 + 0.5 * turns);
        [place.x, 0.95 - 0.2 * turns + 0.1 * (i % 12 / 6) as f32, place.y]
    });
    let path: Vec<[f32; 3]> = coil.chain([[1.6, 0.34, -3.3], [2.6, 0.34, -3.2]]).collect();
    let nozzle = spindle(
        8,
        &[
            (0xf2701c, &[[0.45, 0.0], [0.45, 0.7]]),
            (0x4c525c, &[[0.36, 0.7], [0.36, 1.1]]),
            (0xf2701c, &[[0.48, 1.1], [0.2, 2.0], [0.0, 2.0]]),
        ],
    );
    vec![glazed([wire(0xffd630, 0.34, &path), nozzle.at(2.5, 0.45, -3.2)])]
}

/// Three, one across the other two.
pub fn bricks() -> Model {
    let brick = |tint: u32| {
        let frog = Mesh::plane(vec2(3.4, 1.1)).colored(Color::hex(0xa89088)).at(0.0, 0.76, 0.0);
        Mesh::merge([block(tint, [4.8, 1.5, 2.3], 0.12), frog])
            .edited(|vertex| vertex.uv = (vertex.position.xz() + vertex.position.y) / 4.0)
    };
    let stack = [
        brick(0xffffff).tilted(0.0, 3.0, 0.0).at(0.0, 0.75, -1.25),
        brick(0xe0d0d0).tilted(0.0, -4.0, 0.0).at(0.2, 0.75, 1.25),
        brick(0xfff0d8).tilted(0.0, 72.0, 0.0).at(-0.4, 2.25, 0.0),
    ];
    vec![printed(Mesh::merge(stack), &FIRED_CLAY.get())]
}

/// A stone with moss on it, and two small ones.
pub fn rocks() -> Model {
    let rock = |radii: [f32; 3], sides: usize| {
        let lumpy = Mesh::sphere(1.0, sides).edited(|vertex| {
            let cell = (vertex.position * 4.0).round().as_ivec3();
            let chance = Noise(cell.y as u32).cell(cell.x, cell.z);
            let moss = (vertex.position.y + chance - 1.15) * 3.0;
            vertex.color =
                Color::hex(0xb4b0ac).shaded(0.8 + 0.2 * chance).mix(Color::hex(0x7ca83c), moss);
            vertex.position *= 0.85 + 0.25 * chance;
        });
        lumpy
            .scaled(radii.into())
            .at(0.0, 0.3 * radii[1], 0.0)
            .filtered(|[a, b, c]| a.y.max(b.y).max(c.y) > 0.0)
            .faceted()
    };
    vec![matt([
        rock([1.9, 1.5, 1.6], 9).at(-0.2, 0.0, -0.2),
        rock([0.8, 0.6, 0.7], 6).at(1.4, 0.0, 0.9),
        rock([0.5, 0.4, 0.55], 6).at(0.1, 0.0, 1.7),
    ])]
}

pub static SEED_PRINT: SharedTexture = SharedTexture::new(|| {
    Texture::new(|| {
        let mut image = paint(160, 224, |at| {
            let window = (at - vec2(0.5, 0.6)).abs().cmplt(vec2(0.43, 0.34)).all();
            let stem = window && at.y > 0.6 && (at.x - 0.5).abs() < 0.02;
            Color::hex(if stem {
                0x3f9a35
            } else if window {
                0x7cc4f0
            } else {
                0xfff6dc
            })
        });
        let middle = vec2(80.0, 122.0);
        for (reach, radius) in [(40.0, 9.0), (29.0, 11.0)] {
            for petal in 0..13 {
                let out = Vec2::from_angle(0.4833 * petal as f32) * reach;
                splat(&mut image, middle + out, radius, Color::hex(0xffc81e));
            }
        }
        splat(&mut image, middle, 23.0, Color::hex(0x6a3c1c));
        Font::BoldItalic.print(&mut image, "SEEDS", vec2(80.0, 30.0), 42.0, Color::hex(0x2a7a34));
        image
    })
});

pub fn seed_packet() -> Model {
    vec![printed(Mesh::plane(vec2(4.4, 6.2)).at(0.0, layer::MAT, 0.0), &SEED_PRINT.get())]
}

pub fn clay(at: Vec2) -> Color {
    let pit = smoothstep(0.74, 0.9, Noise(8).smooth(at, [48, 48]));
    Color::hex(0xb04830)
        .mix(Color::hex(0xdc7c4c), Noise(7).fractal(at, [6, 6], 2))
        .shaded(1.0 - 0.2 * pit)
}

static FIRED_CLAY: SharedTexture = SharedTexture::new(|| Texture::tiling(|| paint(96, 96, clay)));
