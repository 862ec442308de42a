//! A scene's pools of particles: one for each emitter, and for each effect that is played.

use super::{Entity, Scene};
use crate::Result;
use crate::frame::Effects;
use crate::math::Pose;
use crate::particles::{Effect, EmitterComponent, Particles};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The most pools that nothing is using which are kept, for effects to come.
const MOST_SPARE: usize = 64;

enum Source {
    Entity(Entity),
    Played(EmitterComponent, Pose),
    /// Its particles, if it has any, are living out their lives.
    None,
}

struct Pool {
    particles: Particles,
    source: Source,
}

impl Pool {
    fn is_spare(&self) -> bool {
        matches!(self.source, Source::None) && self.particles.is_empty()
    }
}

/// Snapshots leave all of this out.
#[derive(Default)]
pub(super) struct Pools {
    /// Those of one effect stand together, so that they take one draw call.
    all: Vec<Pool>,
    by_entity: FxHashMap<Entity, usize>,
    spare: Vec<usize>,
    /// Whether a pool has been added since they were last put in order.
    untidy: bool,
    /// The seed of the next to be made.
    seed: u64,
    /// The effects that hot reload has read again.
    newest: Vec<Arc<Effect>>,
}

impl Pools {
    pub fn with_seed(seed: u64) -> Self {
        // Neighbouring seeds are set far apart, so that their pools share no numbers.
        Self { seed: !seed.rotate_left(32), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.by_entity.clear();
        for pool in &mut self.all {
            pool.particles.clear();
            pool.source = Source::None;
        }
        self.list_spares();
    }

    pub fn draw(&self, effects: &mut Effects, ago: f32) {
        for Pool { particles, .. } in self.all.iter().filter(|pool| !pool.particles.is_empty()) {
            particles.draw(effects, ago);
        }
    }

    fn newest<'a>(&'a self, effect: &'a Arc<Effect>) -> &'a Arc<Effect> {
        self.newest.iter().find(|newest| newest.is_version_of(effect)).unwrap_or(effect)
    }

    /// The place in `spare` of a pool for `effect`, which is made only if there is none.
    fn find_spare(&mut self, effect: &Arc<Effect>) -> Result<usize> {
        let suits = |&index: &usize| Arc::ptr_eq(self.all[index].particles.effect(), effect);
        if let Some(place) = self.spare.iter().position(suits) {
            return Ok(place);
        }
        let particles = Particles::new(effect, self.seed)?;
        (self.seed, self.untidy) = (self.seed.wrapping_add(1), true);
        self.spare.push(self.all.len());
        self.all.push(Pool { particles, source: Source::None });
        Ok(self.spare.len() - 1)
    }

    /// Gives a pool to `source`, and says which.
    fn lend(&mut self, effect: &Arc<Effect>, source: Source) -> Result<usize> {
        let place = self.find_spare(effect)?;
        let index = self.spare.swap_remove(place);
        if let Source::Entity(entity) = source {
            self.by_entity.insert(entity, index);
        }
        self.all[index].source = source;
        Ok(index)
    }

    fn list_spares(&mut self) {
        self.spare.clear();
        self.spare.extend((0..self.all.len()).filter(|&index| self.all[index].is_spare()));
    }

    /// Drops the oldest spare pools if there are too many, and puts new pools beside their kind.
    fn tidy(&mut self) {
        self.list_spares();
        let mut surplus = self.spare.len().saturating_sub(MOST_SPARE);
        if surplus == 0 && !std::mem::take(&mut self.untidy) {
            return;
        }
        self.all.retain(|pool| {
            let goes = surplus > 0 && pool.is_spare();
            surplus -= usize::from(goes);
            !goes
        });
        let mut firsts = FxHashMap::default();
        for (index, pool) in self.all.iter().enumerate() {
            firsts.entry(Arc::as_ptr(pool.particles.effect())).or_insert(index);
        }
        self.all.sort_by_cached_key(|pool| firsts[&Arc::as_ptr(pool.particles.effect())]);
        for (index, pool) in self.all.iter().enumerate() {
            if let Source::Entity(entity) = pool.source {
                self.by_entity.insert(entity, index);
            }
        }
        self.list_spares();
    }
}

impl Scene {
    /// Plays one round of an effect at a place in the world, with no entity. It fails if the effect is past a limit.
    pub fn play(&mut self, effect: &Arc<Effect>, at: impl Into<Pose>) -> Result {
        let at = at.into();
        if !self.is_news(Arc::as_ptr(effect).addr(), at.position) {
            return Ok(());
        }
        let mut emitter = EmitterComponent::new(self.pools.newest(effect).clone());
        emitter.once = true;
        self.pools.lend(&emitter.effect.clone(), Source::Played(emitter, at)).map(drop)
    }

    /// Makes a pool for an effect that will be played later, so that it starts with no wait and hot reload knows of it.
    pub fn prepare(&mut self, effect: &Arc<Effect>) -> Result {
        self.pools.find_spare(&self.pools.newest(effect).clone()).map(drop)
    }

    /// Every pool: each emitter's, and those of the effects that have been played.
    pub fn particle_pools(&self) -> impl Iterator<Item = &Particles> {
        self.pools.all.iter().map(|pool| &pool.particles)
    }

    /// The particles that an entity's emitter has given off. It has none until its first step.
    pub fn particles_of(&self, entity: Entity) -> Option<&Particles> {
        Some(&self.pools.all[*self.pools.by_entity.get(&entity)?].particles)
    }

    /// How many particles are alive, in all.
    pub fn particle_count(&self) -> usize {
        self.particle_pools().map(Particles::len).sum()
    }

    /// Ends every particle, and every effect that is being played. Emitters go on.
    pub fn clear_particles(&mut self) {
        self.pools.clear();
    }

    /// The effect of each emitter and of each pool.
    pub(crate) fn effects(&self) -> impl Iterator<Item = Arc<Effect>> {
        let emitters = self.query::<&EmitterComponent>().map(|(_, emitter)| emitter.effect.clone());
        emitters.chain(self.particle_pools().map(|pool| pool.effect().clone()))
    }

    /// Puts `newer` in place of every effect from its file, now and from now on.
    pub(crate) fn replace_effect(&mut self, newer: &Arc<Effect>) -> Result {
        let stale = |effect: &Effect| newer.is_version_of(effect) && effect.origin != newer.origin;
        self.pools.newest.retain(|effect| !effect.is_version_of(newer));
        self.pools.newest.push(newer.clone());
        let mut played = Vec::new();
        for Pool { particles, source } in &mut self.pools.all {
            if stale(particles.effect()) {
                particles.set_effect(newer)?;
            }
            if let Source::Played(emitter, _) = source {
                played.push(emitter);
            }
        }
        let emitters = self.registry.world.query_mut::<&mut EmitterComponent>().into_iter();
        for emitter in emitters.chain(played).filter(|emitter| stale(&emitter.effect)) {
            emitter.effect = newer.clone();
        }
        Ok(())
    }

    /// A step of no time still lets each pool take on its emitter's effect.
    pub(super) fn step_particles(&mut self, seconds: f32) -> Result {
        let Self { registry, pools, .. } = self;
        let mut fault = None;
        registry.poses.sort_jumps();
        for (entity, emitter) in registry.world.query_mut::<(Entity, &mut EmitterComponent)>() {
            let known = pools.by_entity.get(&entity).copied();
            let index =
                known.map_or_else(|| pools.lend(&emitter.effect, Source::Entity(entity)), Ok);
            let stepped = index.and_then(|index| {
                let particles = &mut pools.all[index].particles;
                if emitter.intensity == 0.0 && particles.is_empty() {
                    emitter.restart();
                    emitter.last = None;
                    return Ok(());
                }
                emitter.last = emitter.last.filter(|_| !registry.poses.has_jumped(entity.id()));
                particles.advance(emitter, registry.poses.pose(entity.id()), seconds)
            });
            fault = fault.or(stepped.err().map(|error| (entity, error)));
        }
        registry.poses.forget_jumps();

        for Pool { particles, source } in &mut pools.all {
            match source {
                Source::Entity(entity)
                    if registry.world.satisfies::<&EmitterComponent>(*entity) =>
                {
                    continue;
                }
                Source::Entity(entity) => _ = pools.by_entity.remove(entity),
                Source::Played(emitter, pose) if emitter.is_emitting() => {
                    particles.advance(emitter, *pose, seconds)?;
                    continue;
                }
                Source::Played(..) | Source::None => {}
            }
            *source = Source::None;
            particles.wait(seconds);
        }
        pools.tidy();
        fault.map_or(Ok(()), |(entity, error)| Err(self.blame(entity, error)))
    }
}
