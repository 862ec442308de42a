//! The sprites that need no file.

use crate::assets::{Color, Noise, Texture, paint};
use crate::math::{cos, smoothstep};
use glam::{UVec2, Vec2, uvec2, vec2};
use std::f32::consts::PI;
use std::sync::LazyLock;

/// The side of one frame, in pixels.
const SIDE: u32 = 48;

/// A white sprite for an effect's colours to tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltInSprite {
    /// A soft dot.
    Dot,
    /// A shaded ball with a sharp edge.
    Drop,
    /// Four clouds, on a sheet of 2 by 2.
    Puff,
    /// A glint with four points.
    Star,
    /// A thin circle.
    Ring,
    /// A slip of paper that turns over, on a sheet of 4 by 2.
    Flake,
}

impl BuiltInSprite {
    /// Each one's name in a file.
    pub const NAMES: [(&str, Self); 6] = [
        ("dot", Self::Dot),
        ("drop", Self::Drop),
        ("puff", Self::Puff),
        ("star", Self::Star),
        ("ring", Self::Ring),
        ("flake", Self::Flake),
    ];

    /// Its picture.
    pub fn texture(self) -> Texture {
        static ALL: LazyLock<[Texture; 6]> =
            LazyLock::new(|| BuiltInSprite::NAMES.map(|(_, sprite)| sprite.painted()));
        ALL[self as usize].clone()
    }

    /// How many frames it has, across and down.
    pub fn sheet(self) -> UVec2 {
        match self {
            Self::Puff => uvec2(2, 2),
            Self::Flake => uvec2(4, 2),
            _ => UVec2::ONE,
        }
    }

    pub(crate) fn of(texture: &Texture) -> Option<Self> {
        Self::NAMES
            .into_iter()
            .map(|(_, sprite)| sprite)
            .find(|sprite| sprite.texture() == *texture)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    fn painted(self) -> Texture {
        let sheet = self.sheet();
        Texture::new(move || {
            paint(SIDE * sheet.x, SIDE * sheet.y, |at| {
                let at = at * sheet.as_vec2();
                let frame = at.y as u32 * sheet.x + at.x as u32;
                let (light, opacity) = self.at(2.0 * at.fract() - 1.0, frame);
                Color::WHITE.shaded(light).alpha(opacity)
            })
        })
    }

    /// The brightness and the opacity at a place from -1 to 1 across and down.
    fn at(self, at: Vec2, frame: u32) -> (f32, f32) {
        let out = at.length();
        match self {
            Self::Dot => (1.0, smoothstep(0.98, 0.2, out)),
            Self::Drop => (
                1.0 - 0.22 * smoothstep(0.5, 1.3, at.distance(vec2(-0.25, -0.3))),
                smoothstep(0.92, 0.8, out),
            ),
            Self::Puff => {
                let lumps = Noise(frame).fractal(at / 2.0 + 0.5, [4, 4], 2) - 0.5;
                let opacity =
                    smoothstep(0.9, 0.4, out - 0.55 * lumps) * smoothstep(0.98, 0.85, out);
                (0.95 + 0.16 * lumps - 0.05 * out, opacity)
            }
            Self::Star => (
                1.0,
                smoothstep(1.0, 0.72, at.abs().map(f32::sqrt).element_sum())
                    .max(0.6 * smoothstep(0.6, 0.0, out)),
            ),
            Self::Ring => (1.0, smoothstep(0.16, 0.02, (out - 0.8).abs())),
            Self::Flake => {
                let facing = cos(PI * frame as f32 / 8.0);
                let beyond = at.abs() - vec2(0.8, 0.1 + 0.42 * facing.abs());
                (0.86 + 0.14 * facing, smoothstep(0.04, -0.04, beyond.max_element()))
            }
        }
    }
}
