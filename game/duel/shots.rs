//! The projectiles, which both ships take from one pool.

use super::field::{between, showings, wrapped};
use super::{Command, DuelEffects, Match, SHIPS, Ship, art};
use mm3d_engine::prelude::*;

const POOL: usize = 10;
/// 300 ms.
const RELOAD_STEPS: u32 = 18;
/// After a hit, shots pass through a ship for this long, so that one volley cannot end a round.
const FLASH_STEPS: u32 = 75;
/// How far from a ship's middle a blast can still be seen.
const BLAST: f32 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// A ship's own shots pass through it.
    pub side: usize,
    pub place: Vec2,
    pub velocity: Vec2,
    pub age: u32,
}

impl Shot {
    pub const SIZE: f32 = 8.0;
    /// Pixels a step.
    pub const SPEED: f32 = 6.0;
    /// 2 seconds.
    pub const STEPS: u32 = 120;
    /// A shot hits within this distance of a ship's middle. Neither fills the corners of its square.
    pub const REACH: f32 = 10.0;

    pub fn from(ship: &Ship) -> Self {
        Self {
            side: ship.side,
            place: ship.place + ship.nose() * Ship::SIZE / 2.0,
            velocity: ship.nose() * Self::SPEED,
            age: 0,
        }
    }
}

/// Fires, moves and draws the shots of its entity's `Pool<Shot>`.
#[derive(Clone)]
pub struct Shots {
    sheet: Texture,
    effects: DuelEffects,
}

impl Shots {
    pub const TAG: &str = "shots";

    pub fn pool() -> Pool<Shot> {
        Pool::new([Shot::default(); POOL])
    }

    pub fn new(effects: &DuelEffects) -> Self {
        Self { sheet: art::shots(), effects: effects.clone() }
    }
}

impl Script for Shots {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        [&self.effects.hit, &self.effects.wreck]
            .into_iter()
            .try_for_each(|effect| ctx.scene.prepare(effect))
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let mut ships: [Ship; 2] = [*ctx.scene.get(SHIPS[0])?, *ctx.scene.get(SHIPS[1])?];
        let commands: [Command; 2] = [*ctx.scene.get(SHIPS[0])?, *ctx.scene.get(SHIPS[1])?];
        let (hulls, fighting) =
            (ships.map(|ship| ship.hull), ctx.scene.get::<Match>(Match::TAG)?.pause == 0);
        let [first, second] = &mut ships;
        first.bounce(second);

        let pool = ctx.get_mut::<Pool<Shot>>()?;
        pool.retain(|shot| {
            (shot.place, shot.age) = (wrapped(shot.place + shot.velocity), shot.age + 1);
            let target = &mut ships[1 - shot.side];
            let hits = fighting
                && target.hull > 0
                && target.flashing == 0
                && between(shot.place, target.place).length() < Shot::REACH;
            if hits {
                (target.hull, target.flashing) = (target.hull - 1, FLASH_STEPS);
            }
            !hits && shot.age < Shot::STEPS
        });
        // When both want the last one, it goes to the side that has fewer in flight.
        let first = usize::from(
            2 * pool.in_use().iter().filter(|shot| shot.side == 0).count() > pool.in_use().len(),
        );
        for side in [first, 1 - first] {
            let ship = &mut ships[side];
            if commands[side].fire
                && ship.reloading == 0
                && let Some(shot) = pool.take()
            {
                (*shot, ship.reloading) = (Shot::from(ship), RELOAD_STEPS);
            }
        }

        for (ship, before) in ships.into_iter().zip(hulls) {
            let effect = if ship.hull == 0 { &self.effects.wreck } else { &self.effects.hit };
            for place in showings(ship.place, BLAST).filter(|_| ship.hull < before) {
                ctx.scene.play(effect, place)?;
            }
            ctx.scene.get_mut::<Match>(Match::TAG)?.hit(1 - ship.side, before - ship.hull);
            *ctx.scene.get_mut(SHIPS[ship.side])? = ship;
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let style = SpriteStyle { texture: Some(&self.sheet), sheet: uvec2(2, 1), additive: false };
        for shot in painter.scene.get::<Pool<Shot>>(painter.entity)?.in_use() {
            // Two fainter copies behind it show which way it is going.
            for (back, opacity) in
                [(2, 0.15), (1, 0.4), (0, 1.0)].into_iter().filter(|ghost| ghost.0 <= shot.age)
            {
                let sprite = |centre| Sprite {
                    frame: shot.side as f32,
                    ..Sprite::new(centre, Shot::SIZE, Color::WHITE.alpha(opacity))
                };
                let place = wrapped(shot.place - shot.velocity * 0.7 * back as f32);
                painter.effects.particles(style, showings(place, Shot::SIZE).map(sprite));
            }
        }
        Ok(())
    }
}
