//! The power-ups and the tank's gun.

mod icons;

pub use icons::draw_held;

use crate::rules::power_ups::Kit;
use mm3d_engine::prelude::*;

/// Sent to a car that has been hit.
pub struct Struck {
    /// The car that did it, which may be the same one.
    pub by: Entity,
}

/// Removes everything that is held, laid, flying or active. While power-ups are off it does nothing.
pub fn clear(scene: &mut Scene) -> Result {
    scene.query_mut::<&mut Kit>()?.for_each(|(_, kit)| *kit = kit.emptied());
    Ok(())
}
