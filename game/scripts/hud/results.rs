//! The table of results, which fills in as the cars come home.

use super::style::{CREAM, DIM, INK, Pen, SUN, clock, ordinal};
use crate::rules::Race;
use mm3d_engine::prelude::*;

const ROW: f32 = 42.0;
/// How long the table keeps out of the way of a finisher's confetti, while others still race.
const CHEER_SECONDS: f32 = 1.6;

pub fn draw(canvas: &mut Canvas, race: &Race, track: &str, time: f32) {
    let height = 162.0 + ROW * race.standings.len() as f32;
    let top = -height / 2.0 - 20.0;
    let mut pen = Pen::at(canvas, vec2(0.5, 0.5));
    let mine = race
        .standings
        .iter()
        .zip(1..)
        .find(|(entrant, _)| entrant.human && entrant.finish.is_some());
    let title = match mine {
        Some((_, 1)) => "You win!".to_owned(),
        Some((_, place)) => format!("You came {place}{}", ordinal(place)),
        None => "Results".to_owned(),
    };
    let just_home =
        mine.and_then(|(mine, _)| mine.finish).is_some_and(|at| time - at < CHEER_SECONDS);
    if just_home && !race.over {
        return pen.banner(&title, vec2(0.0, -200.0), 54.0, [INK, SUN]);
    }
    pen.panel(vec2(-300.0, top), vec2(600.0, height));
    pen.headline(&title, vec2(0.0, top + 48.0), 50.0, SUN, Align::Centre);
    pen.label(
        track,
        vec2(0.0, top + 92.0),
        18f32.min(18.0 * 560.0 / Font::Bold.width(track, 18.0)),
        DIM,
        Align::Centre,
    );
    pen.label("TIME", vec2(130.0, top + 128.0), 13.0, DIM, Align::Right);
    pen.label("BEST LAP", vec2(258.0, top + 128.0), 13.0, DIM, Align::Right);

    for (entrant, place) in race.standings.iter().zip(1..) {
        let y = top + 120.0 + ROW * place as f32;
        if entrant.human {
            pen.pill(vec2(-282.0, y - 19.0), vec2(564.0, 38.0), CREAM);
        }
        let [strong, faint] = if entrant.human { [INK, INK.alpha(0.7)] } else { [CREAM, DIM] };
        pen.headline(
            &format!("{place}{}", ordinal(place)),
            vec2(-218.0, y),
            22.0,
            strong,
            Align::Right,
        );
        pen.badge(entrant, vec2(-188.0, y), 14.0);
        pen.label(&entrant.name, vec2(-162.0, y), 22.0, strong, Align::Left);
        match entrant.finish {
            Some(time) => pen.label(&clock(time), vec2(130.0, y), 22.0, strong, Align::Right),
            None => pen.label(
                if race.over { "did not finish" } else { "racing" },
                vec2(130.0, y),
                17.0,
                faint,
                Align::Right,
            ),
        }
        if let Some(lap) = entrant.best_lap {
            pen.label(&clock(lap), vec2(258.0, y), 19.0, faint, Align::Right);
        }
    }
    Pen::at(canvas, vec2(0.5, 1.0)).keys(&[("Enter", "race again"), ("Esc", "menu")]);
}
