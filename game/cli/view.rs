//! The `view` command.

use super::arguments::SceneOptions;
use super::output::{Outcome, play};
use crate::scenes::{self, Measures};
use mm3d_engine::prelude::*;
use serde_json::json;
use std::path::Path;
use web_time::Instant;

pub fn run(file: &Path, options: &SceneOptions, started: Instant) -> Result {
    let mut app = options.app(started);
    let exact = options.headless && options.size.is_none();
    let (scene, is_model) =
        (scenes::viewer(file, !options.headless, exact)?, Model::is_model(file));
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
    play(app, scene, options, |_| Ok(outcome))
}
