//! The enemy: a machine with five states, and two ways of choosing the next.

use super::field::{FIELD, between};
use super::{Command, Ship, Shot};
use crate::rules::Difficulty;
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;

/// How many steps ahead a hunter looks, for shots that are coming and for its own.
const FORESIGHT: u32 = 70;
/// Between shots it keeps to these speeds, so that it is harder to hit and can still aim.
const CRUISE: [f32; 2] = [0.5, 1.4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Shoot,
    TurnLeft,
    TurnRight,
    SpeedUp,
    SlowDown,
}

impl State {
    pub const ALL: [Self; 5] =
        [Self::Shoot, Self::TurnLeft, Self::TurnRight, Self::SpeedUp, Self::SlowDown];

    pub fn command(self) -> Command {
        let is = |state| i8::from(self == state);
        Command {
            turn: is(Self::TurnLeft) - is(Self::TurnRight),
            thrust: is(Self::SpeedUp) - is(Self::SlowDown),
            fire: self == Self::Shoot,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    pub state: State,
    level: Difficulty,
    /// Steps until it next chooses.
    patience: u32,
}

impl Enemy {
    pub fn new(level: Difficulty) -> Self {
        // On the usual level it backs off at first, while a newcomer reads the keys.
        Self {
            state: State::SlowDown,
            level,
            patience: if level == Difficulty::Normal { 150 } else { 0 },
        }
    }

    pub fn fly(
        &mut self,
        me: &Ship,
        target: &Ship,
        shots: &[Shot],
        random: &mut Random,
    ) -> Command {
        if self.patience == 0 {
            // How many pixels a hunter may misjudge its target's place by, and how many steps it takes to react.
            let (error, patience) = match self.level {
                Difficulty::Easy => (None, 120),
                Difficulty::Normal => (Some(24.0), 14),
                Difficulty::Hard => (Some(2.0), 2),
            };
            self.patience = patience;
            self.state = match error {
                None => State::ALL[random.random_range(0..State::ALL.len())],
                Some(error) => {
                    let astray = Vec2::from([(); 2].map(|()| random.random_range(-error..error)));
                    hunt(me, &Ship { place: target.place + astray, ..*target }, shots)
                }
            };
        }
        self.patience -= 1;
        self.state.command()
    }
}

fn hunt(me: &Ship, target: &Ship, shots: &[Shot]) -> State {
    let on_target = will_be_hit(*target, Command::default(), &[Shot::from(me)]);
    if on_target && me.reloading == 0 {
        return State::Shoot;
    }
    if will_be_hit(*me, Command::default(), shots) {
        let escapes = |state: &State| !will_be_hit(*me, state.command(), shots);
        if let Some(dodge) = [State::SpeedUp, State::SlowDown].into_iter().find(escapes) {
            return dodge;
        }
    }
    let (bearing, speed) = (me.nose().angle_to(aim(me, target)), me.velocity.length());
    match bearing {
        0.04.. => State::TurnLeft,
        ..-0.04 => State::TurnRight,
        _ if speed < CRUISE[0] => State::SpeedUp,
        _ if speed > CRUISE[1] && me.velocity.dot(me.nose()) > 0.0 => State::SlowDown,
        _ => State::Shoot,
    }
}

/// Whether the other side's shots would hit a ship that holds to one command.
fn will_be_hit(mut ship: Ship, command: Command, shots: &[Shot]) -> bool {
    (1..=FORESIGHT).any(|steps| {
        ship.step(command);
        shots.iter().filter(|shot| shot.side != ship.side && shot.age + steps <= Shot::STEPS).any(
            |shot| {
                between(shot.place + shot.velocity * steps as f32, ship.place).length()
                    < Shot::REACH
            },
        )
    })
}

/// The way to fire that hits soonest, counting the turn. The target is there across every edge too.
fn aim(me: &Ship, target: &Ship) -> Vec2 {
    let nearest = between(me.place, target.place);
    let twins =
        (0..9).map(|index| nearest + FIELD * (vec2((index % 3) as f32, (index / 3) as f32) - 1.0));
    // A shot is so much the quicker that three rounds find where it would meet the target.
    let lead = |twin: Vec2| {
        (0..3).fold(twin, |met, _| twin + target.velocity * met.length() / Shot::SPEED)
    };
    let steps = |met: &Vec2| {
        me.nose().angle_to(*met).abs() / (Ship::TURN * STEP) + met.length() / Shot::SPEED
    };
    twins.map(lead).min_by(|a, b| steps(a).total_cmp(&steps(b))).unwrap_or(nearest)
}
