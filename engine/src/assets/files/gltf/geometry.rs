//! glTF meshes.

use super::materials::Placing;
use super::{Reader, item};
use crate::Result;
use crate::assets::{Color, Material, Mesh, Vertex};
use glam::{DVec4, Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

impl Reader<'_> {
    pub(super) fn mesh(&mut self, index: Index<json::Mesh>) -> Result<Vec<(Mesh, Material)>> {
        let primitives = item(&self.root.meshes, index, "mesh")?.primitives.iter();
        let drawn = primitives.filter(|primitive| {
            primitive.attributes.contains_key(&Checked::Valid(Semantic::Positions))
        });
        drawn
            .map(|primitive| {
                self.primitive(primitive).map_err(|cause| format!("mesh {index}: {cause}").into())
            })
            .collect()
    }

    fn primitive(&mut self, primitive: &Primitive) -> Result<(Mesh, Material)> {
        let surface = self.surface(primitive.material)?;
        let (vertices, has_normals) = self.vertices(primitive, &surface.placings)?;
        let count = primitive.indices.map_or(Ok(vertices.len()), |indices| self.count(indices))?;
        let Checked::Valid(mode) = primitive.mode else {
            return Err("its mode is not one of glTF's".into());
        };
        self.budget.triangles.spend(if mode == Mode::Triangles { count / 3 } else { count })?;
        let mut indices: Vec<u32> = (0..count as u32).collect();
        if let Some(accessor) = primitive.indices {
            self.elements(accessor, 1, |place, [index, ..]| indices[place] = index as u32)?;
        }
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(format!("it uses vertex {index} of only {}", vertices.len()).into());
        }

        let vertex = |place: usize| vertices[indices[place % count] as usize];
        let lines = |lines: usize, step: usize| {
            Mesh::lines(
                (0..lines).map(|line| [vertex(line * step), vertex(line * step + 1)]).collect(),
            )
        };
        let ink =
            Material { unlit: surface.material.unlit || !has_normals, ..surface.material.clone() };
        let triangles = match mode {
            Mode::Points => return Ok((Mesh::points((0..count).map(vertex).collect()), ink)),
            Mode::Lines => return Ok((lines(count / 2, 2), ink)),
            Mode::LineLoop => return Ok((lines(count, 1), ink)),
            Mode::LineStrip => return Ok((lines(count.saturating_sub(1), 1), ink)),
            Mode::Triangles => indices.as_chunks().0.to_vec(),
            Mode::TriangleStrip => (2..count)
                .map(|i| [indices[i - 2], indices[i - 1 + i % 2], indices[i - i % 2]])
                .collect(),
            Mode::TriangleFan => {
                (2..count).map(|i| [indices[0], indices[i - 1], indices[i]]).collect()
            }
        };
        let mesh = Mesh::new(vertices, triangles)?;
        // Without normals, the format asks for flat shading.
        Ok((if has_normals { mesh } else { mesh.faceted() }, surface.material))
    }

    /// And whether they have normals.
    fn vertices(
        &mut self,
        primitive: &Primitive,
        placings: &[Placing],
    ) -> Result<(Vec<Vertex>, bool)> {
        let attribute = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
        let count =
            attribute(Semantic::Positions).map_or(Ok(0), |positions| self.count(positions))?;
        self.budget.vertices.spend(count)?;
        let mut vertices = vec![Vertex::new(Vec3::ZERO, Vec3::Y, Vec2::ZERO); count];
        let mut fill =
            |semantic: Semantic, fewest, store: &dyn Fn(&mut Vertex, Vec4)| -> Result<bool> {
                let Some(accessor) = attribute(semantic) else { return Ok(false) };
                if self.count(accessor)? != count {
                    return Err(format!(
                        "accessor {accessor} has {} elements, and the positions have {count}",
                        self.count(accessor)?
                    )
                    .into());
                }
                self.elements(accessor, fewest, |place, values| {
                    store(&mut vertices[place], DVec4::from(values).as_vec4())
                })
                .map(|()| true)
            };
        fill(Semantic::Positions, 3, &|vertex, value| vertex.position = value.truncate())?;
        let has_normals = fill(Semantic::Normals, 3, &|vertex, value| {
            vertex.normal = value.truncate().normalize_or(Vec3::Y)
        })?;
        fill(Semantic::Colors(0), 3, &|vertex, value| {
            vertex.color = Color::from_linear(value.truncate()).alpha(value.w)
        })?;
        for (slot, placing) in placings.iter().enumerate() {
            fill(Semantic::TexCoords(placing.set), 2, &|vertex, value| {
                *(if slot == 0 { &mut vertex.uv } else { &mut vertex.second_uv }) =
                    placing.matrix.transform_point2(value.truncate().truncate());
            })?;
        }
        match vertices
            .iter()
            .position(|vertex| !vertex.position.abs().cmplt(Vec3::splat(1e12)).all())
        {
            Some(place) => Err(format!(
                "vertex {place} is at {}, expected finite numbers under 1e12",
                vertices[place].position
            )
            .into()),
            None => Ok((vertices, has_normals)),
        }
    }
}
