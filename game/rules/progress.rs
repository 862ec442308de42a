//! How far round one car has come: its checkpoints, its laps, and when it must be put back.

use super::{Course, Location, Road};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;

/// How far outside the road's edge a car may pass a checkpoint.
const CHECKPOINT_SLACK: f32 = 4.5;
/// How far outside the road's edge a car may stray at all.
const STRAY_LIMIT: f32 = 11.0;
/// A car this far below the road has fallen: with nothing under it, and on to something lower.
const FALLEN: f32 = 0.4;
const FALLEN_SHORT: f32 = 1.0;
/// A car this far above or below a road is not on it.
const HEADROOM: f32 = 1.2;
/// From the trouble to being put back.
const RESCUE_SECONDS: f32 = 0.6;
const WRONG_WAY_SECONDS: f32 = 0.8;
/// A car that is driven and does not move for this long is stuck.
const STUCK_SECONDS: f32 = 3.0;

/// Why a car is about to be put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Fell,
    MissedCheckpoint,
    Strayed,
    /// It is stuck, or its driver asked.
    Rescued,
}

/// What the referee sees of a car after one step.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub position: Vec3,
    pub heading: Vec2,
    pub velocity: Vec2,
    pub grounded: bool,
    pub throttle: f32,
    pub wants_rescue: bool,
}

/// Every car's entity has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// On a short cut, this is the place on the main road that counts as level with it.
    pub location: Location,
    /// The short cut that it is on, and where it is on that one's lap.
    pub cut: Option<(usize, Location)>,
    /// For how many more seconds a hazard has hold of it. Until then it is not followed.
    pub carried: f32,
    /// Along the road from the start line, over all laps. It falls when the car goes backwards.
    pub distance: f64,
    /// The race's time at the end of each lap so far.
    pub lap_ends: Vec<f32>,
    pub respawns: u32,
    /// And how long it has lasted.
    pub trouble: Option<(Trouble, f32)>,
    /// The race's time when it last came farther than ever before.
    pub last_gain: f32,
    /// The race's time when it last went forward at all, and the distance that it has to beat to do so again.
    pub last_advance: (f32, f64),
    furthest: f64,
    /// Passed so far, over all laps.
    checkpoints: u32,
    /// The distance at which it last had its wheels on the road.
    last_on_road: f64,
    wrong_way: f32,
    stuck: f32,
}

impl Progress {
    pub fn new(start: Location) -> Self {
        let distance = f64::from(start.along);
        Self {
            location: start,
            cut: None,
            carried: 0.0,
            distance,
            lap_ends: Vec::new(),
            respawns: 0,
            trouble: None,
            last_gain: 0.0,
            last_advance: (0.0, distance),
            furthest: distance,
            checkpoints: 0,
            last_on_road: distance,
            wrong_way: 0.0,
            stuck: 0.0,
        }
    }

    /// On its first lap, as if it had driven to `location`.
    pub fn part_way(course: &Course, location: Location) -> Self {
        let share = location.along / course.track.road.length;
        Self { checkpoints: (share * course.checkpoints as f32) as u32, ..Self::new(location) }
    }

    pub fn lap_times(&self) -> impl Iterator<Item = f32> {
        self.lap_ends
            .iter()
            .zip([&0.0].into_iter().chain(&self.lap_ends))
            .map(|(end, start)| end - start)
    }

    pub fn best_lap(&self) -> Option<f32> {
        self.lap_times().reduce(f32::min)
    }

    pub fn is_going_the_wrong_way(&self) -> bool {
        self.wrong_way >= WRONG_WAY_SECONDS
    }

    /// The lap that it is following, and where it is on that.
    pub fn route<'a>(&self, course: &'a Course) -> (&'a Road, Location) {
        let (cut, location) = self.cut.unzip();
        (course.track.route(cut), location.unwrap_or(self.location))
    }

    /// Moves it to `along` the main road, by the shorter way round, as if it had driven there.
    ///
    /// A lap that this completes ends when the car is next followed.
    pub fn carry_to(&mut self, course: &Course, along: f32) {
        self.distance += f64::from(course.track.road.gap(self.location.along, along));
        (self.location, self.cut) = (Location { along, offset: 0.0 }, None);
        self.last_on_road = self.distance;
    }

    /// Follows the car through the step that ended at the race's `time`.
    pub fn follow(&mut self, course: &Course, car: &Sighting, time: f32) {
        if let Some((_, seconds)) = &mut self.trouble {
            *seconds += STEP;
            return;
        }
        if self.carried > 0.0 {
            self.carried = (self.carried - STEP).max(0.0);
            return;
        }
        let trouble = self.advance(course, car, time);
        let still = car.throttle != 0.0 && car.velocity.length() < 0.4;
        self.stuck = if still { self.stuck + STEP } else { 0.0 };
        let rescued = (car.wants_rescue || self.stuck > STUCK_SECONDS).then_some(Trouble::Rescued);
        self.trouble = trouble.or(rescued).map(|trouble| (trouble, 0.0));
    }

    /// If the car is due to be put back, counts that and says how far along the road it goes.
    pub fn take_respawn(&mut self, course: &Course) -> Option<f32> {
        self.trouble.take_if(|(_, seconds)| *seconds >= RESCUE_SECONDS)?;
        let wrapped = |distance: f64| distance.rem_euclid(course.track.road.length.into()) as f32;
        let from = self.last_on_road.min(self.distance);
        self.distance = from - f64::from(course.way_back_to_safety(wrapped(from)));
        self.location = Location { along: wrapped(self.distance), offset: 0.0 };
        (self.last_on_road, self.wrong_way, self.stuck) = (self.distance, 0.0, 0.0);
        self.cut = None;
        self.respawns += 1;
        Some(self.location.along)
    }

    /// The short cut that a car is on, if any, and where it is on that route.
    fn find(&self, course: &Course, position: Vec3) -> (Option<usize>, Location) {
        let track = &course.track;
        let on = |cut: Option<usize>, near: f32| {
            let road = track.route(cut);
            let location = road.locate(position.xz(), near);
            let apart = (position.y - road.height(location.along)).abs() - HEADROOM;
            (cut, location, road.outside(location).max(apart))
        };
        let (cut, before) = self.cut.unzip();
        let (cut, location, misfit) = on(cut, before.unwrap_or(self.location).along);
        if let Some(cut) = cut.map(|cut| &track.short_cuts[cut])
            && location.along > cut.length
        {
            return (None, Location { along: cut.to_main(location.along), ..location });
        }
        // It keeps to its route until it is off that one and on another.
        let others = track.short_cuts.iter().enumerate().filter_map(|(index, other)| {
            let near = other.level_with(self.location.along);
            (misfit > 0.0 && near < other.length).then(|| on(Some(index), near))
        });
        let main = (misfit > 0.0 && cut.is_some()).then(|| on(None, self.location.along));
        let better = main.into_iter().chain(others).find(|other| other.2 < 0.0);
        better.map_or((cut, location), |(cut, location, _)| (cut, location))
    }

    fn advance(&mut self, course: &Course, car: &Sighting, time: f32) -> Option<Trouble> {
        let (cut, found) = self.find(course, car.position);
        let (track, road) = (&course.track, course.track.route(cut));
        let heights = [-1.5, 0.0, 1.5].map(|step| road.height(found.along + step));
        let below = heights.into_iter().fold(f32::MAX, f32::min) - car.position.y;
        let caught = || track.top(car.position.xz()).is_some_and(|top| top.height < car.position.y);
        if below > FALLEN_SHORT || (below > FALLEN && !caught()) {
            // One that drove beside a slope, and not up it, has not fallen.
            return Some(if car.grounded { Trouble::Strayed } else { Trouble::Fell });
        }

        let outside = road.outside(found);
        let along = cut.map_or(found.along, |cut| track.short_cuts[cut].to_main(found.along));
        let location = Location { along, ..found };
        // Counting whole laps afresh each step keeps rounding from adding up over a long race.
        let (length, along) = (f64::from(track.road.length), f64::from(along));
        let distance = along + length * ((self.distance - along) / length).round();

        let checkpoint = |passed| f64::from(passed + 1) * length / f64::from(course.checkpoints);
        while distance >= checkpoint(self.checkpoints) {
            if outside > CHECKPOINT_SLACK {
                return Some(Trouble::MissedCheckpoint);
            }
            let beyond =
                (distance - checkpoint(self.checkpoints)) / (distance - self.distance).max(1e-9);
            self.checkpoints += 1;
            if self.checkpoints.is_multiple_of(course.checkpoints) {
                self.lap_ends.push(time - STEP * beyond.min(1.0) as f32);
            }
        }
        (self.location, self.cut, self.distance) =
            (location, cut.map(|cut| (cut, found)), distance);
        // Whoever comes off a short cut goes back to where it began.
        if car.grounded && outside < 1.5 && below < 0.1 && cut.is_none() {
            self.last_on_road = distance;
        }
        if distance > self.furthest + 0.5 {
            (self.furthest, self.last_gain) = (distance, time);
        }

        let (when, mark) = self.last_advance;
        self.last_advance =
            if distance > mark + 0.5 { (time, distance) } else { (when, mark.min(distance)) };

        let direction = road.direction(found.along);
        let facing_forward = car.heading.dot(direction) > 0.0;
        if car.velocity.dot(direction) < -1.0 {
            // Reversing out of trouble is given longer than driving off the wrong way.
            self.wrong_way += if facing_forward { STEP / 2.0 } else { STEP };
        } else if facing_forward {
            self.wrong_way = 0.0;
        }
        (outside > STRAY_LIMIT).then_some(Trouble::Strayed)
    }
}
