//! Where a race is heard from, and what hums in it.

use super::{Hum, Library, play_loops};
use crate::rules::{CarState, Out};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// In car lengths: a little beyond the edge of the picture.
const EARSHOT: f32 = 34.0;

/// Room for every hum of a race, with no memory asked for.
type Few = smallvec::SmallVec<Entity, 64>;

/// Marks a [`SoundComponent`] that plays a [`Hum`], so that it goes when the hum does.
#[derive(Clone)]
struct Humming;

#[derive(Clone)]
pub struct Usher {
    pub cars: Arc<[Entity]>,
    /// The cars that people are driving or watching.
    pub audience: Arc<[Entity]>,
}

/// The camera that looks most nearly at a place, whose left and right are then the player's.
fn camera_on(scene: &Scene, place: Vec3) -> Option<Entity> {
    let miss = |(camera, _)| {
        let pose = scene.pose(camera).ok()?;
        let offset = place - pose.position;
        Some((offset.length() - 0.8 * offset.dot(pose.forward()), camera))
    };
    let misses = scene.query::<&CameraComponent>().filter_map(miss);
    misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, camera)| camera)
}

impl Usher {
    fn seat(&self, scene: &mut Scene) -> Result {
        // Someone who is out of a round goes on hearing it.
        let all_out = self.audience.iter().all(|car| scene.has::<Out>(car));
        let stand_in = self.cars.iter().find(|&car| all_out && !scene.has::<Out>(car));
        for car in self.cars.iter() {
            if (self.audience.contains(car) && !scene.has::<Out>(car)) || Some(car) == stand_in {
                let turned_as = camera_on(scene, scene.pose(car)?.position);
                scene.insert(car, ListenerComponent { range: EARSHOT, turned_as })?;
            } else if scene.has::<ListenerComponent>(car) {
                scene.remove::<ListenerComponent>(car)?;
            }
        }
        Ok(())
    }

    /// A car's own script plays its hum, among its other loops.
    fn hum(scene: &mut Scene) -> Result {
        let hushed = scene.query::<&Humming>().map(|it| it.0).filter(|it| !scene.has::<Hum>(it));
        for entity in Few::from_iter(hushed) {
            scene.remove::<Humming>(entity)?;
            scene.remove::<SoundComponent>(entity)?;
        }
        let humming = scene.query::<&Hum>().map(|it| it.0).filter(|it| !scene.has::<CarState>(it));
        for entity in Few::from_iter(humming) {
            let sound = Library::get()?.hum(*scene.get(entity)?);
            play_loops(scene, entity, [sound])?;
            scene.insert(entity, Humming)?;
        }
        Ok(())
    }
}

impl Script for Usher {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if !ctx.scene.is_heard() {
            return Ok(());
        }
        self.seat(ctx.scene)?;
        Self::hum(ctx.scene)
    }
}
