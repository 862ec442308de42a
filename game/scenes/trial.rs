//! The AI's test drive of a track: one lap by each of the eight rivals, in its own vehicle.

use super::{RaceSetup, race};
use crate::formats::Catalogue;
use crate::rules::{
    CarState, MAX_CARS, Progress, RIVALS, Race, RaceCard, Track, Trouble, race_time,
};
use crate::scripts::{GameEffects, Venue};
use mm3d_engine::prelude::*;

/// A car that gains no ground for this many seconds is stuck.
const PATIENCE: f32 = 30.0;
/// The slowest that a lap may be driven, in lengths a second, after a minute's grace.
const SLOWEST: f32 = 1.0;
/// Mishaps of one kind that are this near each other count as one place.
const SAME_PLACE: f32 = 7.0;
/// The line has a point about this often.
const LINE_PITCH: f32 = 1.0;

/// Where cars had to be put back, and how many times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mishap {
    pub trouble: Trouble,
    pub at: Vec3,
    pub count: u32,
}

impl Mishap {
    pub fn name(&self) -> &'static str {
        match self.trouble {
            Trouble::Fell => "fell",
            Trouble::MissedCheckpoint | Trouble::Strayed => "left the road",
            Trouble::Rescued => "got stuck",
        }
    }
}

/// The first place that some vehicles never got past.
#[derive(Clone, Debug, PartialEq)]
pub struct Blockage {
    pub at: Vec3,
    /// From the start line.
    pub along: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// The quickest lap, from a standing start.
    pub lap: Option<f32>,
    /// The names of the vehicles that did not get round.
    pub stranded: Vec<&'static str>,
    pub blockage: Option<Blockage>,
    pub mishaps: Vec<Mishap>,
    /// Where the car that did best went, with its speed. There is a new run wherever it was put back.
    pub line: Vec<Vec<(Vec3, f32)>>,
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.blockage.is_none()
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(Blockage { at, along }) = self.blockage {
            let who = match self.stranded.len() {
                MAX_CARS => "no car gets".to_owned(),
                _ => format!("not every vehicle ({}) gets", self.stranded.join(", ")),
            };
            return write!(
                f,
                "{who} past [{:.0}, {:.0}], which is {along:.0} lengths into the lap",
                at.x, at.z
            );
        }
        write!(
            f,
            "all {MAX_CARS} rivals get round, the quickest in {:.1} s",
            self.lap.unwrap_or_default()
        )?;
        match self.mishaps.iter().map(|mishap| mishap.count).sum::<u32>() {
            0 => Ok(()),
            1 => write!(f, "; one was put back once"),
            count => write!(f, "; they were put back {count} times"),
        }
    }
}

/// What has been seen of one car.
#[derive(Clone, Default)]
struct Log {
    furthest: f64,
    line: Vec<Vec<(Vec3, f32)>>,
    finish: Option<f32>,
    /// Whether it is home, or has been given up.
    done: bool,
}

pub struct Trial {
    scene: Scene,
    venue: Venue,
    /// By the cars' numbers.
    logs: Vec<Log>,
    mishaps: Vec<Mishap>,
}

impl Trial {
    pub fn new(track: Track, effects: &GameEffects) -> Result<Self> {
        let mut card =
            RaceCard { laps: 1, ..RaceCard::default() }.entered(0, MAX_CARS, track.setting);
        card.entries.iter_mut().for_each(|entry| entry.vehicle = entry.number - 1);
        let vehicles = RIVALS.iter().map(|rival| Catalogue::default().vehicle(rival.vehicle));
        let (vehicles, effects) = (vehicles.collect::<Result<_>>()?, effects.clone());
        let scene = race(RaceSetup {
            track,
            vehicles,
            card,
            effects,
            hands: Vec::new(),
            colour_blind: false,
        })?;
        let (venue, logs) = (Venue::of(&scene)?, vec![Log::default(); MAX_CARS]);
        Ok(Self { scene, venue, logs, mishaps: Vec::new() })
    }

    /// Drives on while `goes_on`, and gives the verdict if there is one by then.
    pub fn run_while(&mut self, mut goes_on: impl FnMut() -> bool) -> Result<Option<Verdict>> {
        while !self.logs.iter().all(|log| log.done) {
            if !goes_on() {
                return Ok(None);
            }
            self.step()?;
        }
        Ok(Some(self.verdict()))
    }

    fn step(&mut self) -> Result {
        self.scene.on_update(&InputHandler::default())?;
        let (scene, time) = (&self.scene, race_time(self.scene.tick()));
        let is_late =
            time > 60.0 + self.venue.course.track.road.length / SLOWEST || Race::of(scene)?.over;
        for (log, &car) in self.logs.iter_mut().zip(&*self.venue.cars).filter(|(log, _)| !log.done)
        {
            let (progress, at) = (scene.get::<Progress>(car)?, scene.pose(car)?.position);
            (log.furthest, log.finish) =
                (log.furthest.max(progress.distance), progress.lap_ends.first().copied());
            log.done = log.finish.is_some() || time - progress.last_gain > PATIENCE || is_late;
            if let Some((trouble, 0.0)) = progress.trouble {
                let new = Mishap { trouble, at, count: 1 };
                let same = |old: &&mut Mishap| {
                    old.name() == new.name() && old.at.distance(at) < SAME_PLACE
                };
                match self.mishaps.iter_mut().find(same) {
                    Some(old) => old.count += 1,
                    None => self.mishaps.push(new),
                }
            }
            let point = (at, scene.get::<CarState>(car)?.velocity.length());
            let gone = log.line.last().and_then(|run| run.last()).map(|last| last.0.distance(at));
            match (gone, log.line.last_mut()) {
                (Some(gone), _) if gone < LINE_PITCH => {}
                (Some(gone), Some(run)) if gone < 2.0 * LINE_PITCH => run.push(point),
                _ => log.line.push(vec![point]),
            }
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        let (logs, road) = (&self.logs, &self.venue.course.track.road);
        let stranded = || logs.iter().zip(&RIVALS).filter(|(log, _)| log.finish.is_none());
        let along = stranded().map(|(log, _)| log.furthest as f32).reduce(f32::min);
        let standing = |log: &Log| log.finish.map_or(log.furthest, |time| 1e9 - f64::from(time));
        let best = logs.iter().max_by(|a, b| standing(a).total_cmp(&standing(b)));
        Verdict {
            lap: best.and_then(|log| log.finish),
            stranded: stranded().map(|(_, rival)| rival.vehicle).collect(),
            blockage: along.map(|along| Blockage { at: road.point(along, 0.0), along }),
            mishaps: self.mishaps.clone(),
            line: best.map_or_default(|log| log.line.clone()),
        }
    }
}

/// The whole trial, at once.
pub fn verdict_on(track: Track, effects: &GameEffects) -> Result<Verdict> {
    Ok(Trial::new(track, effects)?.run_while(|| true)?.unwrap_or_default())
}
