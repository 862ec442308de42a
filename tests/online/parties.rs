//! Whole games that meet on loopback, played from their menus.

use crate::game::paddock::KIDNEY;
use crate::game::sofa::{Sofa, aided};
use micro_machines::formats::Replay;
use micro_machines::menus::{Plan, Terms};
use micro_machines::online::{Party, locked};
use micro_machines::rules::{Mode, Race};
use micro_machines::scripts::{Connection, Recording};
use mm3d_engine::prelude::*;
use std::net::UdpSocket;
use std::path::Path;
use std::time::{Duration, Instant};

fn connection(sofa: &Sofa) -> Option<Connection> {
    sofa.runner.scene.get::<Connection>(Race::TAG).ok().map(|it| *it)
}

fn is_settled(sofa: &Sofa) -> bool {
    connection(sofa).is_some_and(|it| it.settled) && sofa.menus().selected() == Some("Race again")
}

fn is_past(tick: u64) -> impl Fn(&Sofa) -> bool {
    move |sofa| connection(sofa).is_some() && sofa.runner.scene.tick() > tick
}

fn hash(sofa: &Sofa) -> u64 {
    sofa.runner.scene.get::<Recording>(Race::TAG).unwrap().hash
}

/// Steps them by turns until it is true of them all.
#[track_caller]
fn until(sofas: &mut [Sofa], done: impl Fn(&Sofa) -> bool) {
    let began = Instant::now();
    while !sofas.iter().all(&done) {
        assert!(began.elapsed().as_secs() < 120, "it never happened");
        sofas.iter_mut().for_each(|sofa| _ = sofa.steps(1));
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A host and a guest, both ready for three cars on a track that only the host has. The guest has so many people.
fn pair(folder: &Path, mode: Mode, people: usize, autopilot: bool) -> Result<[Sofa; 2]> {
    pair_and_parties(folder, mode, people, autopilot).map(|it| it.0)
}

fn pair_and_parties(
    folder: &Path,
    mode: Mode,
    people: usize,
    autopilot: bool,
) -> Result<([Sofa; 2], [Party; 2])> {
    let track = folder.join("kidney.toml");
    std::fs::write(&track, format!("{KIDNEY}scenery = false"))?;
    let hosts = Plan { track, mode, laps: Some(1), cars: Some(3), ..Plan::new(0) };
    let mut guests = Plan::new(9);
    guests.players[0].vehicle = "tank".into();
    guests.players = vec![guests.players[0].clone(); people];
    let terms = |name: &str| Terms { name: name.into(), autopilot, ..Terms::default() };
    let host = Party::host(([127, 0, 0, 1], 0).into(), "", terms("Host").people(&hosts))?;
    let guest = Party::join(host.addresses()[0], "", terms("Guest").people(&guests))?;
    let seat = |(name, plan, party): (&str, Plan, Party)| {
        let game = aided(Some(&folder.join(name)));
        party.guest(|guest| guest.ready = true);
        let runner = Runner::new(game.lobby(&plan, party, terms(name)).unwrap()).unwrap();
        Sofa { game, runner }
    };
    let parties = [host.clone(), guest.clone()];
    Ok(([("Host", hosts, host), ("Guest", guests, guest)].map(seat), parties))
}

#[test]
fn friends_type_their_way_to_a_lobby_and_race_and_the_password_is_not_kept() -> Result {
    let (folder, port) = (tempfile::tempdir()?, UdpSocket::bind("127.0.0.1:0")?.local_addr()?);
    let mut sofas = [Some(folder.path()), None].map(Sofa::title);
    for (sofa, (name, field)) in sofas.iter_mut().zip([("Wasd", "Port"), ("Zoë!\u{8}", "Address")])
    {
        sofa.choose("Online");
        sofa.click("Your name");
        for text in [name, "sesame"] {
            sofa.runner.input.type_text(text);
            sofa.tap(Key::Tab);
        }
        sofa.click(field).runner.input.type_text(&port.to_string());
        sofa.steps(1).tap(Key::Enter);
    }
    until(&mut sofas, |sofa| sofa.menus().pixel_of("Ready", Vec2::ONE).is_some());
    assert_eq!(sofas.each_ref().map(|it| it.menus().selected()), [Some("Ready"); 2]);
    // Going back with friends there asks first.
    assert_eq!(sofas[0].tap(Key::Escape).steps(1).menus().selected(), Some("Stay"));
    sofas[0].tap(Key::Escape).click("Power-ups");
    sofas.iter_mut().for_each(|sofa| _ = sofa.choose("Ready"));
    until(&mut sofas, is_past(30));
    let names = |sofa: &Sofa| {
        let mut people: Vec<_> = sofa.race().standings.into_iter().filter(|it| it.human).collect();
        people.sort_by_key(|it| it.number);
        people.iter().map(|it| it.name.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(sofas.each_ref().map(names), [["Wasd", "Zoë"]; 2]);
    assert_eq!(sofas[1].race().standings.len(), 8);
    let kept = std::fs::read_to_string(folder.path().join("saves/online.toml"))?;
    assert!(kept.contains("Wasd") && !kept.contains("sesame"), "{kept}");

    // Leaving frees the port.
    sofas[0].tap(Key::Escape).choose("Close the lobby");
    UdpSocket::bind(port)?;
    until(&mut sofas[1..], |sofa| sofa.menus().notice().is_some());
    assert_eq!(sofas[1].menus().notice(), Some("The host has left. The AI has the other cars"));
    let offers = |sofa: &Sofa, name| sofa.menus().pixel_of(name, Vec2::ONE).is_some();
    sofas[1].tap(Key::Escape);
    assert!(offers(&sofas[1], "Leave") && !offers(&sofas[1], "Back to the lobby"));
    Ok(())
}

#[test]
fn two_at_one_machine_play_an_elimination_with_the_host_and_then_a_rematch() -> Result {
    let folder = tempfile::tempdir()?;
    let mut sofas = pair(folder.path(), Mode::Elimination, 2, true)?;
    until(&mut sofas, is_settled);
    let first = hash(&sofas[0]);
    assert_eq!((hash(&sofas[1]), sofas[1].people()), (first, 3));

    sofas[1].choose("Race again");
    until(&mut sofas[..1], |sofa| sofa.menus().notice() == Some("Guest is waiting in the lobby"));
    sofas[0].choose("Back to the lobby").steps(2).click("Mode").choose("Ready");
    until(&mut sofas, is_settled);
    assert!(hash(&sofas[0]) == hash(&sofas[1]) && hash(&sofas[0]) != first);
    assert!(sofas[1].race().standings.iter().all(|it| it.finish.is_some()));
    Ok(())
}

#[test]
fn your_own_car_answers_at_once_and_the_ai_takes_over_from_a_friend_who_leaves() -> Result {
    let folder = tempfile::tempdir()?;
    let mut sofas = pair(folder.path(), Mode::Race, 1, false)?;
    until(&mut sofas, is_past(200));
    // The guest has nothing new from the host, and has caught up with it.
    let level = sofas[0].runner.scene.tick();
    until(&mut sofas[1..], is_past(level));
    let speed = |sofa: &Sofa| sofa.car(2).velocity.length();
    let before = speed(&sofas[1]);
    sofas[1].runner.input.press(Key::ArrowUp);
    let tick = sofas[1].runner.scene.tick();
    until(&mut sofas[1..], is_past(tick));
    assert!(speed(&sofas[1]) > before + 0.05, "{before} and then {}", speed(&sofas[1]));

    sofas[1].tap(Key::Escape).choose("Back to the lobby");
    sofas[0].runner.input.press(Key::ArrowUp);
    until(&mut sofas[..1], |sofa| sofa.menus().notice().is_some());
    assert_eq!(sofas[0].menus().notice(), Some("Guest has left. The AI has their car"));
    until(&mut sofas[..1], is_settled);
    assert!(sofas[0].race().standings.iter().all(|it| it.finish.is_some()));
    Ok(())
}

#[test]
fn a_mismatch_is_reported_at_both_ends_and_each_saves_a_replay() -> Result {
    let folder = tempfile::tempdir()?;
    let mut sofas = pair(folder.path(), Mode::Race, 1, true)?;
    until(&mut sofas, |sofa| connection(sofa).is_some());
    sofas[1].runner.scene.transform("car 3")?.translate(Vec3::X * 0.001);
    until(&mut sofas, |sofa| connection(sofa).unwrap().mismatch.is_some());
    for (sofa, [own, other]) in sofas.iter_mut().zip([["Host", "Guest"], ["Guest", "Host"]]) {
        let file = folder.path().join(own).join("replays/Kidney-1.replay");
        let told =
            format!("was not the same as that of {other}. Its replay is in {}", file.display());
        assert!(
            sofa.steps(1).menus().notice().is_some_and(|it| it.ends_with(&told)),
            "{:?}",
            sofa.menus().notice()
        );
        assert!(Replay::load(&file)?.ticks > 0);
    }
    // Both can still finish, and the results take the place of a menu that was left open.
    sofas[0].tap(Key::Escape);
    until(&mut sofas, is_settled);
    Ok(())
}

#[test]
fn a_dropped_file_is_the_hosts_next_track_and_never_ends_the_party() -> Result {
    let folder = tempfile::tempdir()?;
    let (mut sofas, parties) = pair_and_parties(folder.path(), Mode::Race, 1, true)?;
    let file = [folder.path().join("bean.toml")];
    let drop_on = |sofa: &mut Sofa| {
        sofa.game.open_dropped(&mut sofa.runner, &file).map_err(|it| it.to_string())
    };
    std::fs::write(&file[0], KIDNEY.replace("width = 7", "width = 0"))?;
    assert!(drop_on(&mut sofas[0]).unwrap_err().contains("width"));
    std::fs::write(&file[0], KIDNEY.replace("Kidney", "Bean"))?;
    drop_on(&mut sofas[0])?;
    assert!(drop_on(&mut sofas[1]).unwrap_err().ends_with("while you are playing online"));
    until(&mut sofas, is_past(30));
    assert_eq!(parties[1].guest(|guest| guest.roster().unwrap().rules.title.clone()), "Bean");
    assert!(drop_on(&mut sofas[0]).is_err());
    until(&mut sofas, is_past(60));
    Ok(())
}

#[test]
fn getting_ready_twice_does_not_count_for_the_race_after() -> Result {
    let folder = tempfile::tempdir()?;
    let (mut sofas, [_, guest]) = pair_and_parties(folder.path(), Mode::Race, 1, true)?;
    until(&mut sofas[..1], |_| guest.guest(|guest| guest.heat().is_some()));
    guest.guest(|guest| guest.ready = true);
    until(&mut sofas, is_past(10));
    assert!(!guest.guest(|guest| guest.ready));
    Ok(())
}

#[test]
fn a_guest_who_is_dropped_before_the_track_has_come_is_told() -> Result {
    let folder = tempfile::tempdir()?;
    let (mut sofas, [host, guest]) = pair_and_parties(folder.path(), Mode::Race, 1, true)?;
    while guest.guest(|guest| guest.roster().is_none()) {
        std::thread::sleep(Duration::from_millis(1));
    }
    host.start(vec![0; 8 << 20], &host.as_host(|host| host.roster().members).unwrap());
    until(&mut sofas[1..], |_| guest.guest(|guest| guest.heat().is_some()));
    guest.guest(|guest| locked(&guest.heat().unwrap()).leave());
    let told = sofas[1].steps(2).menus().notice().map(str::to_owned);
    assert_eq!(
        told.as_deref(),
        Some("The track did not come in time. You can be in the next race")
    );
    Ok(())
}

#[test]
fn a_race_settles_though_a_guest_never_says_that_it_has_finished() -> Result {
    let folder = tempfile::tempdir()?;
    let (mut sofas, [host, _]) = pair_and_parties(folder.path(), Mode::Race, 1, true)?;
    // The guest stays ahead, and stops before it is sure of the finish.
    until(&mut sofas, is_past(10));
    while !sofas[0].race().over {
        let lead = sofas[1].runner.scene.tick() > sofas[0].runner.scene.tick() + 4;
        sofas[usize::from(!lead)].steps(1);
        std::thread::sleep(Duration::from_millis(1));
    }
    until(&mut sofas[..1], is_settled);
    assert!(!host.as_host(|host| host.roster().starters[1].done).unwrap());
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn a_host_may_answer_from_another_of_its_addresses_and_a_stranger_may_not() -> Result {
    use micro_machines::online::messages::{Greeting, Person, Refusal};
    let asked = UdpSocket::bind("127.0.0.1:0")?;
    let answering = UdpSocket::bind(("127.0.0.2", asked.local_addr()?.port()))?;
    let (party, mut knock) =
        (Party::join(asked.local_addr()?, "", vec![Person::default()])?, [0; 200]);
    let (_, guest) = asked.recv_from(&mut knock)?;
    let Some(Greeting::Knock { nonce, .. }) = Greeting::read(&knock) else { panic!("no knock") };
    for (nonce, why) in [(!nonce, Refusal::Password), (nonce, Refusal::Full)] {
        answering.send_to(&Greeting::Refusal { nonce, why }.datagram(), guest)?;
    }
    while party.guest(|guest| guest.ended().is_none()) {
        std::thread::sleep(Duration::from_millis(1));
    }
    party.guest(|guest| assert_eq!(guest.ended(), Some("the race is full")));
    Ok(())
}
