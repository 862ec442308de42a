//! What a car leaves behind: marks on the table, and dust or spray in the air. Neither affects the race.

use super::WHEELS;
use crate::controls::Command;
use crate::rules::{CarState, Surface, above};
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::collections::VecDeque;

const MARK_SECONDS: f32 = 5.0;
const MARK_WIDTH: f32 = 0.1;
/// How far a car goes from one point of its marks to the next.
const MARK_STRIDE: f32 = 0.55;
/// Above the road and anything spilt on it.
const MARK_HEIGHT: f32 = 0.075;
/// How long tyres go on printing what they drove through.
const STAIN_SECONDS: f32 = 0.7;
const PUFF_SECONDS: f32 = 0.5;

/// How hard the tyres are scrubbing, from 0 to 1.
fn scrub(car: &CarState, command: Command) -> f32 {
    let locked = command.throttle() < -0.9 && car.forward_speed() > 3.0;
    smoothstep(2.2, 5.5, car.sideways_speed().abs()).max(0.6 * f32::from(locked))
}

fn rear_wheels(car: &CarState, place: Vec2) -> [Vec2; 2] {
    [WHEELS[2], WHEELS[3]].map(|wheel| place + car.heading.perp() * wheel.x - car.heading * wheel.y)
}

fn stain(surface: Surface) -> Option<Color> {
    match surface {
        Surface::Road | Surface::Crumbs => None,
        Surface::Milk => Some(Color::hex(0xfffdf6)),
        Surface::Butter => Some(Color::hex(0xffe27a)),
        Surface::Jam => Some(Color::hex(0xb3122e)),
    }
}

/// Where the rear tyres were, each as its left and right edge, and what they were leaving.
type Tread = ([[Vec2; 2]; 2], Color);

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
            _ if car.surface.is_none() || ctx.pose()?.position.y > 0.35 => Color::BLACK.alpha(0.0),
            Some((color, when)) if now - when < STAIN_SECONDS => {
                color.alpha(0.85 * (1.0 - (now - when) / STAIN_SECONDS))
            }
            _ => Color::hex(0x24140c).alpha(0.42 * scrub(&car, *ctx.get()?)),
        };
        let across = car.velocity.normalize_or(car.heading).perp() * MARK_WIDTH / 2.0;
        let tyres = rear_wheels(&car, car.place).map(|wheel| [wheel - across, wheel + across]);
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
                ctx.get_mut::<DecalsComponent>()?
                    .stamp(corners.map(|(place, color)| (above(place, MARK_HEIGHT), color)), now);
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Puff {
    from: Vec3,
    velocity: Vec3,
    /// At its birth and at its end.
    size: [f32; 2],
    /// Drops fall; smoke does not.
    gravity: f32,
    color: Color,
    born: f32,
}

/// Throws up tyre smoke, flour from beside the road, and drops of whatever is spilt.
#[derive(Clone)]
pub struct Spray {
    dot: Texture,
    puffs: VecDeque<Puff>,
}

impl Spray {
    pub fn new(dot: &Texture) -> Self {
        Self { dot: dot.clone(), puffs: VecDeque::new() }
    }
}

impl Script for Spray {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (car, now, tick) = (*ctx.get::<CarState>()?, ctx.scene.time(), ctx.scene.tick() as i32);
        self.puffs.pop_front_if(|puff| now - puff.born > PUFF_SECONDS);
        let Some(surface) = car.surface.filter(|_| car.velocity.length() > 2.0) else {
            return Ok(());
        };
        let (color, size, gravity, every) = match stain(surface) {
            Some(color) => (color, [0.26, 0.16], 16.0, 1),
            None if surface == Surface::Crumbs => {
                (Color::hex(0xfbf0dc).alpha(0.6), [0.3, 1.0], 0.0, 2)
            }
            None => {
                (Color::hex(0xfff6ea).alpha(0.45 * scrub(&car, *ctx.get()?)), [0.25, 0.85], 0.0, 2)
            }
        };
        if color.a > 20 && tick % every == 0 {
            let chance = |which| Noise(ctx.entity.id()).cell(tick, which) - 0.5;
            let wheel = rear_wheels(&car, car.place)[(tick / every % 2) as usize];
            let thrown = car.velocity * 0.22 + vec2(chance(0), chance(1)) * (1.4 + 0.2 * gravity);
            let velocity = above(thrown, 0.9 + 0.17 * gravity + chance(2));
            let from = above(wheel, ctx.pose()?.position.y - 0.08);
            self.puffs.push_back(Puff { from, velocity, size, gravity, color, born: now });
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        for puff in &self.puffs {
            let age = (painter.time - puff.born).max(0.0);
            let used = (age / PUFF_SECONDS).min(1.0);
            let centre =
                puff.from + puff.velocity * age - Vec3::Y * (puff.gravity * age * age / 2.0);
            let color = puff.color * Color::WHITE.alpha(1.0 - used * used);
            painter.effects.sprite(
                Some(&self.dot),
                centre,
                puff.size[0].lerp(puff.size[1], used.sqrt()),
                color,
            );
        }
        Ok(())
    }
}
