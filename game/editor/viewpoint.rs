//! Where the editor looks from, and so what is under the pointer.

use crate::rules::{Table, above};
use mm3d_engine::egui::{Pos2, Rect};
use mm3d_engine::frame::View;
use mm3d_engine::math::{pow, sin, tan};
use mm3d_engine::prelude::*;

const DEGREES: f32 = 28.0;
const DISTANCE: [f32; 2] = [18.0, 40_000.0];
pub const PITCH: [f32; 2] = [22.0, 90.0];

#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub centre: Vec3,
    distance: f32,
    /// In degrees: round the vertical, and down from the horizon.
    pub yaw: f32,
    pub pitch: f32,
    /// The part of the window that shows it, in egui's points.
    pub rect: Rect,
}

impl Default for Viewpoint {
    fn default() -> Self {
        let rect = Rect::from_min_size(Pos2::ZERO, [1.0; 2].into());
        Self { centre: Vec3::ZERO, distance: 100.0, yaw: 0.0, pitch: 68.0, rect }
    }
}

/// A viewpoint, worked out for one frame.
#[derive(Clone, Copy)]
pub struct Sight {
    view: View,
    pub rect: Rect,
    /// Points of the window to a length, in the middle of the view.
    pub zoom: f32,
}

impl Viewpoint {
    fn aspect(&self) -> f32 {
        self.rect.width().max(1.0) / self.rect.height().max(1.0)
    }

    /// The lengths that are seen from top to bottom, for each length of distance.
    fn spread() -> f32 {
        2.0 * tan(DEGREES.to_radians() / 2.0)
    }

    /// Shows all of a ball.
    pub fn frame(&mut self, centre: Vec3, radius: f32) {
        (self.centre, self.distance) = (centre, 2.0 * radius / Self::spread());
    }

    /// Shows all of an area.
    pub fn fit(&mut self, area: Table) {
        let size = area.size() * vec2(self.aspect().recip(), sin(self.pitch.to_radians()));
        self.frame(above(area.centre(), 0.0), 0.56 * size.max_element());
        self.yaw = 0.0;
    }

    /// Goes nearer by so many doublings, keeping `towards` where it is in the window.
    pub fn zoom(&mut self, doublings: f32, towards: Vec2) {
        let distance = (self.distance * pow(2.0, -doublings)).clamp(DISTANCE[0], DISTANCE[1]);
        self.centre = above(towards, 0.0).lerp(self.centre, distance / self.distance);
        self.distance = distance;
    }

    /// Drags the table by a step in the window.
    pub fn pan(&mut self, step: Vec2) {
        let flat = step / vec2(1.0, sin(self.pitch.to_radians())) / self.sight().zoom;
        self.centre -= above(Vec2::from_angle(-self.yaw.to_radians()).rotate(flat), 0.0);
    }

    fn camera(&self) -> (Vec3, Quat, CameraComponent) {
        let rotation = Quat::from_rotation_y(self.yaw.to_radians())
            * Quat::from_rotation_x(-self.pitch.to_radians());
        let (near, far) = (0.15 * self.distance, 4.0 * self.distance + 200.0);
        let lens = CameraComponent { near, far, ..CameraComponent::perspective(DEGREES) };
        (self.centre + rotation * Vec3::Z * self.distance, rotation, lens)
    }

    /// Makes an entity its camera, in a `window` that holds its rectangle.
    pub fn aim(&self, scene: &mut Scene, camera: Entity, window: Rect) -> Result {
        let (eye, rotation, lens) = self.camera();
        let size = vec2(window.width(), window.height()).max(Vec2::ONE);
        let viewport = [self.rect.min, self.rect.max].map(|corner| vec2(corner.x, corner.y) / size);
        scene.transform(camera)?.translate_to(eye).rotate_to(rotation).teleport();
        scene.environment.shadow_distance = 1.6 * self.distance;
        scene.insert(camera, CameraComponent { viewport, ..lens })
    }

    pub fn sight(&self) -> Sight {
        let (eye, rotation, lens) = self.camera();
        let view = View::new(eye, rotation, lens.projection, self.aspect(), [lens.near, lens.far]);
        Sight {
            view,
            rect: self.rect,
            zoom: self.rect.height().max(1.0) / (self.distance * Self::spread()),
        }
    }
}

impl Sight {
    /// Where a point shows. One that is behind the camera is far outside the window.
    pub fn spot(&self, point: Vec3) -> Pos2 {
        self.rect.lerp_inside(self.view.project(point).unwrap_or(Vec2::splat(1e3)).to_array())
    }

    /// The place at a height that shows at a spot.
    pub fn place(&self, spot: Pos2, height: f32) -> Vec2 {
        let share = (spot - self.rect.min) / self.rect.size().max([1.0; 2].into());
        let ray = self.view.ray(vec2(share.x, share.y).clamp(Vec2::splat(-0.2), Vec2::splat(1.2)));
        ray.hit_plane(Vec3::Y * height, Vec3::Y).unwrap_or(ray.origin).xz()
    }
}
