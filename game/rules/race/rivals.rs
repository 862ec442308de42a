//! The characters who drive the cars that no person does.

use super::MAX_CARS;
use crate::rules::Setting;
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;

/// What a race in its own setting adds to a rival's form.
const AT_HOME: f32 = 0.45;

pub struct Rival {
    pub name: &'static str,
    pub character: &'static str,
    /// By its name in the catalogue.
    pub vehicle: &'static str,
    /// Its usual form, from 0 to 1, and how far one race's may be from that.
    skill: f32,
    temper: f32,
    home: Setting,
}

const fn rival(
    name: &'static str,
    vehicle: &'static str,
    [skill, temper]: [f32; 2],
    home: Setting,
    character: &'static str,
) -> Rival {
    Rival { name, character, vehicle, skill, temper, home }
}

/// By the car's number, less one. People take the lowest numbers.
pub const RIVALS: [Rival; MAX_CARS] = [
    rival("Marmalade", "sports", [0.6, 0.2], Setting::Breakfast, "Never late for breakfast"),
    rival("Duchess", "formula", [0.9, 0.05], Setting::Pool, "Expects to win, and mostly does"),
    rival("Firecracker", "hot-rod", [0.6, 0.7], Setting::Breakfast, "First or last, never between"),
    rival("Thistle", "rally", [0.65, 0.15], Setting::Garden, "Happiest with mud on the windscreen"),
    rival("Big Sprocket", "monster", [0.45, 0.3], Setting::Workshop, "Goes over, seldom round"),
    rival("Admiral Suds", "boat", [0.35, 0.2], Setting::Bath, "Lost on land, a terror at sea"),
    rival("Jellybean", "van", [0.3, 0.1], Setting::School, "Slow, steady and top of the class"),
    rival(
        "Major Crumb",
        "tank",
        [0.4, 0.35],
        Setting::Workshop,
        "Considers overtaking a last resort",
    ),
];

impl Rival {
    /// How well it drives in one race. Only the order of the rivals' forms matters.
    pub fn form(&self, setting: Setting, random: &mut Random) -> f32 {
        self.skill
            + self.temper * random.random_range(-1.0..1.0)
            + AT_HOME * f32::from(setting == self.home)
    }
}
