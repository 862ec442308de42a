//! A pocket or a plughole: it draws a car in, carries it under the table, and throws it back on the road.

use super::{cars_near, fling};
use crate::rules::{CarState, Course, Hole, Progress, above, throw};
use crate::scripts::CAR_RADIUS;
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::Arc;

const SINKING_SECONDS: f32 = 0.4;
/// The radians that a car goes round as it sinks, and how small it gets.
const SPIRAL: f32 = 5.0;
const SUNK_SCALE: f32 = 0.02;
/// It travels this far under the main table, at this speed, for a time within these bounds.
const DEPTH: f32 = 2.2;
const SPEED: f32 = 70.0;
const TRAVEL_SECONDS: [f32; 2] = [0.2, 1.2];
/// How fast it crosses the ground once thrown out, and the least that it rises.
const THROW_SPEED: f32 = 10.0;
const THROW_HEIGHT: f32 = 2.2;
/// It lands at least this far along from the place beside its exit, so that it lands going the right way.
const LEAD: f32 = 5.0;
/// The share of a whirl's turning that turns a car in it.
const TWIST: f32 = 0.35;
/// Radians a second that a whirl's water is seen to turn.
const SWIRL: f32 = 2.4;

#[derive(Clone, Copy)]
struct Ride {
    car: Entity,
    /// From the hole's middle to where it went in.
    entry: Vec2,
    seconds: f32,
}

#[derive(Clone)]
pub struct Swallowing {
    course: Arc<Course>,
    hole: Hole,
    /// The part that turns, if it is a whirl.
    water: Option<Entity>,
    puff: Arc<Effect>,
    rides: Vec<Ride>,
}

impl Swallowing {
    pub fn new(course: &Arc<Course>, hole: Hole, water: Option<Entity>, puff: Arc<Effect>) -> Self {
        Self { course: course.clone(), hole, water, puff, rides: Vec::new() }
    }

    fn travel_seconds(&self) -> f32 {
        (self.hole.at.distance(self.hole.exit) / SPEED).clamp(TRAVEL_SECONDS[0], TRAVEL_SECONDS[1])
    }

    fn sound(&self, scene: &mut Scene, at: Vec3) -> Result {
        scene.play(&self.puff, at + Vec3::Y * 0.2)?;
        cue(scene, if self.water.is_some() { Cue::Splash } else { Cue::Pocket }, Some(at))
    }

    fn carry(&self, scene: &mut Scene, ride: Ride) -> Result {
        let (hole, sunk) = (self.hole, (ride.seconds / SINKING_SECONDS).min(1.0));
        let size = 1.0.lerp(SUNK_SCALE, sunk * sunk);
        let position = if sunk < 1.0 {
            let away = Vec2::from_angle(SPIRAL * sunk).rotate(ride.entry) * (1.0 - sunk);
            hole.at + above(away, CAR_RADIUS * size + 0.08)
        } else {
            let way = smoothstep(0.0, self.travel_seconds(), ride.seconds - SINKING_SECONDS);
            hole.at.lerp(hole.exit, way).with_y(hole.at.y.min(hole.exit.y).min(0.0) - DEPTH)
        };
        scene.transform(ride.car)?.translate_to(position).scale_to(Vec3::splat(size));
        scene.get_mut::<CarState>(ride.car)?.spin = 2.0 * SPIRAL / SINKING_SECONDS;
        scene.motion(ride.car)?.set_velocity(Vec3::ZERO)
    }

    fn give_back(&self, scene: &mut Scene, car: Entity) -> Result {
        let (course, road, exit) = (&self.course, &self.course.track.road, self.hole.exit);
        let went_in = scene.get::<Progress>(car)?.location.along;
        let along = match road.nearest(exit.xz(), Hole::THROW) {
            Some(beside) if self.hole.leads_elsewhere() => {
                beside.along + LEAD + course.way_on_to_safety(beside.along + LEAD)
            }
            _ => went_in - course.way_back_to_safety(went_in),
        };
        let landing = road.point(along, course.lanes(along).next().unwrap_or(0.0));
        let (velocity, seconds) = throw(exit, landing, THROW_SPEED, THROW_HEIGHT);
        scene
            .transform(car)?
            .translate_to(exit + Vec3::Y * CAR_RADIUS)
            .scale_to(Vec3::ONE)
            .teleport();
        fling(scene, car, velocity)?;
        scene.get_mut::<CarState>(car)?.heading = road.direction(along);
        let progress = scene.get_mut::<Progress>(car)?;
        progress.carry_to(course, along.rem_euclid(road.length));
        progress.carried = seconds;
        self.sound(scene, exit)?;
        scene.add_script(car, Landing(road.direction(along)))
    }
}

impl Script for Swallowing {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (hole, whole) = (self.hole, SINKING_SECONDS + self.travel_seconds());
        if let Some(water) = self.water {
            let turn = Quat::from_rotation_y(-SWIRL * ctx.scene.time());
            ctx.scene.transform(water)?.turn_in_group(turn);
        }
        for (car, tyres) in cars_near(ctx.scene, hole.at, hole.radius.max(hole.whirl)) {
            let (entry, current) = ((tyres - hole.at).xz(), hole.current(tyres.xz()));
            let progress = ctx.scene.get_mut::<Progress>(car)?;
            if tyres.y > hole.at.y + 0.2 || progress.trouble.is_some() {
                continue;
            }
            if entry.length() < hole.radius - CAR_RADIUS {
                progress.carried = 2.0 * whole;
                self.rides.push(Ride { car, entry, seconds: 0.0 });
                self.sound(ctx.scene, hole.at)?;
            } else if current != Vec2::ZERO {
                // The water carries the car, whatever its tyres do.
                ctx.scene.transform(car)?.translate(above(current * ctx.dt, 0.0));
                let turning = TWIST * entry.perp_dot(current) / entry.length_squared();
                let state = ctx.scene.get_mut::<CarState>(car)?;
                state.heading = Vec2::from_angle(turning * ctx.dt).rotate(state.heading);
            }
        }
        // A car that has been put down elsewhere is no longer carried.
        self.rides
            .retain(|ride| ctx.scene.get::<Progress>(ride.car).is_ok_and(|it| it.carried > 0.0));
        self.rides.iter_mut().for_each(|ride| ride.seconds += ctx.dt);
        for &ride in &self.rides {
            match ride.seconds < whole {
                true => self.carry(ctx.scene, ride)?,
                false => self.give_back(ctx.scene, ride.car)?,
            }
        }
        self.rides.retain(|ride| ride.seconds < whole);
        Ok(())
    }
}

/// Goes on a car that has been thrown out. As it lands it keeps only its speed along the road, so it stays on.
#[derive(Clone)]
struct Landing(Vec2);

impl Script for Landing {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.get::<Progress>()?.carried == 0.0 {
            let mut motion = ctx.scene.motion(ctx.entity)?;
            let velocity = motion.velocity();
            motion.set_velocity(above(self.0 * self.0.dot(velocity.xz()).max(0.0), velocity.y))?;
            ctx.finish();
        }
        Ok(())
    }
}
