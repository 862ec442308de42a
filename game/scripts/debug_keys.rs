//! Keys for looking closely: F5 and F6 outline colliders and bounds, and F7 and F8 slow and quicken time.

use super::hud::style::{INK, Pen, SUN};
use mm3d_engine::prelude::*;

const TIME_SCALES: [f32; 2] = [0.125, 4.0];

#[derive(Clone)]
pub struct DebugKeys;

impl Script for DebugKeys {
    fn while_paused(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.debug.colliders ^= ctx.input.pressed(Key::F5);
        ctx.scene.debug.bounds ^= ctx.input.pressed(Key::F6);
        let doublings =
            i32::from(ctx.input.pressed(Key::F8)) - i32::from(ctx.input.pressed(Key::F7));
        ctx.scene.time_scale =
            (ctx.scene.time_scale * 2f32.powi(doublings)).clamp(TIME_SCALES[0], TIME_SCALES[1]);
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let scale = painter.scene.time_scale;
        if scale != 1.0 {
            Pen::at(painter.canvas, Vec2::ZERO).banner(
                &format!("Time x{scale}"),
                vec2(100.0, 150.0),
                20.0,
                [INK, SUN],
            );
        }
        Ok(())
    }
}
