//! Running steps again with better input, as online play does, without the player seeing or hearing them twice.

use super::{Entity, Scene};
use crate::Result;
use crate::input::InputHandler;
use crate::math::Pose;
use crate::particles::EmitterComponent;
use glam::{Affine3, Quat, Vec3};

/// What is played again within this many steps, and this distance, of where it was first played is the same event.
const SAME_STEPS: u64 = 30;
const SAME_PLACE: f32 = 6.0;
/// What was played is remembered for this many steps, which is the farthest that a rollback goes unnoticed.
const MEMORY_STEPS: u64 = 128;
/// An entity that a rollback moves farther than this is shown there at once.
const FARTHEST_GLIDE: f32 = 6.0;
/// How much of a correction is still to be shown after each step, and the size at which it is dropped.
const LEFT_AFTER_A_STEP: f32 = 0.85;
const UNSEEN: f32 = 1e-3;

/// Has a say before each step that a [`Runner`](super::Runner) runs. An online game's network is one.
pub trait Conductor: Send {
    /// It may [`roll_back`](Scene::roll_back) and step the scene. Unless it returns true, the coming step is a paused one.
    fn before_step(&mut self, scene: &mut Scene, input: &InputHandler) -> Result<bool>;
}

/// A sound or an effect that has been played.
struct Played {
    /// The address of its samples, or of its effect.
    what: usize,
    place: Vec3,
    tick: u64,
    /// Whether its step has been rolled back, and has not played it again.
    undone: bool,
}

/// How far from its pose an entity is drawn.
struct Correction {
    entity: Entity,
    shift: Vec3,
    turn: Quat,
}

/// What the player last saw, kept while steps are run again.
struct Shown {
    tick: u64,
    poses: Vec<(Entity, Pose)>,
    emitters: Vec<(Entity, EmitterComponent)>,
}

/// Snapshots leave all of this out.
#[derive(Default)]
pub(super) struct Hindsight {
    pub conductor: Option<Box<dyn Conductor>>,
    /// Only a scene that has been given a conductor keeps it.
    played: Option<Vec<Played>>,
    shown: Option<Shown>,
    corrections: Vec<Correction>,
}

impl Hindsight {
    /// After a jump in time, there is nothing to carry on from.
    pub fn forget(&mut self) {
        self.played.iter_mut().for_each(Vec::clear);
        self.corrections.clear();
        self.shown = None;
    }
}

impl Scene {
    /// Gives the scene its conductor. Snapshots leave it out, and going back to one keeps it.
    pub fn set_conductor(&mut self, conductor: impl Conductor + 'static) {
        self.hindsight.conductor = Some(Box::new(conductor));
        self.hindsight.played.get_or_insert_default();
    }

    /// Goes back to a recent snapshot, so that the steps since then can be run again.
    ///
    /// Unlike [`restore`](Self::restore), it hides the seam. Particles fly on, and the repeated steps give off none.
    /// In a scene with a [`Conductor`], a sound or an effect that has been played is not played again, and a new one is.
    /// A group that ends up elsewhere is drawn gliding there. [Onlookers](super::Script::is_onlooker) stay as they are,
    /// and so do `audio`, `debug`, `touch` and `time_scale`.
    pub fn roll_back(&mut self, snapshot: &Scene) -> Result {
        self.refuse_inside_a_script("roll back")?;
        let mut past = snapshot.snapshot()?;
        if self.hindsight.shown.is_none() {
            self.hindsight.shown = Some(self.as_shown());
        }
        for slot in self.schedule.slots.iter_mut().filter(|slot| slot.onlooker) {
            let Some(index) = past.schedule.index_of(slot.serial) else { continue };
            past.schedule.slots[index].script = slot.script.take();
            if self.registry.id(slot.entity).is_ok() {
                let placement = self.registry.poses.placement(slot.entity.id());
                past.registry.poses.edit(slot.entity.id(), |own| *own = placement);
            }
        }
        for played in self.hindsight.played.iter_mut().flatten() {
            played.undone |= played.tick >= past.tick;
        }
        macro_rules! keep {
            ($($field:ident)*) => { $(std::mem::swap(&mut past.$field, &mut self.$field);)* };
        }
        keep!(audio debug touch time_scale pools requests hindsight);
        self.replace(past);
        self.catch_up();
        Ok(())
    }

    /// Whether the step in progress, or else the next, is one that was run before a [`roll_back`](Self::roll_back).
    #[inline]
    pub fn is_repeating(&self) -> bool {
        self.hindsight.shown.is_some()
    }

    fn as_shown(&self) -> Shown {
        let poses = &self.registry.poses;
        let tops = self.entities().filter(|entity| poses.group_of(entity.id()).is_none());
        let emitters = self.query::<&EmitterComponent>();
        Shown {
            tick: self.tick,
            poses: tops.map(|entity| (entity, poses.pose(entity.id()))).collect(),
            emitters: emitters.map(|(entity, emitter)| (entity, emitter.clone())).collect(),
        }
    }

    /// Runs at the end of every step in which time passed.
    pub(super) fn follow_hindsight(&mut self) {
        if self.is_repeating() {
            return self.catch_up();
        }
        let Self { hindsight: Hindsight { played, corrections, .. }, tick, .. } = self;
        played.iter_mut().for_each(|all| all.retain(|it| it.tick + MEMORY_STEPS > *tick));
        corrections.retain_mut(|Correction { shift, turn, .. }| {
            let seen = shift.length() > UNSEEN || turn.xyz().length() > UNSEEN;
            *shift *= LEFT_AFTER_A_STEP;
            *turn = Quat::IDENTITY.lerp(*turn, LEFT_AFTER_A_STEP);
            seen
        });
    }

    /// Once the scene is back at the tick that was shown, carries on from what the player saw.
    fn catch_up(&mut self) {
        let Some(shown) = self.hindsight.shown.take_if(|shown| shown.tick <= self.tick) else {
            return;
        };
        for (entity, before) in shown.emitters {
            let emitter = self.registry.get_mut::<EmitterComponent>(entity);
            emitter.into_iter().for_each(|emitter| emitter.carry_on_from(&before));
        }
        let corrections = &mut self.hindsight.corrections;
        for (entity, before) in shown.poses {
            let Ok(now) = self.registry.id(entity).map(|id| self.registry.poses.pose(id)) else {
                continue;
            };
            if now == before {
                continue;
            }
            let mut shift = before.position - now.position;
            let mut turn = before.rotation * now.rotation.inverse();
            for earlier in corrections.extract_if(.., |it| it.entity == entity) {
                (shift, turn) = (earlier.shift + shift, (earlier.turn * turn).normalize());
            }
            if shift.length() <= FARTHEST_GLIDE {
                corrections.push(Correction { entity, shift, turn });
            }
        }
    }

    /// Notes that a sound or an effect is being played, and says whether the player has yet to meet it.
    pub(super) fn is_news(&mut self, what: usize, place: Vec3) -> bool {
        let Some(played) = &mut self.hindsight.played else { return true };
        if self.schedule.running_slot().is_some_and(|slot| slot.onlooker) {
            return true;
        }
        let tick = self.tick;
        let same = played.iter_mut().filter(|it| {
            (it.undone && it.what == what)
                && it.tick.abs_diff(tick) <= SAME_STEPS
                && it.place.distance(place) <= SAME_PLACE
        });
        let now = Played { what, place, tick, undone: false };
        match same.min_by_key(|it| it.tick.abs_diff(tick)) {
            Some(earlier) => {
                *earlier = now;
                false
            }
            None => {
                played.push(now);
                true
            }
        }
    }

    /// Moves the matrices of corrected groups towards where they were last seen, `blend` of the way through a step.
    pub(super) fn show_corrections(&self, blend: f32, matrices: &mut [Affine3]) {
        let share = 1.0 + (1.0 - blend) * (LEFT_AFTER_A_STEP.recip() - 1.0);
        for &Correction { entity, shift, turn } in &self.hindsight.corrections {
            let Ok(id) = self.registry.id(entity) else { continue };
            let (pivot, turn) =
                (matrices[id as usize].translation, Quat::IDENTITY.lerp(turn, share));
            let back =
                Affine3::from_rotation_translation(turn, pivot + share * shift - turn * pivot);
            for part in self.registry.poses.walk(id) {
                matrices[part as usize] = back * matrices[part as usize];
            }
        }
    }
}
