//! An orange that rolls straight across the table, again and again, ever faster.

use crate::rules::{Classic, ORANGE_RADIUS, Patrol, above};
use crate::scripts::hazards::rolled;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// How far it rolls while it grows in, and while it shrinks away.
const GROWING: f32 = 2.2;
/// The most of a crossing that it waits, unseen, before it starts again.
const LONGEST_WAIT: f32 = 0.25;

#[derive(Clone)]
pub struct Crossing {
    path: Patrol,
    peel: Entity,
    /// The share of the way that it has come; negative while it waits.
    come: f32,
}

impl Crossing {
    pub fn new(path: Patrol, peel: Entity) -> Self {
        Self { path, peel, come: 0.0 }
    }
}

impl Script for Crossing {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.come = ctx.scene.random().random_range(0.1..0.6);
        ctx.transform()?.teleport();
        self.on_update(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.come += Classic::orange_pace(ctx.scene.time()) * ctx.dt / self.path.seconds;
        if self.come >= 1.0 {
            self.come = -ctx.scene.random().random_range(0.01..LONGEST_WAIT);
            ctx.transform()?.teleport();
        }
        let Patrol { from, to, .. } = self.path;
        let size = smoothstep(0.0, GROWING, self.come.min(1.0 - self.come) * from.distance(to));
        let place = from.lerp(to, self.come.max(0.0));
        ctx.transform()?
            .translate_to(above(place, size * ORANGE_RADIUS))
            .scale_to(Vec3::splat(size));
        let turn = rolled(self.path.course(0.0), place.distance(from) / ORANGE_RADIUS);
        ctx.scene.transform(self.peel)?.turn_in_group(turn).check()
    }
}
