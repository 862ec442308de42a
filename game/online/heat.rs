//! One race, as one machine knows it. The network's thread and the game's both work on it.

use super::WINDOW;
use super::inputs::Inputs;
use super::messages::{Check, Progress, Relayed, Roster, Starter};
use super::parcel::Download;
use std::ops::Range;

pub struct Heat {
    pub id: u32,
    pub starters: Vec<Starter>,
    /// Which of them this machine is.
    pub own: usize,
    pub(super) download: Download,
    /// Each starter's.
    pub(super) inputs: Vec<Inputs>,
    /// How much of this machine's the host holds.
    acknowledged: u32,
    pub(super) built: bool,
    pub(super) under_way: bool,
    pub(super) lead: u8,
    pub(super) ping: u16,
    pub(super) check: Check,
    /// Whether the AI has all the other cars, because this machine has been cut off.
    pub(super) alone: bool,
    /// Whether the host will tell no more of it.
    pub(super) is_cut_off: bool,
}

impl Heat {
    /// The roster's, if this machine is in it.
    pub(super) fn of(roster: &Roster) -> Option<Self> {
        Some(Self {
            id: roster.heat,
            starters: roster.starters.clone(),
            own: roster.starters.iter().position(|it| it.id == roster.you && !it.done)?,
            download: Download::new(roster.pieces),
            inputs: roster.starters.iter().map(|starter| Inputs::new(starter.people)).collect(),
            acknowledged: 0,
            built: false,
            under_way: false,
            lead: 0,
            ping: 0,
            check: Check::default(),
            alone: false,
            is_cut_off: false,
        })
    }

    /// The people at one starter, counted from 0 over all of them.
    pub fn people_at(&self, starter: usize) -> Range<usize> {
        let before = |count| self.starters[..count].iter().map(|it| usize::from(it.people)).sum();
        before(starter)..before(starter + 1)
    }

    /// The people at this machine.
    pub fn here(&self) -> Range<usize> {
        self.people_at(self.own)
    }

    pub fn people(&self) -> usize {
        self.people_at(self.starters.len() - 1).end
    }

    /// The packed programme once it has all come, and until then how much has, from 0 to 1.
    pub fn programme(&self) -> Result<Vec<u8>, f32> {
        self.download.whole().ok_or_else(|| self.download.share())
    }

    /// This machine takes no more part.
    pub fn leave(&mut self) {
        self.inputs[self.own].close();
        self.built = true;
    }

    pub fn has_left(&self) -> bool {
        self.inputs[self.own].is_closed()
    }

    pub(super) fn go_on_alone(&mut self) {
        self.alone |= !self.has_left();
        self.inputs.iter_mut().for_each(Inputs::close);
        (self.built, self.under_way, self.lead) = (true, true, 0);
    }

    pub(super) fn cut_off(&mut self) {
        self.go_on_alone();
        self.is_cut_off = true;
    }

    /// Whether the host still has to hear from this machine.
    pub(super) fn is_on(&self) -> bool {
        !self.starters[self.own].done
    }

    pub(super) fn follow(&mut self, roster: &Roster) {
        for (starter, now) in self.starters.iter_mut().zip(&roster.starters) {
            (starter.done, starter.check) = (now.done, now.check);
        }
        // The host has no way of its own to show, so it shows the longest.
        let counts = |id| roster.you == 0 || id == roster.you;
        self.ping =
            roster.members.iter().filter(|it| counts(it.id)).map(|it| it.ping).max().unwrap_or(0);
        if !self.is_on() {
            self.go_on_alone();
        }
    }

    pub(super) fn take(&mut self, relayed: &Relayed) {
        let Some(own) = relayed.inputs.get(self.own).filter(|_| relayed.heat == self.id) else {
            return;
        };
        // More than this would overrun ggrs's queues.
        let most = self.inputs[self.own].steps() + WINDOW + 2;
        for (index, (inputs, stretch)) in self.inputs.iter_mut().zip(&relayed.inputs).enumerate() {
            if index != self.own {
                inputs.take(stretch, most);
            }
        }
        self.acknowledged = self.acknowledged.max(own.from);
        (self.under_way, self.lead) = (self.under_way || relayed.under_way, relayed.lead);
    }

    /// A number that changes when there is more to tell.
    pub(super) fn news(&self) -> u64 {
        u64::from(self.inputs[self.own].extent()) + u64::from(self.built)
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        (self.built && self.is_on()).then(|| Progress {
            heat: self.id,
            inputs: self.inputs[self.own].since(self.acknowledged),
            heard: self.inputs.iter().map(Inputs::extent).collect(),
            check: self.check,
        })
    }
}
