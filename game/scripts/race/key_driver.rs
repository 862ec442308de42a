//! The person at the keyboard.

use crate::controls::{Command, RACE_KEYS};
use crate::rules::Race;
use crate::scripts::AiDriver;
use mm3d_engine::prelude::*;

/// Drives its car by the keys, and hands it to `chauffeur` once the results are showing.
#[derive(Clone)]
pub struct KeyDriver {
    pub chauffeur: AiDriver,
}

impl Script for KeyDriver {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        *ctx.get_mut()? = Command::from_keys(ctx.input, RACE_KEYS);
        if Race::of(ctx.scene)?.shows_results() {
            ctx.scene.add_script(ctx.entity, self.chauffeur.clone())?;
            ctx.finish();
        }
        Ok(())
    }
}
