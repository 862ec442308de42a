//! Elimination, time trials, and the rivals' characters.

use super::people::plan;
use super::sofa::{Sofa, aided, game};
use micro_machines::controls::Device;
use micro_machines::menus::Plan;
use micro_machines::rules::{
    COUNTDOWN_TICKS, Difficulty, Elimination, Entrant, Entry, Livery, Medal, Mode, Out, Phase,
    Progress, Race, RaceCard, Setting, above, race_time,
};
use micro_machines::scripts::{Ghost, SharedCamera, TimeTrial, Venue};
use micro_machines::settings::{CameraStyle, Settings};
use mm3d_engine::frame::Frame;
use mm3d_engine::input::InputEvent;
use mm3d_engine::prelude::*;

fn round(sofa: &Sofa) -> Elimination {
    sofa.runner.scene.get::<Elimination>(Race::TAG).unwrap().clone()
}

fn points(race: &Race) -> Vec<u8> {
    let of = |number| race.standings.iter().find(|it| it.number == number).unwrap().points;
    (1..=race.standings.len()).map(of).collect()
}

fn duel() -> Plan {
    Plan { mode: Mode::Elimination, ..plan(&[Device::Keys(0), Device::Keys(1)]) }
}

#[test]
fn a_car_that_is_left_behind_loses_a_light_both_restart_side_by_side_and_all_eight_lights_win() {
    let mut sofa = Sofa::racing(&aided(None), &duel());
    sofa.runner.input.press(Key::KeyW);
    for lights in 5..8 {
        sofa.until(|sofa| matches!(round(sofa).phase, Phase::Won(_)));
        assert_eq!(points(&sofa.race()), [8 - lights, lights]);
        assert!(sofa.runner.scene.has::<Out>("car 1"));
        let leader = sofa.until(|sofa| round(sofa).phase == Phase::Held).car(2);
        let apart = sofa.car(1).place - leader.place;
        assert!((0.6..3.0).contains(&apart.length()), "{apart}");
        assert!(sofa.steps(60).car(2).place.distance(leader.place) < 0.2, "it was not held");
    }
    let race = sofa.until(|sofa| sofa.race().over).race();
    assert_eq!((points(&race), race.standings[0].number), (vec![0, 8], 2));
    assert!(race.standings[0].finish.is_some() && race.standings[1].finish.is_none());
}

#[test]
fn a_car_that_leaves_the_table_is_out_even_if_it_leads() -> Result {
    let mut sofa = Sofa::racing(&game(None), &duel());
    sofa.steps(COUNTDOWN_TICKS + 5)
        .runner
        .scene
        .transform("car 2")?
        .translate(Vec3::NEG_Y * 8.0)
        .teleport();
    assert_eq!(points(&sofa.steps(3).race()), [5, 3]);
    Ok(())
}

/// A match between so many cars, and the cars by their numbers less one.
fn ladder(count: usize) -> (Race, Elimination, Vec<Entity>) {
    let mut scene = Scene::new();
    let cars: Vec<Entity> = (0..count).map(|_| scene.create_entity("").unwrap()).collect();
    let entrant = |(&car, number)| {
        Entrant::new(
            car,
            &Entry { name: String::new(), number, vehicle: 0, pace: None },
            Livery::numbered(number),
        )
    };
    let standings = cars.iter().zip(1..).map(entrant).collect();
    (
        Race { mode: Mode::Elimination, laps: 3, standings, over: false },
        Elimination::default(),
        cars,
    )
}

fn play(race: &mut Race, round: &mut Elimination, best_first: &[Entity]) {
    round.next_round(0.0);
    round.out = best_first[1..].iter().rev().map(|&car| (car, 0.0)).collect();
    round.score(race, best_first[0], 1.0);
}

#[test]
fn the_better_half_of_a_round_climbs_the_worse_half_falls_and_a_middle_car_stays() {
    for (count, expected) in [(3, &[5, 4, 3][..]), (4, &[5, 5, 3, 3]), (7, &[5, 5, 5, 4, 3, 3, 3])]
    {
        let (mut race, mut round, cars) = ladder(count);
        play(&mut race, &mut round, &cars);
        assert_eq!((points(&race).as_slice(), race.over), (expected, false));
    }
}

#[test]
fn after_the_last_lap_the_most_points_win_and_a_tie_plays_one_more_round() {
    let (mut race, mut round, cars) = ladder(3);
    play(&mut race, &mut round, &cars);
    round.run_out_of_laps(&mut race, 9.0);
    assert_eq!(
        (race.over, race.standings[0].number, race.standings[0].finish),
        (true, 1, Some(9.0))
    );

    let (mut race, mut round, cars) = ladder(4);
    play(&mut race, &mut round, &cars);
    round.run_out_of_laps(&mut race, 9.0);
    assert!(!race.over);
    // Two who were not level at the top last longer, and that decides nothing.
    play(&mut race, &mut round, &[cars[2], cars[3], cars[1], cars[0]]);
    assert_eq!((race.over, race.standings[0].number), (true, 2));
}

#[test]
fn every_window_shows_the_whole_shared_screen_and_the_leader_sees_the_road_ahead() -> Result {
    let plan =
        Plan { mode: Mode::Elimination, players: Vec::new(), power_ups: false, ..Plan::new(3) };
    let mut sofa = Sofa::racing(&game(None), &plan);
    let Venue { course, cars } = Venue::of(&sofa.runner.scene)?;
    let mut frames = [uvec2(1280, 720), uvec2(500, 900), uvec2(2100, 600)]
        .map(|size| Frame::new(size, Quality::Low));
    let inside = |at: Option<Vec2>| {
        at.is_some_and(|at| at.min_element() > -0.002 && at.max_element() < 1.002)
    };
    for _ in 0..120 {
        let scene = &sofa.steps(20).runner.scene;
        let (screen, leader) =
            (SharedCamera::frame(scene)?, SharedCamera::leader(scene, &cars).unwrap());
        let along = scene.get::<Progress>(leader)?.location.along;
        let speed = scene.get::<micro_machines::rules::CarState>(leader)?.velocity.length();
        assert!(
            inside(screen.project(course.track.road.point(along + 0.6 * speed, 0.0))),
            "{along}"
        );
        for frame in &mut frames {
            scene.draw(frame)?;
            for corner in [Vec2::ZERO, Vec2::ONE].map(|corner| screen.ray(corner)) {
                assert!(inside(frame.view().project(corner.origin + corner.direction * 9.0)));
            }
        }
    }
    Ok(())
}

#[test]
fn the_overhead_camera_keeps_the_table_as_on_the_map_and_shows_the_road_ahead() -> Result {
    let mut sofa = Sofa::racing(&aided(None), &Plan { laps: Some(1), ..plan(&[Device::Anything]) });
    sofa.tap(Key::KeyC).send(InputEvent::Pressed(Key::ArrowUp.into())).steps(COUNTDOWN_TICKS);
    let (course, mut frame) =
        (Venue::of(&sofa.runner.scene)?.course, Frame::new(uvec2(1280, 720), Quality::Low));
    while !sofa.steps(15).race().over {
        sofa.runner.draw(&mut frame)?;
        assert!((frame.view().rotation * Vec3::X).x > 0.999 && frame.view().forward().y < -0.9);
        let (car, along) =
            (sofa.car(1), sofa.runner.scene.get::<Progress>("car 1")?.location.along);
        for point in [
            above(car.place, 0.0),
            course.track.road.point(along + 1.2 * car.velocity.length(), 0.0),
        ] {
            let shown = frame.view().project(point).unwrap();
            assert_eq!(shown, shown.clamp(Vec2::ZERO, Vec2::ONE), "{along}");
        }
    }
    Ok(())
}

#[test]
fn a_ghost_takes_its_recorded_time_its_gap_is_right_across_the_line_and_only_a_better_time_replaces_it()
-> Result {
    let folder = tempfile::tempdir().unwrap();
    let trial =
        Plan { mode: Mode::TimeTrial, laps: Some(2), cars: None, ..plan(&[Device::Anything]) };
    let start = |late: u64| {
        let mut sofa = Sofa::racing(&aided(Some(folder.path())), &trial);
        sofa.steps(COUNTDOWN_TICKS + late).runner.input.press(Key::ArrowUp);
        sofa
    };
    let state = |sofa: &Sofa| sofa.runner.scene.get::<TimeTrial>(Race::TAG).unwrap().clone();
    let mut first = start(30);
    assert!(state(&first).best.is_none() && !first.runner.scene.contains(Ghost::TAG));
    let time = first.drive_home().race().standings[0].finish.unwrap();

    // The same drive again is level with its ghost all the way.
    let mut same = start(30);
    let best = state(&same).best.unwrap();
    assert_eq!(best.time(), time);
    while same.steps(1).race().standings[0].finish.is_none() {
        let scene = &same.runner.scene;
        assert!(scene.pose(Ghost::TAG)?.position.distance(scene.pose("car 1")?.position) < 0.2);
        let distance = scene.get::<Progress>("car 1")?.distance;
        let gap = best.gap(distance, race_time(scene.tick())).filter(|_| distance > 0.0);
        assert!(gap.is_none_or(|gap| gap.abs() < 0.05), "{gap:?} at {distance}");
    }
    let splits = state(same.steps(1)).splits;
    assert_eq!((splits.len(), splits[5]), (6, (time, Some(0.0))));

    start(400).drive_home();
    assert_eq!(state(&start(0)).best.unwrap().time(), time);
    let mut quick = start(0);
    let better = quick.drive_home().race().standings[0].finish.unwrap();
    assert!(better < time);
    assert_eq!(state(quick.choose("Race again")).best.unwrap().time(), better);
    let records = game(Some(folder.path())).saves().records().to_vec();
    assert_eq!((records.len(), records[0].seconds), (1, better));
    assert_eq!(records[0].medal, state(&quick).targets.earned(better));
    Ok(())
}

#[test]
fn gold_is_within_a_hard_rivals_reach_and_bronze_is_not_within_an_easy_ones() {
    let medal = |difficulty| {
        let trial = Plan { mode: Mode::TimeTrial, difficulty, players: Vec::new(), ..Plan::new(0) };
        let mut sofa = Sofa::racing(&game(None), &trial);
        let time = sofa.until(|sofa| sofa.race().over).race().standings[0].finish.unwrap();
        sofa.runner.scene.get::<TimeTrial>(Race::TAG).unwrap().targets.earned(time)
    };
    assert_eq!([Difficulty::Hard, Difficulty::Easy].map(medal), [Some(Medal::Gold), None]);
}

#[test]
fn rivals_have_characters_the_duchess_is_steady_firecracker_is_not_and_the_admiral_is_quick_at_home()
 {
    let ranks = |name: &'static str, setting| {
        (0..200).map(move |seed| {
            let mut entries =
                RaceCard { seed, ..RaceCard::default() }.entered(1, 8, setting).entries;
            entries.sort_by(|a, b| b.pace.partial_cmp(&a.pace).unwrap());
            entries.iter().position(|entry| entry.name == name).unwrap()
        })
    };
    assert!(ranks("Duchess", Setting::School).all(|rank| rank <= 2));
    let wild = || ranks("Firecracker", Setting::School);
    assert_eq!((wild().min(), wild().max()), (Some(0), Some(6)));
    let mean = |setting| ranks("Admiral Suds", setting).sum::<usize>() / 200;
    assert!(mean(Setting::Bath) + 2 < mean(Setting::Garden));
}

#[test]
fn asking_for_a_rescue_does_not_lose_a_round() {
    let mut sofa = Sofa::racing(&game(None), &duel());
    assert_eq!(points(&sofa.steps(COUNTDOWN_TICKS + 5).tap(Key::Space).steps(5).race()), [4, 4]);
}

#[test]
fn a_vehicle_of_the_same_name_has_records_of_its_own_and_a_record_outlasts_its_ghost() -> Result {
    let folder = tempfile::tempdir().unwrap();
    let (tuned, saves) = (folder.path().join("tuned.toml"), folder.path().join("saves"));
    std::fs::write(
        &tuned,
        include_str!("../../assets/vehicles/sports.toml").replace("12.5", "19"),
    )?;
    let start = |vehicle: &std::path::Path| {
        let mut trial = Plan { mode: Mode::TimeTrial, laps: Some(1), ..plan(&[Device::Anything]) };
        trial.players[0].vehicle = vehicle.to_owned();
        Sofa::racing(&aided(Some(folder.path())), &trial)
    };
    let time = start("sports".as_ref()).drive_home().race().standings[0].finish;
    assert_eq!(start(&tuned).drive_home().game.saves().records().len(), 2);
    for ghost in saves
        .read_dir()?
        .flatten()
        .filter(|file| file.file_name().to_string_lossy().starts_with("ghost"))
    {
        std::fs::remove_file(ghost.path())?;
    }
    assert_eq!(start("sports".as_ref()).runner.scene.get::<TimeTrial>(Race::TAG)?.record, time);
    Ok(())
}

#[test]
fn on_every_track_no_scenery_hides_the_car_from_either_camera_for_more_than_a_moment() -> Result {
    let (game, mut faults) = (game(None), Vec::new());
    for (track, camera) in
        game.catalogue.tracks().iter().flat_map(|track| {
            [CameraStyle::Chase, CameraStyle::Overhead].map(|camera| (track, camera))
        })
    {
        game.saves().change_settings(Settings { camera, ..Settings::default() });
        let lap =
            Plan { track: track.into(), laps: Some(1), difficulty: Difficulty::Hard, ..plan(&[]) };
        let (mut sofa, mut hidden_for) = (Sofa::racing(&game, &lap), 0);
        while !sofa.steps(6).race().over {
            let scene = &sofa.runner.scene;
            let (origin, car) =
                (scene.pose("camera of car 1")?.position, scene.pose("car 1")?.position);
            let hit = scene.pick(Ray { origin, direction: (car - origin).normalize() });
            let solid = |hit: &RayHit| {
                !scene.get::<MeshComponent>(hit.entity).unwrap().material.is_transparent()
            };
            let swallowed = scene.get::<Progress>("car 1")?.carried > 0.0;
            let hidden =
                hit.filter(|hit| hit.point.distance(car) > 1.0 && solid(hit) && !swallowed);
            hidden_for = hidden.map_or(0, |_| hidden_for + 1);
            faults.extend(
                (hidden_for == 4).then(|| format!("{track}, {camera:?}, step {}", scene.tick())),
            );
        }
    }
    assert_eq!(faults, [""; 0]);
    Ok(())
}
