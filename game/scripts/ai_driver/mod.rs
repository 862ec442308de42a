//! A rival. It sees what a player sees, and drives by the same `Command`.

mod character;
mod planning;

use crate::controls::Command;
use crate::rules::{
    COUNTDOWN_TICKS, CarState, Course, Location, Progress, RacingLine, Road, Vehicle, Waypoint,
};
use character::{Character, Lapse};
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// It aims this far ahead, plus the distance that it covers in `AIM_SECONDS`.
const AIM_DISTANCE: f32 = 1.3;
const AIM_SECONDS: f32 = 0.26;
/// Steps from one choice of lane to the next.
const PLAN_EVERY: u64 = 5;
/// How far across the road it will move in a second.
const LANE_CHANGE: f32 = 3.5;
/// It makes up its mind about a short cut this far before the fork.
const DECIDING: f32 = 22.0;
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
    character: Character,
    /// The short cut that it is taking, and the last that it made up its mind about.
    cut: Option<usize>,
    weighed: Option<usize>,
    /// The mistake that it is making, and for how many more seconds.
    lapse: Option<(Lapse, f32)>,
    /// How far beside the racing line it likes to be, for now.
    whim: f32,
    /// How far beside the racing line it is heading for, and how far it has got.
    chosen: f32,
    shift: f32,
    /// The speed that keeps it out of the way of a hazard, or behind a car on a bridge.
    caution: f32,
    still_for: f32,
    reverse_for: f32,
    /// The distance that it must beat, and how long it has been trying.
    record: (f64, f32),
}

impl AiDriver {
    /// `pace` is the share of the line's speed that it drives at. A slower driver is less skilled too.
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
            character: Character::new(pace),
            cut: None,
            weighed: None,
            lapse: None,
            whim: 0.0,
            chosen: 0.0,
            shift: 0.0,
            caution: f32::MAX,
            still_for: 0.0,
            reverse_for: 0.0,
            record: (f64::MIN, 0.0),
        }
    }

    /// The lap that it means to follow.
    fn road(&self) -> &Road {
        self.course.track.route(self.cut)
    }

    fn waypoint(&self, along: f32) -> Waypoint {
        let waypoint = self.line.on(self.cut, self.road(), along);
        let middle = waypoint.room[0].midpoint(waypoint.room[1]);
        Waypoint { offset: middle.lerp(waypoint.offset, self.character.line()), ..waypoint }
    }

    /// The offset of the path that runs `shift` beside the racing line, where there is room for that.
    fn offset(&self, along: f32, shift: f32) -> f32 {
        let waypoint = self.waypoint(along);
        (waypoint.offset + shift).clamp(waypoint.room[0], waypoint.room[1])
    }

    /// The speed that it would like at a waypoint, with nothing in its way.
    fn cruising(&self, waypoint: Waypoint) -> f32 {
        waypoint.speed * if waypoint.committed { 1.0 } else { self.character.pace }
    }

    /// Settles which lap it is following, and says where it is on that one.
    fn navigate(&mut self, scene: &mut Scene, me: &CarState, progress: Whereabouts) -> Location {
        let (track, (main, on_cut)) = (&self.course.track, progress);
        if let Some((cut, location)) = on_cut {
            self.cut = Some(cut);
            return location;
        }
        let coming = |cut: &usize| {
            (0.0..DECIDING).contains(&track.road.gap(main.along, track.short_cuts[*cut].fork))
        };
        let next = (0..track.short_cuts.len()).find(coming);
        if self.cut.is_none() && next != self.weighed {
            let worth_it =
                |&cut: &usize| self.character.dares(scene.random(), self.line.saving(cut));
            self.cut = next.filter(worth_it);
        }
        self.weighed = next;
        let Some(cut) = self.cut.map(|cut| &track.short_cuts[cut]) else { return main };
        let location = cut.lap.locate(me.place, cut.level_with(main.along));
        let at_the_mouth = location.along < cut.length || location.along > cut.lap.length - 2.0;
        let entering = at_the_mouth && cut.lap.outside(location) < 1.5;
        if entering || next == self.cut {
            return location;
        }
        self.cut = None;
        main
    }

    fn follow_line(&self, me: &CarState, along: f32) -> Command {
        let (vehicle, speed) = (&self.vehicle, me.velocity.length());
        let aim = along + AIM_DISTANCE + AIM_SECONDS * speed;
        let way = self.road().place(aim, self.offset(aim, self.shift)) - me.place;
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

        let ahead = self.waypoint(along + 0.12 * speed);
        let cruising = match self.lapse {
            _ if me.boosted > 0.0 => self.character.pace * ahead.limit,
            Some((Lapse::LateBraking, _)) if !ahead.exposed => self.cruising(ahead).max(speed),
            Some((Lapse::Lifting, _)) if !ahead.committed => 0.7 * self.cruising(ahead),
            _ => self.cruising(ahead),
        };
        // The farther it is from pointing the right way, the more it slows to get round.
        let lost = (1.0 - 0.55 * ((bearing + me.slip()).abs() - 0.6)).clamp(0.3, 1.0);
        let wanted = (cruising * lost).min(self.caution);
        let wobble = match self.lapse {
            Some((Lapse::Wobbling, left)) if !ahead.exposed && !ahead.committed => {
                0.7 * sin(9.0 * left)
            }
            _ => 0.0,
        };
        Command::new(0.75 * (wanted / 2.0).min(1.0) + 0.9 * (wanted - speed), steer + wobble)
    }

    /// Backs up if it is not moving, and asks to be put back if that does no good.
    fn get_unstuck(
        &mut self,
        mut command: Command,
        me: &CarState,
        distance: f64,
        dt: f32,
    ) -> Command {
        let possible =
            self.vehicle.top_speed * self.vehicle.speed_on(me.surface.unwrap_or_default());
        let crawl = (possible / 12.5).min(self.vehicle.acceleration / 5.0).min(1.0);
        let stalled =
            me.velocity.length() < crawl && self.caution > 2.0 * crawl && me.flattened == 0.0;
        self.still_for = if stalled { self.still_for + dt } else { 0.0 };
        if self.still_for > STUCK_SECONDS {
            (self.still_for, self.reverse_for) = (-REVERSE_SECONDS, REVERSE_SECONDS);
        }
        if self.reverse_for > 0.0 {
            self.reverse_for -= dt;
            command = Command::new(-1.0, -command.steer().signum());
        }
        self.record = if distance > self.record.0 + 1.0 {
            (distance, 0.0)
        } else {
            (self.record.0, self.record.1 + dt)
        };
        command.rescue = self.record.1 > HOPELESS_SECONDS;
        command
    }
}

/// Where a car is on the main road, and on any short cut.
type Whereabouts = (Location, Option<(usize, Location)>);

impl Script for AiDriver {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let me = *ctx.get::<CarState>()?;
        let Progress { location, cut, distance, trouble, carried, .. } = *ctx.get::<Progress>()?;
        if ctx.scene.tick() < COUNTDOWN_TICKS || trouble.is_some() || carried > 0.0 {
            (self.cut, self.weighed, self.lapse, self.reverse_for) = (None, None, None, 0.0);
            self.shift = location.offset - self.waypoint(location.along).offset;
            (self.chosen, self.record, self.still_for) = (self.shift, (f64::MIN, 0.0), 0.0);
            *ctx.get_mut()? = Command::default();
            return Ok(());
        }
        let location = self.navigate(ctx.scene, &me, (location, cut));
        let turn = self.cars.iter().position(|&car| car == ctx.entity).unwrap_or(0) as u64;
        if (ctx.scene.tick() + turn).is_multiple_of(PLAN_EVERY) {
            self.plan(ctx, &me, location)?;
        }
        self.lapse =
            self.lapse.map(|(lapse, left)| (lapse, left - ctx.dt)).filter(|lapse| lapse.1 > 0.0);
        self.shift += (self.chosen - self.shift).clamp(-LANE_CHANGE * ctx.dt, LANE_CHANGE * ctx.dt);
        let command = self.follow_line(&me, location.along);
        *ctx.get_mut()? = self.get_unstuck(command, &me, distance, ctx.dt);
        Ok(())
    }
}
