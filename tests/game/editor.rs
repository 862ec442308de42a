//! The track editor, worked with pointer and key events.

use super::author::{Author, author, editing};
use super::paddock::KIDNEY;
use super::sofa::{Sofa, aided};
use crate::pictures::offscreen;
use crate::pointer::User;
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::menus::Plan;
use micro_machines::rules::power_ups::PowerUp;
use micro_machines::rules::{CarState, Edging, Footing, Race, Surface, Track};
use mm3d_engine::egui::{Event, Key as Typed, Pos2};
use mm3d_engine::math::{Random, sin_cos};
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use mm3d_engine::tools::Panel;

/// A shaky figure of eight round the middle of the window, which goes on a little past its start.
fn scribble() -> Vec<Pos2> {
    let spot = |step: u8| {
        let (down, right) = sin_cos(0.4 + f32::from(step) * 0.11);
        let shake = f32::from(step * 2 % 5) - 2.0;
        Pos2::new(770.0 + 380.0 * right + shake, 350.0 + 420.0 * down * right - shake)
    };
    (0..60).map(spot).collect()
}

#[test]
fn a_track_is_drawn_furnished_undone_saved_reopened_and_raced() -> Result {
    let folder = tempfile::tempdir()?;
    let mut user = author(folder.path(), None)?;
    let ellipse = |step: u8| {
        Vec2::from_angle(f32::from(step) * 0.11) * vec2(55.0, 30.0) + f32::from(step * 2 % 5) * 0.2
    };
    let drawn: Vec<Vec2> = (0..60).map(ellipse).collect();
    user.draw(&Vec::from_iter(drawn.iter().map(|&it| user.over(it.into()))))?;
    let road = user.track().road.clone();
    assert!(drawn.iter().all(|&it| road.nearest(it, 2.5).is_some()) && road.length > 200.0);
    user.type_at(user.find("Name", 1), "Big \"O\" / 1")?;
    user.pick("Setting", "school")?;
    user.show_props()?;
    user.click("apple")?;
    let middle = road.points().iter().sum::<Vec2>() / road.points().len() as f32;
    for step in [-12.0, 0.0, 12.0] {
        user.click_table((middle + Vec2::X * step).into())?;
    }
    user.command(Typed::Z)?;
    let places: Vec<Vec2> = user.track().props.iter().map(|prop| prop.at - middle).collect();
    assert!(
        matches!(places[..], [a, b] if a.distance(vec2(-12.0, 0.0)) < 0.2 && b.length() < 0.2),
        "{places:?}"
    );
    user.wait_for_the_verdict()?;
    assert!(user.sees("all 8 rivals get round") && user.panel.is_unsaved());
    user.click("Save")?;
    assert!(!user.panel.is_unsaved());

    let name = Catalogue::default().tracks().len();
    let name = aided(Some(folder.path())).catalogue.tracks().remove(name);
    assert_eq!(name, "big--o----1-1");
    assert_eq!(author(folder.path(), Some(name.as_ref()))?.panel.text(), user.panel.text());
    let plan = Plan { track: name.into(), laps: Some(1), ..Plan::new(0) };
    let mut sofa = Sofa::racing(&aided(Some(folder.path())), &plan);
    assert!(sofa.runner.scene.contains("apple 2"));
    assert!(sofa.drive_home().race().standings.iter().any(|it| it.human && it.finish.is_some()));
    Ok(())
}

#[test]
fn a_loop_that_is_drawn_across_itself_gets_a_bridge_and_a_stray_flick_changes_nothing() -> Result {
    let folder = tempfile::tempdir()?;
    let mut user = author(folder.path(), None)?;
    user.drag(Pos2::new(600.0, 300.0), Pos2::new(900.0, 302.0))?;
    assert!(user.sees("Draw all the way round") && !user.panel.is_unsaved());
    user.draw(&scribble())?;
    let road = &user.track().road;
    let is_over_the_road =
        |i: usize| road.section(i).footing == Footing::Deck && road.paves(road.points()[i], 0.0);
    assert!((0..road.points().len()).any(|i| is_over_the_road(i) && road.section(i).height > 2.5));
    user.wait_for_the_verdict()?;
    assert!(user.panel.verdict().is_some_and(|it| it.passes() && it.line[0].len() > 50));
    Ok(())
}

#[test]
fn the_road_takes_new_points_a_width_a_height_a_surface_and_a_border_and_refuses_what_cannot_be_raced()
-> Result {
    let (mut user, _folder) = editing(KIDNEY)?;
    let middle = user.track().road.place(20.0, 0.0);
    user.pull(middle.into(), [20.0, -9.0])?;
    assert!(user.track().road.nearest(vec2(20.0, -9.0), 0.8).is_some());
    user.click_table([60.0, 20.0])?;
    user.set("Width", "12").and(user.set("Height", "3"))?;
    user.pick("Surface", "milk").and(user.pick("Border", "wall"))?;
    let road = &user.track().road;
    let section = road.station(road.nearest(vec2(60.0, 20.0), 1.0).unwrap().along + 1.0).section;
    assert!((section.height - 3.0).abs() < 0.1 && (section.half_width - 6.0).abs() < 0.1);
    assert_eq!((section.finish.coat, section.finish.edging), (Some(Surface::Milk), Edging::Wall));

    let before = user.panel.text().to_owned();
    user.click("Reverse the direction")?;
    assert!(user.track().road.direction(0.0).x < 0.0);
    user.click("Reverse the direction")?;
    assert!(
        (0..50).all(|i| user.track().road.section(4 * i)
            == read_track(&before).unwrap().road.section(4 * i))
    );
    let before = user.panel.text().to_owned();
    user.click_table([0.0, 0.0]).and(user.set("Height", "6"))?;
    assert!(user.sees("must be level") && user.panel.text() == before);
    user.click_table([-10.0, 40.0]).and(user.click("Start here"))?;
    assert_eq!(user.track().road.place(0.0, 0.0), vec2(-10.0, 40.0));
    Ok(())
}

#[test]
fn a_ramp_follows_its_road_and_the_table_stays_under_what_stands_on_it() -> Result {
    let (mut user, _folder) = editing(&format!(
        "{KIDNEY}ramp = [{{ at = [25, -2] }}]\nprop = [{{ kind = 'mug', at = [76, 5] }}]\n"
    ))?;
    user.pull([40.0, 0.0], [30.0, -14.0]).and(user.pull([60.0, 20.0], [45.0, 15.0]))?;
    let Track { road, ramps, table, .. } = user.track();
    assert!(
        [[30.0, -14.0], [45.0, 15.0]].into_iter().all(|it| road.nearest(it.into(), 0.3).is_some())
    );
    assert!(road.place(ramps[0], 0.0).y < -5.0 && table.margin(vec2(76.0, 5.0)) > 0.0);
    Ok(())
}

#[test]
fn things_are_boxed_moved_turned_scaled_copied_scripted_and_deleted_together() -> Result {
    let (mut user, _folder) = editing(&format!(
        "{KIDNEY}prop = [{{ kind = 'mug', at = [10, 15] }}, {{ kind = 'spoon', at = [30, 15], script = 'spin' }}]\n"
    ))?;
    let props = |user: &Author| {
        Vec::from_iter(user.track().props.iter().map(|it| (it.at.round(), it.turn, it.kind.scale)))
    };
    user.click_table([30.0, 15.0]).and(user.set("Degrees per second", "-90"))?;
    user.click("Add a script").and(user.click("slide"))?;
    user.set("Seconds", "8")?;
    assert!(user.panel.text().contains(r#"script = [{ name = "spin", degrees_per_second = -90 }, { name = "slide", seconds = 8 }]"#), "{}", user.panel.text());
    user.tap(Typed::Escape)?;
    user.pull([2.0, 10.0], [38.0, 20.0]).and(user.pull([10.0, 15.0], [12.0, 13.0]))?;
    assert_eq!(props(&user), [(vec2(12.0, 13.0), 0.0, 1.0), (vec2(32.0, 13.0), 0.0, 1.0)]);
    (0..12).try_for_each(|_| user.tap(Typed::Q))?;
    user.tap(Typed::Plus)?;
    assert_eq!(props(&user), [(vec2(33.0, 13.0), 180.0, 1.1), (vec2(11.0, 13.0), 180.0, 1.1)]);
    user.click("Copy")?;
    assert_eq!(
        (props(&user)[3], user.track().scripts[3].len()),
        ((vec2(14.0, 16.0), 180.0, 1.1), 2)
    );
    user.tap(Typed::Delete)?;
    assert_eq!(props(&user).len(), 2);
    Ok(())
}

#[test]
fn every_ramp_hazard_and_power_up_can_be_put_on_a_straight_which_the_ai_still_gets_along() -> Result
{
    let names = [
        "ramp",
        "orange",
        "pool ball",
        "crawler",
        "saw",
        "toaster",
        "pocket",
        "whirl",
        "hammer",
        "sprinkler",
        "turbo",
    ];
    let straight = "[[0, 0], [40, 0], [80, 0], [100, 20], [80, 40], [0, 40], [-30, 20], [-15, 0]]";
    let (mut user, _folder) = editing(&format!(
        "name = 'A'\nsetting = 'workshop'\nwidth = 9\nscenery = false\nroad = {straight}\n"
    ))?;
    for name in names {
        user.click(name).and(user.click_table([45.0, if name == "whirl" { 5.0 } else { 1.0 }]))?;
        let Track { ramps, hazards, parcels, .. } = user.track();
        assert_eq!(ramps.len() + hazards.len() + parcels.len(), 1, "{name}");
        assert!(parcels.iter().all(|it| it.holds == Some(PowerUp::Turbo)));
        user.wait_for_the_verdict()?;
        assert!(
            user.sees("all 8 rivals get round"),
            "{name}: {:?}",
            user.panel.verdict().map(|it| it.to_string())
        );
        user.command(Typed::Z)?;
    }
    Ok(())
}

#[test]
fn the_palette_has_a_different_picture_of_each_thing() -> Result {
    let Some(mut screen) = offscreen(64, 64) else { return Ok(()) };
    let ((mut user, _folder), mut pictures) = (editing(KIDNEY)?, Vec::<Image>::new());
    for shelves in [&[][..], &["Ramps and hazards", "Power-ups"], &["Spills"]] {
        shelves.iter().try_for_each(|shelf| user.click(shelf))?;
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, pictures.len()) != count {
            user.panel.take_pictures(&mut |scene, size| {
                (screen.frame.size, screen.frame.quality) = (size, Quality::Low);
                screen.picture(scene).inspect(|picture| pictures.push(picture.clone()))
            })?;
            user.frame(Default::default())?;
        }
    }
    assert!(pictures.len() > 40, "{}", pictures.len());
    for (index, picture) in pictures.iter().enumerate() {
        assert!(picture.pixels().filter(|it| **it != picture[(0, 0)]).count() > 500, "{index}");
        assert!(!pictures[..index].contains(picture), "{index}");
    }
    Ok(())
}

#[test]
fn one_key_drives_from_the_pointer_and_comes_back_to_the_same_track() -> Result {
    let (mut user, _folder) = editing(KIDNEY)?;
    user.pull([40.0, 0.0], [40.0, -3.0])?;
    let (text, spot) = (user.panel.text().to_owned(), user.over([45.0, 45.0]));
    user.send([Event::PointerMoved(spot)]).and(user.tap(Typed::T))?;
    let car = |user: &Author| user.runner.scene.get::<CarState>("car 1").map(|it| it.place);
    assert!(car(&user)?.distance(vec2(45.0, 45.0)) < 3.0);
    user.runner.input.press(Key::ArrowUp);
    user.runner.steps(80)?;
    assert!(car(&user)?.distance(vec2(45.0, 45.0)) > 3.0);
    user.runner.input.press(Key::Escape);
    user.runner.step().and(user.send([]))?;
    assert!(car(&user).is_err() && user.panel.text() == text && user.over([45.0, 45.0]) == spot);

    user.click("Race it")?;
    assert_eq!(Race::of(&user.runner.scene)?.standings.len(), 8);
    // Closing the window during a drive goes back to the editor's question.
    let mut deputy = User::new(
        user.runner.scene.panel().unwrap(),
        std::mem::replace(&mut user.runner, Runner::new(Scene::new())?),
    )?;
    assert!(!deputy.panel.may_close());
    deputy.send([])?;
    user.runner = deputy.runner;
    user.send([]).and(user.send([]))?;
    assert!(user.sees("changes that are not saved") && !user.runner.is_quitting());
    Ok(())
}

#[test]
fn the_menu_opens_the_editor_and_then_lists_what_it_saved() -> Result {
    let folder = tempfile::tempdir()?;
    let mut sofa = Sofa::title(Some(folder.path()));
    sofa.choose("Track editor");
    let mut user = User::new(sofa.runner.scene.panel().unwrap(), sofa.runner)?;
    user.click("Random").and(user.click("Back")).and(user.click("Save them"))?;
    sofa.runner = user.runner;
    sofa.steps(2)
        .choose("Time trial")
        .tap(Key::Enter)
        .steps(2)
        .click("Page 1 of 2")
        .steps(1)
        .click("My track");
    assert_eq!(sofa.steps(2).people(), 1);
    Ok(())
}

#[test]
fn whatever_is_done_at_random_leaves_a_track_and_can_all_be_undone() -> Result {
    let text = include_str!("../../assets/tracks/toaster.toml");
    let ((mut user, _folder), mut random) = (editing(text)?, Random::seed_from_u64(3));
    let keys = [Typed::Delete, Typed::Q, Typed::Plus, Typed::Minus, Typed::G];
    let mut changes = 0;
    for _ in 0..60 {
        let (before, track) = (user.panel.text().to_owned(), user.track());
        let routes =
            Vec::from_iter(track.routes().flat_map(|(road, count)| &road.points()[..count]));
        let from = *routes[random.random_range(0..routes.len() as u32) as usize];
        let to = from + vec2(random.random_range(-15.0..15.0), random.random_range(-15.0..15.0));
        match random.random_range(0..5) {
            0 | 1 => user.pull(from.into(), to.into())?,
            2 => user.pull((to - 9.0).into(), (to + 9.0).into()).and(user.command(Typed::D))?,
            3 => user
                .click_table(from.into())
                .and(user.tap(keys[random.random_range(0..5u32) as usize]))?,
            _ => user
                .click("toaster")
                .and(user.click_table(from.into()))
                .and(user.click("Select"))?,
        }
        changes += u32::from(user.panel.text() != before);
        read_track(user.panel.text())?;
    }
    assert!(changes > 15 && user.panel.text().contains("# The butter hairpins"), "{changes}");
    (0..2 * changes).try_for_each(|_| user.command(Typed::Z))?;
    assert_eq!(user.panel.text(), text);
    Ok(())
}

#[test]
fn a_short_cut_is_drawn_from_either_end() -> Result {
    for [from, to] in [[[50.0, 6.0], [20.0, 30.0]], [[20.0, 30.0], [50.0, 6.0]]] {
        let (mut user, _folder) = editing(KIDNEY)?;
        user.click("Draw a short cut").and(user.pull(from, to))?;
        let Track { short_cuts, road, .. } = user.track();
        assert!(
            matches!(&short_cuts[..], [cut] if road.place(cut.join, 0.0).distance(vec2(20.0, 30.0)) < 1.0)
        );
    }
    Ok(())
}
