//! What the player must know now: the countdown, a new lap, and trouble.

use super::style::{ALARM, CREAM, GO, INK, Pen, SUN, clock};
use crate::rules::{Progress, Race, Trouble, race_time};
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;

const GO_SECONDS: f32 = 0.8;
const LAP_SECONDS: f32 = 2.0;
/// How long after the start the keys, and the marker over the player's car, stay up.
const HELP_SECONDS: f32 = 3.0;
/// A player who has gone nowhere for this long is shown the keys again.
const IDLE_SECONDS: f32 = 4.0;

pub fn draw(
    painter: &mut Painter,
    race: &Race,
    progress: &Progress,
    car: Entity,
    track: &str,
) -> Result {
    let time = race_time(painter.scene.tick());
    let human = race.standings.iter().any(|entrant| entrant.car == car && entrant.human);
    if human && (time < HELP_SECONDS || time - progress.last_advance.0 > IDLE_SECONDS) {
        Pen::at(painter.canvas, vec2(0.5, 1.0)).driving_keys();
        if let Some(spot) = painter.view.project(painter.position(car)? + Vec3::Y * 0.45) {
            let (mut pen, lift) =
                (Pen::at(painter.canvas, spot), 3.0 * sin(7.0 * painter.time) - 14.0);
            pen.polygon([vec2(-9.0, lift - 13.0), vec2(9.0, lift - 13.0), vec2(0.0, lift)], SUN);
            pen.banner("YOU", vec2(0.0, lift - 24.0), 16.0, [INK, SUN]);
        }
    }

    let mut pen = Pen::at(painter.canvas, vec2(0.5, 0.0));
    let alarm = match progress.trouble {
        Some((Trouble::Fell, _)) => Some("Over the edge!"),
        Some((Trouble::MissedCheckpoint, _)) => Some("Missed a checkpoint"),
        Some((Trouble::Strayed, _)) => Some("Too far from the road"),
        Some((Trouble::Rescued, _)) => Some("Back to the road"),
        None => progress.is_going_the_wrong_way().then_some("Wrong way!"),
    };
    if time < GO_SECONDS {
        countdown(&mut pen, time, track);
    } else if let Some(alarm) = alarm {
        pen.banner(alarm, vec2(0.0, 190.0), 40.0, [CREAM, ALARM]);
    } else if let (Some(end), Some(last)) = (progress.lap_ends.last(), progress.lap_times().last())
        && time - end < LAP_SECONDS
    {
        let lap = progress.lap_ends.len() as u32 + 1;
        let text = if lap >= race.laps { "Final lap!".to_owned() } else { format!("Lap {lap}") };
        pen.banner(&text, vec2(0.0, 52.0), 36.0, [INK, SUN]);
        pen.banner(&clock(last), vec2(0.0, 104.0), 20.0, [CREAM, INK.alpha(0.8)]);
    }
    Ok(())
}

fn countdown(pen: &mut Pen, time: f32, track: &str) {
    let (centre, started) = (vec2(0.0, 160.0), time >= 0.0);
    if !started {
        pen.banner(track, vec2(0.0, 46.0), 32.0, [CREAM, INK.alpha(0.8)]);
    }
    // Each beat lands large and settles.
    let radius = 58.0 + 22.0 * (1.0 - (time - time.floor()) * 6.0).max(0.0);
    pen.disc(centre, radius + 6.0, CREAM);
    pen.disc(centre, radius, if started { GO } else { ALARM });
    let (text, size) =
        if started { ("GO!".to_owned(), 52.0) } else { (format!("{}", (-time).ceil()), 86.0) };
    pen.headline(&text, centre - Vec2::X * 2.0, size, CREAM, Align::Centre);
}
