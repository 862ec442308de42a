//! One machine's dealings with the host: getting in, saying what its people want, and learning of each heat.

use super::messages::{Down, Greeting, Person, Refusal, Roster, Up, VERSION, Wishes, plain};
use super::wire::{End, Line, Reminder};
use super::{Heat, SILENCE, lobby_period, locked};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How long it goes on knocking, and how often.
const PATIENCE: Duration = Duration::from_secs(15);
const KNOCKING: Duration = Duration::from_millis(250);

pub struct Guest {
    /// What its people want. The host is told over and over.
    pub people: Vec<Person>,
    /// It lapses as a heat starts.
    pub ready: bool,
    password: String,
    nonce: u64,
    /// Once the host has answered, with its cookie.
    line: Option<(Line, u64)>,
    /// Once the host has let it in, with the clock that came with it.
    roster: Option<(Roster, u16)>,
    heat: Option<Arc<Mutex<Heat>>>,
    ended: Option<String>,
    /// Whether the host is in this program, so that it is never lost and costs nothing to speak to.
    at_home: bool,
    lobby: Reminder,
    pieces: Reminder,
    inputs: Reminder,
}

impl Guest {
    /// Its clock starts now, from 0. Nobody else may be able to guess the `nonce`.
    pub fn new(password: &str, nonce: u64, people: Vec<Person>, at_home: bool) -> Self {
        let (password, (line, roster, heat, ended)) = (password.to_owned(), Default::default());
        let (ready, lobby, pieces, inputs) = Default::default();
        Self {
            people,
            ready,
            password,
            nonce,
            line,
            roster,
            heat,
            ended,
            at_home,
            lobby,
            pieces,
            inputs,
        }
    }

    pub fn roster(&self) -> Option<&Roster> {
        Some(&self.roster.as_ref()?.0)
    }

    /// The latest that this machine has been in.
    pub fn heat(&self) -> Option<Arc<Mutex<Heat>>> {
        self.heat.clone()
    }

    /// Why it is no longer with the host, or never got in.
    pub fn ended(&self) -> Option<&str> {
        self.ended.as_deref()
    }

    fn end(&mut self, why: impl Into<String>) {
        self.ended.get_or_insert(why.into());
        self.heat.iter().for_each(|heat| locked(heat).cut_off());
    }

    /// Gives its last words.
    pub fn leave(&mut self) -> Vec<Vec<u8>> {
        let line = self.line.as_mut().filter(|_| self.ended.is_none());
        let goodbye = line.map(|(line, _)| vec![line.seal(&Up::Goodbye); 3]);
        self.end("you have left");
        goodbye.unwrap_or_default()
    }

    /// Drops a datagram that has neither the line's seal nor this guest's nonce.
    pub fn receive(&mut self, now: Duration, datagram: &[u8]) {
        let line = self.line.as_mut().filter(|_| self.ended.is_none()).map(|it| &mut it.0);
        let Some(((number, word), line)) = line.and_then(|it| Some((it.open(datagram)?, it)))
        else {
            let greeting = Greeting::read(datagram).filter(|_| self.roster.is_none());
            return greeting.into_iter().for_each(|greeting| self.greeted(now, greeting));
        };
        let mut heat = self.heat.as_deref().map(locked);
        match (word, &mut heat) {
            (Down::Roster(mut roster, clock), _) => {
                drop(heat);
                if roster.vet() && line.is_fresh(now, number) {
                    self.follow(roster, clock);
                }
            }
            (Down::Relayed(relayed), Some(heat)) => heat.take(&relayed),
            (Down::Piece { heat: id, index, bytes }, Some(heat)) if id == heat.id => {
                heat.download.take(index, bytes);
            }
            (Down::Goodbye { dismissed }, _) => {
                drop(heat);
                self.end(if dismissed {
                    "the host has sent you away"
                } else {
                    "the host has left"
                });
            }
            _ => {}
        }
    }

    fn greeted(&mut self, now: Duration, greeting: Greeting) {
        match greeting {
            Greeting::Challenge { nonce, cookie } if nonce == self.nonce && self.line.is_none() => {
                let mut line = Line::new(End::Guest, &self.password, [nonce, cookie], now);
                line.rate = if self.at_home { u32::MAX } else { line.rate };
                self.line = Some((line, cookie));
            }
            Greeting::Refusal { nonce, why } if nonce == self.nonce => self.end(match why {
                Refusal::Version(theirs) => {
                    format!(
                        "the host has version {}, and this is version {VERSION}",
                        plain(&theirs, 40)
                    )
                }
                Refusal::Password if self.password.is_empty() => {
                    "the host asks for a password".into()
                }
                Refusal::Password => "the password is wrong".into(),
                Refusal::Full => "the race is full".into(),
            }),
            _ => {}
        }
    }

    fn follow(&mut self, roster: Roster, clock: u16) {
        if self.roster().is_none_or(|old| old.heat != roster.heat) {
            self.heat.iter().for_each(|heat| locked(heat).cut_off());
            self.heat = Heat::of(&roster).map(|heat| Arc::new(heat.into()));
            self.ready &= self.heat.is_none();
        }
        self.heat.iter().for_each(|heat| locked(heat).follow(&roster));
        self.roster = Some((roster, clock));
    }

    /// What is to be sent to the host now.
    pub fn poll(&mut self, now: Duration) -> Option<Vec<u8>> {
        match (&self.line, &self.roster) {
            _ if self.at_home => {}
            (Some((line, _)), Some(_)) if now > line.heard_at + SILENCE => {
                self.end("the connection to the host is lost");
            }
            (_, None) if now > PATIENCE => {
                self.end("nobody answers; check the address, and that the host's UDP port is open");
            }
            _ => {}
        }
        self.ended.is_none().then_some(())?;
        let (Some((line, _)), Some((roster, clock))) = (&mut self.line, &self.roster) else {
            let (nonce, people) = (self.nonce, self.people.len() as u8);
            let greeting = match &self.line {
                Some((line, cookie)) => {
                    Greeting::Join { nonce, cookie: *cookie, proof: line.proof(), people }
                }
                None => Greeting::Knock { nonce, version: VERSION.to_owned() },
            };
            return self
                .lobby
                .rings(now, self.line.is_some().into(), KNOCKING)
                .then(|| greeting.datagram());
        };
        line.is_clear(now).then_some(())?;
        let mut heat = self.heat.as_deref().map(locked).filter(|heat| heat.is_on());
        let period = lobby_period(heat.is_some());
        let word = if self.lobby.rings(now, 2 + u64::from(self.ready), period) {
            let echo = clock.wrapping_add(now.saturating_sub(line.heard_at).as_millis() as u16);
            let ready_after = self.ready.then_some(roster.heat);
            Up::Wishes(Wishes { people: self.people.clone(), ready_after, echo })
        } else if let Some(heat) = heat.as_mut().filter(|heat| !heat.built) {
            let period = if self.at_home { Duration::ZERO } else { lobby_period(false) };
            self.pieces.rings(now, heat.id.into(), period).then_some(())?;
            Up::Wants {
                heat: heat.id,
                pieces: Some(heat.download.wants()).filter(|it| !it.is_empty())?,
            }
        } else {
            let heat = heat.filter(|heat| self.inputs.rings(now, heat.news(), period / 5))?;
            Up::Progress(heat.progress()?)
        };
        Some(line.send(now, &word))
    }
}
