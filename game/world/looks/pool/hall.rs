//! The dark room round the pool table.

use super::rails;
use crate::rules::Track;
use crate::world::modelling::{Modelling, turned};
use crate::world::props::glazed;
use crate::world::props::pool::BRASS;
use crate::world::props::print::{Print, beyond_panel, inside};
use crate::world::room::{self, FLOOR, in_gloom};
use mm3d_engine::assets::paint;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let hall = room::enclose(scene, &track.table, (carpet(), 13.0), (panelling(), 60.0))?;
    rails::add(scene, hall, track)?;
    room::add_frame(scene, hall, &track.table)?;
    room::add_seats(scene, hall, track, &vec![glazed([stool()])])
}

fn carpet() -> Texture {
    Texture::tiling(|| {
        paint(64, 64, |at| {
            let out = (at - 0.5).abs();
            let lattice = smoothstep(0.05, 0.02, (out.element_sum() - 0.5).abs());
            let rose = smoothstep(0.15, 0.11, out.length().min((out - 0.5).length()));
            Color::hex(0x48141e).mix(Color::hex(0x6c4824), lattice).mix(Color::hex(0x1c2c40), rose)
        })
    })
}

/// Dark oak under green paper, lit by a wall lamp.
fn panelling() -> Texture {
    Texture::tiling(|| {
        let wall = |at: Vec2| {
            let panel = beyond_panel(vec2(at.x % 32.0, at.y), [16.0, 122.0], [11.0, 26.0], 1.0);
            let oak = Color::hex(0x381c14).shaded(1.0 - 0.45 * inside(panel.abs() - 1.0));
            let from_lamp = at.distance(vec2(64.0, 62.0));
            Color::hex(0x14241c)
                .mix(oak, inside(88.0 - at.y))
                .mix(Color::hex(0xc88438), 0.6 * smoothstep(60.0, 0.0, from_lamp).powi(2))
                .mix(Color::hex(0xffe8b0), smoothstep(7.0, 4.0, from_lamp))
        };
        Print::new([128, 160], wall).0
    })
}

/// It stands clear of the rail, and stops below it.
fn stool() -> Mesh {
    let stool = turned(
        14,
        &[
            (BRASS, &[[5.0, FLOOR], [0.8, FLOOR + 1.5], [0.8, -11.0], [6.0, -10.5], [6.1, -9.8]]),
            (0x8c1c24, &[[6.4, -9.0], [5.6, -7.8], [2.5, -7.3], [0.0, -7.6]]),
        ],
    );
    in_gloom(stool).at(0.0, 0.0, 14.0)
}
