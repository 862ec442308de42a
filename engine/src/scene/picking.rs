//! From a pixel to what is seen there, and back.

use super::drawing_meshes::towards;
use super::{Entity, MeshComponent, Scene};
use crate::frame::{Region, View};
use crate::input::DEFAULT_SIZE;
use crate::math::Ray;
use crate::physics::RayHit;
use glam::{Affine3, UVec2, Vec2, Vec3};

impl Scene {
    /// The active camera's line of sight through a pixel of a picture of `size`. None outside its viewport.
    pub fn ray_through(&self, pixel: Vec2, size: UVec2) -> Option<Ray> {
        let (view, viewport) = self.view_now(size)?;
        let at = (pixel - viewport.top_left(size)) / viewport.size.as_vec2();
        (at.cmpge(Vec2::ZERO) & at.cmple(Vec2::ONE)).all().then(|| view.ray(at))
    }

    /// The pixel at which the active camera shows a point, in a picture of `size`. None behind the camera.
    pub fn pixel_of(&self, point: Vec3, size: UVec2) -> Option<Vec2> {
        let (view, viewport) = self.view_now(size)?;
        Some(viewport.top_left(size) + view.project(point)? * viewport.size.as_vec2())
    }

    /// The first triangle that a ray meets, of all the faces that are drawn towards it. It needs no body.
    pub fn pick(&self, ray: Ray) -> Option<RayHit> {
        let ray = Ray { direction: ray.direction.try_normalize()?, ..ray };
        let view = self.view_now(DEFAULT_SIZE).map_or_default(|(view, _)| view);
        let mut nearest: Option<RayHit> = None;
        for (entity, look) in &mut self.registry.world.query::<(Entity, &MeshComponent)>() {
            let (MeshComponent { mesh, material, .. }, matrix) = (look, self.matrix_now(entity));
            let matrix = look.billboard.map_or(matrix, |kind| towards(&view, &matrix, kind));
            let reach = nearest.map_or(f32::INFINITY, |hit| hit.distance);
            if material.color.a == 0 || !ray.touches(mesh.bounds().transformed(&matrix), reach) {
                continue;
            }
            let outward = if matrix.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
            for corners in mesh.corners() {
                let corners @ [a, b, c] = corners.map(|corner| matrix.transform_point3(corner));
                let closer = |distance: &f32| nearest.is_none_or(|hit| *distance < hit.distance);
                let Some(distance) = ray.hit_triangle(corners).filter(closer) else { continue };
                let normal = (b - a).cross(c - a).normalize_or_zero() * outward;
                let front = normal.dot(ray.direction) < 0.0;
                if front || material.two_sided {
                    let normal = if front { normal } else { -normal };
                    nearest = Some(RayHit { entity, distance, point: ray.at(distance), normal });
                }
            }
        }
        nearest
    }

    fn view_now(&self, size: UVec2) -> Option<(View, Region)> {
        self.main_view(size, &|entity| self.matrix_now(entity)).ok()
    }

    fn matrix_now(&self, entity: Entity) -> Affine3 {
        let pose = self.registry.poses.pose(entity.id());
        Affine3::from_scale_rotation_translation(pose.scale, pose.rotation, pose.position)
    }
}
