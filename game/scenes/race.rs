//! A race as it is simulated: the course, the cars, their drivers and the officials. Nobody is watching yet.

use crate::formats::{Programme, Replay};
use crate::rules::{
    COUNTDOWN_TICKS, CarState, Course, Difficulty, Elimination, Entrant, Entry, Livery, Mode,
    PerCar, Progress, Race, RaceCard, RacingLine, Targets, Track, Vehicle, above,
};
use crate::scripts::{
    AiDriver, CAR_RADIUS, Car, Cut, GameEffects, Hands, Marshal, Pilot, Projectionist, Recorder,
    Recording, Referee, SharedCamera, Venue, place_car, place_on_road,
};
use crate::world;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// How far outside an edited road a car may be and still be put back on it.
const ASTRAY: f32 = 20.0;
/// The pace of the driver who advises a person's steering aid, and takes the car on after the finish.
const CHAUFFEUR: f32 = 0.72;

#[derive(Clone, Debug)]
pub struct RaceSetup {
    pub track: Track,
    pub vehicles: Vec<Vehicle>,
    pub card: RaceCard,
    pub effects: GameEffects,
    /// Each person's, by their car's number.
    pub hands: Vec<Hands>,
    pub colour_blind: bool,
}

impl RaceSetup {
    /// With nobody's hands on it yet.
    pub fn new(programme: &Programme, effects: &GameEffects) -> Self {
        Self {
            track: programme.track.value.clone(),
            vehicles: programme.vehicles.iter().map(|vehicle| vehicle.value.clone()).collect(),
            card: programme.card.clone(),
            effects: effects.clone(),
            hands: Vec::new(),
            colour_blind: false,
        }
    }

    /// The course, with the cars on the grid. `direct` adds what moves them, and is given them in the card's order.
    fn stage(
        self,
        direct: impl FnOnce(&mut Scene, &Venue, &[Entrant], &[Arc<Vehicle>]) -> Result,
    ) -> Result<Scene> {
        let Self { track, vehicles, card, effects, colour_blind, .. } = self;
        card.check(vehicles.len())?;
        let course = Arc::new(Course::new(track));
        let vehicles: Vec<Arc<Vehicle>> = vehicles.into_iter().map(Arc::new).collect();
        let mut scene = Scene::with_seed(card.seed);
        world::add_track(&mut scene, &course)?;

        let mut standings = PerCar::new();
        for (slot, entry) in card.entries.iter().enumerate() {
            let (vehicle, livery) =
                (&vehicles[entry.vehicle], Livery::new(entry.number, colour_blind));
            let car =
                world::vehicles::add_car(&mut scene, &course, vehicle, &effects, livery, slot)?;
            standings.push(Entrant::new(car, entry, livery));
        }
        let mut numbered = standings.clone();
        numbered.sort_by_key(|entrant| entrant.number);
        let venue = Venue { course, cars: numbered.iter().map(|entrant| entrant.car).collect() };
        let (officials, mode, laps) = (scene.create_entity(Race::TAG)?, card.mode, card.laps);
        scene.insert(officials, Race { mode, laps, standings: standings.clone(), over: false })?;
        scene.insert(officials, venue.clone())?;
        scene.insert(officials, Recording::default())?;
        if mode == Mode::Elimination {
            scene.insert(officials, Elimination::default())?;
        }

        direct(&mut scene, &venue, &standings, &vehicles)?;
        // After every driver, so that a command takes effect in the step that gave it.
        for (entrant, entry) in standings.iter().zip(&card.entries) {
            let car = Car::new(&venue.course, &vehicles[entry.vehicle], COUNTDOWN_TICKS);
            scene.add_script(entrant.car, car)?;
        }
        Ok(scene)
    }
}

pub fn race(setup: RaceSetup) -> Result<Scene> {
    let (card, hands, effects) = (setup.card.clone(), setup.hands.clone(), setup.effects.clone());
    setup.stage(|scene, venue @ Venue { course, cars }, entrants, vehicles| {
        let mut lines = vec![None; vehicles.len()];
        for (entrant, &Entry { number, vehicle, pace, .. }) in entrants.iter().zip(&card.entries) {
            let line = lines[vehicle]
                .get_or_insert_with(|| Arc::new(RacingLine::new(course, &vehicles[vehicle])));
            let driver =
                AiDriver::new(course, line, &vehicles[vehicle], cars, pace.unwrap_or(CHAUFFEUR));
            scene.add_script(entrant.car, driver)?;
            if entrant.human {
                let hands = hands.get(number - 1).ok_or(format!("nobody drives car {number}"))?;
                let pilot = Pilot { course: course.clone(), hands: hands.clone(), number };
                scene.add_script(entrant.car, pilot)?;
            }
        }
        if card.power_ups {
            world::power_ups::add(scene, course, entrants, &effects, card.difficulty)?;
        }
        if card.mode == Mode::Elimination {
            // Side by side, and people in front.
            for (entrant, at) in entrants.iter().rev().zip(course.restart_places(-1.8, cars.len()))
            {
                place_on_road(scene, entrant.car, &course.track.road, at, 0.0)?;
                scene.insert(entrant.car, Progress::new(at))?;
            }
            scene.add_script(Race::TAG, Marshal::new(venue))?;
            SharedCamera::add(scene, venue)?;
        } else {
            scene.add_script(Race::TAG, Referee(venue.clone()))?;
        }
        scene.add_script(Race::TAG, Recorder(venue.clone()))
    })
}

/// A replay's race, moved by its film and not by its drivers.
pub fn filmed_race(setup: RaceSetup, replay: &Replay) -> Result<Scene> {
    let end = Recording { ticks: replay.ticks, hash: replay.hash, ..Recording::default() };
    setup.stage(|scene, venue, _, _| {
        let (cars, end) = (replay.cars.as_slice().into(), (end, replay.over));
        scene.add_script(Race::TAG, Projectionist { venue: venue.clone(), cars, end })?;
        if scene.has::<Elimination>(Race::TAG) { SharedCamera::add(scene, venue) } else { Ok(()) }
    })
}

/// Has the quickest rival drive the time trial of `setup`, alone and in its first vehicle.
pub fn targets(setup: &RaceSetup) -> Result<Targets> {
    let laps = setup.card.laps;
    let card = RaceCard { laps: laps.min(2), difficulty: Difficulty::Hard, ..RaceCard::default() };
    let card = card.entered(0, 1, setup.track.setting);
    let mut scene = race(RaceSetup { card, ..setup.clone() })?;
    while !Race::of(&scene)?.over {
        scene.on_update(&InputHandler::default())?;
    }
    let progress = scene.get::<Progress>(Venue::of(&scene)?.cars[0])?;
    // Every lap after the first is a flying one. Where no rival gets round, any time earns a medal.
    let flying = progress.lap_times().nth(1).unwrap_or(0.0) * (laps - 1) as f32;
    Ok(Targets(progress.lap_ends.first().map_or(3600.0, |first| first + flying)))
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
    new.get_mut::<Recording>(Race::TAG)?.edited = true;
    let Venue { course, cars } = Venue::of(new)?;
    let road = &course.track.road;
    for (&before, &car) in Venue::of(old)?.cars.iter().zip(cars.iter()) {
        let state = *old.get::<CarState>(before)?;
        let found = road.nearest(state.place, road.half_width + ASTRAY);
        // A car that has not yet crossed the line would be a whole lap ahead.
        let Some(found) =
            found.filter(|_| old.get::<Progress>(before).is_ok_and(|it| it.distance > 0.0))
        else {
            continue;
        };
        let kept = found.offset.abs() <= road.half_width
            && !course.is_in_the_way(state.place, found.along, 0.6);
        let lane =
            || course.lanes(found.along).next().map(|offset| road.place(found.along, offset));
        let Some(place) = kept.then_some(state.place).or_else(lane) else { continue };
        let height = old.pose(before)?.position.y.max(road.point(found.along, 0.0).y + CAR_RADIUS);
        place_car(new, car, place, state.heading, height - CAR_RADIUS)?;
        new.motion(car)?.set_velocity(above(state.velocity, 0.0))?;
        new.insert(car, Progress::part_way(&course, found))?;
    }
    new.broadcast(Cut);
    Ok(())
}
