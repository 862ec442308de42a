//! One step of a scene: its scripts, then its physics.

use super::schedule::Slot;
use super::{Context, Entity, Event, Request, STEP, Scene, Script, ScriptComponent};
use crate::input::InputHandler;
use crate::{Error, Result};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// More messages than this in one step can only be scripts that answer each other without end.
const MAX_MESSAGES: usize = 1_000_000;

/// A run of hooks, which goes on to its end whatever fails, and keeps the first error.
struct Pass<'a> {
    scene: &'a mut Scene,
    input: &'a InputHandler,
    outcome: Result,
    messages: usize,
}

impl Scene {
    /// Advances by one step: scripts, physics, contacts, the scripts that run after physics, particles, then timers.
    ///
    /// The step is always finished. If anything failed in it, the first error is returned.
    pub fn on_update(&mut self, input: &InputHandler) -> Result {
        self.pass(input, |pass| {
            pass.settle();
            let (paused, count) = (pass.scene.paused, pass.scene.schedule.slots.len());
            pass.scene.schedule.stepping = !paused;
            pass.update(count, paused, false);
            pass.deliver_messages();
            #[cfg(feature = "physics")]
            if !paused {
                let began = pass.scene.observers.now();
                let stepped = pass.scene.step_physics();
                pass.scene.observers.charge_physics(began);
                pass.note(stepped);
                pass.deliver_contacts();
                pass.deliver_messages();
            }
            if pass.scene.schedule.any_after_physics {
                pass.update(count, paused, true);
            }
            if pass.scene.is_repeating() {
                pass.scene.registry.poses.forget_jumps();
            } else {
                let stepped = pass.scene.step_particles(if paused { 0.0 } else { STEP });
                pass.note(stepped);
            }
            pass.scene.tick += u64::from(std::mem::take(&mut pass.scene.schedule.stepping));
            pass.scene.post.release(pass.scene.tick);
            if !paused {
                pass.settle();
                pass.scene.follow_hindsight();
            }
        })
    }

    /// Runs `on_create` for every script that has not had it, without stepping.
    pub fn start(&mut self) -> Result {
        self.pass(&InputHandler::default(), |_| {})
    }

    /// Ends every script, so that each has its `on_destroy`.
    pub fn stop(&mut self) -> Result {
        self.pass(&InputHandler::default(), |pass| {
            (0..pass.scene.schedule.slots.len()).for_each(|index| pass.scene.schedule.end(index));
        })
    }

    /// Takes what scripts have asked for, oldest first. A [`Runner`](super::Runner) does it for you.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn pass(&mut self, input: &InputHandler, work: impl FnOnce(&mut Pass)) -> Result {
        self.refuse_inside_a_script("start, step or stop")?;
        self.schedule.busy = true;
        let outcome = self.take_refusal();
        let mut pass = Pass { scene: self, input, outcome, messages: 0 };
        work(&mut pass);
        pass.settle();
        pass.scene.schedule.busy = false;
        pass.outcome
    }

    pub(super) fn refuse_inside_a_script(&self, action: &str) -> Result {
        if self.schedule.busy {
            return Err(
                format!("a script cannot {action} its own scene; use Context::request").into()
            );
        }
        Ok(())
    }

    fn take_refusal(&mut self) -> Result {
        let Some((id, refusal)) = self.registry.poses.refusal.take() else { return Ok(()) };
        let error = Error::Transform(refusal);
        Err(match self.registry.entity(id) {
            Some(entity) => self.blame(entity, error),
            None => error,
        })
    }
}

impl Pass<'_> {
    fn note(&mut self, result: Result) {
        if self.outcome.is_ok() {
            self.outcome = result;
        }
    }

    fn update(&mut self, count: usize, paused: bool, after_physics: bool) {
        let repeating = self.scene.is_repeating();
        for index in 0..count {
            let Some(slot) = self.scene.schedule.slots.get(index) else { break };
            let rests =
                slot.ended || (paused && !slot.while_paused) || (repeating && slot.onlooker);
            if slot.after_physics == after_physics && !rests {
                self.call(index, |script, ctx| script.on_update(ctx));
            }
        }
    }

    fn deliver_contacts(&mut self) {
        let mut next = 0;
        while let Some(&(entity, contact)) = self.scene.contacts.get(next) {
            // Each is listed twice running, once for each of the two.
            if next % 2 == 0 {
                self.scene.record(|scene| Event::of_contact(scene, entity, &contact));
            }
            next += 1;
            self.tell(entity, |script, ctx| match contact.sensor {
                true => script.on_trigger(ctx, &contact),
                false => script.on_contact(ctx, &contact),
            });
        }
    }

    /// A script that is new has its `on_create` first, so it hears what is sent in the step that added it.
    fn deliver_messages(&mut self) {
        self.create_new();
        while let Some(message) = self.scene.post.queue.pop_front() {
            self.messages += 1;
            if self.messages > MAX_MESSAGES {
                self.scene.post.queue.clear();
                let (name, from) = (message.type_name(), message.from);
                let error = format!(
                    "more than {MAX_MESSAGES} messages were sent in one step, the latest a {name}: \
                     do two scripts answer each other without end?"
                );
                let blamed = |from| self.scene.blame(from, error.clone().into());
                return self.note(Err(from.map_or(error.clone().into(), blamed)));
            }
            self.scene.observers.keep(&message);
            let hook =
                |script: &mut dyn Script, ctx: &mut Context| script.on_message(ctx, &message);
            match message.to {
                Some(entity) => self.tell(entity, hook),
                None => {
                    (0..self.scene.schedule.created).for_each(|index| self.tell_one(index, hook))
                }
            }
            self.create_new();
        }
    }

    fn tell(&mut self, entity: Entity, hook: impl Fn(&mut dyn Script, &mut Context) -> Result) {
        for nth in 0.. {
            let Some(index) = self.scene.nth_slot(entity, nth) else { break };
            self.tell_one(index, &hook);
        }
    }

    fn tell_one(&mut self, index: usize, hook: impl Fn(&mut dyn Script, &mut Context) -> Result) {
        let schedule = &self.scene.schedule;
        let hears = |slot: &Slot| !(slot.ended || (slot.onlooker && self.scene.is_repeating()));
        if index < schedule.created && hears(&schedule.slots[index]) {
            self.call(index, hook);
        }
    }

    fn create_new(&mut self) {
        loop {
            let schedule = &mut self.scene.schedule;
            let index = schedule.created;
            let Some(slot) = schedule.slots.get_mut(index) else { break };
            schedule.created += 1;
            if slot.ended {
                // It was never created, so it is not destroyed either.
                slot.script = None;
            }
            self.call(index, |script, ctx| script.on_create(ctx));
        }
    }

    /// Runs the hooks of new scripts, of messages and of ended scripts until there are none, and closes the gaps.
    fn settle(&mut self) {
        self.deliver_messages();
        if self.scene.schedule.ending.is_empty() {
            return;
        }
        while !self.scene.schedule.ending.is_empty() {
            for index in std::mem::take(&mut self.scene.schedule.ending) {
                self.call(index, |script, ctx| script.on_destroy(ctx));
                let Some(slot) = self.scene.schedule.slots.get(index) else { continue };
                if let Some(scripts) = self.scene.registry.get_mut::<ScriptComponent>(slot.entity) {
                    scripts.serials.retain(|serial| *serial != slot.serial);
                }
            }
            self.deliver_messages();
        }
        let schedule = &mut self.scene.schedule;
        schedule.slots.retain(|slot| !slot.ended);
        schedule.created = schedule.slots.len();
        schedule.departed.clear();
    }

    /// Takes a script out of its slot, lends it the scene, and puts it back.
    #[inline(always)]
    fn call(&mut self, index: usize, hook: impl FnOnce(&mut dyn Script, &mut Context) -> Result) {
        let Some(slot) = self.scene.schedule.slots.get_mut(index) else { return };
        let Some(mut script) = slot.script.take() else { return };
        let entity = slot.entity;
        self.scene.schedule.running = index;
        let began = self.scene.observers.now();
        let mut ctx =
            Context { scene: self.scene, entity, input: self.input, dt: STEP, finished: false };
        let result = guarded(|| hook(&mut *script, &mut ctx));
        let finished = ctx.finished;
        self.scene.observers.charge(&*script, began, false);
        if result.is_err() || self.scene.registry.poses.refusal.get().is_some() {
            self.report(result, &*script, entity);
        }
        // A script that has overwritten the whole scene has no slot to go back to.
        if self.scene.schedule.busy {
            self.scene.schedule.slots[index].script = Some(script);
            if finished {
                self.scene.schedule.end(index);
            }
        }
    }

    #[cold]
    fn report(&mut self, result: Result, script: &dyn Script, entity: Entity) {
        let result = result.and(self.scene.take_refusal());
        self.note(result.map_err(|error| self.scene.blame_script(script, entity, error)));
    }
}

impl Scene {
    pub(super) fn blame_script(&self, script: &dyn Script, entity: Entity, error: Error) -> Error {
        Error::Script {
            tag: self.label(entity),
            script: script.script_name(),
            source: Box::new(self.explained(error)),
        }
    }
}

/// Runs a hook. A panic becomes an error, which can then say whose it was.
#[inline(always)]
pub(super) fn guarded(hook: impl FnOnce() -> Result) -> Result {
    catch_unwind(AssertUnwindSafe(hook)).unwrap_or_else(|payload| Err(panicked(&*payload)))
}

#[cold]
fn panicked(payload: &dyn Any) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    format!("it panicked: {}", text.or(payload.downcast_ref().copied()).unwrap_or("no message"))
        .into()
}
