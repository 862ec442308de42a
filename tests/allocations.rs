//! What must run without asking for memory.

use mm3d_engine::frame::Frame;
use mm3d_engine::prelude::*;
use std::sync::Arc;

#[test]
fn particles_allocate_nothing_once_their_pools_are_made() -> Result {
    let effect = Effect {
        emission_rate: 3000.0,
        max_particles: 2000,
        lifetime_variation: 0.5,
        ..Effect::default()
    };
    let effect =
        Arc::new(Effect { bounce: true, gravity: 900.0, burst: 50, trail_ms: 50.0, ..effect });
    let allocations = |with_particles: bool| -> Result<[u64; 2]> {
        let (mut scene, input) = (Scene::new(), InputHandler::default());
        let (entity, mut frame) =
            (scene.create_entity("")?, Frame::new(uvec2(64, 64), Quality::Low));
        if with_particles {
            scene.insert(entity, EmitterComponent::new(effect.clone()))?;
            scene.on_update(&input)?;
            scene.prepare(&effect)?;
        }
        scene.on_update(&input)?;
        let stepping = allocation_counter::measure(|| {
            for tick in 0..600 {
                if with_particles && tick % 200 == 0 {
                    scene.play(&effect, Vec3::X).unwrap();
                }
                scene.on_update(&input).unwrap();
            }
        });
        assert_eq!(scene.particle_count() > 1900, with_particles);
        // The draw list grows to fit its first picture.
        scene.draw(&mut frame)?;
        let drawing = allocation_counter::measure(|| scene.draw(&mut frame).unwrap());
        Ok([stepping.count_total, drawing.count_total])
    };
    assert_eq!(allocations(true)?, allocations(false)?);
    Ok(())
}
