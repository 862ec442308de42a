//! A track's own models, which are inside its file: a track names no other file.

use crate::rules::OwnModel;
use base64::prelude::{BASE64_STANDARD, Engine};
use mm3d_engine::assets::Fields;
use mm3d_engine::prelude::*;
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

const MOST_MODELS: usize = 32;
const MOST_TRIANGLES_IN_ALL: usize = 500_000;
/// Of each model.
const MOST_TRIANGLES: u64 = 250_000;
const MOST_PIXELS: u64 = 8 * 512 * 512;

/// The models that are in use, by their data: the editor reads its track again at every change.
static OPEN: Mutex<Vec<(u64, Weak<OwnModel>)>> = Mutex::new(Vec::new());

pub fn read(file: &Fields) -> Result<Vec<(String, Arc<OwnModel>)>> {
    let models = RefCell::new(Vec::<(String, Arc<OwnModel>)>::new());
    file.each("model", MOST_MODELS, &["name", "data"], |fields| {
        let (name, data, mut models) = (fields.require("name")?, fields.require("data")?, models.borrow_mut());
        let title = name.title()?.to_lowercase().replace(['_', ' '], "-");
        if models.iter().any(|(other, _)| *other == title) {
            return Err(name.expected("a name that no other model has"));
        }
        models.push((title, open(data.text()?).map_err(|cause| data.error(cause))?));
        match models.iter().map(|(_, model)| model.triangles()).sum::<usize>() {
            ..=MOST_TRIANGLES_IN_ALL => Ok(()),
            found => Err(data.error(format_args!("the models have at least {found} triangles, and the limit is {MOST_TRIANGLES_IN_ALL}"))),
        }
    })?;
    Ok(models.take())
}

fn open(data: &str) -> Result<Arc<OwnModel>> {
    let mut hasher = DefaultHasher::new();
    hasher.write(data.as_bytes());
    let (id, mut open) = (hasher.finish(), OPEN.lock().unwrap_or_else(PoisonError::into_inner));
    open.retain(|(_, model)| model.strong_count() > 0);
    if let Some(model) =
        open.iter().find_map(|(known, model)| model.upgrade().filter(|_| *known == id))
    {
        return Ok(model);
    }
    let bytes = BASE64_STANDARD.decode(data.split_ascii_whitespace().collect::<String>());
    let bytes = bytes.map_err(|cause| format!("expected a GLB file in base64: {cause}"))?;
    let model =
        Arc::new(OwnModel::new(&Model::from_glb(&bytes, MOST_TRIANGLES, MOST_PIXELS)?, id)?);
    open.push((id, Arc::downgrade(&model)));
    Ok(model)
}

/// A glTF, GLB or OBJ file as the `data` of a track's model, with what could not be read of it.
pub fn embedded(path: &Path) -> Result<(String, Vec<String>)> {
    let model = Model::load(path)?;
    let meshes = model.nodes.iter().flat_map(|node| &node.meshes);
    let triangles: usize = meshes.map(|(mesh, _)| mesh.triangles().len()).sum();
    if triangles as u64 > MOST_TRIANGLES {
        return Err(Error::file(
            path,
            format!("it has {triangles} triangles, and a prop may have {MOST_TRIANGLES}"),
        ));
    }
    let glb = model.to_glb(MOST_PIXELS).map_err(|cause| Error::file(path, cause))?;
    Ok((BASE64_STANDARD.encode(glb), model.warnings))
}
