//! What is all around: skyboxes, and the surroundings that shiny things mirror.

use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

/// A room as shiny things mirror it: the colours below, around and above, and a bright window.
pub fn room([below, around, above]: [u32; 3]) -> Texture {
    Texture::cube(32, move |way| {
        let walls = Color::hex(around).mix(Color::hex(above), smoothstep(0.05, 0.25, way.y));
        let room = Color::hex(below)
            .mix(walls, smoothstep(-0.08, 0.02, way.y))
            .shaded(1.0 - 0.4 * smoothstep(0.5, 1.0, way.y));
        room.mix(Color::WHITE, smoothstep(0.8, 0.88, way.dot(vec3(-0.3, 0.6, -0.74))))
    })
}

/// Wood below and cupboards around.
pub static KITCHEN: LazyLock<Texture> = LazyLock::new(|| room([0xb87c44, 0x8fc4b8, 0xe6dcc8]));

/// A white surface with a coat that mirrors the kitchen.
pub fn mirroring_the_kitchen(reflectivity: f32) -> Material {
    Material { reflectivity, surroundings: Some(KITCHEN.clone()), ..Material::default() }
}

/// A grey room with a soft light overhead, for showing models.
pub fn studio() -> Texture {
    Texture::cube(32, |way| {
        let walls = Color::hex(0x3c404a).mix(Color::hex(0x8c94a2), smoothstep(-0.8, 0.5, way.y));
        walls.mix(Color::WHITE, smoothstep(0.45, 0.8, way.y))
    })
}

/// A garden under clouds with the sun towards `sun`, or by night under stars and a moon.
pub fn garden(sun: Vec3, day: bool) -> Texture {
    Texture::cube(384, move |way| {
        let pick = |by_day: u32, by_night: u32| Color::hex(if day { by_day } else { by_night });
        let (horizon, round) = (pick(0xffe9cc, 0x27305a), way.xz().normalize_or(Vec2::X) * 0.2);
        // Seen on a level ceiling or floor, noise shrinks towards the horizon as real things do.
        let level = way.xz() / (way.y.abs() + 0.12) * 0.1;
        let hills = [0.075, 0.035].map(|height| {
            height * Noise((height * 1e3) as u32).fractal(round, [9, 9], 2) * 1.5 - 0.012
        });
        let [far, near] = hills.map(|height| smoothstep(0.004, -0.004, way.y - height.max(0.0)));
        let land = || {
            let lawn = pick(0x4f9a3c, 0x0a1612)
                .mix(pick(0x86c04e, 0x12241a), Noise(3).fractal(level, [14, 14], 2));
            pick(0x9ab9a8, 0x182442)
                .mix(pick(0x77a565, 0x101c26), near)
                .mix(lawn, smoothstep(0.0, -0.12, way.y))
        };
        if far.max(near) == 1.0 {
            return land();
        }
        let mut sky = horizon
            .mix(pick(0x86bdf0, 0x121a3c), smoothstep(0.0, 0.22, way.y))
            .mix(pick(0x3c7fd8, 0x05081c), way.y);
        if day {
            sky = sky.mix(
                Color::hex(0xfffaf2),
                smoothstep(0.52, 0.72, Noise(4).fractal(level, [7, 7], 3))
                    * smoothstep(0.02, 0.15, way.y),
            );
        } else {
            let cell = (way * 190.0).round().as_ivec3();
            sky = sky.mix(
                Color::WHITE,
                smoothstep(0.994, 1.0, Noise(cell.y as u32).cell(cell.x, cell.z))
                    * smoothstep(0.03, 0.2, way.y),
            );
        }
        let off = way.distance(sun);
        let halo = sky.mix(pick(0xfff2cc, 0x5a68a0), 0.8 * smoothstep(0.3, 0.0, off).powi(2));
        let sky = halo.mix(pick(0xffffff, 0xe8ecf8), smoothstep(0.034, 0.028, off));
        if far.max(near) > 0.0 { sky.mix(land(), far.max(near)) } else { sky }
    })
}
