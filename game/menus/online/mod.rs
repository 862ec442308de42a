//! Playing online from the menus: the way in, the lobby, and the races that it starts.

mod entrance;
mod lobby;
mod racing;

pub use entrance::entrance;
pub use racing::{choices_after, choices_during};

use super::{Game, Keeper, Menus, Plan, Player, pages};
use crate::formats::Catalogue;
use crate::online::messages::{Member, Person, Roster, Rules};
use crate::online::{Party, pack};
use crate::rules::{MAX_CARS, Mode, RaceCard};
use crate::saves::Contact;
use mm3d_engine::prelude::*;
use std::path::{Path, PathBuf};

/// How many pages deep the lobby is.
const LOBBY_DEPTH: usize = 3;

/// On what terms this machine plays.
#[derive(Clone, Default)]
pub struct Terms {
    pub name: String,
    /// Whether the AI drives this machine's cars.
    pub autopilot: bool,
    /// How many people a host takes, and its first race waits for.
    pub expected: Option<u8>,
    pub keeper: Option<Keeper>,
}

impl Terms {
    /// The plan's players, as the others see them.
    pub fn people(&self, plan: &Plan) -> Vec<Person> {
        let built_in = Catalogue::default().vehicles();
        let person = |(player, nth): (&Player, usize)| Person {
            name: match nth {
                2.. if !self.name.is_empty() => format!("{:.14} {nth}", self.name),
                _ => self.name.clone(),
            },
            vehicle: place_among(&built_in, &player.vehicle).map(|index| index as u8),
        };
        plan.players.iter().zip(1..).map(person).collect()
    }
}

fn place_among(names: &[String], wanted: &Path) -> Option<usize> {
    names.iter().position(|name| wanted.as_os_str().eq_ignore_ascii_case(name))
}

/// This machine's part in a party.
#[derive(Clone)]
struct Attendance {
    party: Party,
    terms: Terms,
    /// As the lobby last showed them: the roster, and how much of a race has come.
    shown: (Option<Roster>, Option<u8>),
    /// The plan's track that the rules were last drawn up for, with its title and its laps.
    track: (PathBuf, String, u32),
    /// The latest heat that this machine has entered.
    entered: u32,
    told: racing::Told,
    /// The guest whom the host has chosen once, and will send away by choosing again.
    doubted: Option<u32>,
}

/// What the menus keep for playing online.
#[derive(Clone, Default)]
pub struct Online {
    attendance: Option<Attendance>,
    /// What has been typed on the way in.
    contact: Option<Contact>,
    password: String,
    /// Why the last party ended, or would not have this machine.
    parting: Option<String>,
}

impl Online {
    pub fn is_on(&self) -> bool {
        self.attendance.is_some()
    }

    pub fn is_guest(&self) -> bool {
        self.attendance.as_ref().is_some_and(|it| !it.party.is_host())
    }

    pub fn in_the_lobby(&self, player: usize) -> Option<(usize, String)> {
        let roster = self.attendance.as_ref()?.shown.0.as_ref()?;
        let mut here = roster.people().zip(1..).filter(|((member, _), _)| member.id == roster.you);
        here.nth(player).map(|((_, person), number)| (number, name_of(person, number)))
    }
}

impl Game {
    /// The lobby of a party that has just been hosted or joined.
    pub fn lobby(&self, plan: &Plan, party: Party, terms: Terms) -> Result<Scene> {
        if party.is_host() {
            plan.programme(&self.catalogue)?;
        }
        let online =
            Online { attendance: Some(Attendance::new(party, terms)), ..Online::default() };
        self.lobby_of(plan, online)
    }

    fn lobby_of(&self, plan: &Plan, online: Online) -> Result<Scene> {
        let mut scene = self.menu(plan, &[pages::title, entrance, lobby::lobby])?;
        scene.script_mut::<Menus>(Menus::TAG)?.online = online;
        Ok(scene)
    }
}

impl Attendance {
    fn new(party: Party, terms: Terms) -> Self {
        let (shown, track, entered, told, doubted) = Default::default();
        Self { party, terms, shown, track, entered, told, doubted }
    }

    /// The host's plan, as the others see it. They are told nothing of where its files are.
    fn rules(&mut self, plan: &Plan, catalogue: &Catalogue, people: usize) -> Rules {
        if self.track.0 != plan.track {
            let track = catalogue.track(&plan.track);
            let (title, laps) = track.map_or(("A broken track".into(), 0), |it| (it.name, it.laps));
            self.track = (plan.track.clone(), title, laps);
        }
        let built_in = Catalogue::default().tracks();
        Rules {
            track: place_among(&built_in, &plan.track).map_or_default(|it| built_in[it].clone()),
            title: self.track.1.clone(),
            mode: plan.mode,
            laps: plan.laps.unwrap_or(self.track.2),
            cars: plan.cars.unwrap_or(MAX_CARS).max(people).max(2) as u8,
            difficulty: plan.difficulty,
            power_ups: plan.power_ups,
            one_make: plan.rivals_vehicle.is_some(),
            expected: self.terms.expected,
        }
    }

    /// Draws up the grid of everyone on the roster, and starts to send it to them.
    fn call(&self, plan: &Plan, catalogue: &Catalogue, roster: &Roster) -> Result {
        let built_in = Catalogue::default().vehicles();
        let player = |(index, (member, person)): (usize, (&Member, &Person))| {
            let own =
                plan.players.get(index).filter(|_| member.id == 0).map(|it| it.vehicle.clone());
            let chosen = person.vehicle.and_then(|index| built_in.get(usize::from(index)));
            let chosen = chosen.map_or(Catalogue::FIRST_VEHICLE, String::as_str);
            let vehicle = plan.rivals_vehicle.clone().or(own).unwrap_or_else(|| chosen.into());
            Player { vehicle, ..plan.players[0].clone() }
        };
        let players = roster.people().enumerate().map(player).collect();
        let mut programme = Plan { players, ..plan.clone() }.programme(catalogue)?;
        for entry in &mut programme.card.entries {
            if let Some((_, person)) = roster.people().nth(entry.number - 1) {
                entry.name = name_of(person, entry.number);
            }
        }
        self.party.start(pack(&programme)?, &roster.members);
        Ok(())
    }
}

fn name_of(person: &Person, number: usize) -> String {
    match person.name.trim() {
        "" => RaceCard::name(number, MAX_CARS),
        name => name.to_owned(),
    }
}

/// How many more people the race waits for.
fn missing(roster: &Roster) -> usize {
    let expected = roster.rules.expected.filter(|_| roster.heat == 0).map_or(0, usize::from);
    expected.saturating_sub(roster.people().count()).max(usize::from(roster.members.len() < 2))
}

/// "the host has left" as "The host has left".
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Menus {
    fn enter_party(&mut self, party: Party, terms: Terms) {
        if self.plan.mode == Mode::TimeTrial {
            self.plan.mode = Mode::Race;
        }
        (self.plan.cup, self.online.attendance) = (None, Some(Attendance::new(party, terms)));
        self.open(lobby::lobby);
    }

    fn leave_party(&mut self) {
        self.online.attendance.take().into_iter().for_each(|attendance| attendance.party.leave());
    }

    fn back_to_the_entrance(&mut self, why: Option<String>) {
        (LOBBY_DEPTH..=self.depth()).for_each(|_| self.close());
        self.online.parting = why;
        self.leave_party();
    }

    /// Runs in every step. It keeps the party and the menus in step with each other.
    pub(super) fn attend_party(&mut self, ctx: &mut Context) -> Result {
        let Some(party) = self.online.attendance.as_ref().map(|it| it.party.clone()) else {
            return Ok(());
        };
        if self.outing.is_some() {
            return self.follow_online_race(ctx.scene);
        }
        let ended = party.guest(|guest| guest.ended().map(sentence));
        let has_guests = || party.as_host(|host| host.roster().members.len() > 1) == Some(true);
        if self.depth() < LOBBY_DEPTH && has_guests() {
            self.open(lobby::lobby);
            self.open(lobby::closing);
        } else if ended.is_some() || self.depth() < LOBBY_DEPTH {
            self.back_to_the_entrance(ended);
            return Ok(());
        }
        let done = self.keep_lobby(ctx, &party);
        party.guest(|guest| guest.ready &= done.is_ok());
        done
    }

    fn keep_lobby(&mut self, ctx: &mut Context, party: &Party) -> Result {
        let Self { online: Online { attendance: Some(attendance), .. }, plan, game, .. } = self
        else {
            return Ok(());
        };
        let people = attendance.terms.people(plan);
        let (roster, heat, ready) = party.guest(|guest| {
            guest.people = people;
            (guest.roster().cloned(), guest.heat(), guest.ready)
        });
        if let Some(now) = party.as_host(|host| host.roster()) {
            let rules = attendance.rules(plan, &game.catalogue, now.people().count());
            party.as_host(|host| host.set_rules(rules.clone()));
            let now = Roster { rules, ..now };
            if ready && missing(&now) == 0 && now.members.iter().all(|it| it.ready) {
                attendance.call(plan, &game.catalogue, &now)?;
                plan.seed = plan.seed.wrapping_add(1);
            }
        }
        let share = match heat {
            Some(heat) => racing::enter(self, ctx, heat)?,
            None => None,
        };
        let now = (roster, share);
        if let Some(attendance) = self.online.attendance.as_mut().filter(|it| it.shown != now) {
            attendance.shown = now;
            self.lay_out_again();
        }
        Ok(())
    }
}
