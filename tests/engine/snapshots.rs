//! Determinism, snapshots and restoring.

use super::physics::add;
use mm3d_engine::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Born(u64);

/// Drops a box every few steps, and despawns the oldest, so ids, bodies and random numbers all churn.
#[derive(Clone, Default)]
struct Hopper {
    boxes: std::collections::VecDeque<Entity>,
}

impl Script for Hopper {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.scene.random().random_ratio(1, 3) {
            let spread: [f32; 3] = ctx.scene.random().random();
            let entity = add(
                ctx.scene,
                "",
                Vec3::from(spread) * 2.0 + Vec3::Y,
                Body::dynamic(Shape::Cuboid(Vec3::ONE * 0.6)),
            )?;
            ctx.scene.transform(entity)?.rotate(Quat::from_scaled_axis(spread.into()));
            ctx.scene.add_new_entity(entity, "")?;
            ctx.scene.insert(entity, Born(ctx.scene.tick()))?;
            self.boxes.push_back(entity);
        }
        let crowded = self.boxes.len() > 25;
        self.boxes.pop_front_if(|_| crowded).map_or(Ok(()), |oldest| ctx.scene.despawn(oldest))
    }
}

fn pile(seed: u64) -> Result<Runner> {
    let mut scene = Scene::with_seed(seed);
    let floor =
        add(&mut scene, "floor", Vec3::NEG_Y, Body::fixed(Shape::Cuboid(vec3(30.0, 2.0, 30.0))))?;
    scene.add_script(floor, Hopper::default())?;
    Runner::new(scene)
}

/// A change here changes every replay. It must hold in every build and on every platform.
#[test]
fn a_pile_of_boxes_reaches_the_pinned_state_and_another_seed_does_not() -> Result {
    let hash = |seed| -> Result<String> {
        let mut runner = pile(seed)?;
        runner.steps(300).map(|()| format!("{:016x}", runner.scene.state_hash()))
    };
    assert_eq!(hash(7)?, "766b03dc49488ce1");
    assert_ne!(hash(8)?, hash(7)?);
    Ok(())
}

#[test]
fn rolling_back_again_and_again_ends_where_a_straight_run_does() -> Result {
    let (mut straight, mut rolled) = (pile(1)?, pile(1)?);
    for _ in 0..40 {
        let snapshot = rolled.scene.snapshot()?;
        rolled.steps(11)?;
        rolled.scene.restore(&snapshot)?;
        rolled.steps(7)?;
        straight.steps(7)?;
        assert_eq!(rolled.scene.state_hash(), straight.scene.state_hash());
    }
    let births = |scene: &Scene| -> Vec<_> {
        scene.entities().map(|e| (e, scene.get::<Born>(e).ok().map(|born| born.0))).collect()
    };
    assert_eq!(births(&rolled.scene), births(&straight.scene));
    Ok(())
}

#[test]
fn a_snapshot_is_untouched_by_what_its_scene_does_next() -> Result {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    scene.insert(car, Born(1))?;
    let snapshot = scene.snapshot()?;
    scene.get_mut::<Born>(car)?.0 = 2;
    scene.despawn(car)?;
    scene.restore(&snapshot)?;
    assert_eq!((scene.get_entity_by_tag("car")?, scene.get::<Born>(car)?.0), (car, 1));
    Ok(())
}
