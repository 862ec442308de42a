//! The input buffer, and how the runner turns time into steps.

use super::scripts::Log;
use mm3d_engine::frame::Frame;
use mm3d_engine::input::{InputEvent, KeyScript};
use mm3d_engine::math::uvec2;
use mm3d_engine::prelude::*;
use std::time::Duration;

/// Logs what each step sees of the space bar: down, held and up.
#[derive(Clone)]
struct Watch(Log);

impl Script for Watch {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let seen = [
            (ctx.input.pressed(Key::Space), 'v'),
            (ctx.input.held(Key::Space), '_'),
            (ctx.input.released(Key::Space), '^'),
        ];
        self.0.push(seen.map(|(on, mark)| if on { mark } else { '.' }).iter().collect());
        ctx.transform()?.translate(Vec3::X * 0.1);
        Ok(())
    }
}

fn watched() -> Result<(Runner, Log, Entity)> {
    let (mut scene, log) = (Scene::new(), Log::default());
    let entity = scene.create_entity("")?;
    scene.insert(entity, MeshComponent::new(&Mesh::cuboid(Vec3::ONE), Color::WHITE))?;
    scene.add_script(entity, Watch(log.clone()))?;
    Ok((Runner::new(scene)?, log, entity))
}

fn steps(count: f64) -> Duration {
    Duration::from_secs_f64(count / 60.0)
}

#[test]
fn a_tap_inside_one_frame_is_seen_as_both_by_exactly_one_step_whether_the_frame_runs_none_or_several()
-> Result {
    let (mut runner, log, _) = watched()?;
    runner.input.press(Key::Space);
    runner.input.release(Key::Space);
    runner.advance(steps(0.4))?;
    assert_eq!(log.take(), "");
    runner.advance(steps(3.0))?;
    assert_eq!(log.take(), "v_^, ..., ...");
    Ok(())
}

#[test]
fn auto_repeat_is_one_press_and_losing_focus_releases_every_key_and_button() -> Result {
    let (mut runner, log, _) = watched()?;
    for _ in 0..2 {
        runner.input.press(Key::Space);
        runner.input.press(MouseButton::Left);
        runner.step()?;
    }
    runner.input.push(InputEvent::FocusLost);
    assert!(runner.input.released(MouseButton::Left) && runner.input.focus_lost());
    runner.steps(2)?;
    assert_eq!(log.take(), "v_., ._., ..^, ...");
    Ok(())
}

#[test]
fn the_mouses_motion_and_wheel_add_up_until_a_step_has_seen_them() {
    let mut input = InputHandler::default();
    for x in [10.0, 13.0, 17.0] {
        input.push(InputEvent::CursorMoved(vec2(x, 5.0)));
        input.push(InputEvent::Scrolled(0.5));
    }
    assert_eq!((input.cursor_motion(), input.scroll()), (vec2(7.0, 0.0), 1.5));
    input.clear();
    assert_eq!(
        (input.cursor(), input.cursor_motion(), input.scroll()),
        (Some(vec2(17.0, 5.0)), Vec2::ZERO, 0.0)
    );
}

#[test]
fn a_key_script_holds_both_ends_of_each_range_and_joins_ranges_that_overlap() -> Result {
    let (mut runner, log, _) = watched()?;
    runner.keys = "space@1-2, Space@2-3,Space@5".parse()?;
    runner.steps(7)?;
    assert_eq!(log.take(), "..., v_., ._., ._., ..^, v_., ..^");
    Ok(())
}

#[test]
fn a_wrong_key_script_says_what_was_expected() {
    let error = |text: &str| text.parse::<KeyScript>().unwrap_err().to_string();
    assert_eq!(error("Up@3"), "unknown key \"Up\"; did you mean ArrowUp?");
    assert_eq!(error("w@3"), "unknown key \"w\"; did you mean KeyW?");
    for text in ["KeyW", "KeyW@5-2", "KeyW@-1", "KeyW@x"] {
        assert!(error(text).ends_with("expected KEY@FRAME or KEY@FIRST-LAST"));
    }
}

#[test]
fn any_frame_rate_runs_sixty_steps_a_second_and_a_long_stall_runs_only_a_few() -> Result {
    for rate in [25, 50, 125, 1000] {
        let (mut runner, ..) = watched()?;
        (0..rate).try_for_each(|_| runner.advance(Duration::from_secs(1) / rate))?;
        assert_eq!(runner.scene.tick(), 60);
        runner.advance(Duration::from_secs(3600))?;
        runner.advance(Duration::ZERO)?;
        assert_eq!(runner.scene.tick(), 66);
    }
    Ok(())
}

#[test]
fn a_picture_lies_between_two_steps_but_new_and_teleported_entities_are_where_they_are() -> Result {
    let ((mut runner, _, mover), mut frame) = (watched()?, Frame::new(uvec2(64, 64), Quality::Low));
    let mut drawn = |runner: &Runner| -> Vec<f32> {
        runner.draw(&mut frame).unwrap();
        let mut places: Vec<f32> =
            frame.instances().map(|i| (i.matrix.translation.x * 1e3).round() / 1e3).collect();
        places.sort_by(f32::total_cmp);
        places
    };
    runner.advance(steps(2.25))?;
    assert_eq!(drawn(&runner), [0.125]);

    let (newcomer, mesh) =
        (runner.scene.create_entity("")?, runner.scene.get::<MeshComponent>(mover)?.clone());
    runner.scene.insert(newcomer, mesh)?;
    runner.scene.transform(newcomer)?.translate_to(Vec3::X * 2.0);
    runner.scene.transform(mover)?.translate_to(Vec3::NEG_X).teleport();
    assert_eq!(drawn(&runner), [-1.0, 2.0]);
    runner.advance(steps(1.25))?;
    assert_eq!(drawn(&runner), [-0.95, 2.0]);
    Ok(())
}

#[test]
fn the_time_scale_changes_how_many_steps_a_second_brings() -> Result {
    for (scale, expected) in [(0.25, 15), (2.0, 120)] {
        let (mut runner, ..) = watched()?;
        runner.scene.time_scale = scale;
        (0..50).try_for_each(|_| runner.advance(Duration::from_millis(20)))?;
        assert_eq!(runner.scene.tick(), expected);
    }
    Ok(())
}

#[test]
fn automatic_quality_settles_on_the_best_that_holds_sixty_frames_a_second_and_stays_there() {
    let machines = [
        ([1, 2, 6], Quality::High),
        ([2, 3, 30], Quality::Medium),
        ([3, 20, 90], Quality::Low),
        ([12, 50, 200], Quality::Low),
    ];
    for ((costs, best), first) in
        machines.into_iter().flat_map(|machine| [(machine, Quality::Low), (machine, Quality::High)])
    {
        let (mut governor, mut quality) = (mm3d_engine::application::Governor::default(), first);
        for frame in 0..2000 {
            quality =
                governor.after_frame(quality, || Duration::from_millis(costs[quality as usize]));
            assert!(
                frame < 100 || quality == best,
                "{costs:?} from {first:?}: {quality:?} at frame {frame}"
            );
        }
    }
}
