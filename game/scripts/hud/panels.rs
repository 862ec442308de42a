//! The corners of one view: the car's place, its laps and its times.

use super::Pane;
use super::style::{CREAM, DIM, Pen, SUN, clock, gap, ordinal};
use crate::rules::{Entrant, Progress, Race, race_time};
use crate::scripts::TimeTrial;
use compact_str::{ToCompactString, format_compact};
use mm3d_engine::prelude::*;

pub fn draw(painter: &mut Painter, pane: &Pane, race: &Race) -> Result {
    let (scene, car) = (painter.scene, pane.view.car);
    let (progress, time) = (scene.get::<Progress>(car)?, race_time(scene.tick()).max(0.0));
    let Some((entrant, place)) = race.entrant(car) else { return Ok(()) };
    let mut pen = pane.pen(painter.canvas, Vec2::ZERO);
    match scene.get::<TimeTrial>(Race::TAG) {
        Ok(trial) if pane.alone => targets(&mut pen, &trial, progress.distance, time),
        _ if pane.alone => standings(&mut pen, race, car, place),
        _ => place_alone(&mut pen, entrant, place),
    }

    let rows = [
        ("Time", Some(entrant.finish.unwrap_or(time))),
        (
            "Lap",
            progress.lap_ends.last().filter(|_| entrant.finish.is_none()).map(|end| time - end),
        ),
        ("Last", progress.lap_times().last()),
        ("Best", progress.best_lap()),
    ];
    let rows = rows.into_iter().filter_map(|(name, seconds)| Some((name, seconds?)));
    let rows = rows.filter(|_| pane.alone);
    let (mut pen, count) = (pane.pen(painter.canvas, Vec2::X), rows.clone().count() as f32);
    pen.panel(vec2(-190.0, 18.0), vec2(172.0, 58.0 + 25.0 * count + 8.0 * count.min(1.0)));
    lap(&mut pen, race, &progress);
    for (row, (name, seconds)) in rows.enumerate() {
        let y = 87.0 + 25.0 * row as f32;
        pen.label(name, vec2(-174.0, y), 15.0, DIM, Align::Left);
        pen.label(&clock(seconds), vec2(-34.0, y), 19.0, CREAM, Align::Right);
    }
    Ok(())
}

/// From the top right corner.
pub fn lap(pen: &mut Pen, race: &Race, progress: &Progress) {
    let lap = (progress.lap_ends.len() as u32 + 1).min(race.laps);
    pen.label("LAP", vec2(-174.0, 53.0), 18.0, DIM, Align::Left);
    pen.headline(
        &format_compact!("{lap}/{}", race.laps),
        vec2(-35.0, 47.0),
        36.0,
        SUN,
        Align::Right,
    );
}

fn place_in_figures(pen: &mut Pen, place: usize, x: f32) {
    pen.headline(&place.to_compact_string(), vec2(x, 53.0), 62.0, SUN, Align::Right);
    pen.headline(ordinal(place), vec2(x + 6.0, 42.0), 28.0, SUN, Align::Left);
}

fn place_alone(pen: &mut Pen, entrant: &Entrant, place: usize) {
    pen.panel(vec2(18.0, 18.0), vec2(162.0, 72.0));
    pen.badge(entrant, vec2(52.0, 54.0), 20.0);
    place_in_figures(pen, place, 122.0);
}

fn standings(pen: &mut Pen, race: &Race, car: Entity, place: usize) {
    pen.panel(vec2(18.0, 18.0), vec2(186.0, 102.0));
    place_in_figures(pen, place, 74.0);
    pen.label(
        &format_compact!("of {}", race.standings.len()),
        vec2(190.0, 66.0),
        20.0,
        DIM,
        Align::Right,
    );
    for (index, entrant) in race.standings.iter().enumerate() {
        let centre = vec2(38.0 + 21.0 * index as f32, 100.0);
        if entrant.car == car {
            pen.disc(centre, 11.5, CREAM);
        }
        pen.badge(entrant, centre, 9.0);
    }
}

/// The times to beat, and the gap to the ghost.
fn targets(pen: &mut Pen, trial: &TimeTrial, distance: f64, time: f32) {
    pen.panel(vec2(18.0, 18.0), vec2(172.0, if trial.best.is_some() { 178.0 } else { 112.0 }));
    for (row, (medal, seconds)) in trial.targets.times().into_iter().enumerate() {
        let y = 42.0 + 31.0 * row as f32;
        pen.medal(medal, vec2(46.0, y - 2.0), 10.5);
        let ink = if time > seconds { DIM.alpha(0.45) } else { CREAM };
        pen.label(&clock(seconds), vec2(174.0, y), 19.0, ink, Align::Right);
    }
    let Some(best) = &trial.best else { return };
    pen.label("Ghost", vec2(34.0, 136.0), 15.0, DIM, Align::Left);
    pen.label(&clock(best.time()), vec2(174.0, 136.0), 19.0, CREAM, Align::Right);
    if let Some((text, ink)) = best.gap(distance, time).filter(|_| distance > 0.0).map(gap) {
        pen.headline(&text, vec2(174.0, 170.0), 30.0, ink, Align::Right);
    }
}
