//! Spheres that enclose things, and the test of one against a camera's view.

use glam::{Affine3, Mat4, Vec3, Vec4};

/// A ball that encloses something.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    /// Its middle.
    pub centre: Vec3,
    /// Its size.
    pub radius: f32,
}

impl Sphere {
    /// A sphere about the middle of the points' box that holds them all.
    pub fn around(points: impl Iterator<Item = Vec3> + Clone) -> Self {
        let low = points.clone().fold(Vec3::MAX, Vec3::min);
        let high = points.clone().fold(Vec3::MIN, Vec3::max);
        let centre = low / 2.0 + high / 2.0;
        let radius = points.map(|point| point.distance_squared(centre)).fold(0.0, f32::max).sqrt();
        Self { centre, radius }
    }

    /// A sphere that holds this one after a transform that does not shear.
    #[inline]
    pub fn transformed(&self, by: &Affine3) -> Self {
        let m = &by.matrix3;
        let stretch =
            m.x_axis.length_squared().max(m.y_axis.length_squared()).max(m.z_axis.length_squared());
        Self { centre: by.transform_point3(self.centre), radius: self.radius * stretch.sqrt() }
    }
}

/// The six planes that bound what a camera sees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frustum {
    /// The planes' x, y, z and w, each side by side so that all are tested at once.
    lanes: [[f32; 8]; 4],
}

impl Frustum {
    /// The volume that an OpenGL view-projection matrix keeps.
    pub fn new(view_projection: &Mat4) -> Self {
        let mut lanes = [[0.0; 8]; 4];
        for side in 0..6 {
            let sign = if side % 2 == 0 { 1.0 } else { -1.0 };
            let plane: Vec4 = view_projection.row(3) + sign * view_projection.row(side / 2);
            let plane = plane / plane.truncate().length();
            for (axis, lane) in lanes.iter_mut().enumerate() {
                lane[side] = plane[axis];
            }
        }
        Self { lanes }
    }

    /// False only when none of the sphere can be seen.
    #[inline]
    pub fn touches(&self, sphere: Sphere) -> bool {
        let ([x, y, z, w], c) = (&self.lanes, sphere.centre);
        let outside = |i: usize| x[i] * c.x + y[i] * c.y + z[i] * c.z + w[i] < -sphere.radius;
        !(0..8).fold(false, |any, i| any | outside(i))
    }
}
