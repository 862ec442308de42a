//! Making a group of entities from a model, and bringing it up to date when the model changes.

use super::{Entity, MeshComponent, Scene};
use crate::Result;
use crate::assets::{Model, Node, Origin};
use crate::math::{Pose, PoseStore, Transform};
use glam::Affine3;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Marks the group that [`Scene::add_model`] made.
#[derive(Clone, Debug, Default)]
pub struct ModelComponent {
    pub(crate) origin: Option<Arc<Origin>>,
    pub(crate) warnings: Vec<String>,
    /// Each part that the model made, with its node's name, groups first.
    parts: Arc<[(Entity, String)]>,
}

/// One part that a model needs.
struct Piece<'a> {
    /// One more than its group's index among the pieces; 0 is the model's own entity.
    group: u32,
    name: &'a str,
    look: Option<MeshComponent>,
}

/// A model's parts, groups first, and their placements at one more than their indices.
fn pieces(model: &Model) -> Result<(Vec<Piece<'_>>, PoseStore)> {
    let (mut pieces, mut poses, mut ids) = (Vec::new(), PoseStore::default(), Vec::new());
    poses.insert(0, None);
    for Node { name, parent, matrix, meshes } in &model.nodes {
        let exact = Pose::from_matrix(matrix);
        let pose = exact.unwrap_or(Pose { position: matrix.translation, ..Pose::IDENTITY });
        let mut add = |group: u32, name, look| -> Result<u32> {
            pieces.push(Piece { group, name, look });
            let id = pieces.len() as u32;
            poses.insert(id, Some(group));
            let mut transform = Transform::new(&poses, id);
            transform.translate_to(pose.position).rotate_to(pose.rotation);
            transform.apply_to_group(false).scale_to(pose.scale).check().map(|()| id)
        };
        let mut looks = meshes.iter().map(|(mesh, material)| {
            let sheared = || mesh.clone().transformed(Affine3::from_mat3(matrix.matrix3));
            MeshComponent::new(&exact.map_or_else(sheared, |_| mesh.clone()), material.clone())
        });
        let group = parent.and_then(|parent| ids.get(parent).copied()).unwrap_or(0);
        let id = add(group, name, if meshes.len() == 1 { looks.next() } else { None })?;
        looks.try_for_each(|look| add(id, "", Some(look)).map(drop))?;
        ids.push(id);
    }
    Ok((pieces, poses))
}

impl Scene {
    /// Adds a model as one group at the origin, and gives the group's entity.
    ///
    /// Each node is a part, tagged `<tag>/<its name>` where that is free. A pose cannot shear, so where
    /// a node's matrix does, that is baked into a copy of its meshes.
    pub fn add_model(&mut self, model: &Model, tag: impl AsRef<str>) -> Result<Entity> {
        let top = self.create_entity(&tag)?;
        self.fit(top, model, tag.as_ref()).inspect_err(|_| _ = self.despawn(top)).map(|()| top)
    }

    /// Makes a group show another model, or a newer one, where it now stands.
    ///
    /// A part whose node keeps its name and its parent is still the same entity, with its scripts, and
    /// takes the node's pose and look. The old model's other parts are despawned.
    pub fn set_model(&mut self, group: impl super::EntityOrTag, model: &Model) -> Result {
        let group = group.find(self)?;
        self.fit(group, model, self.tag(group)?.given())
    }

    fn fit(&mut self, top: Entity, model: &Model, tag: &str) -> Result {
        let (pieces, poses) = pieces(model)?;
        let old = self.get::<ModelComponent>(top).map_or_default(|old| old.parts.clone());
        let mut spare = FxHashMap::<(Entity, &str), Vec<Entity>>::default();
        for (part, name) in old.iter().rev() {
            if let Ok(Some(group)) = self.group_of(part) {
                spare.entry((group, name)).or_default().push(*part);
            }
        }
        let mut entities = vec![Some(top)];
        for Piece { group, name, .. } in &pieces {
            let known = entities[*group as usize].and_then(|group| spare.get_mut(&(group, *name)));
            entities.push(known.and_then(Vec::pop));
        }
        // Those that are not wanted go first, which frees their tags.
        let kept: FxHashSet<Entity> = entities.iter().flatten().copied().collect();
        old.iter()
            .filter(|(part, _)| !kept.contains(part))
            .for_each(|(part, _)| _ = self.despawn(part));

        let mut parts = Vec::with_capacity(pieces.len());
        for (id, Piece { group, name, look }) in (1..).zip(pieces) {
            let entity = match entities[id] {
                Some(entity) => entity,
                None => {
                    let named = Some(format!("{tag}/{name}"))
                        .filter(|full| !name.is_empty() && self.registry.find(full).is_none());
                    let group = entities[group as usize].unwrap_or(top);
                    self.add_new_entity(group, named.unwrap_or_default())?
                }
            };
            entities[id] = Some(entity);
            self.registry.poses.edit(entity.id(), |own| *own = poses.placement(id as u32));
            match look {
                Some(look) => self.insert(entity, look)?,
                None => _ = self.remove::<MeshComponent>(entity),
            }
            parts.push((entity, name.to_owned()));
        }
        let (origin, warnings) = (model.origin.clone(), model.warnings.clone());
        self.insert(top, ModelComponent { origin, warnings, parts: parts.into() })
    }
}
