//! The duel's pictures.

use mm3d_engine::assets::{Noise, Sampling};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

use super::FIELD;

/// Each side's colour.
pub const SIDES: [Color; 2] = [Color::hex(0x46d8ff), Color::hex(0xff6a4a)];

/// The upper half of a ship that faces right: outline, hull, shade, trim, glass, engine.
const SHIP: [&str; 8] = [
    "................",
    ".ooooo..........",
    ".otttthoo.......",
    "..ottttsho......",
    "...otttsoooo....",
    ".oosshhhhhhhoo..",
    ".eoshhhhgghhhhoo",
    "eeoshhhggggthhho",
];

fn crisp(make: impl FnOnce() -> Image + Send + 'static) -> Texture {
    Texture::new(make).sampled(Sampling { crisp: true, no_mipmaps: true, ..Sampling::default() })
}

/// Two frames of 16 pixels, one for each side.
pub fn ships() -> Texture {
    crisp(|| {
        Image::from_fn(32, 16, |x, y| {
            let (side, light) = (SIDES[x as usize / 16], if y < 8 { 1.0 } else { 0.86 });
            match SHIP[y.min(15 - y) as usize].as_bytes()[x as usize % 16] {
                b'.' => Color::BLACK.alpha(0.0),
                b'o' => side.shaded(0.42),
                b't' => side.shaded(light),
                b'h' => Color::hex(0xf4f4fa).shaded(light),
                b's' => Color::hex(0xa0a4c0).shaded(light),
                b'g' => Color::hex(0x24305c),
                _ => Color::hex(0xffd24a),
            }
            .into()
        })
    })
}

/// Two frames of 8 pixels, one for each side.
pub fn shots() -> Texture {
    crisp(|| {
        Image::from_fn(16, 8, |x, y| {
            let side = SIDES[x as usize / 8];
            match vec2((x % 8) as f32, y as f32).distance(Vec2::splat(3.5)) {
                ..1.7 => Color::WHITE,
                ..3.0 => side,
                ..4.0 => side.alpha(0.4),
                _ => side.alpha(0.0),
            }
            .into()
        })
    })
}

/// Stars, a nebula and a far planet, in a few dithered shades. It is dim, so that nothing in it looks solid.
pub fn stars() -> Texture {
    const DITHER: [[f32; 4]; 4] =
        [[0., 8., 2., 10.], [12., 4., 14., 6.], [3., 11., 1., 9.], [15., 7., 13., 5.]];
    const NEBULA: [u32; 6] = [0x070818, 0x0c0d26, 0x161238, 0x24184a, 0x361e58, 0x4a2660];
    const PLANET: [u32; 6] = [0x080a1c, 0x0e1630, 0x142444, 0x1a3656, 0x224a66, 0x306278];
    crisp(|| {
        Image::from_fn(FIELD.x as u32, FIELD.y as u32, |x, y| {
            let (pixel, nudge) =
                (vec2(x as f32, y as f32), DITHER[y as usize % 4][x as usize % 4] / 16.0);
            let shade = |ramp: [u32; 6], level: f32| {
                Color::hex(ramp[(level.clamp(0.0, 1.0) * 5.0 + nudge) as usize])
            };
            let globe = (pixel - vec2(246.0, 146.0)) / 31.0;
            if globe.length() < 1.0 {
                let light = globe
                    .extend((1.0 - globe.length_squared()).sqrt())
                    .dot(vec3(-0.66, -0.55, 0.45));
                let bands = Noise(6).fractal(globe * 0.2, [2, 22], 2);
                return shade(PLANET, light * (0.55 + 0.8 * bands)).into();
            }
            let sky = shade(
                NEBULA,
                0.1 + 0.9 * smoothstep(0.38, 0.85, Noise(2).fractal(pixel / FIELD, [3, 2], 4)),
            );
            let star = |dx: i32, dy: i32| Noise(1).cell(x as i32 + dx, y as i32 + dy);
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .into_iter()
                .any(|(dx, dy)| star(dx, dy) > 0.9998);
            let glow =
                smoothstep(0.992, 1.0008, star(0, 0)).powi(3) * 0.85 + 0.3 * f32::from(beside);
            sky.mix(Color::hex(0xdce4ff), glow).into()
        })
    })
}
