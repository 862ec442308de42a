//! What a frame of a race costs, in the counts that are the same on every machine.

use super::sofa::{Sofa, game};
use crate::allocations;
use crate::pictures::offscreen;
use micro_machines::controls::Device;
use micro_machines::menus::{Plan, Player};
use micro_machines::rules::Mode;
use mm3d_engine::audio::Soundscape;
use mm3d_engine::prelude::*;
use mm3d_engine::renderer::Submission;
use mm3d_engine::scene::Profile;
use std::time::Duration;

fn racing(mode: Mode, people: usize) -> Runner {
    let player = |device| Player { device, vehicle: "sports".into() };
    let players = Device::for_people(people).into_iter().map(player).collect();
    Sofa::racing(&game(None), &Plan { mode, players, ..Plan::new(3) }).runner
}

/// Something new still takes a little: a message, a body for a hoop that is hit, a letter in a new size.
#[test]
fn a_running_race_allocates_only_now_and_then_outside_the_physics_library() -> Result {
    const FRAMES: u64 = 600;
    let Some(mut screen) = offscreen(320, 180) else { return Ok(()) };
    screen.frame.quality = Quality::Low;
    for (mode, people) in
        [(Mode::Race, 1), (Mode::Race, 4), (Mode::Elimination, 2), (Mode::TimeTrial, 1)]
    {
        let (mut runner, mut heard) = (racing(mode, people), Soundscape::default());
        runner.scene.set_heard(true);
        // With this for its clock, the profiler counts allocations.
        runner.scene.set_profiler(Some(|| Duration::from_nanos(allocations::so_far())));
        runner.input.press(Key::ArrowUp);
        let mut in_physics = 0;
        // How many frames ask for memory.
        let mut play = || {
            screen.with_renderer(|renderer, frame| {
                let mut askers = 0;
                for _ in 0..FRAMES {
                    let count = allocations::during(|| {
                        runner.step().and(runner.draw(frame)).unwrap();
                        runner.scene.take_sounds_into(&mut heard);
                    });
                    // A car's script sets its body's speed, and rapier then notes the change in a new list.
                    let Profile { scripts, physics } = runner.scene.profile();
                    let so_far = (*physics + scripts["Car"].stepping).as_nanos() as u64;
                    askers +=
                        u64::from(count > so_far - std::mem::replace(&mut in_physics, so_far));
                }
                // The first picture uploads the meshes and the textures.
                (0..2).try_for_each(|_| renderer.render(frame))?;
                let again = || runner.draw(frame).and(renderer.render(frame)).unwrap();
                assert_eq!(allocations::during(again), 0);
                Ok(askers)
            })
        };
        let [_, settled] = [play()?, play()?];
        assert!(settled < FRAMES / 4, "{mode:?} for {people}: {settled}");
    }
    Ok(())
}

#[test]
fn the_start_of_a_race_keeps_to_its_draw_calls_and_bytes() -> Result {
    let Some(mut screen) = offscreen(1280, 720) else { return Ok(()) };
    screen.frame.quality = Quality::Low;
    for (people, submission, calls, kilobytes) in [
        (1, Submission::Instanced, 150, 110),
        (1, Submission::Merged, 150, 165),
        (4, Submission::Merged, 590, 440),
    ] {
        let mut runner = racing(Mode::Race, people);
        runner.steps(200)?;
        let (calls_made, bytes) = screen.with_renderer(|renderer, frame| {
            renderer.set_submission(submission);
            // The first picture uploads the meshes and the textures.
            (0..2).try_for_each(|_| runner.draw(frame).and(renderer.render(frame)))?;
            Ok((renderer.draw_calls(), renderer.bytes_sent()))
        })?;
        assert!(
            calls_made <= calls && bytes <= 1000 * kilobytes,
            "{people}, {submission:?}: {calls_made} calls, {bytes} bytes"
        );
    }
    Ok(())
}
