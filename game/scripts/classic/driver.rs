//! The player's car in the original game: its keys, its score, and what costs it a life.

use super::Crossing;
use crate::controls::{CLASSIC_KEYS, Command};
use crate::rules::{Classic, Course, Location, Progress};
use crate::scripts::PutBack;
use crate::scripts::car::{DROP, place_on_road};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// A car this far below the table's top has fallen off.
const FALLEN: f32 = -1.0;
/// How far outside the road's edge driving still scores.
const SLACK: f32 = 2.0;

#[derive(Clone)]
pub struct Driver {
    pub course: Arc<Course>,
    /// The entity that has the [`Classic`].
    pub game: Entity,
}

impl Script for Driver {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (road, position, time) =
            (&self.course.track.road, ctx.pose()?.position, ctx.scene.time());
        let before = ctx.get::<Progress>()?.location;
        let found = road.nearest(position.xz(), road.half_width + SLACK);
        ctx.get_mut::<Progress>()?.location =
            found.unwrap_or(Location { offset: f32::MAX, ..before });

        let game = ctx.scene.get_mut::<Classic>(self.game)?;
        game.fell |= position.y < FALLEN;
        if let Some(now) = found.filter(|_| !game.is_over()) {
            game.drive(road.gap(before.along, now.along), now.along, road.length, time);
        }
        *ctx.get_mut()? = if game.is_over() || game.is_wrecked(time) {
            Command::default()
        } else {
            Command::from_keys(ctx.input, CLASSIC_KEYS)
        };
        Ok(())
    }

    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        let (is_orange, time) =
            (ctx.scene.script::<Crossing>(contact.other).is_ok(), ctx.scene.time());
        let game = ctx.scene.get_mut::<Classic>(self.game)?;
        // Two oranges at once are one accident.
        if !contact.began || !is_orange || game.is_over() || game.life_lost == Some(time) {
            return Ok(());
        }
        game.lose_a_life(time);
        let road = &self.course.track.road;
        let start = road.grid_slot(0);
        ctx.get_mut::<Progress>()?.location = start;
        let from = ctx.pose()?.position;
        ctx.scene.send(ctx.entity, PutBack { from, wrecked: true })?;
        place_on_road(ctx.scene, ctx.entity, road, start, DROP)
    }
}
