//! What a driver can ask of a car, and the keys and pads that ask it.

mod bindings;
mod device;

pub use bindings::{Bindings, Control, KEY_SETS};
pub use device::{Device, Nudge};

use mm3d_engine::prelude::*;

/// The keys that drive a car.
#[derive(Clone, Copy)]
pub struct DrivingKeys {
    pub forward: &'static [Key],
    pub back: &'static [Key],
    pub left: &'static [Key],
    pub right: &'static [Key],
}

pub const RACE_KEYS: DrivingKeys = DrivingKeys {
    forward: &[Key::ArrowUp, Key::KeyW],
    back: &[Key::ArrowDown, Key::KeyS],
    left: &[Key::ArrowLeft, Key::KeyA],
    right: &[Key::ArrowRight, Key::KeyD],
};

pub const CLASSIC_KEYS: DrivingKeys = DrivingKeys {
    forward: &[Key::ArrowUp, Key::KeyQ],
    back: &[Key::ArrowDown, Key::KeyA],
    left: &[Key::ArrowLeft, Key::KeyO],
    right: &[Key::ArrowRight, Key::KeyP],
};

pub const RESCUE: &[Key] = &[Key::Space];
pub const RESTART: &[Key] = &[Key::Backspace, Key::KeyR];
pub const CONFIRM: &[Key] = &[Key::Enter, Key::NumpadEnter];

/// Whether any of the keys went down since the last step.
pub fn pressed(input: &InputHandler, keys: &[Key]) -> bool {
    keys.iter().any(|&key| input.pressed(key))
}

/// All that drives a car for one step, whoever is driving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    throttle: i8,
    steer: i8,
    /// Asks to be put back on the road.
    pub rescue: bool,
    /// Uses the power-up, or fires the gun. It is held for as long as the button is.
    pub fire: bool,
    /// Its driver has left an online race, and the AI has the car from now on.
    pub gone: bool,
}

impl Command {
    /// Each from -1 to 1: brake or reverse to full power, and left to right.
    pub fn new(throttle: f32, steer: f32) -> Self {
        let quantised = |value: f32| (value.clamp(-1.0, 1.0) * 127.0).round() as i8;
        Self { throttle: quantised(throttle), steer: quantised(steer), ..Self::default() }
    }

    pub fn from_keys(input: &InputHandler, keys: DrivingKeys) -> Self {
        let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.held(key)));
        // The brake wins, so that nobody has to let go of the accelerator to use it.
        let throttle = if held(keys.back) > 0.0 { -1.0 } else { held(keys.forward) };
        Self {
            rescue: pressed(input, RESCUE),
            ..Self::new(throttle, held(keys.right) - held(keys.left))
        }
    }

    /// As a recording holds it.
    pub fn packed(self) -> [i8; 3] {
        let [rescue, fire, gone] = [self.rescue, self.fire, self.gone].map(i8::from);
        [self.throttle, self.steer, rescue | fire << 1 | gone << 2]
    }

    pub fn unpacked([throttle, steer, buttons]: [i8; 3]) -> Self {
        let [throttle, steer] = [throttle, steer].map(|value| value.max(-127));
        let [rescue, fire, gone] = [1, 2, 4].map(|bit| buttons & bit != 0);
        Self { throttle, steer, rescue, fire, gone }
    }

    pub fn throttle(self) -> f32 {
        f32::from(self.throttle) / 127.0
    }

    pub fn steer(self) -> f32 {
        f32::from(self.steer) / 127.0
    }
}
