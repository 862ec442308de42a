//! Hearts, the score, the keys, the mirror's frame, and the notices.

use super::Switches;
use crate::rules::Classic;
use crate::scripts::hud::style::{ALARM, CREAM, DIM, INK, Pen, SUN, WHOLE, touch_zoom};
use mm3d_engine::prelude::*;
use std::f32::consts::{PI, TAU};

/// The rear-view mirror's part of the picture.
pub const MIRROR_VIEWPORT: [Vec2; 2] = [vec2(0.35, 0.03), vec2(0.65, 0.21)];
const OUCH_SECONDS: f32 = 1.3;

/// The mirror's shape, from -1 to 1 each way: rounded, and a little narrower at the bottom.
pub fn mirror_outline() -> impl Iterator<Item = Vec2> {
    (0..48).map(|step| {
        let round = Vec2::from_angle(TAU * step as f32 / 48.0)
            .map(|along| along.abs().sqrt().copysign(along));
        round * vec2(0.94 - 0.05 * round.y, 0.98)
    })
}

/// Goes on the entity that has the [`Classic`] and the [`Switches`].
#[derive(Clone)]
pub struct ClassicHud;

fn heart(pen: &mut Pen, centre: Vec2, color: Color) {
    for side in [-1.0, 1.0] {
        let lobe = (0..=10)
            .map(|step| vec2(6.2, -4.0) + Vec2::from_angle(PI * (1.1 + 0.115 * step as f32)) * 7.2);
        let half = lobe.chain([vec2(-0.5, 12.5)]);
        pen.polygon(half.map(|point| centre + point * vec2(side, 1.0)), color);
    }
}

fn key_list(pen: &mut Pen, switches: &Switches) {
    let rows = [
        ("Q A O P", "drive", false),
        ("1 2 3", "cameras", false),
        ("N", "daylight", switches.daylight),
        ("C", "candles", switches.candles),
        ("H", "headlights", switches.headlights),
        ("F", "fog", switches.fog),
        ("B", "bumps", switches.bumps),
        ("M", "mirror", switches.mirror),
        ("S", "pause", false),
        ("R", "restart", false),
    ];
    let width = |text: &str| Font::Bold.width(text, 15.0);
    let total: f32 = rows.iter().map(|(key, action, _)| width(key) + width(action) + 27.0).sum();
    let mut x = -total / 2.0 + 10.0;
    pen.pill(vec2(x - 18.0, -44.0), vec2(total + 16.0, 30.0), INK.alpha(0.8));
    for (key, action, on) in rows {
        pen.label(key, vec2(x, -29.0), 15.0, SUN, Align::Left);
        pen.label(action, vec2(x + width(key) + 7.0, -29.0), 15.0, CREAM, Align::Left);
        if on {
            pen.rectangle(vec2(x, -20.0), vec2(width(key) + width(action) + 7.0, 2.5), 1.0, SUN);
        }
        x += width(key) + width(action) + 27.0;
    }
}

impl Script for ClassicHud {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let (scene, canvas) = (painter.scene, &mut *painter.canvas);
        let (game, switches) = (Classic::of(scene)?, scene.script::<Switches>(painter.entity)?);
        if switches.mirror {
            let ([low, high], size) = (MIRROR_VIEWPORT, canvas.size());
            let rim = || {
                mirror_outline().map(move |point| (low + (high - low) * (point + 1.0) / 2.0) * size)
            };
            canvas.outline(rim(), size.y / 80.0, INK);
            canvas.outline(rim(), size.y / 360.0, DIM);
        }

        let zoom = touch_zoom(canvas);
        let mut pen = Pen::within(canvas, WHOLE, Vec2::ZERO, zoom);
        pen.panel(vec2(18.0, 18.0), vec2(186.0, 50.0));
        for life in 0..Classic::LIVES {
            heart(
                &mut pen,
                vec2(45.0 + 33.0 * f32::from(life), 43.0),
                if life < game.lives { ALARM } else { Color::hex(0x5c5262) },
            );
        }
        let mut pen = Pen::within(canvas, WHOLE, Vec2::X, zoom);
        pen.panel(vec2(-218.0, 18.0), vec2(200.0, 50.0));
        pen.label("SCORE", vec2(-202.0, 44.0), 15.0, DIM, Align::Left);
        pen.headline(&game.score.to_string(), vec2(-35.0, 43.0), 32.0, SUN, Align::Right);
        let touch = canvas.is_touch();
        if !touch {
            key_list(&mut Pen::at(canvas, vec2(0.5, 1.0)), switches);
        }
        let [restart, pause] = if touch { ["Restart", "Pause"] } else { ["R", "S"] };

        let mut pen = Pen::within(canvas, WHOLE, vec2(0.5, 0.4), zoom);
        let notice = match game {
            _ if game.is_over() => {
                Some(("Game over", format!("Score {}. Press {restart} to play again", game.score)))
            }
            _ => scene.is_paused().then(|| ("Paused", format!("Press {pause} to go on"))),
        };
        if let Some((title, advice)) = notice {
            pen.panel(vec2(-230.0, -70.0), vec2(460.0, 140.0));
            pen.headline(title, vec2(0.0, -18.0), 58.0, SUN, Align::Centre);
            pen.label(&advice, vec2(0.0, 38.0), 21.0, CREAM, Align::Centre);
        } else if game.life_lost.is_some_and(|when| scene.time() - when < OUCH_SECONDS) {
            pen.banner("Squashed!", Vec2::ZERO, 40.0, [CREAM, ALARM]);
        }
        Ok(())
    }
}
