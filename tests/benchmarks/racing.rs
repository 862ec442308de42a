//! Tracks, races and replays, on a track that the game does not come with.

use super::{Table, Work, work};
use micro_machines::formats::{Catalogue, Programme, Replay, Written, read_track};
use micro_machines::menus::Plan;
use micro_machines::scenes::{self, RaceSetup, Reel, run_to};
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

const USUAL_LENGTH: usize = 400;

/// A wavy ring, about that many car lengths round.
pub fn ring(length: usize) -> String {
    let count = length / 16;
    let point = |index: usize| {
        let radius = length as f32 / TAU + 4.0 * sin(1.3 * index as f32);
        format!("{:.1}", Vec2::from_angle(TAU * index as f32 / count as f32) * radius)
    };
    let road = (0..count).map(point).collect::<Vec<_>>().join(", ");
    format!("name = 'Ring'\nsetting = 'workshop'\nwidth = 7\nroad = [{road}]\n")
}

/// Eight rivals, with power-ups.
fn setup(track: &str) -> Result<(Programme, RaceSetup)> {
    let (catalogue, plan) = (Catalogue::default(), Plan::new(1));
    let plan = Plan { players: Vec::new(), laps: Some(99), ..plan };
    let programme =
        Programme { track: Written::new(track, read_track)?, ..plan.programme(&catalogue)? };
    let setup = RaceSetup::new(&programme, &catalogue.game_effects()?);
    Ok((programme, setup))
}

fn race(length: usize) -> Result<Scene> {
    let mut scene = scenes::race(setup(&ring(length))?.1)?;
    scene.start().map(|()| scene)
}

fn replay(seconds: usize) -> Result<(Replay, RaceSetup)> {
    let ((programme, setup), mut scene) = (setup(&ring(USUAL_LENGTH))?, race(USUAL_LENGTH)?);
    run_to(&mut scene, 60 * seconds as u64)?;
    Ok((Replay::of(&scene, &programme)?, setup))
}

/// As an online race does, if every guess is wrong.
fn rolling_back(mut scene: Scene) -> Result<Work> {
    let mut snapshot = scene.snapshot()?;
    run_to(&mut scene, snapshot.tick() + 7)?;
    work(move || {
        for _ in 0..100 {
            let sure = snapshot.tick() + 1;
            scene.roll_back(&snapshot).and(run_to(&mut scene, sure))?;
            snapshot = scene.snapshot()?;
            run_to(&mut scene, sure + 7)?;
        }
        Ok(())
    })
}

pub fn run(table: &Table) -> Result {
    table.job("Read and build a track N lengths round", USUAL_LENGTH, |length| {
        work(move || race(length).map(drop))
    })?;
    table.job("Paint and bake that track", USUAL_LENGTH, |length| {
        let scene = race(length)?;
        work(move || {
            let looks = scene.query::<&MeshComponent>();
            looks.for_each(|(_, look)| _ = look.material.texture.as_ref().map(Texture::image));
            Ok(())
        })
    })?;
    table.job("Race for 10 s on that track", USUAL_LENGTH, |length| {
        let mut scene = race(length)?;
        run_to(&mut scene, 200)?;
        work(move || run_to(&mut scene, 800))
    })?;
    table.job("Snapshot and restore a race on that track", USUAL_LENGTH, |length| {
        let mut scene = race(length)?;
        run_to(&mut scene, 800)?;
        work(move || scene.snapshot().and_then(|snapshot| scene.restore(&snapshot)))
    })?;
    table.job("Roll back and repeat 8 steps 100 times, N seconds into a race", 60, |seconds| {
        let mut scene = race(USUAL_LENGTH)?;
        run_to(&mut scene, 60 * seconds as u64)?;
        rolling_back(scene)
    })?;
    table.job("Open a replay of N seconds", 60, |seconds| {
        let (replay, setup) = replay(seconds)?;
        work(move || Reel::new(&replay, &setup.effects, false).map(drop))
    })?;
    table.job("Seek in that replay, at worst", 60, |seconds| {
        let (replay, setup) = replay(seconds)?;
        let reel = Reel::new(&replay, &setup.effects, false)?;
        work(move || reel.at(replay.ticks - 1).map(drop))
    })
}
