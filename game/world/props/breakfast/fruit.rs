//! Oranges, a banana and a strawberry.

use super::{Model, matt};
use crate::rules::ORANGE_RADIUS;
use crate::world::DETAIL_RANGE;
use crate::world::modelling::{Modelling, symmetric, tube};
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// Centred on the origin, with dimpled peel, a green stalk and a grocer's sticker that shows it rolling.
pub fn orange() -> MeshComponent {
    let peel = Texture::tiling(|| {
        paint(256, 128, |at| {
            let dimples = 0.9 + 0.14 * Noise(1).smooth(at, [90, 45]);
            let peel = Color::hex(0xff8410)
                .mix(Color::hex(0xffa826), Noise(2).smooth(at, [6, 3]))
                .shaded(dimples);
            let stalk = smoothstep(0.075, 0.06, at.y + 0.03 * (at.x * 5.0).fract());
            let sticker = ((at - vec2(0.3, 0.42)) * vec2(1.5, 1.0)).length();
            peel.mix(Color::hex(0x4f7d26), stalk)
                .mix(Color::WHITE, smoothstep(0.09, 0.08, sticker))
                .mix(Color::hex(0x2b64b8), smoothstep(0.07, 0.06, sticker))
        })
    });
    let material = Material { specular: 0.25, shininess: 16.0, ..Material::default() };
    let [near, far] =
        [20, 12].map(|segments| Mesh::sphere(ORANGE_RADIUS, segments).tilted(30.0, 0.0, 20.0));
    MeshComponent {
        distant: Some((DETAIL_RANGE, far)),
        ..MeshComponent::new(&near, material.textured(&peel))
    }
}

pub fn resting_orange() -> Model {
    let orange = orange();
    vec![MeshComponent { mesh: orange.mesh.at(0.0, ORANGE_RADIUS, 0.0), distant: None, ..orange }]
}

pub fn banana() -> Model {
    let stations = [
        [-3.3, 0.0],
        [-3.28, 0.17],
        [-2.7, 0.17],
        [-2.25, 0.5],
        [-1.3, 0.66],
        [0.0, 0.7],
        [1.3, 0.66],
        [2.3, 0.5],
        [2.85, 0.2],
        [3.0, 0.0],
    ];
    let fruit = tube(6, &stations.map(|[x, radius]| [x, 0.6, 0.17 * x * x - 0.55, radius]));
    vec![matt([fruit.painted(|vertex| {
        let end = (vertex.position.x + 0.1).abs();
        let skin = Color::hex(0xffdc3c).mix(Color::hex(0xb4c23a), smoothstep(1.6, 3.0, end));
        skin.mix(Color::hex(0x4e3418), smoothstep(2.7, 3.1, end))
    })])]
}

pub fn strawberry() -> Model {
    let seeds = Texture::tiling(|| {
        paint(128, 64, |at| {
            let seed = smoothstep(0.2, 0.1, Noise(3).spot(at, [14, 8]).0.length());
            Color::hex(0xe01c2c).mix(Color::hex(0xffdf8a), seed)
        })
    });
    let profile = [[0.0, -0.8], [0.25, -0.68], [0.52, -0.2], [0.62, 0.2], [0.5, 0.52], [0.0, 0.6]];
    let lying = |mesh: Mesh| mesh.tilted(0.0, 0.0, 66.0).at(0.0, 0.55, 0.0);
    let leaf = symmetric(0x3f9a35, 0.04, &[[0.0, 0.04], [0.3, 0.15], [0.68, 0.01]]);
    let leaves =
        (0..6).map(|i| lying(leaf.clone().tilted(0.0, 60.0 * i as f32, 6.0).at(0.0, 0.58, 0.0)));
    let berry = lying(Mesh::lathe(&profile.map(Vec2::from), 12));
    vec![MeshComponent::new(&berry, Material::glossy(Color::WHITE).textured(&seeds)), matt(leaves)]
}
