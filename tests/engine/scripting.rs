//! What a script can use: closures, timers, messages, queries, other scripts and actions.

use mm3d_engine::input::Action;
use mm3d_engine::prelude::*;

fn scene_of(tags: &[&str]) -> Result<Scene> {
    let mut scene = Scene::new();
    tags.iter().try_for_each(|tag| scene.create_entity(tag).map(drop)).map(|()| scene)
}

fn running(script: impl Script) -> Result<Harness> {
    let mut scene = scene_of(&["car", "wheel"])?;
    scene.add_script("car", script)?;
    Harness::new(scene)
}

#[derive(Clone, Debug, PartialEq)]
struct At(u64);

/// The ticks in which `due` is true for a script that is added after `late` steps.
fn ticks_when(late: u64, steps: u64, due: fn(&Context) -> bool) -> Result<Vec<u64>> {
    let mut test = Harness::new(scene_of(&["clock"])?)?;
    test.step(late)?.add_script("clock", move |ctx: &mut Context| {
        if due(ctx) {
            ctx.scene.broadcast(At(ctx.scene.tick() + 1));
        }
        Ok(())
    })?;
    Ok(test.step(steps)?.messages::<At>().iter().map(|at| at.0).collect())
}

#[test]
fn the_arguments_of_a_transform_may_read_the_context_and_the_scene() -> Result {
    let mut test = running(|ctx: &mut Context| {
        ctx.transform()?.translate(ctx.pose()?.forward() * 60.0 * ctx.dt);
        ctx.scene.transform("wheel")?.translate_to(ctx.scene.pose("car")?.position + Vec3::X);
        Ok(())
    })?;
    test.step(3)?.assert_pose("wheel").position([1.0, 0.0, -3.0]);
    Ok(())
}

#[test]
fn a_closure_keeps_its_own_state_and_a_snapshot_copies_it() -> Result {
    let mut count = 0.0;
    let mut test = running(move |ctx: &mut Context| {
        count += 1.0;
        ctx.transform()?.translate_to(Vec3::X * count).check()
    })?;
    let saved = test.step(2)?.snapshot()?;
    test.step(5)?.restore(&saved)?;
    test.step(1)?.assert_pose("car").position(Vec3::X * 3.0);
    Ok(())
}

#[test]
fn every_and_after_count_whole_steps_from_when_the_script_was_added() -> Result {
    assert_eq!(ticks_when(0, 20, |ctx| ctx.every(0.1))?, [6, 12, 18]);
    assert_eq!(ticks_when(5, 20, |ctx| ctx.every(0.1))?, [11, 17, 23]);
    assert_eq!(ticks_when(0, 3, |ctx| ctx.every(0.0))?, [1, 2, 3]);
    assert_eq!(ticks_when(0, 36_000, |ctx| ctx.every(0.07))?.len(), 8571);
    assert_eq!(ticks_when(5, 200, |ctx| ctx.after(0.7))?, [47]);
    assert_eq!(ticks_when(0, 9, |ctx| ctx.after(0.0))?, [1]);
    assert_eq!(ticks_when(0, 9, |ctx| ctx.after(0.02))?, [2]);
    assert_eq!(ticks_when(7, 31, |ctx| ctx.age() >= 0.5)?, [37, 38]);
    Ok(())
}

struct Ping(u32);

#[derive(Clone, Default)]
struct Listener {
    heard: Vec<(u32, Option<Entity>)>,
    echoes: bool,
}

impl Script for Listener {
    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        let Some(Ping(number)) = message.get() else { return Ok(()) };
        self.heard.push((*number, message.from));
        if self.echoes { ctx.scene.send(ctx.entity, Ping(0)) } else { Ok(()) }
    }
}

fn heard(scene: &Scene, tag: &str) -> Vec<u32> {
    scene.script::<Listener>(tag).unwrap().heard.iter().map(|heard| heard.0).collect()
}

#[test]
fn messages_arrive_in_order_in_the_step_that_sent_them_and_name_their_sender() -> Result {
    let mut test = running(|ctx: &mut Context| {
        let newborn = ctx.scene.create_entity("newborn")?;
        ctx.scene.add_script(newborn, Listener::default())?;
        ctx.scene.send("wheel", Ping(1))?;
        ctx.scene.send("wheel", "of another type")?;
        ctx.scene.broadcast(Ping(2));
        ctx.scene.send(newborn, Ping(3))
    })?;
    test.add_script("wheel", Listener::default())?;
    test.step(1)?;
    assert_eq!((heard(&test, "wheel"), heard(&test, "newborn")), (vec![1, 2], vec![2, 3]));
    assert_eq!(test.script::<Listener>("wheel")?.heard[0].1, Some(test.get_entity_by_tag("car")?));
    Ok(())
}

#[test]
fn a_message_for_a_despawned_entity_never_reaches_the_one_that_takes_its_id() -> Result {
    let mut test = running(Listener::default())?;
    let car = test.get_entity_by_tag("car")?;
    test.send_later(0.1, car, Ping(1))?;
    test.despawn(car)?;
    let other = test.create_entity("other")?;
    test.add_script(other, Listener::default())?;
    assert_eq!((other.id(), heard(test.wait(1.0)?, "other")), (car.id(), vec![]));
    assert!(test.send(car, Ping(1)).is_err());
    Ok(())
}

#[test]
fn timers_keep_the_scenes_time_through_a_pause_and_a_snapshot_and_can_be_cancelled() -> Result {
    let mut test = running(Listener::default())?;
    let cancelled = test.send_later(0.2, "car", Ping(9))?;
    for (seconds, number) in [(0.5, 2), (0.1, 1), (0.5, 3)] {
        test.send_later(seconds, "car", Ping(number))?;
    }
    assert!(test.cancel(cancelled) && !test.cancel(cancelled));
    let saved = test.step(29)?.snapshot()?;
    test.set_paused(true);
    assert_eq!(heard(test.step(100)?, "car"), [1]);
    test.restore(&saved)?;
    assert_eq!(heard(test.step(1)?, "car"), [1, 2, 3]);
    assert!([f32::NAN, -1.0].iter().all(|&delay| test.send_later(delay, "car", Ping(0)).is_err()));
    Ok(())
}

#[test]
fn scripts_that_answer_each_other_without_end_are_an_error_and_not_a_hang() -> Result {
    let mut test = running(Listener { echoes: true, ..Listener::default() })?;
    test.send("car", Ping(0))?;
    let error = test.step(1).unwrap_err().to_string();
    assert!(
        error.contains("\"car\": more than 1000000 messages") && error.contains("Ping"),
        "{error}"
    );
    test.step(1).map(drop)
}

#[derive(Clone, Debug, PartialEq)]
struct Fuel(u32);

#[derive(Clone)]
struct Thirst(u32);

#[test]
fn queries_find_every_entity_with_all_the_components_and_no_other() -> Result {
    let mut scene = scene_of(&["a", "b", "c"])?;
    ["a", "b"].into_iter().try_for_each(|tag| scene.insert(tag, Fuel(10)))?;
    ["b", "c"].into_iter().try_for_each(|tag| scene.insert(tag, Thirst(3)))?;
    scene.query_mut::<(&mut Fuel, &Thirst)>()?.for_each(|(_, (fuel, thirst))| fuel.0 -= thirst.0);
    let mut found: Vec<_> = scene
        .query::<(&TagComponent, &Fuel, &TransformComponent)>()
        .map(|(_, (tag, fuel, _))| (tag.to_string(), fuel.0))
        .collect();
    found.sort();
    assert_eq!(found, [("a".into(), 10), ("b".into(), 7)]);
    scene.entities_with::<Thirst>().into_iter().try_for_each(|entity| scene.despawn(entity))?;
    assert_eq!(scene.entities().count(), 1);
    Ok(())
}

#[test]
fn a_query_that_would_break_a_rule_is_an_error_and_not_a_panic() -> Result {
    let mut scene = scene_of(&["a"])?;
    assert!(scene.query_mut::<&mut TagComponent>().is_err());
    assert!(scene.query_mut::<(&Fuel, &TransformComponent)>().is_err());
    assert!(scene.query_mut::<(&Fuel, (&Thirst, &mut Fuel))>().is_err());
    assert_eq!(scene.query_mut::<(&TagComponent, &TagComponent)>()?.count(), 1);
    Ok(())
}

#[test]
fn another_entitys_script_is_changed_and_removed_by_its_type() -> Result {
    let mut test = running(Listener::default())?;
    test.script_mut::<Listener>("car")?.heard.push((7, None));
    assert_eq!(heard(&test, "car"), [7]);
    test.remove_script::<Listener>("car")?;
    assert_eq!(
        test.script::<Listener>("car").err().unwrap().to_string(),
        "\"car\" has no Listener"
    );
    assert_eq!(test.step(1)?.get::<ScriptComponent>("car")?.count(), 0);
    Ok(())
}

#[test]
fn an_action_is_held_while_any_of_its_buttons_is() -> Result {
    let mut test = running(|ctx: &mut Context| {
        ctx.scene.broadcast(ctx.action("jump")?);
        Ok(())
    })?;
    test.actions.bind("jump", [Key::Space]).bind("jump", [MouseButton::Left]);
    test.press("jump")?.step(1)?.tap(MouseButton::Left)?.release("jump")?.step(2)?;
    let seen = test
        .messages::<Action>()
        .into_iter()
        .map(|it| [it.pressed, it.held, it.released].map(u8::from));
    assert_eq!(Vec::from_iter(seen), [[1, 1, 0], [1, 1, 0], [0, 0, 1], [0, 0, 0]]);
    Ok(())
}

#[derive(Clone)]
struct Fidget;

impl Script for Fidget {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.script::<Self>(ctx.entity).map(drop)
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        painter.scene.transform(painter.entity).map(drop)
    }
}

#[test]
fn every_mistake_names_its_script_and_its_entity_and_what_was_meant() -> Result {
    fn error_of(script: impl Script) -> Result<String> {
        let mut test = running(script)?;
        test.actions.bind("jump", [Key::Space]);
        Ok(format!("{:?}", test.step(1).unwrap_err()))
    }
    fn misspelt(ctx: &mut Context) -> Result {
        ctx.scene.pose("whele").map(drop)
    }
    assert_eq!(
        error_of(misspelt)?,
        "in tick 0: script misspelt on \"car\": no entity has the tag \"whele\"; did you mean \"wheel\"?"
    );
    for (error, cause) in [
        (error_of(|ctx: &mut Context| ctx.action("jmup").map(drop))?, "did you mean \"jump\"?"),
        (error_of(|ctx: &mut Context| ctx.get::<Fuel>().map(drop))?, "\"car\" has no Fuel"),
        (error_of(|_: &mut Context| Ok(_ = "x".parse::<u8>()?))?, "invalid digit"),
        (error_of(|ctx: &mut Context| panic!("at {}", ctx.dt as u8))?, "it panicked: at 0"),
        (error_of(Fidget)?, "reaches itself as `self`"),
    ] {
        assert!(error.contains(" on \"car\": ") && error.contains(cause), "{error}");
    }
    let error = running(Fidget)?.draw(&mut Default::default()).unwrap_err().to_string();
    assert!(error.starts_with("script Fidget on \"car\": on_draw cannot move"), "{error}");
    Ok(())
}

#[test]
fn inserting_what_would_do_nothing_as_a_component_says_what_to_do_instead() -> Result {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    for (outcome, advice) in [
        (scene.insert(car, |_: &mut Context| Ok::<(), Error>(())), "add_script"),
        (scene.insert(car, Effect::default()), "EmitterComponent::new"),
        (scene.insert(car, Body::dynamic(Shape::Ball(1.0))), "add_body"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(advice));
    }
    Ok(())
}
