//! An orange, a ball or a prop on its patrol.

use crate::rules::{CarState, Gait, Mover, Thing, above};
use crate::scripts::sounds::{Cue, cue};
use mm3d_engine::math::{cos, sin, smoothstep};
use mm3d_engine::prelude::*;

/// How far something afloat rises and falls, and how many radians it rocks.
const BOB: f32 = 0.09;
const ROCK: f32 = 0.07;
/// At this speed it kicks up all the dust that it can.
const DUSTY: f32 = 8.0;

#[derive(Clone)]
pub struct Moving {
    pub mover: Mover,
    /// How far above the ground its entity is, which is the radius that it rolls on.
    pub axle: f32,
    /// What shows it. They roll and rock, and its body stays upright.
    pub parts: Vec<Entity>,
}

/// The turn of a ball that has rolled through `radians` towards `course`.
pub fn rolled(course: Vec2, radians: f32) -> Quat {
    Quat::from_rotation_y(-Vec2::X.angle_to(course)) * Quat::from_rotation_z(-radians)
}

impl Script for Moving {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.on_update(ctx)?;
        ctx.transform()?.teleport().check()
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (Mover { thing, patrol, ground }, time) = (self.mover, ctx.scene.time());
        let (place, before) = (patrol.place(time), time - ctx.dt);
        let position = above(place, ground + self.axle);
        let rotation = self.mover.prop(time).map_or(Quat::IDENTITY, |prop| prop.rotation());
        ctx.transform()?.translate_to(position).rotate_to(rotation);

        let radians = || patrol.travelled(time) / self.axle;
        let (turn, rise) = match thing {
            Thing::Orange | Thing::Ball(_) => (rolled(patrol.course(time), radians()), 0.0),
            Thing::Prop { gait: Gait::Roll, .. } => (Quat::from_rotation_x(-radians()), 0.0),
            Thing::Prop { gait: Gait::Float, .. } => {
                let rocking = vec3(sin(2.3 * time), 0.0, cos(1.7 * time)) * ROCK;
                (Quat::from_scaled_axis(rocking), BOB * (sin(2.9 * time) - 1.0))
            }
            _ => (Quat::IDENTITY, 0.0),
        };
        for &part in &self.parts {
            ctx.scene.transform(part)?.turn_in_group(turn).place_in_group(Vec3::Y * rise);
        }
        if !self.mover.is_rooted() {
            let speed = place.distance(patrol.place(before)) / ctx.dt.max(1e-3);
            ctx.get_mut::<EmitterComponent>()?.intensity = smoothstep(0.0, DUSTY, speed).sqrt();
        }
        let turned_back =
            patrol.crossings(time).floor() > patrol.crossings(before.max(0.0)).floor();
        if turned_back && !patrol.circles && matches!(thing, Thing::Ball(_)) {
            cue(ctx.scene, Cue::BallClick, Some(position))?;
        }
        Ok(())
    }

    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        if contact.began
            && matches!(self.mover.thing, Thing::Ball(_))
            && ctx.scene.has::<CarState>(contact.other)
        {
            let place = ctx.pose()?.position;
            cue(ctx.scene, Cue::BallClick, Some(place))?;
        }
        Ok(())
    }
}
