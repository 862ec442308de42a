//! Uses what a car holds, or its gun, when its driver presses fire.

use super::arena::{Arena, Racer, ground};
use super::items::{Item, launch};
use super::shots::Shot;
use crate::controls::Command;
use crate::rules::power_ups::{BLOW_SECONDS, Blow, Gun, IMMUNE_SECONDS, Kit, PowerUp};
use crate::rules::{COUNTDOWN_TICKS, CarState, above, upright};
use crate::scripts::PutBack;
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::prelude::*;
use std::sync::Arc;

const TURBO_SECONDS: f32 = 1.8;
const SHIELD_SECONDS: f32 = 7.0;
const MALLET_BLOWS: f32 = 4.0;
/// The mallet lands this far ahead, and flattens every car within this of there.
pub(super) const MALLET_REACH: f32 = 1.45;
const MALLET_SPREAD: f32 = 1.35;
/// How far up the road a missile looks for a target.
pub(super) const MISSILE_RANGE: f32 = 40.0;
/// A trap is laid this far behind, if there is ground within this much below.
const LAID_BEHIND: f32 = 0.9;
const LAID_BELOW: f32 = 2.5;
/// The turret follows a car that is this near, as far as this many radians to each side, at this many a second.
const GUN_RANGE: f32 = 10.0;
const TRAVERSE: f32 = 0.5;
const TRAVERSE_RATE: f32 = 3.0;
const MUZZLE: f32 = 0.6;

#[derive(Clone)]
pub struct Weapons {
    arena: Arc<Arena>,
    was_firing: bool,
}

/// The bearing at which a shell would meet the nearest car that the turret can reach.
pub(super) fn gun_bearing(arena: &Arena, scene: &Scene, me: &Racer) -> Option<f32> {
    let bearing = |it: &Racer| {
        let way = (it.position - me.position).xz();
        let outrun = it.state.velocity.dot(way.normalize_or_zero());
        let seconds = way.length() / (Shot::SHELL.speed - outrun).max(1.0);
        me.state
            .heading
            .angle_to((way + it.state.velocity * seconds).normalize_or(me.state.heading))
    };
    let range = |it: &Racer| it.position.distance(me.position);
    let reached = |it: &Racer| it.is_within(GUN_RANGE, me.position) && bearing(it).abs() < TRAVERSE;
    let nearest =
        arena.rivals(scene, me.car).filter(reached).min_by(|a, b| range(a).total_cmp(&range(b)));
    nearest.as_ref().map(bearing)
}

impl Weapons {
    pub fn new(arena: &Arc<Arena>) -> Self {
        Self { arena: arena.clone(), was_firing: false }
    }

    /// Says whether it was used. A trap is not, while there is no ground to lay it on.
    fn spend(
        &self,
        scene: &mut Scene,
        me: &Racer,
        kit: &mut Kit,
        power_up: PowerUp,
    ) -> Result<bool> {
        let arena = &self.arena;
        let sound = match power_up {
            PowerUp::Turbo => {
                scene.get_mut::<CarState>(me.car)?.boosted = TURBO_SECONDS;
                Cue::Turbo
            }
            PowerUp::Shield => {
                kit.shielded = SHIELD_SECONDS;
                Cue::Shield
            }
            PowerUp::Mallet => {
                kit.swinging = MALLET_BLOWS * BLOW_SECONDS;
                return Ok(true);
            }
            PowerUp::Missile => {
                let target = arena.next_ahead(scene, me, MISSILE_RANGE).map(|it| it.car);
                shoot(scene, arena.missiles, me, me.state.heading, target)?;
                Cue::Missile
            }
            PowerUp::Mine | PowerUp::Oil => {
                let from = me.ahead(-LAID_BEHIND) + Vec3::Y * 0.5;
                let Some(ground) = ground(scene, from, LAID_BELOW)?.filter(|it| it.normal.y > 0.7)
                else {
                    return Ok(false);
                };
                let is_mine = power_up == PowerUp::Mine;
                let (pool, sound) =
                    if is_mine { (arena.mines, Cue::MineLaid) } else { (arena.slicks, Cue::Oil) };
                let lying =
                    Quat::from_rotation_arc(Vec3::Y, ground.normal) * upright(me.state.heading);
                launch(scene, pool, leaving(me, ground.point), lying)?;
                sound
            }
        };
        cue(scene, sound, Some(me.position)).map(|()| true)
    }

    fn fire_gun(&self, scene: &mut Scene, me: &Racer, gun: &mut Gun) -> Result {
        gun.reloading = gun.reload_seconds;
        let heading = Vec2::from_angle(gun.aim).rotate(me.state.heading);
        shoot(scene, self.arena.shells, me, heading, None)?;
        scene.play(&self.arena.effects.sparks, me.position + above(heading * MUZZLE, 0.15))?;
        cue(scene, Cue::Gun, Some(me.position))
    }

    fn pound(&self, scene: &mut Scene, me: &Racer) -> Result {
        let spot = me.ahead(MALLET_REACH);
        for &car in self.arena.cars.iter().filter(|&&car| car != me.car) {
            if Racer::of(scene, car).is_some_and(|it| it.is_within(MALLET_SPREAD, spot)) {
                self.arena.strike(scene, car, me.car, Blow::Squash)?;
            }
        }
        scene.play(&self.arena.effects.sparks, spot)?;
        cue(scene, Cue::Mallet, Some(spot))
    }
}

fn leaving(me: &Racer, position: Vec3) -> Item {
    let (cut, location) = me.cut.unzip();
    Item { position, cut, along: location.unwrap_or(me.location).along, ..Item::spare(me.car) }
}

fn shoot(
    scene: &mut Scene,
    pool: Entity,
    me: &Racer,
    heading: Vec2,
    target: Option<Entity>,
) -> Result {
    let item = Item { heading, target, ..leaving(me, me.position + Vec3::Y * 0.15) };
    launch(scene, pool, item, upright(heading))
}

impl Script for Weapons {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let firing = ctx.get::<Command>()?.fire;
        let pressed = !std::mem::replace(&mut self.was_firing, firing) && firing;
        if ctx.scene.tick() < COUNTDOWN_TICKS {
            return Ok(());
        }
        let mut kit = *ctx.get::<Kit>()?;
        let blows_to_come = kit.blows_to_come();
        kit.run_down(ctx.dt);
        if let Some(me) = Racer::of(ctx.scene, ctx.entity) {
            if kit.blows_to_come() < blows_to_come {
                self.pound(ctx.scene, &me)?;
            }
            if let Some(gun) = &mut kit.gun {
                let wanted = gun_bearing(&self.arena, ctx.scene, &me).unwrap_or(0.0);
                gun.aim +=
                    (wanted - gun.aim).clamp(-TRAVERSE_RATE * ctx.dt, TRAVERSE_RATE * ctx.dt);
            }
            match (kit.held, &mut kit.gun) {
                _ if !pressed || me.state.spinning_out > 0.0 => {}
                (Some(held), _) => {
                    let used = self.spend(ctx.scene, &me, &mut kit, held)?;
                    kit.held.take_if(|_| used);
                }
                (None, Some(gun)) if gun.reloading == 0.0 => self.fire_gun(ctx.scene, &me, gun)?,
                (None, _) => {}
            }
        }
        *ctx.get_mut()? = kit;
        Ok(())
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        if message.is::<PutBack>() {
            ctx.get_mut::<Kit>()?.immune = IMMUNE_SECONDS;
        }
        Ok(())
    }
}
