//! Times a pool of a million particles, with no drawing: `million [EFFECT_FILE]`. `docs/performance.md` has figures.

use mm3d_engine::particles::Particles;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use std::time::Instant;

const FRAMES: usize = 180;

fn main() -> Result {
    let effect = std::env::args().nth(1).map(Effect::load).transpose()?.unwrap_or_default();
    // A million a second is the most that there can be, so every frame has its fill of births and deaths.
    let (emission_rate, max_particles, lifetime_ms) =
        (1e6, 1_000_000, 1e3 / (1.0 - effect.lifetime_variation / 2.0));
    let mut emitter = EmitterComponent::new(Effect {
        emission_rate,
        max_particles,
        lifetime_ms,
        repeat: true,
        ..effect
    });
    let mut pool = Particles::new(&emitter.effect, 0)?;
    (0..FRAMES).try_for_each(|_| pool.advance(&mut emitter, Pose::IDENTITY, STEP))?;

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..FRAMES {
        let began = Instant::now();
        pool.advance(&mut emitter, Pose::IDENTITY, STEP)?;
        let stepped = Instant::now();
        std::hint::black_box(pool.iter().map(|particle| particle.position).sum::<Vec3>());
        times[0].push(stepped - began);
        times[1].push(stepped.elapsed());
    }
    let [step, places] = times.map(|mut times| {
        times.sort();
        times[FRAMES / 2].as_secs_f64() * 1e3
    });
    println!(
        "{} particles: a step takes {step:.2} ms, and working out where they all are {places:.2} ms",
        pool.len()
    );
    Ok(())
}
