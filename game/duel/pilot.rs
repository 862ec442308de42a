//! Who gives a ship its commands.

use super::{Command, Enemy, SHIPS, Ship, Shot, Shots};
use crate::rules::Difficulty;
use mm3d_engine::prelude::*;

/// Each side's actions: left, right, forward, backward and fire.
const ACTIONS: [[(&str, &[Key]); 5]; 2] = [
    [
        ("left", &[Key::ArrowLeft]),
        ("right", &[Key::ArrowRight]),
        ("forward", &[Key::ArrowUp]),
        ("backward", &[Key::ArrowDown]),
        ("fire", &[Key::Space, Key::ShiftLeft, Key::ShiftRight]),
    ],
    [
        ("left 2", &[Key::KeyA]),
        ("right 2", &[Key::KeyD]),
        ("forward 2", &[Key::KeyW]),
        ("backward 2", &[Key::KeyS]),
        ("fire 2", &[Key::KeyF]),
    ],
];

pub fn bind_keys(scene: &mut Scene) {
    for (name, keys) in ACTIONS.as_flattened() {
        scene.actions.bind(name, keys.iter().copied());
    }
    scene.touch = TouchControls {
        across: Some([Key::ArrowLeft, Key::ArrowRight]),
        along: None,
        buttons: vec![("Fire", Key::Space), ("Thrust", Key::ArrowUp), ("Reverse", Key::ArrowDown)],
        switches: vec![("Back", Key::Escape), ("Pause", Key::KeyP), ("Restart", Key::KeyR)],
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Person,
    Machine(Difficulty),
}

#[derive(Clone)]
pub struct Pilot {
    side: usize,
    pub control: Control,
    pub enemy: Option<Enemy>,
}

impl Pilot {
    pub fn new(side: usize, control: Control) -> Self {
        let enemy =
            if let Control::Machine(level) = control { Some(Enemy::new(level)) } else { None };
        Self { side, control, enemy }
    }
}

impl Script for Pilot {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (me, target) = (*ctx.get::<Ship>()?, *ctx.scene.get::<Ship>(SHIPS[1 - self.side])?);
        let command = match &mut self.enemy {
            _ if me.hull == 0 => Command::default(),
            Some(_) if target.hull == 0 => Command::default(),
            Some(enemy) => {
                let mut random = ctx.scene.random().clone();
                let command = enemy.fly(
                    &me,
                    &target,
                    ctx.scene.get::<Pool<Shot>>(Shots::TAG)?.in_use(),
                    &mut random,
                );
                *ctx.scene.random() = random;
                command
            }
            None => {
                let [left, right, forward, backward, fire] =
                    ACTIONS[self.side].map(|(name, _)| name);
                let (turn, thrust) =
                    (ctx.axis(right, left)? as i8, ctx.axis(backward, forward)? as i8);
                Command { turn, thrust, fire: ctx.action(fire)?.held }
            }
        };
        *ctx.get_mut()? = command;
        Ok(())
    }
}
