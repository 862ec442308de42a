//! The rapier world of one scene.

use super::{Body, BodyKind, Contact, RayHit, Shape};
use crate::Result;
use crate::math::{Pose, Sphere};
use glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, PhysicsWorld,
    QueryFilter, Ray, RigidBody, RigidBodyHandle, RigidBodySet, SoftBodySet, SoftBodyTearEvent,
    TypedShape,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Mutex, PoisonError};

/// One body's velocity, lent by `Scene::motion`. A value that is not finite is refused.
pub struct Motion<'a>(&'a mut RigidBody);

impl Motion<'_> {
    /// In units a second, along the world's axes.
    pub fn velocity(&self) -> Vec3 {
        self.0.linvel()
    }

    /// The axis that it turns about, at a length of radians a second.
    pub fn spin(&self) -> Vec3 {
        self.0.angvel()
    }

    /// Sets a dynamic body's velocity.
    pub fn set_velocity(&mut self, velocity: Vec3) -> Result {
        finite("velocity", velocity).map(|velocity| self.0.set_linvel(velocity, true))
    }

    /// Sets a dynamic body's spin.
    pub fn set_spin(&mut self, spin: Vec3) -> Result {
        finite("spin", spin).map(|spin| self.0.set_angvel(spin, true))
    }

    /// Strikes a dynamic body through its centre: its velocity changes by `impulse` over its mass.
    pub fn push(&mut self, impulse: Vec3) -> Result {
        finite("impulse", impulse).map(|impulse| self.0.apply_impulse(impulse, true))
    }
}

fn finite(name: &str, value: Vec3) -> Result<Vec3> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(format!("a body's {name} must be finite; found {value}").into())
    }
}

/// An entity's body in the world, and what is needed to stretch it.
#[derive(Clone, Debug)]
pub(crate) struct Handle {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    shape: Shape,
    scale: Vec3,
}

#[derive(Default)]
pub(crate) struct Physics {
    pub world: PhysicsWorld,
    /// Colliders removed since the last step, whose partings are still to be reported.
    departed: FxHashMap<ColliderHandle, Entity>,
    /// Scratch for the ids of the entities whose jumps have been followed.
    pub jumped: FxHashSet<u32>,
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let world = &self.world;
        let world = PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            // The pipelines hold only scratch memory, and the engine makes no joints or soft bodies.
            ..PhysicsWorld::default()
        };
        Self { world, departed: self.departed.clone(), jumped: FxHashSet::default() }
    }
}

fn owner(user_data: u128) -> Entity {
    Entity::from_bits(user_data as u64).unwrap_or(Entity::DANGLING)
}

fn rigid(pose: &Pose) -> rapier3d::math::Pose {
    rapier3d::math::Pose::from_parts(pose.position, pose.rotation)
}

impl Physics {
    pub fn add(&mut self, entity: Entity, description: Body, pose: &Pose) -> Result<Handle> {
        let (body, collider) = description.builders(pose.scale)?;
        let name = entity.to_bits().get().into();
        let (body, collider) =
            self.world.insert(body.pose(rigid(pose)).user_data(name), collider.user_data(name));
        let world = &mut self.world;
        // Rapier works out a body's mass at the next step, too late for a push given before it.
        world.bodies[body].recompute_mass_properties_from_colliders(&world.colliders);
        self.show_to_rays(collider);
        Ok(Handle { body, collider, shape: description.shape, scale: pose.scale })
    }

    pub fn remove(&mut self, entity: Entity, handle: &Handle) {
        self.world.remove_body(handle.body);
        self.departed.insert(handle.collider, entity);
    }

    /// Brings a body to its entity's pose: a moving one by way of the next step, unless it jumps.
    pub fn follow(&mut self, handle: &mut Handle, pose: &Pose, jump: bool) -> Result {
        let (body, collider) =
            (&mut self.world.bodies[handle.body], &mut self.world.colliders[handle.collider]);
        let mut changed = pose.scale != handle.scale;
        if changed {
            collider.set_shape(handle.shape.scaled(pose.scale)?);
            handle.scale = pose.scale;
        }
        if body.is_kinematic() && !jump {
            body.set_next_kinematic_position(rigid(pose));
        } else if *body.position() != rigid(pose) {
            body.set_position(rigid(pose), true);
            collider.set_position(rigid(pose));
            changed = true;
        }
        if changed {
            self.show_to_rays(handle.collider);
        }
        Ok(())
    }

    fn show_to_rays(&mut self, collider: ColliderHandle) {
        let world = &mut self.world;
        let bounds = world.colliders[collider].compute_aabb();
        world.broad_phase.set_aabb(&world.integration_parameters, collider, bounds);
    }

    pub fn motion(&mut self, handle: &Handle) -> Motion<'_> {
        Motion(&mut self.world.bodies[handle.body])
    }

    /// Advances by `dt`, and lists each new contact and parting twice, once for each entity.
    pub fn step(&mut self, dt: f32, tick: u64, contacts: &mut Vec<(Entity, Contact)>) {
        if self.world.bodies.is_empty() && self.departed.is_empty() {
            return;
        }
        self.world.integration_parameters.dt = dt;
        let listener = Listener { tick, departed: &self.departed, contacts: Mutex::new(contacts) };
        self.world.step_with_events(&(), &listener);
        self.departed.clear();
    }

    /// The dynamic bodies that the last step may have moved, and where they are.
    pub fn awake(&self) -> impl Iterator<Item = (Entity, &rapier3d::math::Pose)> {
        let dynamic = self.world.active_bodies().filter(|(_, body)| body.is_dynamic());
        dynamic.map(|(_, body)| (owner(body.user_data), body.position()))
    }

    /// Gives the ends of lines that show each body's shape, with its kind and whether it is a sensor.
    pub fn outline(
        &self,
        seen: impl Fn(Sphere) -> bool,
        mut line: impl FnMut([Vec3; 2], BodyKind, bool),
    ) {
        for (_, collider) in self.world.colliders.iter() {
            let bounds = collider.compute_aabb();
            if !seen(Sphere::around([bounds.mins, bounds.maxs].into_iter())) {
                continue;
            }
            let (points, edges) = match collider.shape().as_typed_shape() {
                TypedShape::Ball(ball) => ball.to_outline(12),
                TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
                TypedShape::Cylinder(cylinder) => cylinder.to_outline(16),
                TypedShape::Capsule(capsule) => capsule.to_outline(12),
                TypedShape::ConvexPolyhedron(hull) => (
                    hull.points().to_vec(),
                    hull.edges().iter().map(|edge| edge.vertices).collect(),
                ),
                _ => continue,
            };
            let kind = match collider.parent().map(|body| &self.world.bodies[body]) {
                Some(body) if body.is_dynamic() => BodyKind::Dynamic,
                Some(body) if body.is_kinematic() => BodyKind::Moving,
                _ => BodyKind::Fixed,
            };
            for edge in edges {
                line(
                    edge.map(|end| collider.position().transform_point(points[end as usize])),
                    kind,
                    collider.is_sensor(),
                );
            }
        }
    }

    pub fn velocities(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.world.bodies.iter().map(|(_, body)| [body.linvel(), body.angvel()])
    }

    pub fn cast_ray(
        &self,
        from: Vec3,
        reach: Vec3,
        accept: &dyn Fn(Entity) -> bool,
    ) -> Option<RayHit> {
        let ray = Ray::new(from, reach.try_normalize().filter(|_| from.is_finite())?);
        let accept = |_, collider: &rapier3d::prelude::Collider| accept(owner(collider.user_data));
        let filter = QueryFilter::new().exclude_sensors().predicate(&accept);
        let (collider, hit) =
            self.world.cast_ray_and_get_normal(&ray, reach.length(), true, filter)?;
        Some(RayHit {
            entity: owner(self.world.colliders[collider].user_data),
            distance: hit.time_of_impact,
            point: ray.point_at(hit.time_of_impact),
            normal: hit.normal,
        })
    }
}

struct Listener<'a> {
    tick: u64,
    departed: &'a FxHashMap<ColliderHandle, Entity>,
    contacts: Mutex<&'a mut Vec<(Entity, Contact)>>,
}

impl EventHandler for Listener<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let entity = |handle| match colliders.get(handle) {
            Some(collider) => Some(owner(collider.user_data)),
            None => self.departed.get(&handle).copied(),
        };
        let velocity = |handle| Some(bodies.get(colliders.get(handle)?.parent()?)?.linvel());
        let (a, b) = (event.collider1(), event.collider2());
        let (Some(first), Some(second)) = (entity(a), entity(b)) else { return };
        let deepest = pair.filter(|_| event.started()).and_then(ContactPair::find_deepest_contact);
        // From the first body towards the second. Rapier reports before it solves, so the speeds are those of the impact.
        let normal = deepest.map_or(Vec3::ZERO, |(manifold, _)| manifold.data.normal);
        let closing = velocity(a).unwrap_or_default() - velocity(b).unwrap_or_default();
        let contact = Contact {
            other: first,
            began: event.started(),
            sensor: event.sensor(),
            normal,
            speed: closing.dot(normal).max(0.0),
            tick: self.tick,
        };
        let mut contacts = self.contacts.lock().unwrap_or_else(PoisonError::into_inner);
        contacts.extend([
            (first, Contact { other: second, normal: -normal, ..contact }),
            (second, contact),
        ]);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
