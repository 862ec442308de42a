//! The vehicle file. `docs/formats.md` describes it.

use super::VERSION;
use crate::rules::Vehicle;
use mm3d_engine::assets::read_toml;
use mm3d_engine::prelude::*;

const KEYS: &[&str] = &[
    "name",
    "mass",
    "top_speed",
    "reverse_speed",
    "acceleration",
    "braking",
    "coasting",
    "turn_degrees",
    "steering_seconds",
    "grip",
    "stiffness",
    "straightening",
    "braking_grip",
];

pub fn read_vehicle(text: &str) -> Result<Vehicle> {
    read_toml(text, VERSION, KEYS, |file| {
        let number = |key, range| file.require(key)?.number(range);
        Ok(Vehicle {
            name: file.require("name")?.title()?,
            mass: number("mass", 0.1..=10.0)?,
            top_speed: number("top_speed", 3.0..=30.0)?,
            reverse_speed: number("reverse_speed", 1.0..=30.0)?,
            acceleration: number("acceleration", 1.0..=100.0)?,
            braking: number("braking", 1.0..=100.0)?,
            coasting: number("coasting", 0.0..=100.0)?,
            turn_rate: number("turn_degrees", 30.0..=720.0)?.to_radians(),
            steering_seconds: number("steering_seconds", 0.01..=0.4)?,
            grip: number("grip", 1.0..=200.0)?,
            stiffness: number("stiffness", 1.0..=50.0)?,
            straightening: number("straightening", 0.0..=20.0)?,
            braking_grip: number("braking_grip", 0.1..=1.0)?,
        })
    })
}
