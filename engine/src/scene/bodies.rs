//! Physics, as a scene offers it, and the keeping of bodies and poses in step.

use super::{Entity, EntityOrTag, STEP, Scene};
use crate::Result;
use crate::math::Transform;
use crate::physics::{Body, Contact, Handle, Motion, RayHit};
use glam::Vec3;

/// Shows that an entity has a body. [`Scene::add_body`] makes one.
#[derive(Clone, Debug)]
pub struct BodyComponent(Handle);

impl Scene {
    /// Gives an entity a body at its pose, in place of any that it had.
    ///
    /// From then on a `Transform` moves the body too, and a dynamic body moves the entity's group.
    pub fn add_body(&mut self, entity: impl EntityOrTag, body: Body) -> Result {
        let entity = entity.find(self)?;
        let pose = self.pose(entity)?;
        let handle =
            self.physics.add(entity, body, &pose).map_err(|error| self.blame(entity, error))?;
        self.release_body(entity);
        self.registry.poses.watch(entity.id());
        self.registry.insert(entity, BodyComponent(handle))
    }

    /// Takes away an entity's body.
    pub fn remove_body(&mut self, entity: impl EntityOrTag) -> Result {
        let entity = entity.find(self)?;
        self.release_body(entity);
        let removed = self.registry.world.remove_one::<BodyComponent>(entity);
        removed.map(drop).map_err(|_| self.missing::<BodyComponent>(entity))
    }

    /// Lends the means to read and set a body's velocity.
    pub fn motion(&mut self, entity: impl EntityOrTag) -> Result<Motion<'_>> {
        let entity = entity.find(self)?;
        match self.registry.get::<BodyComponent>(entity) {
            Some(body) => Ok(self.physics.motion(&body.0)),
            None => Err(self.missing::<BodyComponent>(entity)),
        }
    }

    /// Sets the acceleration of everything that falls. It starts as 9.81 down.
    pub fn set_gravity(&mut self, gravity: Vec3) {
        self.physics.world.gravity = gravity;
    }

    /// Turns off, or on again, the extra sweep that stops a very fast body from passing through a wall.
    ///
    /// Off is quicker, and safe wherever no body moves farther in one step than it is thick.
    pub fn set_sweeping(&mut self, sweeps: bool) {
        self.physics.world.integration_parameters.max_ccd_substeps = sweeps.into();
    }

    /// The first body that `accept` allows on the line from `from` to `from + reach`.
    pub fn cast_ray(
        &mut self,
        from: Vec3,
        reach: Vec3,
        accept: impl Fn(&Scene, Entity) -> bool,
    ) -> Result<Option<RayHit>> {
        self.bring_bodies_to_poses()?;
        Ok(self.physics.cast_ray(from, reach, &|entity| accept(self, entity)))
    }

    /// What began and ceased to touch in the latest step, once for each of the two entities.
    pub fn contacts(&self) -> &[(Entity, Contact)] {
        &self.contacts
    }

    pub(super) fn release_body(&mut self, entity: Entity) {
        if let Some(body) = self.registry.get_mut::<BodyComponent>(entity) {
            self.physics.remove(entity, &body.0);
        }
    }

    pub(super) fn step_physics(&mut self) -> Result {
        self.bring_bodies_to_poses()?;
        self.contacts.clear();
        self.physics.step(STEP, self.tick, &mut self.contacts);
        let poses = &self.registry.poses;
        let mut parts = Vec::new();
        for (entity, pose) in self.physics.awake() {
            match poses.depth(entity.id()) {
                0 => {
                    _ = Transform::new(poses, entity.id())
                        .translate_to(pose.translation)
                        .rotate_to(pose.rotation)
                }
                depth => parts.push((depth, entity.id(), pose)),
            }
        }
        // A group that has moved has carried its parts, so dynamic parts are put right after it.
        parts.sort_by_key(|part| part.0);
        for (_, id, pose) in parts {
            Transform::new(poses, id).translate_to(pose.translation).rotate_to(pose.rotation);
        }
        self.bring_bodies_to_poses()
    }

    fn bring_bodies_to_poses(&mut self) -> Result {
        let mut jumped = std::mem::take(&mut self.physics.jumped);
        jumped.clear();
        while let Some(id) = self.registry.poses.teleported.get_mut().pop() {
            if self.registry.entity(id).is_none() || !jumped.insert(id) {
                continue;
            }
            self.bring_body_to_pose(id, true)?;
            let poses = &self.registry.poses;
            poses.teleported.borrow_mut().extend(poses.parts(id));
        }
        self.physics.jumped = jumped;
        while let Some(id) = self.registry.poses.moved.get_mut().pop() {
            self.bring_body_to_pose(id, false)?;
        }
        Ok(())
    }

    fn bring_body_to_pose(&mut self, id: u32, jump: bool) -> Result {
        let Some(entity) = self.registry.entity(id) else { return Ok(()) };
        let pose = self.registry.poses.pose(id);
        let Some(body) = self.registry.get_mut::<BodyComponent>(entity) else { return Ok(()) };
        self.physics.follow(&mut body.0, &pose, jump).map_err(|error| self.blame(entity, error))
    }
}
