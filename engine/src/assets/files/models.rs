//! Opening a model, whatever its format.

use super::{Budget, gltf, obj};
use crate::assets::{Model, Origin};
use crate::{Error, Result};
use std::path::Path;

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
        let (mut model, origin) = Origin::load(path, |path| {
            let model = budget.read(path).and_then(|bytes| read(&bytes, folder, &mut budget));
            model.map_err(|cause| Error::file(path, cause))
        })?;
        model.warnings.sort();
        model.warnings.dedup();
        Ok(Self { origin, ..model })
    }

    /// Reads a GLB or a glTF from memory. It opens no file, and refuses more than so many triangles or texture pixels.
    pub fn from_glb(bytes: &[u8], most_triangles: u64, most_pixels: u64) -> Result<Self> {
        let mut budget = Budget { sealed: true, ..Budget::default() };
        (budget.triangles.limit, budget.vertices.limit) = (most_triangles, 3 * most_triangles);
        (budget.nodes.limit, budget.pixels.limit) = (most_triangles, most_pixels);
        let model = gltf::read(bytes, Path::new(""), &mut budget)?;
        // A mesh may be shown many times over.
        (budget.triangles.used, budget.vertices.used) = (0, 0);
        for (mesh, _) in model.nodes.iter().flat_map(|node| &node.meshes) {
            budget.triangles.spend(mesh.triangles().len())?;
            budget.vertices.spend(mesh.vertices().len())?;
        }
        Ok(model)
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}
