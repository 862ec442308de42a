//! The one ship, which a person and the enemy fly alike.

use super::field::{FIELD, between, showings, wrapped};
use super::{DuelEffects, art};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// The tag of each side's ship.
pub const SHIPS: [&str; 2] = ["ship 1", "ship 2"];

/// All that flies a ship for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// 1 is left, and -1 right.
    pub turn: i8,
    /// 1 is forward, and -1 backward.
    pub thrust: i8,
    pub fire: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ship {
    pub side: usize,
    pub place: Vec2,
    /// In pixels a step.
    pub velocity: Vec2,
    /// Radians anticlockwise from the right.
    pub heading: f32,
    /// How many more hits it can take.
    pub hull: u8,
    /// Steps until it can fire, and for which it still flashes from a hit and cannot take another.
    pub reloading: u32,
    pub flashing: u32,
}

impl Ship {
    pub const SIZE: f32 = 16.0;
    pub const HULL: u8 = 5;
    /// Radians a second.
    pub const TURN: f32 = 1.0;
    /// Pixels a step, each second, forward and backward.
    const THRUST: [f32; 2] = [1.0, 0.5];
    const TOP_SPEED: f32 = 2.0;

    /// Each starts with its back to a side, and with nothing in its line of fire.
    pub fn at_start(side: usize) -> Self {
        let (place, heading) =
            if side == 0 { (vec2(-0.3, -0.25), 0.0) } else { (vec2(0.3, 0.25), PI) };
        Self {
            side,
            place: place * FIELD,
            velocity: Vec2::ZERO,
            heading,
            hull: Self::HULL,
            reloading: 0,
            flashing: 0,
        }
    }

    pub fn nose(&self) -> Vec2 {
        Vec2::from_angle(self.heading)
    }

    pub fn step(&mut self, command: Command) {
        self.heading = (self.heading + f32::from(command.turn) * Self::TURN * STEP).rem_euclid(TAU);
        let push = f32::from(command.thrust) * Self::THRUST[usize::from(command.thrust < 0)];
        self.velocity =
            (self.velocity + self.nose() * push * STEP).clamp_length_max(Self::TOP_SPEED);
        self.place = wrapped(self.place + self.velocity);
        self.reloading = self.reloading.saturating_sub(1);
        self.flashing = self.flashing.saturating_sub(1);
    }

    /// Two ships that meet swap the parts of their velocities that lie along the line between them.
    pub fn bounce(&mut self, other: &mut Self) {
        let gap = between(self.place, other.place);
        let closing = (self.velocity - other.velocity).dot(gap.normalize_or_zero());
        if gap.length() < Self::SIZE && closing > 0.0 && self.hull.min(other.hull) > 0 {
            let knock = gap.normalize() * closing;
            self.velocity = (self.velocity - knock).clamp_length_max(Self::TOP_SPEED);
            other.velocity = (other.velocity + knock).clamp_length_max(Self::TOP_SPEED);
        }
    }
}

/// Moves its entity's [`Ship`] by its [`Command`], and draws it.
#[derive(Clone)]
pub struct Flight {
    sheet: Texture,
    jet: Entity,
}

impl Flight {
    pub fn fit(scene: &mut Scene, ship: &str, effects: &DuelEffects) -> Result {
        let jet = scene.add_new_entity(ship, format!("{ship} jet"))?;
        scene.insert(jet, EmitterComponent::off(effects.thrust.clone()))?;
        scene.add_script(ship, Self { sheet: art::ships(), jet })
    }
}

impl Script for Flight {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let command = *ctx.get::<Command>()?;
        ctx.get_mut::<Ship>()?.step(command);
        let ship = *ctx.get::<Ship>()?;

        let crossed = ctx.pose()?.position.truncate().distance(ship.place) > Ship::SIZE;
        ctx.transform()?
            .translate_to(ship.place.extend(0.0))
            .rotate_to(Quat::from_rotation_z(ship.heading));
        // The jet blows from the tail, or from the nose to push backward.
        let end = if command.thrust < 0 { 1.0 } else { -1.0 };
        let mut jet = ctx.scene.transform(self.jet)?;
        jet.place_in_group(Vec3::X * 7.0 * end)
            .turn_in_group(Quat::from_rotation_z(-FRAC_PI_2 * end));
        if crossed || command.thrust == 0 {
            jet.teleport();
        }
        let strength = Ship::THRUST[usize::from(command.thrust < 0)];
        ctx.scene.get_mut::<EmitterComponent>(self.jet)?.intensity =
            f32::from(command.thrust.abs()) * strength;
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let ship = *painter.scene.get::<Ship>(painter.entity)?;
        let (frame, color) = (
            ship.side as f32,
            Color::WHITE.alpha(if ship.flashing % 16 >= 8 { 0.35 } else { 1.0 }),
        );
        let sprite =
            |centre| Sprite { turn: ship.heading, frame, ..Sprite::new(centre, Ship::SIZE, color) };
        let style = SpriteStyle { texture: Some(&self.sheet), sheet: uvec2(2, 1), additive: false };
        painter.effects.particles(
            style,
            showings(ship.place, Ship::SIZE).filter(|_| ship.hull > 0).map(sprite),
        );
        Ok(())
    }
}
