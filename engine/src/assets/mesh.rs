//! Triangles, and the ways to move, colour and join them.

use super::Color;
use crate::Result;
use crate::math::Sphere;
use glam::{Affine3, Mat3, Quat, Vec2, Vec3};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

/// A corner of a mesh's triangles.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// Which way the surface faces there.
    pub normal: Vec3,
    /// Its place in the texture; (0, 0) is the top left.
    pub uv: Vec2,
    /// Multiplies the material's colour.
    pub color: Color,
    /// Its place in any map that asks for a second one.
    pub second_uv: Vec2,
}

impl Vertex {
    /// A white vertex.
    #[inline]
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, color: Color::WHITE, second_uv: uv }
    }
}

/// What a mesh's vertices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// The surfaces that its triangles list.
    #[default]
    Triangles,
    /// A line one pixel wide from each even vertex to the next.
    Lines,
    /// A dot at each.
    Points,
}

#[derive(Clone, Debug, Default)]
struct Shared {
    topology: Topology,
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    bounds: Sphere,
}

/// Shared triangles, counter-clockwise when seen from outside.
///
/// Clones are the same mesh, and entities that share one are drawn together. The builders make
/// shapes about the origin, with Y up; the other methods return a changed copy.
#[derive(Clone, Debug, Default)]
pub struct Mesh(Arc<Shared>);

impl Mesh {
    /// A mesh of your own vertices. Fails if a triangle names a vertex that is not there.
    pub fn new(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let count = vertices.len();
        match triangles.as_flattened().iter().find(|&&index| index as usize >= count) {
            Some(index) => Err(format!("a triangle uses vertex {index} of only {count}").into()),
            None => Ok(Self::from_parts(vertices, triangles)),
        }
    }

    pub(super) fn from_parts(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Self {
        let bounds = Sphere::around(vertices.iter().map(|vertex| vertex.position));
        Self(Arc::new(Shared { topology: Topology::Triangles, vertices, triangles, bounds }))
    }

    fn into_parts(self) -> (Vec<Vertex>, Vec<[u32; 3]>) {
        let Shared { vertices, triangles, .. } = Arc::unwrap_or_clone(self.0);
        (vertices, triangles)
    }

    /// Lines between each pair of vertices. Give them an unlit material unless they have normals.
    pub fn lines(ends: Vec<[Vertex; 2]>) -> Self {
        Self::from_parts(ends.into_flattened(), Vec::new()).with_topology(Topology::Lines)
    }

    /// A dot at each vertex.
    pub fn points(vertices: Vec<Vertex>) -> Self {
        Self::from_parts(vertices, Vec::new()).with_topology(Topology::Points)
    }

    fn with_topology(mut self, topology: Topology) -> Self {
        Arc::make_mut(&mut self.0).topology = topology;
        self
    }

    /// What its vertices make.
    pub fn topology(&self) -> Topology {
        self.0.topology
    }

    /// A sheet of `columns` by `rows` vertices, without the triangles that have no area.
    ///
    /// Seen from its front, columns run to the right and rows run down.
    pub fn grid(columns: usize, rows: usize, vertex: impl Fn(usize, usize) -> Vertex) -> Self {
        let vertices: Vec<_> =
            (0..columns * rows).map(|i| vertex(i % columns, i / columns)).collect();
        let mut triangles = Vec::new();
        for row in 1..rows {
            for column in 1..columns {
                let [a, b, c, d] = [(1, 1), (1, 0), (0, 0), (0, 1)]
                    .map(|(left, up)| ((row - up) * columns + column - left) as u32);
                triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize].position);
            a != b && b != c && c != a
        });
        Self::from_parts(vertices, triangles)
    }

    /// Several meshes of triangles as one, which is drawn in one call.
    pub fn merge(meshes: impl IntoIterator<Item = Mesh>) -> Self {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for mesh in meshes {
            let base = vertices.len() as u32;
            vertices.extend_from_slice(mesh.vertices());
            triangles.extend(mesh.triangles().iter().map(|triangle| triangle.map(|i| base + i)));
        }
        Self::from_parts(vertices, triangles)
    }

    /// Its vertices.
    #[inline]
    pub fn vertices(&self) -> &[Vertex] {
        &self.0.vertices
    }

    /// Its triangles, as indices into [`vertices`](Self::vertices).
    #[inline]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let position = |index: u32| self.vertices()[index as usize].position;
        self.triangles().iter().map(move |triangle| triangle.map(position))
    }

    /// A sphere that holds it.
    #[inline]
    pub fn bounds(&self) -> Sphere {
        self.0.bounds
    }

    /// With `change` applied to every vertex.
    #[must_use]
    pub fn edited(self, change: impl FnMut(&mut Vertex)) -> Self {
        let (topology, (mut vertices, triangles)) = (self.topology(), self.into_parts());
        vertices.iter_mut().for_each(change);
        Self::from_parts(vertices, triangles).with_topology(topology)
    }

    /// With every vertex given one colour.
    #[must_use]
    pub fn colored(self, color: Color) -> Self {
        self.edited(|vertex| vertex.color = color)
    }

    /// Moved by `step`.
    #[must_use]
    pub fn moved(self, step: Vec3) -> Self {
        self.edited(|vertex| vertex.position += step)
    }

    /// Turned about the origin.
    #[must_use]
    pub fn turned(self, turn: Quat) -> Self {
        self.transformed(Affine3::from_quat(turn))
    }

    /// Stretched from the origin. A negative factor mirrors.
    #[must_use]
    pub fn scaled(self, factor: Vec3) -> Self {
        self.transformed(Affine3::from_scale(factor))
    }

    /// With a matrix baked into its vertices, and its faces still looking outward.
    #[must_use]
    pub fn transformed(self, matrix: Affine3) -> Self {
        let (normals, mirrors) =
            (normal_matrix(&matrix.matrix3), matrix.matrix3.determinant() < 0.0);
        let (topology, (mut vertices, mut triangles)) = (self.topology(), self.into_parts());
        for vertex in &mut vertices {
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = (normals * vertex.normal).normalize_or(Vec3::Y);
        }
        if mirrors {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Self::from_parts(vertices, triangles).with_topology(topology)
    }

    /// With normals worked out afresh from its triangles, and no creases.
    #[must_use]
    pub fn smoothed(self) -> Self {
        let grain = 1e4 / self.bounds().radius.max(f32::MIN_POSITIVE);
        let place = |position: Vec3| (position * grain).round().as_ivec3();
        let mut sums = FxHashMap::<_, Vec3>::default();
        for corners @ [a, b, c] in self.corners() {
            for corner in corners {
                *sums.entry(place(corner)).or_default() += (b - a).cross(c - a);
            }
        }
        self.edited(|vertex| {
            let sum = sums.get(&place(vertex.position));
            vertex.normal = sum.and_then(|sum| sum.try_normalize()).unwrap_or(Vec3::Y);
        })
    }

    /// With each triangle given its own vertices, which face its way.
    #[must_use]
    pub fn faceted(self) -> Self {
        let mut vertices = Vec::with_capacity(3 * self.triangles().len());
        for (triangle, [a, b, c]) in self.triangles().iter().zip(self.corners()) {
            let normal = (b - a)
                .as_dvec3()
                .cross((c - a).as_dvec3())
                .try_normalize()
                .map_or(Vec3::Y, |normal| normal.as_vec3());
            vertices
                .extend(triangle.map(|index| Vertex { normal, ..self.vertices()[index as usize] }));
        }
        Self::from_parts(
            vertices,
            (0..self.triangles().len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
        )
    }

    /// With only the triangles whose corners `keep` accepts, and only the vertices that they use.
    #[must_use]
    pub fn filtered(self, keep: impl Fn([Vec3; 3]) -> bool) -> Self {
        let mut vertices = Vec::new();
        let mut renumbered = vec![None; self.vertices().len()];
        let mut renumber = |old: u32| {
            *renumbered[old as usize].get_or_insert_with(|| {
                vertices.push(self.vertices()[old as usize]);
                vertices.len() as u32 - 1
            })
        };
        let kept =
            self.triangles().iter().zip(self.corners()).filter(|(_, corners)| keep(*corners));
        let triangles = kept.map(|(triangle, _)| triangle.map(&mut renumber)).collect();
        Self::from_parts(vertices, triangles)
    }

    /// A number that only this mesh and its clones have, while one of them or a `watch` lives.
    #[inline]
    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn watch(&self) -> Weak<dyn Send + Sync> {
        Arc::<Shared>::downgrade(&self.0)
    }
}

/// Carries normals, at some positive length, where `matrix` carries positions. Holds for a flat matrix too.
#[inline]
pub(crate) fn normal_matrix(matrix: &Mat3) -> Mat3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    if x.dot(cofactors.x_axis) < 0.0 { -cofactors } else { cofactors }
}
