//! Presses fire for a rival, and swerves round traps, once its driver has written the rest of its command.

use super::Item;
use super::arena::{Arena, Racer};
use super::weapons::{MALLET_REACH, MISSILE_RANGE, gun_bearing};
use crate::controls::Command;
use crate::rules::power_ups::{Kit, PowerUp, is_calm};
use crate::rules::{Difficulty, Race};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Steps from one look round to the next.
const THINK_EVERY: u64 = 6;
/// With no good moment in this much longer, it uses what it holds anyway, to have room for the next.
const PATIENCE: f32 = 6.0;
/// A turbo needs this much road that turns by less than this many radians.
const TURBO_ROAD: f32 = 24.0;
const STRAIGHT: f32 = 0.5;
/// A trap is for a car that is up to this far behind, and this near to the same lane.
const PURSUIT: f32 = 12.0;
const SAME_LANE: f32 = 1.2;
/// A shield is for anything that is this near.
const DANGER: f32 = 7.0;
/// It passes a trap by this much, with this much more lock than its driver asked for.
const BERTH: f32 = 1.05;
const SWERVE: f32 = 0.8;

#[derive(Clone)]
pub struct Gunner {
    arena: Arc<Arena>,
    /// How long it holds a power-up, and a loaded gun, before it thinks of using it.
    hesitation: [f32; 2],
    /// How many seconds ahead it notices a trap.
    foresight: f32,
    /// What it holds, or with nothing its gun, and for how long that has been ready.
    ready: (Option<PowerUp>, f32),
}

impl Gunner {
    pub fn new(arena: &Arc<Arena>, difficulty: Difficulty) -> Self {
        let (hesitation, foresight) = match difficulty {
            Difficulty::Easy => ([12.0, 20.0], 0.0),
            Difficulty::Normal => ([2.5, 8.0], 0.35),
            Difficulty::Hard => ([0.3, 6.0], 0.55),
        };
        Self { arena: arena.clone(), hesitation, foresight, ready: (None, 0.0) }
    }

    /// Whether the car points along a road that is straight, and has no jump or hazard, for so far.
    fn has_a_clear_run(&self, me: &Racer, lengths: f32) -> bool {
        let (course, road) = (&self.arena.course, &self.arena.course.track.road);
        (0..=(lengths / 2.0) as u8).map(|step| me.location.along + 2.0 * f32::from(step)).all(
            |along| {
                me.state.heading.angle_to(road.direction(along)).abs() < STRAIGHT
                    && is_calm(course, along)
            },
        )
    }

    fn is_the_moment(&self, scene: &Scene, me: &Racer, power_up: PowerUp) -> bool {
        let arena = &self.arena;
        let mut rivals = arena.rivals(scene, me.car);
        match power_up {
            PowerUp::Turbo => self.has_a_clear_run(me, TURBO_ROAD),
            PowerUp::Missile => arena.next_ahead(scene, me, 0.7 * MISSILE_RANGE).is_some(),
            PowerUp::Mallet => rivals.any(|it| it.is_within(MALLET_REACH, me.ahead(MALLET_REACH))),
            PowerUp::Mine | PowerUp::Oil => rivals.any(|it| {
                (2.0..PURSUIT).contains(&arena.lead(&it, me))
                    && (it.location.offset - me.location.offset).abs() < SAME_LANE
            }),
            PowerUp::Shield => {
                let threatens =
                    |item: &Item| item.owner != me.car && me.is_within(DANGER, item.position);
                [arena.missiles, arena.shells, arena.mines, arena.slicks].into_iter().any(|pool| {
                    scene.get::<Pool<Item>>(pool).is_ok_and(|it| it.in_use().iter().any(threatens))
                })
            }
        }
    }

    /// The side on which to pass a trap that is in its way: -1 is left. It never swerves off the road.
    fn way_round(&self, scene: &Scene, me: &Racer) -> Option<f32> {
        let (road, going) = (&self.arena.course.track.road, me.state.velocity.try_normalize()?);
        let sight = self.foresight * me.state.velocity.length();
        let side = |trap: &Item| {
            let way = (trap.position - me.position).xz();
            if !me.is_within(sight, trap.position)
                || way.dot(going) < 0.0
                || going.perp_dot(way).abs() > BERTH
            {
                return None;
            }
            let (nearer, offset) = (
                -going.perp_dot(way).signum(),
                road.locate(trap.position.xz(), me.location.along).offset,
            );
            [nearer, -nearer].into_iter().find(|side| {
                (offset + side * BERTH).abs() < road.half_width_at(me.location.along) - BERTH / 2.0
            })
        };
        [self.arena.mines, self.arena.slicks]
            .into_iter()
            .find_map(|pool| scene.get::<Pool<Item>>(pool).ok()?.in_use().iter().find_map(side))
    }

    fn wants_to_fire(&self, scene: &Scene, me: &Racer, kit: &Kit) -> bool {
        let waited = self.ready.1;
        match (kit.held, kit.gun) {
            (Some(held), _) => {
                let idle = waited - self.hesitation[0];
                idle > PATIENCE || (idle > 0.0 && self.is_the_moment(scene, me, held))
            }
            (None, Some(gun)) => {
                waited > self.hesitation[1]
                    && gun_bearing(&self.arena, scene, me)
                        .is_some_and(|it| (it - gun.aim).abs() < 0.05)
            }
            (None, None) => false,
        }
    }
}

impl Script for Gunner {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        // A person's car has one too, in case they leave an online race.
        if Race::of(ctx.scene)?.entrant(ctx.entity).is_some_and(|(entrant, _)| entrant.human) {
            return Ok(());
        }
        let (kit, mut command) = (*ctx.get::<Kit>()?, *ctx.get::<Command>()?);
        let armed = kit.held.is_some() || kit.gun.is_some_and(|gun| gun.reloading == 0.0);
        let waited = if armed && kit.held == self.ready.0 { self.ready.1 + ctx.dt } else { 0.0 };
        self.ready = (kit.held, waited);
        let Some(me) = Racer::of(ctx.scene, ctx.entity) else { return Ok(()) };

        // At a jump, a hazard or a short cut, a swerve or a hit could mean a fall.
        let calm = me.cut.is_none() && is_calm(&self.arena.course, me.location.along);
        if let Some(side) = self.way_round(ctx.scene, &me).filter(|_| calm) {
            command = Command::new(command.throttle(), command.steer() + SWERVE * side);
        }
        command.fire = calm
            && ctx.scene.tick().is_multiple_of(THINK_EVERY)
            && self.wants_to_fire(ctx.scene, &me, &kit);
        *ctx.get_mut()? = command;
        Ok(())
    }
}
