//! A host and its guests with no sockets, on a clock of the test's own.

use micro_machines::online::messages::{Down, Greeting, Person, Up, VERSION};
use micro_machines::online::wire::{End, Line};
use micro_machines::online::{Guest, Host};
use std::net::SocketAddr;
use std::time::Duration;

pub const BEAT: Duration = Duration::from_millis(10);

pub fn address(number: u16) -> SocketAddr {
    ([127, 0, 0, 1], number).into()
}

pub fn people(names: &[&str]) -> Vec<Person> {
    names.iter().map(|&name| Person { name: name.into(), vehicle: Some(0) }).collect()
}

pub struct Table {
    pub host: Host,
    /// The first is the host's own.
    pub guests: Vec<(SocketAddr, Guest)>,
    pub now: Duration,
    /// What the host has sent to anyone else.
    pub elsewhere: Vec<(SocketAddr, Vec<u8>)>,
}

impl Table {
    pub fn new(password: &str) -> Self {
        let guests = vec![(Host::HERE, Guest::new(password, 0, people(&["Host"]), true))];
        let host = Host::new(password, [1, 2]);
        let mut table = Self { host, guests, now: Duration::ZERO, elsewhere: Vec::new() };
        table.wait(0.1);
        table
    }

    pub fn join(&mut self, password: &str, names: &[&str]) -> &mut Guest {
        let number = self.guests.len() as u16;
        self.guests
            .push((address(number), Guest::new(password, number.into(), people(names), false)));
        self.wait(0.3);
        &mut self.guests.last_mut().unwrap().1
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / BEAT.as_secs_f32()).round() as u32 {
            self.now += BEAT;
            for (from, guest) in &mut self.guests {
                guest
                    .poll(self.now)
                    .iter()
                    .for_each(|word| self.host.receive(self.now, *from, word));
            }
            for (to, datagram) in self.host.poll(self.now) {
                match self.guests.iter_mut().find(|guest| guest.0 == to) {
                    Some((_, guest)) => guest.receive(self.now, &datagram),
                    None => self.elsewhere.push((to, datagram)),
                }
            }
        }
    }

    /// What the host sends after `work`, with no time passing.
    pub fn host_alone(
        &mut self,
        work: impl FnOnce(&mut Host, Duration),
    ) -> Vec<(SocketAddr, Vec<u8>)> {
        work(&mut self.host, self.now);
        self.host.poll(self.now)
    }

    /// The host's answers to a datagram.
    pub fn ask(&mut self, from: SocketAddr, datagram: &[u8]) -> Vec<Vec<u8>> {
        self.elsewhere.clear();
        self.host.receive(self.now, from, datagram);
        self.wait(BEAT.as_secs_f32());
        self.elsewhere.drain(..).filter(|it| it.0 == from).map(|it| it.1).collect()
    }

    /// The guest's end of a line, and the greeting that asks to be let in by it.
    pub fn knock(&mut self, from: SocketAddr, password: &str) -> (Line, Greeting) {
        let answers =
            self.ask(from, &Greeting::Knock { nonce: 7, version: VERSION.into() }.datagram());
        let Some(Greeting::Challenge { nonce, cookie }) = Greeting::read(&answers[0]) else {
            panic!("no challenge")
        };
        let line = Line::new(End::Guest, password, [nonce, cookie], self.now);
        let proof = line.proof();
        (line, Greeting::Join { nonce, cookie, proof, people: 1 })
    }

    /// Lets in someone whom the test speaks for.
    pub fn admit(&mut self, from: SocketAddr, password: &str) -> Line {
        let (line, join) = self.knock(from, password);
        self.ask(from, &join.datagram());
        line
    }

    /// The host's answers to someone who has been let in.
    pub fn say(&mut self, from: SocketAddr, line: &mut Line, word: &Up) -> Vec<Down> {
        let answers = self.ask(from, &line.seal(word));
        answers.iter().map(|answer| line.open(answer).unwrap().1).collect()
    }

    pub fn start(&mut self, programme: Vec<u8>) {
        self.host.start(self.now, programme, &self.host.roster().members);
    }

    pub fn names(&self) -> Vec<String> {
        self.host.roster().people().map(|(_, person)| person.name.clone()).collect()
    }
}
