//! A player's tools: cue, rest, chalk and scoreboard.

use super::BRASS;
use crate::world::modelling::{Modelling, block, rod, slab, turned};
use crate::world::props::print::{Print, inside};
use crate::world::props::{Model, glazed, printed};
use mm3d_engine::prelude::*;

pub const MAPLE: u32 = 0xf0cc8c;
pub const ROSEWOOD: u32 = 0x74301c;
const CHALK: u32 = 0x48a8f0;

/// With its tip towards +X.
pub fn cue() -> Model {
    let cue = turned(
        10,
        &[
            (0x18161c, &[[0.0, -22.0], [0.5, -22.0], [0.6, -21.5]]),
            (ROSEWOOD, &[[0.58, -18.0]]),
            (0xfff8e4, &[[0.58, -17.6]]),
            (0x24222c, &[[0.53, -10.0]]),
            (0xfff8e4, &[[0.53, -9.6]]),
            (ROSEWOOD, &[[0.46, -2.0]]),
            (BRASS, &[[0.46, -1.2]]),
            (MAPLE, &[[0.26, 20.8]]),
            (0xfff8e4, &[[0.26, 21.7]]),
            (CHALK, &[[0.24, 21.95], [0.0, 22.05]]),
        ],
    );
    vec![glazed([cue.lying(0.0).tilted(0.0, 0.0, -0.4).at(0.0, 0.44, 0.0)])]
}

/// With its brass cross towards +X.
pub fn rest() -> Model {
    let shaft = turned(
        8,
        &[
            (ROSEWOOD, &[[0.0, -15.0], [0.45, -15.0], [0.4, -7.0]]),
            (MAPLE, &[[0.26, 13.6]]),
            (BRASS, &[[0.28, 15.0], [0.0, 15.0]]),
        ],
    );
    let arm = |side: f32| rod(BRASS, 0.17, &[[14.8, 0.1, -side], [14.8, 2.1, side]]);
    vec![glazed([shaft.lying(0.0).tilted(0.0, 0.0, 1.3).at(0.0, 0.78, 0.0), arm(1.0), arm(-1.0)])]
}

/// A cube in its paper, worn hollow on top.
pub fn chalk() -> Mesh {
    let top = Mesh::grid(13, 3, |step, ring| {
        let out = Vec2::from_angle(-(15.0 + 30.0 * (step % 12) as f32).to_radians());
        let (reach, y, shade) =
            [(0.0, 1.02, 0.6), (0.42, 1.2, 1.15), (0.6 / out.abs().max_element(), 1.2, 1.0)][ring];
        let position = vec3(out.x * reach, y, out.y * reach);
        Vertex {
            color: Color::hex(CHALK).shaded(shade),
            ..Vertex::new(position, Vec3::Y, Vec2::ZERO)
        }
    });
    let walls =
        slab(CHALK, [1.2, 1.2, 1.2]).filtered(|corners| corners.iter().any(|at| at.y < 1.0));
    Mesh::merge([
        top,
        walls,
        slab(0xb8242c, [1.3, 0.92, 1.3]),
        slab(0xf8dc90, [1.33, 0.3, 1.33]).at(0.0, 0.3, 0.0),
    ])
}

/// A slate on feet, chalked on both sides.
pub fn scoreboard() -> Model {
    const WHITE: u32 = 0xf0f0e4;
    let slate = Texture::new(|| {
        let ruled = |at: Vec2| {
            let lines = inside((at.x - 160.0).abs().min((at.y - 56.0).abs()) - 1.2);
            Color::hex(0x262c30).mix(Color::hex(WHITE), 0.8 * lines)
        };
        let tallies = [36.0, 54.0, 72.0, 90.0, 122.0, 210.0, 230.0, 250.0];
        tallies
            .into_iter()
            .fold(Print::new([320, 144], ruled), |print, x| {
                print.stroke(&[[x, 74.0], [x - 3.0, 126.0]], 4.5, Color::hex(WHITE))
            })
            .stroke(&[[22.0, 116.0], [102.0, 84.0]], 4.5, Color::hex(WHITE))
            .text(Font::BoldItalic, "SPOTS", [80.0, 28.0], 34.0, 0xffd860)
            .text(Font::BoldItalic, "STRIPES", [240.0, 28.0], 34.0, 0xff9c9c)
            .0
    });
    let feet = [-3.4, 3.4].map(|x| slab(ROSEWOOD, [0.7, 0.5, 1.6]).at(x, 0.0, 0.0));
    let frame = block(0xc8843c, [9.0, 4.3, 0.5], 0.15).at(0.0, 2.45, 0.0);
    vec![
        glazed(feet.into_iter().chain([frame])),
        printed(slab(0xffffff, [8.2, 3.6, 0.56]).at(0.0, 0.65, 0.0), &slate),
    ]
}
