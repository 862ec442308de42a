//! The marks that a car leaves on the ground. They do not affect the race.

use super::{CAR_RADIUS, WHEELS};
use crate::controls::Command;
use crate::rules::{CarState, Surface, above};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

const MARK_SECONDS: f32 = 5.0;
const MARK_WIDTH: f32 = 0.1;
/// How far a car goes from one point of its marks to the next.
const MARK_STRIDE: f32 = 0.55;
/// Above the car's shadow, which is above the road and anything spilt on it.
const MARK_LIFT: f32 = 0.005;
/// How long tyres go on printing what they drove through.
const STAIN_SECONDS: f32 = 0.7;

/// How hard the tyres are scrubbing, from 0 to 1.
pub fn scrub(car: &CarState, command: Command) -> f32 {
    let locked = command.throttle() < -0.9 && car.forward_speed() > 3.0;
    smoothstep(1.5, 4.8, car.sideways_speed().abs()).max(0.6 * f32::from(locked))
}

fn rear_wheels(car: &CarState, place: Vec2) -> [Vec2; 2] {
    [WHEELS[2], WHEELS[3]].map(|wheel| place + car.heading.perp() * wheel.x - car.heading * wheel.y)
}

pub fn stain(surface: Surface) -> Option<Color> {
    match surface {
        Surface::Road | Surface::Crumbs | Surface::Shavings | Surface::Felt => None,
        Surface::Milk | Surface::Glue | Surface::Foam => Some(0xfffdf6),
        Surface::Shallows => Some(0xe8faff),
        Surface::Butter => Some(0xffe27a),
        Surface::Jam => Some(0xb3122e),
        Surface::Ink => Some(0x1c2f9c),
        Surface::Chalk => Some(0x7cc0f4),
        Surface::Cola => Some(0x4a1c0c),
        Surface::Oil => Some(0x18141c),
        Surface::Paint => Some(0xe8402c),
        Surface::Sawdust | Surface::Sand => Some(0xf0d49a),
        Surface::Grass => Some(0x4c7c28),
        Surface::Mud => Some(0x4c2f18),
        Surface::Water => Some(0x5c8cac),
        Surface::Soap => Some(0xffa8d0),
    }
    .map(Color::hex)
}

/// Where the rear tyres were, each as its left and right edge, and what they were leaving.
type Tread = ([[Vec3; 2]; 2], Color);

/// Draws the rear tyres' tracks: rubber in a slide, and whatever they have just driven through.
#[derive(Clone, Default)]
pub struct SkidMarks {
    last: Option<Tread>,
    /// What is on the tyres, and when they last picked it up.
    stained: Option<(Color, f32)>,
}

impl Script for SkidMarks {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.insert(ctx.entity, DecalsComponent::new(MARK_SECONDS))
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (car, now) = (*ctx.get::<CarState>()?, ctx.scene.time());
        self.stained = car.surface.and_then(stain).map(|color| (color, now)).or(self.stained);
        let color = match self.stained {
            _ if car.surface.is_none() => Color::BLACK.alpha(0.0),
            Some((color, when)) if now - when < STAIN_SECONDS => {
                color.alpha(0.85 * (1.0 - (now - when) / STAIN_SECONDS))
            }
            _ => Color::hex(0x24140c).alpha(0.42 * scrub(&car, *ctx.get()?)),
        };
        let across = car.velocity.normalize_or(car.heading).perp() * MARK_WIDTH / 2.0;
        // Its shadow lies on whatever it is driving over.
        let BlobShadowComponent { ground, normal, .. } = *ctx.get()?;
        let ground =
            if car.surface.is_some() { ground } else { ctx.pose()?.position.y - CAR_RADIUS };
        let lying = |place: Vec2| {
            let rise = normal.xz().dot(car.place - place) / normal.y.max(0.5);
            above(place, ground + rise + MARK_LIFT)
        };
        let tyres =
            rear_wheels(&car, car.place).map(|wheel| [wheel - across, wheel + across].map(lying));
        let (before, faded) = *self.last.get_or_insert((tyres, color));
        let gone = before[0][0].distance(tyres[0][0]);
        if gone < MARK_STRIDE {
            return Ok(());
        }
        self.last = Some((tyres, color));
        // A car that has been put back is not joined to where it was.
        if gone < 2.0 * MARK_STRIDE && color.a.max(faded.a) > 0 {
            for (from, to) in before.into_iter().zip(tyres) {
                let corners = [(from[0], faded), (from[1], faded), (to[1], color), (to[0], color)];
                ctx.get_mut::<DecalsComponent>()?.stamp(corners, now);
            }
        }
        Ok(())
    }
}
