//! The camera: high behind one car, and turning with the road, so that a spin never swings the view.

use crate::rules::{COUNTDOWN_TICKS, CarState, Course, Progress, above};
use mm3d_engine::math::{facing, smoothstep, tan};
use mm3d_engine::prelude::*;
use std::sync::Arc;

const FIELD_OF_VIEW: f32 = 49.0;
/// The picture's shape that the framing is for. A narrower window shows all of it too.
const ASPECT: f32 = 16.0 / 9.0;
/// Degrees below the horizon at which the camera looks, and at which it sees the car.
const PITCH: f32 = 35.0;
const PITCH_TO_CAR: f32 = 47.0;
/// From the car, at rest and at speed.
const DISTANCE: [f32; 2] = [9.0, 10.5];
/// The road that is always in the picture, in seconds at the car's speed.
const SECONDS_AHEAD: f32 = 1.2;
/// How quickly, each second, the camera closes on its place, its heading and its distance.
const FOLLOW: f32 = 14.0;
const SWING: f32 = 3.2;
const ZOOM: f32 = 2.2;
/// The countdown opens lower, nearer and from the side: by this many degrees of pitch and of turn.
const OPENING: Vec2 = vec2(-14.0, 38.0);

/// The message that sends the camera straight to its car.
pub struct Cut;

#[derive(Clone)]
pub struct ChaseCamera {
    course: Arc<Course>,
    car: Entity,
    focus: Vec3,
    heading: Vec2,
    distance: f32,
}

impl ChaseCamera {
    pub fn new(course: &Arc<Course>, car: Entity) -> Self {
        Self {
            course: course.clone(),
            car,
            focus: Vec3::ZERO,
            heading: Vec2::X,
            distance: DISTANCE[0],
        }
    }

    pub fn lens() -> CameraComponent {
        CameraComponent {
            near: 1.5,
            far: 400.0,
            least_aspect: ASPECT,
            ..CameraComponent::perspective(FIELD_OF_VIEW)
        }
    }

    /// Closes on the car for `dt` seconds; an infinite time gets all the way there.
    fn follow(&mut self, ctx: &mut Context, dt: f32) -> Result {
        let (road, state) = (&self.course.track.road, *ctx.scene.get::<CarState>(self.car)?);
        let (along, position) = (
            ctx.scene.get::<Progress>(self.car)?.location.along,
            ctx.scene.pose(self.car)?.position,
        );
        let (speed, share) = (state.velocity.length(), |rate: f32| (rate * dt).min(1.0));

        // It stays with the table when the car leaves it.
        let focus = above(self.course.track.table.clamp(position.xz()), position.y.max(0.0) * 0.4);
        self.focus = self.focus.lerp(focus, share(FOLLOW));
        let onward = (road.place(along + 6.0 + 0.55 * speed, 0.0) - road.place(along - 1.0, 0.0))
            .normalize_or(self.heading);
        self.heading = Vec2::from_angle(self.heading.angle_to(onward) * share(SWING))
            .rotate(self.heading)
            .normalize();

        let opening =
            OPENING * smoothstep(0.85 * COUNTDOWN_TICKS as f32, 0.0, ctx.scene.tick() as f32);
        let heading = Vec2::from_angle(opening.y.to_radians()).rotate(self.heading);
        let looking = |degrees: f32| {
            let slope = Vec2::from_angle((degrees + opening.x).to_radians());
            above(heading * slope.x, -slope.y)
        };
        let (rotation, towards_car) =
            (facing(looking(PITCH), Vec3::Y).unwrap_or_default(), looking(PITCH_TO_CAR));

        // The distance from which the road ahead fits within `fill` of the picture.
        let needed = |seconds: f32, fill: f32| {
            let limit = tan(FIELD_OF_VIEW.to_radians() / 2.0) * fill * vec2(ASPECT, 1.0);
            let sides = [
                vec3(1.0, 0.0, limit.x),
                vec3(-1.0, 0.0, limit.x),
                vec3(0.0, 1.0, limit.y),
                vec3(0.0, -1.0, limit.y),
            ];
            let mut needed = 0.0f32;
            for step in 1..=4 {
                let point =
                    above(road.place(along + speed * seconds * step as f32 / 4.0, 0.0), 0.0);
                for outward in sides.map(|side| rotation * side) {
                    needed =
                        needed.max(outward.dot(point - self.focus) / -outward.dot(towards_car));
                }
            }
            needed
        };
        let relaxed =
            DISTANCE[0].lerp(DISTANCE[1], (speed / 12.0).min(1.0)) * (1.0 + opening.x / 50.0);
        // It backs off early and gently, so that the hard limit seldom has to act.
        let eased =
            self.distance.lerp(relaxed.max(needed(1.08 * SECONDS_AHEAD, 0.95)), share(ZOOM));
        self.distance = eased.max(needed(SECONDS_AHEAD, 0.99));
        ctx.transform()?.translate_to(self.focus - towards_car * self.distance).rotate_to(rotation);
        Ok(())
    }
}

impl Script for ChaseCamera {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.follow(ctx, f32::INFINITY)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.follow(ctx, ctx.dt)
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        if message.is::<Cut>() { self.follow(ctx, f32::INFINITY) } else { Ok(()) }
    }
}
