//! What is in the bath for washing: soap, a sponge, brushes, shampoo, foam and the taps.

use crate::world::modelling::{Modelling, block, rod, symmetric, turned};
use crate::world::props::forms::{arc, band, bar, label, ovoid, paired, spiral};
use crate::world::props::{Model, STEEL, glazed, matt, printed, steel};
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// The top of a white bubble, with the colours of its film towards the rim.
fn bubble(radius: f32, sides: usize) -> Mesh {
    let dome = Mesh::sphere(radius, sides)
        .filtered(|corners| corners.iter().any(|corner| corner.y > -0.3 * radius));
    dome.painted(|vertex| {
        let film = Color::hex(0xb4dcff).mix(Color::hex(0xffc8f0), 0.5 + 0.6 * vertex.normal.x);
        film.mix(Color::WHITE, smoothstep(-0.2, 0.8, vertex.normal.y))
    })
}

/// A heap of `count` bubbles, the largest in the middle.
fn suds(count: usize, largest: f32) -> MeshComponent {
    let bubbles = (0..count).map(|i| {
        let (place, out) = (spiral(i, 0.55 * largest), i as f32 / count as f32);
        let radius = largest * (1.0 - 0.6 * out) * (0.75 + 0.25 * Noise(1).cell(i as i32, 0));
        bubble(radius, if radius > 0.6 { 8 } else { 6 }).at(
            place.x,
            0.55 * largest * (1.0 - out).powi(3),
            place.y,
        )
    });
    // Foam passes the light, so its shaded side is never dark.
    let material =
        Material { emissive: Color::hex(0x606870), ..Material::glossy(Color::hex(0xf0f0f0)) };
    MeshComponent::new(&Mesh::merge(bubbles), material)
}

pub fn foam() -> Model {
    vec![suds(13, 1.15)]
}

pub fn soap() -> Model {
    const PINK: u32 = 0xff9cc0;
    let stamp = Texture::new(|| {
        let mut image = paint(128, 80, |at| {
            let ring = ((at - 0.5) / vec2(0.39, 0.33)).length();
            Color::hex(PINK).shaded(1.0 - 0.14 * smoothstep(0.08, 0.02, (ring - 1.0).abs()))
        });
        for (drop, color) in [(1.5, 0xffd0e2), (0.0, 0xd85c90)] {
            Font::Bold.print(&mut image, "SOAP", vec2(64.0, 39.0) + drop, 30.0, Color::hex(color));
        }
        image
    });
    let bar = Mesh::rounded_box(vec3(4.4, 1.6, 2.8), 0.65, 2).mapped_from_above(vec2(4.4, 2.8));
    let mut lather = suds(4, 0.55);
    lather.mesh = lather.mesh.at(1.9, 0.0, 1.4);
    vec![
        MeshComponent::new(
            &bar.at(0.0, 0.45, 0.0),
            Material::glossy(Color::WHITE).textured(&stamp),
        ),
        lather,
    ]
}

pub fn sponge() -> Model {
    let layer = |color, height: f32, y| {
        block(color, [5.6, height, 3.6], 0.3).at(0.0, y, 0.0).edited(|vertex| {
            vertex.uv = (vertex.position.xz() + vertex.position.y * vertex.normal.xz().abs()) / 3.5;
        })
    };
    vec![printed(
        Mesh::merge([layer(0x38a860, 0.7, 0.2), layer(0xffd83c, 1.5, 1.15)]),
        &PORES.get(),
    )]
}

/// A flat bottle that stands on the bottom.
pub fn shampoo() -> Model {
    let oval = |mesh: Mesh| mesh.scaled(vec3(1.0, 1.0, 0.68));
    let bottle = turned(16, &[(0x9a48d8, &[[1.8, 0.0], [1.8, 3.9], [1.5, 4.7], [0.6, 5.2]])]);
    let pump = turned(10, &[(0xfffcf4, &[[0.62, 5.1], [0.62, 5.7], [0.2, 5.75], [0.2, 6.4]])]);
    let nozzle = block(0xfffcf4, [1.8, 0.42, 0.7], 0.18).at(0.45, 6.55, 0.0);
    vec![
        glazed([oval(bottle), pump, nozzle]),
        printed(
            oval(band(16, 1.83, [0.9, 3.6], 2.0).tilted(0.0, 90.0, 0.0)),
            &label(0xfff4fa, 0x7a2cb8, ["SHAMPOO", "EXTRA BUBBLY"]),
        ),
    ]
}

/// Tufts that stand on y = 0, `pitch` apart, in stripes of two colours.
fn bristles([columns, rows]: [usize; 2], pitch: f32, height: f32, stripe: u32) -> Mesh {
    Mesh::merge((0..columns * rows).map(|i| {
        let place = (vec2((i % columns) as f32, (i / columns) as f32)
            - vec2(columns as f32 - 1.0, rows as f32 - 1.0) / 2.0)
            * pitch;
        let color = if i % columns % 3 == 1 { stripe } else { 0xfffcf4 };
        turned(4, &[(color, &[[0.3 * pitch, 0.0], [0.52 * pitch, height], [0.0, height]])])
            .at(place.x, 0.0, place.y)
    }))
}

/// Floats on its back.
pub fn nail_brush() -> Model {
    vec![matt([
        block(0xe2ac68, [4.8, 0.9, 2.1], 0.4).at(0.0, 0.3, 0.0),
        bristles([7, 3], 0.56, 0.9, 0xf0dca8).at(0.0, 0.7, 0.0),
    ])]
}

pub fn toothbrush() -> Model {
    let side = [
        [-4.0, 0.12],
        [-3.6, 0.42],
        [-1.0, 0.46],
        [0.6, 0.3],
        [1.9, 0.18],
        [2.3, 0.42],
        [3.8, 0.42],
        [4.0, 0.2],
    ];
    let paste = rod(
        0x58e0c0,
        0.26,
        &[[2.4, 1.3, 0.0], [2.9, 1.38, 0.0], [3.4, 1.3, 0.0], [3.8, 1.55, 0.0]],
    );
    vec![
        glazed([
            symmetric(0xf0442c, 0.4, &side),
            ovoid(0xfffcf4, [1.2, 0.14, 0.28], 6).at(-1.6, 0.4, 0.0),
            paste,
        ]),
        matt([bristles([4, 2], 0.38, 0.7, 0x3c8ce8).at(3.05, 0.4, 0.0)]),
    ]
}

/// A mixer whose spout reaches towards +X, with the water running.
pub fn taps() -> Model {
    let pillar = turned(
        10,
        &[(
            STEEL,
            &[[1.3, 0.0], [1.2, 0.5], [0.8, 0.8], [0.8, 2.8], [1.0, 3.3], [0.4, 4.0], [0.35, 4.6]],
        )],
    );
    let spokes = [45.0, 135.0]
        .map(|turn| rod(STEEL, 0.26, &[[-1.4, 4.7, 0.0], [1.4, 4.7, 0.0]]).tilted(0.0, turn, 0.0));
    let tap = Mesh::merge(spokes.into_iter().chain([pillar])).at(0.0, 0.0, 3.2);
    let bend = arc(2.2, [180.0, 0.0], 8).into_iter().map(|[x, y, z]| [x + 2.2, y + 4.6, z]);
    let spout: Vec<[f32; 3]> = [[0.0, 2.0, 0.0]].into_iter().chain(bend).collect();
    let bridge = rod(STEEL, 0.62, &[[0.0, 2.0, -3.0], [0.0, 2.0, 0.0], [0.0, 2.0, 3.0]]);
    let caps = [(0xe8362c, -3.2), (0x2a78e0, 3.2)]
        .map(|(color, z)| ovoid(color, [0.55, 0.36, 0.55], 8).at(0.0, 4.95, z));
    let stream =
        turned(8, &[(0xd4f2ff, &[[0.55, 0.0], [0.34, 0.8], [0.42, 4.6]])]).at(4.4, 0.0, 0.0);
    let mut splash = suds(8, 0.7);
    splash.mesh = Mesh::merge([splash.mesh.at(4.4, 0.0, 0.0), stream]);
    vec![
        steel(Mesh::merge([paired(tap), rod(STEEL, 0.6, &spout), bridge])),
        glazed(caps.into_iter().chain([bar(0xfffcf4, [2.8, 0.3, 9.4])])),
        splash,
    ]
}

/// White, to be tinted.
pub static PORES: SharedTexture = SharedTexture::new(|| {
    Texture::tiling(|| {
        paint(128, 128, |at| {
            let pore = |seed, cells| {
                let (away, size) = Noise(seed).spot(at, [cells, cells]);
                smoothstep(0.08 + 0.17 * size, 0.12 * size, away.length())
            };
            Color::WHITE.mix(
                Color::hex(0xb88c50),
                0.8 * pore(1, 6) + 0.55 * pore(2, 13) + 0.15 * Noise(3).smooth(at, [40, 40]),
            )
        })
    })
});
