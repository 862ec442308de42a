//! Checkpoints, laps, ranks and respawns, with a car that is moved by hand.

use super::paddock::{breakfast, oval};
use micro_machines::rules::{Course, Progress, RAMP_SIZE, Sighting, Track, Trouble, above};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;

struct Ghost {
    course: Course,
    progress: Progress,
    along: f32,
    time: f32,
}

impl Ghost {
    fn new(track: Track) -> Self {
        let course = Course::new(track);
        let start = course.track.road.grid_slot(0);
        Self { progress: Progress::new(start), along: start.along, course, time: 0.0 }
    }

    /// Goes to `to` at 12 lengths a second, facing the way that it goes, or until it is in trouble.
    fn go(&mut self, to: f32, offset: f32, height: f32) {
        while self.along != to && self.progress.trouble.is_none() {
            let step = (to - self.along).clamp(-0.2, 0.2);
            (self.along, self.time) =
                (if step.abs() < 0.2 { to } else { self.along + step }, self.time + STEP);
            self.sight(offset, height, step.signum());
        }
    }

    fn sight(&mut self, offset: f32, height: f32, sign: f32) {
        let road = &self.course.track.road;
        let (position, heading) =
            (above(road.place(self.along, offset), height), road.direction(self.along) * sign);
        let car = Sighting {
            position,
            heading,
            velocity: heading * 12.0,
            grounded: height == 0.0,
            throttle: 1.0,
            wants_rescue: false,
        };
        self.progress.follow(&self.course, &car, self.time);
    }

    /// Waits to be put back, and says how long that took.
    fn respawn(&mut self) -> f32 {
        let steps = (0..600).find(|_| {
            self.sight(0.0, -5.0, 1.0);
            self.progress.take_respawn(&self.course).is_some()
        });
        self.along = self.progress.distance as f32;
        steps.unwrap() as f32 * STEP
    }

    fn lap(&self) -> f32 {
        self.course.track.road.length
    }
}

#[test]
fn checkpoints_count_in_the_air_and_just_off_the_road_and_lap_times_are_finer_than_a_step() {
    let mut ghost = Ghost::new(oval(""));
    ghost.go(ghost.lap() + 5.0, 0.0, 3.0);
    ghost.go(2.0 * ghost.lap() + 5.0, -6.0, 0.0);
    let laps: Vec<f32> = ghost.progress.lap_times().collect();
    assert_eq!((laps.len(), ghost.progress.trouble), (2, None));
    assert!((laps[0] - (ghost.lap() + 1.8) / 12.0).abs() < 0.005, "{laps:?}");
}

#[test]
fn a_missed_checkpoint_is_announced_at_once_and_the_car_is_put_back_before_it() {
    let mut ghost = Ghost::new(oval(""));
    let first = ghost.lap() / ghost.course.checkpoints as f32;
    ghost.go(10.0, 0.0, 0.0);
    ghost.go(60.0, -9.0, 0.0);
    assert_eq!(ghost.progress.trouble, Some((Trouble::MissedCheckpoint, 0.0)));
    assert!((ghost.along - first).abs() < 0.5);
    assert!(ghost.respawn() < 1.0 && ghost.progress.distance <= 10.0);
    ghost.go(ghost.lap() + 1.0, 0.0, 0.0);
    assert_eq!((ghost.progress.lap_ends.len(), ghost.progress.respawns), (1, 1));
}

#[test]
fn driving_back_and_forth_over_the_line_or_round_the_wrong_way_gives_no_lap() {
    let mut ghost = Ghost::new(oval(""));
    for laps in [0, 1] {
        let line = laps as f32 * ghost.lap();
        (0..10)
            .for_each(|pass| ghost.go(line + if pass % 2 == 0 { 20.0 } else { -20.0 }, 0.0, 0.0));
        assert_eq!(ghost.progress.lap_ends.len(), laps);
    }
    ghost.go(-2.5 * ghost.lap(), 0.0, 0.0);
    ghost.go(1.5 * ghost.lap(), 0.0, 0.0);
    assert_eq!(ghost.progress.lap_ends.len(), 1);
}

#[test]
fn reversing_only_ever_loses_distance_and_is_called_the_wrong_way() {
    let mut ghost = Ghost::new(breakfast());
    for step in 2..600 {
        let before = ghost.progress.distance;
        ghost.go(-(step as f32), 0.0, 0.0);
        assert!(ghost.progress.distance < before);
        assert!(ghost.progress.is_going_the_wrong_way() || step < 13);
    }
    ghost.go(ghost.along + 1.0, 0.0, 0.0);
    assert!(!ghost.progress.is_going_the_wrong_way());
}

#[test]
fn falling_never_gains_ground_and_a_fall_before_the_first_line_respawns_by_the_grid() {
    let mut ghost = Ghost::new(breakfast());
    ghost.go(-3.0, 0.0, 0.0);
    ghost.respawn();
    assert!((-5.0..=-3.0).contains(&ghost.progress.distance));
    for edge in (5..800).step_by(13).map(|edge| edge as f32) {
        ghost.go(edge, 0.0, 0.0);
        ghost.go(edge + 4.0, 2.0, 0.5);
        ghost.respawn();
        assert!(
            (edge - 25.0..=edge + 0.01).contains(&ghost.along),
            "fell at {edge}, put back at {}",
            ghost.along
        );
    }
}

#[test]
fn no_car_is_put_back_in_a_spill_in_an_oranges_path_or_too_near_a_ramp_to_clear_it() {
    let course = Course::new(breakfast());
    let Track { road, patches, hazards, ramps, table, .. } = &course.track;
    for from in 0..road.length as u32 {
        let along = from as f32 - course.way_back_to_safety(from as f32);
        assert!(course.lanes(along).count() > 0);
        assert!(ramps.iter().all(|&foot| !(-8.0..RAMP_SIZE.y).contains(&road.gap(foot, along))));
        assert!(patches.iter().all(|patch| !patch.covers(road.place(along, 0.0))));
        for place in course.lanes(along).map(|lane| road.place(along, lane)) {
            assert!(
                table.margin(place) > 0.9
                    && hazards.iter().all(|orange| orange.distance(place) > 0.0)
            );
        }
    }
}

#[test]
fn a_car_that_is_driven_but_cannot_move_is_put_back() {
    let mut ghost = Ghost::new(oval(""));
    ghost.go(10.0, 0.0, 0.0);
    let position = ghost.course.track.road.point(10.0, 0.0);
    let (heading, velocity) = (Vec2::X, Vec2::ZERO);
    for (throttle, expected) in [(0.0, None), (1.0, Some(Trouble::Rescued))] {
        let car =
            Sighting { position, heading, velocity, grounded: true, throttle, wants_rescue: false };
        (0..200).for_each(|_| ghost.progress.follow(&ghost.course, &car, 0.0));
        assert_eq!(ghost.progress.trouble.map(|(trouble, _)| trouble), expected);
    }
}
