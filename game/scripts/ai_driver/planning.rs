//! A rival's choice of lane and speed, among the other cars and the hazards.

use super::{AiDriver, LANE_CHANGE, Lapse, PLAN_EVERY};
use crate::rules::{CarState, Hazard, Location};
use mm3d_engine::prelude::*;

const LANES: usize = 9;
/// The shares of its speed that it tries in turn, until a lane is clear of hazards.
const SPEEDS: [f32; 4] = [1.0, 0.7, 0.4, 0.0];
/// The moments ahead that it looks at, and the room that it wants at each.
const GLANCES: usize = 9;
const BERTH: f32 = 0.85;
/// What meeting a hazard costs, where running into a car costs 3, and what slowing to a stop does.
const HAZARD_COST: f32 = 7.0;
const STOPPING_COST: f32 = 4.5;
/// Cars this near can be in its way.
const NEIGHBOURS: f32 = 12.0;
/// How far it stays behind a car that it has no room to pass.
const HEADWAY: f32 = 1.7;

impl AiDriver {
    /// Picks the lane with the least in the way, and slows if even that one is not clear.
    pub(super) fn plan(&mut self, ctx: &mut Context, me: &CarState, at: Location) -> Result {
        if ctx.scene.random().random_ratio(1, 30) {
            self.whim = self.character.whim(ctx.scene.random());
        }
        let seconds = PLAN_EVERY as f32 * ctx.dt;
        self.lapse = self.lapse.or_else(|| self.character.lapse(ctx.scene.random(), seconds));

        let ahead = self.waypoint(at.along + 3.0);
        let across =
            |lane: usize| ahead.room[0].lerp(ahead.room[1], lane as f32 / (LANES - 1) as f32);
        let shifts: [f32; LANES] = std::array::from_fn(|lane| across(lane) - ahead.offset);
        let whim = if ahead.exposed { 0.0 } else { self.whim };
        let mut costs =
            shifts.map(|shift| 0.25 * (shift - whim).abs() + 0.2 * (shift - self.shift).abs());
        let following = self.weigh_traffic(ctx, me, at, &shifts, &mut costs)?;

        let (now, cruising) = (ctx.scene.time(), self.cruising(ahead));
        let watchful = self.lapse.is_none_or(|(lapse, _)| lapse != Lapse::Dreaming);
        let mut best = (f32::MAX, 0, 1.0);
        for share in SPEEDS {
            let slowing = STOPPING_COST * (1.0 - share);
            for (lane, cost) in costs.iter().enumerate() {
                if cost + slowing < best.0 {
                    let threat = if watchful {
                        self.threat(me, at, shifts[lane], share * cruising, now)
                    } else {
                        0.0
                    };
                    let cost = cost + slowing + HAZARD_COST * threat;
                    best = if cost < best.0 { (cost, lane, share) } else { best };
                }
            }
        }
        let (_, lane, share) = best;
        self.chosen = shifts[lane];
        self.caution = following[lane].min(if share < 1.0 { share * cruising } else { f32::MAX });
        Ok(())
    }

    /// Adds the cost of the other cars to each lane, and gives the speed at which each is safe to follow them.
    fn weigh_traffic(
        &self,
        ctx: &Context,
        me: &CarState,
        at: Location,
        shifts: &[f32; LANES],
        costs: &mut [f32; LANES],
    ) -> Result<[f32; LANES]> {
        let (road, ahead) = (self.road(), self.waypoint(at.along + 3.0));
        let mut following = [f32::MAX; LANES];
        for &car in self.cars.iter().filter(|&&car| car != ctx.entity) {
            let other = *ctx.scene.get::<CarState>(car)?;
            if other.place.distance(me.place) > NEIGHBOURS {
                continue;
            }
            let there = road.locate(other.place, at.along + 4.0);
            let (gap, going) = (road.gap(at.along, there.along), other.velocity.dot(me.heading));
            let reach = 2.0 + 0.8 * (self.cruising(ahead) - going).max(0.0);
            let level = (ctx.scene.pose(car)?.position.y - road.height(there.along)).abs() < 1.5;
            if !level || !(-1.0..reach).contains(&gap) {
                continue;
            }
            for lane in 0..LANES {
                let offset = self.offset(there.along, shifts[lane]);
                let overlap = (1.0 - (offset - there.offset).abs() / 1.1).max(0.0);
                // Getting to the far side of a car that is alongside means going through it.
                let through =
                    gap < 1.2 && (offset - there.offset) * (at.offset - there.offset) < 0.0;
                costs[lane] += 3.0 * overlap.max(f32::from(through)) * (1.2 - gap.max(0.0) / reach);
                if ahead.exposed && !ahead.committed && overlap > 0.3 && gap > 0.3 {
                    following[lane] = following[lane].min((going + 2.0 * (gap - HEADWAY)).max(3.0));
                }
            }
        }
        Ok(following)
    }

    /// The worst that it would meet, from 0 to 1, by heading for a lane and a speed.
    fn threat(&self, me: &CarState, at: Location, shift: f32, wanted: f32, now: f32) -> f32 {
        let (road, speed, foresight) =
            (self.road(), me.velocity.length(), self.character.foresight());
        let range = speed.max(wanted) * foresight + BERTH;
        let near = |hazard: &&Hazard| hazard.distance(me.place) < range;
        let stride = foresight / GLANCES as f32;
        let meets = |hazard: &Hazard| {
            let (mut along, mut speed, mut worst) = (at.along, speed, 0.0f32);
            for seconds in (1..=GLANCES).map(|glance| glance as f32 * stride) {
                let (slower, faster) =
                    (0.7 * self.vehicle.braking, 0.5 * self.vehicle.acceleration);
                speed += (wanted - speed).clamp(-slower * stride, faster * stride);
                along += speed * stride;
                let moved =
                    (shift - self.shift).clamp(-LANE_CHANGE * seconds, LANE_CHANGE * seconds);
                let there = road.point(along, self.offset(along, self.shift + moved));
                if hazard.is_level_with(there.y) {
                    worst = worst.max(hazard.threat(there.xz(), now + seconds, BERTH));
                }
            }
            worst
        };
        self.course.track.hazards.iter().filter(near).map(meets).fold(0.0, f32::max)
    }
}
