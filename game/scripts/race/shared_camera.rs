//! The screen that everyone shares in an elimination. It is part of the simulation, so no window changes it.

use super::rig::{FIELD_OF_VIEW, Framing, Rig, WIDE, closed};
use super::{Cut, Venue, lens};
use crate::rules::{CarState, Elimination, Out, Phase, Progress, Race, Trouble, above, race_time};
use mm3d_engine::frame::View;
use mm3d_engine::prelude::*;

const PITCH: f32 = 50.0;
const DISTANCE: f32 = 12.5;
/// From the leader back to the bottom of the screen, as a round begins and once it has closed in.
const REACH: [f32; 2] = [11.0, 1.2];
/// When the cars are closer than that, it keeps only this much behind the last, and shows more of the road ahead.
const TAIL: f32 = 4.5;
/// It shows the road ahead as if the leader were going at least this fast.
const LEAST_SPEED: f32 = 8.0;
/// It holds still for this long, and then closes in over this long, so that every round ends.
const PATIENCE_SECONDS: f32 = 5.0;
const CLOSING_SECONDS: f32 = 20.0;
/// How much sooner it closes in while people wait for their rivals.
const HURRY: f32 = 4.0;
/// How quickly, each second, it closes on the leader.
const FOLLOW: f32 = 7.0;

/// Goes on the entity tagged [`SharedCamera::TAG`].
#[derive(Clone)]
pub struct SharedCamera {
    venue: Venue,
    rig: Rig,
    subject: Vec3,
    reach: f32,
    /// How long the round has gone on, as far as closing in goes.
    seconds: f32,
}

impl SharedCamera {
    pub const TAG: &str = "shared screen";

    pub fn add(scene: &mut Scene, venue: &Venue) -> Result {
        let (entity, venue) = (scene.create_entity(Self::TAG)?, venue.clone());
        scene.add_script(
            entity,
            Self { venue, rig: Rig::default(), subject: Vec3::ZERO, reach: 0.0, seconds: 0.0 },
        )
    }

    /// What a car must stay inside.
    pub fn frame(scene: &Scene) -> Result<View> {
        let (pose, lens) = (scene.pose(Self::TAG)?, lens(WIDE));
        Ok(View::new(pose.position, pose.rotation, lens.projection, WIDE, [lens.near, lens.far]))
    }

    /// The farthest on, of the cars that are still in the round.
    pub fn leader(scene: &Scene, cars: &[Entity]) -> Option<Entity> {
        let distance = |car: Entity| scene.get::<Progress>(car).map_or(f64::MIN, |it| it.distance);
        let left = cars.iter().copied().filter(|&car| !scene.has::<Out>(car));
        left.max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    fn follow(&mut self, ctx: &mut Context, dt: f32) -> Result {
        let Some(leader) = Self::leader(ctx.scene, &self.venue.cars) else { return Ok(()) };
        let (velocity, progress) =
            (ctx.scene.get::<CarState>(leader)?.velocity, ctx.scene.get::<Progress>(leader)?);
        let (road, location) = progress.route(&self.venue.course);
        let (along, speed) = (location.along, velocity.length());
        let gone = matches!(progress.trouble, Some((Trouble::Fell, _))) || progress.carried > 0.0;
        drop(progress);
        if !gone {
            // Aiming ahead makes up for following behind, and keeping near the road's middle shows both its sides.
            let subject = ctx.scene.pose(leader)?.position.lerp(road.point(along, 0.0), 0.3);
            let subject = subject + above(velocity / FOLLOW, 0.0);
            self.subject = self.subject.lerp(subject, closed(FOLLOW, dt));
        }
        self.rig.swing(self.rig.onward(road, along - 3.0, speed), dt);

        let closing = ((self.seconds - PATIENCE_SECONDS) / CLOSING_SECONDS).clamp(0.0, 1.0);
        let left = self.venue.cars.iter().filter(|&&car| !ctx.scene.has::<Out>(car));
        let behind = |&car: &Entity| {
            ctx.scene
                .pose(car)
                .map_or(0.0, |pose| (self.subject - pose.position).xz().dot(self.rig.heading))
        };
        let reach =
            (left.map(behind).fold(0.0, f32::max) + TAIL).min(REACH[0].lerp(REACH[1], closing));
        self.reach =
            self.reach.lerp(reach, closed(if reach > self.reach { FOLLOW } else { 1.5 }, dt));
        self.rig.focus = self.subject - above(self.rig.heading * self.reach, 0.0);
        let framing = Framing {
            pitch: PITCH,
            pitch_to_focus: PITCH + FIELD_OF_VIEW / 2.0,
            turn: 0.0,
            distance: DISTANCE,
            aspect: WIDE,
        };
        let (eye, rotation) =
            self.rig.pose(&framing, road, (!gone).then_some([along, speed.max(LEAST_SPEED)]), dt);
        ctx.transform()?.translate_to(eye).rotate_to(rotation);
        Ok(())
    }
}

impl Script for SharedCamera {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.follow(ctx, f32::INFINITY)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let Elimination { phase, .. } = *ctx.scene.get(Race::TAG)?;
        let waiting = Race::of(ctx.scene).map(|race| {
            let mut people = race.standings.iter().filter(|entrant| entrant.human).peekable();
            people.peek().is_some() && people.all(|entrant| ctx.scene.has::<Out>(entrant.car))
        })?;
        if phase == Phase::Racing && race_time(ctx.scene.tick()) > 0.0 {
            self.seconds += ctx.dt * if waiting { HURRY } else { 1.0 };
        } else {
            self.seconds *= 1.0 - closed(FOLLOW / 4.0, ctx.dt);
        }
        self.follow(ctx, ctx.dt)
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        if message.is::<Cut>() {
            self.seconds = 0.0;
            self.follow(ctx, f32::INFINITY)?;
            ctx.transform()?.teleport();
        }
        Ok(())
    }
}
