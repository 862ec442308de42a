//! Missiles and shells. Both skim the ground; a missile also follows the road, and homes on a car.

use super::arena::{Arena, Racer, ground, solid};
use super::items::{Item, keep};
use crate::rules::power_ups::Blow;
use crate::rules::{above, upright};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// How high it flies, and how quickly it climbs or sinks to that height, in lengths a second.
const ALTITUDE: f32 = 0.42;
const CLIMB: f32 = 16.0;
/// It bursts this near to a car's middle.
const REACH: f32 = 0.65;
/// A missile aims at the road this far ahead, until its target is this near.
const LOOK_AHEAD: f32 = 4.0;
const LOCK_ON: f32 = 6.0;
/// A face whose normal is lower than this is a wall, and not a slope.
const WALL: f32 = 0.6;

/// How one kind of shot flies.
#[derive(Clone, Copy)]
pub struct Shot {
    pub speed: f32,
    /// In radians a second.
    turn_rate: f32,
    seconds: f32,
}

impl Shot {
    pub const MISSILE: Self = Self { speed: 25.0, turn_rate: 9.0, seconds: 3.5 };
    pub const SHELL: Self = Self { speed: 28.0, turn_rate: 0.0, seconds: 0.75 };
}

/// Flies the items of its entity's pool.
#[derive(Clone)]
pub struct Shots(pub Arc<Arena>, pub Shot);

impl Shots {
    fn aim(&self, scene: &Scene, item: &Item) -> Vec2 {
        let road = self.0.course.track.route(item.cut);
        match item.target.and_then(|car| Racer::of(scene, car)) {
            Some(target) if target.is_within(LOCK_ON, item.position) => {
                let seconds = target.position.distance(item.position) / self.1.speed;
                target.position.xz() + target.state.velocity * seconds
            }
            _ => {
                let along = item.along + LOOK_AHEAD;
                let lane =
                    if item.cut.is_none() { self.0.course.lanes(along).next() } else { None };
                road.place(along, lane.unwrap_or(0.0))
            }
        }
    }

    /// Moves a shot on, and says whether it is still flying.
    fn fly(&self, scene: &mut Scene, item: &mut Item, dt: f32) -> Result<bool> {
        let (Self(arena, shot), from) = (self, item.position);
        let road = arena.course.track.route(item.cut);
        if let Some(way) = (self.aim(scene, item) - from.xz()).try_normalize() {
            let turn = item.heading.angle_to(way).clamp(-shot.turn_rate * dt, shot.turn_rate * dt);
            item.heading = Vec2::from_angle(turn).rotate(item.heading).normalize();
        }
        let place = from.xz() + item.heading * shot.speed * dt;
        item.along = road.locate(place, item.along).along;
        let under = ground(scene, above(place, from.y + ALTITUDE), 3.0 * ALTITUDE)?;
        let floor = under.map_or(f32::MIN, |hit| hit.point.y).max(road.height(item.along));
        item.position =
            above(place, from.y + (floor + ALTITUDE - from.y).clamp(-CLIMB * dt, CLIMB * dt));
        item.age += dt;
        scene.transform(item.entity)?.translate_to(item.position).rotate_to(upright(item.heading));

        let victim = arena.rivals(scene, item.owner).find(|it| it.is_within(REACH, item.position));
        if let Some(victim) = victim {
            arena.strike(scene, victim.car, item.owner, Blow::Blast)?;
        }
        let wall = solid(scene, from, item.position - from)?.is_some_and(|hit| hit.normal.y < WALL);
        let (bursts, spent) = (victim.is_some() || wall, item.age > shot.seconds);
        if bursts {
            arena.explode(scene, item.position)?;
        } else if spent {
            scene.play(&arena.effects.sparks, item.position)?;
        }
        Ok(!bursts && !spent)
    }
}

impl Script for Shots {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        keep(ctx.scene, ctx.entity, |scene, item| self.fly(scene, item, ctx.dt))
    }
}
