//! What the commands print, as plain text or as JSON.

use crate::formats::Catalogue;
use crate::rules::{Entrant, Race};
use mm3d_engine::application::Report;
use mm3d_engine::prelude::*;
use serde_json::json;
use std::time::Duration;

pub fn list(catalogue: &Catalogue, json: bool) -> String {
    let (tracks, vehicles) = (catalogue.tracks(), catalogue.vehicles());
    if json {
        return format!("{}\n", json!({ "tracks": tracks, "vehicles": vehicles, "effects": [] }));
    }
    let lines = |names: Vec<String>| -> String {
        names.iter().map(|name| format!("  {}\n", name.replace(char::is_control, "?"))).collect()
    };
    format!("Tracks:\n{}Vehicles:\n{}", lines(tracks), lines(vehicles))
}

/// How a race stood when the run ended.
pub struct Outcome {
    ticks: u64,
    state_hash: u64,
    standings: Vec<Entrant>,
}

/// To three places, which prints without the noise of a float's last digits.
fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e3).round() / 1e3
}

impl Outcome {
    pub fn of(scene: &Scene) -> Result<Self> {
        Ok(Self {
            ticks: scene.tick(),
            state_hash: scene.state_hash(),
            standings: Race::of(scene)?.standings.clone(),
        })
    }

    /// With the figures of `drawing`, if anything was drawn.
    pub fn text(&self, drawing: Option<&Report>, json: bool) -> String {
        if json { format!("{}\n", self.json(drawing)) } else { self.table() }
    }

    fn json(&self, drawing: Option<&Report>) -> serde_json::Value {
        let result = |entrant: &Entrant| {
            json!({
                "name": *entrant.name,
                "finished": entrant.finish.is_some(),
                "time_s": entrant.finish.map(rounded),
                "best_lap_s": entrant.best_lap.map(rounded),
                "respawns": entrant.respawns,
            })
        };
        let results: Vec<_> = self.standings.iter().map(result).collect();
        let mut object = json!({ "ticks": self.ticks, "state_hash": format!("{:016x}", self.state_hash), "results": results });
        if let Some(report) = drawing {
            let ms = |time: Duration| rounded(time.as_secs_f64() * 1e3);
            object["frames"] = report.frames.into();
            object["frame_ms"] =
                json!({ "median": ms(report.frame_time(0.5)), "p99": ms(report.frame_time(0.99)) });
            object["first_frame_ms"] = ms(report.first_frame).into();
            object["draw_calls"] = report.draw_calls.into();
        }
        object
    }

    /// Empty if nobody has finished.
    fn table(&self) -> String {
        let row = |(entrant, place): (&Entrant, usize)| {
            let time =
                entrant.finish.map_or("did not finish".to_owned(), |time| format!("{time:.2} s"));
            let best =
                entrant.best_lap.map(|lap| format!("   best lap {lap:.2} s")).unwrap_or_default();
            format!("{place}  {:<10} {time:>14}{best}\n", entrant.name)
        };
        let anyone_home = self.standings.iter().any(|entrant| entrant.finish.is_some());
        self.standings.iter().zip(1..).filter(|_| anyone_home).map(row).collect()
    }
}
