//! The rules of the original game: five lives, a score, and laps that count only when driven right round.

use mm3d_engine::prelude::*;

const LAP_BONUS: u32 = 500;
/// Points for each length of new ground.
const POINTS_PER_LENGTH: f32 = 2.0;
/// A step along the road that is longer than this was a short cut, and earns nothing.
const LONGEST_STEP: f32 = 2.0;
/// The share of a lap that must have been driven for it to count.
const WHOLE_LAP: f32 = 0.85;
/// Oranges gain their starting speed again in this many seconds, up to this many times it.
const QUICKENING_SECONDS: f32 = 40.0;
const FASTEST: f32 = 5.0;
const WRECK_SECONDS: f32 = 0.9;

/// The component of the entity tagged [`Classic::TAG`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Classic {
    pub lives: u8,
    pub score: u32,
    pub laps: u32,
    pub fell: bool,
    /// The scene's time when the car last passed the chequered flag, and when it last lost a life.
    pub flag_passed: Option<f32>,
    pub life_lost: Option<f32>,
    /// Driven since the lap began, less any reversing; and the most that this has been.
    driven: f32,
    rewarded: f32,
}

impl Default for Classic {
    fn default() -> Self {
        Self {
            lives: Self::LIVES,
            score: 0,
            laps: 0,
            fell: false,
            flag_passed: None,
            life_lost: None,
            driven: 0.0,
            rewarded: 0.0,
        }
    }
}

impl Classic {
    pub const TAG: &str = "classic";
    pub const LIVES: u8 = 5;

    /// The game in a scene.
    pub fn of(scene: &Scene) -> Result<Self> {
        Ok(*scene.get(scene.get_entity_by_tag(Self::TAG)?)?)
    }

    /// What an orange's starting speed is multiplied by, at the scene's `time`.
    pub fn orange_pace(time: f32) -> f32 {
        (1.0 + time / QUICKENING_SECONDS).min(FASTEST)
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.fell
    }

    /// Whether a life was lost so lately that the wreck is still being watched.
    pub fn is_wrecked(&self, time: f32) -> bool {
        self.life_lost.is_some_and(|when| time - when < WRECK_SECONDS)
    }

    /// The car went `step` along a road of `length`, and is now `along` it.
    pub fn drive(&mut self, step: f32, along: f32, length: f32, time: f32) {
        if step.abs() > LONGEST_STEP {
            return;
        }
        self.driven += step;
        let points = ((self.driven - self.rewarded) * POINTS_PER_LENGTH) as u32;
        (self.score, self.rewarded) =
            (self.score + points, self.rewarded + points as f32 / POINTS_PER_LENGTH);
        if step > 0.0 && along <= step {
            self.flag_passed = Some(time);
            if self.driven > WHOLE_LAP * length {
                (self.laps, self.score, self.driven, self.rewarded) =
                    (self.laps + 1, self.score + LAP_BONUS, 0.0, 0.0);
            }
        }
    }

    /// The lap starts again too.
    pub fn lose_a_life(&mut self, time: f32) {
        (self.lives, self.life_lost, self.driven, self.rewarded) =
            (self.lives.saturating_sub(1), Some(time), 0.0, 0.0);
    }
}
