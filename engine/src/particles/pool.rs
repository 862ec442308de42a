//! The particles of one emitter.

use super::birth;
use super::deaths::Deaths;
use super::emitter::Litter;
use super::flight::Motion;
use super::rules::{AT_REST, NEVER, Rules, Slot};
use super::{Effect, EmitterComponent};
use crate::Result;
use crate::assets::Color;
use crate::math::{Pose, Random};
use glam::Vec3;
use rand::{Rng, RngExt, SeedableRng};
use std::sync::Arc;

/// Slots are searched this many at a time, which the processor does at once.
const LANES: usize = 16;

/// One living particle, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Where it is in the world.
    pub position: Vec3,
    /// In the world's units a second.
    pub velocity: Vec3,
    /// Seconds since its birth.
    pub age: f32,
    /// The age at which it dies.
    pub lifetime: f32,
}

/// A pool of particles. A scene keeps one for each emitter; this runs one by hand.
///
/// ```
/// # use mm3d_engine::{particles::Particles, prelude::*};
/// let mut emitter = EmitterComponent::new(Effect::default());
/// let mut pool = Particles::new(&emitter.effect, 0)?;
/// pool.advance(&mut emitter, Pose::IDENTITY, 0.5)?;
/// assert_eq!(pool.len(), 10);
/// assert!(pool.iter().all(|particle| particle.velocity.y > 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    pub(super) rules: Rules,
    pub(super) clock: f64,
    /// A particle keeps its slot, so no two ever swap places in the picture.
    slots: Vec<Slot>,
    /// When each slot's particle next bounces or dies.
    due: Vec<f64>,
    free: Vec<u32>,
    /// Kept only while births have to wait for them.
    deaths: Deaths,
    random: Random,
}

impl Particles {
    /// An empty pool with room for the effect's `max_particles`. It fails if the effect is past a limit.
    pub fn new(effect: &Arc<Effect>, seed: u64) -> Result<Self> {
        effect.check()?;
        let mut pool = Self {
            rules: Rules::new(effect, effect.pixels_per_unit.recip()),
            clock: 0.0,
            slots: Vec::new(),
            due: Vec::new(),
            free: Vec::new(),
            deaths: Deaths::default(),
            random: Random::seed_from_u64(seed),
        };
        pool.make_room();
        Ok(pool)
    }

    /// What they are like.
    pub fn effect(&self) -> &Arc<Effect> {
        &self.rules.effect
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.due.clear();
        self.free.clear();
    }

    /// Each one that is alive.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.living().map(|slot| {
            let age = (self.clock - slot.born) as f32;
            let Motion { position, velocity } = self.rules.motion(slot, age);
            Particle { position, velocity, age, lifetime: self.rules.lifetime(slot) }
        })
    }

    #[inline]
    pub(super) fn living(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().zip(&self.due).filter(|(_, due)| **due < NEVER).map(|(slot, _)| slot)
    }

    /// Adds one particle of your own, if there is room. It lives no longer than the effect's lifetime.
    pub fn launch(&mut self, position: Vec3, velocity: Vec3, lifetime: f32) {
        if self.len() < self.rules.effect.max_particles as usize {
            let life = (f64::from(lifetime) / self.rules.life).round() as u16;
            let slot = self.slot(
                Motion { position, velocity },
                position.y,
                self.clock,
                Color::WHITE,
                None,
            );
            self.admit(Slot { life, ..slot }, false);
        }
    }

    /// Lets `seconds` pass with no births.
    pub fn wait(&mut self, seconds: f32) {
        self.pass(f64::from(seconds.max(0.0)), false);
    }

    /// Lets `seconds` pass, in which `emitter` has moved to `pose`. Births are spread along the way.
    pub fn advance(&mut self, emitter: &mut EmitterComponent, pose: Pose, seconds: f32) -> Result {
        if !(0.0..=3600.0).contains(&seconds) {
            return Err(format!("found a step of {seconds} s, expected 0 to 3600").into());
        }
        if !(0.0..f32::INFINITY).contains(&emitter.intensity) {
            return Err(format!(
                "found an emitter's intensity of {}, expected 0 or more",
                emitter.intensity
            )
            .into());
        }
        let unit = pose.scale.abs().max_element() / emitter.effect.pixels_per_unit;
        self.adopt(&emitter.effect, unit)?;
        let (start, seconds) = (self.clock, f64::from(seconds));
        let from = emitter.last.replace(pose).unwrap_or(pose);
        let (most, litters) = emitter.pass(seconds);
        let (room, mut taken) = (emitter.effect.max_particles as usize, self.len());
        let crowded = taken.saturating_add(most) > room;
        self.pass(seconds, crowded);
        self.deaths.sort();

        let Effect { shape, radius, inherit, scatter, .. } = *emitter.effect;
        let carried = (pose.position - from.position) * (inherit / seconds as f32);
        for Litter { after, count, burst } in litters {
            let born = start + after;
            taken -= self.deaths.take_until(born);
            let count = count.min(room.saturating_sub(taken));
            if count == 0 {
                continue;
            }
            taken += count;
            let share = (after / seconds) as f32;
            let centre = from.position.lerp(pose.position, share);
            let turn = if from.rotation == pose.rotation {
                pose.rotation
            } else {
                from.rotation.lerp(pose.rotation, share)
            };
            let stray = burst.map_or(Vec3::ZERO, |_| scatter * birth::in_cube(&mut self.random));
            for _ in 0..count {
                let place = stray + birth::place(shape, &mut self.random) * radius;
                let thrown = self.rules.spray.velocity(&emitter.effect, &mut self.random);
                let launch = Motion {
                    position: centre + turn * place * unit,
                    velocity: carried + turn * thrown * unit,
                };
                let slot = self.slot(launch, centre.y, born, emitter.tint, burst);
                self.admit(slot, crowded);
            }
        }
        self.deaths.clear();
        Ok(())
    }

    /// Takes on another effect or scale. Those in flight go on from where they are.
    fn adopt(&mut self, effect: &Arc<Effect>, unit: f32) -> Result {
        let same = Arc::ptr_eq(effect, &self.rules.effect);
        if same && (unit - self.rules.unit).abs() <= 1e-4 * unit {
            return Ok(());
        }
        if !same {
            effect.check()?;
        }
        let old = std::mem::replace(&mut self.rules, Rules::new(effect, unit));
        self.make_room();
        for (slot, due) in self.slots.iter_mut().zip(&mut self.due).filter(|(_, due)| **due < NEVER)
        {
            if old.forces != self.rules.forces || old.effect.bounce != effect.bounce {
                let age = (self.clock - slot.born) as f32;
                (slot.launch, slot.launched) = (old.motion(slot, age), age);
                if slot.ground != AT_REST {
                    slot.ground = slot.ground.min(slot.launch.position.y);
                }
            }
            *due = self.rules.due(slot);
        }
        Ok(())
    }

    /// Takes on another effect, at the same scale.
    pub(crate) fn set_effect(&mut self, effect: &Arc<Effect>) -> Result {
        let scale = self.rules.unit * self.rules.effect.pixels_per_unit;
        self.adopt(effect, scale / effect.pixels_per_unit)
    }

    fn make_room(&mut self) {
        let room = (self.rules.effect.max_particles as usize).max(self.slots.len());
        self.slots.reserve_exact(room - self.slots.len());
        self.due.reserve_exact(room - self.due.len());
        self.free.reserve_exact(room - self.free.len());
        self.deaths.reserve(room);
    }

    /// Moves the clock on, and bounces or ends the particles that fall due.
    fn pass(&mut self, seconds: f64, note_deaths: bool) {
        self.clock += seconds;
        let now = self.clock;
        for (first, dues) in (0..).step_by(LANES).zip(self.due.chunks_mut(LANES)) {
            if !dues.iter().fold(false, |any, &due| any | (due <= now)) {
                continue;
            }
            for (index, due) in (first..).zip(dues).filter(|(_, due)| **due <= now) {
                // Without a ground it can only be dying, and its slot need not be fetched.
                if self.rules.effect.bounce {
                    *due = self.rules.catch_up(&mut self.slots[index], *due, now);
                }
                if *due <= now {
                    if note_deaths {
                        self.deaths.note_old(*due);
                    }
                    self.free.push(index as u32);
                    *due = NEVER;
                }
            }
        }
        if self.is_empty() {
            self.clear();
        }
    }

    /// Draws the lots of a new particle, whose emitter is at `height`.
    #[inline]
    fn slot(
        &mut self,
        mut launch: Motion,
        height: f32,
        born: f64,
        mut tint: Color,
        burst: Option<u32>,
    ) -> Slot {
        let Effect { ground, bounce, lifetime_variation, bursts, ref palette, .. } =
            *self.rules.effect;
        let ground = height - ground * self.rules.unit;
        if bounce {
            launch.position.y = launch.position.y.max(ground);
        }
        let [size, turn, color, ..] = self.random.next_u32().to_le_bytes();
        let color = burst.filter(|_| bursts > 1).unwrap_or(color.into());
        if palette[..] != [Color::WHITE] {
            tint = tint * palette[color as usize % palette.len()];
        }
        let life =
            (f32::from(u16::MAX) * (1.0 - lifetime_variation * self.random.random::<f32>())) as u16;
        Slot { launch, launched: 0.0, ground, born, life, lots: [size, turn], tint }
    }

    #[inline]
    fn admit(&mut self, mut slot: Slot, note_deaths: bool) {
        let due = self.rules.due(&slot);
        let due = self.rules.catch_up(&mut slot, due, self.clock);
        if due <= self.clock {
            if note_deaths {
                self.deaths.note_newborn(due);
            }
        } else if let Some(index) = self.free.pop() {
            (self.slots[index as usize], self.due[index as usize]) = (slot, due);
        } else {
            self.slots.push(slot);
            self.due.push(due);
        }
    }
}
