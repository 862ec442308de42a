//! The deaths in one step, in order. In a full pool each makes room for a birth that comes after it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Times are kept as their bits, which for numbers that are not negative sort as the numbers do.
#[derive(Clone, Debug, Default)]
pub struct Deaths {
    /// Of those that were alive when the step began, which are all known at once. The earliest is last.
    old: Vec<Reverse<u64>>,
    /// Of those that are also born in it.
    newborn: BinaryHeap<Reverse<u64>>,
}

fn key(time: f64) -> Reverse<u64> {
    Reverse(time.max(0.0).to_bits())
}

impl Deaths {
    pub fn reserve(&mut self, room: usize) {
        self.old.reserve_exact(room);
        self.newborn.reserve_exact(room);
    }

    pub fn clear(&mut self) {
        self.old.clear();
        self.newborn.clear();
    }

    #[inline]
    pub fn note_old(&mut self, time: f64) {
        self.old.push(key(time));
    }

    /// Must follow the last [`note_old`](Self::note_old).
    pub fn sort(&mut self) {
        self.old.sort_unstable();
    }

    pub fn note_newborn(&mut self, time: f64) {
        self.newborn.push(key(time));
    }

    /// Forgets those up to `time`, and counts them.
    #[inline]
    pub fn take_until(&mut self, time: f64) -> usize {
        let (before, until) = (self.old.len() + self.newborn.len(), key(time));
        while self.old.pop_if(|death| *death >= until).is_some() {}
        while self.newborn.peek().is_some_and(|death| *death >= until) {
            self.newborn.pop();
        }
        before - self.old.len() - self.newborn.len()
    }
}
