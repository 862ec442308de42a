//! What a driver must know now: the countdown, the keys, a new lap, and trouble.

use super::Pane;
use super::style::{ALARM, CREAM, GO, INK, Pen, SUN, clock, gap, ink_on, ordinal};
use crate::rules::{Entrant, Progress, Race, Trouble, race_time};
use crate::scripts::TimeTrial;
use compact_str::format_compact;
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;

const GO_SECONDS: f32 = 0.8;
const LAP_SECONDS: f32 = 2.0;
/// How long after the start the keys, and the marker over the player's car, stay up.
pub const HELP_SECONDS: f32 = 3.0;
/// A player who has gone nowhere for this long is shown the keys again.
const IDLE_SECONDS: f32 = 4.0;

pub fn draw(painter: &mut Painter, pane: &Pane, race: &Race) -> Result {
    let (scene, car) = (painter.scene, pane.view.car);
    let (progress, time) = (scene.get::<Progress>(car)?, race_time(scene.tick()));
    let Some((entrant, place)) = race.entrant(car) else { return Ok(()) };
    if entrant.finish.is_some() {
        let text = format_compact!("Finished {place}{}", ordinal(place));
        pane.pen(painter.canvas, vec2(0.5, 0.3)).banner(&text, Vec2::ZERO, 44.0, [INK, SUN]);
        return Ok(());
    }
    let idle = time < HELP_SECONDS || time - progress.last_advance.0 > IDLE_SECONDS;
    if idle && !pane.prompts.is_empty() {
        pane.pen(painter.canvas, vec2(0.5, 1.0)).keys(pane.prompts);
        marker(painter, pane, car, "YOU", SUN, 0)?;
    }

    let mut pen = pane.pen(painter.canvas, vec2(0.5, 0.0));
    let alarm = match progress.trouble {
        Some((Trouble::Fell, _)) => Some("Over the edge!"),
        Some((Trouble::MissedCheckpoint, _)) => Some("Missed a checkpoint"),
        Some((Trouble::Strayed, _)) => Some("Too far from the road"),
        Some((Trouble::Rescued, _)) => Some("Back to the road"),
        None => progress.is_going_the_wrong_way().then_some("Wrong way!"),
    };
    let split = scene.get::<TimeTrial>(Race::TAG).ok().and_then(|it| it.splits.last().copied());
    if let Some(alarm) = alarm {
        pen.banner(alarm, vec2(0.0, 190.0), 40.0, [CREAM, ALARM]);
    } else if let (Some(end), Some(last)) = (progress.lap_ends.last(), progress.lap_times().last())
        && time - end < LAP_SECONDS
    {
        let lap = progress.lap_ends.len() as u32 + 1;
        let text =
            if lap >= race.laps { "Final lap!".into() } else { format_compact!("Lap {lap}") };
        pen.banner(&text, vec2(0.0, 52.0), 36.0, [INK, SUN]);
        pen.banner(&clock(last), vec2(0.0, 104.0), 20.0, [CREAM, INK.alpha(0.8)]);
    }
    if let Some((at, behind)) = split.filter(|split| time - split.0 < LAP_SECONDS) {
        let (text, ink) = behind.map_or_else(|| (clock(at), CREAM), gap);
        pen.banner(
            &format_compact!("Split  {text}"),
            vec2(0.0, 146.0),
            24.0,
            [ink, INK.alpha(0.85)],
        );
    }
    Ok(())
}

/// A label that bobs over a car, raised by so many `tiers` to clear its neighbours'.
pub fn marker(
    painter: &mut Painter,
    pane: &Pane,
    car: Entity,
    text: &str,
    ground: Color,
    tiers: usize,
) -> Result {
    let above = painter.position(car)? + Vec3::Y * 0.45;
    if let Some(spot) = painter.view_of(pane.view.camera).and_then(|view| view.project(above)) {
        let lift = 3.0 * sin(7.0 * painter.time) - 14.0;
        let mut pen = pane.pen(painter.canvas, spot);
        pen.polygon([vec2(-9.0, lift - 13.0), vec2(9.0, lift - 13.0), vec2(0.0, lift)], ground);
        let rise = 27.0 * tiers as f32;
        pen.rectangle(vec2(-1.5, lift - 13.0 - rise), vec2(3.0, rise), 0.0, ground);
        pen.banner(text, vec2(0.0, lift - 24.0 - rise), 16.0, [ink_on(ground), ground]);
    }
    Ok(())
}

/// A driver's name, small and still, over their car.
pub fn name_tag(painter: &mut Painter, pane: &Pane, entrant: &Entrant) -> Result {
    let above = painter.position(entrant.car)? + Vec3::Y * 0.5;
    let spot = painter.view_of(pane.view.camera).and_then(|view| view.project(above));
    if let Some(spot) = spot.filter(|spot| *spot == spot.clamp(Vec2::ZERO, Vec2::ONE)) {
        let inks = [ink_on(entrant.color), entrant.color.alpha(0.9)];
        pane.pen(painter.canvas, spot).banner(&entrant.name, vec2(0.0, -16.0), 13.0, inks);
    }
    Ok(())
}

/// From the middle of the picture's top.
pub fn countdown(pen: &mut Pen, time: f32, track: Option<&str>) {
    if time >= GO_SECONDS {
        return;
    }
    let (centre, started) = (vec2(0.0, if track.is_some() { 186.0 } else { 96.0 }), time >= 0.0);
    if let Some(track) = track.filter(|_| !started) {
        pen.banner(track, vec2(0.0, 92.0), 28.0, [CREAM, INK.alpha(0.85)]);
    }
    // Each beat lands large and settles.
    let radius = 52.0 + 20.0 * (1.0 - (time - time.floor()) * 6.0).max(0.0);
    pen.disc(centre, radius + 6.0, CREAM);
    pen.disc(centre, radius, if started { GO } else { ALARM });
    let (text, size) =
        if started { ("GO!".into(), 46.0) } else { (format_compact!("{}", (-time).ceil()), 78.0) };
    pen.headline(&text, centre - Vec2::X * 2.0, size, CREAM, Align::Centre);
}
