//! Making a group of entities from a model.

use super::{Entity, MeshComponent, Scene};
use crate::Result;
use crate::assets::{Model, Node};
use crate::math::Pose;
use glam::Affine3;

impl Scene {
    /// Adds a model as one group at the origin, and gives the group's entity.
    ///
    /// Each node is a part, tagged `<tag>/<its name>` where that is free. A pose cannot shear, so where
    /// a node's matrix does, that is baked into a copy of its meshes.
    pub fn add_model(&mut self, model: &Model, tag: impl AsRef<str>) -> Result<Entity> {
        let (top, tag) = (self.create_entity(&tag)?, tag.as_ref());
        let mut entities: Vec<Entity> = Vec::with_capacity(model.nodes.len());
        for Node { name, parent, matrix, meshes } in &model.nodes {
            let named = Some(format!("{tag}/{name}"))
                .filter(|full| !name.is_empty() && self.registry.find(full).is_none());
            let group = parent.and_then(|parent| entities.get(parent).copied()).unwrap_or(top);
            let entity = self.add_new_entity(group, named.unwrap_or_default())?;
            entities.push(entity);

            let exact = Pose::from_matrix(matrix);
            let Pose { position, rotation, scale } =
                exact.unwrap_or(Pose { position: matrix.translation, ..Pose::IDENTITY });
            self.transform(entity)?
                .translate_to(position)
                .rotate_to(rotation)
                .apply_to_group(false)
                .scale_to(scale)
                .check()?;
            for (mesh, material) in meshes {
                let holder =
                    if meshes.len() == 1 { entity } else { self.add_new_entity(entity, "")? };
                self.transform(holder)?.apply_to_group(false).scale_to(scale);
                let mesh = if exact.is_some() {
                    mesh.clone()
                } else {
                    mesh.clone().transformed(Affine3::from_mat3(matrix.matrix3))
                };
                self.insert(holder, MeshComponent::new(&mesh, material.clone()))?;
            }
        }
        Ok(top)
    }
}
