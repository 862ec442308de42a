//! Names for what keys and buttons do, so that a script need not know which they are.

use super::{Button, InputHandler};
use crate::{Result, unknown};

/// What has happened to an action since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Action {
    /// One of its buttons is down, or was tapped.
    pub held: bool,
    /// One of its buttons went down.
    pub pressed: bool,
    /// The last of its buttons came up.
    pub released: bool,
}

/// Each action's keys and buttons.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let mut scene = Scene::new();
/// scene.actions.bind("jump", [Key::Space, Key::KeyW]).bind("jump", [MouseButton::Left]);
/// assert_eq!(scene.actions.buttons("jump")?.len(), 3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actions(Vec<(Box<str>, Vec<Button>)>);

impl Actions {
    /// Adds buttons to an action, which is made if it is new.
    pub fn bind(
        &mut self,
        name: &str,
        buttons: impl IntoIterator<Item: Into<Button>>,
    ) -> &mut Self {
        self.entry(name).extend(buttons.into_iter().map(Into::into));
        self
    }

    /// Takes every button from an action. Scripts may still ask for it.
    pub fn unbind(&mut self, name: &str) -> &mut Self {
        self.entry(name).clear();
        self
    }

    /// An action's buttons, oldest first.
    pub fn buttons(&self, name: &str) -> Result<&[Button]> {
        match self.0.iter().find(|(known, _)| **known == *name) {
            Some((_, buttons)) => Ok(buttons),
            None if self.0.is_empty() => {
                Err(unknown("action", name, []) + "; scene.actions.bind makes one")?
            }
            None => Err(unknown("action", name, self.0.iter().map(|(known, _)| &**known)))?,
        }
    }

    /// An action's state in `input`. A script has it from `Context::action`.
    pub fn state(&self, name: &str, input: &InputHandler) -> Result<Action> {
        let buttons = self.buttons(name)?;
        let any = |test: fn(&InputHandler, Button) -> bool| {
            buttons.iter().any(|&button| test(input, button))
        };
        Ok(Action {
            held: any(InputHandler::held),
            pressed: any(InputHandler::pressed),
            released: any(InputHandler::released) && !any(InputHandler::is_down),
        })
    }

    fn entry(&mut self, name: &str) -> &mut Vec<Button> {
        let index = self.0.iter().position(|(known, _)| **known == *name).unwrap_or_else(|| {
            self.0.push((name.into(), Vec::new()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}
