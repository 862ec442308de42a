//! Running steps again, and what the player sees and hears of that.

use mm3d_engine::frame::Frame;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::Conductor;
use std::sync::Arc;

/// Lets a step run unless Space is held.
struct Gate;

impl Conductor for Gate {
    fn before_step(&mut self, _: &mut Scene, input: &InputHandler) -> Result<bool> {
        Ok(!input.held(Key::Space))
    }
}

/// Counts the steps that it has seen.
#[derive(Clone, Default)]
struct Onlooker(u32);

impl Script for Onlooker {
    fn is_onlooker(&self) -> bool {
        true
    }

    fn on_update(&mut self, _: &mut Context) -> Result {
        self.0 += 1;
        Ok(())
    }
}

/// A toy that trails smoke. The arrow moves it, Enter makes it bang, and Tab makes it beep.
fn toy() -> Result<Runner> {
    let mut scene = Scene::new();
    let camera = scene.create_entity("camera")?;
    scene.insert(camera, CameraComponent::default())?;
    scene.transform(camera)?.translate(Vec3::Z * 20.0);
    scene.add_script(camera, Onlooker::default())?;
    let toy = scene.create_entity("toy")?;
    scene
        .insert(toy, MeshComponent::new(&Mesh::cuboid(Vec3::ONE), Material::unlit(Color::WHITE)))?;
    let lasting = Effect { max_particles: 1000, lifetime_ms: 9000.0, ..Effect::default() };
    scene.insert(toy, EmitterComponent::new(Effect { emission_rate: 60.0, ..lasting.clone() }))?;
    let burst = Arc::new(Effect { emission_rate: 0.0, burst: 100, ..lasting });
    let [bang, beep] = ["bang", "beep"].map(|name| Sound::new(name, 0.1, |_| 0.5));
    scene.add_script(toy, move |ctx: &mut Context| {
        let push = Vec3::X * f32::from(ctx.input.held(Key::ArrowRight)) / 4.0;
        ctx.scene.transform(toy)?.translate(push);
        if ctx.input.held(Key::Enter) {
            ctx.scene.play(&burst, Vec3::ZERO)?;
            ctx.scene.play_sound(&bang, Vec3::ZERO)?;
        }
        if ctx.input.held(Key::Tab) { ctx.scene.play_sound(&beep, None) } else { Ok(()) }
    })?;
    scene.set_conductor(Gate);
    scene.set_heard(true);
    Runner::new(scene)
}

/// Eight steps, with each key held in the step that is given.
fn eight(scene: &mut Scene, keys: &[(Key, u64)]) -> Result {
    (0..8).try_for_each(|step| {
        let mut input = InputHandler::default();
        keys.iter().filter(|it| it.1 == step).for_each(|it| input.press(it.0));
        scene.on_update(&input)
    })
}

#[test]
fn no_sound_or_particle_plays_twice_and_a_new_one_plays_once() -> Result {
    let (mut scene, mut straight) = (toy()?.scene, toy()?.scene);
    let (snapshot, truth) = (scene.snapshot()?, [(Key::Enter, 4), (Key::Tab, 5)]);
    eight(&mut scene, &[(Key::Enter, 2)])?;
    for _ in 0..3 {
        scene.roll_back(&snapshot)?;
        assert!(scene.is_repeating());
        eight(&mut scene, &truth)?;
    }
    eight(&mut straight, &truth)?;
    // A second bang is no echo of the first.
    [&mut scene, &mut straight].into_iter().try_for_each(|it| eight(it, &[(Key::Enter, 0)]))?;
    let heard: Vec<_> = scene.sounds().iter().map(|it| (it.sound.name(), it.tick)).collect();
    assert_eq!(heard, [("bang", 2), ("beep", 5), ("bang", 8)]);
    assert_eq!(
        (scene.particle_count(), scene.state_hash()),
        (straight.particle_count(), straight.state_hash())
    );
    assert!(scene.particle_count() > 210);
    assert_eq!(scene.script::<Onlooker>("camera")?.0, 16);
    Ok(())
}

#[test]
fn a_correction_is_true_at_once_and_is_drawn_gliding() -> Result {
    let (mut runner, mut frame) = (toy()?, Frame::new(uvec2(64, 64), Quality::Low));
    let snapshot = runner.scene.snapshot()?;
    runner.steps(8)?;
    runner.scene.roll_back(&snapshot)?;
    eight(&mut runner.scene, &[0, 1, 2, 3].map(|step| (Key::ArrowRight, step)))?;
    assert_eq!(runner.scene.pose("toy")?.position, Vec3::X);
    let mut drawn = Vec::new();
    for _ in 0..60 {
        runner.draw(&mut frame).and(runner.step())?;
        drawn.extend(frame.instances().map(|it| it.matrix.translation.x));
    }
    assert_eq!((drawn.len(), drawn[0], drawn[59]), (60, 0.0, 1.0));
    assert!(drawn.windows(2).all(|pair| (0.0..0.16).contains(&(pair[1] - pair[0]))), "{drawn:?}");
    Ok(())
}

#[test]
fn a_conductor_holds_steps_back_without_pausing_the_scene() -> Result {
    let mut runner = toy()?;
    runner.steps(3)?;
    runner.input.press(Key::Space);
    runner.steps(5)?;
    assert_eq!((runner.scene.tick(), runner.scene.is_paused()), (3, false));
    Ok(())
}
