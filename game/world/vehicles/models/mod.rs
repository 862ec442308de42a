//! The eight die-cast bodies.

mod boat;
mod formula;
mod hot_rod;
mod monster;
mod rally;
mod sports;
mod tank;
mod van;

use super::wheels::Wheel;
use crate::rules::{Livery, VehicleModel};
use crate::scripts::{Movement, Springs};
use mm3d_engine::prelude::*;

pub struct Design {
    /// From afar, and close up.
    pub body: [Mesh; 2],
    /// What else shows from afar, and what is added to it close up.
    pub shell: Vec<Mesh>,
    pub fittings: Vec<Mesh>,
    /// The middle of the disc that has the number, and its radius. It is on the turret, if there is one.
    pub roundel: (Vec3, f32),
    pub axles: Vec<Axle>,
    /// Whatever else moves, on the shell.
    pub workings: Vec<Working>,
    pub springs: Springs,
}

/// A pair of wheels.
pub struct Axle {
    pub wheel: Wheel,
    /// The right wheel's (x, z).
    pub place: [f32; 2],
    pub radius: f32,
    pub width: f32,
    pub steers: bool,
}

pub struct Working {
    pub name: &'static str,
    /// About its pivot: from afar, and close up.
    pub meshes: [Mesh; 2],
    pub pivot: Vec3,
    pub movement: Movement,
}

/// A front axle that steers and a rear one, each as its right wheel's x and z, radius and width.
fn two_axles(wheel: Wheel, front: [f32; 4], rear: [f32; 4]) -> Vec<Axle> {
    let axle = |[x, z, radius, width]: [f32; 4], steers| Axle {
        wheel,
        place: [x, z],
        radius,
        width,
        steers,
    };
    vec![axle(front, true), axle(rear, false)]
}

pub fn design(model: VehicleModel, livery: Livery) -> Design {
    match model {
        VehicleModel::Sports => sports::design(livery),
        VehicleModel::Formula => formula::design(livery),
        VehicleModel::Rally => rally::design(livery),
        VehicleModel::Monster => monster::design(livery),
        VehicleModel::Van => van::design(livery),
        VehicleModel::HotRod => hot_rod::design(livery),
        VehicleModel::Tank => tank::design(livery),
        VehicleModel::Boat => boat::design(livery),
    }
}
