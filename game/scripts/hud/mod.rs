//! What is written over the race.

mod minimap;
mod notices;
mod results;
pub mod style;

use crate::rules::{Course, Progress, Race, race_time};
use minimap::Minimap;
use mm3d_engine::prelude::*;
use std::sync::Arc;
use style::{CREAM, DIM, Pen, SUN, clock, ordinal};

/// Shows the race from one car's point of view.
#[derive(Clone)]
pub struct Hud {
    course: Arc<Course>,
    minimap: Arc<Minimap>,
    car: Entity,
}

impl Hud {
    pub fn new(course: &Arc<Course>, car: Entity) -> Self {
        Self { course: course.clone(), minimap: Arc::new(Minimap::new(&course.track.road)), car }
    }

    fn standings(&self, pen: &mut Pen, race: &Race) {
        let place =
            race.standings.iter().position(|entrant| entrant.car == self.car).unwrap_or(0) + 1;
        pen.panel(vec2(18.0, 18.0), vec2(186.0, 102.0));
        pen.headline(&place.to_string(), vec2(74.0, 53.0), 62.0, SUN, Align::Right);
        pen.headline(ordinal(place), vec2(80.0, 42.0), 28.0, SUN, Align::Left);
        pen.label(
            &format!("of {}", race.standings.len()),
            vec2(190.0, 66.0),
            20.0,
            DIM,
            Align::Right,
        );
        for (index, entrant) in race.standings.iter().enumerate() {
            let centre = vec2(38.0 + 21.0 * index as f32, 100.0);
            if entrant.car == self.car {
                pen.disc(centre, 11.5, CREAM);
            }
            pen.badge(entrant, centre, 9.0);
        }
    }

    fn times(pen: &mut Pen, race: &Race, progress: &Progress, time: f32) {
        let lap = (progress.lap_ends.len() as u32 + 1).min(race.laps);
        let this_lap = time.max(0.0) - progress.lap_ends.last().unwrap_or(&0.0);
        let rows = [
            ("Time", Some(time.max(0.0))),
            ("Lap", progress.lap_ends.last().map(|_| this_lap)),
            ("Last", progress.lap_times().last()),
            ("Best", progress.best_lap()),
        ];
        let rows = rows.into_iter().filter_map(|(name, seconds)| Some((name, seconds?)));
        pen.panel(vec2(-190.0, 18.0), vec2(172.0, 66.0 + 25.0 * rows.clone().count() as f32));
        pen.label("LAP", vec2(-174.0, 53.0), 18.0, DIM, Align::Left);
        pen.headline(&format!("{lap}/{}", race.laps), vec2(-35.0, 47.0), 36.0, SUN, Align::Right);
        for (row, (name, seconds)) in rows.enumerate() {
            let y = 87.0 + 25.0 * row as f32;
            pen.label(name, vec2(-174.0, y), 15.0, DIM, Align::Left);
            pen.label(&clock(seconds), vec2(-34.0, y), 19.0, CREAM, Align::Right);
        }
    }
}

impl Script for Hud {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let scene = painter.scene;
        let (race, progress) = (Race::of(scene)?, scene.get::<Progress>(self.car)?);
        let (time, track) = (race_time(scene.tick()), &self.course.track.name);
        if race.shows_results() {
            if !scene.is_paused() {
                results::draw(painter.canvas, &race, track, time);
            }
            return Ok(());
        }
        self.standings(&mut Pen::at(painter.canvas, Vec2::ZERO), &race);
        Self::times(&mut Pen::at(painter.canvas, Vec2::X), &race, &progress, time);
        self.minimap.draw(painter, &race, self.car)?;
        if !scene.is_paused() {
            notices::draw(painter, &race, &progress, self.car, track)?;
        }
        Ok(())
    }
}
