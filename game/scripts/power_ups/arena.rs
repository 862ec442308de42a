//! What every power-up's script shares: who is where, and what a hit does to them.

use super::Struck;
use crate::rules::power_ups::{Blow, Kit};
use crate::rules::{CarState, Course, Location, Out, Progress, above};
use crate::scripts::sounds::{Cue, cue};
use crate::scripts::{Deck, GameEffects, Hoop};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Cars farther apart in height than this are on different levels of a track.
const HEADROOM: f32 = 1.2;
/// Of a wreck's fireball, which would hide the road from the cars behind.
const BLAST_SIZE: f32 = 0.6;

pub struct Arena {
    pub course: Arc<Course>,
    pub cars: Vec<Entity>,
    pub effects: GameEffects,
    pub oil_splash: Arc<Effect>,
    /// The entities that each have a pool of one kind of item.
    pub missiles: Entity,
    pub shells: Entity,
    pub mines: Entity,
    pub slicks: Entity,
}

/// One car, at this moment.
#[derive(Clone, Copy)]
pub(super) struct Racer {
    pub car: Entity,
    pub position: Vec3,
    pub state: CarState,
    pub location: Location,
    /// The short cut that it is on, and where it is on that.
    pub cut: Option<(usize, Location)>,
    pub distance: f64,
}

impl Racer {
    /// There is none for a car that is out of the round, is about to be put back, or is being carried by a hazard.
    pub fn of(scene: &Scene, car: Entity) -> Option<Self> {
        let Progress { location, cut, distance, trouble, carried, .. } =
            *scene.get::<Progress>(car).ok()?;
        let (position, state) = (scene.pose(car).ok()?.position, *scene.get::<CarState>(car).ok()?);
        (trouble.is_none() && carried <= 0.0 && !scene.has::<Out>(car)).then_some(Self {
            car,
            position,
            state,
            location,
            cut,
            distance,
        })
    }

    pub fn is_within(&self, reach: f32, point: Vec3) -> bool {
        self.position.xz().distance(point.xz()) < reach
            && (self.position.y - point.y).abs() < HEADROOM
    }

    /// The point that is so far beyond its middle, along its nose.
    pub fn ahead(&self, lengths: f32) -> Vec3 {
        self.position + above(self.state.heading * lengths, 0.0)
    }
}

impl Arena {
    pub(super) fn racers(&self, scene: &Scene) -> impl Iterator<Item = Racer> {
        self.cars.iter().filter_map(|&car| Racer::of(scene, car))
    }

    pub(super) fn rivals(&self, scene: &Scene, of: Entity) -> impl Iterator<Item = Racer> {
        self.racers(scene).filter(move |racer| racer.car != of)
    }

    /// How far along the road `other` is ahead of `me`, whatever their laps.
    pub(super) fn lead(&self, me: &Racer, other: &Racer) -> f32 {
        self.course.track.road.gap(me.location.along, other.location.along)
    }

    /// The next car up the road, within `range`.
    pub(super) fn next_ahead(&self, scene: &Scene, me: &Racer, range: f32) -> Option<Racer> {
        let ahead =
            self.rivals(scene, me.car).filter(|it| (1.5..range).contains(&self.lead(me, it)));
        ahead.min_by(|a, b| self.lead(me, a).total_cmp(&self.lead(me, b)))
    }

    /// Hits a car, unless it is shielded or immune.
    pub(super) fn strike(&self, scene: &mut Scene, car: Entity, by: Entity, blow: Blow) -> Result {
        let (mut kit, mut state) = (*scene.get::<Kit>(car)?, *scene.get::<CarState>(car)?);
        let (position, velocity) = (scene.pose(car)?.position, scene.motion(car)?.velocity());
        let Some(velocity) = blow.deal(&mut kit, &mut state, velocity) else {
            let rings = kit.shielded > 0.0 && blow != Blow::Skid;
            return if rings { cue(scene, Cue::Shield, Some(position)) } else { Ok(()) };
        };
        (*scene.get_mut(car)?, *scene.get_mut(car)?) = (kit, state);
        scene.motion(car)?.set_velocity(velocity)?;
        scene.send(car, Struck { by })
    }

    pub(super) fn explode(&self, scene: &mut Scene, at: Vec3) -> Result {
        scene
            .play(&self.effects.explosion, Pose { scale: Vec3::splat(BLAST_SIZE), ..at.into() })?;
        scene.play(&self.effects.sparks, at)?;
        cue(scene, Cue::Explosion, Some(at))
    }
}

/// The first ground or scenery on the line from `from` to `from + reach`.
pub(super) fn solid(scene: &mut Scene, from: Vec3, reach: Vec3) -> Result<Option<RayHit>> {
    scene.cast_ray(from, reach, |scene, it| !scene.has::<CarState>(it) && !scene.has::<Hoop>(it))
}

/// The surface that is up to `depth` below a point.
pub(super) fn ground(scene: &mut Scene, from: Vec3, depth: f32) -> Result<Option<RayHit>> {
    Ok(solid(scene, from, Vec3::NEG_Y * depth)?.map(|hit| {
        let lift = if scene.has::<Deck>(hit.entity) { Deck::SUNK + Deck::LIFT } else { 0.0 };
        RayHit { point: hit.point + Vec3::Y * lift, ..hit }
    }))
}
