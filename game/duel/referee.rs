//! Rounds, the score, and the keys that are not a ship's.

use super::{Control, Pilot, SHIPS, Ship, Shot, Shots};
use crate::controls::{CONFIRM, RESTART, pressed};
use crate::rules::Difficulty;
use mm3d_engine::prelude::*;

const POINTS_FOR_A_HIT: u32 = 10;
const POINTS_FOR_A_ROUND: u32 = 100;
/// From a wreck to the next round.
const PAUSE_STEPS: u32 = 130;
/// The keys that choose who flies the second ship.
const OPPONENTS: [(Key, Control); 4] = [
    (Key::Digit1, Control::Machine(Difficulty::Easy)),
    (Key::Digit2, Control::Machine(Difficulty::Normal)),
    (Key::Digit3, Control::Machine(Difficulty::Hard)),
    (Key::Digit4, Control::Person),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Match {
    /// How many are over, drawn ones too.
    pub rounds: u32,
    pub wins: [u32; 2],
    pub score: [u32; 2],
    /// Steps since the round ended; 0 while it is being fought.
    pub pause: u32,
}

impl Match {
    pub const TAG: &str = "match";
    pub const WINS: u32 = 3;

    pub fn winner(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins == Self::WINS)
    }

    pub fn hit(&mut self, side: usize, times: u8) {
        self.score[side] += POINTS_FOR_A_HIT * u32::from(times);
    }
}

/// Goes on the entity that has the [`Match`].
#[derive(Clone)]
pub struct Referee;

fn start_round(scene: &mut Scene, game: Match) -> Result {
    for (side, tag) in SHIPS.into_iter().enumerate() {
        scene.insert(tag, Ship::at_start(side))?;
    }
    scene.get_mut::<Pool<Shot>>(Shots::TAG)?.clear();
    scene.clear_particles();
    scene.set_paused(false);
    scene.insert(Match::TAG, Match { pause: 0, ..game })
}

impl Script for Referee {
    fn while_paused(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (input, mut game) = (ctx.input, *ctx.get::<Match>()?);
        let opponent = OPPONENTS.into_iter().find(|(key, _)| input.pressed(*key));
        if let Some((_, control)) = opponent {
            *ctx.scene.script_mut(SHIPS[1])? = Pilot::new(1, control);
        }
        if opponent.is_some()
            || pressed(input, RESTART)
            || (game.winner().is_some() && pressed(input, CONFIRM))
        {
            return start_round(ctx.scene, Match::default());
        }
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        let is_played = ctx.scene.script::<Pilot>(SHIPS[0])?.control == Control::Person;
        let paused =
            (ctx.scene.is_paused() ^ input.pressed(Key::KeyP)) || (is_played && input.focus_lost());
        ctx.scene.set_paused(paused);

        let alive =
            [ctx.scene.get::<Ship>(SHIPS[0])?.hull > 0, ctx.scene.get::<Ship>(SHIPS[1])?.hull > 0];
        if paused || alive == [true, true] {
            return Ok(());
        }
        if game.pause == 0 {
            game.rounds += 1;
            for side in (0..2).filter(|&side| alive[side]) {
                game.wins[side] += 1;
                game.score[side] += POINTS_FOR_A_ROUND;
            }
        }
        game.pause = game.pause.saturating_add(1);
        if game.pause > PAUSE_STEPS && game.winner().is_none() {
            return start_round(ctx.scene, game);
        }
        ctx.scene.insert(ctx.entity, game)
    }
}
