//! Things that come with a label: cereal, milk and jam.

use super::hoops::{FLAVOURS, hoop};
use super::{Model, glazed, matt, printed};
use crate::world::modelling::{Modelling, turned};
use crate::world::textures::{gingham, splat};
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;

const BOX: Vec3 = vec3(7.0, 9.6, 2.6);
/// The share of the cereal box's picture, across, that is its front; the rest is its narrow side.
const FRONT: f32 = 0.73;

static CEREAL_PRINT: SharedTexture = SharedTexture::new(|| {
    Texture::new(|| {
        let mut image = paint(512, 512, |at| {
            let way = (at - vec2(FRONT / 2.0, 0.72)).normalize_or_zero();
            let thrice = way.rotate(way).rotate(way);
            let rays = smoothstep(-0.1, 0.1, thrice.rotate(thrice).rotate(thrice.rotate(thrice)).x);
            let front = Color::hex(0xe8392b).mix(Color::hex(0xf7642a), rays);
            if at.x < FRONT {
                front.mix(Color::hex(0xffcf33), smoothstep(0.92, 0.925, at.y))
            } else {
                Color::hex(0xffcf33)
            }
        });
        let centre = 512.0 * FRONT / 2.0;
        let bowl = vec2(centre, 330.0);
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let away = (vec2(x as f32, y as f32) - bowl) / vec2(140.0, 125.0);
            let china = Color::hex(0x2f74c9)
                .mix(Color::WHITE, smoothstep(0.07, 0.06, (away.y - 0.5).abs()));
            let color = Color::from(*pixel)
                .mix(china, smoothstep(1.0, 0.985, away.length()) * f32::from(away.y > 0.0));
            *pixel = color
                .mix(Color::WHITE, smoothstep(1.0, 0.97, (away * vec2(1.0, 3.4)).length()))
                .into();
        }
        for i in 0..15 {
            let at = bowl
                + Vec2::from_angle(2.4 * i as f32) * (i as f32 + 0.5).sqrt() * vec2(29.0, 11.0)
                - Vec2::Y * 18.0;
            splat(&mut image, at, 23.0, FLAVOURS[i % FLAVOURS.len()].shaded(0.75));
            splat(&mut image, at - 1.5, 20.0, FLAVOURS[i % FLAVOURS.len()]);
            splat(&mut image, at, 7.0, Color::hex(0x7a3a1c));
        }
        for (drop, color) in [(6.0, Color::hex(0x7d1410)), (0.0, Color::WHITE)] {
            Font::BoldItalic.print(&mut image, "TURBO", vec2(centre, 70.0) + drop, 76.0, color);
            Font::BoldItalic.print(
                &mut image,
                "HOOPS",
                vec2(centre - 4.0, 160.0) + drop,
                102.0,
                color * Color::hex(0xffe45c),
            );
        }
        Font::Bold.print(
            &mut image,
            "A CRUNCH IN EVERY CORNER",
            vec2(centre, 492.0),
            22.0,
            Color::hex(0x9c2016),
        );
        Font::BoldItalic.print(
            &mut image,
            "H\nO\nO\nP\nS",
            vec2(442.0, 76.0),
            70.0,
            Color::hex(0xdc3226),
        );
        image
    })
});

/// The closed box, centred on the origin.
fn carton() -> Mesh {
    Mesh::cuboid(BOX).edited(|vertex| {
        vertex.uv = match vertex.normal.abs() {
            Vec3::Z => vertex.uv * vec2(FRONT - 0.004, 1.0),
            Vec3::X => vertex.uv * vec2(0.996 - FRONT, 1.0) + Vec2::X * (FRONT + 0.004),
            _ => vertex.uv * vec2(FRONT - 0.004, 0.2) + Vec2::Y * 0.215,
        };
    })
}

pub fn cereal_box() -> Model {
    vec![printed(carton().at(0.0, BOX.y / 2.0, 0.0), &CEREAL_PRINT.get())]
}

/// Lies on its back, with its open top towards +X.
pub fn spilt_cereal() -> Model {
    let lying = |mesh: Mesh| mesh.tilted(-90.0, -90.0, 0.0).at(0.0, BOX.z / 2.0 + 0.03, 0.0);
    let mouth =
        Mesh::plane(BOX.xz() - 0.25).colored(Color::hex(0x3c2414)).at(0.0, BOX.y / 2.0 + 0.02, 0.0);
    let flap = Mesh::cuboid(vec3(BOX.x, 1.7, 0.06)).colored(Color::hex(0xd9b88a));
    let flap = flap.at(0.0, 0.85, 0.0).tilted(28.0, 0.0, 0.0).at(0.0, BOX.y / 2.0, BOX.z / 2.0);
    let heap = (0..16).map(|i| {
        let place =
            Vec2::from_angle(2.4 * i as f32) * 0.42 * (i as f32 + 0.5).sqrt() * vec2(0.8, 1.6);
        hoop().painted(|vertex| vertex.color * FLAVOURS[i % FLAVOURS.len()]).at(
            BOX.y / 2.0 + 0.9 + place.x,
            0.0,
            place.y,
        )
    });
    vec![
        printed(lying(carton()), &CEREAL_PRINT.get()),
        matt(heap.chain([lying(mouth), lying(flap)])),
    ]
}

pub fn milk_carton() -> Model {
    const BLUE: u32 = 0x2f7fd6;
    let print = Texture::new(|| {
        let mut image = paint(192, 320, |at| {
            let patches =
                smoothstep(0.62, 0.64, Noise(6).smooth(at, [4, 7])) * f32::from(at.y > 0.55);
            let band = smoothstep(0.01, 0.0, at.y - 0.46 - 0.02 * sin(12.6 * at.x));
            Color::hex(0xfdfbf5).mix(Color::hex(0x2a2830), patches).mix(Color::hex(BLUE), band)
        });
        Font::Regular.print(&mut image, "fresh", vec2(96.0, 36.0), 34.0, Color::WHITE);
        Font::BoldItalic.print(&mut image, "MILK", vec2(94.0, 90.0), 68.0, Color::WHITE);
        image
    });
    let gable = [
        vec2(-1.6, 0.0),
        vec2(1.6, 0.0),
        vec2(0.08, 1.2),
        vec2(0.08, 1.8),
        vec2(-0.08, 1.8),
        vec2(-0.08, 1.2),
    ];
    let roof = Mesh::sweep(&gable, &[Vec3::NEG_X * 1.6, Vec3::X * 1.6]).at(0.0, 5.8, 0.0);
    let roof = roof.painted(|vertex| {
        if vertex.normal.x.abs() > 0.9 { Color::hex(0xc8d2de) } else { Color::hex(0xfdfbf5) }
    });
    let cap = turned(12, &[(BLUE, &[[0.55, 0.0], [0.55, 0.4], [0.0, 0.4]])])
        .tilted(38.0, 0.0, 0.0)
        .at(0.0, 6.38, 0.85);
    vec![printed(Mesh::cuboid(vec3(3.2, 5.8, 3.2)).at(0.0, 2.9, 0.0), &print), matt([roof, cap])]
}

/// With a cloth tied over its lid.
pub fn jam_jar() -> Model {
    let jar = turned(18, &[(0x9c1230, &[[1.4, 0.0], [1.66, 0.25], [1.66, 2.7], [1.35, 3.2]])]);
    let label = Texture::tiling(|| {
        let edged = |at: Vec2| {
            Color::hex(0xfff6e0).mix(Color::hex(0xd9a83c), f32::from((at.y - 0.5).abs() > 0.42))
        };
        let mut image = paint(192, 96, edged);
        Font::BoldItalic.print(&mut image, "JAM", vec2(96.0, 48.0), 58.0, Color::hex(0xa8142e));
        image
    });
    let band =
        turned(18, &[(0xffffff, &[[1.69, 0.7], [1.69, 2.3]])]).edited(|vertex| vertex.uv.x *= 3.0);
    let cloth = turned(
        20,
        &[(0xffffff, &[[2.0, 2.75], [1.45, 3.3], [1.52, 3.75], [1.35, 3.9], [0.0, 3.95]])],
    )
    .edited(|vertex| {
        let frill =
            f32::from(vertex.position.y < 3.0) * (((vertex.uv.x * 20.0).round() % 2.0) - 0.5);
        vertex.uv = vertex.position.xz() * (1.0 + 0.4 * (3.95 - vertex.position.y)) / 0.9;
        vertex.position.y += 0.3 * frill;
    });
    vec![
        glazed([jar]),
        printed(band, &label),
        printed(cloth.smoothed(), &gingham(Color::hex(0xd8322c))),
    ]
}
