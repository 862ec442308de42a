//! What measures, cuts and works things out.

use crate::world::layer;
use crate::world::modelling::{Modelling, block, slab, turned};
use crate::world::props::print::{Print, beyond_panel, inside, ruled};
use crate::world::props::{Model, glazed, printed};
use mm3d_engine::assets::{Noise, SharedTexture};
use mm3d_engine::math::atan2;
use mm3d_engine::prelude::*;

const MARKINGS: u32 = 0x2c2018;
pub const BOXWOOD: u32 = 0xf0c878;

/// Thirty centimetres of a wooden rule, which count up the picture, with millimetres along both edges.
pub static GRADUATIONS: SharedTexture = SharedTexture::new(|| {
    const CENTIMETRE: f32 = 64.0;
    const SIZE: Vec2 = vec2(192.0, 30.0 * CENTIMETRE);
    Texture::tiling(|| {
        let marked = |at: Vec2| {
            let (inward, along) = (at.x.min(SIZE.x - at.x), at.y - CENTIMETRE / 2.0);
            let ticks = [(0.1, 15.0, 1.3), (0.5, 26.0, 1.6), (1.0, 42.0, 2.2)].map(
                |(pitch, reach, width)| {
                    ruled(along, pitch * CENTIMETRE, width) * inside(inward - reach)
                },
            );
            Color::hex(BOXWOOD)
                .mix(Color::hex(0xd49a4c), 0.55 * Noise(6).cell(at.x as i32 / 2, 0))
                .shaded(1.0 + 0.06 * inside(inward - 46.0))
                .mix(Color::hex(MARKINGS), ticks.into_iter().fold(0.0, f32::max))
        };
        let one = Print::new([SIZE.x as u32, CENTIMETRE as u32], marked).0;
        let all = Image::from_fn(SIZE.x as u32, SIZE.y as u32, |x, y| one[(x, y % one.height())]);
        let number = |print: Print, count: u8| {
            let at = [SIZE.x / 2.0, SIZE.y - CENTIMETRE * (f32::from(count) - 0.5)];
            print.text(Font::Bold, &count.to_string(), at, 38.0, MARKINGS)
        };
        (1..=30).fold(Print(all), number).0
    })
});

/// Fifteen centimetres long.
pub fn ruler() -> Model {
    let rule = slab(0xffffff, [1.9, 0.07, 12.0])
        .mapped_from_above(vec2(1.9, 12.0))
        .edited(|vertex| vertex.uv.y = 0.5 + 0.5 * vertex.uv.y);
    vec![printed(rule.tilted(0.0, -90.0, 0.0), &GRADUATIONS.get())]
}

pub fn protractor() -> Model {
    const CENTRE: Vec2 = vec2(160.0, 160.0);
    let scale = Texture::new(|| {
        let marked = |at: Vec2| {
            let (away, radius) = (at - CENTRE, at.distance(CENTRE));
            let degrees = atan2(-away.y, away.x).to_degrees();
            let tick =
                |pitch: f32| ruled(degrees.to_radians() * radius, pitch.to_radians() * radius, 1.4);
            let ink = tick(2.5) * inside(146.0 - radius)
                + tick(10.0) * inside(134.0 - radius)
                + tick(30.0) * inside(radius - 96.0)
                + inside((radius - 96.0).abs() - 0.8);
            Color::hex(0x9fe4dc).mix(Color::hex(0x14484c), ink * inside(away.y - 1.0))
        };
        let number = |print: Print, step: u8| {
            let at = CENTRE + Vec2::from_angle(-(30.0 * f32::from(step)).to_radians()) * 115.0;
            print.text(Font::Bold, &(30 * step).to_string(), at.into(), 18.0, 0x14484c)
        };
        (1..6).fold(Print::new([320, 180], marked), number).0
    });
    let arc = (0..=16)
        .map(|step| Vec2::from_angle(-(11.25 * step as f32).to_radians()) * 3.2 + Vec2::Y * 1.4);
    let outline: Vec<Vec2> = arc.chain([vec2(-3.2, 1.8), vec2(3.2, 1.8)]).collect();
    let plate = Mesh::extrusion(&outline, layer::SHADOW + 0.03).mapped_from_above(vec2(6.4, 3.6));
    vec![printed(plate, &scale)]
}

pub fn calculator() -> Model {
    const KEYS: [&str; 16] =
        ["7", "8", "9", "÷", "4", "5", "6", "×", "1", "2", "3", "-", "C", "0", "=", "+"];
    const SIZE: Vec2 = vec2(4.0, 6.2);
    const PIXELS: f32 = 50.0;
    let key_at = |key: usize| vec2(0.88 * ((key % 4) as f32 - 1.5), 0.88 * (key / 4) as f32 - 0.3);
    let face = Texture::new(move || {
        let pixel = |key: usize| <[f32; 2]>::from((key_at(key) + SIZE / 2.0) * PIXELS);
        let case = |at: Vec2| {
            let [column, row] = ((at - Vec2::from(pixel(0))) / 44.0)
                .round()
                .clamp(Vec2::ZERO, Vec2::splat(3.0))
                .to_array();
            let key = 4 * row as usize + column as usize;
            let cap = match key {
                12 => 0xe8483a,
                _ if key % 4 == 3 => 0xffa82e,
                _ => 0xeeeef0,
            };
            Color::hex(0x3c4458)
                .mix(
                    Color::hex(0xb8cca0),
                    inside(beyond_panel(at, [100.0, 52.0], [82.0, 28.0], 5.0)),
                )
                .mix(
                    Color::hex(0x5a3028),
                    inside(beyond_panel(at, [144.0, 100.0], [38.0, 9.0], 1.0)),
                )
                .mix(Color::hex(cap), inside(beyond_panel(at, pixel(key), [19.5, 19.5], 2.0)))
        };
        let shown = Print::new([200, 310], case).text(
            Font::BoldItalic,
            "0.7734",
            [108.0, 52.0],
            42.0,
            0x232c20,
        );
        (0..16)
            .fold(shown, |print, key| print.text(Font::Bold, KEYS[key], pixel(key), 27.0, 0x23242c))
            .0
    });
    let keys =
        (0..16).map(|key| slab(0xffffff, [0.7, 0.2, 0.7]).at(key_at(key).x, 0.58, key_at(key).y));
    let body = block(0xffffff, [SIZE.x, 0.6, SIZE.y], 0.25).at(0.0, 0.3, 0.0);
    let keys = keys.map(|key| key.filtered(|corners| corners.iter().any(|at| at.y > 0.7)));
    vec![printed(Mesh::merge(keys.chain([body])).mapped_from_above(SIZE), &face)]
}

/// A little open, with their points towards +X.
pub fn scissors() -> Model {
    let half = |side: f32, height: f32| {
        let outline = [
            [-1.2, -0.3],
            [0.2, -0.3],
            [2.2, -0.28],
            [3.2, -0.12],
            [3.4, 0.1],
            [0.2, 0.22],
            [-1.2, 0.05],
        ];
        let blade = Mesh::extrusion(&outline.map(Vec2::from), 0.08).painted(|vertex| {
            Color::hex(0x8c98a8).mix(Color::hex(0xf4f8fc), 0.6 + 2.0 * vertex.position.z)
        });
        let grip = Mesh::torus(0.62, 0.2, 12, 5).scaled(vec3(1.35, 1.0, 0.9)).at(-2.2, 0.05, 0.36);
        let neck = block(0xffffff, [1.1, 0.36, 0.42], 0.15).at(-1.15, 0.05, 0.0);
        Mesh::merge([blade, Mesh::merge([grip, neck]).colored(Color::hex(0xff6a1e))])
            .tilted(0.0, 11.0, 0.0)
            .scaled(vec3(1.0, 1.0, side))
            .at(0.0, height, 0.0)
    };
    let rivet = turned(8, &[(0x4a505c, &[[0.17, 0.3], [0.15, 0.4], [0.0, 0.42]])]);
    vec![glazed([half(1.0, 0.16), half(-1.0, 0.25), rivet])]
}
