//! The `host` and `join` commands.

use super::arguments::{RaceOptions, SceneOptions, conflict};
use super::output::{Outcome, play};
use super::race::{check_record, close_when, outcome, plan, players};
use crate::formats::Catalogue;
use crate::menus::{Keeper, Menus, Plan, Terms};
use crate::online::messages::{LONGEST_NAME, Person, plain};
use crate::online::{Party, USUAL_PORT, locked, resolve};
use crate::rules::{MAX_CARS, Mode, Race};
use crate::scripts::Connection;
use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use mm3d_engine::application::remark;
use mm3d_engine::prelude::*;
use serde_json::json;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Between steps, with no window to wait for.
const NAP: Duration = Duration::from_millis(4);

/// What every machine in an online race takes.
#[derive(Args)]
struct MachineOptions {
    /// What the others see, in up to 16 characters [default: Player and a number]
    #[arg(long, default_value = "", hide_default_value = true, value_parser = name)]
    name: String,
    /// How many of the people are at this machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..MAX_CARS as i64))]
    here: u8,
    /// Only those who give the same one can join
    #[arg(long, default_value = "", hide_default_value = true)]
    password: String,
    /// Let the AI drive this machine's cars
    #[arg(long)]
    autopilot: bool,
}

#[derive(Args)]
#[command(
    mut_arg("players", |it| it.help("How many people race, at all the machines: 2 to 8 [default: whoever has joined]")),
    mut_arg("headless", |it| it.help(HEADLESS)),
    mut_arg("skip", |it| it.hide(true))
)]
#[cfg_attr(feature = "sound", command(mut_arg("wav", |it| it.hide(true))))]
pub struct HostOptions {
    /// The UDP port that friends must be able to reach; 0 takes any free one
    #[arg(long, value_name = "P", default_value_t = USUAL_PORT)]
    port: u16,
    /// Which of this machine's addresses to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0")]
    bind: IpAddr,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    race: RaceOptions,
}

const HEADLESS: &str = "Open no window, be ready at once, and run one race in real time";

#[derive(Args)]
#[command(mut_arg("headless", |it| it.help(HEADLESS)))]
pub struct JoinOptions {
    /// The host's address or name, and its port unless that is 4747
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    /// What this machine's people drive [default: sports]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = vehicles())]
    vehicle: Option<String>,
    /// Save the race as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    scene: SceneOptions,
}

fn vehicles() -> PossibleValuesParser {
    Catalogue::built_in_vehicles().into()
}

fn name(text: &str) -> Result<String, String> {
    let fits = plain(text.trim(), LONGEST_NAME) == text.trim();
    fits.then(|| text.trim().to_owned())
        .ok_or(format!("expected up to {LONGEST_NAME} characters that can be seen"))
}

impl HostOptions {
    pub fn check(&self) -> Result<(), clap::Error> {
        let (race, here) = (&self.race, self.machine.here);
        let offline = race.skip > 0;
        #[cfg(feature = "sound")]
        let offline = offline || race.wav.is_some();
        match race.players {
            Some(players) if players <= here => Err(conflict(format!(
                "found --players {players}, expected more than the {here} at this machine"
            ))),
            _ if race.mode == Mode::TimeTrial => {
                Err(conflict("found --mode time-trial, expected race or elimination".into()))
            }
            _ if offline => Err(conflict("an online race takes no --skip or --wav".into())),
            _ => race.check(),
        }
    }
}

pub fn host(options: &HostOptions, started: Instant) -> Result {
    let HostOptions { port, bind, machine, race } = options;
    let plan = plan(race, machine.here);
    // A mistake is named before anything listens.
    plan.programme(&race.scene.catalogue())?;
    let open = |people| {
        let party = Party::host((*bind, *port).into(), &machine.password, people)?;
        let addresses: Vec<_> = party.addresses().iter().map(ToString::to_string).collect();
        remark(&format!("micro-machines: friends join {}", addresses.join(" or ")));
        Ok(party)
    };
    run(&plan, (machine, &race.scene), (race.players, race.record.as_deref()), open, started)
}

pub fn join(options: &JoinOptions, started: Instant) -> Result {
    let JoinOptions { address, vehicle, record, machine, scene } = options;
    let players = players(machine.here, vehicle.as_deref().map(Path::new));
    let open = |people| Party::join(resolve(address)?, &machine.password, people);
    run(
        &Plan { players, ..Plan::new(scene.seed()) },
        (machine, scene),
        (None, record.as_deref()),
        open,
        started,
    )
}

fn connection(scene: &Scene) -> Option<Connection> {
    scene.get::<Connection>(Race::TAG).ok().map(|connection| *connection)
}

/// Whether a run that is for one race has nothing more to wait for.
fn is_done(scene: &Scene, party: &Party, unattended: bool) -> bool {
    let menus = scene.script::<Menus>(Menus::TAG);
    // With nobody to get ready again, a race that this machine could not build was its last.
    let out = || {
        party.guest(|guest| !guest.ready && guest.heat().is_none_or(|it| locked(&it).has_left()))
    };
    match connection(scene) {
        Some(connection) => connection.settled,
        None => !menus.is_ok_and(|menus| menus.is_online()) || (unattended && out()),
    }
}

fn run(
    plan: &Plan,
    (machine, options): (&MachineOptions, &SceneOptions),
    (expected, record): (Option<u8>, Option<&Path>),
    open: impl FnOnce(Vec<Person>) -> Result<Party>,
    started: Instant,
) -> Result {
    check_record(record)?;
    let ((game, mut app), keeper) = (options.game(started)?, Keeper::default());
    let name =
        if machine.name.is_empty() { game.saves().contact().name } else { machine.name.clone() };
    let terms =
        Terms { name, autopilot: machine.autopilot, expected, keeper: Some(keeper.clone()) };
    let party = open(terms.people(plan))?;
    party.guest(|guest| guest.ready = machine.autopilot || options.headless);
    let mut scene = game.lobby(plan, party.clone(), terms)?;

    let one_race = options.frames.is_none() && (options.headless || options.data.json);
    if one_race && options.headless {
        let (mut runner, mut before) = (Runner::new(scene)?, Instant::now());
        runner.keys = std::mem::take(&mut app.keys);
        while !is_done(&runner.scene, &party, true) && !runner.is_quitting() {
            std::thread::sleep(NAP);
            let now = Instant::now();
            runner.advance(now - std::mem::replace(&mut before, now))?;
        }
        scene = runner.scene;
        if !options.draws() {
            scene.stop()?;
        }
    } else if one_race {
        let party = party.clone();
        close_when(&mut app, move |scene| is_done(scene, &party, false));
    }
    let record = record.map(Path::to_owned);
    play(app, scene, options, move |scene| {
        let why = party.guest(|guest| guest.ended().map(str::to_owned));
        party.leave();
        let Some(outcome) = outcome(&keeper, record.as_deref()) else {
            let why = why.unwrap_or("the race never started".into());
            return if one_race { Err(why.into()) } else { Ok(Outcome::nothing()) };
        };
        let (mut outcome, connection) = (outcome?, connection(scene).unwrap_or_default());
        outcome.fields["mismatch"] =
            json!(connection.mismatch.map(|it| json!({ "car": it.number, "tick": it.tick })));
        outcome.fields["cut_off"] = connection.alone.into();
        Ok(outcome)
    })
}
