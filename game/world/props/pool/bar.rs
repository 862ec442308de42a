//! What came from the bar, and the change.

use super::BRASS;
use crate::world::layer;
use crate::world::modelling::{Modelling, oval, turned};
use crate::world::props::print::{Print, inside, ruled};
use crate::world::props::{Model, glazed, printed};
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

pub fn beer_mat() -> Model {
    const RED: u32 = 0xa82024;
    let pulp = Texture::new(|| {
        let rings = |at: Vec2| {
            let out = at.distance(Vec2::splat(96.0));
            Color::hex(0xf8ecc8)
                .mix(Color::hex(RED), inside((out - 81.0).abs() - 8.0))
                .mix(Color::hex(0xd8a030), inside((out - 67.0).abs() - 1.5))
        };
        Print::new([192, 192], rings)
            .text(Font::Bold, "OLD", [96.0, 60.0], 24.0, 0x2c2420)
            .text(Font::BoldItalic, "GASKET", [95.0, 94.0], 31.0, RED)
            .text(Font::Regular, "ginger ale", [96.0, 126.0], 19.0, 0x2c2420)
            .ring([112.0, 108.0], 58.0, 5.0, Color::hex(0xa06820).alpha(0.1))
            .0
    });
    vec![printed(
        Mesh::extrusion(&oval(Vec2::splat(2.3), 22), layer::SHADOW + 0.04)
            .mapped_from_above(Vec2::splat(4.6)),
        &pulp,
    )]
}

/// Full, with a head.
pub fn pint() -> Model {
    let bubbles = Texture::tiling(|| {
        let fizz = |at: Vec2| {
            let bubble = smoothstep(0.16, 0.08, Noise(4).spot(at / 128.0, [22, 14]).0.length());
            let glint = 0.35 * ruled(at.x, 64.0, 4.0);
            Color::hex(0xffb828)
                .mix(Color::hex(0xb85c10), at.y / 128.0)
                .mix(Color::hex(0xfff0b8), 0.6 * bubble + glint)
        };
        Print::new([128, 128], fizz).0
    });
    let drink = turned(18, &[(0xffffff, &[[1.2, 0.45], [1.5, 3.5], [1.7, 4.1], [1.62, 4.7]])]);
    let foot = turned(18, &[(0xa8c8b0, &[[1.15, 0.0], [1.2, 0.45]])]);
    let head = turned(
        18,
        &[
            (0xfff0cc, &[[1.62, 4.7], [1.66, 5.5]]),
            (0xd0e4e0, &[[1.68, 5.62], [1.56, 5.62]]),
            (0xfffaea, &[[1.2, 5.8], [0.0, 5.9]]),
        ],
    );
    vec![
        MeshComponent::new(&drink, Material::glossy(Color::WHITE).textured(&bubbles)),
        glazed([foot, head]),
    ]
}

/// A stack for the next game, and two that slid off it.
pub fn coins() -> Model {
    let face = Texture::new(|| {
        let struck = |at: Vec2| {
            let rim = inside((at.distance(Vec2::splat(32.0)) - 25.0).abs() - 1.2);
            Color::WHITE.shaded(1.0 - 0.3 * rim - 0.002 * at.y)
        };
        Print::new([64, 64], struck).text(Font::Bold, "20", [32.0, 32.0], 30.0, 0x8c8478).0
    });
    let coin = |metal: u32, [x, y, z]: [f32; 3]| {
        let disc = turned(12, &[(metal, &[[0.68, 0.0], [0.68, 0.17], [0.0, 0.17]])]);
        let edged = disc.painted(|vertex| {
            vertex.color.shaded(if vertex.position.y == 0.0 { 0.5 } else { 1.0 })
        });
        edged.mapped_from_above(Vec2::splat(1.4)).tilted(0.0, 300.0 * (x + y), 0.0).at(x, y, z)
    };
    let stack = (0..6).map(|level| {
        let slip = |axis| 0.2 * Noise(7).cell(level, axis) - 0.45;
        coin(if level % 3 == 1 { 0xd8dee4 } else { BRASS }, [slip(0), 0.18 * level as f32, slip(1)])
    });
    let loose = [coin(0xd8dee4, [0.95, 0.0, 0.1]), coin(0xdc8450, [-0.1, 0.0, 1.05])];
    vec![MeshComponent::new(
        &Mesh::merge(stack.chain(loose)),
        Material::glossy(Color::WHITE).textured(&face),
    )]
}

/// A packet, puffed up and crimped at its ends.
pub fn crisps() -> Model {
    let foil = Texture::new(|| {
        let inked = |at: Vec2| {
            let crimp = inside(112.0 - (at.x - 128.0).abs());
            let badge = inside((((at - vec2(128.0, 76.0)) / vec2(1.9, 1.0)).length()) - 48.0);
            Color::hex(0xd8242c)
                .mix(Color::hex(0xffd23c), badge)
                .mix(Color::hex(0xe0dce0).shaded(1.0 - 0.3 * ruled(at.y, 6.0, 2.0)), crimp)
        };
        Print::new([256, 192], inked)
            .text(Font::BoldItalic, "CRISPS", [127.0, 76.0], 46.0, 0xa8141c)
            .text(Font::Bold, "salt & rubber", [128.0, 150.0], 24.0, 0xffffff)
            .0
    });
    let packet = Mesh::grid(9, 7, |column, row| {
        let uv = vec2(column as f32 / 8.0, row as f32 / 6.0);
        let out = (2.0 * uv - 1.0).abs();
        let puff = smoothstep(1.0, 0.1, out.x) * (1.0 - out.y.powi(3));
        let place = (uv - 0.5) * vec2(5.6, 3.8 + 0.4 * out.x * out.x);
        let crumple = 0.22 * Noise(8).cell(column as i32, row as i32);
        Vertex::new(vec3(place.x, 0.08 + 1.15 * puff + crumple, place.y), Vec3::Y, uv)
    });
    vec![MeshComponent::new(&packet.smoothed(), Material::glossy(Color::WHITE).textured(&foil))]
}
