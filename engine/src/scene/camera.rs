//! The component that sees.

use super::Entity;
use crate::assets::{Mesh, Texture};
use crate::frame::Projection;
use glam::{UVec2, Vec2, Vec3, uvec2};

/// What a camera keeps in the middle of its view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Whatever is along its entity's forward axis.
    Forward,
    /// A place in the world.
    Point(Vec3),
    /// An entity, where it is drawn: the view never trails it.
    Entity(Entity),
}

/// Where a camera's picture goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// To its viewport, while it is the active camera.
    Screen,
    /// To its viewport, always, over the active camera's picture. Insets are drawn by rising entity id.
    ///
    /// One looks as the active camera would, but for mirrors, so insets side by side make a split screen.
    Inset,
    /// To a `Texture::target` or `Texture::cube_target`, whenever a mesh that uses it is in view.
    ///
    /// Such meshes are left out of the camera's own picture. At low quality a cube is renewed one face a frame.
    Texture(Texture),
}

/// Sees the scene from its entity's position.
#[derive(Clone, Debug)]
pub struct CameraComponent {
    /// Perspective or orthographic.
    pub projection: Projection,
    /// Nothing nearer than this is drawn.
    pub near: f32,
    /// Nothing farther than this is drawn.
    pub far: f32,
    /// A picture narrower than this many times its height sees more above and below, and no less to the sides.
    pub least_aspect: f32,
    /// What it looks at.
    pub target: Target,
    /// Where its picture goes.
    pub output: Output,
    /// Two opposite corners of its part of the screen, each from (0, 0) at the top left to (1, 1).
    pub viewport: [Vec2; 2],
    /// A flat shape that its picture is cut to. Its x and z run from -1 at the viewport's top left to 1.
    pub mask: Option<Mesh>,
    /// Swaps left and right, as a rear-view mirror does.
    pub reversed: bool,
    /// While it is the active camera, it draws this many pixels, which are then magnified as sharp squares by the
    /// largest whole number that fits its viewport. Such a picture has no multisampling and no lens.
    pub resolution: Option<UVec2>,
}

impl CameraComponent {
    /// A camera that sees `degrees` from the bottom of the picture to the top.
    pub fn perspective(degrees: f32) -> Self {
        Self {
            projection: Projection::Perspective { fov_y: degrees.to_radians() },
            near: 0.1,
            far: 1000.0,
            least_aspect: 0.0,
            target: Target::Forward,
            output: Output::Screen,
            viewport: [Vec2::ZERO, Vec2::ONE],
            mask: None,
            reversed: false,
            resolution: None,
        }
    }

    /// A camera that sees `height` units from the bottom of the picture to the top, at any distance.
    pub fn orthographic(height: f32) -> Self {
        Self { projection: Projection::Orthographic { height }, near: 0.0, ..Self::default() }
    }

    /// A camera for a 2D game, which shows `width` by `height` units with exactly one pixel for each.
    pub fn pixel_exact(width: u32, height: u32) -> Self {
        Self { resolution: Some(uvec2(width, height)), ..Self::orthographic(height as f32) }
    }

    /// This camera, looking at a place in the world.
    pub fn looking_at(self, point: Vec3) -> Self {
        Self { target: Target::Point(point), ..self }
    }
}

impl Default for CameraComponent {
    fn default() -> Self {
        Self::perspective(50.0)
    }
}
