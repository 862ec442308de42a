//! The particle effects that the game plays.

use mm3d_engine::prelude::*;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct GameEffects {
    pub exhaust: Arc<Effect>,
    pub tyre_smoke: Arc<Effect>,
    pub dust: Arc<Effect>,
    pub milk_splash: Arc<Effect>,
    pub goo: Arc<Effect>,
    pub sparks: Arc<Effect>,
    pub respawn: Arc<Effect>,
    pub explosion: Arc<Effect>,
    pub confetti: Arc<Effect>,
    pub fireworks: Arc<Effect>,
    pub turbo: Arc<Effect>,
    pub pickup: Arc<Effect>,
    pub missile_trail: Arc<Effect>,
    pub wake: Arc<Effect>,
}

impl GameEffects {
    pub fn load(named: impl Fn(&str) -> Result<Effect>) -> Result<Self> {
        let named = |name| named(name).map(Arc::new);
        Ok(Self {
            exhaust: named("exhaust")?,
            tyre_smoke: named("tyre-smoke")?,
            dust: named("dust")?,
            milk_splash: named("milk-splash")?,
            goo: named("goo")?,
            sparks: named("sparks")?,
            respawn: named("respawn")?,
            explosion: named("explosion")?,
            confetti: named("confetti")?,
            fireworks: named("fireworks")?,
            turbo: named("turbo")?,
            pickup: named("pickup")?,
            missile_trail: named("missile-trail")?,
            wake: named("wake")?,
        })
    }
}
