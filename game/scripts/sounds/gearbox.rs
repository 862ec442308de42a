//! The revs and the load of an engine that exists only to be heard.

use mm3d_engine::math::pow;
use mm3d_engine::scene::STEP;

/// Revs are shares of the red line.
const IDLE: f32 = 0.3;
/// With the clutch slipping, as at the start, full throttle holds these.
const LAUNCH: f32 = 0.55;
/// It changes up at the first, and down when the gear below would turn less than the second.
const UP_AT: f32 = 0.97;
const DOWN_AT: f32 = 0.8;
/// The revs at top speed, and the most that a turbo or a leap adds up to.
const CRUISE: f32 = 0.9;
const SCREAM: f32 = 1.15;
/// The throttle is shut for this long in a change up.
const CHANGE_SECONDS: f32 = 0.09;
/// How quickly, each second, revs follow the wheels or with no wheels the throttle, and the load follows the throttle.
const IN_GEAR: f32 = 18.0;
const FREE: f32 = 5.0;
const LOADING: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gearbox {
    /// From 0.
    pub gear: u8,
    pub revs: f32,
    /// From 0, coasting, to 1, pulling as hard as it can.
    pub load: f32,
    changing: f32,
}

impl Default for Gearbox {
    fn default() -> Self {
        Self { gear: 0, revs: IDLE, load: 0.0, changing: 0.0 }
    }
}

impl Gearbox {
    /// Follows one step, and says whether it changed up. `speed` is a share of top speed, and none if the wheels turn freely.
    pub fn step(&mut self, gears: u8, speed: Option<f32>, throttle: f32) -> bool {
        let (before, top) = (self.gear, gears - 1);
        self.gear = self.gear.min(top);
        self.changing = (self.changing - STEP).max(0.0);
        let (wanted, rate) = match speed {
            None => (IDLE + (1.05 - IDLE) * throttle, FREE),
            Some(speed) => {
                let revs =
                    |gear: u8| CRUISE * speed / pow(f32::from(gear + 1) / f32::from(gears), 0.7);
                if self.gear < top && revs(self.gear) > UP_AT && self.changing == 0.0 {
                    (self.gear, self.changing) = (self.gear + 1, CHANGE_SECONDS);
                } else if self.gear > 0 && revs(self.gear - 1) < DOWN_AT {
                    self.gear -= 1;
                }
                (revs(self.gear).clamp(IDLE + (LAUNCH - IDLE) * throttle, SCREAM), IN_GEAR)
            }
        };
        let load = if self.changing > 0.0 { 0.0 } else { throttle };
        self.revs += (wanted - self.revs) * rate * STEP;
        self.load += (load - self.load) * LOADING * STEP;
        self.gear > before
    }
}
