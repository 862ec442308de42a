//! The grain of the big surfaces, painted from seeded noise.

use mm3d_engine::assets::{Noise, paint, paint_normals};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// Car lengths that the wood's texture covers each way.
pub const WOOD_SPAN: f32 = 28.0;
const WOOD_PIXELS: u32 = 1024;
const PLANKS: f32 = 4.0;

/// Oak planks that run along X.
pub fn wood() -> Texture {
    Texture::tiling(|| {
        // The slow waves of the grain are worked out coarsely, and the fine lines at each pixel.
        const COARSE: u32 = 8;
        let waves: Vec<Vec2> = (0..WOOD_PIXELS * (WOOD_PIXELS / COARSE + 1))
            .map(|i| {
                let (column, row) =
                    (i % (WOOD_PIXELS / COARSE + 1), i / (WOOD_PIXELS / COARSE + 1));
                let at = vec2((column * COARSE) as f32, row as f32) / WOOD_PIXELS as f32;
                let plank = (at.y * PLANKS) as u32;
                let rings = 30.0 * at.y + 3.4 * Noise(plank).fractal(at, [2, 9], 2);
                vec2(
                    rings,
                    0.5 * Noise(plank).cell(0, 9) + Noise(20 + plank).fractal(at, [3, 44], 3),
                )
            })
            .collect();
        paint(WOOD_PIXELS, WOOD_PIXELS, |at| {
            let place = at * WOOD_PIXELS as f32 / vec2(COARSE as f32, 1.0);
            let index = place.y as usize * (WOOD_PIXELS / COARSE + 1) as usize + place.x as usize;
            let wave = waves[index].lerp(waves[index + 1], place.x - (place.x as u32) as f32);
            let ring = 2.0 * wave.x - (2.0 * wave.x) as u32 as f32;
            let line = smoothstep(0.45, 0.9, ring) * smoothstep(1.0, 0.9, ring);
            let pores = Noise(5).smooth(at, [56, 480]);
            let across = at.y * PLANKS - (at.y * PLANKS) as u32 as f32;
            let joint = smoothstep(0.012, 0.002, across.min(1.0 - across));
            let darkness = 0.5 * wave.y + 0.24 * line + 0.2 * pores - 0.16;
            Color::hex(0xf2c27e).mix(Color::hex(0xb56f32), darkness).shaded(1.0 - 0.4 * joint)
        })
    })
}

/// The wood's grain as bumps: the darker it is, the deeper, with the small dents of years of use.
pub fn wood_bumps(wood: &Texture) -> Texture {
    let wood = wood.clone();
    Texture::tiling(move || {
        let lightness = |at: Vec2| {
            f32::from(wood.image()[(at * WOOD_PIXELS as f32).as_uvec2().into()][1]) / 255.0
        };
        paint_normals(WOOD_PIXELS / 2, |at| {
            0.005 * lightness(at) + 0.0011 * Noise(13).fractal(at, [48, 64], 2)
        })
    })
}

/// The same wood under a dusting of flour and crumbs.
pub fn dusted(wood: &Texture) -> Texture {
    let wood = wood.clone();
    Texture::tiling(move || {
        let wood = wood.image();
        let mut image = paint(WOOD_PIXELS, WOOD_PIXELS, |at| {
            let UVec2 { x, y } = (at * WOOD_PIXELS as f32).as_uvec2();
            let drift = Noise(7).smooth(at - 0.5 / WOOD_PIXELS as f32, [9, 9]);
            let dust = 0.1 + 0.16 * drift + 0.1 * drift * Noise(8).cell(x as i32, y as i32);
            Color::from(wood[(x, y)]).mix(Color::hex(0xfff4e0), dust)
        });
        for crumb in 0..1100 {
            let chance = |which| Noise(9).cell(crumb, which);
            let (centre, radius) =
                (vec2(chance(0), chance(1)) * WOOD_PIXELS as f32, 1.2 + 3.4 * chance(2).powi(4));
            let color = Color::hex(0xfff0cc).mix(Color::hex(0xb9702c), chance(3) * chance(3) * 1.4);
            splat(
                &mut image,
                centre + vec2(-0.5, 0.7) * radius,
                radius * 1.1,
                Color::hex(0x6a4028).alpha(0.45),
            );
            splat(&mut image, centre, radius, color);
            splat(
                &mut image,
                centre + (vec2(chance(4), chance(5)) - 0.5) * 1.6 * radius,
                radius * 0.7,
                color.shaded(1.08),
            );
        }
        image
    })
}

/// Paints a round spot, which wraps at the image's edges.
pub fn splat(image: &mut Image, centre: Vec2, radius: f32, color: Color) {
    let (size, reach) = (image.dimensions(), radius as i32 + 2);
    for (x, y) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
        let at = centre.floor() + vec2(x as f32, y as f32);
        let cover =
            (radius + 0.5 - centre.distance(at + 0.5)).clamp(0.0, 1.0) * f32::from(color.a) / 255.0;
        let pixel = &mut image[(
            (at.x as i32).rem_euclid(size.0 as i32) as u32,
            (at.y as i32).rem_euclid(size.1 as i32) as u32,
        )];
        *pixel = Color::from(*pixel).mix(color.alpha(1.0), cover).into();
    }
}

/// One repeat of woven checks.
pub fn gingham(dye: Color) -> Texture {
    Texture::tiling(move || {
        paint(64, 64, |at| {
            let stripes = at.map(|along| smoothstep(0.265, 0.235, (along - 0.5).abs()));
            let weave = 0.93 + 0.07 * (Noise(1).smooth(at, [32, 4]) + Noise(2).smooth(at, [4, 32]));
            Color::hex(0xfffaf0).mix(dye, 0.48 * stripes.element_sum()).shaded(weave)
        })
    })
}

/// Two by two floor tiles.
pub fn floor_tiles() -> Texture {
    Texture::tiling(|| {
        paint(64, 64, |at| {
            let edges = (at * 2.0).map(|along| smoothstep(0.42, 0.5, (along.fract() - 0.5).abs()));
            let tile = if (at.x < 0.5) == (at.y < 0.5) {
                Color::hex(0xf0e6d0)
            } else {
                Color::hex(0x7fb0ac)
            };
            tile.mix(Color::hex(0xb0bab0), edges.max_element())
                .shaded(0.94 + 0.1 * Noise(3).fractal(at, [6, 6], 2))
        })
    })
}

/// A pair of cupboards under a worktop and tiles, as soft as if the lens were focused on the table.
pub fn kitchen_wall() -> Texture {
    Texture::tiling(|| {
        paint(128, 192, |at| {
            let below = |y: f32| smoothstep(y - 0.006, y + 0.006, at.y);
            let tile = (at * vec2(8.0, 13.0))
                .map(|along| smoothstep(0.38, 0.5, (along.fract() - 0.5).abs()));
            let wall = Color::hex(0xfdf3dc).mix(Color::hex(0xdccdb4), tile.max_element());
            // From the middle of the nearer door.
            let door = vec2(((2.0 * at.x).fract() - 0.5).abs() * 2.0, (at.y - 0.755).abs() / 0.2)
                .max_element();
            let groove = smoothstep(0.09, 0.0, (door - 0.7).abs()) * 0.16
                + smoothstep(0.92, 1.0, door) * 0.35;
            let knob = smoothstep(
                0.028,
                0.016,
                vec2((at.x - 0.5).abs() - 0.045, (at.y - 0.64) * 1.6).length(),
            );
            let cupboard =
                Color::hex(0x8fc4b8).shaded(1.0 - groove).mix(Color::hex(0xf2cf7a), knob);
            wall.mix(Color::hex(0xc48a4c), below(0.51))
                .mix(cupboard, below(0.545))
                .mix(Color::hex(0x4c4a55), below(0.955))
        })
    })
}

/// A line of chalk that runs down the texture.
pub fn chalk() -> Texture {
    Texture::tiling(|| {
        paint(32, 256, |at| {
            let edge = (at.x - 0.5).abs() + 0.14 * (Noise(4).fractal(at, [3, 14], 3) - 0.5);
            let grain = 0.55 + 0.6 * Noise(6).smooth(at, [14, 150]);
            Color::WHITE.alpha((smoothstep(0.42, 0.26, edge) * grain).min(1.0))
        })
    })
}

/// A white disc that is solid out to `core` of its radius, and fades to nothing at its edge.
pub fn soft_disc(core: f32) -> Texture {
    Texture::new(move || {
        paint(32, 32, |at| Color::WHITE.alpha(smoothstep(0.96, core, (2.0 * at - 1.0).length())))
    })
}

/// Two by two black and white squares, as if chalked.
pub fn chequers() -> Texture {
    Texture::tiling(|| {
        paint(64, 64, |at| {
            let inside = (at * 2.0)
                .map(|along| smoothstep(0.52, 0.44, (along.fract() - 0.5).abs()))
                .min_element();
            let color = if (at.x < 0.5) == (at.y < 0.5) {
                Color::hex(0xfffaf0)
            } else {
                Color::hex(0x2c2430)
            };
            color.alpha(inside * (0.8 + 0.2 * Noise(2).smooth(at, [24, 24])))
        })
    })
}
