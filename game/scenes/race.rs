//! A race: the course, the cars and their drivers, the referee, the camera and the HUD.

use crate::rules::{
    COUNTDOWN_TICKS, CarState, Course, Difficulty, Entrant, Livery, MAX_CARS, Progress, Race,
    RacingLine, Track, Vehicle, above,
};
use crate::scripts::{
    AiDriver, CAR_RADIUS, Car, ChaseCamera, Cut, DebugKeys, GameEffects, Hud, KeyDriver, Menu,
    Referee, SeeThrough, place_car,
};
use crate::world;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::seq::SliceRandom;
use std::sync::Arc;

/// How far outside an edited road a car may be and still be put back on it.
const ASTRAY: f32 = 20.0;

#[derive(Clone, Debug)]
pub struct RaceSetup {
    pub track: Track,
    pub vehicle: Vehicle,
    pub effects: GameEffects,
    /// In all, from 1 to [`MAX_CARS`].
    pub cars: usize,
    /// Whether a person drives car 1.
    pub player: bool,
    pub difficulty: Difficulty,
    pub power_ups: bool,
    pub seed: u64,
}

/// The camera follows car 1, which starts at the back.
pub fn race(setup: RaceSetup) -> Result<Scene> {
    let RaceSetup { track, vehicle, effects, cars: count, player, difficulty, power_ups, seed } =
        setup;
    if !(1..=MAX_CARS).contains(&count) {
        return Err(format!("found {count} cars, expected 1 to {MAX_CARS}").into());
    }
    let (course, vehicle) = (Arc::new(Course::new(track)), Arc::new(vehicle));
    let line = Arc::new(RacingLine::new(&course, &vehicle));
    let mut scene = Scene::with_seed(seed);
    world::add_track(&mut scene, &course)?;

    let mut grid: Vec<usize> = (1..=count).rev().collect();
    grid[..count - 1].shuffle(scene.random());
    let mut standings = Vec::new();
    for (slot, number) in grid.into_iter().enumerate() {
        let (livery, human) = (Livery::numbered(number), player && number == 1);
        let car = world::vehicles::add_car(&mut scene, &course, &vehicle, &effects, livery, slot)?;
        standings.push(Entrant::new(
            car,
            if human { "Player" } else { "Rival" },
            number,
            livery.paint,
            human,
        ));
    }
    let cars: Arc<[Entity]> = standings.iter().map(|entrant| entrant.car).collect();

    // Paces are spread evenly and dealt at random, so the field strings out and there is overtaking to do.
    let [slowest, quickest] = difficulty.pace();
    let mut paces: Vec<f32> =
        (0..count).map(|i| quickest.lerp(slowest, i as f32 / (MAX_CARS - 1) as f32)).collect();
    paces.shuffle(scene.random());
    for (entrant, pace) in standings.iter().zip(paces) {
        let chauffeur = AiDriver::new(&course, &line, &vehicle, &cars, pace);
        if entrant.human {
            scene.add_script(entrant.car, KeyDriver { chauffeur })?;
        } else {
            scene.add_script(entrant.car, chauffeur)?;
        }
    }
    if power_ups {
        world::power_ups::add(&mut scene, &course, &standings, &effects, difficulty)?;
    }
    // After every driver, so that a command takes effect in the step that gave it.
    cars.iter()
        .try_for_each(|&car| scene.add_script(car, Car::new(&course, &vehicle, COUNTDOWN_TICKS)))?;

    let (officials, followed) = (scene.create_entity(Race::TAG)?, cars[count - 1]);
    scene.insert(officials, Race { laps: course.track.laps, standings, over: false })?;
    scene.add_script(officials, Referee { course: course.clone(), cars: cars.clone() })?;
    crate::scripts::sounds::add_race(&mut scene, &course, &cars, &[followed])?;
    let camera = scene.create_entity("camera")?;
    scene.insert(camera, ChaseCamera::lens())?;
    scene.add_script(camera, ChaseCamera::new(&course, followed))?;
    scene.add_script(camera, SeeThrough { cars })?;
    scene.add_script(camera, Hud::new(&course, followed))?;
    scene.add_script(camera, Menu::default())?;
    scene.add_script(camera, DebugKeys)?;
    Ok(scene)
}

/// Puts the cars of a race that has just started where those of `old` are, so that an edit shows on the spot.
///
/// A car whose place is no longer free road is put on the nearest, or else stays on the grid. Laps and times start afresh.
pub fn carry_on_racing(old: &Scene, new: &mut Scene) -> Result {
    let wait = old.tick().min(COUNTDOWN_TICKS);
    (0..wait).try_for_each(|_| new.on_update(&InputHandler::default()))?;
    new.set_paused(old.is_paused());
    if wait < COUNTDOWN_TICKS || Race::of(old)?.shows_results() {
        return Ok(());
    }
    let course = new.script::<Referee>(Race::TAG)?.course.clone();
    let road = &course.track.road;
    for (car, state) in old.query::<&CarState>() {
        let found = road.nearest(state.place, road.half_width + ASTRAY);
        // A car that has not yet crossed the line would be a whole lap ahead.
        let Some(found) =
            found.filter(|_| old.get::<Progress>(car).is_ok_and(|it| it.distance > 0.0))
        else {
            continue;
        };
        let kept = found.offset.abs() <= road.half_width
            && !course.is_in_the_way(state.place, found.along, 0.6);
        let lane =
            || course.lanes(found.along).next().map(|offset| road.place(found.along, offset));
        let Some(place) = kept.then_some(state.place).or_else(lane) else { continue };
        let (car, height) =
            (new.get_entity_by_tag(old.tag(car)?.as_str())?, old.pose(car)?.position.y);
        place_car(new, car, place, state.heading, (height - CAR_RADIUS).max(0.0))?;
        new.motion(car)?.set_velocity(above(state.velocity, 0.0))?;
        new.insert(car, Progress::part_way(&course, found))?;
    }
    new.broadcast(Cut);
    Ok(())
}
