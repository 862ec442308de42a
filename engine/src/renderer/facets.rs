//! Small meshes, merged on the processor without the faces that look away.
//!
//! A software renderer spends its time on each instance, vertex and triangle, seen or not. For a box
//! it is several times quicker to send only the three faces that show.

use super::buffers::Streamed;
use crate::assets::{Color, Mesh, Vertex, normal_matrix};
use crate::frame::Instance;
use glam::{Mat3, Vec3, Vec4};
use wide::f32x4;

/// Beyond this, a mesh's vertices are mostly shared between faces, and merging saves nothing.
const MAX_TRIANGLES: usize = 32;

/// Triangles in one plane, which are all seen or all hidden.
struct Facet {
    normal: Vec3,
    /// From the mesh's origin to the plane, along the normal.
    distance: f32,
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

pub struct Facets(Vec<Facet>);

/// Triangles in the world, ready to be streamed.
#[derive(Default)]
pub struct Merged {
    pub vertices: Vec<Streamed>,
    pub triangles: Vec<[u32; 3]>,
    /// Scratch for the sieve.
    pub projected: Vec<f32x4>,
}

impl Merged {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
    }
}

impl Facets {
    pub fn of(mesh: &Mesh) -> Option<Self> {
        if !(1..=MAX_TRIANGLES).contains(&mesh.triangles().len()) {
            return None;
        }
        let (mut facets, slack) = (Vec::<Facet>::new(), 1e-6 * mesh.bounds().radius);
        for (triangle, [a, b, c]) in mesh.triangles().iter().zip(mesh.corners()) {
            let Some(normal) = (b - a).as_dvec3().cross((c - a).as_dvec3()).try_normalize() else {
                continue;
            };
            let normal = normal.as_vec3();
            let distance = normal.dot(a);
            let same = |facet: &Facet| {
                facet.normal.abs_diff_eq(normal, 1e-6) && (facet.distance - distance).abs() <= slack
            };
            if !facets.last().is_some_and(same) {
                facets.push(Facet {
                    normal,
                    distance,
                    vertices: Vec::new(),
                    triangles: Vec::new(),
                });
            }
            let Facet { vertices, triangles, .. } = facets.last_mut()?;
            triangles.push(triangle.map(|index| {
                let vertex = mesh.vertices()[index as usize];
                vertices.iter().position(|known| *known == vertex).unwrap_or_else(|| {
                    vertices.push(vertex);
                    vertices.len() - 1
                }) as u32
            }));
        }
        Some(Self(facets))
    }

    /// Adds the faces of one instance that can be seen from `viewpoint`, or all of them without one.
    #[inline]
    pub fn append(&self, instance: &Instance, viewpoint: Option<Vec4>, merged: &mut Merged) {
        let Instance { matrix, color } = instance;
        let normals = normal_matrix(&matrix.matrix3);
        // The eye in the mesh's own space, times the matrix's volume, which needs no division.
        let eye = viewpoint.map(|eye| {
            let volume = matrix.matrix3.x_axis.dot(normals.x_axis);
            (normals.transpose() * (eye.truncate() - matrix.translation * eye.w), volume * eye.w)
        });
        let origin = f32x4::from_array(matrix.translation.extend(1.0).into());
        let (axes, normals) = (axes_of(&matrix.matrix3), axes_of(&normals));
        for facet in &self.0 {
            if eye.is_some_and(|(eye, weight)| facet.normal.dot(eye) <= facet.distance * weight) {
                continue;
            }
            let base = merged.vertices.len() as u32;
            let renumbered = |&[a, b, c]: &[u32; 3]| [base + a, base + b, base + c];
            merged.triangles.extend(facet.triangles.iter().map(renumbered));
            merged.vertices.extend(facet.vertices.iter().map(|vertex| Streamed {
                position: sum(origin, &axes, vertex.position).into(),
                normal: sum(f32x4::ZERO, &normals, vertex.normal).into(),
                uv: vertex.uv,
                color: if vertex.color == Color::WHITE { *color } else { vertex.color * *color },
            }));
        }
    }
}

#[inline(always)]
fn axes_of(matrix: &Mat3) -> [f32x4; 3] {
    let wide = |axis: Vec3| f32x4::from_array([axis.x, axis.y, axis.z, 0.0]);
    [wide(matrix.x_axis), wide(matrix.y_axis), wide(matrix.z_axis)]
}

/// `origin`, and so much of each axis. The physics makes glam do one number at a time, and this does four.
#[inline(always)]
pub fn sum(origin: f32x4, &[x, y, z]: &[f32x4; 3], amounts: Vec3) -> f32x4 {
    x * amounts.x + y * amounts.y + z * amounts.z + origin
}
