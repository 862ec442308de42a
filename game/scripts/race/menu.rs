//! Pausing, restarting and quitting.

use crate::controls::{CONFIRM, PAUSE, RACE_KEYS, RESTART, pressed};
use crate::rules::Race;
use crate::scripts::style::{CREAM, INK, Pen, SUN};
use mm3d_engine::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Resume,
    Restart,
    Quit,
}

const CHOICES: [(Choice, &str); 3] =
    [(Choice::Resume, "Resume"), (Choice::Restart, "Restart"), (Choice::Quit, "Quit")];

#[derive(Clone, Default)]
pub struct Menu {
    selected: usize,
}

impl Script for Menu {
    fn while_paused(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        // Restarting is going back to this moment, so it builds nothing and takes no time.
        ctx.request(Request::Save);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (input, paused) = (ctx.input, ctx.scene.is_paused());
        let (results, people) = {
            let race = Race::of(ctx.scene)?;
            (race.shows_results(), race.standings.iter().any(|entrant| entrant.human))
        };
        let mut choice = None;
        if paused {
            let step = usize::from(pressed(input, RACE_KEYS.back))
                + (CHOICES.len() - 1) * usize::from(pressed(input, RACE_KEYS.forward));
            self.selected = (self.selected + step) % CHOICES.len();
            choice = pressed(input, CONFIRM).then_some(CHOICES[self.selected].0);
            choice = choice.or(pressed(input, PAUSE).then_some(Choice::Resume));
        } else if pressed(input, PAUSE) || (input.focus_lost() && people && !results) {
            self.selected = 0;
            ctx.scene.set_paused(true);
        } else if results && pressed(input, CONFIRM) {
            choice = Some(Choice::Restart);
        }
        match pressed(input, RESTART).then_some(Choice::Restart).or(choice) {
            Some(Choice::Resume) => ctx.scene.set_paused(false),
            Some(Choice::Restart) => ctx.request(Request::Rewind),
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        if !painter.scene.is_paused() {
            return Ok(());
        }
        let mut pen = Pen::at(painter.canvas, vec2(0.5, 0.5));
        pen.panel(vec2(-190.0, -170.0), vec2(380.0, 330.0));
        pen.headline("Paused", vec2(0.0, -116.0), 54.0, SUN, Align::Centre);
        for (row, (_, label)) in CHOICES.iter().enumerate() {
            let y = -36.0 + 64.0 * row as f32;
            if row == self.selected {
                pen.pill(vec2(-140.0, y - 26.0), vec2(280.0, 52.0), SUN);
            }
            pen.label(
                label,
                vec2(0.0, y),
                28.0,
                if row == self.selected { INK } else { CREAM },
                Align::Centre,
            );
        }
        Pen::at(painter.canvas, vec2(0.5, 1.0)).driving_keys();
        Ok(())
    }
}
