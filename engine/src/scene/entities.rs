//! Making and finding entities, and reaching their poses and components.

use super::{
    CameraComponent, Component, Entity, Event, GroupComponent, Output, Ref, Scene, ScriptComponent,
    TagComponent, TransformComponent,
};
use crate::error::{CLOSURE, short_type_name};
use crate::math::{Pose, Transform};
use crate::particles::Effect;
use crate::{Error, Result, nearest_name};
use std::any::{Any, TypeId};

/// An [`Entity`], or the tag of one: `scene.pose(wheel)` and `scene.pose("wheel")` both work.
#[diagnostic::on_unimplemented(message = "expected an `Entity` or its tag, found `{Self}`")]
pub trait EntityOrTag {
    /// The entity that this names.
    fn find(self, scene: &Scene) -> Result<Entity>;

    /// The same, without the cost of saying why there is none.
    #[inline(always)]
    fn seek(self, scene: &Scene) -> Option<Entity>
    where
        Self: Sized,
    {
        self.find(scene).ok()
    }
}

impl EntityOrTag for Entity {
    #[inline(always)]
    fn find(self, _: &Scene) -> Result<Entity> {
        Ok(self)
    }
}

impl EntityOrTag for &Entity {
    #[inline(always)]
    fn find(self, _: &Scene) -> Result<Entity> {
        Ok(*self)
    }
}

impl EntityOrTag for &str {
    fn find(self, scene: &Scene) -> Result<Entity> {
        scene.get_entity_by_tag(self)
    }

    fn seek(self, scene: &Scene) -> Option<Entity> {
        scene.registry.find(self)
    }
}

impl EntityOrTag for &String {
    fn find(self, scene: &Scene) -> Result<Entity> {
        scene.get_entity_by_tag(self)
    }

    fn seek(self, scene: &Scene) -> Option<Entity> {
        scene.registry.find(self)
    }
}

impl Scene {
    /// Makes an entity at the origin. Its tag must be unused; an empty one becomes `Entity$<id>`.
    pub fn create_entity(&mut self, tag: impl AsRef<str>) -> Result<Entity> {
        self.spawn(tag.as_ref(), None)
    }

    /// Makes a part of `group`, at the group's position and rotation and at world scale one.
    pub fn add_new_entity(
        &mut self,
        group: impl EntityOrTag,
        tag: impl AsRef<str>,
    ) -> Result<Entity> {
        let group = group.find(self)?;
        let group = self.registry.id(group)?;
        self.spawn(tag.as_ref(), Some(group))
    }

    fn spawn(&mut self, tag: &str, group: Option<u32>) -> Result<Entity> {
        let entity = self.registry.spawn(tag, group)?;
        self.record(|scene| Event::Spawned(scene.label(entity)));
        Ok(entity)
    }

    /// Removes an entity and its whole group, and frees their tags.
    pub fn despawn(&mut self, entity: impl EntityOrTag) -> Result {
        let entity = entity.find(self)?;
        let id = self.registry.id(entity)?;
        for id in self.registry.poses.remove(id) {
            let Some(entity) = self.registry.entity(id) else { continue };
            self.record(|scene| Event::Despawned(scene.label(entity)));
            #[cfg(feature = "physics")]
            self.release_body(entity);
            self.release_scripts(entity);
            self.registry.despawn(entity);
        }
        Ok(())
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: impl EntityOrTag) -> bool {
        entity.seek(self).is_some_and(|entity| self.registry.id(entity).is_ok())
    }

    /// Every living entity, by id.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.registry.entities()
    }

    /// The entity with this tag.
    pub fn get_entity_by_tag(&self, tag: &str) -> Result<Entity> {
        self.registry.find(tag).ok_or_else(|| Error::NoSuchTag(tag.to_owned()))
    }

    /// The entity's tag.
    pub fn tag(&self, entity: impl EntityOrTag) -> Result<TagComponent> {
        let entity = entity.find(self)?;
        Ok(self.get::<TagComponent>(entity)?.clone())
    }

    /// The entity's own parts, oldest first, without theirs.
    pub fn parts(&self, group: impl EntityOrTag) -> Result<impl Iterator<Item = Entity>> {
        let group = group.find(self)?;
        let parts = self.registry.poses.parts(self.registry.id(group)?);
        Ok(parts.filter_map(|id| self.registry.entity(id)))
    }

    /// The group that the entity is a part of, if any.
    pub fn group_of(&self, part: impl EntityOrTag) -> Result<Option<Entity>> {
        let part = part.find(self)?;
        let group = self.registry.poses.group_of(self.registry.id(part)?);
        Ok(group.and_then(|id| self.registry.entity(id)))
    }

    /// Lends the means to move, turn and scale an entity and its group.
    #[inline]
    pub fn transform(&self, entity: impl EntityOrTag) -> Result<Transform<'_>> {
        let entity = entity.find(self)?;
        let id = self.registry.id(entity)?;
        if self.drawing.get() {
            return Err("on_draw cannot move anything; do that in on_update".into());
        }
        Ok(Transform::new(&self.registry.poses, id))
    }

    /// The entity's pose in the world. It is always current.
    pub fn pose(&self, entity: impl EntityOrTag) -> Result<Pose> {
        let entity = entity.find(self)?;
        Ok(self.registry.poses.pose(self.registry.id(entity)?))
    }

    /// Gives an entity a component, in place of any of that type.
    ///
    /// The first entity to be given a [`CameraComponent`] for the screen becomes the active camera.
    pub fn insert<T: Component>(&mut self, entity: impl EntityOrTag, component: T) -> Result {
        let entity = entity.find(self)?;
        unmanaged::<T>()?;
        if let Some(advice) = misplaced::<T>() {
            return Err(self.blame(entity, advice.into()));
        }
        let camera = (&component as &dyn Any).downcast_ref::<CameraComponent>();
        let for_screen = camera.is_some_and(|camera| camera.output == Output::Screen);
        self.registry.insert(entity, component)?;
        if for_screen && self.active_camera().is_none() {
            self.active_camera = Some(entity);
        }
        Ok(())
    }

    /// Takes a component from an entity.
    pub fn remove<T: Component>(&mut self, entity: impl EntityOrTag) -> Result<T> {
        let entity = entity.find(self)?;
        unmanaged::<T>()?;
        self.registry.world.remove_one(entity).map_err(|_| self.missing::<T>(entity))
    }

    /// Whether the entity is alive and has a component of this type.
    #[inline]
    pub fn has<T: Component>(&self, entity: impl EntityOrTag) -> bool {
        entity.seek(self).is_some_and(|entity| self.registry.get::<T>(entity).is_some())
    }

    /// Reads a component.
    #[inline]
    pub fn get<T: Component>(&self, entity: impl EntityOrTag) -> Result<Ref<'_, T>> {
        let entity = entity.find(self)?;
        self.registry.get(entity).ok_or_else(|| self.missing::<T>(entity))
    }

    /// Changes a component. Tags, poses, groups, bodies and scripts have methods of their own.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: impl EntityOrTag) -> Result<&mut T> {
        let entity = entity.find(self)?;
        unmanaged::<T>()?;
        if !self.registry.world.satisfies::<&T>(entity) {
            return Err(self.missing::<T>(entity));
        }
        self.registry.get_mut(entity).ok_or(Error::DeadEntity(entity))
    }

    /// The types of an entity's components, with their names, in alphabetical order.
    pub(crate) fn component_types(&self, entity: Entity) -> Vec<(TypeId, &'static str)> {
        let mut types: Vec<_> = self.registry.component_types(entity).collect();
        types.sort_by_key(|(_, name)| *name);
        types
    }

    /// The camera that the scene is drawn from.
    pub fn active_camera(&self) -> Option<Entity> {
        self.active_camera.filter(|&camera| self.has::<CameraComponent>(camera))
    }

    /// Draws the scene from this entity, which must have a [`CameraComponent`].
    pub fn set_active_camera(&mut self, camera: impl EntityOrTag) -> Result {
        let camera = camera.find(self)?;
        self.get::<CameraComponent>(camera)?;
        self.active_camera = Some(camera);
        Ok(())
    }

    /// The entity's tag for an error message, even if it is dead.
    pub(crate) fn label(&self, entity: Entity) -> Box<str> {
        let departed = || {
            self.schedule.departed.iter().find(|gone| gone.0 == entity).map(|gone| gone.1.clone())
        };
        let tag =
            self.registry.get::<TagComponent>(entity).map(|tag| tag.clone()).or_else(departed);
        tag.map_or("a despawned entity".into(), |tag| tag.as_str().into())
    }

    pub(super) fn blame(&self, entity: Entity, error: Error) -> Error {
        Error::Entity { tag: self.label(entity), source: Box::new(error) }
    }

    /// Adds what is too slow to work out for an error that may never be shown.
    pub(crate) fn explained(&self, error: Error) -> Error {
        let Error::NoSuchTag(tag) = &error else { return error };
        let mut tags: Vec<&str> = self.registry.tags().collect();
        tags.sort_unstable();
        match nearest_name(tag, tags) {
            Some(nearest) => format!("{error}; did you mean \"{nearest}\"?").into(),
            None => error,
        }
    }

    #[cold]
    pub(super) fn missing<T>(&self, entity: Entity) -> Error {
        match self.registry.get::<TagComponent>(entity) {
            Some(tag) => {
                Error::NoComponent { tag: tag.0.clone(), component: short_type_name::<T>() }
            }
            None => Error::DeadEntity(entity),
        }
    }
}

/// What to do instead, with something that would do nothing as a component.
#[inline]
fn misplaced<T: 'static>() -> Option<&'static str> {
    match TypeId::of::<T>() {
        id if id == TypeId::of::<Effect>() => {
            Some("an Effect goes in an EmitterComponent::new(effect)")
        }
        id if id == TypeId::of::<crate::audio::Sound>() => {
            Some("a Sound goes in a SoundComponent::new(&sound)")
        }
        #[cfg(feature = "physics")]
        id if id == TypeId::of::<crate::physics::Body>() => {
            Some("a Body is given with add_body, not insert")
        }
        _ => std::any::type_name::<T>()
            .ends_with(CLOSURE)
            .then_some("a script is given with add_script, not insert"),
    }
}

/// Refuses the components whose rules a direct change would break.
#[inline]
pub(super) fn unmanaged<T: 'static>() -> Result {
    let managed = [
        TypeId::of::<TagComponent>(),
        TypeId::of::<TransformComponent>(),
        TypeId::of::<GroupComponent>(),
        TypeId::of::<ScriptComponent>(),
        #[cfg(feature = "physics")]
        TypeId::of::<super::BodyComponent>(),
    ];
    if managed.contains(&TypeId::of::<T>()) {
        Err(Error::ManagedComponent(short_type_name::<T>()))
    } else {
        Ok(())
    }
}
