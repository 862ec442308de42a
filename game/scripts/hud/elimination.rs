//! An elimination's lights or ladder, the edges of its screen, and who has won or lost a round.

use super::notices::{HELP_SECONDS, marker};
use super::style::{ALARM, CREAM, DIM, GO, INK, Pen, ink_on};
use super::{Pane, panels};
use crate::rules::{Elimination, Entrant, LADDER, Out, PerCar, Phase, Progress, Race, race_time};
use crate::scripts::{SharedCamera, WIDE, is_here, power_ups};
use compact_str::format_compact;
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::EntityOrTag;

const NEWS_SECONDS: f32 = 1.3;
const ROW: f32 = 30.0;

pub fn draw<'a>(
    painter: &mut Painter,
    race: &Race,
    round: &Elimination,
    panes: impl Iterator<Item = Pane<'a>>,
) -> Result {
    let (scene, time) = (painter.scene, race_time(painter.scene.tick()));
    let mut panes = panes.peekable();
    let Some(first) = panes.peek() else { return Ok(()) };
    if SharedCamera::TAG.seek(scene) == Some(first.view.camera) {
        shade_beyond_the_frame(painter.canvas);
    }
    let numbered = |number| race.standings.iter().find(|entrant| entrant.number == number);
    let entrants = (1..=race.standings.len()).filter_map(numbered);
    // What a round has just changed blinks.
    let blink = matches!(round.phase, Phase::Won(Some(_))) && sin(18.0 * painter.time) > 0.0;
    let shown = |entrant: &Entrant| {
        let gain = Elimination::gain(round.place(entrant.car), race.standings.len());
        entrant.points.saturating_add_signed(if blink { -gain } else { 0 }).min(LADDER)
    };
    match (numbered(1), numbered(2), numbered(3)) {
        (Some(left), Some(right), None) => {
            let mut pen = first.pen(painter.canvas, vec2(0.5, 0.0));
            lights(&mut pen, scene, [left, right], shown(left));
        }
        _ => {
            let mut pen = first.pen(painter.canvas, Vec2::ZERO);
            pen.panel(vec2(18.0, 18.0), vec2(196.0, 16.0 + ROW * race.standings.len() as f32));
            entrants.for_each(|entrant| rung(&mut pen, scene, entrant, shown(entrant)));
        }
    }

    let cars = race.standings.iter().filter_map(|entrant| scene.get::<Progress>(entrant.car).ok());
    if let Some(leader) = cars.max_by_key(|progress| progress.lap_ends.len()) {
        let mut pen = first.pen(painter.canvas, Vec2::X);
        pen.panel(vec2(-190.0, 18.0), vec2(172.0, 58.0));
        panels::lap(&mut pen, race, &leader);
    }
    news(&mut first.pen(painter.canvas, vec2(0.5, 0.0)), race, round, time);

    let people = race.standings.iter().filter(|entrant| is_here(scene, entrant)).count();
    let starting = round.phase == Phase::Held || time - round.since < HELP_SECONDS / 2.0;
    let mut keys: PerCar<(&str, &str)> = PerCar::new();
    for pane in panes.filter(|pane| starting && !pane.prompts.is_empty()) {
        let Some((entrant, _)) = race.entrant(pane.view.car) else { continue };
        if !scene.has::<Out>(entrant.car) {
            let (name, tiers) = if people == 1 {
                ("YOU", 0)
            } else {
                (&*pane.prompts[0].0, (entrant.number - 1) % 3)
            };
            marker(painter, &pane, entrant.car, name, entrant.color, tiers)?;
        }
        let wanted = |action| action == "fire" || (action == "drive" && people == 1);
        for (key, action) in pane.prompts.iter().filter(|prompt| wanted(prompt.1)) {
            keys.extend(Some((key.as_str(), *action)).filter(|prompt| !keys.contains(prompt)));
        }
    }
    if round.round == 1 && !keys.is_empty() {
        let zoom = crate::scripts::settings_of(scene).interface_size.zoom(false);
        Pen::within(painter.canvas, super::WHOLE, vec2(0.5, 1.0), zoom).keys(&keys);
    }
    Ok(())
}

/// A window of another shape shows more than the screen that the rules go by.
fn shade_beyond_the_frame(canvas: &mut Canvas) {
    let size = canvas.size();
    let bar = (size - vec2(size.y * WIDE, size.x / WIDE)) / 2.0;
    let extent = if bar.x > 0.0 { vec2(bar.x, size.y) } else { vec2(size.x, bar.y) };
    for corner in [Vec2::ZERO, size - extent].into_iter().filter(|_| bar.max_element() >= 1.0) {
        canvas.rectangle(corner, extent, 0.0, INK.alpha(0.75));
    }
}

/// One bar that two cars share, of which the left one has `lit`.
fn lights(pen: &mut Pen, scene: &Scene, cars: [&Entrant; 2], lit: u8) {
    pen.panel(vec2(-216.0, 14.0), vec2(432.0, 52.0));
    for (entrant, side) in cars.into_iter().zip([-1.0, 1.0]) {
        pen.badge(entrant, vec2(184.0 * side, 40.0), 18.0);
        power_ups::draw_held(pen, scene, entrant.car, vec2(250.0 * side, 40.0), 26.0);
    }
    for light in 0..LADDER {
        // The gap shows where one car's lights end, to those who cannot tell the colours apart.
        let (owner, gap) = if light < lit { (cars[0], -6.0) } else { (cars[1], 6.0) };
        let centre = vec2(36.0 * (f32::from(light) - 3.5) + gap, 40.0);
        pen.disc(centre, 14.5, CREAM.alpha(0.5));
        pen.disc(centre, 13.0, owner.color);
        pen.disc(centre - 4.0, 3.5, Color::WHITE.alpha(0.6));
    }
}

fn rung(pen: &mut Pen, scene: &Scene, entrant: &Entrant, points: u8) {
    let y = 11.0 + ROW * entrant.number as f32;
    if is_here(scene, entrant) {
        pen.pill(vec2(24.0, y - 14.0), vec2(184.0, 28.0), CREAM.alpha(0.22));
        power_ups::draw_held(pen, scene, entrant.car, vec2(233.0, y), 14.5);
    }
    let out = scene.has::<Out>(entrant.car);
    pen.roundel(entrant.number, entrant.color.mix(INK, 0.7 * f32::from(out)), vec2(40.0, y), 11.0);
    for step in 0..LADDER {
        let lit = entrant.color.mix(CREAM, 0.15).alpha(if out { 0.4 } else { 1.0 });
        let ink = if step < points { lit } else { DIM.alpha(0.16) };
        pen.rectangle(vec2(60.0 + 17.5 * f32::from(step), y - 7.0), vec2(14.0, 14.0), 4.0, ink);
    }
}

fn news(pen: &mut Pen, race: &Race, round: &Elimination, time: f32) {
    let (centre, entrant) = (vec2(0.0, 150.0), |car| race.entrant(car).map(|found| found.0));
    match round.phase {
        Phase::Won(winner) => match winner.and_then(entrant) {
            Some(winner) => {
                let text = format_compact!("{} wins the round", winner.name);
                pen.banner(&text, centre, 38.0, [ink_on(winner.color), winner.color]);
            }
            None => pen.banner("Level after the last lap!", centre, 38.0, [CREAM, ALARM]),
        },
        Phase::Held if round.tied.is_empty() => {
            pen.banner(
                &format_compact!("Round {}", round.round),
                centre,
                38.0,
                [CREAM, INK.alpha(0.85)],
            );
        }
        Phase::Held => pen.banner("Deciding round", centre, 38.0, [CREAM, ALARM]),
        Phase::Racing if round.round > 1 && time - round.since < 0.6 => {
            pen.banner("GO!", centre, 44.0, [CREAM, GO]);
        }
        Phase::Racing => {
            let latest = round.out.iter().rev().filter(|out| time - out.1 < NEWS_SECONDS).take(3);
            for (loser, row) in latest.filter_map(|out| entrant(out.0)).zip(0u8..) {
                let (text, y) =
                    (format_compact!("{} is out", loser.name), 100.0 + 38.0 * f32::from(row));
                pen.banner(&text, vec2(0.0, y), 20.0, [ink_on(loser.color), loser.color]);
            }
        }
    }
}
