//! What moves on a track by itself. `rules::Hazard` says where each is; these show it, and act on cars.

mod hammer;
mod hole;
mod mover;
mod sprinkler;
mod toaster;

pub use hammer::Striking;
pub use hole::Swallowing;
pub use mover::{Moving, rolled};
pub use sprinkler::Sprinkling;
pub use toaster::Popping;

use super::CAR_RADIUS;
use crate::rules::{CarState, MAX_CARS, Progress};
use mm3d_engine::prelude::*;

/// A hazard does nothing to a car whose tyres are more than this above or below its ground.
const REACH_UP: f32 = 1.0;

/// The cars that are free to be acted on within `reach` of a point on the ground, each with where its tyres are.
///
/// They come in order of place, which is the same however the scene stores them.
fn cars_near(
    scene: &Scene,
    point: Vec3,
    reach: f32,
) -> impl Iterator<Item = (Entity, Vec3)> + use<> {
    let mut found = [None; MAX_CARS];
    let near = scene.query::<(&CarState, &Progress)>().filter_map(|(car, (state, progress))| {
        let close = state.place.distance(point.xz()) < reach + 1.0;
        let free = close && progress.carried == 0.0 && scene.has::<BodyComponent>(car);
        let tyres = free.then(|| scene.pose(car).ok()).flatten()?.position - Vec3::Y * CAR_RADIUS;
        let within =
            tyres.xz().distance(point.xz()) < reach && (tyres.y - point.y).abs() < REACH_UP;
        within.then_some((car, tyres))
    });
    found.iter_mut().zip(near).for_each(|(slot, car)| *slot = Some(car));
    found.sort_unstable_by_key(|car| car.map(|(_, tyres)| tyres.to_array().map(f32::to_bits)));
    found.into_iter().flatten()
}

/// Throws a car through the air, nose first.
fn fling(scene: &mut Scene, car: Entity, velocity: Vec3) -> Result {
    let state = scene.get_mut::<CarState>(car)?;
    (state.heading, state.spin) = (velocity.xz().normalize_or(state.heading), 0.0);
    // Clear of the ground, so that its tyres take nothing from the throw.
    scene.transform(car)?.translate(Vec3::Y * 0.25);
    scene.motion(car)?.set_velocity(velocity)
}
