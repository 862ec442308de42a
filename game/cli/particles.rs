//! The `emitter` and `particle-lab` commands.

use super::arguments::SceneOptions;
use super::output::Outcome;
use crate::scenes::particle_lab;
use crate::scripts::particle_lab::Lab;
use mm3d_engine::application::Report;
use mm3d_engine::prelude::*;
use mm3d_engine::tools::EffectEditor;
use serde_json::json;
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

/// Opens the editor, and gives what to print.
pub fn emitter(file: Option<&Path>, options: &SceneOptions, started: Instant) -> Result<String> {
    let (mut app, catalogue) = (options.app(started), options.catalogue());
    let mut editor =
        EffectEditor::new(file.map(|file| catalogue.effect(file)).transpose()?.unwrap_or_default());
    // One of the player's own that is broken is only left off the list; opening it says what is wrong.
    let presets = catalogue
        .effects()
        .into_iter()
        .filter_map(|name| Some((name.clone(), catalogue.effect(name).ok()?)));
    editor.presets = [("plain".to_owned(), Effect::default())].into_iter().chain(presets).collect();
    editor.folder = catalogue.effects_dir().unwrap_or(editor.folder);
    editor.name = file.map_or(editor.name, |name| name.to_string_lossy().to_lowercase());
    let scene = editor.scene(options.seed())?;
    app.panel = Some(Box::new(editor));
    // Nothing on the stage is lit, so higher qualities would only cost more.
    app.quality = app.quality.or(Some(Quality::Low));
    run(app, scene, options, |scene| Ok(scene.particle_count()))
}

/// Runs the lab, and gives what to print.
pub fn lab(options: &SceneOptions, started: Instant) -> Result<String> {
    let mut app = options.app(started);
    app.quality = app.quality.or(Some(Quality::Low));
    run(app, particle_lab(options.seed())?, options, |scene| {
        Ok(scene.script::<Lab>(Lab::TAG)?.alive())
    })
}

fn run(
    mut app: App,
    mut scene: Scene,
    options: &SceneOptions,
    count: fn(&Scene) -> Result<usize>,
) -> Result<String> {
    scene.start()?;
    // The scene's scripts have gone by the time that the run is over.
    let alive = Rc::new(Cell::new(count(&scene)?));
    let latest = alive.clone();
    app.after_frame = Some(Box::new(move |runner| count(&runner.scene).map(|now| latest.set(now))));
    let report: Option<Report> = options.draws().then(|| app.run(scene)).transpose()?;
    let outcome = Outcome { fields: json!({ "particles": alive.get() }), plain: String::new() };
    Ok(outcome.text(report.as_ref(), options.data.json))
}
