//! The AI drivers.

use super::paddock::Field;
use super::paddock::{Heat, KIDNEY, breakfast, oval, setup, vehicle};
use micro_machines::formats::read_track;
use micro_machines::rules::{Course, Difficulty, Entrant, RacingLine, Surface, Track, Vehicle};
use micro_machines::scripts::place_car;
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::collections::HashSet;

/// Everyone finishes, with under one respawn for each car and lap.
#[track_caller]
fn assert_raceable(setup: Field) -> Vec<Entrant> {
    let (laps, name) = (setup.track.laps, format!("{}, seed {}", setup.track.name, setup.seed));
    let results = Heat::new(setup).finish();
    assert!(results.iter().all(|entrant| entrant.finish.is_some()), "{name}: {results:?}");
    assert!(
        results.iter().map(|entrant| entrant.respawns).sum::<u32>() < laps * results.len() as u32,
        "{name}: {results:?}"
    );
    results
}

fn track(name: &str, width: f32, road: &str) -> Track {
    read_track(&format!("name='{name}'\nsetting='breakfast'\nlaps=2\nwidth={width}\nroad={road}"))
        .unwrap()
}

#[test]
fn all_eight_finish_the_breakfast_race_for_twenty_seeds_and_no_two_races_are_alike() {
    let times = |seed| {
        assert_raceable(setup(breakfast(), seed))
            .iter()
            .map(|entrant| entrant.finish.unwrap().to_bits())
            .collect::<Vec<_>>()
    };
    assert_eq!((0..20).map(times).collect::<HashSet<_>>().len(), 20);
}

#[test]
fn all_eight_finish_crossings_hairpins_straights_that_touch_and_the_smallest_and_widest_roads() {
    let tracks = [
        read_track(KIDNEY).unwrap(),
        track("Eight", 6.0, "[[0,0],[20,-15],[40,0],[20,15],[-20,-15],[-40,0],[-20,15]]"),
        track(
            "Paper clip",
            5.0,
            "[[0,0],[20,0],[40,0],[56,0],[60,0],[62,1.7],[60,3.4],[56,3.4],[30,3.4],[0,3.4],[-26,3.4],[-30,3.4],[-32,1.7],[-30,0],[-26,0]]",
        ),
        track("Spike", 5.0, "[[0,0],[60,0],[0,12],[-20,6]]"),
        track("Cusp", 6.3, "[[52.3,60.6],[20,67.6],[39.7,52.3],[52.8,65],[19.2,25.7]]"),
        track("Hook", 8.3, "[[40.7,7.6],[0.1,36.7],[39.9,20.5],[59.5,11.6],[62.3,7],[27.7,65.2]]"),
        track("Saucer", 4.0, "[[0,0],[11,0],[5,9]]"),
        track("Thread", 2.0, "[[0,0],[40,0],[50,20],[20,12],[-10,25]]"),
        track("Field", 40.0, "[[0,0],[90,0],[90,70],[0,70]]"),
    ];
    for (track, difficulty) in
        tracks.iter().flat_map(|track| [(track, Difficulty::Normal), (track, Difficulty::Hard)])
    {
        assert_raceable(Field { difficulty, ..setup(track.clone(), 3) });
    }
}

#[test]
fn all_eight_finish_random_tracks() {
    for seed in 0..12 {
        let mut random = Random::seed_from_u64(seed);
        let points: Vec<[f32; 2]> = (0..random.random_range(4..10))
            .map(|_| random.random::<[f32; 2]>().map(|v| v * 70.0))
            .collect();
        assert_raceable(setup(
            track("Random", random.random_range(3.0..9.0), &format!("{points:?}")),
            seed,
        ));
    }
}

#[test]
fn harder_rivals_are_quicker_and_the_field_strings_out_with_overtaking() {
    let race = |difficulty| {
        let mut heat = Heat::new(Field { difficulty, ..setup(breakfast(), 5) });
        let (grid, results) = (heat.race().standings, heat.finish());
        assert!(grid.iter().zip(&results).filter(|(start, end)| start.car != end.car).count() >= 4);
        [results[0].finish.unwrap(), results[7].finish.unwrap()]
    };
    let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(race);
    assert!(
        hard[0] < normal[0] && normal[0] < easy[0] && normal[1] > normal[0] + 5.0,
        "{easy:?} {normal:?} {hard:?}"
    );
}

#[test]
fn a_rival_goes_round_a_spill_and_a_prop_and_dodges_an_orange() {
    let hazards = "patch=[{surface='jam',at=[25,1],radius=2.5}]\nprop=[{kind='jam-jar',at=[50,-1]}]\norange=[{from=[30,20],to=[30,40],seconds=3}]";
    let mut heat = Heat::solo(oval(hazards), false);
    heat.until(|heat| {
        let bumped = heat
            .runner
            .scene
            .contacts()
            .iter()
            .any(|(entity, contact)| *entity == heat.car && contact.speed > 1.0);
        assert!(!bumped && heat.state().surface != Some(Surface::Jam), "{:?}", heat.state());
        heat.race().over
    });
}

#[test]
fn a_rival_that_is_nose_to_a_wall_or_facing_backwards_frees_itself_without_being_put_back() -> Result
{
    for (place, heading) in
        [(vec2(5.0, 3.1), Vec2::Y), (vec2(0.0, 0.0), Vec2::NEG_X), (vec2(0.9, 5.0), Vec2::X)]
    {
        let mut heat = Heat::solo(oval("prop=[{kind='cereal-box',at=[5,5]}]"), false);
        place_car(&mut heat.runner.scene, heat.car, place, heading, 0.0)?;
        assert!(heat.until(|heat| heat.progress().distance > 20.0) < 7.0);
        assert_eq!(heat.progress().respawns, 0);
    }
    Ok(())
}

#[test]
fn rivals_go_round_a_prop_that_blocks_the_road_and_a_ramp_that_lies_across_a_crossing() {
    assert_raceable(setup(
        oval("laps=2\nprop=[{kind='plate',at=[30,0]},{kind='cereal-box',at=[30,30],turn=90}]"),
        1,
    ));
    assert_raceable(setup(
        track(
            "Eight",
            7.0,
            "[[30,-15],[50,0],[30,15],[0,0],[-30,-15],[-50,0],[-30,15],[0,0.1]]\nramp=[{at=[3,1.8]}]",
        ),
        1,
    ));
}

#[test]
fn rivals_in_feeble_vehicles_are_not_taken_for_stuck() {
    for vehicle in
        [Vehicle { acceleration: 1.0, ..vehicle() }, Vehicle { top_speed: 3.0, ..vehicle() }]
    {
        let track = oval("laps=1\npatch=[{surface='jam',at=[30,0],radius=8}]");
        assert_raceable(Field {
            vehicle,
            cars: 3,
            difficulty: Difficulty::Easy,
            ..setup(track, 1)
        });
    }
}

#[test]
fn a_race_on_a_road_that_is_walled_off_still_ends() {
    let wall: Vec<String> =
        (-3..=3).map(|i| format!("{{kind='cereal-box',at=[30,{}],turn=90}}", 6 * i)).collect();
    let results =
        Heat::new(Field { cars: 2, ..setup(oval(&format!("prop=[{}]", wall.join(","))), 0) })
            .finish();
    assert!(results.iter().all(|entrant| entrant.finish.is_none()));
}

#[test]
fn an_easy_rival_wanders_from_the_racing_line_and_a_hard_one_keeps_to_it() {
    let track = read_track(KIDNEY).unwrap();
    let line = RacingLine::new(&Course::new(track.clone()), &vehicle());
    let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
        let mut heat = Heat::new(Field { cars: 1, difficulty, ..setup(track.clone(), 2) });
        let mut strays = Vec::new();
        heat.until(|heat| {
            let at = heat.progress().location;
            strays.push((at.offset - line.at(&track.road, at.along).offset).abs());
            heat.progress().lap_ends.len() == 2
        });
        strays.iter().sum::<f32>() / strays.len() as f32
    });
    assert!(easy > 1.5 * hard, "{easy} {hard}");
}
