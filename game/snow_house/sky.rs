//! Four skies, and the light that each gives.

use super::house::seen_from_within;
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

const SIDE: u32 = 448;

pub struct Sky {
    pub name: &'static str,
    /// Towards the sun, or the moon.
    towards: Vec3,
    pub sunlight: Color,
    /// The light from the whole sky.
    pub ambient: Color,
    /// From the horizon up.
    air: [u32; 3],
    clouds: Color,
    starry: bool,
}

pub static SKIES: [Sky; 4] = [
    Sky {
        name: "dawn",
        towards: vec3(0.93, 0.26, 0.26),
        sunlight: Color::hex(0xffdcb4),
        ambient: Color::hex(0xa8a8d0),
        air: [0xffd6b0, 0xe0b4c8, 0x6f8ed0],
        clouds: Color::hex(0xffe4dc),
        starry: false,
    },
    Sky {
        name: "noon",
        towards: vec3(-0.52, 0.62, 0.58),
        sunlight: Color::hex(0xe8dcc0),
        ambient: Color::hex(0xa0b4dc),
        air: [0xe0eefc, 0x8cc0f4, 0x3a7cdc],
        clouds: Color::hex(0xffffff),
        starry: false,
    },
    Sky {
        name: "dusk",
        towards: vec3(-0.5, 0.2, -0.84),
        sunlight: Color::hex(0xffa868),
        ambient: Color::hex(0x847cb0),
        air: [0xffa858, 0xc8608c, 0x34347c],
        clouds: Color::hex(0xff9c80),
        starry: false,
    },
    Sky {
        name: "night",
        towards: vec3(0.48, 0.36, -0.8),
        sunlight: Color::hex(0x7084b8),
        ambient: Color::hex(0x3c4878),
        air: [0x263668, 0x121c48, 0x050820],
        clouds: Color::hex(0x3cf0b0),
        starry: true,
    },
];

/// Each is painted when it is first shown.
pub fn skybox(index: usize) -> Texture {
    static ALL: LazyLock<[Texture; 4]> =
        LazyLock::new(|| SKIES.each_ref().map(|sky| Texture::cube(SIDE, sky.painter())));
    ALL[index].clone()
}

/// The same sky, as the house's polished things mirror it.
pub fn from_within(index: usize) -> Texture {
    let outside = SKIES[index].painter();
    Texture::cube(48, move |way| seen_from_within(way, &outside))
}

impl Sky {
    pub fn sun(&self) -> Vec3 {
        self.towards.normalize()
    }

    /// The light on snow that faces along `normal`, and sees this `share` of the sun.
    pub fn light(&self, normal: Vec3, share: f32) -> Vec3 {
        self.ambient.linear() + self.sunlight.linear() * normal.dot(self.sun()).max(0.0) * share
    }

    /// A colour depends only on a direction, so the faces of the cube cannot disagree.
    fn painter(&'static self) -> impl Fn(Vec3) -> Color + use<> {
        let lit = |normal: Vec3, share| {
            Color::from_linear(self.light(normal.normalize(), share)).shaded(0.96)
        };
        let (plain, shade, peak) = (lit(Vec3::Y, 1.0), lit(Vec3::Y, 0.0), lit(self.sun(), 0.75));
        move |way| {
            if way.y < -0.03 {
                return plain;
            }
            let round = way.xz().normalize_or(Vec2::X) * 0.2;
            let mut color = self.air(way);
            // Two ranges of mountains, the far one first.
            for (seed, height, haze) in
                [(1, 0.27, 0.2), (2, 0.13, 0.0)].into_iter().filter(|range| way.y < range.1)
            {
                let ridge = |at: Vec2| {
                    (1.0 - 2.0 * (Noise(seed).fractal(at, [11, 11], 3) - 0.5).abs()).powi(3)
                        * height
                };
                let top = ridge(round);
                let aside = round.perp()
                    * (top - way.y)
                    * (Noise(9).smooth(round + way.y * 0.3, [60, 60]) - 0.5);
                let slope = (ridge(round + aside + round.perp() * 0.02)
                    - ridge(round + aside - round.perp() * 0.02))
                    / height;
                let snow = shade
                    .shaded(0.82)
                    .mix(peak, 0.4 - 14.0 * slope * round.perp().dot(self.sun().xz()) * 5.0);
                let snow =
                    snow.mix(Color::hex(self.air[0]), haze + 0.25 * smoothstep(top, 0.0, way.y));
                color = color.mix(snow, smoothstep(0.003, -0.003, way.y - top));
            }
            let forest = 0.004
                + 0.016 * Noise(3).smooth(round, [420, 420]) * Noise(4).smooth(round, [20, 20]);
            let color =
                color.mix(shade * Color::hex(0x6c8c90), smoothstep(0.002, -0.002, way.y - forest));
            color.mix(plain, smoothstep(-0.008, -0.02, way.y))
        }
    }

    fn air(&self, way: Vec3) -> Color {
        let [low, middle, high] = self.air.map(Color::hex);
        let mut color =
            low.mix(middle, smoothstep(0.0, 0.3, way.y)).mix(high, smoothstep(0.12, 0.8, way.y));
        // Seen on a level ceiling, noise shrinks towards the horizon as real clouds do.
        let level = way.xz() / (way.y.max(0.0) + 0.2) * 0.1;
        if self.starry {
            let cell = (way * 55.0).round();
            let luck = Noise(cell.y as u32).cell(cell.x as i32, cell.z as i32);
            let star = smoothstep(0.0036, 0.0008, way.distance(cell.normalize()))
                * smoothstep(0.86, 1.0, luck);
            // The northern lights hang from a wandering line.
            let over = way.y - 0.16 - 0.2 * Noise(7).smooth(way.xz() * 0.2, [9, 9]);
            let rays =
                0.55 + 0.45 * Noise(8).smooth(way.xz().normalize_or_zero() * 0.2, [110, 110]);
            let glow = smoothstep(-0.03, 0.01, over)
                * smoothstep(0.26, 0.0, over).powi(2)
                * smoothstep(0.4, -0.7, way.z + way.x);
            color = color.mix(self.clouds, 0.5 * glow * rays).mix(Color::WHITE, star);
        } else {
            let cover = smoothstep(0.55, 0.72, Noise(5).fractal(level, [21, 25], 4));
            color = color.mix(self.clouds, 0.8 * cover * smoothstep(0.04, 0.22, way.y));
        }
        let off = way.distance(self.sun());
        let halo = color.mix(
            self.sunlight.mix(Color::WHITE, 0.25),
            0.8 * smoothstep(if self.starry { 0.16 } else { 0.45 }, 0.0, off).powi(3),
        );
        halo.mix(Color::hex(0xfffcf0), smoothstep(0.036, 0.03, off))
    }
}
