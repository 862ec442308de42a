//! What must run without asking for memory.

use mm3d_engine::frame::Frame;
use mm3d_engine::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Arc;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
    /// In bytes: what this thread has taken and not given back, and the most that has been.
    static HELD: Cell<[isize; 2]> = const { Cell::new([0; 2]) };
}

fn hold(more: isize) {
    HELD.with(|held| held.update(|[now, most]| [now + more, most.max(now + more)]));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does all the work.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        hold(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        hold(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// How many times this thread has asked for memory.
pub fn so_far() -> u64 {
    COUNT.get()
}

pub fn during(work: impl FnOnce()) -> u64 {
    let before = so_far();
    work();
    so_far() - before
}

/// What `work` gives, and the most bytes that it held at once on this thread.
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    HELD.set([0; 2]);
    (work(), HELD.get()[1] as usize)
}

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
        let stepping = during(|| {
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
        let drawing = during(|| scene.draw(&mut frame).unwrap());
        Ok([stepping, drawing])
    };
    assert_eq!(allocations(true)?, allocations(false)?);
    Ok(())
}

#[test]
fn asking_for_what_is_not_there_and_querying_allocate_nothing() -> Result {
    let mut scene = Scene::new();
    let lamp = scene.create_entity("lamp")?;
    scene.insert(lamp, LightComponent::sun(Color::WHITE, 1.0))?;
    let mut ask = || {
        assert!(!scene.contains("nobody") && !scene.has::<LightComponent>("nobody"));
        assert!(scene.get::<MeshComponent>(lamp).is_err());
        assert_eq!(scene.query_mut::<&mut LightComponent>().unwrap().count(), 1);
    };
    // The first query of a type notes where its components are.
    ask();
    assert_eq!(during(ask), 0);
    Ok(())
}
