//! The power-ups, as entities.

use crate::rules::{Course, Difficulty, Entrant};
use crate::scripts::GameEffects;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Lays out the power-ups and arms the cars. It comes after every driver's script, and before each `Car`.
pub fn add(
    _scene: &mut Scene,
    _course: &Arc<Course>,
    _entrants: &[Entrant],
    _effects: &GameEffects,
    _difficulty: Difficulty,
) -> Result {
    Ok(())
}
