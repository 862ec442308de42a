//! Does to a race what ggrs asks: keeps it, takes it back, and runs it on.

use crate::controls::Command;
use crate::rules::Race;
use crate::scripts::{Recording, Relayed, Venue};
use ggrs::{Frame, GgrsRequest, InputStatus, PredictRepeatLast};
use mm3d_engine::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// One person's command for one step. It is coarser than a [`Command`], so that it changes less and is guessed better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input([i8; 2]);

/// How many notches there are each way.
const STEERING: f32 = 31.0;
const THROTTLE: f32 = 15.0;

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        let [throttle, steer] =
            [command.throttle() * THROTTLE, command.steer() * STEERING].map(|it| it.round() as i8);
        Self([throttle << 2 | i8::from(command.fire) << 1 | i8::from(command.rescue), steer])
    }
}

impl From<Input> for Command {
    fn from(Input([pedals, steer]): Input) -> Self {
        let mut command = Self::new(f32::from(pedals >> 2) / THROTTLE, f32::from(steer) / STEERING);
        (command.fire, command.rescue) = (pedals & 2 != 0, pedals & 1 != 0);
        command
    }
}

/// What a ggrs session is of. A handle is a car's number less one, and an address is a starter's place in its heat.
#[derive(Debug)]
pub struct Simulation;

impl ggrs::Config for Simulation {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    /// The timeline holds the snapshots, so that ggrs's ring does not keep those that are no more use.
    type State = ();
    type Address = usize;
}

/// The race once some number of steps have run.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub hash: u64,
    pub over: bool,
}

pub struct Timeline {
    snapshots: VecDeque<(Frame, Scene)>,
    kept: usize,
    /// By tick, on the inputs as they are known so far.
    pub marks: Vec<Mark>,
}

impl Timeline {
    /// It keeps that many of the latest snapshots.
    pub fn new(kept: usize) -> Self {
        Self { snapshots: VecDeque::new(), kept, marks: Vec::new() }
    }

    pub fn mark(&mut self, scene: &Scene) -> Result {
        let (hash, over) = (scene.get::<Recording>(Race::TAG)?.hash, Race::of(scene)?.over);
        self.marks.truncate(scene.tick() as usize);
        self.marks.push(Mark { hash, over });
        Ok(())
    }

    /// A step that has never been run is only given its commands, and then this returns true: the caller runs it.
    pub fn fulfil(
        &mut self,
        scene: &mut Scene,
        requests: Vec<GgrsRequest<Simulation>>,
    ) -> Result<bool> {
        let (cars, nothing) = (Venue::of(scene)?.cars, InputHandler::default());
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, None, Some(scene.get::<Recording>(Race::TAG)?.hash.into()));
                    self.snapshots.retain(|(kept, _)| *kept != frame);
                    self.snapshots.drain(..(self.snapshots.len() + 1).saturating_sub(self.kept));
                    self.snapshots.push_back((frame, scene.snapshot()?));
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    let snapshot = self.snapshots.iter().find(|(kept, _)| *kept == frame);
                    scene
                        .roll_back(&snapshot.ok_or("that step of the race has not been kept")?.1)?;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (&car, (input, status)) in cars.iter().zip(inputs) {
                        let command = &mut scene.get_mut::<Relayed>(car)?.command;
                        *command = input.into();
                        command.gone = status == InputStatus::Disconnected;
                    }
                    if !scene.is_repeating() {
                        return Ok(true);
                    }
                    scene.on_update(&nothing)?;
                    self.mark(scene)?;
                }
            }
        }
        Ok(false)
    }
}
