//! The `classic` command.

use super::arguments::SceneOptions;
use super::output::Outcome;
use crate::rules::Classic;
use crate::scenes;
use mm3d_engine::prelude::*;
use serde_json::json;
use std::time::Instant;

/// Plays the game, and gives what to print.
pub fn run(options: &SceneOptions, started: Instant) -> Result<String> {
    let (app, catalogue, seed) = (options.app(started), options.catalogue(), options.seed());
    let effects = catalogue.game_effects()?;
    let build = move || scenes::classic(&catalogue, &effects, seed);
    let scene = scenes::reloading(build, |_, _| Ok(()))?;
    let before = Classic::of(&scene)?;
    let report = options.draws().then(|| app.run(scene)).transpose()?;
    let game = report.as_ref().map_or(Ok(before), |report| Classic::of(&report.scene))?;
    let fields = json!({ "lives": game.lives, "score": game.score, "game_over": game.is_over() });
    Ok(Outcome { fields, plain: format!("Score: {}\n", game.score) }
        .text(report.as_ref(), options.data.json))
}
