//! Everything that machines say to each other.
//!
//! A message gives the state of things and is repeated, so a lost one needs no remedy.

use crate::rules::{Difficulty, MAX_CARS, Mode};
use serde::{Deserialize, Serialize};

/// Machines race only if this is the same. The protocol's number rises with any change to these messages, or to how a
/// race is simulated.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (protocol 1)");
/// In characters.
pub const LONGEST_NAME: usize = 16;
const LONGEST_TITLE: usize = 32;

/// A stranger's text, without what could steer a terminal or hide or reorder letters, and of at most that many characters.
pub fn plain(text: &str, longest: usize) -> String {
    let unseen = |c: char| matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
    text.chars().filter(|&c| !c.is_control() && !unseen(c)).take(longest).collect()
}

/// What is said before there is a key. Every version must read the first two alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Greeting {
    Knock { nonce: u64, version: String },
    Refusal { nonce: u64, why: Refusal },
    Challenge { nonce: u64, cookie: u64 },
    Join { nonce: u64, cookie: u64, proof: u64, people: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// With the host's.
    Version(String),
    Password,
    Full,
}

/// From a guest to the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Up {
    Wishes(Wishes),
    Progress(Progress),
    /// Pieces of a heat's programme.
    Wants {
        heat: u32,
        pieces: Vec<u32>,
    },
    Goodbye,
}

/// From the host to a guest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Down {
    /// With the host's clock in milliseconds, for the guest to echo.
    Roster(Roster, u16),
    Relayed(Relayed),
    Piece {
        heat: u32,
        index: u32,
        bytes: Vec<u8>,
    },
    Goodbye {
        dismissed: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// Which of the built-in vehicles. Only the host can drive another.
    pub vehicle: Option<u8>,
}

/// Cuts a list that has come over the network down to what can be shown and raced.
pub fn vet(people: &mut Vec<Person>, room: usize) {
    people.truncate(room);
    people.iter_mut().for_each(|it| it.name = plain(it.name.trim(), LONGEST_NAME));
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wishes {
    pub people: Vec<Person>,
    /// They are ready for the heat after this one.
    pub ready_after: Option<u32>,
    /// The latest roster's clock, moved on by the time since it came.
    pub echo: u16,
}

/// What the host has chosen, for the others to see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The name of a built-in track, or else nothing.
    pub track: String,
    pub title: String,
    pub mode: Mode,
    pub laps: u32,
    pub cars: u8,
    pub difficulty: Difficulty,
    pub power_ups: bool,
    /// Whether everyone drives the host's vehicle.
    pub one_make: bool,
    /// How many people the first race waits for.
    pub expected: Option<u8>,
}

impl Rules {
    pub fn vet(&mut self) {
        [&mut self.track, &mut self.title]
            .into_iter()
            .for_each(|it| *it = plain(it, LONGEST_TITLE));
    }
}

/// One machine in the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The host's own is 0.
    pub id: u32,
    pub people: Vec<Person>,
    pub ready: bool,
    /// The round trip to the host, in milliseconds.
    pub ping: u16,
}

/// The state's hash once so many steps have run, on inputs that are all known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub tick: u32,
    pub hash: u64,
}

/// One machine in a heat. Its people have the numbers after those of the machines before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Starter {
    pub id: u32,
    pub people: u8,
    /// Whether it has finished, left or been dropped.
    pub done: bool,
    pub check: Check,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The id of whoever it is sent to.
    pub you: u32,
    pub members: Vec<Member>,
    pub rules: Rules,
    /// The latest heat, from 1, with the number of pieces in its programme, and who is in it.
    pub heat: u32,
    pub pieces: u32,
    pub starters: Vec<Starter>,
}

impl Roster {
    pub fn people(&self) -> impl Iterator<Item = (&Member, &Person)> {
        self.members.iter().flat_map(|member| member.people.iter().map(move |it| (member, it)))
    }

    /// Says whether it is one that a host could have sent.
    pub fn vet(&mut self) -> bool {
        self.rules.vet();
        self.members.iter_mut().for_each(|member| vet(&mut member.people, MAX_CARS));
        let starting = self.starters.iter().map(|starter| usize::from(starter.people));
        self.people().count().max(self.members.len()).max(starting.clone().sum()) <= MAX_CARS
            && starting.min() != Some(0)
            && self.pieces <= super::parcel::MOST_PIECES
    }
}

/// A stretch of one machine's inputs, as ggrs codes them: each step's bytes, exclusive-or those of the step before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: u32,
    pub changes: Vec<u8>,
    /// Whether there will be no more.
    pub last: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub heat: u32,
    pub inputs: Stretch,
    /// How many steps it holds of each starter's inputs, counting their end as one more.
    pub heard: Vec<u32>,
    pub check: Check,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relayed {
    pub heat: u32,
    /// Whether everyone has built the race.
    pub under_way: bool,
    /// What this guest lacks of each starter's inputs. Its own is empty, and starts where the host's copy ends.
    pub inputs: Vec<Stretch>,
    /// By how many steps it is ahead of the slowest machine.
    pub lead: u8,
}
