//! The fireworks that the chequered flag sets off.

use crate::rules::Classic;
use mm3d_engine::assets::Noise;
use mm3d_engine::math::exp;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::sync::Arc;

const SPARKS: usize = 2000;
const SHELLS: usize = 10;
/// From one shell's burst to the next.
const STAGGER: f32 = 0.13;
const SPARK_SECONDS: f32 = 1.9;
/// How far a spark flies, how quickly the air stops it, and how hard it falls.
const REACH: f32 = 3.4;
const DRAG: f32 = 2.6;
const GRAVITY: f32 = 1.1;
const COLORS: [u32; 5] = [0xff3c50, 0xffc81e, 0x32e66e, 0x3c8cff, 0xff50e6];

/// Each spark's place follows from the time alone, so there is nothing to step or to keep in a snapshot.
#[derive(Clone)]
pub struct Fireworks {
    dot: Texture,
    /// Where each shell bursts, and the way that each of its sparks flies.
    shells: Arc<[(Vec3, Vec<Vec3>)]>,
}

impl Fireworks {
    /// They burst in the air along the road from `from` to `to`.
    pub fn new(dot: &Texture, from: Vec3, to: Vec3) -> Self {
        let shell = |index: usize| {
            let chance = |spark: usize, which: i32| Noise(index as u32).cell(spark as i32, which);
            let stray = vec3(0.0, 3.0 + 2.5 * chance(0, 3), 13.0 * (chance(0, 4) - 0.5));
            let way = |spark: usize| {
                let rise = 2.0 * chance(spark, 0) - 1.0;
                (Vec2::from_angle(TAU * chance(spark, 1)) * (1.0 - rise * rise).sqrt()).extend(rise)
                    * (0.7 + 0.3 * chance(spark, 2))
            };
            (
                from.lerp(to, index as f32 / SHELLS as f32) + stray,
                (0..SPARKS / SHELLS).map(way).collect(),
            )
        };
        Self { dot: dot.clone(), shells: (0..SHELLS).map(shell).collect() }
    }

    /// Each spark that is alight `seconds` after the flag: where it is, and its colour.
    pub fn sparks(&self, seconds: f32) -> impl Iterator<Item = (Vec3, Color)> {
        self.shells.iter().enumerate().flat_map(move |(index, (centre, ways))| {
            let age = seconds - STAGGER * index as f32;
            let (flown, used) = (REACH * (1.0 - exp(-DRAG * age)), age / SPARK_SECONDS);
            let color = Color::WHITE
                .mix(Color::hex(COLORS[index % COLORS.len()]), 8.0 * used)
                .alpha(1.0 - used.powi(4));
            let middle = *centre - Vec3::Y * GRAVITY * age * age / 2.0;
            ways.iter()
                .filter(move |_| (0.0..1.0).contains(&used))
                .map(move |way| (middle + *way * flown, color))
        })
    }
}

impl Script for Fireworks {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let Some(lit) = painter.scene.get::<Classic>(painter.entity)?.flag_passed else {
            return Ok(());
        };
        for (place, color) in self.sparks(painter.time - lit) {
            // One that drifts up to the camera shrinks, so that it never fills the picture.
            let size = (0.02 * place.distance(painter.view.eye)).min(0.24);
            painter.effects.sprite(Some(&self.dot), place, size, color);
        }
        Ok(())
    }
}
