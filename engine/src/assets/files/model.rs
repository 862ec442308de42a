//! A model file's contents, whatever its format.

use super::{Budget, gltf, obj};
use crate::assets::{Material, Mesh};
use crate::{Error, Result};
use glam::Affine3;
use std::path::Path;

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
}

impl Model {
    /// Whether the file's name ends as a model's does, in any letter case.
    pub fn is_model(path: impl AsRef<Path>) -> bool {
        ["gltf", "glb", "obj"].iter().any(|ending| ends_in(path.as_ref(), ending))
    }

    /// Reads a model, with the materials and textures that it names. Animation and skinning are left out.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut budget) = (path.as_ref(), Budget::default());
        let folder = path.parent().unwrap_or(Path::new(""));
        let read = if ends_in(path, "obj") { obj::read } else { gltf::read };
        let mut model = budget
            .read(path)
            .and_then(|bytes| read(&bytes, folder, &mut budget))
            .map_err(|cause| Error::file(path, cause))?;
        model.warnings.sort();
        model.warnings.dedup();
        Ok(model)
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}
