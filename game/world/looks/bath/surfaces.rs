//! The bath's water, tiles, sponge and bamboo.

use crate::world::textures::splat;
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::{Arc, LazyLock};

/// Car lengths that the water's textures cover each way.
pub const SPAN: f32 = 20.0;
const PIXELS: u32 = 512;
/// Cells of the net of light to a repeat, each way.
const RIPPLES: i32 = 9;

/// The net of light that ripples throw on the bottom, from 0 to 1, for each pixel.
fn caustics() -> Vec<f32> {
    // One cell beyond the repeat on every side, and one more for the warp.
    const WIDE: i32 = RIPPLES + 4;
    let centres: Vec<Vec2> = (0..WIDE * WIDE)
        .map(|i| {
            let [x, y] = [i % WIDE - 2, i / WIDE - 2];
            let stray = |seed| Noise(seed).cell(x.rem_euclid(RIPPLES), y.rem_euclid(RIPPLES));
            vec2(x as f32, y as f32) + 0.1 + 0.8 * vec2(stray(1), stray(2))
        })
        .collect();
    let light = |i: u32| {
        let at = vec2((i % PIXELS) as f32, (i / PIXELS) as f32) / PIXELS as f32;
        let warp = vec2(Noise(3).smooth(at, [17, 17]), Noise(4).smooth(at, [17, 17])) - 0.5;
        let place = at * RIPPLES as f32 + 0.42 * warp;
        let cell = (place + 2.0).as_ivec2();
        let (mut nearest, mut next) = (f32::MAX, f32::MAX);
        for near in 0..9 {
            let centre = centres[((cell.y + near / 3 - 1) * WIDE + cell.x + near % 3 - 1) as usize];
            let distance = centre.distance_squared(place);
            (nearest, next) = (nearest.min(distance), next.min(nearest.max(distance)));
        }
        let gap = next.sqrt() - nearest.sqrt();
        (0.6 * smoothstep(0.1, 0.0, gap) + 0.4 * smoothstep(0.5, 0.0, gap))
            * (0.5 + nearest).min(1.0)
    };
    (0..PIXELS * PIXELS).map(light).collect()
}

/// The deep water with rafts of foam on it, and the shallows over a dimpled mat.
pub fn water() -> [Texture; 2] {
    let net = Arc::new(LazyLock::new(caustics));
    let lit = move |at: Vec2| {
        net[(at.y * PIXELS as f32) as usize * PIXELS as usize + (at.x * PIXELS as f32) as usize]
    };
    let lit_too = lit.clone();
    let deep = Texture::tiling(move || {
        let mut image = paint(PIXELS, PIXELS, |at| {
            Color::hex(0x1484d0)
                .mix(Color::hex(0x24b0e0), Noise(5).smooth(at, [3, 3]))
                .mix(Color::hex(0xb0f0ff), 0.62 * lit(at))
        });
        add_foam(&mut image);
        image
    });
    let shallow = Texture::tiling(move || {
        paint(PIXELS, PIXELS, |at| {
            let dimple = (((at + 0.003 * lit_too(at)) * 20.0).fract() - 0.5).length();
            let mat =
                Color::hex(0x94d8f0).mix(Color::hex(0x78c4e4), smoothstep(0.22, 0.15, dimple));
            mat.mix(Color::WHITE, 0.62 * lit_too(at))
        })
    });
    [deep, shallow]
}

/// Bubbles crowd into rafts, and a few drift alone.
fn add_foam(image: &mut Image) {
    for bubble in 0..5200 {
        let chance = |which| Noise(6).cell(bubble, which);
        let place = vec2(chance(0), chance(1));
        let raft = smoothstep(0.58, 0.74, Noise(7).fractal(place, [4, 4], 2));
        if chance(2) < raft + 0.012 {
            let (middle, radius) =
                (place * PIXELS as f32, 2.2 + (2.0 + 6.0 * raft) * chance(3).powi(2));
            splat(image, middle, radius + 5.0 * raft, Color::hex(0xe4f6ff).alpha(0.45));
            splat(image, middle, radius, Color::hex(0xb4dcf4));
            splat(image, middle - 0.16 * radius, 0.8 * radius, Color::hex(0xf8fcff));
        }
    }
}

/// The tub's side, from the waterline at the top to the ledge: suds, light thrown up by the water, and a gleam.
pub fn enamel() -> Texture {
    Texture::tiling(|| {
        paint(384, 96, |at| {
            let ripple = smoothstep(0.09, 0.0, (Noise(8).fractal(at, [12, 5], 2) - 0.5).abs());
            let side = Color::hex(0x78c0e8).mix(Color::hex(0xdce8f0), smoothstep(0.0, 0.55, at.y));
            let gleam = smoothstep(0.06, 0.02, (at.y - 0.62).abs())
                * smoothstep(0.2, 0.4, Noise(9).smooth(at, [3, 1]));
            let suds = smoothstep(0.02, 0.0, at.y - 0.03 - 0.1 * Noise(10).fractal(at, [26, 1], 2));
            let glaze = side.mix(Color::hex(0xf0f0ec), smoothstep(0.6, 0.75, at.y));
            let white = (0.6 * ripple * smoothstep(0.55, 0.2, at.y)).max(gleam).max(suds);
            glaze.mix(Color::WHITE, white).shaded(1.0 - 0.22 * smoothstep(0.9, 1.0, at.y))
        })
    })
}

/// Four by four glazed tiles, with a row of blue and a row of small checks at the foot.
pub fn tiles() -> Texture {
    Texture::tiling(|| {
        paint(256, 256, |at| {
            let count = if (0.625..0.75).contains(&at.y) { 16.0 } else { 4.0 };
            let (cell, within) = ((at * count).as_ivec2(), (at * count).fract());
            let glaze = match (count > 4.0, cell.element_sum() % 2 == 0) {
                (true, true) => 0x1c5ca8,
                (true, false) => 0xffffff,
                _ if at.y > 0.75 => 0x6cc8c0,
                _ => 0xf4f6f0,
            };
            let sheen = 0.93 + 0.04 * Noise(1).cell(cell.x, cell.y) + 0.06 * (1.0 - within.y);
            let edge = (0.5 - (within - 0.5).abs()).min_element() / count;
            Color::hex(glaze)
                .shaded(sheen)
                .mix(Color::hex(0xb4c0c4), smoothstep(0.008, 0.003, edge))
        })
    })
}

/// Bamboo slats that lie across the road, between two rails.
pub fn rack() -> Texture {
    Texture::tiling(|| {
        paint(128, 192, |at| {
            let (slat, across) = (Noise((at.y * 6.0) as u32), ((at.y * 6.0).fract() - 0.5).abs());
            let bamboo = Color::hex(0xf0cc8c)
                .mix(Color::hex(0xc8924c), 0.5 * slat.smooth(at, [3, 70]) + 0.3 * slat.cell(1, 2));
            let slats = bamboo
                .shaded(1.0 - 0.7 * across * across)
                .mix(Color::hex(0x1c5c88), smoothstep(0.4, 0.44, across));
            slats.mix(Color::hex(0xfaf8f0), smoothstep(0.44, 0.45, (at.x - 0.5).abs()))
        })
    })
}
