//! Counting the bytes that are handed to OpenGL. A context belongs to one thread, and so does the count.

use std::cell::Cell;

thread_local!(static SENT: Cell<u64> = const { Cell::new(0) });

pub fn count(bytes: usize) {
    SENT.set(SENT.get() + bytes as u64);
}

/// All that this thread has sent.
pub fn total() -> u64 {
    SENT.get()
}
