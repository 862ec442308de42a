//! Races between machines. `docs/online.md` describes them.
//!
//! Every machine simulates the whole race, and ggrs rolls it back when it has guessed someone's input wrongly. Guests
//! speak only to the [`Host`], who keeps the lobby and passes the inputs on. The host's own player is a [`Guest`] too.
//!
//! Those two take and give datagrams and are told the time. Only [`Party`] has a socket, a thread and a clock.

mod address;
mod door;
mod exchange;
mod guest;
mod heat;
mod host;
mod inputs;
pub mod messages;
mod parcel;
mod party;
mod relay;
mod rollback;
mod timeline;
pub mod wire;

pub use address::{USUAL_PORT, listening_address, resolve};
pub use guest::Guest;
pub use heat::Heat;
pub use host::Host;
pub use parcel::{pack, unpack};
pub use party::Party;
pub use rollback::{Rollback, autopilot};
pub use timeline::{Input, Simulation, Timeline};

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How many steps a machine may run ahead of the inputs that it has.
const WINDOW: u32 = 24;
/// Whoever has said nothing for this long has gone.
const SILENCE: Duration = Duration::from_secs(5);

/// How often the lobby's state is repeated.
fn lobby_period(racing: bool) -> Duration {
    Duration::from_millis(if racing { 250 } else { 100 })
}

/// A thread that panicked while it held this has left it usable.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
