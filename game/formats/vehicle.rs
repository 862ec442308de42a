//! The vehicle file. `docs/vehicles.md` describes it.

use super::VERSION;
use crate::rules::{Aptitude, Vehicle, VehicleModel};
use mm3d_engine::assets::{Value, read_toml};
use mm3d_engine::prelude::*;

pub(super) const KEYS: &[&str] = &[
    "name",
    "blurb",
    "model",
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
    "reload_seconds",
    "firm",
    "loose",
    "water",
    "slick",
    "sticky",
];

pub fn read_vehicle(text: &str) -> Result<Vehicle> {
    read_toml(text, VERSION, KEYS, |file| {
        let number = |key, range| file.require(key)?.number(range);
        let on = |terrain| file.get(terrain).map_or(Ok(Aptitude::default()), read_aptitude);
        Ok(Vehicle {
            name: file.require("name")?.title()?,
            blurb: file.get("blurb").map(|blurb| blurb.title()).transpose()?.unwrap_or_default(),
            model: file
                .get("model")
                .map(|model| model.choice(VehicleModel::NAMES))
                .transpose()?
                .unwrap_or_default(),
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
            aptitudes: [on("firm")?, on("loose")?, on("water")?, on("slick")?, on("sticky")?],
            reload_seconds: file
                .get("reload_seconds")
                .map(|time| time.number(0.5..=60.0))
                .transpose()?,
        })
    })
}

fn read_aptitude(value: Value) -> Result<Aptitude> {
    let table = value.table(&["speed", "slowing", "slipping"])?;
    let factor = |key, range| table.get(key).map_or(Ok(1.0), |value| value.number(range));
    Ok(Aptitude {
        speed: factor("speed", 0.5..=1.5)?,
        slowing: factor("slowing", 0.0..=2.0)?,
        slipping: factor("slipping", 0.0..=2.0)?,
    })
}
