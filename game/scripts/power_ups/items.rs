//! Whatever is fired or laid. Each kind's entities are made once, and wait out of sight in a pool.

use crate::scripts::sounds::Hum;
use mm3d_engine::prelude::*;

/// Beyond every camera's reach.
pub const PARKED: Vec3 = vec3(0.0, -5000.0, 0.0);

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub entity: Entity,
    /// The car that it came from, and the one that it is after.
    pub owner: Entity,
    pub target: Option<Entity>,
    pub position: Vec3,
    pub heading: Vec2,
    /// The short cut that it follows, if any, and how far along that or the road it is.
    pub cut: Option<usize>,
    pub along: f32,
    pub age: f32,
}

impl Item {
    /// One that has not been used yet.
    pub fn spare(entity: Entity) -> Self {
        Self {
            entity,
            owner: entity,
            target: None,
            position: PARKED,
            heading: Vec2::X,
            cut: None,
            along: 0.0,
            age: 0.0,
        }
    }
}

/// Puts out an item that is like `like` but for its entity. If none is spare, the oldest makes way.
pub(super) fn launch(scene: &mut Scene, pool: Entity, like: Item, rotation: Quat) -> Result {
    let pool = scene.get_mut::<Pool<Item>>(pool)?;
    let mut room = pool.spare() > 0;
    pool.retain(|_| std::mem::replace(&mut room, true));
    let item = pool.take().ok_or("the pool is empty")?;
    let entity = item.entity;
    *item = Item { entity, ..like };
    scene.transform(entity)?.translate_to(like.position).rotate_to(rotation).teleport();
    set_going(scene, entity, 1.0)
}

/// Visits each item that is out, and puts away those for which `stays` is false.
pub(super) fn keep(
    scene: &mut Scene,
    pool: Entity,
    mut stays: impl FnMut(&mut Scene, &mut Item) -> Result<bool>,
) -> Result {
    // The pool is lent out so that the scene is free. An empty one allocates nothing.
    let mut items = std::mem::replace(scene.get_mut::<Pool<Item>>(pool)?, Pool::new([]));
    let mut outcome = Ok(());
    items.retain(|item| {
        let kept = stays(scene, item).and_then(|stays| {
            if !stays {
                scene.transform(item.entity)?.translate_to(PARKED).teleport();
                set_going(scene, item.entity, 0.0)?;
            }
            Ok(stays)
        });
        kept.unwrap_or_else(|error| {
            outcome = Err(error);
            false
        })
    });
    *scene.get_mut(pool)? = items;
    outcome
}

/// Turns on or off the trail and the noise of an item that has them.
fn set_going(scene: &mut Scene, entity: Entity, intensity: f32) -> Result {
    if scene.has::<EmitterComponent>(entity) {
        scene.get_mut::<EmitterComponent>(entity)?.intensity = intensity;
    }
    if scene.has::<Hum>(entity) {
        scene.get_mut::<Hum>(entity)?.1 = intensity;
    }
    Ok(())
}
