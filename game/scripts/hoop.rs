//! Cereal hoops, which hop and flip when a car hits them.

use crate::rules::{Grid, HOOP_RADIUS};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use std::f32::consts::TAU;
use std::sync::Arc;

/// Gentler touches only push.
const KICK_SPEED: f32 = 1.5;
const FLIP_SECONDS: f32 = 0.42;
/// A hoop that has fallen this far from the table is gone.
const GONE: f32 = -28.0;

/// Every hoop, by where it was laid. It is the component of the entity tagged [`Border::TAG`].
///
/// A hoop has no body until something comes near it, so a step costs the same on a road of any length.
#[derive(Clone)]
pub struct Border(pub Arc<Grid<(Entity, Vec2)>>);

impl Border {
    pub const TAG: &str = "border";

    /// Gives a body to each hoop that something of this `radius` could touch in the next step.
    pub(super) fn approach(scene: &mut Scene, place: Vec2, radius: f32, velocity: Vec2) -> Result {
        let hoops = scene.get::<Self>(Self::TAG)?.0.clone();
        let (place, reach) =
            (place + velocity * STEP / 2.0, radius + HOOP_RADIUS + velocity.length() * STEP);
        for (hoop, _) in hoops
            .near(place, reach)
            .filter(|(_, laid)| laid.distance_squared(place) < reach * reach)
        {
            if scene.contains(hoop) && !scene.has::<BodyComponent>(hoop) {
                // A ball that does not roll is the cheapest body there is.
                let ball = Body::dynamic(Shape::Ball(HOOP_RADIUS));
                scene.add_body(
                    hoop,
                    Body {
                        mass: 0.05,
                        friction: 0.55,
                        bounce: 0.4,
                        drag: 1.2,
                        tumbles: false,
                        asleep: true,
                        ..ball
                    },
                )?;
            }
        }
        Ok(())
    }
}

/// Marks a hoop. One that nobody has touched has no script.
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
        let (position, velocity) = (ctx.pose()?.position, ctx.scene.motion(ctx.entity)?.velocity());
        Border::approach(ctx.scene, position.xz(), HOOP_RADIUS, velocity.xz())?;
        if self.turned < 1.0 {
            self.turned = (self.turned + ctx.dt / FLIP_SECONDS).min(1.0);
            ctx.transform()?.rotate_to(Quat::from_axis_angle(self.axis, TAU * self.turned.fract()));
        } else if position.y < GONE {
            ctx.despawn()?;
        } else if velocity.length() < 0.05 {
            ctx.get_mut::<Hoop>()?.loose = false;
            ctx.finish();
        }
        Ok(())
    }
}
