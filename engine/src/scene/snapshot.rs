//! Copies of a whole scene, and a number that tells two states apart.

use super::Scene;
use crate::Result;
use crate::math::Pose;
use rand::Rng;
use std::hash::Hasher;

impl Scene {
    /// A copy of the scene, with its scripts, components, timers, physics and random numbers.
    ///
    /// Given the same input, the copy goes on exactly as this scene does. Meshes and textures are
    /// shared, and particles in flight are left out. It fails only inside one of the scene's own scripts, which would be left out.
    pub fn snapshot(&self) -> Result<Scene> {
        self.refuse_inside_a_script("snapshot")?;
        Ok(Self {
            environment: self.environment.clone(),
            audio: self.audio.clone(),
            debug: self.debug,
            time_scale: self.time_scale,
            registry: self.registry.clone(),
            #[cfg(feature = "physics")]
            physics: self.physics.clone(),
            pools: Default::default(),
            post: self.post.clone(),
            observers: Default::default(),
            luggage: self.luggage.clone(),
            hindsight: Default::default(),
            drawing: Default::default(),
            actions: self.actions.clone(),
            touch: self.touch.clone(),
            schedule: self.schedule.clone(),
            contacts: self.contacts.clone(),
            requests: Vec::new(),
            random: self.random.clone(),
            active_camera: self.active_camera,
            tick: self.tick,
            paused: self.paused,
        })
    }

    /// Goes back to a snapshot, which can be used again. No script's hook runs, and particles in flight end.
    pub fn restore(&mut self, snapshot: &Scene) -> Result {
        self.refuse_inside_a_script("restore")?;
        let mut copy = snapshot.snapshot()?;
        self.pools.clear();
        copy.pools = std::mem::take(&mut self.pools);
        self.hindsight.forget();
        copy.hindsight = std::mem::take(&mut self.hindsight);
        self.replace(copy);
        Ok(())
    }

    /// Becomes another scene, which whoever watched this one goes on watching, and gives back what it was.
    pub(super) fn replace(&mut self, mut other: Scene) -> Scene {
        other.observers = std::mem::take(&mut self.observers);
        std::mem::replace(self, other)
    }

    /// A hash of the tick, the random numbers, every pose and every body's velocity.
    ///
    /// It is the same on every platform and in every build for the same state.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.tick.to_le_bytes());
        hasher.write(&self.random.clone().next_u64().to_le_bytes());
        let mut add = |numbers: &[f32]| numbers.iter().for_each(|n| hasher.write(&n.to_le_bytes()));
        for entity in self.entities() {
            let Pose { position, rotation, scale } = self.registry.poses.pose(entity.id());
            add(position.as_ref());
            add(rotation.as_ref());
            add(scale.as_ref());
        }
        #[cfg(feature = "physics")]
        self.physics.velocities().flatten().for_each(|velocity| add(velocity.as_ref()));
        hasher.finish()
    }
}
