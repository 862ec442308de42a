//! The grain of the workshop's bench, steel and timber.

use crate::world::looks::garden::bonded;
use crate::world::props::workshop::grain;
use crate::world::textures::splat;
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// Car lengths that the bench's and the road's textures cover each way.
pub const SPAN: f32 = 24.0;
const BENCH_PIXELS: u32 = 512;
const BOARDS: f32 = 6.0;

/// Old dark boards that are scored by saws, ringed by tins, spotted with paint and drifted with sawdust.
pub fn bench() -> Texture {
    Texture::tiling(|| {
        let side = BENCH_PIXELS as f32;
        let mut image = paint(BENCH_PIXELS, BENCH_PIXELS, |at| {
            let (board, across) = (Noise((at.y * BOARDS) as u32), (at.y * BOARDS).fract());
            let joint = smoothstep(0.025, 0.006, across.min(1.0 - across));
            let darkness = 0.7 * grain(board, at, 48.0) + 0.35 * board.cell(1, 1);
            let wood =
                Color::hex(0xb88452).mix(Color::hex(0x6a4228), darkness).shaded(1.0 - 0.55 * joint);
            let (drift, pixel) =
                (smoothstep(0.45, 0.9, Noise(7).fractal(at, [4, 4], 2)), at * side / 1.5);
            let speck = Noise(8).cell(pixel.x as i32, pixel.y as i32);
            wood.mix(
                Color::hex(0xf6dca4),
                0.3 * drift + 0.55 * f32::from(speck < 0.02 + 0.45 * drift),
            )
        });
        for mark in 0..70 {
            let chance = |which| Noise(9).cell(mark, which);
            let (start, way) =
                (vec2(chance(0), chance(1)) * side, Vec2::from_angle(6.0 * chance(2)));
            for step in 0..(15.0 + 70.0 * chance(3)) as u32 {
                let at = start + way * step as f32;
                splat(&mut image, at, 0.8, Color::hex(0x3c2414).alpha(0.35));
                splat(&mut image, at + 1.2, 0.6, Color::hex(0xf0cc98).alpha(0.3));
            }
        }
        for (spill, color) in (0..).zip([0x2a8ad8, 0xf4f0e4, 0xd8402c, 0x48a850, 0xf4f0e4]) {
            let (chance, color) = (|which| Noise(3).cell(spill, which), Color::hex(color));
            let middle = vec2(0.2 * spill as f32, 0.4 * spill as f32 + 0.2 * chance(1)) * side;
            for drop in 0..9 {
                let away = (vec2(chance(10 + drop), chance(30 + drop)) - 0.5) * 16.0 * drop as f32;
                splat(
                    &mut image,
                    middle + away,
                    11.0 / (1.0 + 0.6 * drop as f32),
                    color.alpha(0.9),
                );
            }
            for step in 0..300 * i32::from(spill < 2) {
                let wet = Noise(5).smooth(vec2(step as f32 / 300.0, 0.3 * spill as f32), [7, 3]);
                let at = middle + 70.0 + Vec2::from_angle(0.019 * step as f32) * 66.0;
                splat(&mut image, at, 3.2 * wet, color.alpha(0.6 * wet));
            }
        }
        image
    })
}

/// Dark steel with raised diamonds, which lie each way in turn.
pub fn tread_plate() -> Texture {
    const DIAMONDS: f32 = 32.0;
    Texture::tiling(|| {
        let height = |within: Vec2, odd: bool| {
            let [along, across] = [within.x + within.y, within.x - within.y];
            let [along, across] = if odd { [across, along] } else { [along, across] };
            smoothstep(1.0, 0.6, (along / 0.66).powi(2) + across.abs() / 0.2)
        };
        paint(512, 512, |at| {
            let cell = (at * DIAMONDS).as_ivec2();
            let (within, odd) = (at * DIAMONDS - cell.as_vec2() - 0.5, cell.element_sum() % 2 == 1);
            let (here, sunward) = (height(within, odd), height(within - vec2(0.03, 0.06), odd));
            let steel = Color::hex(0x4c5666).mix(Color::hex(0x6c7888), Noise(2).smooth(at, [5, 5]));
            steel.shaded(1.0 + 0.12 * here + 0.24 * (here - sunward))
        })
    })
}

/// A steel rule that runs down the texture.
pub fn steel_rule() -> Texture {
    Texture::tiling(|| {
        const INK: Color = Color::hex(0x20242c);
        let mut image = paint(192, 512, |at| {
            let sheen = 0.7 * Noise(4).smooth(at + at.x * Vec2::Y * 0.2, [1, 4])
                + 0.3 * Noise(5).smooth(at, [90, 3]);
            let steel = Color::hex(0x7c8ca4).mix(Color::hex(0xb8c4d4), sheen);
            let tick = (at.y * 32.0) as u32;
            let length = [0.2, 0.08, 0.13, 0.08, 0.16, 0.08, 0.13, 0.08][tick as usize % 8];
            let inked = (at.y * 32.0).fract() < 0.18 && at.x.min(1.0 - at.x) < length;
            steel.mix(INK, f32::from(inked))
        });
        for number in 0..4 {
            let at = vec2(96.0, 448.0 - 128.0 * number as f32);
            Font::Bold.print(&mut image, &(number + 1).to_string(), at, 56.0, INK.alpha(0.8));
        }
        image
    })
}

/// Holed hardboard, with the tools that hang on it, over a dark shelf.
pub fn pegboard() -> Texture {
    Texture::tiling(|| {
        paint(512, 256, |at| {
            let place = at * vec2(48.0, 24.0);
            let hole = smoothstep(0.2, 0.1, ((place / 1.5).fract() - 0.5).length());
            let board = Color::hex(0x4f8a94)
                .shaded((1.0 - 0.6 * hole) * (0.7 + 0.3 * smoothstep(1.0, 0.8, at.y)));
            let shadow = hung_tool(place - vec2(0.3, 0.45)).map_or(1.0, |_| 0.6);
            hung_tool(place).map_or(board.shaded(shadow), Color::hex)
        })
    })
}

/// The colour of any tool at a place on the pegboard: spanners, screwdrivers, a mallet and a square.
fn hung_tool(place: Vec2) -> Option<u32> {
    let within = |middle: [f32; 2], half: [f32; 2]| {
        (place - Vec2::from(middle)).abs().cmplt(half.into()).all()
    };
    let slot = (place.x / 3.5).floor();
    let x = 3.5 * slot + 1.75;
    let (spanner, head) = (16.0 + 1.4 * slot, place.distance(vec2(x, 11.0)));
    match slot as u32 {
        0..=3 if (0.55..1.2).contains(&head) || place.distance(vec2(x, spanner)) < 1.15 => {
            (!within([x, spanner + 0.6], [0.45, 0.8])).then_some(0xd4dae4)
        }
        0..=3 if within([x, (11.8 + spanner) / 2.0], [0.4, (spanner - 11.8) / 2.0]) => {
            Some(0xb4bcc8)
        }
        5..=7 if within([x, 13.0], [0.7, 2.2]) => {
            Some([0xe8402c, 0xffc828, 0x58b848][slot as usize - 5])
        }
        5..=7 if within([x, 17.0], [0.2, slot - 2.5]) => Some(0xd4dae4),
        _ if within([33.5, 11.5], [2.8, 1.5]) => Some(0x33363e),
        _ if within([33.5, 17.0], [0.5, 4.6]) => Some(0xe8bc78),
        _ if within([40.0, 18.0], [0.8, 3.6]) => Some(0xa8502a),
        _ if within([43.0, 20.8], [3.6, 0.7]) => Some(0xd4dae4),
        _ => None,
    }
}

pub fn whitewash() -> Texture {
    bonded(vec2(3.0, 12.0), Color::hex(0x8c8478), |at| {
        Color::hex(0xd8ccb8).shaded(1.0 - 0.3 * at.y)
    })
}

/// Four slabs of stained concrete.
pub fn concrete() -> Texture {
    Texture::tiling(|| {
        paint(128, 128, |at| {
            let joint = (at * 2.0).map(|along| smoothstep(0.47, 0.5, (along.fract() - 0.5).abs()));
            Color::hex(0x7c7c80)
                .mix(Color::hex(0xb0aca4), Noise(6).fractal(at, [4, 4], 4))
                .shaded(1.0 - 0.35 * joint.max_element())
        })
    })
}
