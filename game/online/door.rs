//! How the host meets strangers. It remembers nothing of them until they have shown their address and the password.

use super::messages::{Greeting, Refusal, VERSION};
use super::wire::{Allowance, End, Key, Line};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

/// A cookie is good for between one and two of these.
const EPOCH_SECONDS: u64 = 30;
/// Strangers are sorted into this many queues by their addresses, so that a noisy one keeps few others out.
const QUEUES: usize = 64;
/// From each queue, in a second.
const GREETINGS: u32 = 32;
const WRONG_PASSWORDS: u32 = 5;

#[derive(Clone, Copy, Default)]
struct Queue {
    greetings: Allowance,
    guesses: Allowance,
}

pub struct Door {
    secret: Key,
    password: String,
    queues: [Queue; QUEUES],
}

pub enum Caller {
    Answered(Greeting),
    Admitted { nonce: u64, line: Box<Line>, people: usize },
}

impl Door {
    pub fn new(password: &str, secret: [u64; 2]) -> Self {
        let queues = [Queue::default(); QUEUES];
        Self { secret: Key::new(&secret), password: password.to_owned(), queues }
    }

    pub fn meet(&mut self, now: Duration, from: SocketAddr, greeting: Greeting) -> Option<Caller> {
        // One household has a whole IPv6 network.
        let household = match from.ip().to_canonical() {
            IpAddr::V4(address) => address.to_bits().into(),
            IpAddr::V6(address) => address.to_bits() >> 64,
        };
        let queue = &mut self.queues[self.secret.tag(&household) as usize % QUEUES];
        queue.greetings.allows(now, GREETINGS).then_some(())?;
        let epoch = now.as_secs() / EPOCH_SECONDS + 1;
        let baked = |nonce: u64, epoch: u64| self.secret.tag(&(from, nonce, epoch));
        let refusal = |nonce, why| Some(Caller::Answered(Greeting::Refusal { nonce, why }));
        match greeting {
            Greeting::Knock { nonce, version } if version != VERSION => {
                refusal(nonce, Refusal::Version(VERSION.to_owned()))
            }
            Greeting::Knock { nonce, .. } => {
                Some(Caller::Answered(Greeting::Challenge { nonce, cookie: baked(nonce, epoch) }))
            }
            Greeting::Join { nonce, cookie, proof, people }
                if [epoch, epoch - 1].into_iter().any(|epoch| baked(nonce, epoch) == cookie) =>
            {
                // Past the limit even the right password goes unanswered, or the limit would hide nothing.
                let mut guesses = queue.guesses;
                guesses.allows(now, WRONG_PASSWORDS).then_some(())?;
                let line = Box::new(Line::new(End::Host, &self.password, [nonce, cookie], now));
                if line.proof() == proof {
                    return Some(Caller::Admitted { nonce, line, people: people.max(1).into() });
                }
                queue.guesses = guesses;
                refusal(nonce, Refusal::Password)
            }
            _ => None,
        }
    }
}
