//! The `classic` command.

use super::arguments::SceneOptions;
use super::output::{Outcome, play};
use crate::rules::Classic;
use crate::scenes;
use mm3d_engine::prelude::*;
use serde_json::json;
use web_time::Instant;

pub fn run(options: &SceneOptions, started: Instant) -> Result {
    let (app, catalogue, seed) = (options.app(started), options.catalogue(), options.seed());
    let effects = catalogue.game_effects()?;
    let build = move || scenes::classic(&catalogue, &effects, seed);
    let scene = scenes::reloading(build, |_, _| Ok(()))?;
    play(app, scene, options, |scene| {
        // A dropped file may have taken its place.
        let Ok(game) = Classic::of(scene) else { return Ok(Outcome::nothing()) };
        let fields =
            json!({ "lives": game.lives, "score": game.score, "game_over": game.is_over() });
        Ok(Outcome { fields, plain: format!("Score: {}\n", game.score) })
    })
}
