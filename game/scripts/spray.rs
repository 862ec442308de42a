//! What a car throws into the air. None of it affects the race.

use super::car::{CAR_HALF_LENGTH, CAR_RADIUS, DROP, is_knock};
use super::trail::{scrub, stain};
use super::{GameEffects, Hoop, WHEELS};
use crate::controls::Command;
use crate::rules::{CarState, Surface, Terrain};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::Arc;

const PIPE: Vec3 = vec3(0.12, -0.12, CAR_HALF_LENGTH + 0.02);
/// Just clear of anything spilt, between the rear tyres.
const AXLE: Vec3 = vec3(0.0, 0.14 - CAR_RADIUS, WHEELS[2].y);
/// A knock at this speed strikes sparks, and one at this speed bursts into flame.
const SPARKING: f32 = 3.0;
const WRECKING: f32 = 10.5;

/// Sent to a car that has just been put back on the road.
pub struct PutBack {
    pub from: Vec3,
    pub wrecked: bool,
}

/// Sent to a car as it crosses the line for the last time.
pub struct Finished;

/// Works the emitters that are parts of its car.
#[derive(Clone)]
pub struct Spray {
    effects: GameEffects,
    exhaust: Entity,
    smoke: Entity,
    dust: Entity,
    splash: Entity,
    wake: Entity,
    goo: Entity,
    confetti: Entity,
}

impl Spray {
    pub fn fit(scene: &mut Scene, car: Entity, effects: &GameEffects) -> Result {
        let mut part = |name: &str, effect: &Arc<Effect>, place: Vec3| {
            let part = scene.add_new_entity(car, format!("{} {name}", scene.tag(car)?))?;
            scene.transform(part)?.place_in_group(place);
            scene.insert(part, EmitterComponent::off(effect.clone())).map(|()| part)
        };
        let spray = Self {
            exhaust: part("exhaust", &effects.exhaust, PIPE)?,
            smoke: part("tyre smoke", &effects.tyre_smoke, AXLE)?,
            dust: part("dust", &effects.dust, AXLE)?,
            splash: part("splash", &effects.milk_splash, AXLE.with_z(WHEELS[0].y))?,
            wake: part("wake", &effects.wake, AXLE.with_z(WHEELS[0].y))?,
            goo: part("goo", &effects.goo, AXLE)?,
            confetti: part("confetti", &effects.confetti, Vec3::Y * CAR_RADIUS)?,
            effects: effects.clone(),
        };
        // An effect throws along its emitter's +Y.
        scene.transform(spray.exhaust)?.turn_in_group(euler_degrees(80.0, 0.0, 0.0));
        for effect in [&effects.sparks, &effects.respawn, &effects.explosion] {
            scene.prepare(effect)?;
        }
        scene.add_script(car, spray)
    }

    /// The part that throws a surface up, and the colour of what it throws.
    fn thrown_up(&self, surface: Surface) -> (Entity, Color) {
        let part = match surface.terrain() {
            _ if surface == Surface::Shallows => self.wake,
            _ if surface == Surface::Foam => self.dust,
            Terrain::Firm => self.smoke,
            Terrain::Loose => self.dust,
            Terrain::Water => self.splash,
            Terrain::Slick | Terrain::Sticky => self.goo,
        };
        let color = match surface {
            Surface::Felt => Color::hex(0xa8dcc0),
            Surface::Grass => Color::hex(0xb4dc78),
            Surface::Water => Color::hex(0xb4e0ff),
            _ => stain(surface).unwrap_or(Color::WHITE),
        };
        (part, color)
    }

    fn explode(&self, scene: &mut Scene, at: Vec3) -> Result {
        scene.play(&self.effects.explosion, at)?;
        scene.play(&self.effects.sparks, at)
    }
}

impl Script for Spray {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (car, command) = (*ctx.get::<CarState>()?, *ctx.get::<Command>()?);
        let speed = car.velocity.length();
        let thrown = car.surface.map(|surface| self.thrown_up(surface));
        let on = |part| f32::from(thrown.is_some_and(|(its, _)| its == part));
        let churn = smoothstep(1.0, 8.0, speed);
        let straining = command.throttle().abs() * smoothstep(10.5, 7.0, speed);
        for (part, intensity) in [
            (self.exhaust, straining.max(0.3 * smoothstep(3.0, 0.0, speed))),
            (self.smoke, on(self.smoke) * scrub(&car, command)),
            (self.dust, on(self.dust) * churn),
            (self.splash, on(self.splash) * churn),
            (self.wake, on(self.wake) * churn),
            (self.goo, on(self.goo) * churn),
        ] {
            ctx.scene.get_mut::<EmitterComponent>(part)?.intensity = intensity;
        }
        if let Some((part, color)) = thrown {
            ctx.scene.get_mut::<EmitterComponent>(part)?.tint = color;
        }
        Ok(())
    }

    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        let is_car = ctx.scene.has::<CarState>(contact.other);
        // Both cars in a knock hear of it, and one shower is enough.
        let is_ours = !is_car || ctx.entity.id() < contact.other.id();
        if !is_ours || !is_knock(contact) || ctx.scene.has::<Hoop>(contact.other) {
            return Ok(());
        }
        let (pose, towards) = (ctx.pose()?, -contact.normal);
        let end = pose.forward() * pose.forward().dot(towards) * (CAR_HALF_LENGTH - CAR_RADIUS);
        let point = pose.position + end + towards * CAR_RADIUS;
        match contact.speed {
            WRECKING.. if !is_car => self.explode(ctx.scene, point),
            SPARKING.. => ctx.scene.play(&self.effects.sparks, point),
            _ => Ok(()),
        }
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        if message.get::<Finished>().is_some() {
            ctx.scene.get_mut::<EmitterComponent>(self.confetti)?.intensity = 1.0;
        }
        let Some(&PutBack { from, wrecked }) = message.get() else { return Ok(()) };
        match wrecked {
            true => self.explode(ctx.scene, from)?,
            false => ctx.scene.play(&self.effects.respawn, from)?,
        }
        let landing = ctx.pose()?.position + Vec3::Y * (0.1 - DROP);
        ctx.scene.play(&self.effects.respawn, landing)
    }
}
