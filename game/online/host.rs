//! The machine that the others join: who is in its lobby, and what each of them is sent.

use super::door::{Caller, Door};
use super::messages::{Down, Greeting, Member, Person, Refusal, Roster, Rules, Up, vet};
use super::parcel::HANDFUL;
use super::relay::Relay;
use super::wire::{Allowance, Line, Reminder};
use super::{SILENCE, lobby_period};
use crate::rules::MAX_CARS;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

/// In a race, the AI takes over from someone who has said nothing for this long.
const HUSH: Duration = Duration::from_secs(2);
/// What each guest may send, and be sent of a programme, in a second.
const MESSAGES: u32 = 400;
const PIECES: u32 = 320;

struct Seat {
    id: u32,
    address: SocketAddr,
    nonce: u64,
    line: Line,
    people: Vec<Person>,
    ready_after: Option<u32>,
    /// In milliseconds.
    ping: Option<f32>,
    messages: Allowance,
    pieces: Allowance,
    roster: Reminder,
    inputs: Reminder,
}

pub struct Host {
    door: Door,
    seats: Vec<Seat>,
    next_id: u32,
    rules: Rules,
    relay: Relay,
    outbox: Vec<(SocketAddr, Vec<u8>)>,
}

impl Host {
    /// The address of the host's own player, who must be the first to join.
    pub const HERE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

    /// Nobody else may be able to guess the `secret`.
    pub fn new(password: &str, secret: [u64; 2]) -> Self {
        let (seats, rules, relay, outbox) = Default::default();
        Self { door: Door::new(password, secret), seats, next_id: 0, rules, relay, outbox }
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.rules.vet();
    }

    /// As the host's own player is sent it.
    pub fn roster(&self) -> Roster {
        let member = |seat: &Seat| Member {
            id: seat.id,
            people: seat.people.clone(),
            ready: seat.ready_after == Some(self.relay.heat),
            ping: seat.ping.unwrap_or(0.0).round() as u16,
        };
        Roster {
            you: 0,
            members: self.seats.iter().map(member).collect(),
            rules: self.rules.clone(),
            heat: self.relay.heat,
            pieces: self.relay.pieces(),
            starters: self.relay.starters(),
        }
    }

    /// Starts a heat for these members, whose people are numbered in this order in the packed `programme`.
    pub fn start(&mut self, now: Duration, programme: Vec<u8>, members: &[Member]) {
        self.relay = Relay::new(self.relay.heat + 1, programme, members, now);
    }

    /// Sends one machine away, or with none closes the lobby.
    pub fn dismiss(&mut self, id: Option<u32>) {
        let roster = self.roster();
        for mut seat in self.seats.extract_if(.., |seat| id.is_none_or(|id| id == seat.id)) {
            // The last roster has the last hashes.
            let last = Down::Roster(Roster { you: seat.id, ..roster.clone() }, 0);
            for word in [last, Down::Goodbye { dismissed: id.is_some() }] {
                self.outbox.extend(vec![(seat.address, seat.line.seal(&word)); 3]);
            }
        }
    }

    /// How many people there is room for, besides those at any other address.
    fn room(&self, address: SocketAddr) -> usize {
        let others = self.seats.iter().filter(|seat| seat.address != address);
        let most = self.rules.expected.map_or(MAX_CARS, usize::from).min(MAX_CARS);
        most.saturating_sub(others.map(|seat| seat.people.len()).sum())
    }

    pub fn receive(&mut self, now: Duration, from: SocketAddr, datagram: &[u8]) {
        let room = self.room(from);
        let seat = self.seats.iter_mut().find(|seat| seat.address == from);
        let Some(((number, word), seat)) = seat.and_then(|it| Some((it.line.open(datagram)?, it)))
        else {
            let answer = Greeting::read(datagram).and_then(|it| self.greet(now, from, it));
            let answer = answer.map(|it| it.datagram()).filter(|it| it.len() <= datagram.len());
            return self.outbox.extend(answer.map(|answer| (from, answer)));
        };
        if !seat.messages.allows(now, MESSAGES) {
            return;
        }
        match word {
            Up::Wishes(wishes) if seat.line.is_fresh(now, number) && !wishes.people.is_empty() => {
                (seat.people, seat.ready_after) = (wishes.people, wishes.ready_after);
                vet(&mut seat.people, room.max(1));
                if from != Self::HERE {
                    let trip = (now.as_millis() as u16).wrapping_sub(wishes.echo);
                    let trip = f32::from(trip.cast_signed().max(0));
                    seat.ping = Some(seat.ping.map_or(trip, |old| old + 0.2 * (trip - old)));
                }
            }
            Up::Progress(progress) => {
                let delay = Duration::from_secs_f32(seat.ping.unwrap_or(0.0) / 2e3);
                self.relay.hear(now, seat.id, progress, delay);
            }
            Up::Wants { heat, pieces }
                if heat == self.relay.heat && self.relay.is_building(seat.id) =>
            {
                for index in pieces.into_iter().take(HANDFUL) {
                    let allowed = from == Self::HERE || seat.pieces.allows(now, PIECES);
                    let bytes = self.relay.piece(index).filter(|_| allowed).map(<[u8]>::to_vec);
                    let piece =
                        bytes.map(|bytes| seat.line.seal(&Down::Piece { heat, index, bytes }));
                    self.outbox.extend(piece.map(|piece| (from, piece)));
                }
            }
            Up::Goodbye => self.seats.retain(|seat| seat.address != from),
            _ => {}
        }
    }

    fn greet(&mut self, now: Duration, address: SocketAddr, said: Greeting) -> Option<Greeting> {
        let (nonce, mut line, people) = match self.door.meet(now, address, said)? {
            Caller::Answered(answer) => return Some(answer),
            Caller::Admitted { nonce, line, people } => (nonce, *line, people),
        };
        if self.seats.iter().any(|seat| (seat.address, seat.nonce) == (address, nonce)) {
            return None;
        } else if people > self.room(address) {
            return Some(Greeting::Refusal { nonce, why: Refusal::Full });
        } else if address == Self::HERE {
            line.rate = u32::MAX;
        }
        let (messages, pieces, roster, inputs) = Default::default();
        let (id, people) = (self.next_id, vec![Person::default(); people]);
        self.next_id = id.checked_add(1)?;
        self.seats.retain(|seat| seat.address != address);
        let (ready_after, ping) = (None, None);
        self.seats.push(Seat {
            id,
            address,
            nonce,
            line,
            people,
            ready_after,
            ping,
            messages,
            pieces,
            roster,
            inputs,
        });
        None
    }

    /// What is to be sent now, and where.
    pub fn poll(&mut self, now: Duration) -> Vec<(SocketAddr, Vec<u8>)> {
        let heard =
            |seat: &Seat, within| seat.address == Self::HERE || now < seat.line.heard_at + within;
        self.seats.retain(|seat| heard(seat, SILENCE));
        self.relay
            .watch(now, |id| self.seats.iter().any(|seat| seat.id == id && heard(seat, HUSH)));
        for index in 0..self.seats.len() {
            let (seat, relay) = (&mut self.seats[index], &self.relay);
            let (you, period) = (seat.id, lobby_period(relay.is_racing(seat.id)));
            let word = if !seat.line.is_clear(now) {
                None
            } else if seat.roster.rings(now, relay.heat.into(), period) {
                Some(Down::Roster(Roster { you, ..self.roster() }, now.as_millis() as u16))
            } else if seat.inputs.rings(now, relay.news(), period / 5) {
                relay.for_machine(you).map(Down::Relayed)
            } else {
                None
            };
            let seat = &mut self.seats[index];
            self.outbox.extend(word.map(|word| (seat.address, seat.line.send(now, &word))));
        }
        std::mem::take(&mut self.outbox)
    }
}
