//! The camera of one car: high behind it and turning with the road, or overhead and never turning.

use super::rig::{Framing, Rig, closed};
use super::{Seat, settings_of};
use crate::controls::Control;
use crate::rules::{COUNTDOWN_TICKS, CarState, Course, Out, Progress, Trouble, above};
use crate::scripts::CAR_RADIUS;
use crate::settings::CameraStyle;
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// The chase camera's degrees below the horizon at which it looks, and at which it sees the car.
const PITCH: f32 = 35.0;
const PITCH_TO_CAR: f32 = 47.0;
const OVERHEAD_PITCH: f32 = 70.0;
/// From the car, at rest and at speed.
const DISTANCE: [f32; 2] = [9.0, 10.5];
const OVERHEAD_DISTANCE: [f32; 2] = [15.0, 19.0];
/// The overhead camera looks at where the car will be in this many seconds.
const OVERHEAD_LEAD: f32 = 0.5;
/// How quickly, each second, it closes on the car, on that lead, and on the other style.
const FOLLOW: f32 = 14.0;
const LEAD: f32 = 4.0;
const RESTYLE: f32 = 5.0;
/// The countdown opens lower, nearer and from the side: by this many degrees of pitch and of turn.
const OPENING: Vec2 = vec2(-14.0, 38.0);
/// How far above the camera's focus a car may fly.
const HEADROOM: f32 = 1.4;
/// How far the hardest knock shakes it.
const SHAKE: f32 = 0.22;

/// The message that sends a camera straight to its car.
pub struct Cut;

#[derive(Clone)]
pub struct ChaseCamera {
    course: Arc<Course>,
    pub car: Entity,
    pub style: CameraStyle,
    /// The shape of the picture that it frames.
    aspect: f32,
    rig: Rig,
    /// From 0 for the chase camera to 1.
    overhead: f32,
    /// Its smoothed place for the car, the height of the ground that the car was last on, and its lead.
    subject: Vec3,
    ground: f32,
    lead: Vec3,
}

impl ChaseCamera {
    pub fn new(course: &Arc<Course>, car: Entity, style: CameraStyle, aspect: f32) -> Self {
        let (course, rig, subject, lead) = (course.clone(), Rig::default(), Vec3::ZERO, Vec3::ZERO);
        Self { course, car, style, aspect, rig, overhead: 0.0, subject, ground: f32::MAX, lead }
    }

    /// Closes on the car for `dt` seconds; an infinite time gets all the way there.
    fn follow(&mut self, ctx: &mut Context, dt: f32) -> Result {
        let (state, progress) =
            (*ctx.scene.get::<CarState>(self.car)?, ctx.scene.get::<Progress>(self.car)?);
        let (road, location) = progress.route(&self.course);
        let (along, speed) = (location.along, state.velocity.length());
        let (fallen, carried) =
            (matches!(progress.trouble, Some((Trouble::Fell, _))), progress.carried > 0.0);
        drop(progress);

        let out = ctx.scene.has::<Out>(self.car);
        let mut position =
            if out { road.point(along, 0.0) } else { ctx.scene.pose(self.car)?.position };
        if carried {
            position.y = position.y.max(road.height(along) + CAR_RADIUS);
        }
        // It rises only a little with a small jump, and stays behind when the car falls.
        if out || dt.is_infinite() || !fallen {
            let wheels = position.y - CAR_RADIUS;
            self.ground = if state.surface.is_some() { wheels } else { self.ground.min(wheels) };
            let height = self.ground.lerp(position.y, 0.4).max(position.y - HEADROOM);
            self.subject = self.subject.lerp(above(position.xz(), height), closed(FOLLOW, dt));
        }

        let overhead = self.style == CameraStyle::Overhead;
        self.overhead = self.overhead.lerp(f32::from(overhead), closed(RESTYLE, dt));
        let lead = road.point(along + OVERHEAD_LEAD * speed, 0.0) - road.point(along, 0.0);
        self.lead = self.lead.lerp(lead, closed(LEAD, dt));
        self.rig.focus = self.subject + self.lead * self.overhead;
        // From overhead, the table lies as it does on the map.
        self.rig
            .swing(if overhead { Vec2::NEG_Y } else { self.rig.onward(road, along, speed) }, dt);

        let opening = OPENING
            * smoothstep(0.85 * COUNTDOWN_TICKS as f32, 0.0, ctx.scene.tick() as f32)
            * (1.0 - self.overhead);
        let distance = |[slow, fast]: [f32; 2]| slow.lerp(fast, (speed / 12.0).min(1.0));
        let framing = Framing {
            pitch: PITCH.lerp(OVERHEAD_PITCH, self.overhead) + opening.x,
            pitch_to_focus: PITCH_TO_CAR.lerp(OVERHEAD_PITCH, self.overhead) + opening.x,
            turn: opening.y,
            distance: distance(DISTANCE).lerp(distance(OVERHEAD_DISTANCE), self.overhead)
                * (1.0 + opening.x / 50.0),
            aspect: self.aspect,
        };
        let (eye, rotation) =
            self.rig.pose(&framing, road, (!carried).then_some([along, speed]), dt);

        let jolt = ctx.scene.get::<Seat>(self.car).map_or(0.0, |seat| seat.jolt);
        let wobble = vec3(sin(53.0 * ctx.scene.time()), sin(71.0 * ctx.scene.time()), 0.0);
        let shake = wobble * SHAKE * jolt * settings_of(ctx.scene).camera_shake.share();
        ctx.transform()?.translate_to(eye + rotation * shake).rotate_to(rotation);
        Ok(())
    }
}

impl Script for ChaseCamera {
    fn is_onlooker(&self) -> bool {
        true
    }

    fn after_physics(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.follow(ctx, f32::INFINITY)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let pressed = |seat: &Seat| {
            seat.device.pressed(ctx.input, &settings_of(ctx.scene).bindings, Control::Camera)
        };
        if ctx.scene.get::<Seat>(self.car).is_ok_and(|seat| pressed(&seat)) {
            self.style = self.style.other();
        }
        self.follow(ctx, ctx.dt)
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        if message.is::<Cut>() {
            self.follow(ctx, f32::INFINITY)?;
            ctx.transform()?.teleport();
        }
        Ok(())
    }
}
