//! Swinging a camera round something with the mouse.

use mm3d_engine::math::pow;
use mm3d_engine::prelude::*;

const DEGREES_PER_PIXEL: f32 = 0.35;
const ZOOM_PER_NOTCH: f32 = 0.88;

/// How far the pointer was dragged in this step, with any button.
pub fn dragged(input: &InputHandler) -> Option<Vec2> {
    let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    buttons.into_iter().any(|button| input.held(button)).then(|| input.cursor_motion())
}

/// What the wheel multiplies a distance by in this step.
pub fn zoomed(input: &InputHandler) -> f32 {
    pow(ZOOM_PER_NOTCH, input.scroll())
}

#[derive(Clone, Copy)]
pub struct Orbit {
    /// Degrees round to the left, and degrees above the level.
    pub angles: Vec2,
    pub distance: f32,
}

impl Orbit {
    /// Follows the mouse, staying between the two `limits` of pitch and of distance.
    pub fn steer(&mut self, input: &InputHandler, [lowest, highest]: [Self; 2]) {
        self.angles += dragged(input).unwrap_or_default() * vec2(-1.0, 1.0) * DEGREES_PER_PIXEL;
        self.angles = vec2(
            (self.angles.x + 180.0).rem_euclid(360.0) - 180.0,
            self.angles.y.clamp(lowest.angles.y, highest.angles.y),
        );
        self.distance = (self.distance * zoomed(input)).clamp(lowest.distance, highest.distance);
    }

    /// Puts a camera in this orbit about `centre`. With no swing, it looks the way that `heading` does.
    pub fn place(&self, camera: &mut Transform, centre: Vec3, heading: Quat) {
        let rotation = heading * euler_degrees(-self.angles.y, self.angles.x, 0.0);
        camera.rotate_to(rotation).translate_to(centre + rotation * Vec3::Z * self.distance);
    }
}
