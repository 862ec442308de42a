//! The power-ups and the tank's gun.
//!
//! A [`Parcel`] fills a car's `Kit`. A [`Gunner`], or a person, presses fire, and the car's [`Weapons`] use
//! what it holds. What leaves the car is an [`Item`] from a pool, which [`Shots`] or [`Traps`] then looks after.

mod arena;
mod gunner;
mod icons;
mod items;
mod parcel;
mod shots;
mod trappings;
mod traps;
mod weapons;

pub use arena::Arena;
pub use gunner::Gunner;
pub use icons::draw_held;
pub use items::{Item, PARKED};
pub use parcel::{HOVER, Parcel, Taken};
pub use shots::{Shot, Shots};
pub use trappings::Trappings;
pub use traps::{Trap, Traps};
pub use weapons::Weapons;

use crate::rules::CarState;
use crate::rules::power_ups::Kit;
use mm3d_engine::prelude::*;

/// Sent to a car that has been hit.
pub struct Struck {
    /// The car that did it, which may be the same one.
    pub by: Entity,
}

/// Removes everything that is held, laid, flying or active, and puts every parcel back. While power-ups are off it does nothing.
pub fn clear(scene: &mut Scene) -> Result {
    for (_, (kit, car)) in scene.query_mut::<(&mut Kit, &mut CarState)>()? {
        *kit = kit.emptied();
        (car.boosted, car.spinning_out, car.flattened) = (0.0, 0.0, 0.0);
    }
    scene.query_mut::<&mut Taken>()?.for_each(|(_, taken)| *taken = Taken::default());
    let pools = scene.entities_with::<Pool<Item>>();
    pools.into_iter().try_for_each(|pool| items::keep(scene, pool, |_, _| Ok(false)))
}
