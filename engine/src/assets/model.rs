//! A model file's contents, whatever its format.

use super::{Material, Mesh, Origin};
use glam::Affine3;
use std::sync::Arc;

/// One named place in a model, and what is drawn there.
#[derive(Clone, Debug)]
pub struct Node {
    /// As in the file: perhaps empty, and perhaps not unique.
    pub name: String,
    /// The index of the node that it belongs to, which is always an earlier one.
    pub parent: Option<usize>,
    /// From the node to the model: the product of its own matrix and all those above it.
    pub matrix: Affine3,
    /// Its meshes, which other nodes may share.
    pub meshes: Vec<(Mesh, Material)>,
}

/// A tree of meshes from a glTF, GLB or OBJ file. `Scene::add_model` makes a group of entities from it.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Parents before their children.
    pub nodes: Vec<Node>,
    /// What was missing or could not be used, such as a texture. The rest is still there.
    pub warnings: Vec<String>,
    /// The files that it was read from. While an `App` runs, its groups follow changes to them.
    pub origin: Option<Arc<Origin>>,
}

impl Model {
    /// Each mesh that has triangles, moved to where its node shows it.
    pub fn surfaces(&self) -> impl Iterator<Item = (Mesh, &Material)> {
        self.nodes.iter().flat_map(|node| {
            let solid = node.meshes.iter().filter(|(mesh, _)| !mesh.triangles().is_empty());
            solid.map(|(mesh, material)| (mesh.clone().transformed(node.matrix), material))
        })
    }
}
