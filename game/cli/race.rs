//! The menus, and the `race` and `replay` commands.

use super::arguments::{RaceOptions, SceneOptions};
use super::output::{self, Outcome, play};
use crate::controls::Device;
use crate::formats::{Catalogue, Replay};
use crate::menus::{Keeper, Kept, Plan, Player, Viewer};
use crate::rules::Race;
use crate::scenes::run_to;
use crate::scripts::Recording;
use mm3d_engine::input::KeyScript;
use mm3d_engine::prelude::*;
use std::path::Path;
use web_time::Instant;

/// A picture of a finished race is taken this much later, once its results are up.
const RESULTS_TICKS: u64 = 120;

pub fn menu(options: &SceneOptions, started: Instant) -> Result {
    let (game, app) = options.game(started)?;
    let scene = game.title(&Plan::new(options.seed()))?;
    play(app, scene, options, |_| Ok(Outcome::nothing()))
}

/// So many people, each in that vehicle or else the usual one.
pub fn players(count: u8, vehicle: Option<&Path>) -> Vec<Player> {
    let vehicle = vehicle.unwrap_or(Catalogue::FIRST_VEHICLE.as_ref());
    let player = |device| Player { device, vehicle: vehicle.into() };
    Device::for_people(count.into()).into_iter().map(player).collect()
}

/// With that many people at this machine.
pub fn plan(options: &RaceOptions, people: u8) -> Plan {
    Plan {
        mode: options.mode,
        track: options.track.clone(),
        laps: options.laps,
        cars: options.cars.map(usize::from),
        difficulty: options.difficulty,
        power_ups: !options.no_power_ups,
        players: players(people, options.vehicle.as_deref()),
        rivals_vehicle: options.vehicle.clone(),
        ..Plan::new(options.scene.seed())
    }
}

/// Nobody should have to drive a whole race to learn that it cannot be kept.
pub fn check_record(file: Option<&Path>) -> Result {
    match file.filter(|file| file.is_dir() || !file.with_file_name(".").is_dir()) {
        Some(file) => {
            Err(Error::file(file, "cannot be written: expected a file in a folder that exists"))
        }
        None => Ok(()),
    }
}

/// What came of the race that the keeper has. Its replay goes to `record`.
pub fn outcome(keeper: &Keeper, record: Option<&Path>) -> Option<Result<Outcome>> {
    let Kept { replay, race } = keeper.lock().ok()?.take()?;
    let saved = record.into_iter().try_for_each(|file| replay.save(file));
    Some(saved.map(|()| output::race(&race, replay.ticks, replay.hash)))
}

pub fn race(options: &RaceOptions, started: Instant) -> Result {
    let common @ SceneOptions { frames, headless, data, .. } = &options.scene;
    let plan = plan(options, options.players.unwrap_or(1));
    check_record(options.record.as_deref())?;
    let ((game, mut app), keeper) = (common.game(started)?, Keeper::default());
    let mut scene = game.race(&plan, Some(keeper.clone()))?;
    // A dropped track would take the place of the race that is being recorded.
    app.on_drop.take_if(|_| options.record.is_some());
    if options.skip > 0 {
        scene.start()?;
        run_to(&mut scene, options.skip)?;
    }
    if frames.is_none() && *headless {
        scene = run_to_the_end(scene, std::mem::take(&mut app.keys), options)?;
        if common.draws() && Race::of(&scene).is_ok_and(|race| race.over) {
            let tick = scene.tick();
            run_to(&mut scene, tick + RESULTS_TICKS)?;
        }
    } else if frames.is_none() && data.json {
        close_when(&mut app, |scene| Race::of(scene).is_ok_and(|race| race.over));
    }
    if !common.draws() {
        scene.stop()?;
    }
    let record = options.record.clone();
    play(app, scene, common, move |_| {
        outcome(&keeper, record.as_deref()).ok_or("the race never started")?
    })
}

pub fn replay(file: &Path, options: &SceneOptions, started: Instant) -> Result {
    let (replay, (game, mut app)) = (Replay::load(file)?, options.game(started)?);
    let (to_the_end, json) = (options.headless && options.frames.is_none(), options.data.json);
    let scene = game.watch(&replay, if to_the_end { replay.ticks } else { 0 });
    let scene = scene.map_err(|cause| Error::file(file, cause))?;
    let simulated = scene.script::<Viewer>(Viewer::TAG)?.simulated;
    if options.frames.is_none() && json {
        close_when(&mut app, move |scene| scene.tick() >= replay.ticks);
    }
    play(app, scene, options, move |scene| {
        // A dropped file may have taken its place.
        if !scene.contains(Viewer::TAG) {
            return Ok(Outcome::nothing());
        }
        let Recording { ticks, hash, .. } = *scene.get(Race::TAG)?;
        let mut outcome = output::race(&*Race::of(scene)?, ticks, hash);
        outcome.fields["simulated"] = simulated.into();
        Ok(outcome)
    })
}

/// Whoever asked for JSON is waiting for the results.
pub fn close_when(app: &mut App, done: impl Fn(&Scene) -> bool + 'static) {
    app.after_frame = Some(Box::new(move |runner| {
        if done(&runner.scene) {
            runner.quit();
        }
        Ok(())
    }));
}

/// Steps with no drawing, until the race is over, or is paused or left with no key to come.
#[cfg_attr(not(feature = "sound"), expect(unused_variables))]
fn run_to_the_end(scene: Scene, keys: KeyScript, options: &RaceOptions) -> Result<Scene> {
    let mut runner = Runner::new(scene)?;
    runner.keys = keys;
    #[cfg(feature = "sound")]
    if let Some(file) = &options.wav {
        let mut recorder = mm3d_engine::tools::Recorder::default();
        while goes_on(&runner) {
            recorder.step(&mut runner)?;
        }
        recorder.save(file)?;
    }
    while goes_on(&runner) {
        runner.step()?;
    }
    Ok(runner.scene)
}

fn goes_on(runner: &Runner) -> bool {
    let over = Race::of(&runner.scene).is_ok_and(|race| race.over);
    let left = runner.scene.is_paused() || runner.scene_changes() > 0;
    let stalled = left && !runner.keys.presses_from(runner.steps_run());
    !(over || stalled || runner.is_quitting())
}
