//! The scene's scripts, in the order that they run.

use super::{Entity, Scene, Script, TagComponent};
use crate::{Error, Result};
use std::any::Any;

/// An entity's scripts. [`Scene::add_script`] makes one.
#[derive(Clone, Debug, Default)]
pub struct ScriptComponent {
    /// Their serial numbers in the scene's schedule, oldest first.
    pub(super) serials: Vec<u64>,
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
    pub after_physics: bool,
    pub while_paused: bool,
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
    pub next_serial: u64,
}

impl Schedule {
    pub fn index_of(&self, serial: u64) -> Option<usize> {
        self.slots.binary_search_by_key(&serial, |slot| slot.serial).ok()
    }

    pub fn end(&mut self, index: usize) {
        if !std::mem::replace(&mut self.slots[index].ended, true) {
            self.ending.push(index);
        }
    }
}

impl Scene {
    /// Gives an entity one more script.
    pub fn add_script(&mut self, entity: Entity, script: impl Script) -> Result {
        let serial = self.schedule.next_serial;
        match self.registry.get_mut::<ScriptComponent>(entity) {
            Some(scripts) => scripts.serials.push(serial),
            None => self.registry.insert(entity, ScriptComponent { serials: vec![serial] })?,
        }
        let (after_physics, while_paused) = (script.after_physics(), script.while_paused());
        let script = Some(Box::new(script) as _);
        self.schedule.slots.push(Slot {
            serial,
            entity,
            script,
            after_physics,
            while_paused,
            ended: false,
        });
        self.schedule.any_after_physics |= after_physics;
        self.schedule.next_serial += 1;
        Ok(())
    }

    /// The entity's first script of this type. A script cannot reach itself this way while it runs.
    pub fn script<T: Script>(&self, entity: Entity) -> Result<&T, Error> {
        let scripts = self.registry.get::<ScriptComponent>(entity);
        let of_type = |&serial: &u64| {
            let script: &dyn Any =
                self.schedule.slots[self.schedule.index_of(serial)?].script.as_deref()?;
            script.downcast_ref()
        };
        scripts
            .and_then(|scripts| scripts.serials.iter().find_map(of_type))
            .ok_or_else(|| self.missing::<T>(entity))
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
