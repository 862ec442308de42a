//! The life of a script: its hooks, their order, and its errors.

use mm3d_engine::prelude::*;
use std::sync::{Arc, Mutex};

/// What the scripts of one test have done.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    pub fn push(&self, line: String) {
        self.0.lock().unwrap().push(line);
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join(", ")
    }

    /// A script that logs its hooks, and calls `action` in each update.
    fn probe(&self, name: &'static str, action: fn(&mut Context, &Log) -> Result) -> Probe {
        Probe { name, log: self.clone(), action, late: false, in_pause: false }
    }

    fn idle(&self, name: &'static str) -> Probe {
        self.probe(name, |_, _| Ok(()))
    }
}

#[derive(Clone)]
struct Probe {
    name: &'static str,
    log: Log,
    action: fn(&mut Context, &Log) -> Result,
    late: bool,
    in_pause: bool,
}

impl Script for Probe {
    fn on_create(&mut self, _: &mut Context) -> Result {
        self.log.push(format!("+{}", self.name));
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.log.push(self.name.to_owned());
        (self.action)(ctx, &self.log)
    }

    fn on_destroy(&mut self, _: &mut Context) -> Result {
        self.log.push(format!("-{}", self.name));
        Ok(())
    }

    fn after_physics(&self) -> bool {
        self.late
    }

    fn while_paused(&self) -> bool {
        self.in_pause
    }
}

/// A scene with each script on an entity of its name.
fn scene_of<const N: usize>(probes: [Probe; N]) -> Result<Scene> {
    let mut scene = Scene::new();
    for probe in probes {
        let entity = scene.create_entity(probe.name)?;
        scene.add_script(entity, probe)?;
    }
    Ok(scene)
}

#[test]
fn on_create_runs_once_before_the_first_update_however_the_script_was_attached() -> Result {
    let log = Log::default();
    let parent = log.probe("a", |ctx, log| match ctx.scene.tick() {
        0 => ctx.scene.add_script(ctx.entity, log.idle("b")),
        _ => Ok(()),
    });
    let mut runner = Runner::new(scene_of([parent])?)?;
    assert_eq!(log.take(), "+a");
    runner.step()?;
    let entity = runner.scene.get_entity_by_tag("a")?;
    runner.scene.add_script(entity, log.idle("c"))?;
    runner.step()?;
    assert_eq!(log.take(), "a, +b, +c, a, b, c");
    assert_eq!(runner.scene.get::<ScriptComponent>(entity)?.count(), 3);
    assert_eq!(runner.scene.script::<Probe>(entity)?.name, "a");
    Ok(())
}

#[test]
fn scripts_run_in_the_order_that_they_were_added_even_on_recycled_ids() -> Result {
    let log = Log::default();
    let mut runner = Runner::new(scene_of([
        log.idle("a"),
        Probe { late: true, ..log.idle("late") },
        log.idle("b"),
    ])?)?;
    runner.scene.despawn(runner.scene.get_entity_by_tag("a")?)?;
    let heir = runner.scene.create_entity("c")?;
    runner.scene.add_script(heir, log.idle("c"))?;
    runner.step()?;
    assert_eq!(log.take(), "+a, +late, +b, +c, -a, b, c, late");
    Ok(())
}

#[test]
fn a_script_may_despawn_itself_or_a_later_one_and_each_is_destroyed_once() -> Result {
    let log = Log::default();
    let killer = log.probe("a", |ctx, _| {
        ctx.scene.despawn(ctx.scene.get_entity_by_tag("b")?).and(ctx.scene.despawn(ctx.entity))
    });
    let quitter = log.probe("c", |ctx, _| {
        ctx.finish();
        Ok(())
    });
    let mut runner = Runner::new(scene_of([killer, log.idle("b"), quitter, log.idle("d")])?)?;
    log.take();
    runner.steps(2)?;
    assert_eq!(log.take(), "a, c, d, -b, -a, -c, d");
    assert_eq!(
        runner.scene.get::<ScriptComponent>(runner.scene.get_entity_by_tag("c")?)?.count(),
        0
    );
    Ok(())
}

#[test]
fn a_script_that_was_never_created_is_never_destroyed() -> Result {
    let log = Log::default();
    let mut scene = scene_of([log.idle("a")])?;
    scene.despawn(scene.get_entity_by_tag("a")?)?;
    Runner::new(scene)?.step()?;
    assert_eq!(log.take(), "");
    Ok(())
}

#[test]
fn an_error_names_the_script_and_its_entitys_tag_and_the_step_is_still_finished() -> Result {
    let log = Log::default();
    let mut runner = Runner::new(scene_of([
        log.probe("tank", |_, _| Err("out of fuel".into())),
        log.idle("b"),
    ])?)?;
    assert_eq!(runner.step().unwrap_err().to_string(), "script Probe on \"tank\": out of fuel");
    assert_eq!((log.take().as_str(), runner.scene.tick()), ("+tank, +b, tank, b", 1));
    Ok(())
}

#[test]
fn an_error_names_the_tag_even_if_the_script_has_despawned_its_entity() -> Result {
    let careless = Log::default()
        .probe("bomb", |ctx, _| ctx.scene.despawn(ctx.entity).and(ctx.pose().map(drop)));
    let error = Runner::new(scene_of([careless])?)?.step().unwrap_err().to_string();
    assert!(error.starts_with("script Probe on \"bomb\": entity"), "{error}");
    Ok(())
}

#[test]
fn a_refused_transform_becomes_the_error_of_the_script_that_asked_for_it() -> Result {
    let wild = Log::default()
        .probe("kite", |ctx, _| ctx.transform().map(|mut t| _ = t.scale(Vec3::INFINITY)));
    let error = Runner::new(scene_of([wild])?)?.step().unwrap_err().to_string();
    assert!(
        error.starts_with("script Probe on \"kite\": \"kite\": scale([inf, inf, inf])"),
        "{error}"
    );
    Ok(())
}

#[test]
fn a_script_cannot_step_or_copy_its_own_scene_and_overwriting_it_does_not_panic() -> Result {
    let actions: [fn(&mut Context, &Log) -> Result; 2] =
        [|ctx, _| ctx.scene.on_update(ctx.input), |ctx, _| ctx.scene.snapshot().map(drop)];
    for action in actions {
        let error =
            Runner::new(scene_of([Log::default().probe("a", action)])?)?.step().unwrap_err();
        assert!(error.to_string().contains("its own scene"), "{error}");
    }
    let vandal = Log::default().probe("a", |ctx, _| {
        *ctx.scene = Scene::new();
        Ok(())
    });
    let mut runner = Runner::new(scene_of([vandal, Log::default().idle("b")])?)?;
    runner.steps(2)?;
    assert_eq!(runner.scene.entities().count(), 0);
    Ok(())
}

#[test]
fn a_paused_scene_runs_only_the_scripts_that_ask_and_its_time_stands_still() -> Result {
    let log = Log::default();
    let mut runner =
        Runner::new(scene_of([log.idle("car"), Probe { in_pause: true, ..log.idle("menu") }])?)?;
    runner.scene.set_paused(true);
    runner.steps(2)?;
    assert_eq!((log.take().as_str(), runner.scene.tick()), ("+car, +menu, menu, menu", 0));
    Ok(())
}

#[test]
fn changing_scene_destroys_the_old_scripts_and_creates_the_new_and_quitting_stops_the_steps()
-> Result {
    let log = Log::default();
    let door = log.probe("old", |ctx, log| {
        let next = scene_of([log.probe("new", |ctx, _| {
            ctx.request(Request::Quit);
            Ok(())
        })])?;
        ctx.request(Request::ChangeScene(Box::new(next)));
        Ok(())
    });
    let mut runner = Runner::new(scene_of([door])?)?;
    runner.steps(9)?;
    assert_eq!(log.take(), "+old, old, -old, +new, new");
    assert!(runner.is_quitting());
    Ok(())
}
