//! What a scene tells a test or a profiler that watches it. Watching changes nothing, and snapshots leave it out.

use super::{Entity, Message, Scene, Script};
use crate::audio::SoundEvent;
use crate::physics::Contact;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

/// Something that happened in a scene. Entities are named by their tags, and each pair is in alphabetical order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// An entity was made.
    Spawned(Box<str>),
    /// An entity was removed.
    Despawned(Box<str>),
    /// Two bodies met, or one entered a sensor.
    Touched(Box<str>, Box<str>),
    /// Two bodies parted, or one left a sensor.
    Parted(Box<str>, Box<str>),
    /// The scene was left for another.
    SceneChanged,
    /// A script asked to end the program, or its visit.
    Quit,
}

impl Event {
    /// [`Touched`](Self::Touched), from tags in either order.
    pub fn touched(a: &str, b: &str) -> Self {
        Self::Touched(a.min(b).into(), a.max(b).into())
    }

    /// [`Parted`](Self::Parted), from tags in either order.
    pub fn parted(a: &str, b: &str) -> Self {
        Self::Parted(a.min(b).into(), a.max(b).into())
    }

    pub(super) fn of_contact(scene: &Scene, entity: Entity, contact: &Contact) -> Self {
        let make = if contact.began { Self::touched } else { Self::parted };
        make(&scene.label(entity), &scene.label(contact.other))
    }
}

/// The time that the scripts of one type have taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// In every hook but `on_draw`.
    pub stepping: Duration,
    /// How many calls that was.
    pub calls: u32,
    /// In `on_draw`.
    pub drawing: Duration,
}

/// Where a scene's time has gone, as [`Scene::take_profile`] gives it.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// By the name of the script's type.
    pub scripts: BTreeMap<&'static str, Cost>,
    /// In physics.
    pub physics: Duration,
}

#[derive(Default)]
pub(crate) struct Journal {
    pub events: Vec<Event>,
    pub messages: Vec<Message>,
}

#[derive(Default)]
pub(crate) struct Observers {
    pub journal: Option<Journal>,
    /// What has been played, while anything listens.
    pub sounds: Option<Vec<SoundEvent>>,
    clock: Option<fn() -> Duration>,
    profile: RefCell<Profile>,
}

impl Observers {
    pub(super) fn keep(&mut self, message: &Message) {
        if let Some(journal) = &mut self.journal {
            journal.messages.push(message.clone());
        }
    }

    #[inline(always)]
    pub(super) fn now(&self) -> Option<Duration> {
        self.clock.map(|clock| clock())
    }

    fn since(&self, began: Duration) -> Duration {
        self.now().unwrap_or_default().saturating_sub(began)
    }

    #[inline(always)]
    pub(super) fn charge(&self, script: &dyn Script, began: Option<Duration>, drawing: bool) {
        if let Some(began) = began {
            self.add(script.script_name(), self.since(began), drawing);
        }
    }

    #[cold]
    fn add(&self, name: &'static str, time: Duration, drawing: bool) {
        let scripts = &mut self.profile.borrow_mut().scripts;
        let cost = scripts.entry(name).or_default();
        *if drawing { &mut cost.drawing } else { &mut cost.stepping } += time;
        cost.calls = cost.calls.saturating_add(u32::from(!drawing));
    }

    pub(super) fn charge_physics(&self, began: Option<Duration>) {
        self.profile.borrow_mut().physics +=
            began.map_or(Duration::ZERO, |began| self.since(began));
    }
}

impl Scene {
    /// Times each script and the physics by `clock` from now on, or with `None` stops.
    pub fn set_profiler(&mut self, clock: Option<fn() -> Duration>) {
        self.observers.clock = clock;
    }

    /// The times so far, which go on adding up.
    pub fn profile(&mut self) -> &Profile {
        self.observers.profile.get_mut()
    }

    /// The times since this was last called.
    pub fn take_profile(&mut self) -> Profile {
        self.observers.profile.take()
    }

    #[inline]
    pub(super) fn record(&mut self, event: impl FnOnce(&Self) -> Event) {
        if let Some(mut journal) = self.observers.journal.take() {
            journal.events.push(event(self));
            self.observers.journal = Some(journal);
        }
    }
}
