//! The trait that gives an entity behaviour.

use super::{Context, Message, Painter};
use crate::Result;
use crate::physics::Contact;
use std::any::Any;

/// Behaviour for an entity. Write the hooks that you need, and derive `Clone` so that snapshots hold it.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// /// Turns its entity, and every part of it, about the vertical axis.
/// #[derive(Clone)]
/// struct Spin {
///     radians_per_second: f32,
/// }
///
/// impl Script for Spin {
///     fn on_update(&mut self, ctx: &mut Context) -> Result<()> {
///         let turn = Quat::from_rotation_y(self.radians_per_second * ctx.dt);
///         ctx.transform()?.rotate(turn);
///         Ok(())
///     }
/// }
/// ```
///
/// Scripts run in the order that they were added, across the whole scene. A hook may do anything to
/// the scene: spawn, despawn any entity including its own, and add scripts. An error is reported with
/// the script's name and its entity's tag, once the step is over, and so is a panic.
///
/// A closure `|ctx: &mut Context| { ... }` is a script whose only hook is `on_update`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a script",
    note = "write `impl Script for` your type, or a closure `|ctx: &mut Context| {{ ...; Ok(()) }}`",
    note = "a closure must be `move`, and all that it holds must be `Clone` and `Send`"
)]
#[allow(unused_variables)]
pub trait Script: ScriptCloning + Any + Send {
    /// Runs exactly once, before any other hook: when the scene starts or, for a script that is added
    /// later, before the step that added it ends.
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs in every step, 60 times a second, from the step after the one that added the script.
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs after physics, when the entity's body has begun or ceased to touch another, and neither is a sensor.
    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        Ok(())
    }

    /// Runs after physics, for both entities, when a body has entered or left a sensor.
    fn on_trigger(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        Ok(())
    }

    /// Runs for each message that is sent to the entity or broadcast, before the step that sent it ends.
    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        Ok(())
    }

    /// Runs once if `on_create` did: when the script has finished, its scene is left, or its entity
    /// has been despawned. In the last case the entity is already dead.
    fn on_destroy(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Adds text, shapes and effects to each picture. It cannot change the scene, so neither the
    /// frame rate nor the window's size ever affects what happens.
    fn on_draw(&self, painter: &mut Painter) -> Result {
        Ok(())
    }

    /// Return true to have `on_update` run after physics, as a following camera should. Asked once.
    fn after_physics(&self) -> bool {
        false
    }

    /// Return true to have `on_update` run even while the scene is paused, as a menu should. Asked once.
    fn while_paused(&self) -> bool {
        false
    }

    /// Return true if it only shows the game, as a camera or a menu does. Asked once.
    ///
    /// [`roll_back`](super::Scene::roll_back) then leaves it and its entity's pose as they are, and it sits out the
    /// steps that are run again. Add it before the first snapshot.
    fn is_onlooker(&self) -> bool {
        false
    }
}

#[diagnostic::do_not_recommend]
impl<F: FnMut(&mut Context) -> Result + Clone + Send + 'static> Script for F {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self(ctx)
    }
}

/// Lets a snapshot copy a script. Every script that is `Clone` has it already.
#[diagnostic::on_unimplemented(
    message = "the script `{Self}` needs `#[derive(Clone)]`, so that snapshots can hold it"
)]
pub trait ScriptCloning {
    #[doc(hidden)]
    fn boxed_clone(&self) -> Box<dyn Script>;

    #[doc(hidden)]
    fn script_name(&self) -> &'static str;
}

#[diagnostic::do_not_recommend]
impl<T: Script + Clone> ScriptCloning for T {
    fn boxed_clone(&self) -> Box<dyn Script> {
        Box::new(self.clone())
    }

    fn script_name(&self) -> &'static str {
        crate::error::short_type_name::<T>()
    }
}

impl Clone for Box<dyn Script> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}
