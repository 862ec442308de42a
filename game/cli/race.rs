//! The `race` command.

use super::arguments::{RaceOptions, SceneOptions};
use super::{output, watch};
use crate::rules::Race;
use crate::scenes::{self, RaceSetup};
use mm3d_engine::prelude::*;
use std::time::Instant;

/// Runs the race, and gives what to print.
pub fn run(options: &RaceOptions, started: Instant) -> Result<String> {
    let common @ SceneOptions { frames, headless, data, .. } = &options.scene;
    let RaceOptions { laps, cars, players, difficulty, .. } = *options;
    let (catalogue, seed) = (common.catalogue(), common.seed());
    let (track, vehicle) = (options.track.clone(), options.vehicle.clone());
    // Effects reload by themselves, with no need to build the race again.
    let effects = catalogue.game_effects()?;
    let build = move || {
        let (mut track, vehicle) = (catalogue.track(&track)?, catalogue.vehicle(&vehicle)?);
        track.laps = laps.unwrap_or(track.laps);
        let (cars, player) = (cars.into(), players > 0);
        scenes::race(RaceSetup {
            track,
            vehicle,
            effects: effects.clone(),
            cars,
            player,
            difficulty,
            power_ups: true,
            seed,
        })
    };
    let mut app = common.app(started);
    let mut scene = watch::build(&mut app, build, scenes::carry_on_racing)?;
    (0..options.skip).try_for_each(|_| scene.on_update(&InputHandler::default()))?;
    if frames.is_none() && *headless {
        let scene = run_to_the_end(scene, std::mem::take(&mut app.keys))?;
        let outcome = output::race(&scene)?;
        let report = common.draws().then(|| app.run(scene)).transpose()?;
        return Ok(outcome.text(report.as_ref(), data.json));
    }
    if frames.is_none() && data.json {
        // Whoever asked for JSON is waiting for the results.
        app.after_frame = Some(Box::new(|runner| {
            if Race::of(&runner.scene)?.over {
                runner.quit();
            }
            Ok(())
        }));
    }
    let report = app.run(scene)?;
    Ok(output::race(&report.scene)?.text(Some(&report), data.json))
}

/// Steps with no drawing, until the race is over or is paused with no key to come that could resume it.
fn run_to_the_end(scene: Scene, keys: mm3d_engine::input::KeyScript) -> Result<Scene> {
    let mut runner = Runner::new(scene)?;
    runner.keys = keys;
    let stalled =
        |runner: &Runner| runner.scene.is_paused() && !runner.keys.presses_from(runner.steps_run());
    while !(Race::of(&runner.scene)?.over || runner.is_quitting() || stalled(&runner)) {
        runner.step()?;
    }
    Ok(runner.scene)
}
