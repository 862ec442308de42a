//! One machine's inputs in one heat, as far as they are known.

use super::Input;
use super::messages::Stretch;

/// The most steps in one stretch. Seven people's fit in a datagram.
const LONGEST: u32 = 60;

#[derive(Clone, Debug)]
pub struct Inputs {
    /// Bytes to a step.
    pub width: usize,
    changes: Vec<u8>,
    closed: bool,
}

impl Inputs {
    pub fn new(people: u8) -> Self {
        Self { width: size_of::<Input>() * usize::from(people), changes: Vec::new(), closed: false }
    }

    pub fn steps(&self) -> u32 {
        (self.changes.len() / self.width) as u32
    }

    /// Its steps, and one more for its end.
    pub fn extent(&self) -> u32 {
        self.steps() + u32::from(self.closed)
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// From its end on, the AI drives.
    pub fn close(&mut self) {
        // ggrs cannot disconnect someone who has sent nothing.
        self.changes.resize(self.changes.len().max(self.width), 0);
        self.closed = true;
    }

    /// Adds whatever of a stretch follows on, up to `most` steps in all. What is held already never changes.
    pub fn take(&mut self, Stretch { from, changes, last }: &Stretch, most: u32) {
        let Some(known) = self.steps().checked_sub(*from).filter(|_| !self.closed) else { return };
        let mut new = changes.chunks_exact(self.width).skip(known as usize);
        let room = most.saturating_sub(self.steps()) as usize;
        self.changes.extend(new.by_ref().take(room).flatten());
        if *last && new.next().is_none() {
            self.close();
        }
    }

    pub fn since(&self, step: u32) -> Stretch {
        let from = step.min(self.steps());
        let to = self.steps().min(from + LONGEST);
        let changes = self.changes[from as usize * self.width..to as usize * self.width].to_vec();
        Stretch { from, changes, last: self.closed && to == self.steps() }
    }
}
