//! An orange that rolls to and fro across the road.

use crate::rules::{ORANGE_RADIUS, Orange, above};
use mm3d_engine::prelude::*;

/// Moves its entity along the orange's path, and turns the part `peel` as it goes.
#[derive(Clone)]
pub struct Rolling {
    pub path: Orange,
    pub peel: Entity,
}

impl Script for Rolling {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let place = self.path.place(ctx.scene.time());
        ctx.transform()?.translate_to(above(place, ORANGE_RADIUS));
        roll(ctx.scene, self.peel, place - self.path.from)
    }
}

/// Turns an orange's peel as far as rolling `travelled` in a straight line would.
pub fn roll(scene: &mut Scene, peel: Entity, travelled: Vec2) -> Result {
    scene
        .transform(peel)?
        .turn_in_group(Quat::from_scaled_axis(Vec3::Y.cross(above(travelled, 0.0)) / ORANGE_RADIUS))
        .check()
}
