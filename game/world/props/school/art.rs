//! Crayons, paints, and what was made with them.

use super::BRIGHTS;
use crate::world::modelling::{Modelling, block, oval, slab, turned};
use crate::world::props::print::{Print, inside};
use crate::world::props::{Model, glazed, matt, printed, sheet};
use mm3d_engine::assets::Noise;
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;

/// In its paper sleeve, with its point towards +X.
fn crayon(wax: u32) -> Mesh {
    let (sleeve, band) = (0xd8d8d8, 0x303030);
    let shape = turned(
        7,
        &[
            (0xffffff, &[[0.0, -1.9], [0.27, -1.9], [0.27, -1.55]]),
            (band, &[[0.29, -1.35]]),
            (sleeve, &[[0.29, 0.75]]),
            (band, &[[0.29, 0.95]]),
            (0xffffff, &[[0.26, 1.25], [0.08, 1.9], [0.0, 1.9]]),
        ],
    );
    shape.painted(|vertex| vertex.color * Color::hex(wax)).lying(0.29)
}

pub fn crayons() -> Model {
    let strewn = [(0, -9.0, -0.2, -0.85), (2, 2.0, 0.25, 0.0), (4, 191.0, -0.1, 0.85)];
    vec![matt(
        strewn.map(|(wax, turn, x, z)| crayon(BRIGHTS[wax]).tilted(0.0, turn, 0.0).at(x, 0.0, z)),
    )]
}

pub fn crayon_box() -> Model {
    let front = Texture::new(|| {
        let rainbow = |at: Vec2| {
            let arc = (at.distance(vec2(96.0, 196.0)) - 48.0) / 9.0;
            let band = Color::hex(BRIGHTS[5 - (arc as usize).min(5)]);
            Color::hex(0xffc92e).mix(band, inside(9.0 * ((arc - 3.0).abs() - 3.0)))
        };
        Print::new([192, 176], rainbow)
            .text(Font::BoldItalic, "WAX", [96.0, 26.0], 32.0, 0xd8322c)
            .text(Font::BoldItalic, "CRAYONS", [96.0, 62.0], 37.0, 0x1d5c34)
            .0
    });
    let carton =
        slab(0xffffff, [3.9, 0.9, 3.6]).mapped_from_above(vec2(3.9, 3.6)).at(-0.85, 0.0, 0.0);
    let tips = (0..6).map(|i| {
        let out = crayon(BRIGHTS[i]).filtered(|corners| corners.iter().any(|at| at.x > 0.0));
        out.at(0.9 - 0.25 * (i * 5 % 3) as f32, 0.15, 0.58 * (i as f32 - 2.5))
    });
    vec![printed(carton, &front), matt(tips)]
}

/// A tin of watercolours, with its brush.
pub fn paint_box() -> Model {
    let tin = block(0xf6f4ee, [7.6, 0.5, 3.4], 0.2).at(0.0, 0.25, 0.0);
    let darks = [0xf27fb0, 0x8a4a24, 0x2a2830, 0x1fb5b0, 0x1f3d9a, 0xa9d83a];
    let pans = (0..).zip(BRIGHTS.into_iter().chain(darks)).map(|(i, color)| {
        let pan = Mesh::polygon(&oval(Vec2::splat(0.5), 10)).colored(Color::hex(color));
        pan.at(1.18 * ((i % 6) as f32 - 2.5), 0.52, 1.12 * (i / 6) as f32 - 0.95)
    });
    let brush = turned(
        6,
        &[
            (0xd8322c, &[[0.0, -3.3], [0.1, -3.2], [0.18, 1.4]]),
            (0xc9ccd2, &[[0.15, 2.2]]),
            (0x6a4424, &[[0.22, 2.6]]),
            (BRIGHTS[4], &[[0.0, 3.4]]),
        ],
    );
    vec![glazed(pans.chain([tin, brush.lying(0.66).at(0.0, 0.0, 1.15)]))]
}

/// A house, the sun and a racing car, by a young hand.
pub fn drawing() -> Model {
    let picture = Texture::new(|| {
        let [red, orange, yellow, green, blue, _] = BRIGHTS.map(Color::hex);
        let scribbled = |at: Vec2| {
            let wax =
                0.25 + 0.7 * Noise(5).smooth(vec2(at.x, at.y + 0.2 * at.x) / 384.0, [14, 130]);
            let wobble = 5.0 * sin(at.x / 11.0) + 4.0 * sin(at.x / 29.0);
            Color::hex(0xfffcf2)
                .mix(blue, wax * inside(at.y - 38.0 - wobble))
                .mix(green, wax * inside(240.0 + wobble - at.y))
        };
        let sun = Print::new([384, 288], scribbled).spot([320.0, 84.0], 25.0, BRIGHTS[2]);
        let sun = (0..9).fold(sun, |print, ray| {
            let end = |reach: f32| {
                (vec2(320.0, 84.0) + Vec2::from_angle(0.7 * ray as f32) * reach).into()
            };
            print.stroke(&[end(32.0), end(48.0)], 5.0, yellow)
        });
        let walls = [[44.0, 146.0], [48.0, 240.0], [146.0, 238.0], [150.0, 142.0]];
        let door = [[86.0, 238.0], [84.0, 196.0], [110.0, 194.0], [111.0, 238.0]];
        sun.stroke(&walls, 6.0, orange)
            .stroke(&[[32.0, 148.0], [98.0, 78.0], [162.0, 142.0], [32.0, 148.0]], 7.0, red)
            .stroke(&door, 5.0, blue)
            .ring([70.0, 172.0], 10.0, 4.0, blue)
            .ring([126.0, 170.0], 10.0, 4.0, blue)
            .stroke(&[[212.0, 212.0], [326.0, 210.0]], 30.0, red)
            .stroke(&[[232.0, 200.0], [246.0, 170.0], [284.0, 168.0], [304.0, 200.0]], 6.0, red)
            .spot([230.0, 230.0], 15.0, 0x2a2830)
            .spot([306.0, 228.0], 15.0, 0x2a2830)
            .text(Font::BoldItalic, "me", [266.0, 184.0], 22.0, 0x2a2830)
            .0
    });
    vec![printed(sheet(vec2(10.0, 7.5)), &picture)]
}
