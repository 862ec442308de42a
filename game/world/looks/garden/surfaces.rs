//! The grain of the garden's turf, earth, brick and timber.

use crate::world::props::garden::clay;
use crate::world::textures::splat;
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// Car lengths that the turf's and the earth's textures cover each way.
pub const SPAN: f32 = 16.0;
const PIXELS: u32 = 512;

/// Blades that lie every way, the later ones lighter, with clover and small flowers among them.
pub fn turf() -> Texture {
    const BLADES: i32 = 9000;
    Texture::tiling(|| {
        let side = PIXELS as f32;
        let mut image = Image::from_pixel(PIXELS, PIXELS, Color::hex(0x34782c).into());
        for blade in 0..BLADES {
            let chance = |which| Noise(1).cell(blade, which);
            let (root, way) = (vec2(chance(0), chance(1)), Vec2::from_angle(6.3 * chance(2)));
            let light = 0.5 * blade as f32 / BLADES as f32 + 0.35 * Noise(2).smooth(root, [5, 5]);
            for step in 0..20 {
                let share = step as f32 / 20.0;
                let color =
                    Color::hex(0x3a8630).mix(Color::hex(0xa8d858), light + 0.3 * share - 0.15);
                let middle = root * side + (way + way.perp() * 0.3 * share) * step as f32 + side;
                for across in [0.0, 0.8, -0.8].into_iter().take(3 - step / 8) {
                    let at = (middle + way.perp() * across).as_uvec2() % PIXELS;
                    image[at.into()] = color.into();
                }
            }
        }
        for plant in 0..34 {
            let middle = vec2(Noise(3).cell(plant, 0), Noise(3).cell(plant, 1)) * side;
            let (leaves, color, eye) = match plant % 6 {
                0 => (7, 0xffffff, 0xffc81e),
                1 => (5, 0xffdc28, 0xe89a14),
                _ => (3, 0x4cac58, 0x9cdc90),
            };
            for (drop, color) in [(1.5, Color::hex(0x1c4c20).alpha(0.5)), (0.0, Color::hex(color))]
            {
                for leaf in 0..leaves {
                    let out = Vec2::from_angle(
                        plant as f32 + std::f32::consts::TAU * leaf as f32 / leaves as f32,
                    );
                    splat(&mut image, middle + out * 4.6 + drop, 1.0 + 10.0 / leaves as f32, color);
                }
            }
            splat(&mut image, middle, 2.2, Color::hex(eye));
        }
        image
    })
}

/// Trodden earth with grit in it.
pub fn earth() -> Texture {
    Texture::tiling(|| {
        let side = PIXELS as f32;
        let mut image = paint(PIXELS, PIXELS, |at| {
            let grit = Noise(5).cell((at.x * side) as i32, (at.y * side) as i32);
            Color::hex(0x96663e)
                .mix(Color::hex(0xc89c68), Noise(4).fractal(at, [5, 5], 3))
                .shaded(0.95 + 0.1 * grit)
        });
        for stone in 0..700 {
            let chance = |which| Noise(6).cell(stone, which);
            let (middle, radius) =
                (vec2(chance(0), chance(1)) * side, 0.8 + 2.6 * chance(2).powi(5));
            splat(
                &mut image,
                middle + vec2(0.4, 0.7) * radius,
                radius,
                Color::hex(0x503420).alpha(0.5),
            );
            splat(
                &mut image,
                middle,
                radius,
                Color::hex(0xe0c8a0).mix(Color::hex(0x8c7c70), chance(3)),
            );
        }
        image
    })
}

/// Blocks in courses that break joint, `count` across and down, each a shade of `face`.
pub fn bonded(count: Vec2, joint: Color, face: fn(Vec2) -> Color) -> Texture {
    Texture::tiling(move || {
        paint(256, 256, |at| {
            let course = (at.y * count.y).floor();
            let place = at * count + Vec2::X * 0.5 * course;
            let edge = ((0.5 - (place.fract() - 0.5).abs()) / count).min_element();
            let shade = 0.8 + 0.25 * Noise(9).cell((place.x % count.x) as i32, course as i32);
            face(at).shaded(shade).mix(joint, smoothstep(0.011, 0.005, edge))
        })
    })
}

pub static BRICKWORK: SharedTexture =
    SharedTexture::new(|| bonded(vec2(3.0, 8.0), Color::hex(0xd4c8b4), clay));

pub static PAVING: SharedTexture = SharedTexture::new(|| {
    bonded(vec2(2.0, 2.0), Color::hex(0x647048), |at| {
        Color::hex(0xa09c98)
            .mix(Color::hex(0xdcd0b8), Noise(3).fractal(at, [8, 8], 4))
            .shaded(0.9 + 0.14 * Noise(4).smooth(at, [110, 110]))
    })
});

/// Weathered boards that stand upright, with dark gaps.
fn boards(at: Vec2, count: f32) -> Color {
    let (board, across) = (Noise((at.x * count) as u32), (at.x * count).fract());
    let wear = 0.6 * board.fractal(at, [60, 3], 2) + 0.4 * board.cell(2, 3);
    Color::hex(0xdcc098)
        .mix(Color::hex(0x94704c), wear)
        .shaded(1.0 - 0.65 * smoothstep(0.07, 0.03, across.min(1.0 - across)))
}

/// Slats that lie across the road, nailed at each end.
pub fn duckboards() -> Texture {
    Texture::tiling(|| {
        paint(192, 256, |at| {
            let nail = vec2(((at.x - 0.5).abs() - 0.42) * 5.0, (at.y * 6.0).fract() - 0.5).length();
            boards(at.yx(), 6.0).mix(Color::hex(0x4c4c54), smoothstep(0.11, 0.07, nail))
        })
    })
}

/// A fence with shrubs in flower before it, and the sky above.
pub fn fence() -> Texture {
    Texture::tiling(|| {
        paint(256, 256, |at| {
            let leaves = Noise(2).fractal(at, [22, 22], 2);
            if at.y > 0.5 + 0.3 * Noise(1).smooth(at * Vec2::X, [5, 1]) + 0.08 * leaves {
                let (away, chance) = Noise(3).spot(at, [20, 20]);
                let bloom =
                    Color::hex([0xff7ab0, 0xfff4e0, 0xffd030][(chance * 30.0) as usize % 3]);
                let shrub = Color::hex(0x24602c).mix(Color::hex(0x78bc48), 1.6 * leaves - 0.3);
                return shrub
                    .mix(bloom, smoothstep(0.25, 0.16, away.length()) * f32::from(chance > 0.55));
            }
            let cloud = smoothstep(0.5, 0.8, Noise(4).fractal(at, [2, 7], 3));
            let sky = Color::hex(0xa8d4f8).mix(Color::WHITE, cloud * 5.0 * at.y);
            if at.y > 0.3 + 0.04 * ((at.x * 10.0).fract() - 0.5).abs() {
                boards(at, 10.0)
            } else {
                sky
            }
        })
    })
}
