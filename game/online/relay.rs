//! The host's part in a heat. It holds the one copy of each machine's inputs that everyone is given.

use super::inputs::Inputs;
use super::messages::{Check, Member, Progress, Relayed, Starter, Stretch};
use super::parcel::PIECE;
use super::{SILENCE, WINDOW};
use crate::scripts::MAX_RECORDED_TICKS;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEP;
use std::time::Duration;

/// How long a machine may take to build the race, and how much longer for each piece of its programme.
const BUILDING: Duration = Duration::from_secs(30);
const PER_PIECE: Duration = Duration::from_millis(10);
/// A race that takes [`SILENCE`] over this many steps is being held up.
const STRIDE: u32 = 30;

struct Lane {
    id: u32,
    people: u8,
    inputs: Inputs,
    /// As in its latest [`Progress`]. A machine that has not built the race has sent none.
    heard: Vec<u32>,
    check: Check,
    /// When, in seconds on the host's clock, it would have started had it always kept its pace.
    start: Option<f32>,
}

#[derive(Default)]
pub struct Relay {
    pub heat: u32,
    programme: Vec<u8>,
    lanes: Vec<Lane>,
    under_way: bool,
    /// The strides of the slowest machine, how many are still racing, and since when both have been so.
    stand: ((u32, usize), Duration),
}

impl Relay {
    pub fn new(heat: u32, programme: Vec<u8>, members: &[Member], now: Duration) -> Self {
        let lane = |member: &Member| Lane {
            id: member.id,
            people: member.people.len() as u8,
            inputs: Inputs::new(member.people.len() as u8),
            heard: Vec::new(),
            check: Check::default(),
            start: None,
        };
        let lanes = members.iter().filter(|it| !it.people.is_empty()).map(lane).collect();
        Self { heat, programme, lanes, under_way: false, stand: ((0, 0), now) }
    }

    pub fn pieces(&self) -> u32 {
        self.programme.len().div_ceil(PIECE) as u32
    }

    pub fn piece(&self, index: u32) -> Option<&[u8]> {
        self.programme.chunks(PIECE).nth(index as usize)
    }

    pub fn starters(&self) -> Vec<Starter> {
        let starter = |&Lane { id, people, check, ref inputs, .. }: &Lane| Starter {
            id,
            people,
            done: inputs.is_closed(),
            check,
        };
        self.lanes.iter().map(starter).collect()
    }

    fn racing(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(|lane| !lane.inputs.is_closed())
    }

    pub fn is_racing(&self, id: u32) -> bool {
        self.racing().any(|lane| lane.id == id)
    }

    pub fn is_building(&self, id: u32) -> bool {
        self.racing().any(|lane| lane.id == id && lane.heard.is_empty())
    }

    /// Takes what a machine has sent. It was `delay` on its way.
    pub fn hear(&mut self, now: Duration, id: u32, progress: Progress, delay: Duration) {
        // Nobody honest is farther ahead of the others than this.
        let others = self.racing().filter(|lane| lane.id != id);
        let most = others.map(|lane| lane.inputs.steps() + WINDOW + 2).min().unwrap_or(u32::MAX);
        let count = self.lanes.len();
        let fits = progress.heat == self.heat && progress.heard.len() == count;
        let Some(lane) = self.lanes.iter_mut().find(|lane| lane.id == id && fits) else { return };

        let before = lane.inputs.steps();
        lane.inputs.take(&progress.inputs, most.min(MAX_RECORDED_TICKS as u32));
        lane.heard.resize(count, 0);
        lane.heard.iter_mut().zip(progress.heard).for_each(|(old, new)| *old = new.max(*old));
        // A machine that has been dropped goes its own way after that.
        if (lane.check.tick..=lane.inputs.steps()).contains(&progress.check.tick) {
            lane.check = progress.check;
        }
        if lane.inputs.steps() > before {
            let start = now.saturating_sub(delay).as_secs_f32() - STEP * lane.inputs.steps() as f32;
            lane.start = Some(lane.start.map_or(start, |old| old.lerp(start, 0.15)));
        }
    }

    /// Starts the race once all have built it. Drops those who are not `present`, and whoever holds the others up.
    pub fn watch(&mut self, now: Duration, present: impl Fn(u32) -> bool) {
        let slowest = self.racing().map(|lane| lane.inputs.steps()).min().unwrap_or(0);
        let stand = (slowest / STRIDE, self.racing().count());
        let built = !self.under_way && self.racing().all(|lane| !lane.heard.is_empty());
        if stand != self.stand.0 || built {
            self.stand = (stand, now);
        }
        self.under_way |= built;
        let patience = if self.under_way { SILENCE } else { BUILDING + PER_PIECE * self.pieces() };
        let overdue = now > self.stand.1 + patience && stand.1 > 1;
        for Lane { id, inputs, heard, .. } in &mut self.lanes {
            let to_blame =
                if self.under_way { inputs.steps() == slowest } else { heard.is_empty() };
            if !present(*id) || (overdue && to_blame) {
                inputs.close();
            }
        }
    }

    /// A number that changes when there is more to tell.
    pub fn news(&self) -> u64 {
        let extents = self.lanes.iter().map(|lane| u64::from(lane.inputs.extent()));
        extents.sum::<u64>() + u64::from(self.under_way)
    }

    /// What a machine that is racing has yet to be told.
    pub fn for_machine(&self, id: u32) -> Option<Relayed> {
        let own = self.racing().find(|lane| lane.id == id)?;
        let stretch = |(lane, &heard): (&Lane, &u32)| match lane.id == id {
            true => lane.inputs.since(u32::MAX),
            false if heard >= lane.inputs.extent() => Stretch::default(),
            false => lane.inputs.since(heard),
        };
        let latest = self.racing().filter_map(|lane| lane.start).reduce(f32::max);
        let lead = latest.zip(own.start).map_or(0.0, |(latest, start)| (latest - start) / STEP);
        let inputs: Vec<_> = self.lanes.iter().zip(&own.heard).map(stretch).collect();
        let Self { heat, under_way, .. } = *self;
        (!inputs.is_empty()).then_some(Relayed { heat, under_way, inputs, lead: lead as u8 })
    }
}
