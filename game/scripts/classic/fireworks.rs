//! The fireworks that the chequered flag sets off.

use crate::rules::Classic;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Goes on the entity that has the [`Classic`].
#[derive(Clone)]
pub struct Fireworks {
    effect: Arc<Effect>,
    sky: Vec3,
    /// When the flag that it last answered was passed.
    answered: Option<f32>,
}

impl Fireworks {
    /// They burst round about `sky`.
    pub fn new(effect: &Arc<Effect>, sky: Vec3) -> Self {
        Self { effect: effect.clone(), sky, answered: None }
    }
}

impl Script for Fireworks {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.prepare(&self.effect)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let passed = ctx.get::<Classic>()?.flag_passed;
        if std::mem::replace(&mut self.answered, passed) == passed {
            return Ok(());
        }
        ctx.scene.play(&self.effect, self.sky)
    }
}
