//! From a pool's particles to the sprites of one picture.

use super::rules::Slot;
use super::{Effect, Particles};
use crate::assets::Color;
use crate::frame::{Effects, Sprite, SpriteStyle};
use glam::{Vec3, Vec4, uvec2};
use std::f32::consts::TAU;

/// A life is cut into this many shades.
const SHADES: usize = 128;
/// A trail is made of this many sprites.
const TRAIL_PIECES: usize = 5;

/// The value `share` of the way along evenly spaced stops.
#[inline]
fn along<T: Copy, V>(stops: &[T], share: f32, mix: impl Fn(T, T, f32) -> V) -> V {
    let place = share * (stops.len() - 1) as f32;
    let index = (place as usize).min(stops.len() - 1);
    mix(stops[index], stops[(index + 1).min(stops.len() - 1)], place - index as f32)
}

impl Effect {
    pub(crate) fn style(&self) -> SpriteStyle<'_> {
        let sheet = uvec2(self.sheet_columns, self.sheet_rows);
        SpriteStyle { texture: Some(&self.sprite), sheet, additive: self.additive }
    }

    /// A particle's tint when it has used `share` of its life, with its fading.
    pub fn color_at(&self, share: f32) -> Color {
        let color = along(&self.color, share, |a, b, amount| Vec4::from(a).lerp(b.into(), amount));
        color.with_w(color.w * if self.alpha_fade { 1.0 - share } else { 1.0 }).into()
    }

    /// A particle's side in pixels when it has used `share` of its life.
    #[inline]
    pub fn size_at(&self, share: f32) -> f32 {
        along(&self.size, share, |a, b, amount| a + (b - a) * amount)
    }
}

impl Particles {
    /// Adds them to a picture as they were `ago` seconds before now, which may be between two steps.
    pub fn draw(&self, effects: &mut Effects, ago: f32) {
        let (effect, now) = (&*self.rules.effect, self.clock - f64::from(ago));
        let style = effect.style();
        // Working out every shade costs more than it saves for a handful.
        let shade = |index: usize| effect.color_at((index as f32 + 0.5) / SHADES as f32);
        let shades: Option<[Color; SHADES]> =
            (self.len() > SHADES).then(|| std::array::from_fn(shade));
        let color = |share: f32| {
            let index = ((share * SHADES as f32) as usize).min(SHADES - 1);
            shades.as_ref().map_or_else(|| shade(index), |shades| shades[index])
        };
        let born = self.living().filter(|slot| slot.born <= now).map(|slot| {
            let age = (now - slot.born) as f32;
            (slot, age, self.sprite(slot, age, color))
        });
        if effect.trail_ms == 0.0 {
            effects.particles(style, born.map(|(.., sprite)| sprite));
        } else {
            effects.particles(
                style,
                born.flat_map(|(slot, age, head)| self.trail(slot, age, head).chain([head])),
            );
        }
    }

    #[inline(always)]
    fn sprite(&self, slot: &Slot, age: f32, color: impl Fn(f32) -> Color) -> Sprite {
        let (effect, motion) = (&*self.rules.effect, self.rules.motion(slot, age));
        let share = (age / self.rules.lifetime(slot)).min(1.0);
        let [size_lot, lot] = slot.lots.map(|lot| f32::from(lot) / 256.0);
        let size =
            effect.size_at(share) * (1.0 - effect.size_variation * size_lot) * self.rules.unit;
        let color = if slot.tint == Color::WHITE { color(share) } else { color(share) * slot.tint };
        let mut sprite = Sprite::new(motion.position, size, color);
        if effect.stretch_ms > 0.0 {
            sprite.tail =
                motion.velocity * -(effect.stretch_ms / 1e3).min(age - slot.launched).max(0.0);
        }
        if effect.spin > 0.0 {
            // One lot serves for both, by its coarse and its fine digits.
            sprite.turn =
                TAU * (16.0 * lot).fract() + (2.0 * lot - 1.0) * effect.spin.to_radians() * age;
        }
        let frames = effect.sheet_columns * effect.sheet_rows;
        if frames > 1 {
            let place = if effect.sheet_loops == 0.0 {
                lot
            } else {
                share.min(0.9999) * effect.sheet_loops
            };
            sprite.frame = ((place * frames as f32) as u32 % frames) as f32;
        }
        sprite
    }

    /// Stretched sprites back along its path, from the tip. Each overlaps the next by half, so their soft ends add up evenly.
    fn trail(&self, slot: &Slot, age: f32, head: Sprite) -> impl Iterator<Item = Sprite> {
        let seconds = (self.rules.effect.trail_ms / 1e3).min(age - slot.launched).max(0.0);
        let path: [Vec3; TRAIL_PIECES + 2] = std::array::from_fn(|back| {
            self.rules
                .motion(slot, age - seconds * back as f32 / (TRAIL_PIECES + 1) as f32)
                .position
        });
        (0..TRAIL_PIECES).rev().map(move |back| {
            let left = 1.0 - back as f32 / TRAIL_PIECES as f32;
            Sprite {
                centre: path[back],
                tail: path[back + 2] - path[back],
                size: head.size * (0.3 + 0.45 * left),
                color: Color { a: (f32::from(head.color.a) * 0.75 * left) as u8, ..head.color },
                ..head
            }
        })
    }
}
