//! The `view` command.

use super::arguments::SceneOptions;
use super::output::Outcome;
use crate::scenes::{Measures, image_viewer, model_viewer};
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
    let (scene, outcome) = if Model::is_model(file) {
        let model = Model::load(file)?;
        for warning in &model.warnings {
            _ = writeln!(
                std::io::stderr(),
                "micro-machines: {}: warning: {warning}",
                file.display()
            );
        }
        let (scene, Measures { triangles, low, high, area }) =
            model_viewer(&model, caption).map_err(|cause| Error::file(file, cause))?;
        let fields = json!({ "triangles": triangles, "bbox_min": low.to_array(), "bbox_max": high.to_array(), "area": area });
        (scene, Outcome { fields, plain: format!("{triangles} triangles, from {low} to {high}\n") })
    } else {
        let image = load_image(file)?;
        let (width, height) = image.dimensions();
        let exact = options.headless && options.size.is_none();
        app.size = if exact { Some([width, height].into()) } else { app.size };
        // Higher qualities would light and tone-map it.
        app.quality = Some(Quality::Low);
        let fields = json!({ "width": width, "height": height });
        (
            image_viewer(image, exact, caption)?,
            Outcome { fields, plain: format!("{width}x{height} pixels\n") },
        )
    };
    let report = options.draws().then(|| app.run(scene)).transpose()?;
    Ok(outcome.text(report.as_ref(), options.data.json))
}
