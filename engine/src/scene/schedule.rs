//! The scene's scripts, in the order that they run.

use super::{Entity, EntityOrTag, Scene, Script, TagComponent};
use crate::Result;
use crate::error::short_type_name;
use smallvec::SmallVec;
use std::any::Any;

const FOUND: &str = "the slot was found by its script's type";

/// An entity's scripts. [`Scene::add_script`] makes one.
#[derive(Clone, Debug, Default)]
pub struct ScriptComponent {
    /// Their serial numbers in the scene's schedule, oldest first.
    pub(super) serials: SmallVec<u64, 2>,
}

impl ScriptComponent {
    /// How many scripts the entity has.
    pub fn count(&self) -> usize {
        self.serials.len()
    }
}

#[derive(Clone)]
pub(super) struct Slot {
    pub serial: u64,
    pub entity: Entity,
    /// Empty while the script runs, so that it can be lent the whole scene, and once it is destroyed.
    pub script: Option<Box<dyn Script>>,
    /// The low bits of the tick that its age counts from.
    pub born: u32,
    pub after_physics: bool,
    pub while_paused: bool,
    pub onlooker: bool,
    pub ended: bool,
}

#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// By rising serial number. Entity ids are recycled, so they could not give the order.
    pub slots: Vec<Slot>,
    /// How many of the first slots have had `on_create`.
    pub created: usize,
    /// Slots that have ended, and are still to have `on_destroy`.
    pub ending: Vec<usize>,
    /// The tags of those slots' entities, if they are dead, for their scripts' errors.
    pub departed: Vec<(Entity, TagComponent)>,
    pub any_after_physics: bool,
    /// Whether a hook may be running.
    pub busy: bool,
    /// Whether time is passing: a step that is not paused has begun, and its tick is not yet counted.
    pub stepping: bool,
    /// The slot whose hook is running, while it is `busy`.
    pub running: usize,
    pub next_serial: u64,
}

impl Schedule {
    pub fn index_of(&self, serial: u64) -> Option<usize> {
        self.slots.binary_search_by_key(&serial, |slot| slot.serial).ok()
    }

    pub fn running_slot(&self) -> Option<&Slot> {
        self.slots.get(self.running).filter(|_| self.busy)
    }

    pub fn end(&mut self, index: usize) {
        if !std::mem::replace(&mut self.slots[index].ended, true) {
            self.ending.push(index);
        }
    }
}

impl Scene {
    /// Gives an entity one more script: a type that implements [`Script`], or a closure to run in every step.
    ///
    /// ```
    /// # use mm3d_engine::prelude::*;
    /// let mut scene = Scene::new();
    /// let balloon = scene.create_entity("balloon")?;
    /// scene.add_script(balloon, |ctx: &mut Context| {
    ///     ctx.transform()?.translate(Vec3::Y * ctx.dt);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_script(&mut self, entity: impl EntityOrTag, script: impl Script) -> Result {
        self.add_boxed_script(entity.find(self)?, Box::new(script))
    }

    fn add_boxed_script(&mut self, entity: Entity, script: Box<dyn Script>) -> Result {
        let serial = self.schedule.next_serial;
        match self.registry.get_mut::<ScriptComponent>(entity) {
            Some(scripts) => scripts.serials.push(serial),
            None => self.registry.insert(entity, ScriptComponent { serials: [serial].into() })?,
        }
        let (after_physics, while_paused) = (script.after_physics(), script.while_paused());
        let onlooker = script.is_onlooker();
        let (script, born) = (Some(script), self.now() as u32);
        self.schedule.slots.push(Slot {
            serial,
            entity,
            script,
            born,
            after_physics,
            while_paused,
            onlooker,
            ended: false,
        });
        self.schedule.any_after_physics |= after_physics;
        self.schedule.next_serial += 1;
        Ok(())
    }

    /// The entity's first script of this type. A script cannot reach itself this way while it runs.
    pub fn script<T: Script>(&self, entity: impl EntityOrTag) -> Result<&T> {
        let index = self.slot_of::<T>(entity.find(self)?)?;
        let script = self.schedule.slots[index].script.as_deref();
        Ok(script.and_then(|script| (script as &dyn Any).downcast_ref()).expect(FOUND))
    }

    /// Changes the entity's first script of this type.
    pub fn script_mut<T: Script>(&mut self, entity: impl EntityOrTag) -> Result<&mut T> {
        let index = self.slot_of::<T>(entity.find(self)?)?;
        let script = self.schedule.slots[index].script.as_deref_mut();
        Ok(script.and_then(|script| (script as &mut dyn Any).downcast_mut()).expect(FOUND))
    }

    /// Ends the entity's first script of this type, as if it had called [`finish`](super::Context::finish).
    pub fn remove_script<T: Script>(&mut self, entity: impl EntityOrTag) -> Result {
        let index = self.slot_of::<T>(entity.find(self)?)?;
        self.schedule.end(index);
        Ok(())
    }

    /// An entity's scripts, oldest first, but for one that is running.
    pub(crate) fn scripts_of(&self, entity: Entity) -> impl Iterator<Item = (usize, &dyn Script)> {
        let indices = (0..).map_while(move |nth| self.nth_slot(entity, nth));
        let living = indices.filter(|&index| !self.schedule.slots[index].ended);
        living.filter_map(|index| Some((index, self.schedule.slots[index].script.as_deref()?)))
    }

    pub(super) fn nth_slot(&self, entity: Entity, nth: usize) -> Option<usize> {
        let serial = *self.registry.get::<ScriptComponent>(entity)?.serials.get(nth)?;
        self.schedule.index_of(serial)
    }

    fn slot_of<T: Script>(&self, entity: Entity) -> Result<usize> {
        let found = self.scripts_of(entity).find(|(_, script)| (*script as &dyn Any).is::<T>());
        found.map(|(index, _)| index).ok_or_else(|| {
            if self.running_entity() != Some(entity) {
                return self.missing::<T>(entity);
            }
            let (tag, name) = (self.label(entity), short_type_name::<T>());
            format!(
                "\"{tag}\" has no {name} but the running script, which reaches itself as `self`"
            )
            .into()
        })
    }

    /// The entity of the script whose hook is running.
    pub(super) fn running_entity(&self) -> Option<Entity> {
        self.schedule.running_slot().map(|slot| slot.entity)
    }

    pub(super) fn release_scripts(&mut self, entity: Entity) {
        let Some(scripts) = self.registry.get_mut::<ScriptComponent>(entity) else { return };
        let serials = std::mem::take(&mut scripts.serials);
        self.schedule.departed.extend(self.tag(entity).map(|tag| (entity, tag)));
        for serial in serials {
            if let Some(index) = self.schedule.index_of(serial) {
                self.schedule.end(index);
            }
        }
    }
}
