//! A leather-rimmed pocket, and a chrome plughole in its whirl of water.

use super::{MARK, add_glossy, add_mark, disc, particles};
use crate::rules::{Course, Hole};
use crate::scripts::hazards::Swallowing;
use crate::scripts::sounds::{Cue, Hum};
use crate::world::add_still;
use crate::world::looks::Look;
use crate::world::modelling::{Modelling, turned};
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::{atan2, sin, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::sync::Arc;

/// Arms of foam that wind inward, on water that deepens towards the middle.
static WHIRL: SharedTexture = SharedTexture::new(|| {
    Texture::new(|| {
        paint(192, 192, |at| {
            let away = 2.0 * at - 1.0;
            let (out, ragged) = (away.length(), Noise(5).fractal(at, [10, 10], 2));
            let arms = sin(4.0 * atan2(away.y, away.x) + 24.0 * out.sqrt() + 2.0 * ragged);
            let foam = smoothstep(0.45, 0.95, arms) * (0.55 + 0.6 * ragged);
            let water = Color::hex(0x0c4c84).mix(Color::hex(0x48b0dc), 1.3 * out);
            water
                .mix(Color::WHITE, foam)
                .alpha(smoothstep(1.0, 0.6, out) * (0.72 + 0.28 * foam).min(1.0))
        })
    })
});

pub fn add(scene: &mut Scene, hole: Hole, course: &Arc<Course>, look: &Look) -> Result {
    let (entity, radius) = (scene.create_entity("")?, hole.radius);
    scene.transform(entity)?.translate_to(hole.at);
    let depths = [(0.0, 0x020204), (0.6, 0x07060a), (0.85, 0x1c1618), (1.0, 0x3c2e2a)];
    let dark = disc(TAU, &depths.map(|(share, color)| (share * radius, Color::hex(color))));
    add_still(scene, entity, &dark.at(0.0, 0.01, 0.0), Material::unlit(Color::WHITE))?;

    let (rim, water, burst) = if hole.whirl > 0.0 {
        let pool = disc(TAU, &[(radius, Color::WHITE), (hole.whirl, Color::WHITE)]);
        scene.insert(entity, particles::spread(particles::BUBBLES, 0.45 * hole.whirl)?)?;
        scene.insert(entity, Hum(Cue::Whirl, 1.0))?;
        (
            plughole(radius),
            Some(add_mark(scene, entity, &pool, Some(WHIRL.get()))?),
            particles::SPLASH,
        )
    } else {
        (leather(radius), None, particles::THUMP)
    };
    add_glossy(scene, entity, &rim, look)?;
    let burst = particles::prepared(scene, burst)?;
    scene.add_script(entity, Swallowing::new(course, hole, water, burst))
}

fn leather(radius: f32) -> Mesh {
    let brass: &[[f32; 2]] = &[[radius + 0.5, 0.0], [radius + 0.44, 0.11], [radius + 0.3, 0.12]];
    let hide: &[[f32; 2]] = &[[radius + 0.16, 0.18], [radius - 0.02, MARK]];
    turned(24, &[(0xe0b050, brass), (0x6c3a1c, hide)])
}

fn plughole(radius: f32) -> Mesh {
    const CHROME: u32 = 0xe4eaf0;
    let flange = turned(
        20,
        &[
            (CHROME, &[[radius + 0.55, MARK], [radius + 0.35, 0.15], [radius + 0.1, 0.14]]),
            (0x8894a4, &[[radius - 0.05, MARK]]),
        ],
    );
    let bar = |turn| {
        Mesh::plane(vec2(2.0 * radius, 0.16))
            .colored(Color::hex(0x9ca8b8))
            .tilted(0.0, turn, 0.0)
            .at(0.0, 0.09, 0.0)
    };
    Mesh::merge([flange, bar(0.0), bar(60.0), bar(120.0)])
}
