//! A car: turns its `Command` into motion, and answers bumps.

use super::hoop::kick;
use super::{Border, Hoop};
use crate::controls::Command;
use crate::rules::{
    CarState, Course, GRAVITY, Location, Progress, Road, Surface, Vehicle, above, upright,
};
use mm3d_engine::math::facing;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// A car's body is a capsule this thick, and its origin is this far above the ground.
pub const CAR_RADIUS: f32 = 0.26;
pub const CAR_HALF_LENGTH: f32 = 0.5;
/// A car that is put back is dropped from this height, which shows where it is.
pub const DROP: f32 = 0.9;
/// How far below its tyres the ground still counts as under them.
const GROUND_REACH: f32 = 0.22;
/// How far down it looks for the ground that its shadow falls on.
const SIGHT: f32 = 16.0;
/// How quickly, each second, it tilts to suit the ground, and to follow its flight.
const TILT_ON_GROUND: f32 = 22.0;
const TILT_IN_AIR: f32 = 3.5;
/// Its shadow lies this far above the ground, clear of anything spilt.
const SHADOW_LIFT: f32 = 0.07;
/// The share of a knock from another car that turns this one.
const CAR_KNOCK: f32 = 0.35;

/// The share of gravity that pulls a car down a slope.
const SLOPE_PULL: f32 = 0.3;
/// A car that is about to be within this of a deck rides on it, which holds it down over a crest.
const CLING: f32 = 0.02;
/// The deepest that a falling car may be let sink into the ground in one step.
const GIVE: f32 = 0.12;

/// Marks the body of a piece of a bridge or a slope.
///
/// The body lies [`Deck::SUNK`] below the road, and cars ride on the road's own smooth curve, so no
/// joint between two pieces can trip them.
#[derive(Clone, Copy)]
pub struct Deck {
    /// The route that it is part of, and about how far along that.
    pub cut: Option<usize>,
    pub along: f32,
}

impl Deck {
    pub const SUNK: f32 = 0.1;
    /// How far above the road's height it is drawn, and driven on.
    pub const LIFT: f32 = 0.035;
}

#[derive(Clone)]
pub struct Car {
    course: Arc<Course>,
    vehicle: Arc<Vehicle>,
    /// The step before which it stays put.
    starts_at: u64,
}

impl Car {
    pub fn new(course: &Arc<Course>, vehicle: &Arc<Vehicle>, starts_at: u64) -> Self {
        Self { course: course.clone(), vehicle: vehicle.clone(), starts_at }
    }

    /// What is under a car's middle, and whether that is a deck.
    fn look_down(&self, ctx: &mut Context, from: Vec3) -> Result<Option<(RayHit, bool)>> {
        let solid =
            |scene: &Scene, entity| !scene.has::<CarState>(entity) && !scene.has::<Hoop>(entity);
        let Some(hit) = ctx.scene.cast_ray(from, Vec3::NEG_Y * SIGHT, solid)? else {
            return Ok(None);
        };
        let (mut road, at) = ctx.get::<Progress>()?.route(&self.course);
        let mut near = at.along;
        // Where a deck rests on the ground, its body is under that.
        let resting = road.is_decked(road.between(near).0)
            && road.outside(at) < 0.0
            && (-Deck::LIFT..2.0 * Deck::SUNK).contains(&(road.height(near) - hit.point.y));
        if ctx.scene.has::<Deck>(hit.entity) {
            let deck = *ctx.scene.get::<Deck>(hit.entity)?;
            (road, near) = (self.course.track.route(deck.cut), deck.along);
        } else if !resting {
            return Ok(Some((hit, false)));
        }
        let along = road.locate(from.xz(), near).along;
        let (height, slope) = road.deck(along);
        let normal = above(-road.direction(along) * slope, 1.0).normalize();
        let point = from.with_y(height + Deck::LIFT);
        Ok(Some((RayHit { point, normal, distance: from.y - point.y, ..hit }, true)))
    }
}

/// Puts a whole car down at rest, from `drop` above the main table, and takes it from any hazard that has it.
pub fn place_car(scene: &mut Scene, car: Entity, place: Vec2, heading: Vec2, drop: f32) -> Result {
    scene
        .transform(car)?
        .translate_to(above(place, CAR_RADIUS + drop))
        .rotate_to(upright(heading))
        .scale_to(Vec3::ONE)
        .teleport();
    if scene.has::<Progress>(car) {
        scene.get_mut::<Progress>(car)?.carried = 0.0;
    }
    scene.motion(car)?.set_velocity(Vec3::ZERO)?;
    scene.insert(car, CarState::at_rest(place, heading))
}

/// Puts a car down on the road, pointing along it.
pub fn place_on_road(
    scene: &mut Scene,
    car: Entity,
    road: &Road,
    at: Location,
    drop: f32,
) -> Result {
    let point = road.point(at.along, at.offset);
    place_car(scene, car, point.xz(), road.direction(at.along), point.y + drop)
}

impl Script for Car {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (pose, velocity) = (ctx.pose()?, ctx.scene.motion(ctx.entity)?.velocity());
        let (below, decked) = self.look_down(ctx, pose.position)?.unzip();
        let decked = decked == Some(true);
        let ground = below.filter(|hit| hit.distance < CAR_RADIUS + GROUND_REACH);

        let mut state = *ctx.get::<CarState>()?;
        (state.place, state.velocity) = (pose.position.xz(), velocity.xz());
        state.surface =
            ground.map(|hit| if decked { Surface::Road } else { self.course.surface(hit.point) });
        if let Some(hit) = ground.filter(|_| decked) {
            state.velocity += hit.normal.xz() * SLOPE_PULL * GRAVITY * ctx.dt;
        }
        let command = *ctx.get::<Command>()?;
        let waiting = ctx.scene.tick() < self.starts_at;
        state.drive(
            &self.vehicle,
            if waiting { Command::new(0.0, command.steer()) } else { command },
            ctx.dt,
        );

        let (up, rate) = match ground {
            Some(hit) => (hit.normal, TILT_ON_GROUND),
            None => {
                (above(state.heading * (-velocity.y / 12.0).clamp(-0.5, 2.0), 1.0), TILT_IN_AIR)
            }
        };
        let up = pose.up().lerp(up.normalize_or(Vec3::Y), rate * ctx.dt).normalize_or(Vec3::Y);
        let nose = above(state.heading, -state.heading.dot(up.xz()) / up.y.max(0.2));
        ctx.transform()?.rotate_to(facing(nose, up).unwrap_or(pose.rotation));

        let mut rising = velocity.y;
        if let Some(hit) = below {
            let rest = hit.point.y + CAR_RADIUS / hit.normal.y.max(0.5);
            let clearance = pose.position.y - rest;
            let climb = -hit.normal.xz().dot(state.velocity) / hit.normal.y.max(0.5);
            if decked && clearance + (rising - climb) * ctx.dt < CLING {
                ctx.transform()?.translate_to(pose.position.with_y(rest));
                rising = climb + GRAVITY * ctx.dt / 2.0;
            }
            rising = rising.max(climb.min(0.0) - (clearance.max(0.0) + GIVE) / ctx.dt);
        }
        ctx.scene.motion(ctx.entity)?.set_velocity(above(state.velocity, rising))?;

        Border::approach(ctx.scene, state.place, CAR_HALF_LENGTH, state.velocity)?;

        let shadow = ctx.get_mut::<BlobShadowComponent>()?;
        (shadow.ground, shadow.normal) =
            below.map_or((f32::MAX, Vec3::Y), |hit| (hit.point.y + SHADOW_LIFT, hit.normal));
        *ctx.get_mut()? = state;
        Ok(())
    }

    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        if !is_knock(contact) {
            return Ok(());
        }
        if ctx.scene.has::<Hoop>(contact.other) {
            return kick(ctx.scene, contact.other, contact.speed);
        }
        let share = if ctx.scene.has::<CarState>(contact.other) { CAR_KNOCK } else { 1.0 };
        ctx.get_mut::<CarState>()?
            .deflect(contact.normal.xz().normalize_or_zero(), share * contact.speed);
        Ok(())
    }
}

/// Whether a contact is new and from the side, as a landing is not.
pub(super) fn is_knock(contact: &Contact) -> bool {
    contact.began && contact.normal.y.abs() <= 0.7
}
