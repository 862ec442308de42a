//! Placing a camera so that the road ahead is in its picture.

use crate::rules::{Road, above};
use mm3d_engine::math::{facing, tan};
use mm3d_engine::prelude::*;

/// From the bottom of the picture to the top, in degrees.
pub const FIELD_OF_VIEW: f32 = 49.0;
/// The shape of a whole screen.
pub const WIDE: f32 = 16.0 / 9.0;
/// The road that is always in the picture, in seconds at the car's speed.
const SECONDS_AHEAD: f32 = 1.2;
/// It backs off no farther, even when its car has been carried far away.
const FARTHEST: f32 = 48.0;
/// How quickly, each second, a camera closes on its heading and its distance.
const SWING: f32 = 3.2;
const ZOOM: f32 = 2.2;

/// For a picture of that shape. A narrower window shows all of it too.
pub fn lens(aspect: f32) -> CameraComponent {
    let lens = CameraComponent::perspective(FIELD_OF_VIEW);
    CameraComponent { near: 1.5, far: 400.0, least_aspect: aspect, ..lens }
}

/// The share of a gap that is closed in `dt` seconds at `rate`. An infinite time closes it all.
pub fn closed(rate: f32, dt: f32) -> f32 {
    (rate * dt).min(1.0)
}

/// How a camera should look at its focus.
pub struct Framing {
    /// Degrees below the horizon at which it looks, and at which it sees the focus.
    pub pitch: f32,
    pub pitch_to_focus: f32,
    /// Degrees to the side of the rig's heading.
    pub turn: f32,
    /// From the focus, when the road needs no more.
    pub distance: f32,
    pub aspect: f32,
}

/// A camera's memory.
#[derive(Clone)]
pub struct Rig {
    pub focus: Vec3,
    pub heading: Vec2,
    distance: f32,
}

impl Default for Rig {
    fn default() -> Self {
        Self { focus: Vec3::ZERO, heading: Vec2::X, distance: 0.0 }
    }
}

impl Rig {
    /// The way that the road goes on from a car. A camera that turns with this is never swung by a spin.
    pub fn onward(&self, road: &Road, along: f32, speed: f32) -> Vec2 {
        (road.place(along + 6.0 + 0.55 * speed, 0.0) - road.place(along - 1.0, 0.0))
            .normalize_or(self.heading)
    }

    pub fn swing(&mut self, towards: Vec2, dt: f32) {
        let turn = Vec2::from_angle(self.heading.angle_to(towards) * closed(SWING, dt));
        self.heading = turn.rotate(self.heading).normalize();
    }

    /// Where the camera goes and how it is turned, for a car that is so far along the road at that speed, if it is on it.
    pub fn pose(
        &mut self,
        framing: &Framing,
        road: &Road,
        car: Option<[f32; 2]>,
        dt: f32,
    ) -> (Vec3, Quat) {
        let heading = Vec2::from_angle(framing.turn.to_radians()).rotate(self.heading);
        let looking = |degrees: f32| {
            let slope = Vec2::from_angle(degrees.to_radians());
            above(heading * slope.x, -slope.y)
        };
        let (rotation, towards) = (
            facing(looking(framing.pitch), Vec3::Y).unwrap_or_default(),
            looking(framing.pitch_to_focus),
        );

        // The distance from which the road ahead fits within `fill` of the picture.
        let needed = |seconds: f32, fill: f32| {
            let Some([along, speed]) = car else { return 0.0 };
            let limit = tan(FIELD_OF_VIEW.to_radians() / 2.0) * fill * vec2(framing.aspect, 1.0);
            let sides = [
                vec3(1.0, 0.0, limit.x),
                vec3(-1.0, 0.0, limit.x),
                vec3(0.0, 1.0, limit.y),
                vec3(0.0, -1.0, limit.y),
            ];
            let mut needed = 0.0f32;
            // No distance widens the picture on a side that the focus itself is at.
            let sides = sides.map(|side| rotation * side);
            for outward in sides.into_iter().filter(|outward| outward.dot(towards) < -0.05) {
                for step in 1..=4 {
                    let point = road.point(along + speed * seconds * step as f32 / 4.0, 0.0);
                    needed = needed.max(outward.dot(point - self.focus) / -outward.dot(towards));
                }
            }
            needed.min(FARTHEST)
        };
        // It backs off early and gently, so that the hard limit seldom has to act.
        let wanted = framing.distance.max(needed(1.08 * SECONDS_AHEAD, 0.95));
        self.distance =
            self.distance.lerp(wanted, closed(ZOOM, dt)).max(needed(SECONDS_AHEAD, 0.99));
        (self.focus - towards * self.distance, rotation)
    }
}
