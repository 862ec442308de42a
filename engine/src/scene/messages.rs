//! Values that scripts send each other, at once or after a delay.

use super::{Entity, EntityOrTag, Scene, steps_in};
use crate::Result;
use crate::error::short_type_name;
use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// A value of any type, as [`Script::on_message`](super::Script::on_message) receives it.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// struct Damage(u32);
///
/// #[derive(Clone)]
/// struct Health(u32);
///
/// impl Script for Health {
///     fn on_message(&mut self, _: &mut Context, message: &Message) -> Result {
///         if let Some(Damage(points)) = message.get() {
///             self.0 = self.0.saturating_sub(*points);
///         }
///         Ok(())
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Message {
    /// The entity whose script sent it, if one did. It may have been despawned since.
    pub from: Option<Entity>,
    /// The entity that it is for. A broadcast is for none.
    pub to: Option<Entity>,
    value: Arc<dyn Any + Send + Sync>,
    type_name: &'static str,
}

impl Message {
    /// The value, if it is of this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }

    /// Whether the value is of this type.
    pub fn is<T: Any>(&self) -> bool {
        self.value.is::<T>()
    }

    /// The name of the value's type.
    pub fn type_name(&self) -> &'static str {
        self.type_name
    }
}

impl std::fmt::Debug for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct(self.type_name).field("from", &self.from).field("to", &self.to).finish()
    }
}

/// A message that is waiting for its time. [`Scene::send_later`] gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timer {
    due: u64,
    serial: u64,
}

#[derive(Clone, Default)]
pub(super) struct Post {
    pub queue: VecDeque<Message>,
    waiting: BTreeMap<Timer, Message>,
    next_serial: u64,
}

impl Post {
    /// Queues the messages that are due by `tick`.
    pub fn release(&mut self, tick: u64) {
        while let Some(first) = self.waiting.first_entry().filter(|first| first.key().due <= tick) {
            self.queue.push_back(first.remove());
        }
    }
}

impl Scene {
    /// Sends a value to each script of an entity. Messages arrive in the order that they were sent.
    ///
    /// From a hook, it arrives before the step ends; from outside, as the next begins. If the entity is
    /// despawned before then, it is dropped.
    pub fn send(&mut self, to: impl EntityOrTag, value: impl Any + Send + Sync) -> Result {
        let message = self.message(Some(self.living(to)?), value);
        self.post.queue.push_back(message);
        Ok(())
    }

    /// Sends a value to every script in the scene, the sender included.
    pub fn broadcast(&mut self, value: impl Any + Send + Sync) {
        let message = self.message(None, value);
        self.post.queue.push_back(message);
    }

    /// Sends a value once `seconds` of the scene's time have passed, rounded up to whole steps and at least one.
    pub fn send_later(
        &mut self,
        seconds: f32,
        to: impl EntityOrTag,
        value: impl Any + Send + Sync,
    ) -> Result<Timer> {
        if !(seconds >= 0.0 && seconds.is_finite()) {
            return Err(format!("found a delay of {seconds}, expected 0 seconds or more").into());
        }
        let message = self.message(Some(self.living(to)?), value);
        let due = self.now().saturating_add((steps_in(seconds).ceil() as u64).max(1));
        let timer = Timer { due, serial: self.post.next_serial };
        self.post.next_serial += 1;
        self.post.waiting.insert(timer, message);
        Ok(timer)
    }

    /// Stops a timer, and says whether it was still waiting.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.post.waiting.remove(&timer).is_some()
    }

    fn living(&self, entity: impl EntityOrTag) -> Result<Entity> {
        let entity = entity.find(self)?;
        self.registry.id(entity).map(|_| entity)
    }

    fn message<T: Any + Send + Sync>(&self, to: Option<Entity>, value: T) -> Message {
        let (from, type_name) = (self.running_entity(), short_type_name::<T>());
        Message { from, to, value: Arc::new(value), type_name }
    }
}
