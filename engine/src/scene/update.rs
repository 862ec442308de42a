//! One step of a scene: its scripts, then its physics.

use super::{Context, Request, STEP, Scene, Script, ScriptComponent};
use crate::input::InputHandler;
use crate::{Error, Result};

/// A run of hooks, which goes on to its end whatever fails, and keeps the first error.
struct Pass<'a> {
    scene: &'a mut Scene,
    input: &'a InputHandler,
    outcome: Result,
}

impl Scene {
    /// Advances by one step: scripts, physics, contacts, then the scripts that run after physics.
    ///
    /// The step is always finished. If anything failed in it, the first error is returned.
    pub fn on_update(&mut self, input: &InputHandler) -> Result {
        self.pass(input, |pass| {
            pass.settle();
            let (paused, count) = (pass.scene.paused, pass.scene.schedule.slots.len());
            pass.update(count, paused, false);
            if !paused {
                let stepped = pass.scene.step_physics();
                pass.note(stepped);
                pass.deliver_contacts();
            }
            if pass.scene.schedule.any_after_physics {
                pass.update(count, paused, true);
            }
            pass.scene.tick += u64::from(!paused);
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
        let mut pass = Pass { scene: self, input, outcome };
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
        for index in 0..count {
            let Some(slot) = self.scene.schedule.slots.get(index) else { break };
            if slot.after_physics == after_physics && !slot.ended && (slot.while_paused || !paused)
            {
                self.call(index, |script, ctx| script.on_update(ctx));
            }
        }
    }

    fn deliver_contacts(&mut self) {
        self.create_new();
        let mut next = 0;
        while let Some(&(entity, contact)) = self.scene.contacts.get(next) {
            next += 1;
            for nth in 0.. {
                let scripts = self.scene.registry.get_mut::<ScriptComponent>(entity);
                let Some(&serial) = scripts.and_then(|scripts| scripts.serials.get(nth)) else {
                    break;
                };
                let schedule = &self.scene.schedule;
                let listening =
                    |&index: &usize| index < schedule.created && !schedule.slots[index].ended;
                if let Some(index) = schedule.index_of(serial).filter(listening) {
                    self.call(index, |script, ctx| script.on_contact(ctx, &contact));
                }
            }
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

    /// Runs the hooks of new and ended scripts until there are none, and closes the gaps.
    fn settle(&mut self) {
        self.create_new();
        if self.scene.schedule.ending.is_empty() {
            return;
        }
        while !self.scene.schedule.ending.is_empty() {
            for index in std::mem::take(&mut self.scene.schedule.ending) {
                self.call(index, |script, ctx| script.on_destroy(ctx));
                let Some(slot) = self.scene.schedule.slots.get(index) else { continue };
                if let Some(scripts) = self.scene.registry.get_mut::<ScriptComponent>(slot.entity) {
                    scripts.serials.retain(|&serial| serial != slot.serial);
                }
            }
            self.create_new();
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
        let mut ctx =
            Context { scene: self.scene, entity, input: self.input, dt: STEP, finished: false };
        let result = hook(&mut *script, &mut ctx);
        let finished = ctx.finished;
        if result.is_err() || self.scene.registry.poses.refusal.is_some() {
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
    fn report(&mut self, result: Result, script: &dyn Script, entity: super::Entity) {
        let result = result.and(self.scene.take_refusal());
        self.note(result.map_err(|error| self.scene.blame_script(script, entity, error)));
    }
}

impl Scene {
    pub(super) fn blame_script(
        &self,
        script: &dyn Script,
        entity: super::Entity,
        error: Error,
    ) -> Error {
        Error::Script {
            tag: self.label(entity),
            script: script.script_name(),
            source: Box::new(error),
        }
    }
}
