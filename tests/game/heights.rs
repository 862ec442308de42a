//! Furniture, slopes, bridges, drops, jumps and short cuts.

use super::paddock::{Field, Heat, oval, setup};
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::rules::{
    Course, Difficulty, Footing, Location, Progress, Track, Trouble, above, hoops,
};
use micro_machines::scripts::{CAR_RADIUS, Deck, place_car, place_on_road};
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;

/// Up a slope to a pile, off its far side, over a gap to a lower table, and back by a bridge.
const HILLS: &str = "name='Hills'\nsetting='breakfast'\nwidth=7\nscenery=false\nlaps=2
table={from=[-40,-20],to=[100,60]}
furniture=[{from=[24,-8],to=[44,8],height=3},{from=[104,-20],to=[150,60],height=-2}]
road=[[0,0],[10,0],[28,0],{at=[40,0],leap=true},[54,0],[75,0],[93,0],{at=[100,0],height=1.2,leap=true},[114,0],
  [128,2],[138,20],[128,40],[112,40,-2,4],[96,40,0,4],[60,40],[0,40],[-25,20],[-15,0]]
prop=[{kind='egg-cup',at=[34,6]},{kind='mug',at=[120,20]}]
patch=[{surface='jam',at=[30,-6],radius=1.5}]";

/// A figure of eight whose second pass is a bridge over the first.
const FLYOVER: &str = "name='Flyover'\nsetting='school'\nwidth=7\nscenery=false\nlaps=2
road=[[-24,-12],[0,0],[30,15],[50,0],[30,-15],[8,-4,3,4.5],[-8,4,3,4.5],[-30,15],[-50,0],[-40,-16]]";

const CUT: &str = "short_cut=[{road=[[40,0],[52,4],[57,15],[52,26],[40,30]]}]";

fn hills() -> Track {
    read_track(HILLS).unwrap()
}

/// A car with nobody at the keys, going at `speed` at the point of the road nearest to `place`.
fn rolling(track: Track, place: Vec2, speed: f32) -> Result<Heat> {
    let (course, mut heat) = (Course::new(track.clone()), Heat::solo(track, true));
    let road = &course.track.road;
    let at = road.nearest(place, 5.0).ok_or("not on the road")?;
    let scene = &mut heat.runner.scene;
    place_on_road(scene, heat.car, road, at, 0.05)?;
    scene.insert(heat.car, Progress::part_way(&course, at))?;
    scene.motion(heat.car)?.set_velocity(above(road.direction(at.along) * speed, 0.0))?;
    Ok(heat)
}

#[test]
fn the_road_takes_its_height_from_the_furniture_and_is_decked_only_where_it_leaves_the_ground() {
    let road = hills().road;
    for (place, heights, footing) in [
        ([5.0, 0.0], 0.0..=0.0, Footing::Ground),
        ([17.0, 0.0], 1.0..=2.0, Footing::Deck),
        ([24.0, 0.0], 2.97..=3.0, Footing::Deck),
        ([34.0, 0.0], 3.0..=3.0, Footing::Ground),
        ([47.0, 0.0], 0.0..=0.0, Footing::Brink),
        ([102.0, 0.0], -2.0..=0.0, Footing::Air),
        ([138.0, 20.0], -2.0..=-2.0, Footing::Ground),
        ([102.0, 40.0], -0.9..=0.0, Footing::Deck),
    ] {
        let along = road.nearest(place.into(), 2.0).unwrap().along;
        assert!(heights.contains(&road.point(along, 1.0).y), "{place:?}: {}", road.height(along));
        assert_eq!(road.footing(along), footing, "{place:?}");
    }
    let width = |x: f32| 2.0 * road.half_width_at(road.nearest(vec2(x, 40.0), 3.0).unwrap().along);
    assert!(width(104.0) == 4.0 && (4.5..6.5).contains(&width(78.0)) && width(30.0) == 7.0);
}

#[test]
fn a_car_rides_up_a_slope_on_its_surface_with_its_shadow_under_it_and_then_flies_off_the_drop()
-> Result {
    let (road, mut heat) = (hills().road, rolling(hills(), vec2(0.0, 0.0), 10.0)?);
    heat.runner.input.press(Key::ArrowUp);
    heat.runner.steps(10)?;
    heat.until(|heat| {
        let ground = road.height(heat.progress().location.along);
        let shadow = heat.runner.scene.get::<BlobShadowComponent>(heat.car).unwrap().ground;
        let riding = heat.height() - CAR_RADIUS - ground;
        assert!((-0.03..Deck::LIFT + 0.06).contains(&riding), "{riding} at {}", heat.state().place);
        assert!((shadow - ground).abs() < 0.2 && heat.state().surface.is_some());
        heat.state().place.x > 42.0
    });
    assert!(heat.state().velocity.x > 11.0, "no joint tripped it");
    heat.until(|heat| heat.state().surface.is_none());
    heat.until(|heat| heat.state().surface.is_some());
    heat.runner.steps(20)?;
    assert!((heat.height() - CAR_RADIUS).abs() < 0.05 && heat.progress().trouble.is_none());
    Ok(())
}

#[test]
fn a_fast_car_clears_a_gap_and_a_slow_one_falls_and_is_soon_put_back_with_a_run_up() -> Result {
    let mut fast = rolling(hills(), vec2(85.0, 0.0), 12.0)?;
    fast.hold(&[Key::ArrowUp], 170);
    assert!(fast.state().place.x > 112.0 && fast.progress().respawns == 0 && fast.height() < -1.5);

    let mut slow = rolling(hills(), vec2(99.0, 0.0), 4.5)?;
    slow.until(|heat| heat.state().surface.is_none());
    assert!(slow.until(|heat| heat.progress().respawns == 1) < 1.5);
    assert!((70.0..81.0).contains(&slow.state().place.x), "{:?}", slow.state());
    slow.hold(&[Key::ArrowUp], 280);
    assert!(slow.state().place.x > 110.0 && slow.progress().respawns == 1);
    Ok(())
}

#[test]
fn a_car_that_leaves_a_bridge_for_the_road_under_it_has_fallen_and_gains_nothing() -> Result {
    let mut heat = rolling(read_track(FLYOVER)?, vec2(3.5, -1.8), 0.0)?;
    heat.runner.steps(10)?;
    let before = heat.progress().distance;
    assert!(heat.height() > 3.0);
    place_car(&mut heat.runner.scene, heat.car, vec2(5.0, 2.5), Vec2::X, 3.0)?;
    heat.until(|heat| heat.progress().trouble.is_some());
    assert_eq!(heat.progress().trouble.map(|(trouble, _)| trouble), Some(Trouble::Fell));
    heat.until(|heat| heat.progress().respawns == 1);
    heat.runner.steps(60)?;
    assert!(heat.progress().distance <= before + 0.01 && heat.progress().trouble.is_none());
    Ok(())
}

#[test]
fn eight_rivals_race_over_slopes_drops_gaps_and_a_flyover_and_hardly_ever_fall() -> Result {
    for track in [hills(), read_track(FLYOVER)?] {
        for (vehicle, difficulty) in [("tank", Difficulty::Easy), ("formula", Difficulty::Hard)] {
            let vehicle = Catalogue::default().vehicle(vehicle)?;
            let results =
                Heat::new(Field { vehicle, difficulty, ..setup(track.clone(), 4) }).finish();
            assert!(results.iter().all(|it| it.finish.is_some()), "{results:?}");
            assert!(results.iter().map(|it| it.respawns).sum::<u32>() <= 4, "{results:?}");
        }
    }
    Ok(())
}

#[test]
fn props_and_the_border_stand_on_the_top_that_is_under_them() -> Result {
    let (course, scene) = (Course::new(hills()), setup(hills(), 0).scene()?);
    assert_eq!(
        [scene.pose("egg-cup 1")?, scene.pose("mug 2")?].map(|it| it.position.y),
        [3.0, -2.0]
    );
    let hoops = hoops(&course);
    assert!(
        hoops
            .iter()
            .all(|hoop| course.track.top(hoop.xz()).is_some_and(|top| top.height == hoop.y))
    );
    assert!([0.0, 3.0, -2.0].iter().all(|&height| hoops.iter().any(|hoop| hoop.y == height)));
    Ok(())
}

#[test]
fn a_spill_on_furniture_is_felt_there_and_a_prop_under_a_bridge_does_not_block_it() -> Result {
    let course = Course::new(hills());
    assert_eq!(course.surface(vec3(30.0, 3.0, -6.0)), micro_machines::rules::Surface::Jam);
    let course =
        Course::new(read_track(&format!("{FLYOVER}\nprop=[{{kind='strawberry',at=[8,-4]}}]"))?);
    assert!(
        course.is_blocked(vec3(8.0, 0.0, -4.0), 0.5)
            && !course.is_blocked(vec3(8.0, 3.0, -4.0), 0.5)
    );
    Ok(())
}

#[test]
fn cars_restart_in_one_row_on_a_wide_road_and_in_several_on_a_bridge() {
    let course = Course::new(hills());
    let rows = |x: f32, y: f32| {
        let along = course.track.road.nearest(vec2(x, y), 3.0).unwrap().along;
        course.restart_places(along, 8).chunk_by(|a: &Location, b| a.along == b.along).count()
    };
    assert!(rows(30.0, 40.0) == 1 && rows(97.0, 40.0) >= 2);
}

#[test]
fn only_hard_rivals_take_a_short_cut_and_it_counts_as_the_road_that_it_skips() {
    let track = oval(&format!("laps=5\n{CUT}"));
    for difficulty in [Difficulty::Normal, Difficulty::Hard] {
        let mut heat = Heat::new(Field { cars: 1, difficulty, ..setup(track.clone(), 1) });
        let (mut cut_on, mut before) = ([false; 6], f64::MIN);
        heat.until(|heat| {
            let progress = heat.progress();
            assert!(
                progress.trouble.is_none() && progress.distance > before - 0.05,
                "{progress:?}"
            );
            before = progress.distance;
            cut_on[progress.lap_ends.len()] |= progress.cut.is_some();
            heat.race().over
        });
        assert_eq!(cut_on.contains(&true), difficulty == Difficulty::Hard);
        let laps = heat.progress().lap_times().zip(cut_on).collect::<Vec<_>>();
        let slowest_cut = laps.iter().filter(|lap| lap.1).map(|lap| lap.0).fold(0.0, f32::max);
        assert!(laps.iter().all(|&(time, cut)| cut || time > slowest_cut + 2.0), "{laps:?}");
    }
}

#[test]
fn a_car_that_comes_off_a_short_cut_goes_back_to_where_it_began() -> Result {
    let mut heat = Heat::new(Field {
        cars: 1,
        difficulty: Difficulty::Hard,
        ..setup(oval(&format!("laps=9\n{CUT}")), 1)
    });
    heat.until(|heat| heat.progress().cut.is_some() && heat.state().place.y > 20.0);
    heat.runner.scene.transform(heat.car)?.translate(Vec3::NEG_Y * 9.0).teleport();
    heat.until(|heat| heat.progress().respawns == 1);
    assert!(heat.state().place.distance(vec2(47.0, 0.0)) < 8.0 && heat.progress().cut.is_none());
    Ok(())
}

#[test]
fn the_walls_of_a_pool_table_and_a_bath_turn_a_car_back() -> Result {
    for setting in ["pool", "bath"] {
        let track = read_track(&format!(
            "name='Walled'\nsetting='{setting}'\nwidth=7\nscenery=false\ntable={{from=[-40,-7],to=[80,50]}}
            road=[[0,0],[20,0],[40,0],[60,20],[20,40],[-25,20],[-15,0]]"
        ))?;
        let mut heat = Heat::solo(track, true);
        let heading = vec2(1.0, -0.7).normalize();
        place_car(&mut heat.runner.scene, heat.car, vec2(0.0, -4.0), heading, 0.0)?;
        heat.runner.scene.motion(heat.car)?.set_velocity(above(heading * 12.0, 0.0))?;
        heat.hold(&[Key::ArrowUp], 70);
        let car = heat.state();
        assert!(
            car.place.y > -7.0 && car.velocity.x > 4.0 && heat.progress().trouble.is_none(),
            "{car:?}"
        );
    }
    Ok(())
}

#[test]
fn the_manuals_jump_and_bridge_can_be_raced() -> Result {
    let blocks = include_str!("../../docs/formats.md")
        .split("```toml")
        .filter_map(|it| it.split("```").next());
    let example =
        blocks.into_iter().find(|block| block.starts_with("\ntable")).ok_or("no example")?;
    let track = read_track(&format!("name='Example'\nsetting='school'\nwidth=7\nlaps=1{example}"))?;
    let results = Heat::new(setup(track, 0)).finish();
    assert!(
        results.iter().all(|it| it.finish.is_some())
            && results.iter().map(|it| it.respawns).sum::<u32>() < 3
    );
    Ok(())
}

#[test]
fn any_tangle_of_heights_widths_and_leaps_is_refused_with_its_line_or_else_builds_and_runs()
-> Result {
    let mut built = 0;
    for seed in 0..40 {
        let mut random = Random::seed_from_u64(seed);
        let mut point = |_| {
            let [x, y, height, width] = random.random::<[f32; 4]>();
            let (at, height, leap) =
                ([x * 90.0, y * 90.0], (height * 9.0 - 3.0).max(0.0), random.random_ratio(1, 5));
            format!("{{at={at:?},height={height},width={},leap={leap}}}", 2.0 + 8.0 * width)
        };
        let points: Vec<String> = (0..6).map(&mut point).collect();
        match read_track(&format!(
            "name='Tangle'\nsetting='breakfast'\nwidth=6\nscenery=false\ntable={{from=[-40,-40],to=[70,70]}}
            furniture=[{{from=[75,0],to=[99,40],height=-1}}]\nroad=[[0,-20],[15,-20],{},[-30,-20],[-15,-20]]",
            points.join(",")
        )) {
            Err(error) => assert!(error.to_string().starts_with("line 7, "), "{error}"),
            Ok(track) => {
                let mut heat = Heat::new(Field { cars: 2, ..setup(track, seed) });
                heat.runner.steps(1200)?;
                assert!(heat.height().is_finite() && heat.progress().distance > 10.0, "seed {seed}");
                built += 1;
            }
        }
    }
    assert!(built > 20, "{built}");
    Ok(())
}
