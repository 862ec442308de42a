//! What the commands print, as plain text or as JSON.

use super::arguments::SceneOptions;
use crate::formats::Catalogue;
use crate::rules::{Entrant, Mode, Race};
use mm3d_engine::application::Report;
use mm3d_engine::prelude::*;
use serde_json::json;
use std::time::Duration;

/// Plays `scene`, if anything is to be drawn, and prints what `tell` makes of it as it was left.
pub fn play(
    app: App,
    scene: Scene,
    options: &SceneOptions,
    tell: impl FnOnce(&Scene) -> Result<Outcome> + 'static,
) -> Result {
    let json = options.data.json;
    if !options.draws() {
        return print(&tell(&scene)?.text(None, json));
    }
    #[cfg(target_arch = "wasm32")]
    if options.is_watched() && !json {
        // A page has nowhere to quit to but the menu.
        return app.run_then(scene, |_| mm3d_engine::browser::go_to(""));
    }
    app.run_then(scene, move |report| print(&tell(&report.scene)?.text(Some(&report), json)))
}

/// A reader that has stopped reading, as `head` does, is no failure.
#[cfg(not(target_arch = "wasm32"))]
pub fn print(text: &str) -> Result {
    match std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes()) {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::file("standard output", cause))
        }
        _ => Ok(()),
    }
}

#[cfg(target_arch = "wasm32")]
pub fn print(text: &str) -> Result {
    mm3d_engine::browser::finish(text);
    Ok(())
}

pub fn list(catalogue: &Catalogue, json: bool) -> String {
    let (tracks, vehicles, effects) =
        (catalogue.tracks(), catalogue.vehicles(), catalogue.effects());
    if json {
        return format!(
            "{}\n",
            json!({ "tracks": tracks, "vehicles": vehicles, "effects": effects })
        );
    }
    let lines = |names: Vec<String>| -> String {
        names.iter().map(|name| format!("  {}\n", name.replace(char::is_control, "?"))).collect()
    };
    format!("Tracks:\n{}Vehicles:\n{}Effects:\n{}", lines(tracks), lines(vehicles), lines(effects))
}

/// How a run ended, for a program and for a person.
pub struct Outcome {
    pub fields: serde_json::Value,
    pub plain: String,
}

/// To three places, which prints without the noise of a float's last digits.
pub fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e3).round() / 1e3
}

impl Outcome {
    pub fn nothing() -> Self {
        Self { fields: json!({}), plain: String::new() }
    }

    /// With the figures of `drawing`, if anything was drawn.
    fn text(mut self, drawing: Option<&Report>, json: bool) -> String {
        if let Some(report) = drawing {
            let ms = |time: Duration| rounded(time.as_secs_f64() * 1e3);
            self.fields["frames"] = report.frames.into();
            self.fields["frame_ms"] =
                json!({ "median": ms(report.frame_time(0.5)), "p99": ms(report.frame_time(0.99)) });
            self.fields["first_frame_ms"] = ms(report.first_frame).into();
            self.fields["draw_calls"] = report.draw_calls.into();
        }
        if json { format!("{}\n", self.fields) } else { self.plain }
    }
}

/// A person is told nothing until somebody has finished, or the race is over.
pub fn race(Race { standings, over, mode, .. }: &Race, ticks: u64, hash: u64) -> Outcome {
    let points = |entrant: &Entrant| (*mode == Mode::Elimination).then_some(entrant.points);
    let result = |entrant: &Entrant| {
        let mut result = json!({
            "name": *entrant.name,
            "finished": entrant.finish.is_some(),
            "time_s": entrant.finish.map(rounded),
            "best_lap_s": entrant.best_lap.map(rounded),
            "respawns": entrant.respawns,
        });
        points(entrant).into_iter().for_each(|points| result["points"] = points.into());
        result
    };
    let width = standings.iter().map(|it| it.name.chars().count()).fold(12, usize::max);
    let row = |(entrant, place): (&Entrant, usize)| {
        let time =
            entrant.finish.map_or("did not finish".to_owned(), |time| format!("{time:.2} s"));
        let time = points(entrant).map_or(time, |points| format!("{points} points"));
        let best = entrant.best_lap.map_or_default(|lap| format!("   best lap {lap:.2} s"));
        format!("{place}  {:<width$} {time:>14}{best}\n", entrant.name)
    };
    let (results, state_hash) =
        (standings.iter().map(result).collect::<Vec<_>>(), format!("{:016x}", hash));
    let worth_telling = *over || standings.iter().any(|entrant| entrant.finish.is_some());
    Outcome {
        fields: json!({ "ticks": ticks, "state_hash": state_hash, "results": results }),
        plain: standings.iter().zip(1..).filter(|_| worth_telling).map(row).collect(),
    }
}
