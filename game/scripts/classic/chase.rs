//! The original game's third camera: low behind the car. The mouse swings and zooms it, and it eases back.

use crate::rules::{CarState, Classic, above, upright};
use crate::scripts::orbit::{Orbit, dragged};
use mm3d_engine::math::facing;
use mm3d_engine::prelude::*;

const REST: Orbit = Orbit { angles: vec2(0.0, 14.0), distance: 5.6 };
const LIMITS: [Orbit; 2] = [
    Orbit { angles: vec2(0.0, -4.0), distance: 2.5 },
    Orbit { angles: vec2(0.0, 85.0), distance: 30.0 },
];
/// It looks at a point this far above the car.
const LIFT: f32 = 1.15;
/// Its height once the car has fallen off.
const LOOKOUT: f32 = 8.0;
/// How quickly, each second, it turns after the car and eases back.
const SWING: f32 = 5.0;
const EASE: f32 = 2.2;
/// How long after the wheel last turned it starts to ease back.
const HOLD_SECONDS: f32 = 1.5;

#[derive(Clone)]
pub struct Chase {
    car: Entity,
    orbit: Orbit,
    heading: Option<Vec2>,
    hold: f32,
}

impl Chase {
    pub fn new(car: Entity) -> Self {
        Self { car, orbit: REST, heading: None, hold: 0.0 }
    }
}

impl Script for Chase {
    fn after_physics(&self) -> bool {
        true
    }

    fn while_paused(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.on_update(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.orbit.steer(ctx.input, LIMITS);
        self.hold = if ctx.input.scroll() == 0.0 { self.hold - ctx.dt } else { HOLD_SECONDS };
        if dragged(ctx.input).is_none() && self.hold <= 0.0 && !ctx.scene.is_paused() {
            self.orbit.angles = self.orbit.angles.lerp(REST.angles, EASE * ctx.dt);
            self.orbit.distance = self.orbit.distance.lerp(REST.distance, EASE * ctx.dt);
        }

        if Classic::of(ctx.scene)?.is_wrecked(ctx.scene.time()) {
            self.heading = None;
            return Ok(());
        }
        let (nose, position) =
            (ctx.scene.get::<CarState>(self.car)?.heading, ctx.scene.pose(self.car)?.position);
        // After a fall it rises, and turns back to the table.
        if position.y < -2.0 {
            let Pose { position: eye, rotation, .. } = ctx.pose()?;
            let (lookout, share) = (above(eye.xz(), LOOKOUT), EASE * ctx.dt);
            let back =
                rotation.slerp(facing(-lookout, Vec3::Y).unwrap_or(rotation), share) * Vec3::NEG_Z;
            ctx.transform()?
                .translate_to(eye.lerp(lookout, share))
                .look_at(eye.lerp(lookout, share) + back);
            return Ok(());
        }
        let heading = self.heading.get_or_insert(nose);
        *heading =
            Vec2::from_angle(heading.angle_to(nose) * SWING * ctx.dt).rotate(*heading).normalize();
        let behind = upright(*heading);
        let lift = LIFT * (self.orbit.distance / REST.distance).min(1.0);
        self.orbit.place(
            &mut ctx.transform()?,
            position.with_y(position.y.max(0.0) + lift),
            behind,
        );
        Ok(())
    }
}
