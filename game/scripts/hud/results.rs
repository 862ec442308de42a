//! The table of results, which fills in as the cars come home.

use super::style::{CREAM, DIM, INK, Pen, SUN, clock, gap, ordinal};
use crate::rules::{Mode, Progress, Race, race_time};
use crate::scripts::{TimeTrial, is_here};
use compact_str::{ToCompactString, format_compact};
use mm3d_engine::prelude::*;

const ROW: f32 = 39.0;
/// The most laps whose times a time trial lists.
const LAPS_LISTED: usize = 4;

/// From the middle of the picture.
pub fn draw(pen: &mut Pen, scene: &Scene, race: &Race, track: &str) -> Result {
    let trial = scene.get::<TimeTrial>(Race::TAG).ok().zip(race.standings[0].finish);
    let mut people = race.standings.iter().zip(1..).filter(|(entrant, _)| is_here(scene, entrant));
    let (first, winner) = (people.next(), &race.standings[0]);
    let title = match (first, people.next(), &trial) {
        (_, _, Some((trial, time))) if trial.is_beaten_by(*time) => {
            if first.is_some() { "New record!" } else { "Finished" }.into()
        }
        (_, _, Some(_)) => "Finished".into(),
        _ if winner.finish.is_none() => "Abandoned".into(),
        (Some((_, 1)), None, _) => "You win!".into(),
        (Some((me, place)), None, _) if me.finish.is_some() || race.mode == Mode::Elimination => {
            format_compact!("You came {place}{}", ordinal(place))
        }
        _ => format_compact!("{} wins!", winner.name),
    };
    if race.cheering(race_time(scene.tick())) && !scene.is_paused() {
        pen.banner(&title, vec2(0.0, -200.0), 54.0, [INK, SUN]);
        return Ok(());
    }

    let laps = (race.laps as usize).min(LAPS_LISTED);
    let rows = if trial.is_some() { laps + 4 } else { race.standings.len() };
    let height = 150.0 + ROW * rows as f32;
    let top = -height / 2.0 - 55.0;
    pen.panel(vec2(-300.0, top), vec2(600.0, height));
    let size = 46f32.min(46.0 * 560.0 / Font::BoldItalic.width(&title, 46.0));
    pen.headline(&title, vec2(0.0, top + 44.0), size, SUN, Align::Centre);
    pen.fitted(track, vec2(0.0, top + 86.0), [18.0, 560.0], DIM, Align::Centre);
    match trial {
        Some((trial, time)) => {
            against_the_clock(pen, top, &trial, time, &*scene.get(winner.car)?, race.laps as usize);
        }
        None => table(pen, top, scene, race),
    }
    Ok(())
}

fn table(pen: &mut Pen, top: f32, scene: &Scene, race: &Race) {
    let rounds = race.mode == Mode::Elimination;
    let headings = if rounds { ["", "POINTS"] } else { ["TIME", "BEST LAP"] };
    for (heading, x) in headings.into_iter().zip([140.0, 258.0]) {
        pen.label(heading, vec2(x, top + 116.0), 13.0, DIM, Align::Right);
    }
    for (entrant, place) in race.standings.iter().zip(1..) {
        let y = top + 109.0 + ROW * place as f32;
        let here = is_here(scene, entrant);
        if entrant.human {
            let ground = CREAM.alpha(if here { 1.0 } else { 0.18 });
            pen.pill(vec2(-282.0, y - 18.0), vec2(564.0, 36.0), ground);
        }
        let [strong, faint] = if here { [INK, INK.alpha(0.7)] } else { [CREAM, DIM] };
        let rank = format_compact!("{place}{}", ordinal(place));
        pen.headline(&rank, vec2(-218.0, y), 22.0, strong, Align::Right);
        pen.badge(entrant, vec2(-188.0, y), 13.0);
        pen.fitted(&entrant.name, vec2(-162.0, y), [22.0, 180.0], strong, Align::Left);
        if rounds {
            pen.label(
                &entrant.points.to_compact_string(),
                vec2(258.0, y),
                22.0,
                strong,
                Align::Right,
            );
            continue;
        }
        let (text, size, ink) = match entrant.finish {
            Some(time) => (clock(time), 22.0, strong),
            None => (if race.over { "did not finish" } else { "racing" }.into(), 17.0, faint),
        };
        pen.label(&text, vec2(140.0, y), size, ink, Align::Right);
        if let Some(lap) = entrant.best_lap {
            pen.label(&clock(lap), vec2(258.0, y), 19.0, faint, Align::Right);
        }
    }
}

fn against_the_clock(
    pen: &mut Pen,
    top: f32,
    trial: &TimeTrial,
    time: f32,
    progress: &Progress,
    laps: usize,
) {
    let (y, earned) = (top + 152.0, trial.targets.earned(time));
    pen.headline(&clock(time), vec2(0.0, y), 60.0, CREAM, Align::Centre);
    earned.into_iter().for_each(|medal| pen.medal(medal, vec2(-190.0, y - 8.0), 36.0));
    if let Some((text, ink)) = trial.record.map(|record| gap(time - record)) {
        pen.headline(&text, vec2(200.0, y), 28.0, ink, Align::Centre);
    }
    let listed = progress.lap_times().zip(1..).take(laps).skip(laps.saturating_sub(LAPS_LISTED));
    let mut y = y + 34.0;
    for (seconds, lap) in listed {
        y += ROW;
        pen.label(&format_compact!("Lap {lap}"), vec2(-110.0, y), 19.0, DIM, Align::Left);
        pen.label(&clock(seconds), vec2(110.0, y), 22.0, CREAM, Align::Right);
    }
    for ((medal, target), x) in trial.targets.times().into_iter().zip([-220.0, -50.0, 120.0]) {
        pen.medal(medal, vec2(x, y + 66.0), 14.0);
        let ink = if earned >= Some(medal) { SUN } else { DIM };
        pen.label(&clock(target), vec2(x + 26.0, y + 68.0), 20.0, ink, Align::Left);
    }
}
