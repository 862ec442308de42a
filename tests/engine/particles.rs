//! What the particles themselves show. Positions are in the world, at 100 pixels to the unit.

use mm3d_engine::math::{Random, atan2, pow};
use mm3d_engine::particles::{Area, Particle, Particles};
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::sync::Arc;

fn effect(text: &str) -> Effect {
    Effect::from_toml(&text.replace("; ", "\n"), ".").unwrap()
}

/// The particles after `seconds` at a frame rate, oldest first, from an emitter that moves at `velocity`.
fn run_moving(effect: &Effect, seconds: f32, rate: u32, velocity: Vec3) -> Vec<Particle> {
    let mut emitter = EmitterComponent::new(effect.clone());
    let mut pool = Particles::new(&emitter.effect, 1).unwrap();
    pool.advance(&mut emitter, Pose::IDENTITY, 0.0).unwrap();
    for frame in 1..=(seconds * rate as f32).round() as u32 {
        let pose = Pose::from(velocity * frame as f32 / rate as f32);
        pool.advance(&mut emitter, pose, 1.0 / rate as f32).unwrap();
    }
    let mut particles: Vec<Particle> = pool.iter().collect();
    assert_eq!(particles.len(), pool.len());
    particles.sort_by(|a, b| {
        let key =
            |it: &Particle| ((-it.age * 1e4).round(), it.lifetime, it.velocity.x, it.position.x);
        key(a).partial_cmp(&key(b)).unwrap()
    });
    particles
}

fn run(text: &str, seconds: f32) -> Vec<Particle> {
    run_moving(&effect(text), seconds, 60, Vec3::ZERO)
}

/// Twenty thousand particles, with their places and velocities at birth.
fn crowd(text: &str) -> Vec<Particle> {
    let mut all = run(&format!("emission_rate = 20000; max_particles = 20000; {text}"), 1.0);
    all.iter_mut().for_each(|it| it.position -= it.velocity * it.age);
    all
}

/// Asserts that `shares`, each from 0 to 1, fill ten bins evenly.
#[track_caller]
fn assert_even(shares: impl Iterator<Item = f32>) {
    let mut bins = [0f32; 10];
    for share in shares {
        assert!((-1e-3..=1.001).contains(&share), "{share}");
        bins[((share * 10.0) as usize).min(9)] += 1.0;
    }
    let mean = bins.iter().sum::<f32>() / 10.0;
    assert!(
        mean > 100.0 && bins.iter().all(|bin| (bin - mean).abs() < 4.0 * mean.sqrt()),
        "{bins:?}"
    );
}

fn degrees(way: Vec3) -> f32 {
    atan2(way.x, way.y).to_degrees()
}

#[test]
fn the_steady_count_is_rate_times_lifetime_or_else_the_pool() {
    for (text, count) in [
        ("", 20),
        ("emission_rate = 1; lifetime_ms = 3000", 3),
        ("emission_rate = 100; lifetime_ms = 250", 25),
        ("emission_rate = 1000; lifetime_ms = 10", 10),
        ("emission_rate = 100; lifetime_ms = 1000", 100),
        ("emission_rate = 100; lifetime_ms = 4000", 100),
        ("emission_rate = 90000; lifetime_ms = 5; max_particles = 77", 77),
        ("emission_rate = 30000; max_particles = 1000000", 30000),
    ] {
        assert_eq!([5.0, 5.35, 7.0].map(|seconds| run(text, seconds).len()), [count; 3], "{text}");
    }
}

#[test]
fn directions_fill_the_fan_and_never_leave_it() {
    for [min, max] in [[-20.0, 20.0], [-90.0, 0.0], [100.0, 350.0], [358.0, 360.0], [60.0, 30.0f32]]
    {
        let (low, span) = (min.min(max), (max - min).abs());
        let particles = crowd(&format!("min_angle = {min}; max_angle = {max}"));
        assert!(particles.iter().all(|it| it.velocity.z == 0.0));
        assert_even(
            particles
                .iter()
                .map(|it| ((degrees(it.velocity) - low + 1e-3).rem_euclid(360.0) - 1e-3) / span),
        );
    }
}

#[test]
fn a_cone_is_the_fan_swung_round_and_covers_its_part_of_the_sphere_evenly() {
    for (fan, [lowest, highest]) in
        [([-60, 60], [0.5, 1.0]), ([90, 120], [-0.5, 0.0]), ([0, 360], [-1.0, 1.0])]
    {
        let ways = crowd(&format!("cone = true; min_angle = {}; max_angle = {}", fan[0], fan[1]));
        assert_even(
            ways.iter().map(|it| f32::inverse_lerp(lowest, highest, it.velocity.normalize().y)),
        );
        assert_even(ways.iter().map(|it| degrees(it.velocity.xzy()) / 360.0 + 0.5));
    }
}

#[test]
fn births_fill_the_disc_evenly_and_every_other_shape() {
    let places = |shape: &str| {
        Vec::from_iter(
            crowd(&format!("radius = 200; shape = '{shape}'")).iter().map(|it| it.position / 2.0),
        )
    };
    let [disc, patch, ring, ball, line, pair] = Area::NAMES.map(|(name, _)| places(name));
    for (places, power) in [(&disc, 2.0), (&patch, 2.0), (&ball, 3.0)] {
        assert_even(places.iter().map(|at| pow(at.length(), power)));
    }
    assert_even(disc.iter().map(|&at| degrees(at) / 360.0 + 0.5));
    assert_even(ring.iter().map(|at| degrees(at.xzy()) / 360.0 + 0.5));
    assert_even(line.iter().map(|at| at.x / 2.0 + 0.5));
    assert!(disc.iter().all(|at| at.z == 0.0) && patch.iter().all(|at| at.y.abs() < 1e-5));
    assert!(ring.iter().chain(&pair).all(|at| (at.length() - 1.0).abs() < 1e-4));
    assert!(pair.iter().map(|at| at.x).sum::<f32>().abs() < 500.0);
}

#[test]
fn speeds_are_pixels_per_sixtieth_and_are_swapped_if_reversed() {
    for text in ["min_velocity = 2; max_velocity = 5", "min_velocity = 5; max_velocity = 2"] {
        assert_even(crowd(text).iter().map(|it| (it.velocity.length() * 100.0 / 60.0 - 2.0) / 3.0));
    }
}

#[test]
fn acceleration_is_the_factor_on_velocity_each_second() {
    for factor in [0.0, 0.25, 0.9, 1.0, 2.0] {
        for it in
            run(&format!("acceleration = {factor}; min_velocity = 2; lifetime_ms = 3000"), 3.0)
        {
            assert!(
                (it.velocity.length() - 1.2 * pow(factor, it.age)).abs() < 1e-4,
                "{factor} {it:?}"
            );
        }
    }
}

#[test]
fn flight_matches_a_sum_of_tiny_steps() {
    let text = "radius = 0; min_angle = 30; max_angle = 30; min_velocity = 2; lifetime_ms = 2000; gravity = 300; wind = [50, 0, -80]";
    for drag in [0.0, 0.01, 0.4, 6.0] {
        for it in run(&format!("{text}; drag = {drag}"), 2.0).into_iter().step_by(5) {
            let mut position = glam::DVec3::ZERO;
            let (mut velocity, dt) =
                (glam::dvec3(0.5, 0.75f64.sqrt(), 0.0) * 1.2, f64::from(it.age) / 2e4);
            for _ in 0..20_000 {
                velocity += (glam::dvec3(0.0, -3.0, 0.0)
                    + drag * (glam::dvec3(0.5, 0.0, -0.8) - velocity))
                    * dt;
                position += velocity * dt;
            }
            assert!(it.position.distance(position.as_vec3()) < 1e-3, "{drag} {it:?} {position}");
        }
    }
}

#[test]
fn the_result_is_the_same_at_30_60_and_240_frames_a_second() {
    let mut random = Random::seed_from_u64(5);
    for _ in 0..60 {
        let mut pick = |choices: &[f32]| choices[random.random_range(0..choices.len())];
        let effect = Effect {
            emission_rate: pick(&[0.0, 7.3, 20.0, 100.0, 900.0]),
            max_particles: pick(&[40.0, 100.0, 5000.0]) as u32,
            lifetime_ms: pick(&[10.0, 333.0, 1000.0, 5000.0]),
            lifetime_variation: pick(&[0.0, 0.7]),
            acceleration: pick(&[0.0, 0.5, 1.0, 2.0]),
            gravity: pick(&[0.0, 900.0]),
            drag: pick(&[0.0, 2.0]),
            bounce: pick(&[0.0, 1.0]) > 0.0,
            burst: pick(&[0.0, 40.0]) as u32,
            bursts: pick(&[1.0, 7.0]) as u32,
            duration_ms: pick(&[100.0, 730.0]),
            repeat: pick(&[0.0, 1.0, 1.0]) > 0.0,
            inherit: pick(&[0.0, 0.5]),
            ..Effect::default()
        };
        let [usual, others @ ..] =
            [60, 30, 240].map(|rate| run_moving(&effect, 2.5, rate, vec3(3.0, 0.0, 1.0)));
        for other in others {
            assert_eq!(usual.len(), other.len(), "{effect:?}");
            for (a, b) in usual.iter().zip(other) {
                assert!(
                    a.position.distance(b.position) < 2e-3 && (a.age - b.age).abs() < 1e-5,
                    "{a:?} {b:?} {effect:?}"
                );
            }
        }
    }
}

#[test]
fn a_bounce_gives_back_its_share_and_nothing_sinks_or_bounces_for_ever() {
    let text = "radius = 0; min_velocity = 0; max_velocity = 0; gravity = 800; bounce = true; ground = 400; lifetime_ms = 9000; emission_rate = 200; max_particles = 2000";
    let all = run(text, 9.0);
    // It lands after a second, and at half the speed it rises a quarter as high.
    let peak =
        all.iter().filter(|it| it.age > 1.0).map(|it| it.position.y).fold(f32::MIN, f32::max);
    assert!((peak + 3.0).abs() < 1e-3 && all.iter().all(|it| it.position.y > -4.001), "{peak}");
    assert!(
        all.iter()
            .filter(|it| it.age > 3.1)
            .all(|it| it.position.y == -4.0 && it.velocity == Vec3::ZERO)
    );
    let rising = "min_angle = 180; max_angle = 180; min_velocity = 10; gravity = -900; bounce = true; ground = 30";
    assert!(run(rising, 2.0).iter().all(|it| it.position.y > -0.301));
}

#[test]
fn bursts_come_on_time_and_an_effect_that_does_not_repeat_ends() {
    let text = "emission_rate = 0; burst = 10; bursts = 4; duration_ms = 1000; lifetime_ms = 2000";
    let counts = |more: &str| {
        [0.1, 0.3, 0.9, 1.1, 2.9].map(|seconds| run(&format!("{text}; {more}"), seconds).len())
    };
    assert_eq!(
        [counts("repeat = true"), counts("repeat = false")],
        [[10, 20, 40, 50, 80], [10, 20, 40, 40, 0]]
    );
}

#[test]
fn every_limit_at_once_stays_finite() {
    let most = "lifetime_ms = 600000; acceleration = 100; max_velocity = 10000; gravity = 100000; radius = 100000; pixels_per_unit = 0.001";
    for text in [most, &format!("{most}; bounce = true; bounciness = 1")] {
        let all = run_moving(&effect(text), 590.0, 1, Vec3::ZERO);
        assert!(all.len() == 100 && all.iter().all(|it| it.position.is_finite()), "{:?}", all[0]);
    }
}

fn emitting(text: &str) -> Result<(Runner, Entity)> {
    let mut scene = Scene::new();
    let group = scene.create_entity("group")?;
    let entity = scene.add_new_entity(group, "emitter")?;
    scene.insert(entity, EmitterComponent::new(effect(text)))?;
    Ok((Runner::new(scene)?, entity))
}

#[test]
fn changing_the_pool_or_the_forces_keeps_what_is_in_flight() -> Result {
    let (mut runner, entity) = emitting("emission_rate = 60; lifetime_ms = 5000")?;
    runner.steps(90)?;
    let all = |runner: &Runner| Vec::from_iter(runner.scene.particles_of(entity).unwrap().iter());
    for (change, gain) in [("max_particles = 10", 0), ("max_particles = 9000; gravity = 100", 1)] {
        let before = all(&runner);
        runner.scene.get_mut::<EmitterComponent>(entity)?.effect =
            effect(&format!("emission_rate = 60; lifetime_ms = 5000; {change}")).into();
        runner.step()?;
        assert_eq!(all(&runner).len(), 90 + gain);
        assert!(
            before
                .iter()
                .zip(all(&runner))
                .all(|(a, b)| (a.position + a.velocity / 60.0).distance(b.position) < 1e-3)
        );
    }
    Ok(())
}

#[test]
fn births_lie_along_a_moving_emitters_path_but_not_along_a_teleport() -> Result {
    let (mut runner, entity) =
        emitting("emission_rate = 600; radius = 0; min_velocity = 0; max_velocity = 0")?;
    runner.step()?;
    runner.scene.transform("group")?.translate(Vec3::X * 10.0);
    runner.step()?;
    runner.scene.transform("group")?.translate(Vec3::X * 10.0).teleport();
    runner.step()?;
    let along = runner
        .scene
        .particles_of(entity)
        .unwrap()
        .iter()
        .map(|it| (it.position.x * 10.0).round() as i32);
    let expected = [[0; 10], std::array::from_fn(|nth| 5 + 10 * nth as i32), [200; 10]];
    assert_eq!(Vec::from_iter(along), expected.as_flattened());
    Ok(())
}

#[test]
fn an_emitter_turns_and_scales_with_its_entity() -> Result {
    let (mut runner, entity) =
        emitting("radius = 0; min_angle = 0; max_angle = 0; min_velocity = 2")?;
    runner.scene.transform("group")?.rotate(euler_degrees(90.0, 0.0, 0.0)).scale(Vec3::splat(3.0));
    runner.steps(30)?;
    let pool = runner.scene.particles_of(entity).unwrap();
    assert!(pool.len() == 10 && pool.iter().all(|it| it.velocity.distance(Vec3::Z * 3.6) < 1e-4));
    Ok(())
}

#[test]
fn particles_outlive_their_emitter_freeze_in_a_pause_and_stay_out_of_snapshots_and_hashes() -> Result
{
    let (mut runner, entity) = emitting("")?;
    let mut plain = Runner::new(runner.scene.snapshot()?)?;
    plain.scene.remove::<EmitterComponent>(entity)?;
    runner.steps(60).and(plain.steps(60))?;
    assert_eq!(runner.scene.state_hash(), plain.scene.state_hash());
    let saved = runner.scene.snapshot()?;
    runner.scene.despawn(entity)?;
    for (paused, left) in [(true, 20), (false, 10), (false, 0)] {
        runner.scene.set_paused(paused);
        runner.steps(30)?;
        assert_eq!(runner.scene.particle_count(), left);
    }
    runner.restore(&saved)?;
    runner.steps(30)?;
    assert_eq!([saved.particle_count(), runner.scene.particle_count()], [0, 10]);
    Ok(())
}

#[test]
fn a_played_effect_runs_one_round_and_its_pool_is_used_again() -> Result {
    let (mut runner, puff) =
        (Runner::new(Scene::new())?, Arc::new(effect("burst = 5; duration_ms = 500")));
    for _ in 0..3 {
        runner.scene.play(&puff, Vec3::X * 50.0)?;
        runner.steps(45)?;
        let all = Vec::from_iter(runner.scene.particle_pools().flat_map(Particles::iter));
        assert!(all.len() == 15 && all.iter().all(|it| (it.position.x - 50.0).abs() < 1.0));
        runner.steps(60)?;
    }
    assert_eq!([runner.scene.particle_count(), runner.scene.particle_pools().count()], [0, 1]);
    Ok(())
}

#[test]
fn an_effect_past_a_limit_is_an_error_that_names_its_entity_and_its_key() -> Result {
    for (bad, expected) in [
        (
            Effect { radius: f32::NAN, ..Effect::default() },
            "radius: found NaN, expected a number from 0 to 100000",
        ),
        (
            Effect { burst: 101, ..Effect::default() },
            "burst: 101 particles do not fit in the pool; max_particles is 100",
        ),
        (
            Effect { size: Vec::new(), ..Effect::default() },
            "size: found 0 values, expected 1 to 16",
        ),
        (
            Effect { max_particles: 1_000_001, ..Effect::default() },
            "max_particles: found 1000001, expected a number from 1 to 1000000",
        ),
    ] {
        for steps in [0, 5] {
            let (mut runner, entity) = emitting("")?;
            runner.steps(steps)?;
            runner.scene.get_mut::<EmitterComponent>(entity)?.effect = bad.clone().into();
            assert_eq!(runner.step().unwrap_err().to_string(), format!("\"emitter\": {expected}"));
        }
    }
    Ok(())
}
