//! ggrs's sync test: every step is taken back and run again, and must come out the same.

use crate::game::sofa::game;
use ggrs::SessionBuilder;
use micro_machines::menus::Plan;
use micro_machines::online::{Input, Simulation, Timeline, autopilot};
use micro_machines::rules::power_ups::Kit;
use micro_machines::rules::{Mode, Race};
use micro_machines::scenes::{self, RaceSetup};
use micro_machines::scripts::{Hands, Relayed, Venue};
use mm3d_engine::prelude::*;

const PEOPLE: usize = 3;

/// Rolls back by `distance` steps before each of up to `ticks`, beside a race that never goes back.
fn sync_test(plan: Plan, distance: usize, ticks: u64) -> Result {
    let (game, nothing) = (game(None), InputHandler::default());
    let plan = Plan { players: vec![plan.players[0].clone(); PEOPLE], laps: Some(1), ..plan };
    let setup = RaceSetup::new(&plan.programme(&game.catalogue)?, &game.effects);
    let mut scene = scenes::race(RaceSetup { hands: vec![Hands::Online(None); PEOPLE], ..setup })?;
    scene.start()?;
    let (mut straight, cars) = (scene.snapshot()?, Venue::of(&scene)?.cars);
    let builder = SessionBuilder::<Simulation>::new().with_num_players(PEOPLE).unwrap();
    let builder = builder.with_max_prediction_window(distance + 1).with_check_distance(distance);
    let mut session = builder.start_synctest_session().unwrap();
    let (mut timeline, track) = (Timeline::new(distance + 2), plan.track.display());

    let mut armed = false;
    while scene.tick() < ticks && !Race::of(&scene)?.over {
        for (handle, &car) in cars.iter().enumerate().take(PEOPLE) {
            let input = Input::from(autopilot(&scene, car, handle)?);
            session.add_local_input(handle, input).unwrap();
            straight.get_mut::<Relayed>(car)?.command = input.into();
        }
        let requests = session.advance_frame().map_err(|cause| format!("{track}: {cause}"))?;
        assert!(timeline.fulfil(&mut scene, requests)?);
        scene.on_update(&nothing).and(straight.on_update(&nothing))?;
        armed |= scene.query::<&Kit>().any(|(_, kit)| kit.held.is_some());
    }
    assert_eq!(scene.state_hash(), straight.state_hash(), "{track}");
    let standings = |scene| Race::of(scene).map(|race| format!("{:?}", race.standings));
    assert_eq!(standings(&scene)?, standings(&straight)?, "{track}");
    assert!(armed, "{track}: nobody had a power-up");
    Ok(())
}

fn on_every_track(distance: usize, ticks: u64) -> Result {
    let mut tracks = game(None).catalogue.tracks().into_iter().zip(0..);
    tracks.try_for_each(|(track, seed)| {
        sync_test(Plan { track: track.into(), ..Plan::new(seed) }, distance, ticks)
    })
}

#[test]
fn the_sync_test_passes_on_every_track_with_power_ups() -> Result {
    on_every_track(2, 900)
}

#[test]
fn the_sync_test_passes_in_an_elimination() -> Result {
    sync_test(Plan { mode: Mode::Elimination, ..Plan::new(1) }, 2, 1500)
}

#[test]
#[ignore = "takes minutes"]
fn the_sync_test_passes_through_a_whole_race_on_every_track() -> Result {
    on_every_track(8, 20_000)
}
