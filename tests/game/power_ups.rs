//! The power-ups and the tank's gun.

use super::paddock::{Field, Heat, breakfast, oval, setup};
use crate::pictures::{difference, offscreen};
use micro_machines::controls::Command;
use micro_machines::formats::Catalogue;
use micro_machines::rules::power_ups::{Kit, PowerUp, parcels};
use micro_machines::rules::{
    COUNTDOWN_TICKS, CarState, Course, Difficulty, Out, Progress, Race, Road, Track,
};
use micro_machines::scripts::power_ups::{Gunner, Item, Struck, Taken, Weapons, clear, draw_held};
use micro_machines::scripts::style::Pen;
use micro_machines::scripts::{AiDriver, place_on_road};
use mm3d_engine::prelude::*;

const ALL: [PowerUp; 6] = [
    PowerUp::Turbo,
    PowerUp::Mallet,
    PowerUp::Mine,
    PowerUp::Missile,
    PowerUp::Oil,
    PowerUp::Shield,
];

/// Who has hit its car so far.
#[derive(Clone, Default)]
struct Hits(Vec<Entity>);

impl Script for Hits {
    fn on_message(&mut self, _: &mut Context, message: &Message) -> Result {
        self.0.extend(message.get().map(|Struck { by }| *by));
        Ok(())
    }
}

fn armed(track: Track, vehicle: &str) -> Field {
    let vehicle = Catalogue::default().vehicle(vehicle).unwrap();
    Field { power_ups: true, vehicle, ..setup(track, 0) }
}

/// Two cars on the oval that do only as they are told, with the parcels out of their way.
struct Range {
    heat: Heat,
    course: Course,
    cars: [Entity; 2],
}

impl Range {
    /// Each starts in the middle of the road, so far along it.
    fn new(vehicle: &str, starts: [f32; 2]) -> Result<Self> {
        let mut heat = Heat::new(Field { cars: 2, ..armed(oval(""), vehicle) });
        heat.runner.steps(COUNTDOWN_TICKS)?;
        let (scene, course) = (&mut heat.runner.scene, Course::new(oval("")));
        let cars = [scene.get_entity_by_tag("car 1")?, scene.get_entity_by_tag("car 2")?];
        scene.query_mut::<&mut Taken>()?.for_each(|(_, taken)| taken.0 = 1e3);
        for (car, along) in cars.into_iter().zip(starts) {
            scene.remove_script::<AiDriver>(car)?;
            scene.remove_script::<Gunner>(car)?;
            scene.add_script(car, Hits::default())?;
            let road: &Road = &course.track.road;
            let at = road.locate(road.place(along, 0.0), along);
            place_on_road(scene, car, road, at, 0.0)?;
            scene.insert(car, Progress::part_way(&course, at))?;
            scene.insert(car, Command::default())?;
        }
        Ok(Self { heat, course, cars })
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.heat.runner.scene
    }

    fn kit(&mut self, car: usize) -> &mut Kit {
        self.heat.runner.scene.get_mut(self.cars[car]).unwrap()
    }

    fn command(&mut self, car: usize) -> &mut Command {
        self.heat.runner.scene.get_mut(self.cars[car]).unwrap()
    }

    fn wait(&mut self, seconds: f32) -> Result {
        self.heat.runner.steps((seconds * 60.0) as u64)
    }

    /// Taps fire, holding `held`.
    fn fire(&mut self, car: usize, held: Option<PowerUp>) -> Result {
        self.kit(car).held = held;
        for pressed in [true, false] {
            self.command(car).fire = pressed;
            self.heat.runner.step()?;
        }
        Ok(())
    }

    fn hits(&self, car: usize) -> &[Entity] {
        &self.heat.runner.scene.script::<Hits>(self.cars[car]).unwrap().0
    }

    fn items_out(&mut self) -> usize {
        self.scene().query::<&Pool<Item>>().map(|(_, pool)| pool.in_use().len()).sum()
    }
}

/// Car 1 drives flat out down the straight, and `meddle` is called as it reaches speed. Gives the time to its end.
fn timed_run(meddle: impl FnOnce(&mut Range) -> Result) -> Result<(f32, Range)> {
    let mut range = Range::new("sports", [0.0, 150.0])?;
    *range.command(0) = Command::new(1.0, 0.0);
    range.heat.until(|heat| heat.state().place.x > 18.0);
    meddle(&mut range)?;
    range.heat.until(|heat| heat.state().place.x > 72.0);
    Ok((range.scene().time(), range))
}

/// Has car 2 use a power-up on car 1, and then takes it out of the way.
fn attack(range: &mut Range, power_up: PowerUp) -> Result {
    let (lead, offset) = match power_up {
        PowerUp::Mallet => (1.5, 1.0),
        PowerUp::Missile => (-6.0, 2.0),
        _ => (14.0, 0.0),
    };
    let (me, attacker) = (range.heat.state(), range.cars[1]);
    let (course, scene) = (&range.course, &mut range.heat.runner.scene);
    let road = &course.track.road;
    let at = road.locate(me.place + vec2(lead, offset), me.place.x + lead);
    place_on_road(scene, attacker, road, at, 0.0)?;
    scene.insert(attacker, Progress::part_way(course, at))?;
    range.fire(1, Some(power_up))?;
    range.wait(0.4)?;
    range.scene().transform(attacker)?.translate(Vec3::Z * 3.0).teleport();
    Ok(())
}

#[test]
fn every_hit_costs_about_a_second_says_who_did_it_and_leaves_the_car_pointing_the_same_way()
-> Result {
    let (clean, _) = timed_run(|_| Ok(()))?;
    for power_up in [PowerUp::Mallet, PowerUp::Mine, PowerUp::Missile, PowerUp::Oil] {
        let (time, range) = timed_run(|range| attack(range, power_up))?;
        println!("{power_up:?} costs {:.2} s", time - clean);
        assert_eq!(range.hits(0), [range.cars[1]], "{power_up:?}");
        assert!((0.6..1.3).contains(&(time - clean)), "{power_up:?}: {}", time - clean);
        assert!(range.heat.state().heading.x > 0.99 && range.heat.progress().respawns == 0);
    }
    Ok(())
}

#[test]
fn a_turbo_gains_time_and_a_shield_loses_none() -> Result {
    let (clean, _) = timed_run(|_| Ok(()))?;
    let (boosted, _) = timed_run(|range| range.fire(0, Some(PowerUp::Turbo)))?;
    println!("Turbo gains {:.2} s", clean - boosted);
    assert!((0.6..1.2).contains(&(clean - boosted)), "{}", clean - boosted);
    for power_up in [PowerUp::Mallet, PowerUp::Mine, PowerUp::Missile, PowerUp::Oil] {
        let (time, range) =
            timed_run(|range| range.fire(0, Some(PowerUp::Shield)).and(attack(range, power_up)))?;
        assert!(range.hits(0).is_empty() && time == clean, "{power_up:?}");
    }
    Ok(())
}

#[test]
fn a_car_that_has_just_been_hit_cannot_be_hit_again_for_a_moment() -> Result {
    let mut range = Range::new("sports", [10.0, 16.0])?;
    for (pause, hits) in [(0.8, 1), (2.0, 1), (0.8, 2)] {
        range.fire(0, Some(PowerUp::Missile))?;
        range.wait(pause)?;
        assert_eq!((range.hits(1).len(), range.items_out()), (hits, 0));
    }
    Ok(())
}

#[test]
fn a_missile_follows_the_road_round_a_bend_but_never_to_a_car_that_is_out() -> Result {
    for out in [false, true] {
        let mut range = Range::new("sports", [76.0, 112.0])?;
        if out {
            let car = range.cars[1];
            range.scene().insert(car, Out)?;
        }
        range.fire(0, Some(PowerUp::Missile))?;
        range.wait(4.0)?;
        assert_eq!((range.hits(1).len(), range.items_out()), (usize::from(!out), 0));
    }
    Ok(())
}

#[test]
fn only_a_loaded_tank_fires_and_its_turret_finds_the_car_ahead() -> Result {
    for (vehicle, hits) in [("sports", 0), ("tank", 1)] {
        let mut range = Range::new(vehicle, [10.0, 16.0])?;
        let target = range.cars[1];
        range.scene().transform(target)?.translate(Vec3::Z * 2.0).teleport();
        range.fire(0, None)?;
        assert_eq!(range.items_out(), 0, "it starts unloaded");
        range.wait(6.0)?;
        range.fire(0, None)?;
        range.fire(0, None)?;
        assert_eq!(range.items_out(), hits, "one shell for each reload");
        range.wait(1.0)?;
        assert_eq!(range.hits(1).len(), hits);
    }
    Ok(())
}

#[test]
fn laying_more_mines_than_there_are_takes_up_the_oldest_and_clearing_takes_everything() -> Result {
    let mut range = Range::new("sports", [10.0, 40.0])?;
    (0..25).try_for_each(|_| range.fire(0, Some(PowerUp::Mine)))?;
    assert_eq!(range.items_out(), 10);
    ALL.into_iter().try_for_each(|power_up| range.fire(0, Some(power_up)))?;
    range.kit(0).held = Some(PowerUp::Oil);
    let pools = range.scene().query::<&Pool<Item>>();
    let items: Vec<Item> = pools.flat_map(|(_, pool)| pool.in_use().to_vec()).collect();
    assert_eq!(items.len(), 12);

    clear(range.scene())?;
    assert_eq!((*range.kit(0), range.items_out()), (Kit::default(), 0));
    assert_eq!(range.heat.state().boosted, 0.0);
    let scene = range.scene();
    assert!(items.iter().all(|item| scene.pose(item.entity).unwrap().position.y < -100.0));
    assert!(scene.query::<&Taken>().all(|(_, taken)| taken.0 == 0.0));
    Ok(())
}

#[test]
fn a_parcel_fills_only_empty_hands_and_comes_back() -> Result {
    for held in [None, Some(PowerUp::Oil)] {
        let mut range = Range::new("sports", [2.0, 150.0])?;
        clear(range.scene())?;
        (range.kit(0).held, *range.command(0)) = (held, Command::new(1.0, 0.0));
        let row = parcels(&range.course)[0].along;
        let taken = |scene: &Scene| scene.query::<&Taken>().filter(|(_, it)| it.0 > 0.0).count();
        range.heat.until(|heat| heat.progress().location.along > row + 1.0);
        assert!(range.kit(0).held.is_some());
        assert_eq!(taken(range.scene()), usize::from(held.is_none()));
        range.wait(1.5)?;
        assert_eq!(taken(range.scene()), 0);
    }
    Ok(())
}

#[test]
fn those_behind_get_more_of_what_catches_up() {
    let share = |behind, wanted: &[PowerUp]| {
        (0..100)
            .filter(|&roll| wanted.contains(&PowerUp::drawn(behind, (roll as f32 + 0.5) / 100.0)))
            .count()
    };
    let catching_up =
        [0.0, 0.5, 1.0].map(|behind| share(behind, &[PowerUp::Turbo, PowerUp::Missile]));
    assert!(catching_up[0] < 10 && catching_up.is_sorted() && catching_up[2] > 70);
    assert!(ALL.iter().all(|&power_up| share(0.5, &[power_up]) > 10));
}

#[test]
fn every_track_has_rows_of_parcels_on_solid_road() -> Result {
    let catalogue = Catalogue::default();
    for name in catalogue.tracks() {
        let course = std::sync::Arc::new(Course::new(catalogue.track(&name)?));
        let mut scene = Scene::new();
        micro_machines::world::add_track(&mut scene, &course)?;
        scene.on_update(&InputHandler::default())?;
        let places = parcels(&course);
        assert!(places.len() >= 6, "{name} has {}", places.len());
        for place in places {
            let spot = course.track.road.point(place.along, place.offset);
            let ground = scene.cast_ray(spot + Vec3::Y * 0.6, Vec3::NEG_Y, |_, _| true)?;
            assert!(
                ground.is_some_and(|hit| (hit.point.y - spot.y).abs() < 0.2),
                "{name}: {place:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_hard_rival_swerves_round_a_mine_that_an_easy_one_drives_into() -> Result {
    for (difficulty, hits) in [(Difficulty::Easy, 1), (Difficulty::Hard, 0)] {
        let mut heat = Heat::new(Field { cars: 1, difficulty, ..armed(oval(""), "sports") });
        heat.runner.scene.query_mut::<&mut Taken>()?.for_each(|(_, taken)| taken.0 = 1e3);
        heat.runner.scene.add_script(heat.car, Hits::default())?;
        heat.until(|heat| heat.state().place.x > 30.0);
        let me = heat.state();
        let spot = me.place + me.velocity.normalize() * 6.0;
        let mine = heat.runner.scene.get_mut::<Pool<Item>>("mines")?.take().ok_or("no mine")?;
        (mine.position, mine.along, mine.age) = (vec3(spot.x, 0.0, spot.y), spot.x, 1.0);
        heat.until(|heat| heat.state().place.x > 45.0);
        assert_eq!(heat.runner.scene.script::<Hits>(heat.car)?.0.len(), hits, "{difficulty:?}");
    }
    Ok(())
}

/// Runs a race of rivals to its end, and gives what they used and the number of hits.
fn battle(vehicle: &str, difficulty: Difficulty) -> Result<(Vec<PowerUp>, usize)> {
    let mut heat = Heat::new(Field { difficulty, ..armed(breakfast(), vehicle) });
    let cars: Vec<Entity> = heat.race().standings.iter().map(|entrant| entrant.car).collect();
    cars.iter().try_for_each(|&car| heat.runner.scene.add_script(car, Hits::default()))?;
    let (mut held, mut used) = (vec![None; cars.len()], Vec::new());
    heat.until(|heat| {
        for (held, &car) in held.iter_mut().zip(&cars) {
            let now = heat.runner.scene.get::<Kit>(car).unwrap().held;
            used.extend(std::mem::replace(held, now).filter(|_| now.is_none()));
        }
        Race::of(&heat.runner.scene).unwrap().over
    });
    let race = heat.race();
    assert!(race.standings.iter().all(|it| it.finish.is_some() && it.respawns < race.laps));
    let hits = cars.iter().map(|&car| heat.runner.scene.script::<Hits>(car).unwrap().0.len()).sum();
    let seconds = heat.runner.scene.time();
    println!("{vehicle}, {difficulty:?}: {} used and {hits} hits in {seconds:.0} s", used.len());
    Ok((used, hits))
}

#[test]
fn rivals_use_all_six_hit_more_on_hard_than_on_easy_and_still_all_finish() -> Result {
    let (used, hard) = battle("sports", Difficulty::Hard)?;
    assert!(ALL.iter().all(|power_up| used.contains(power_up)), "{used:?}");
    assert!(battle("sports", Difficulty::Easy)?.1 < hard);
    assert!(battle("tank", Difficulty::Hard)?.1 > hard);
    Ok(())
}

#[test]
fn a_snapshot_taken_in_a_battle_plays_on_the_same() -> Result {
    let mut heat = Heat::new(Field { difficulty: Difficulty::Hard, ..armed(breakfast(), "tank") });
    heat.until(|heat| {
        heat.runner.scene.query::<&Pool<Item>>().filter(|(_, it)| !it.in_use().is_empty()).count()
            > 1
    });
    let mut copy = Runner::new(heat.runner.scene.snapshot()?)?;
    let cars: Vec<Entity> = heat.race().standings.iter().map(|entrant| entrant.car).collect();
    let later = |runner: &mut Runner| -> Result<Vec<(CarState, Kit)>> {
        runner.steps(400)?;
        cars.iter().map(|&car| Ok((*runner.scene.get(car)?, *runner.scene.get(car)?))).collect()
    };
    assert_eq!(later(&mut heat.runner)?, later(&mut copy)?);
    Ok(())
}

#[test]
fn each_power_up_and_the_gun_have_their_own_icon_and_with_none_on_nothing_is_drawn() -> Result {
    #[derive(Clone)]
    struct Corner;
    impl Script for Corner {
        fn on_draw(&self, painter: &mut Painter) -> Result {
            let mut pen = Pen::at(painter.canvas, Vec2::splat(0.5));
            draw_held(&mut pen, painter.scene, painter.entity, Vec2::ZERO, 340.0);
            Ok(())
        }
    }
    let Some(mut offscreen) = offscreen(112, 72) else { return Ok(()) };
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    scene.insert(car, CameraComponent::perspective(50.0))?;
    let mut pictures = vec![offscreen.picture(&scene)?];
    scene.add_script(car, Corner)?;
    scene.on_update(&InputHandler::default())?;
    assert_eq!(difference(&pictures[0], &offscreen.picture(&scene)?), 0.0);
    let holding = ALL.map(|power_up| Kit { held: Some(power_up), ..Kit::default() });
    for kit in holding.into_iter().chain([Kit::new(Some(4.0)), Kit::default()]) {
        scene.insert(car, kit)?;
        let picture = offscreen.picture(&scene)?;
        assert!(pictures.iter().all(|other| difference(other, &picture) > 0.01), "{kit:?}");
        pictures.push(picture);
    }
    Ok(())
}

#[test]
fn parcels_and_whatever_is_flying_or_lying_allocate_nothing_from_step_to_step() -> Result {
    let allocations = |busy: bool| -> Result<u64> {
        let mut range = Range::new("tank", [10.0, 150.0])?;
        for held in [PowerUp::Mine, PowerUp::Oil, PowerUp::Missile, PowerUp::Shield] {
            range.fire(0, busy.then_some(held))?;
        }
        range.wait(0.5)?;
        if !busy {
            let cars = range.cars;
            range.scene().despawn("power-ups")?;
            cars.into_iter().try_for_each(|car| range.scene().remove_script::<Weapons>(car))?;
        }
        range.wait(0.1)?;
        let flight = crate::allocations::during(|| range.wait(1.0).unwrap());
        assert_eq!(range.items_out(), if busy { 3 } else { 0 });
        Ok(flight)
    };
    assert_eq!(allocations(true)?, allocations(false)?);
    Ok(())
}
