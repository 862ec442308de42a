//! Cereal hoops, which hop and flip when a car hits them.

use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// Gentler touches only push.
const KICK_SPEED: f32 = 1.5;
const FLIP_SECONDS: f32 = 0.42;
/// A hoop that has fallen this far from the table is gone.
const GONE: f32 = -28.0;

/// Marks a hoop. One that nobody has touched has no script, and costs nothing.
#[derive(Clone, Default)]
pub struct Hoop {
    loose: bool,
}

/// Answers a car's hit at `speed`.
pub(super) fn kick(scene: &mut Scene, hoop: Entity, speed: f32) -> Result {
    if std::mem::replace(&mut scene.get_mut::<Hoop>(hoop)?.loose, true) {
        return Ok(());
    }
    let mut motion = scene.motion(hoop)?;
    let velocity = motion.velocity();
    let flips = speed > KICK_SPEED;
    if flips {
        motion.set_velocity(velocity.with_y((2.5 + 0.5 * speed).min(6.5)))?;
    }
    let axis = Vec3::Y.cross(velocity).normalize_or(Vec3::X);
    scene.add_script(hoop, Tumble { axis, turned: if flips { 0.0 } else { 1.0 } })
}

/// Turns a hoop over once, and looks after it until it rests or has fallen.
#[derive(Clone)]
struct Tumble {
    axis: Vec3,
    turned: f32,
}

impl Script for Tumble {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if self.turned < 1.0 {
            self.turned = (self.turned + ctx.dt / FLIP_SECONDS).min(1.0);
            ctx.transform()?.rotate_to(Quat::from_axis_angle(self.axis, TAU * self.turned.fract()));
        } else if ctx.pose()?.position.y < GONE {
            ctx.scene.despawn(ctx.entity)?;
        } else if ctx.scene.motion(ctx.entity)?.velocity().length() < 0.05 {
            ctx.get_mut::<Hoop>()?.loose = false;
            ctx.finish();
        }
        Ok(())
    }
}
