//! Where entities and components are kept: a hecs world, with the pose store beside it.

use super::TagComponent;
use crate::error::short_type_name;
use crate::math::PoseStore;
use crate::{Error, Result};
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, Entity, World};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::sync::Arc;

/// Starts the tag of every entity that was given none.
pub(super) const UNNAMED: &str = "Entity$";

/// Anything that an entity can carry. Every type that can be cloned and shared is one already.
#[diagnostic::on_unimplemented(
    message = "the component `{Self}` needs `#[derive(Clone)]`, so that snapshots can hold it",
    note = "it must also be `Send` and `Sync`: use `Arc` in place of `Rc`"
)]
pub trait Component: Clone + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Send + Sync + 'static> Component for T {}

/// A borrowed component.
pub struct Ref<'a, T>(Borrowed<'a, T>);

enum Borrowed<'a, T> {
    Hecs(hecs::Ref<'a, T>),
    PoseStore(Box<T>),
}

impl<T> std::ops::Deref for Ref<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            Borrowed::Hecs(component) => component,
            Borrowed::PoseStore(component) => component,
        }
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Ref<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}

/// How to copy one type's column. It is noted when the type is first inserted, so none is forgotten.
#[derive(Clone, Copy)]
struct Cloner {
    name: &'static str,
    declare: fn(&mut ColumnBatchType),
    copy: fn(&Archetype, &mut ColumnBatchBuilder),
}

impl Cloner {
    fn of<T: Component>() -> Self {
        Self {
            name: short_type_name::<T>(),
            declare: |columns| _ = columns.add::<T>(),
            copy: |from, to| {
                if let (Some(from), Some(mut to)) = (from.get::<&T>(), to.writer::<T>()) {
                    from.iter().for_each(|component| _ = to.push(component.clone()));
                }
            },
        }
    }
}

pub(super) struct Registry {
    pub world: World,
    pub poses: PoseStore,
    /// The living entity of each id.
    by_id: Vec<Option<Entity>>,
    /// Snapshots share it until one of them gives or frees a tag.
    by_tag: Arc<FxHashMap<Arc<str>, Entity>>,
    cloners: FxHashMap<TypeId, Cloner>,
}

impl Default for Registry {
    fn default() -> Self {
        Self {
            world: World::new(),
            poses: PoseStore::default(),
            by_id: Vec::new(),
            by_tag: Arc::default(),
            cloners: [(TypeId::of::<TagComponent>(), Cloner::of::<TagComponent>())]
                .into_iter()
                .collect(),
        }
    }
}

impl Registry {
    pub fn spawn(&mut self, tag: &str, group: Option<u32>) -> Result<Entity> {
        if tag.starts_with(UNNAMED) {
            return Err(Error::TagReserved(tag.to_owned()));
        }
        if self.by_tag.contains_key(tag) {
            return Err(Error::TagTaken(tag.to_owned()));
        }
        let entity = self.world.reserve_entity();
        let name: Arc<str> =
            if tag.is_empty() { format!("{UNNAMED}{}", entity.id()).into() } else { tag.into() };
        if !tag.is_empty() {
            Arc::make_mut(&mut self.by_tag).insert(name.clone(), entity);
        }
        self.world.insert_one(entity, TagComponent(name)).map_err(|_| Error::DeadEntity(entity))?;
        self.by_id.resize(self.by_id.len().max(entity.id() as usize + 1), None);
        self.by_id[entity.id() as usize] = Some(entity);
        self.poses.insert(entity.id(), group);
        Ok(entity)
    }

    /// Removes one entity, which the pose store has already let go.
    pub fn despawn(&mut self, entity: Entity) {
        if let Ok(tag) = self.world.query_one_mut::<&TagComponent>(entity)
            && !tag.given().is_empty()
        {
            Arc::make_mut(&mut self.by_tag).remove(&tag.0);
        }
        _ = self.world.despawn(entity);
        self.by_id[entity.id() as usize] = None;
    }

    /// The id of a living entity.
    #[inline]
    pub fn id(&self, entity: Entity) -> Result<u32> {
        if self.entity(entity.id()) == Some(entity) {
            Ok(entity.id())
        } else {
            Err(Error::DeadEntity(entity))
        }
    }

    #[inline]
    pub fn entity(&self, id: u32) -> Option<Entity> {
        *self.by_id.get(id as usize)?
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.by_id.iter().flatten().copied()
    }

    pub fn find(&self, tag: &str) -> Option<Entity> {
        let Some(id) = tag.strip_prefix(UNNAMED) else { return self.by_tag.get(tag).copied() };
        let entity = self.entity(id.parse().ok()?)?;
        (self.get::<TagComponent>(entity)?.as_str() == tag).then_some(entity)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.by_tag.keys().map(|tag| &**tag)
    }

    /// The types of the components that an entity has in the hecs world, and their names.
    pub fn component_types(&self, entity: Entity) -> impl Iterator<Item = (TypeId, &'static str)> {
        let types = self.world.entity(entity).into_iter().flat_map(|found| found.component_types());
        types.filter_map(|id| Some((id, self.cloners.get(&id)?.name)))
    }

    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) -> Result {
        self.cloners.entry(TypeId::of::<T>()).or_insert_with(Cloner::of::<T>);
        self.world.insert_one(entity, component).map_err(|_| Error::DeadEntity(entity))
    }

    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<Ref<'_, T>> {
        let id = self.id(entity).ok()?;
        let columns: [&dyn Any; 2] = [&self.poses.placement(id), self.poses.links(id)];
        Some(Ref(match columns.into_iter().find_map(|column| column.downcast_ref::<T>()) {
            Some(component) => Borrowed::PoseStore(Box::new(component.clone())),
            None => Borrowed::Hecs(self.world.get::<&T>(entity).ok()?),
        }))
    }

    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.world.query_one_mut::<&mut T>(entity).ok()
    }
}

/// The copy has the same ids, the same order of queries, and gives out the same ids next.
impl Clone for Registry {
    fn clone(&self) -> Self {
        let mut world = World::new();
        // Every id is taken first: spawning at a free id searches the free list, which is quadratic.
        let placeholders: Vec<Entity> = world.reserve_entities(self.by_id.len() as u32).collect();
        world.flush();
        for archetype in self.world.archetypes() {
            let cloners = || archetype.component_types().filter_map(|id| self.cloners.get(&id));
            let mut columns = ColumnBatchType::new();
            cloners().for_each(|cloner| (cloner.declare)(&mut columns));
            let mut batch = columns.into_batch(archetype.len());
            cloners().for_each(|cloner| (cloner.copy)(archetype, &mut batch));
            let entities: Vec<Entity> =
                archetype.ids().iter().filter_map(|&id| self.entity(id)).collect();
            world.spawn_column_batch_at(
                &entities,
                batch.build().expect("every column has a cloner"),
            );
        }
        for unused in placeholders.into_iter().filter(|entity| self.entity(entity.id()).is_none()) {
            _ = world.despawn(unused);
        }
        world.set_freelist(&self.world.freelist().collect::<Vec<_>>());
        Self {
            world,
            poses: self.poses.clone(),
            by_id: self.by_id.clone(),
            by_tag: self.by_tag.clone(),
            cloners: self.cloners.clone(),
        }
    }
}
