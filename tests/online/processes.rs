//! `host` and `join`, as real processes on loopback. They race in real time.

use super::bad_line::{BadLine, Weather};
use crate::game::command_line::{Sandbox, assert_fails, json_of};
use micro_machines::formats::Replay;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Child, Output, Stdio};
use std::time::{Duration, Instant};

const SAUCER: &str = "name = 'Saucer'\nsetting = 'breakfast'\nwidth = 8\n\
    road = [[0, 0], [16, 0], [28, 14], [16, 28], [-12, 28], [-24, 14], [-12, 0]]";
const PATIENCE: Duration = Duration::from_secs(240);

/// The program, in a folder of its own. It is killed when it is dropped.
struct Machine {
    sandbox: Sandbox,
    child: Child,
}

impl Machine {
    fn run(sandbox: Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(&format!("{line} --headless --autopilot --json"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { sandbox, child }
    }

    /// Of one lap of a track that only it has.
    fn host(options: &str) -> (Self, SocketAddr) {
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.0.path().join("saucer.toml"), SAUCER).unwrap();
        let usual = "--bind 127.0.0.1 --port 0 --track saucer.toml --laps 1 --record a.replay";
        let mut host = Self::run(sandbox, &format!("host {usual} {options}"));
        let said = BufReader::new(host.child.stderr.as_mut().unwrap()).lines().next();
        let said = said.unwrap().unwrap();
        let address = said.strip_prefix("micro-machines: friends join ").expect(&said);
        (host, address.parse().unwrap())
    }

    fn json(&mut self) -> Value {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the race never ended");
            std::thread::sleep(Duration::from_millis(50));
        }
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        self.child.stdout.take().unwrap().read_to_end(&mut stdout).unwrap();
        self.child.stderr.take().unwrap().read_to_end(&mut stderr).unwrap();
        json_of(&Output { status: self.child.wait().unwrap(), stdout, stderr })
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// With `kill`, the last guest is killed during the race.
fn race(machines: usize, weather: Weather, kill: bool) {
    let (mut host, address) = Machine::host(&format!("--players {machines} --name Host"));
    let lines: Vec<_> =
        (1..machines).map(|nth| BadLine::to(address, weather, nth as u64)).collect();
    let join = |(line, nth): (&BadLine, usize)| {
        Machine::run(Sandbox::new(), &format!("join {} --name Guest{nth}", line.address))
    };
    let mut guests: Vec<_> = lines.iter().zip(1..).map(join).collect();
    if kill {
        let began = Instant::now();
        while lines[machines - 2].datagrams() < 1000 && began.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(50));
        }
        guests.pop();
    }

    let outcome = host.json();
    assert_eq!((&outcome["mismatch"], &outcome["cut_off"]), (&Value::Null, &false.into()));
    guests.iter_mut().for_each(|guest| assert_eq!(guest.json(), outcome));
    let results = outcome["results"].as_array().unwrap();
    let people = results.iter().filter(|it| it["name"].as_str().unwrap().contains("st"));
    assert!(people.filter(|it| it["finished"] == true).count() >= machines - usize::from(kill));
    let busiest = lines.iter().map(BadLine::busiest_second).max().unwrap();
    assert!(busiest < 20_000, "{busiest} bytes in a second");

    // Its replay is the same race, and shows who left.
    let watched = host.sandbox.json("replay a.replay --headless");
    assert_eq!(
        (&watched["state_hash"], &watched["simulated"]),
        (&outcome["state_hash"], &true.into())
    );
    let replay = Replay::load(&host.sandbox.0.path().join("a.replay")).unwrap();
    let tapes = replay.cars.iter().filter_map(|car| car.tape.as_ref());
    let left: Vec<_> =
        tapes.filter_map(|tape| (0..replay.ticks).find(|&it| tape.at(it).gone)).collect();
    assert!(left.len() == usize::from(kill) && left.iter().all(|&tick| tick > 200), "{left:?}");
    println!(
        "{machines} machines: {} steps, left at {left:?}, {busiest} bytes a second",
        replay.ticks
    );
}

#[test]
fn two_machines_finish_the_same_race() {
    race(2, Weather::default(), false);
}

#[test]
#[ignore = "runs in real time"]
fn two_machines_do_so_on_a_bad_line_and_a_host_goes_on_without_its_guest() {
    std::thread::scope(|scope| {
        scope.spawn(|| race(2, Weather::FOUL, false));
        race(2, Weather::FOUL, true);
    });
}

#[test]
#[ignore = "runs in real time"]
fn eight_machines_do_so_on_a_good_line_on_a_bad_one_and_when_a_guest_is_killed() {
    race(8, Weather::default(), false);
    race(8, Weather::FOUL, false);
    race(8, Weather::FOUL, true);
}

#[test]
fn whatever_keeps_a_machine_out_is_one_line() {
    let ((_host, address), sandbox) =
        (Machine::host("--password open --players 2"), Sandbox::new());
    for (line, expected) in [
        (format!("join {address}"), "the host asks for a password"),
        (format!("join {address} --password shut"), "the password is wrong"),
        (format!("join {address} --password open --here 2"), "the race is full"),
        ("join 127.0.0.1:port".into(), "found \"127.0.0.1:port\", expected an address such as"),
        (format!("host --bind 127.0.0.1 --port {}", address.port()), "cannot listen on 127.0.0.1:"),
        ("host --bind 127.0.0.1 --port 0 --track gone.toml".into(), "gone.toml: cannot be read"),
    ] {
        assert_fails(&mut sandbox.command(&format!("{line} --headless")), expected);
    }
    for line in ["--players 1", "--players 9", "--mode time-trial", "--name Seventeen-letters"] {
        let mut command = sandbox.command(&format!("host --bind 127.0.0.1 --port 0 {line}"));
        assert_eq!(command.output().unwrap().status.code(), Some(2), "{line}");
    }
}
