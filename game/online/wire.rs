//! Messages as datagrams: their framing, their seals and their rates.

use super::messages::Greeting;
use hmac::{Hmac, KeyInit, Mac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::time::Duration;

/// No network needs to split a datagram of this many bytes.
pub const LARGEST: usize = 1200;
/// What IPv6 and UDP add to each.
const HEADERS: usize = 48;
const MAGIC: &[u8] = b"MM3D";
/// A guest's greeting is padded to this, so that any answer is shorter.
const GREETING: usize = 128;

pub fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    // Only a sequence of unknown length can fail, and no message has one.
    postcard::to_vec(value).unwrap_or_default()
}

impl Greeting {
    pub fn datagram(&self) -> Vec<u8> {
        let mut datagram = [MAGIC, &bytes_of(self)].concat();
        if matches!(self, Self::Knock { .. } | Self::Join { .. }) {
            datagram.resize(GREETING.max(datagram.len()), 0);
        }
        datagram
    }

    pub fn read(datagram: &[u8]) -> Option<Self> {
        postcard::from_bytes(datagram.strip_prefix(MAGIC)?).ok()
    }
}

/// Makes tags that nobody without its secret can.
#[derive(Clone)]
pub struct Key(Hmac<sha2::Sha256>);

impl Key {
    pub fn new(secret: &impl Serialize) -> Self {
        Self(Hmac::new_from_slice(&bytes_of(secret)).expect("HMAC takes a key of any length"))
    }

    pub fn tag(&self, value: &impl Serialize) -> u64 {
        let digest = self.0.clone().chain_update(bytes_of(value)).finalize().into_bytes();
        u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
    }
}

/// Holds something to a rate: each use takes up some time, and no more than `burst` may be taken in advance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    spent_until: Duration,
}

impl Allowance {
    pub fn has_room(self, now: Duration, burst: Duration) -> bool {
        self.spent_until <= now + burst
    }

    pub fn spend(&mut self, now: Duration, time: Duration) {
        self.spent_until = self.spent_until.max(now) + time;
    }

    /// Allows so many uses a second, with up to a second's worth at once.
    pub fn allows(&mut self, now: Duration, per_second: u32) -> bool {
        let (second, cost) = (Duration::from_secs(1), Duration::from_secs(1) / per_second);
        self.has_room(now, second - cost).then(|| self.spend(now, cost)).is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Host,
    Guest,
}

/// One end of the line between the host and a guest. What goes along it is signed, and not hidden.
pub struct Line {
    key: Key,
    end: End,
    sent: u32,
    /// The number of the latest lobby message that came, and when it did.
    latest: u32,
    pub heard_at: Duration,
    /// In bytes a second, headers included.
    pub rate: u32,
    pace: Allowance,
}

impl Line {
    pub fn new(end: End, password: &str, [nonce, cookie]: [u64; 2], now: Duration) -> Self {
        let key = Key::new(&(password, nonce, cookie));
        let rate = if end == End::Host { 12_000 } else { 6_500 };
        Self { key, end, sent: 0, latest: 0, heard_at: now, rate, pace: Allowance::default() }
    }

    /// Shows that this end knows the password.
    pub fn proof(&self) -> u64 {
        self.key.tag(&"proof")
    }

    pub fn seal(&mut self, message: &impl Serialize) -> Vec<u8> {
        self.sent = self.sent.wrapping_add(1);
        let body = bytes_of(&(self.sent, message));
        [&self.key.tag(&(self.end == End::Host, &body[..])).to_le_bytes(), &body[..]].concat()
    }

    /// Seals a message, and counts it against the rate.
    pub fn send(&mut self, now: Duration, message: &impl Serialize) -> Vec<u8> {
        let datagram = self.seal(message);
        self.pace.spend(now, Duration::from_secs((datagram.len() + HEADERS) as u64) / self.rate);
        datagram
    }

    pub fn is_clear(&self, now: Duration) -> bool {
        self.pace.has_room(now, Duration::from_millis(4))
    }

    /// A message from the other end, with its number.
    pub fn open<T: DeserializeOwned>(&self, datagram: &[u8]) -> Option<(u32, T)> {
        let (tag, body) = datagram.split_first_chunk().filter(|_| datagram.len() <= LARGEST)?;
        let sound = u64::from_le_bytes(*tag) == self.key.tag(&(self.end != End::Host, body));
        postcard::from_bytes(sound.then_some(body)?).ok()
    }

    /// Says whether a lobby message is newer than any before it. Only those show that the other end is still there.
    pub fn is_fresh(&mut self, now: Duration, number: u32) -> bool {
        (number > self.latest).then(|| (self.latest, self.heard_at) = (number, now)).is_some()
    }
}

/// Says when to speak: as soon as there is news, and otherwise now and then.
#[derive(Clone, Copy, Default)]
pub struct Reminder {
    due: Duration,
    told: u64,
}

impl Reminder {
    /// `news` is a number that changes when there is any.
    pub fn rings(&mut self, now: Duration, news: u64, period: Duration) -> bool {
        (now >= self.due || news != self.told)
            .then(|| *self = Self { due: now + period, told: news })
            .is_some()
    }
}
