//! The built-in tracks: every vehicle can race each, and harder rivals are quicker on each.

use super::paddock::{Field, Heat, KIDNEY, setup};
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::rules::{
    CarState, Course, Difficulty, Entrant, Location, Progress, Race, RacingLine, Setting, Track,
    Trouble, Vehicle,
};
use micro_machines::scripts::{DROP, place_on_road};
use mm3d_engine::prelude::*;
use std::collections::BTreeMap;

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

fn tracks() -> Vec<Track> {
    let catalogue = Catalogue::default();
    catalogue.tracks().iter().map(|name| catalogue.track(name).unwrap()).collect()
}

fn vehicles() -> Vec<Vehicle> {
    let catalogue = Catalogue::default();
    catalogue.vehicles().iter().map(|name| catalogue.vehicle(name).unwrap()).collect()
}

/// How a field of eight rivals did.
struct Trial {
    laps: u32,
    results: Vec<Entrant>,
    /// Why each car that was put back was, and where it was then.
    troubles: Vec<(Trouble, Vec2)>,
    /// How many times a car took a short cut.
    cuts: usize,
}

impl Trial {
    fn run(track: &Track, vehicle: &Vehicle, difficulty: Difficulty, laps: u32) -> Self {
        let track = Track { laps, ..track.clone() };
        let mut heat = Heat::new(Field { vehicle: vehicle.clone(), difficulty, ..setup(track, 1) });
        let (mut troubles, mut cutting, mut cuts) = (Vec::new(), Vec::new(), 0);
        heat.until(|heat| {
            let scene = &heat.runner.scene;
            for (car, (progress, state)) in scene.query::<(&Progress, &CarState)>() {
                troubles.extend(
                    progress.trouble.filter(|it| it.1 == 0.0).map(|it| (it.0, state.place)),
                );
                let lap = (car, progress.lap_ends.len(), progress.cut.map(|cut| cut.0));
                if progress.cut.is_some() && !cutting.contains(&lap) {
                    cutting.push(lap);
                    cuts += 1;
                }
            }
            Race::of(scene).unwrap().over
        });
        Self { laps, results: heat.race().standings.to_vec(), troubles, cuts }
    }

    fn finishes(&self) -> impl Iterator<Item = f32> {
        self.results.iter().filter_map(|entrant| entrant.finish)
    }

    fn mean_lap(&self) -> f32 {
        self.finishes().sum::<f32>() / (self.finishes().count() as u32 * self.laps) as f32
    }

    fn respawns_per_car_per_lap(&self) -> f32 {
        let respawns: u32 = self.results.iter().map(|entrant| entrant.respawns).sum();
        respawns as f32 / (self.results.len() as u32 * self.laps) as f32
    }

    fn passes(&self) -> bool {
        self.finishes().count() == self.results.len() && self.respawns_per_car_per_lap() < 1.0
    }
}

/// The faults of one vehicle on one track, at each difficulty.
fn faults(track: &Track, vehicle: &Vehicle, laps: u32) -> Vec<String> {
    let trials = DIFFICULTIES.map(|difficulty| Trial::run(track, vehicle, difficulty, laps));
    let (name, times) =
        (format!("{}, {}", track.name, vehicle.name), trials.each_ref().map(Trial::mean_lap));
    let failed = DIFFICULTIES.iter().zip(&trials).filter(|(_, trial)| !trial.passes());
    let mut faults: Vec<String> = failed
        .map(|(level, trial)| {
            format!(
                "{name}, {level:?}: {} finished; {:?}",
                trial.finishes().count(),
                trial.troubles
            )
        })
        .collect();
    if !(times[0] > times[1] && times[1] > times[2]) {
        faults.push(format!("{name}: laps from easy to hard take {times:?}"));
    }
    faults
}

#[test]
fn on_each_track_eight_rivals_finish_a_lap_with_few_respawns_and_harder_ones_are_quicker() {
    let (tracks, vehicles) = (tracks(), vehicles());
    let pairs = tracks.iter().zip(vehicles.iter().cycle());
    let faults: Vec<String> =
        pairs.flat_map(|(track, vehicle)| faults(track, vehicle, 1)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "runs 312 races"]
fn on_every_track_in_every_vehicle_eight_rivals_finish_with_few_respawns_and_harder_ones_are_quicker()
 {
    let (tracks, vehicles) = (tracks(), vehicles());
    let pairs =
        tracks.iter().flat_map(|track| vehicles.iter().map(move |vehicle| (track, vehicle)));
    let faults: Vec<String> =
        pairs.flat_map(|(track, vehicle)| faults(track, vehicle, track.laps)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_four_line_track_can_be_raced_in_every_setting() {
    for (name, _) in Setting::NAMES {
        let track = read_track(&KIDNEY.replace("breakfast", name)).unwrap();
        assert!(Trial::run(&track, &vehicles()[0], Difficulty::Normal, 1).passes(), "{name}");
    }
}

#[test]
fn every_vehicle_clears_every_jump_from_rest_at_the_place_where_it_would_be_put_back() -> Result {
    for track in tracks() {
        let (course, road) = (Course::new(track.clone()), &track.road);
        let alongs = (0..road.length as u32).map(|along| along as f32);
        let lips =
            alongs.filter(|&it| road.has_jump(it..it) && !road.has_jump(it - 25.0..it - 1.5));
        for (lip, vehicle) in lips.flat_map(|lip| vehicles().into_iter().map(move |it| (lip, it))) {
            let name = format!("{}, {}, at {lip}", track.name, vehicle.name);
            let mut heat = Heat::new(Field {
                cars: 1,
                vehicle,
                difficulty: Difficulty::Easy,
                ..setup(track.clone(), 0)
            });
            heat.runner.steps(micro_machines::rules::COUNTDOWN_TICKS)?;
            let start = Location { along: lip - course.way_back_to_safety(lip), offset: 0.0 };
            place_on_road(&mut heat.runner.scene, heat.car, road, start, DROP)?;
            heat.runner.scene.insert(heat.car, Progress::part_way(&course, start))?;
            heat.until(|heat| {
                heat.progress().trouble.is_some()
                    || heat.progress().distance > f64::from(lip) + 30.0
            });
            assert_eq!(heat.progress().trouble, None, "{name}");
        }
    }
    Ok(())
}

#[test]
fn on_every_track_eight_cars_restart_apart_on_firm_road_and_out_of_every_hazards_reach() {
    for course in tracks().into_iter().map(Course::new) {
        let Track { name, road, hazards, .. } = &course.track;
        for from in (0..road.length as u32).step_by(3).map(|along| along as f32) {
            let places = course.restart_places(from, 8);
            let points: Vec<Vec3> =
                places.iter().map(|it| road.point(it.along, it.offset)).collect();
            assert_eq!(places.len(), 8);
            for (i, (&at, point)) in places.iter().zip(&points).enumerate() {
                let calm = hazards
                    .iter()
                    .all(|it| !it.is_level_with(point.y) || !it.needs_room(point.xz(), -1.0));
                assert!(
                    at.along <= from
                        && road.outside(at) < -0.3
                        && !road.has_jump(at.along..at.along + 15.0)
                        && calm
                        && points[..i].iter().all(|other| other.distance(*point) > 0.7),
                    "{name}, from {from}: {at:?}"
                );
            }
        }
    }
}

/// `TRACK` is a name or a path. `VEHICLE`, if it is set, is the only one raced.
#[test]
#[ignore = "a report for a track's author"]
fn report() -> Result {
    let catalogue = Catalogue { data_dir: None, assets_dir: Some("assets".into()) };
    let track = catalogue.track(std::env::var("TRACK").unwrap_or(Catalogue::FIRST_TRACK.into()))?;
    let course = Course::new(track.clone());
    let longest = (0..track.road.length as u32)
        .map(|it| course.way_back_to_safety(it as f32))
        .fold(0.0, f32::max);
    println!(
        "{}: {:.0} lengths; a respawn goes back {longest:.0} at most",
        track.name, track.road.length
    );
    println!(
        "Mean lap, finishers, respawns per car per lap and short cuts taken, from easy to hard:"
    );
    let (mut troubles, mut passed) = (BTreeMap::new(), true);
    for name in std::env::var("VEHICLE").map_or(catalogue.vehicles(), |name| vec![name]) {
        let vehicle = catalogue.vehicle(&name)?;
        print!("{name:10}");
        for trial in DIFFICULTIES.map(|difficulty| Trial::run(&track, &vehicle, difficulty, 2)) {
            let (lap, respawns) = (trial.mean_lap(), trial.respawns_per_car_per_lap());
            print!(" | {lap:5.1} s {}/8 {respawns:4.2} {:2}", trial.finishes().count(), trial.cuts);
            passed &= trial.passes();
            for (trouble, place) in trial.troubles {
                let near = ((place / 5.0).round() * 5.0).as_ivec2().to_array();
                *troubles.entry((near, format!("{trouble:?}"))).or_insert(0) += 1;
            }
        }
        let line = RacingLine::new(&course, &vehicle);
        let savings: Vec<f32> = (0..track.short_cuts.len()).map(|cut| line.saving(cut)).collect();
        println!(" | short cuts save {savings:.1?} s");
    }
    troubles
        .iter()
        .for_each(|((place, trouble), count)| println!("{count:4} {trouble} near {place:?}"));
    assert!(passed, "not every field finished with under one respawn per car per lap");
    Ok(())
}
