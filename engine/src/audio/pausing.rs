//! Synthesis that can stop for breath, so that a page with one thread can spread a song over many frames.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// How many frames of sound a filter works through between two pauses.
pub(super) const STRETCH: usize = 1 << 14;

/// A place where the work may be put down.
pub(super) async fn pause() {
    let mut paused = false;
    let once = |_: &mut Context| match std::mem::replace(&mut paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    };
    std::future::poll_fn(once).await;
}

/// Works until the next pause, and gives the outcome if that was the end.
pub(crate) fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => Some(outcome),
        Poll::Pending => None,
    }
}

pub(super) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(outcome) = resume(work.as_mut()) {
            return outcome;
        }
    }
}
