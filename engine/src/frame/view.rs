//! What a camera sees.

use crate::math::{Frustum, Ray, atan2, facing, tan};
use glam::camera::rh::proj::opengl;
use glam::{Mat4, Quat, Vec2, Vec3, vec2};

/// How a camera flattens the world. The width of the view follows the picture's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things are smaller.
    Perspective {
        /// From the bottom of the view to the top, in radians.
        fov_y: f32,
    },
    /// Things are one size at every distance.
    Orthographic {
        /// From the bottom of the view to the top, in world units.
        height: f32,
    },
}

impl Projection {
    /// Seeing `factor` times as far to each side.
    pub(crate) fn widened(self, factor: f32) -> Self {
        match self {
            Self::Perspective { fov_y } => {
                Self::Perspective { fov_y: 2.0 * atan2(factor * tan(fov_y / 2.0), 1.0) }
            }
            Self::Orthographic { height } => Self::Orthographic { height: factor * height },
        }
    }
}

/// A camera's place and volume, for one picture.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Where the camera is.
    pub eye: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Its kind.
    pub projection: Projection,
    /// From the world to OpenGL's clip space.
    pub matrix: Mat4,
    /// The volume that it sees.
    pub frustum: Frustum,
    pub(crate) aspect: f32,
    pub(crate) depth: [f32; 2],
    /// -1 for each axis along which the picture is reversed, and otherwise 1.
    pub(crate) flip: Vec2,
}

impl View {
    /// The view of a picture `aspect` times as wide as it is high, from `near` to `far` along -Z.
    pub fn new(
        eye: Vec3,
        rotation: Quat,
        projection: Projection,
        aspect: f32,
        [near, far]: [f32; 2],
    ) -> Self {
        let flatten = match projection {
            Projection::Perspective { fov_y } => opengl::perspective(fov_y, aspect, near, far),
            Projection::Orthographic { height } => {
                let half = vec2(aspect, 1.0) * height / 2.0;
                opengl::orthographic(-half.x, half.x, -half.y, half.y, near, far)
            }
        };
        let matrix = flatten * Mat4::from_quat(rotation.conjugate()) * Mat4::from_translation(-eye);
        let frustum = Frustum::new(&matrix);
        Self {
            eye,
            rotation,
            projection,
            matrix,
            frustum,
            aspect,
            depth: [near, far],
            flip: Vec2::ONE,
        }
    }

    /// With its picture reversed along each axis where `flip` is -1.
    pub(crate) fn flipped(self, flip: Vec2) -> Self {
        Self {
            matrix: Mat4::from_scale(flip.extend(1.0)) * self.matrix,
            flip: self.flip * flip,
            ..self
        }
    }

    /// What a flat mirror through `point` shows to this view: the same picture frame, and nothing behind the glass.
    pub(crate) fn reflected(&self, point: Vec3, normal: Vec3) -> Self {
        let [forward, up] =
            [self.forward(), self.rotation * Vec3::Y].map(|axis| axis.reflect(normal));
        let (eye, rotation) =
            (point + (self.eye - point).reflect(normal), facing(forward, up).unwrap_or_default());
        let mut view = Self::new(eye, rotation, self.projection, self.aspect, self.depth)
            .flipped(self.flip * vec2(-1.0, 1.0));

        // The near plane is swung onto the mirror, scaled so that the far plane still holds the whole view.
        let plane = normal.extend(-normal.dot(point));
        let seen = view.matrix.inverse().transpose() * plane;
        let mut rows = view.matrix.transpose();
        rows.z_axis = plane * (2.0 / (seen.x.abs() + seen.y.abs() + seen.z + seen.w)) - rows.w_axis;
        view.matrix = rows.transpose();
        view
    }

    /// Narrows what is culled to the part of the picture between two corners, as `project` gives them.
    pub(crate) fn crop(&mut self, [low, high]: [Vec2; 2]) {
        let (centre, size) = ((low + high - 1.0) * vec2(1.0, -1.0), high - low);
        let zoom = Mat4::from_scale(size.recip().extend(1.0))
            * Mat4::from_translation(-centre.extend(0.0));
        self.frustum = Frustum::new(&(zoom * self.matrix));
    }

    /// The way that the camera looks.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Where a point shows, from (0, 0) at the top left to (1, 1). None if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.matrix * point.extend(1.0);
        (clip.w > 0.0).then(|| vec2(clip.x, -clip.y) / (2.0 * clip.w) + 0.5)
    }

    /// The line of sight through a place in the picture, as [`project`](Self::project) gives it, from the near plane.
    pub fn ray(&self, at: Vec2) -> Ray {
        let place = (2.0 * at - 1.0) * vec2(1.0, -1.0) * self.flip;
        let seen = |depth: f32| self.rotation * (place * self.half_size_at(depth)).extend(-depth);
        let direction = (seen(1.0) - seen(0.0)).normalize_or(self.forward());
        Ray { origin: self.eye + seen(self.depth[0]), direction }
    }

    /// The eye in homogeneous coordinates: a point, or for an orthographic view a direction.
    pub(crate) fn viewpoint(&self) -> glam::Vec4 {
        match self.projection {
            Projection::Perspective { .. } => self.eye.extend(1.0),
            Projection::Orthographic { .. } => (-self.forward()).extend(0.0),
        }
    }

    /// A depth that is only just far enough to be drawn.
    pub(crate) fn nearest_depth(&self) -> f32 {
        self.depth[0] + 1e-4 * (self.depth[1] - self.depth[0])
    }

    /// Half the width and height of the view, at `depth` in front of the camera.
    pub(crate) fn half_size_at(&self, depth: f32) -> Vec2 {
        vec2(self.aspect, 1.0)
            * match self.projection {
                Projection::Perspective { fov_y } => depth * tan(fov_y / 2.0),
                Projection::Orthographic { height } => height / 2.0,
            }
    }
}

impl Default for View {
    fn default() -> Self {
        let projection = Projection::Perspective { fov_y: 1.0 };
        Self::new(Vec3::ZERO, Quat::IDENTITY, projection, 1.0, [0.1, 1000.0])
    }
}
