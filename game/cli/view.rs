//! The `view` command.

use super::arguments::SceneOptions;
use super::output::Outcome;
use super::watch;
use crate::scenes::{Measures, image_viewer, keep_looking, model_viewer};
use mm3d_engine::assets::load_image;
use mm3d_engine::prelude::*;
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

/// Shows the file, and gives what to print.
pub fn run(file: &Path, options: &SceneOptions, started: Instant) -> Result<String> {
    let mut app = options.app(started);
    let caption = (!options.headless)
        .then(|| file.file_name().unwrap_or_default().to_string_lossy().into_owned());
    let exact = options.headless && options.size.is_none();
    let file = file.to_owned();
    let is_model = Model::is_model(&file);
    let build = move || match is_model {
        true => model(&file, caption.clone()),
        false => image_viewer(load_image(&file)?, exact, caption.clone()),
    };
    let scene = watch::build(&mut app, build, keep_looking)?;
    let Measures { triangles, low, high, area } = *scene.get("camera")?;
    let outcome = if is_model {
        let fields = json!({ "triangles": triangles, "bbox_min": low.to_array(), "bbox_max": high.to_array(), "area": area });
        Outcome { fields, plain: format!("{triangles} triangles, from {low} to {high}\n") }
    } else {
        let UVec2 { x: width, y: height } = (high - low).xz().as_uvec2();
        app.size = if exact { Some([width, height].into()) } else { app.size };
        // Higher qualities would light and tone-map it.
        app.quality = Some(Quality::Low);
        let fields = json!({ "width": width, "height": height });
        Outcome { fields, plain: format!("{width}x{height} pixels\n") }
    };
    let report = options.draws().then(|| app.run(scene)).transpose()?;
    Ok(outcome.text(report.as_ref(), options.data.json))
}

fn model(file: &Path, caption: Option<String>) -> Result<Scene> {
    // With no origin the engine leaves it alone, and the whole scene is built again to fit what has changed.
    let model = Model { origin: None, ..Model::load(file)? };
    for warning in &model.warnings {
        _ = writeln!(std::io::stderr(), "micro-machines: {}: warning: {warning}", file.display());
    }
    model_viewer(&model, caption).map_err(|cause| Error::file(file, cause))
}
