//! The textures: painted here, or read from files.

use mm3d_engine::assets::{Noise, Sampling, Wrap};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::path::Path;

#[derive(Clone)]
pub struct Surfaces {
    pub ground: Texture,
    pub wall: Texture,
    pub floor: Texture,
    pub roof: Texture,
    pub wood: Texture,
}

fn tiling(side: u32, color_at: fn(Vec2) -> Color) -> Texture {
    Texture::tiling(move || paint(side, side, color_at))
}

/// Boards that run across, `count` of them, with how far down its board each place is.
fn boards(at: Vec2, count: f32, [light, dark]: [u32; 2]) -> (Color, f32) {
    let (board, down) = ((at.y * count) as u32, (at.y * count).fract());
    let grain = Noise(board).fractal(at, [3, 70], 3) + 0.5 * Noise(board).cell(1, 1) - 0.25;
    (Color::hex(light).mix(Color::hex(dark), grain), down)
}

fn snow(at: Vec2) -> Color {
    let drift = |at| Noise(1).fractal(at, [4, 7], 4);
    let ripple = 9.0 * (drift(at) - drift(at + 0.008));
    let grain = Noise(2).smooth(at, [230, 230]) - 0.5;
    Color::hex(0xffffff).mix(Color::hex(0xccd8f0), 0.2 + 0.55 * ripple + 0.16 * grain)
}

impl Default for Surfaces {
    fn default() -> Self {
        Self {
            ground: tiling(512, snow),
            roof: tiling(128, snow),
            wall: tiling(512, |at| {
                let (color, down) = boards(at, 8.0, [0xdcac78, 0x94603c]);
                let round = (1.0 - (2.0 * down - 1.0).powi(2)).sqrt();
                color.shaded(0.36 + 0.66 * round - 0.2 * (down - 0.5))
            }),
            floor: tiling(512, |at| {
                let (color, down) = boards(at, 10.0, [0xd8a870, 0xa06c40]);
                let end = (at.x + Noise(3).cell((at.y * 10.0) as i32, 0)).fract();
                color.shaded(
                    0.55 + 0.45 * smoothstep(0.0, 0.06, down.min(1.0 - down).min(10.0 * end)),
                )
            }),
            wood: tiling(256, |at| boards(at, 1.0, [0xb4703c, 0x6a3a1e]).0),
        }
    }
}

impl Surfaces {
    /// The painted ones, but for each that has an image of its name in `folder`, such as `wall.bmp`.
    pub fn from_folder(folder: &Path) -> Result<Self> {
        let mut all = Self::default();
        let Self { ground, wall, floor, roof, wood } = &mut all;
        let mut named =
            [("ground", ground), ("wall", wall), ("floor", floor), ("roof", roof), ("wood", wood)];
        let entries = folder.read_dir().map_err(|cause| Error::file(folder, cause))?;
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| {
            let is_image = |ending| {
                ["bmp", "png", "jpg", "jpeg", "tga"]
                    .iter()
                    .any(|it| std::ffi::OsStr::eq_ignore_ascii_case(ending, it))
            };
            file.extension().is_some_and(is_image)
        });
        files.sort();
        let mut found = 0;
        for (name, texture) in &mut named {
            let mut matches = files.iter().filter(|file| {
                file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(*name))
            });
            match (matches.next(), matches.next()) {
                (Some(one), Some(other)) => {
                    return Err(Error::file(
                        one,
                        format!("{} is the {name} too; keep one", other.display()),
                    ));
                }
                (Some(file), None) => {
                    **texture = Texture::load(file)?
                        .sampled(Sampling { wrap: [Wrap::Repeat; 2], ..Sampling::default() })
                }
                _ => continue,
            }
            found += 1;
        }
        if found == 0 {
            return Err(Error::file(
                folder,
                "found no image named ground, wall, floor, roof or wood, such as wall.bmp",
            ));
        }
        Ok(all)
    }
}
