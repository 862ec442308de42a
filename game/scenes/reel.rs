//! A replay, made ready to be watched from any moment.

use super::race::{RaceSetup, filmed_race, race};
use crate::formats::Replay;
use crate::rules::{Film, Race, Showing};
use crate::scripts::{GameEffects, Hands, Recording};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// A replay is snapshotted once in this many steps, so that seeking simulates no more than that.
const KEYFRAME_TICKS: u64 = 300;
/// One of over ten minutes has them farther apart, which bounds its memory.
const MOST_KEYFRAMES: u64 = 120;

pub struct Reel {
    /// Whether this version of the game drives the race exactly as it was recorded. If not, the film is shown.
    pub simulated: bool,
    pub ticks: u64,
    /// The race at rising ticks, from the first to the last.
    keyframes: Vec<Scene>,
}

impl Reel {
    /// Runs the whole race once.
    pub fn new(replay: &Replay, effects: &GameEffects, colour_blind: bool) -> Result<Self> {
        let tape = |car: &Showing| Hands::Tape(Arc::new(car.tape.clone().unwrap_or_default()));
        let hands = replay.cars.iter().map(tape).collect();
        let setup = RaceSetup { hands, colour_blind, ..RaceSetup::new(&replay.programme, effects) };
        let same = |reel: &Self| {
            let end = reel.keyframes.last().and_then(|end| end.get::<Recording>(Race::TAG).ok());
            end.is_some_and(|end| (end.ticks, end.hash) == (replay.ticks, replay.hash))
        };
        match Some(Self::wind(race(setup.clone())?, replay.ticks, true)?).filter(same) {
            Some(reel) => Ok(reel),
            None => Self::wind(filmed_race(setup, replay)?, replay.ticks, false),
        }
    }

    fn wind(mut scene: Scene, ticks: u64, simulated: bool) -> Result<Self> {
        scene.start()?;
        // Each keyframe would otherwise hold a film of all that came before it.
        scene
            .entities_with::<Film>()
            .into_iter()
            .try_for_each(|car| scene.remove::<Film>(car).map(drop))?;
        let mut keyframes = vec![scene.snapshot()?];
        let count = ticks.div_ceil(KEYFRAME_TICKS).clamp(1, MOST_KEYFRAMES);
        for keyframe in 1..=count {
            run_to(&mut scene, ticks * keyframe / count)?;
            keyframes.push(scene.snapshot()?);
        }
        Ok(Self { simulated, ticks, keyframes })
    }

    /// The race once that many steps have run, or at its end. Nobody is watching it yet.
    pub fn at(&self, tick: u64) -> Result<Scene> {
        let after = self.keyframes.partition_point(|keyframe| keyframe.tick() <= tick);
        let mut scene = self.keyframes[after - 1].snapshot()?;
        run_to(&mut scene, tick.min(self.ticks)).map(|()| scene)
    }
}

pub fn run_to(scene: &mut Scene, tick: u64) -> Result {
    (scene.tick()..tick).try_for_each(|_| scene.on_update(&InputHandler::default()))
}
