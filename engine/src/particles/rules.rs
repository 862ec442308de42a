//! One particle as it is stored, and how an effect moves it through its life.

use super::Effect;
use super::birth::Spray;
use super::emitter::INSTANT;
use super::flight::{Forces, Motion};
use crate::assets::Color;
use glam::Vec3;
use std::sync::Arc;

/// When a free slot is next due.
pub const NEVER: f64 = f64::INFINITY;
/// The height of the ground under a particle that has come to rest.
pub const AT_REST: f32 = f32::INFINITY;
/// A particle whose next hop would be over in fewer seconds than this comes to rest.
const SHORTEST_HOP: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// As it was at its birth, or at its latest bounce.
    pub launch: Motion,
    /// Its age then.
    pub launched: f32,
    pub ground: f32,
    pub born: f64,
    /// Its share of the effect's lifetime, out of `u16::MAX`.
    pub life: u16,
    /// Lots that were drawn for its size, and for its spin and its frame.
    pub lots: [u8; 2],
    pub tint: Color,
}

/// What follows from an effect and its scale.
#[derive(Clone, Debug)]
pub struct Rules {
    pub effect: Arc<Effect>,
    /// The length of a pixel in the world.
    pub unit: f32,
    pub forces: Forces,
    pub spray: Spray,
    /// The seconds in one part of a slot's `life`.
    pub life: f64,
}

impl Rules {
    pub fn new(effect: &Arc<Effect>, unit: f32) -> Self {
        Self {
            effect: effect.clone(),
            unit,
            forces: Forces::of(effect, unit),
            spray: Spray::of(effect),
            life: f64::from(effect.lifetime_ms) / 1e3 / f64::from(u16::MAX),
        }
    }

    #[inline]
    pub fn lifetime(&self, slot: &Slot) -> f32 {
        (self.life * f64::from(slot.life)) as f32
    }

    #[inline]
    fn death(&self, slot: &Slot) -> f64 {
        slot.born + self.life * f64::from(slot.life) - INSTANT
    }

    /// At any `age` since its launch.
    #[inline(always)]
    pub fn motion(&self, slot: &Slot, age: f32) -> Motion {
        let flown = if slot.ground == AT_REST { 0.0 } else { (age - slot.launched).max(0.0) };
        self.forces.after(&slot.launch, flown)
    }

    /// When it next lands, or else dies.
    #[inline]
    pub fn due(&self, slot: &Slot) -> f64 {
        if !self.effect.bounce || slot.ground == AT_REST {
            return self.death(slot);
        }
        let left = self.lifetime(slot) - slot.launched;
        let landing = self.forces.landing(&slot.launch, slot.ground, left.max(0.0));
        self.death(slot)
            .min(landing.map_or(NEVER, |after| slot.born + f64::from(slot.launched + after)))
    }

    /// Bounces a particle that is `due` until it is next due after `now`, or has died by then.
    #[inline]
    pub fn catch_up(&self, slot: &mut Slot, mut due: f64, now: f64) -> f64 {
        while due <= now && due < self.death(slot) {
            let (age, bounciness) = ((due - slot.born) as f32, self.effect.bounciness);
            let Motion { position, velocity } = self.motion(slot, age);
            let velocity =
                (velocity * bounciness.midpoint(1.0)).with_y(velocity.y.abs() * bounciness);
            (slot.launch, slot.launched) =
                (Motion { position: position.with_y(slot.ground), velocity }, age);
            if self.forces.after(&slot.launch, SHORTEST_HOP).position.y <= slot.ground {
                (slot.launch.velocity, slot.ground) = (Vec3::ZERO, AT_REST);
            }
            due = self.due(slot);
        }
        due
    }
}
