//! The `editor`, `emitter`, `particle-lab`, `snow-house` and `duel` commands.

use super::arguments::SceneOptions;
use super::output::{Outcome, play};
use crate::duel::{self, Control, DuelEffects, Match, Shot, Shots};
use crate::menus::effect_editor;
use crate::rules::Difficulty;
use crate::scenes::particle_lab;
use crate::scripts::particle_lab::Lab;
use crate::snow_house::{self, Flake, Surfaces};
use mm3d_engine::prelude::*;
use serde_json::{Value, json};
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use web_time::Instant;

pub fn editor(file: Option<&Path>, options: &SceneOptions, started: Instant) -> Result {
    let (game, app) = options.game(started)?;
    let scene = game.track_editor(file, options.seed())?.into_scene()?;
    play(app, scene, options, |_| Ok(Outcome::nothing()))
}

pub fn emitter(file: Option<&Path>, options: &SceneOptions, started: Instant) -> Result {
    let mut app = options.app(started);
    let scene = effect_editor(&options.catalogue(), file)?.into_scene(options.seed())?;
    // Nothing on the stage is lit, so higher qualities would only cost more.
    app.quality = app.quality.or(Some(Quality::Low));
    run(app, scene, options, |scene| Ok(json!({ "particles": scene.particle_count() })))
}

pub fn lab(options: &SceneOptions, started: Instant) -> Result {
    let mut app = options.app(started);
    app.quality = app.quality.or(Some(Quality::Low));
    run(app, particle_lab(options.seed())?, options, |scene| {
        Ok(json!({ "particles": scene.script::<Lab>(Lab::TAG)?.alive() }))
    })
}

pub fn snow_house(textures: Option<&Path>, options: &SceneOptions, started: Instant) -> Result {
    let surfaces = textures.map(Surfaces::from_folder).transpose()?.unwrap_or_default();
    let scene =
        snow_house::scene(&surfaces, options.catalogue().played("chimney")?, options.seed())?;
    run(options.app(started), scene, options, |scene| {
        Ok(json!({ "particles": scene.query::<&Flake>().count() }))
    })
}

pub fn duel(players: u8, level: Difficulty, options: &SceneOptions, started: Instant) -> Result {
    let controls =
        [0, 1].map(|side| if side < players { Control::Person } else { Control::Machine(level) });
    let effects = DuelEffects::load(|name| options.catalogue().played(name))?;
    run(options.app(started), duel::scene(controls, &effects, options.seed())?, options, |scene| {
        let Match { score, wins, .. } = *scene.get(Match::TAG)?;
        let projectiles = scene.get::<Pool<Shot>>(Shots::TAG)?.in_use().len();
        Ok(json!({ "projectiles": projectiles, "score": score, "rounds_won": wins }))
    })
}

fn run(
    mut app: App,
    mut scene: Scene,
    options: &SceneOptions,
    read: fn(&Scene) -> Result<Value>,
) -> Result {
    scene.start()?;
    // A scene's scripts have gone by the time that its run is over, so it is read after each frame.
    let fields = Rc::new(Cell::new(read(&scene)?));
    if options.data.json {
        let fields = fields.clone();
        app.after_frame =
            Some(Box::new(move |runner| read(&runner.scene).map(|now| fields.set(now))));
    }
    play(app, scene, options, move |_| Ok(Outcome { fields: fields.take(), plain: String::new() }))
}
