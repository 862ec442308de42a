//! What is kept of a race: what each person asked of their car, and where every car went.
//!
//! A [`Tape`] gives the race again exactly, in the version of the game that ran it. A [`Film`] shows it in any version.

use super::log::Log;
use crate::controls::Command;
use mm3d_engine::math::{atan2, facing};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Steps from one sample of a film to the next.
const EVERY: u64 = 4;
/// Lengths, directions and angles are whole numbers of these parts of a length, a unit and a turn.
const LENGTH: f32 = 64.0;
const LEAN: f32 = 32.0;
const TURN: f32 = 512.0;
/// A car that moves farther than this between two samples was carried, and is not shown on the way.
const JUMP: f32 = 3.0;

/// One person's commands: each with the step from which it held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tape(Log<(u64, [i8; 3])>);

impl Tape {
    pub fn record(&mut self, tick: u64, command: Command) {
        if self.0.last().is_none_or(|last| last.1 != command.packed()) {
            self.0.push((tick, command.packed()));
        }
    }

    pub fn at(&self, tick: u64) -> Command {
        let latest = self.0.last_that(|change| change.0 <= tick);
        latest.map_or_default(|change| Command::unpacked(change.1))
    }
}

/// What one car did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    /// If a person drove it.
    pub tape: Option<Tape>,
    pub film: Film,
    pub lap_ends: Vec<f32>,
    pub finish: Option<f32>,
    pub best_lap: Option<f32>,
    pub respawns: u32,
    /// At the end, from 0.
    pub place: usize,
    pub points: u8,
}

/// One car at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// Along the road, over all laps.
    pub distance: f64,
    /// In an elimination.
    pub points: u8,
}

/// x, y, z, heading, the x and z of its up, distance and points.
type Still = [i32; 8];

/// Where one car was, fifteen times a second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Changes", into = "Changes")]
pub struct Film(Log<Still>);

/// For each part of a still, how much its change from the one before has changed. These are small, and compress well.
#[derive(Serialize, Deserialize)]
struct Changes([Vec<i32>; 8]);

impl From<Film> for Changes {
    fn from(film: Film) -> Self {
        Self(std::array::from_fn(|part| {
            let changes = film.0.iter().scan([0i32; 2], |[value, rate], still| {
                let next = still[part].wrapping_sub(std::mem::replace(value, still[part]));
                Some(next.wrapping_sub(std::mem::replace(rate, next)))
            });
            changes.collect()
        }))
    }
}

impl From<Changes> for Film {
    fn from(Changes(parts): Changes) -> Self {
        let (mut still, mut rates) = ([0i32; 8], [0i32; 8]);
        let next = |index: usize| {
            for (part, changes) in parts.iter().enumerate() {
                rates[part] = rates[part].wrapping_add(changes[index]);
                still[part] = still[part].wrapping_add(rates[part]);
            }
            still
        };
        Self(
            (0..parts.iter().map(Vec::len).min().unwrap_or(0)).map(next).collect::<Vec<_>>().into(),
        )
    }
}

impl Film {
    /// Whether it goes on until that many steps have run.
    pub fn covers(&self, ticks: u64) -> bool {
        self.0.len() as u64 > ticks / EVERY
    }

    /// Is given the car whenever the film no longer [`covers`](Self::covers) the race.
    pub fn record(&mut self, Sample { position, rotation, distance, points, .. }: Sample) {
        let (nose, up) = (rotation * Vec3::NEG_Z, rotation * Vec3::Y * LEAN);
        // The heading goes on past a whole turn, so that it never jumps.
        let before = self.0.last().map_or(0.0, |still| still[3] as f32);
        let heading = atan2(nose.z, nose.x) / TAU * TURN;
        let heading = heading + TURN * ((before - heading) / TURN).round();
        let Vec3 { x, y, z } = position * LENGTH;
        let [x, y, z, heading, across, along] =
            [x, y, z, heading, up.x, up.z].map(|value| value.round() as i32);
        let distance = (distance * f64::from(LENGTH)).round() as i32;
        self.0.push([x, y, z, heading, across, along, distance, points.into()]);
    }

    /// The car once that many steps have run. After its end, the car stays where it was.
    pub fn at(&self, ticks: u64) -> Sample {
        let index = (ticks / EVERY) as usize;
        let sample = |index: usize| self.0.get(index).or(self.0.last()).map(developed);
        let (Some(from), Some(to)) = (sample(index), sample(index + 1)) else {
            return Sample::default();
        };
        if from.position.distance(to.position) > JUMP {
            return from;
        }
        let share = (ticks % EVERY) as f32 / EVERY as f32;
        Sample {
            position: from.position.lerp(to.position, share),
            rotation: from.rotation.lerp(to.rotation, share),
            velocity: (to.position - from.position) / (EVERY as f32 * STEP),
            distance: from.distance.lerp(to.distance, share.into()),
            points: from.points,
        }
    }

    /// The scene's time when the car first came `distance` along the road, if it ever did.
    pub fn time_at(&self, distance: f64) -> Option<f32> {
        let mark = distance * f64::from(LENGTH);
        let after = self.0.iter().position(|still| f64::from(still[6]) >= mark)?;
        let [from, to] =
            [self.0.get(after.checked_sub(1)?)?, self.0.get(after)?].map(|it| f64::from(it[6]));
        Some((after as f32 - ((to - mark) / (to - from)) as f32) * EVERY as f32 * STEP)
    }
}

fn developed(&[x, y, z, heading, across, along, distance, points]: &Still) -> Sample {
    let lean = (vec2(across as f32, along as f32) / LEAN).clamp_length_max(0.98);
    let up = vec3(lean.x, (1.0 - lean.length_squared()).sqrt(), lean.y);
    let way = Vec2::from_angle(heading as f32 / TURN * TAU);
    Sample {
        position: IVec3::new(x, y, z).as_vec3() / LENGTH,
        rotation: facing(vec3(way.x, -way.dot(lean) / up.y, way.y), up).unwrap_or_default(),
        velocity: Vec3::ZERO,
        distance: f64::from(distance) / f64::from(LENGTH),
        points: points.clamp(0, super::LADDER.into()) as u8,
    }
}
