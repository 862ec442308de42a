//! A half-line, and where it meets things.

use super::Sphere;
use glam::Vec3;

/// A line that starts somewhere and goes on without end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// The way that it goes, at unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The point at `distance` along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point` that faces along `normal`, from either side.
    pub fn hit_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = normal.dot(point - self.origin) / normal.dot(self.direction);
        (distance >= 0.0 && distance.is_finite()).then(|| self.at(distance))
    }

    /// Whether any of its first `length` is inside the sphere.
    pub(crate) fn touches(&self, sphere: Sphere, length: f32) -> bool {
        let nearest = self.direction.dot(sphere.centre - self.origin).max(0.0).min(length);
        self.at(nearest).distance(sphere.centre) <= 1.001 * sphere.radius
    }

    /// How far along it a triangle is, from either side. The edge that two triangles share belongs to both.
    pub(crate) fn hit_triangle(&self, corners: [Vec3; 3]) -> Option<f32> {
        let [a, b, c] = corners.map(|corner| (corner - self.origin).as_dvec3());
        let direction = self.direction.as_dvec3();
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|across| direction.dot(across));
        let inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        let distance = (a.dot(b.cross(c)) / sides.iter().sum::<f64>()) as f32;
        (inside && distance >= 0.0 && distance.is_finite()).then_some(distance)
    }
}
