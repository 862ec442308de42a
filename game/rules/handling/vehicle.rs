//! A kind of vehicle, as its file describes it.

use crate::rules::{Surface, Terrain};
use mm3d_engine::math::pow;

/// The body that a vehicle has. It decides looks and sound, and nothing about how it drives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VehicleModel {
    #[default]
    Sports,
    Formula,
    Rally,
    Monster,
    Van,
    HotRod,
    Tank,
    Boat,
}

impl VehicleModel {
    /// Each by its name in a vehicle file.
    pub const NAMES: &[(&str, Self)] = &[
        ("sports", Self::Sports),
        ("formula", Self::Formula),
        ("rally", Self::Rally),
        ("monster", Self::Monster),
        ("van", Self::Van),
        ("hot-rod", Self::HotRod),
        ("tank", Self::Tank),
        ("boat", Self::Boat),
    ];
}

/// How a vehicle takes to one [`Terrain`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aptitude {
    /// Multiplies its top speed.
    pub speed: f32,
    /// The powers to which a surface's own shares of speed and of grip are raised. At 0 it does not feel the surface.
    pub slowing: f32,
    pub slipping: f32,
}

impl Default for Aptitude {
    fn default() -> Self {
        Self { speed: 1.0, slowing: 1.0, slipping: 1.0 }
    }
}

/// How one kind of car drives. Speeds are in car lengths a second; `docs/vehicles.md` describes each.
///
/// Every car's entity has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Vehicle {
    pub name: String,
    /// One short line for a menu. It may be empty.
    pub blurb: String,
    pub model: VehicleModel,
    pub mass: f32,
    pub top_speed: f32,
    pub reverse_speed: f32,
    pub acceleration: f32,
    pub braking: f32,
    pub coasting: f32,
    /// In radians a second.
    pub turn_rate: f32,
    pub steering_seconds: f32,
    pub grip: f32,
    pub stiffness: f32,
    pub straightening: f32,
    pub braking_grip: f32,
    /// In the order of [`Terrain`].
    pub aptitudes: [Aptitude; 5],
    /// From one shell to the next, if it has a gun.
    pub reload_seconds: Option<f32>,
}

impl Vehicle {
    /// The share of `top_speed` that it can hold on a surface. It may be above 1.
    pub fn speed_on(&self, surface: Surface) -> f32 {
        let aptitude = self.aptitude(surface.terrain());
        aptitude.speed * pow(surface.speed(), aptitude.slowing)
    }

    /// The share of `grip` that it has on a surface.
    pub fn grip_on(&self, surface: Surface) -> f32 {
        pow(surface.grip(), self.aptitude(surface.terrain()).slipping)
    }

    /// Bars for a menu, each from 0 to 1.
    pub fn ratings(&self) -> [(&'static str, f32); 5] {
        let bar = |value: f32, [least, most]: [f32; 2]| {
            ((value - least) / (most - least)).clamp(0.05, 1.0)
        };
        let bothered = |terrain| {
            let Aptitude { speed, slowing, slipping } = self.aptitude(terrain);
            (slowing + slipping) / 2.0 / speed
        };
        let off_road = (2.0 * bothered(Terrain::Loose) + bothered(Terrain::Water)) / 3.0;
        [
            ("Speed", bar(self.top_speed * self.aptitude(Terrain::Firm).speed, [9.5, 14.5])),
            ("Acceleration", bar(self.acceleration, [5.0, 22.0])),
            ("Grip", bar(self.grip, [9.0, 28.0])),
            ("Off-road", bar(off_road, [1.6, 0.1])),
            ("Weight", bar(self.mass.sqrt(), [0.6, 1.8])),
        ]
    }

    fn aptitude(&self, terrain: Terrain) -> Aptitude {
        self.aptitudes[terrain as usize]
    }
}
