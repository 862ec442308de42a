//! A rival. It sees what a player sees, and drives by the same `Command`.

use crate::controls::Command;
use crate::rules::{
    COUNTDOWN_TICKS, CarState, Course, Location, ORANGE_RADIUS, Progress, RacingLine, Vehicle,
};
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// It aims this far ahead, plus the distance that it covers in `AIM_SECONDS`.
const AIM_DISTANCE: f32 = 1.3;
const AIM_SECONDS: f32 = 0.26;
/// Steps from one choice of lane to the next.
const PLAN_EVERY: u64 = 5;
const LANES: usize = 9;
/// How far across the road it will move in a second.
const LANE_CHANGE: f32 = 3.5;
/// It backs up after this long without moving, for this long.
const STUCK_SECONDS: f32 = 0.8;
const REVERSE_SECONDS: f32 = 0.65;
/// It asks to be put back after this long without gaining ground.
const HOPELESS_SECONDS: f32 = 6.0;

#[derive(Clone)]
pub struct AiDriver {
    course: Arc<Course>,
    line: Arc<RacingLine>,
    vehicle: Arc<Vehicle>,
    cars: Arc<[Entity]>,
    /// The share of the line's speed that it drives at.
    pace: f32,
    /// How far beside the racing line it likes to be, for now.
    whim: f32,
    /// How far beside the racing line it is heading for, and how far it has got.
    chosen: f32,
    shift: f32,
    /// The speed that keeps it out of the way of an orange.
    caution: f32,
    still_for: f32,
    reverse_for: f32,
    /// The distance that it must beat, and how long it has been trying.
    record: (f64, f32),
}

impl AiDriver {
    pub fn new(
        course: &Arc<Course>,
        line: &Arc<RacingLine>,
        vehicle: &Arc<Vehicle>,
        cars: &Arc<[Entity]>,
        pace: f32,
    ) -> Self {
        Self {
            course: course.clone(),
            line: line.clone(),
            vehicle: vehicle.clone(),
            cars: cars.clone(),
            pace,
            whim: 0.0,
            chosen: 0.0,
            shift: 0.0,
            caution: f32::MAX,
            still_for: 0.0,
            reverse_for: 0.0,
            record: (f64::MIN, 0.0),
        }
    }

    /// The offset of the path that runs `shift` beside the racing line, where there is room for that.
    fn offset(&self, along: f32, shift: f32) -> f32 {
        let waypoint = self.line.at(&self.course.track.road, along);
        (waypoint.offset + shift).clamp(waypoint.room[0], waypoint.room[1])
    }

    /// Picks the lane with the least in the way, and slows if even that one meets an orange.
    fn plan(&mut self, ctx: &mut Context, me: &CarState, at: Location) -> Result {
        if ctx.scene.random().random_ratio(1, 30) {
            self.whim = ctx.scene.random().random_range(-0.8..0.8);
        }
        let (road, speed) = (&self.course.track.road, me.velocity.length());
        let ahead = self.line.at(road, at.along + 3.0);
        let across =
            |lane: usize| ahead.room[0].lerp(ahead.room[1], lane as f32 / (LANES - 1) as f32);
        let shifts: [f32; LANES] = std::array::from_fn(|lane| across(lane) - ahead.offset);
        let mut costs =
            shifts.map(|shift| 0.25 * (shift - self.whim).abs() + 0.2 * (shift - self.shift).abs());

        for &car in self.cars.iter().filter(|&&car| car != ctx.entity) {
            let (other, there) =
                (*ctx.scene.get::<CarState>(car)?, ctx.scene.get::<Progress>(car)?.location);
            let gap = road.gap(at.along, there.along);
            let closing = self.pace * ahead.speed - other.velocity.dot(me.heading);
            let reach = 2.0 + 0.8 * closing.max(0.0);
            if (-1.0..reach).contains(&gap) {
                for (cost, &shift) in costs.iter_mut().zip(&shifts) {
                    let offset = self.offset(there.along, shift);
                    let overlap = (1.0 - (offset - there.offset).abs() / 1.1).max(0.0);
                    // Getting to the far side of a car that is alongside means going through it.
                    let through =
                        gap < 1.2 && (offset - there.offset) * (at.offset - there.offset) < 0.0;
                    *cost += 3.0 * overlap.max(f32::from(through)) * (1.2 - gap.max(0.0) / reach);
                }
            }
        }

        let now = ctx.scene.time();
        let meets_orange =
            |shift: f32, speed: f32| self.meets_orange(me.place, at.along, shift, speed, now);
        let cruising = speed.lerp(self.pace * ahead.speed, 0.4);
        for (cost, &shift) in costs.iter_mut().zip(&shifts) {
            *cost += 6.0 * f32::from(meets_orange(shift, cruising));
        }
        let best = (0..LANES)
            .min_by(|&a, &b| costs[a].total_cmp(&costs[b]))
            .map_or(0.0, |lane| shifts[lane]);
        let caution = if meets_orange(best, cruising) { 0.55 * cruising } else { f32::MAX };
        (self.chosen, self.caution) = (best, caution);
        Ok(())
    }

    fn meets_orange(&self, place: Vec2, along: f32, shift: f32, speed: f32, now: f32) -> bool {
        let track = &self.course.track;
        track.oranges.iter().filter(|orange| orange.closest(place) < speed + 2.0).any(|orange| {
            (1..=8).map(|step| step as f32 * 0.13).any(|seconds| {
                let along = along + speed * seconds;
                let shift = self.shift
                    + (shift - self.shift).clamp(-LANE_CHANGE * seconds, LANE_CHANGE * seconds);
                let there = track.road.place(along, self.offset(along, shift));
                there.distance(orange.place(now + seconds)) < ORANGE_RADIUS + 0.9
            })
        })
    }

    fn follow_line(&self, me: &CarState, along: f32) -> Command {
        let (road, vehicle, speed) = (&self.course.track.road, &self.vehicle, me.velocity.length());
        let aim = along + AIM_DISTANCE + AIM_SECONDS * speed;
        let way = road.place(aim, self.offset(aim, self.shift)) - me.place;
        let bearing = me.heading.angle_to(way.normalize_or(me.heading));
        let steer = if me.forward_speed() < 3.0 || bearing.abs() > 1.3 {
            2.5 * bearing
        } else {
            // The arc to the aim needs a rate of turn, and the tyres give that rate at one angle of slip.
            let turning = 2.0 * speed * sin(bearing + me.slip()) / way.length().max(1.0);
            let slip = (turning / vehicle.stiffness).clamp(-0.55, 0.55);
            let most = vehicle.grip * me.traction / speed;
            (turning.clamp(-most, most)
                + vehicle.straightening * me.slip()
                + 7.0 * (slip - me.slip()))
                / vehicle.turn_rate
        };

        let line_speed = self.line.at(road, along + 0.12 * speed).speed;
        // The farther it is from pointing the right way, the more it slows to get round.
        let lost = (1.0 - 0.55 * ((bearing + me.slip()).abs() - 0.6)).clamp(0.3, 1.0);
        let wanted = (self.pace * line_speed * lost).min(self.caution);
        Command::new(0.75 + 0.9 * (wanted - speed), steer)
    }
}

impl Script for AiDriver {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let me = *ctx.get::<CarState>()?;
        let Progress { location, distance, trouble, .. } = *ctx.get::<Progress>()?;
        let road = &self.course.track.road;
        if ctx.scene.tick() < COUNTDOWN_TICKS || trouble.is_some() {
            self.shift = location.offset - self.line.at(road, location.along).offset;
            (self.chosen, self.record, self.still_for) = (self.shift, (f64::MIN, 0.0), 0.0);
            *ctx.get_mut()? = Command::default();
            return Ok(());
        }
        let turn = self.cars.iter().position(|&car| car == ctx.entity).unwrap_or(0) as u64;
        if (ctx.scene.tick() + turn).is_multiple_of(PLAN_EVERY) {
            self.plan(ctx, &me, location)?;
        }
        self.shift += (self.chosen - self.shift).clamp(-LANE_CHANGE * ctx.dt, LANE_CHANGE * ctx.dt);
        let mut command = self.follow_line(&me, location.along);

        let possible = self.vehicle.top_speed * me.surface.unwrap_or_default().speed();
        let crawl = (possible / 12.5).min(self.vehicle.acceleration / 5.0).min(1.0);
        self.still_for = if me.velocity.length() < crawl { self.still_for + ctx.dt } else { 0.0 };
        if self.still_for > STUCK_SECONDS {
            (self.still_for, self.reverse_for) = (-REVERSE_SECONDS, REVERSE_SECONDS);
        }
        if self.reverse_for > 0.0 {
            self.reverse_for -= ctx.dt;
            command = Command::new(-1.0, -command.steer().signum());
        }
        self.record = if distance > self.record.0 + 1.0 {
            (distance, 0.0)
        } else {
            (self.record.0, self.record.1 + ctx.dt)
        };
        command.rescue = self.record.1 > HOPELESS_SECONDS;
        *ctx.get_mut()? = command;
        Ok(())
    }
}
