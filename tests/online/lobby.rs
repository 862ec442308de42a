//! What a host takes from the network, and what it gives.

use super::table::{Table, address, people};
use crate::game::paddock::KIDNEY;
use micro_machines::formats::{Catalogue, Programme};
use micro_machines::menus::Plan;
use micro_machines::online::messages::*;
use micro_machines::online::wire::LARGEST;
use micro_machines::online::{Guest, listening_address, locked, pack, resolve, unpack};
use mm3d_engine::prelude::*;
use std::time::Duration;

fn wishes(names: &[&str]) -> Up {
    Up::Wishes(Wishes { people: people(names), ready_after: None, echo: 0 })
}

#[test]
fn everyone_sees_who_is_there_and_the_ninth_is_turned_away() {
    let mut table = Table::new("");
    table.join("", &["A", "B", "C"]).ready = true;
    assert_eq!(table.join("", &["D"; 5]).ended(), Some("the race is full"));
    table.host.set_rules(Rules { title: "Kidney".into(), laps: 2, ..Rules::default() });
    let roster = table.join("", &["E"; 4]).roster().unwrap().clone();
    assert_eq!(roster, Roster { you: 2, ..table.host.roster() });
    assert_eq!(roster.members.iter().map(|it| it.ready).collect::<Vec<_>>(), [false, true, false]);

    // Nor can more be brought in by the back door.
    table.guests[1].1.people = people(&["F"; 8]);
    table.wait(0.3);
    assert_eq!(table.names(), ["Host", "F", "F", "F", "E", "E", "E", "E"]);
}

#[test]
fn another_version_is_refused_by_name() {
    let knock = Greeting::Knock { nonce: 5, version: "9.9.9 (protocol 7)".into() };
    let answers = Table::new("").ask(address(9), &knock.datagram());
    let refusal =
        |version: &str| Greeting::Refusal { nonce: 5, why: Refusal::Version(version.into()) };
    assert_eq!(Greeting::read(&answers[0]), Some(refusal(VERSION)));

    let mut guest = Guest::new("", 5, people(&["A"]), false);
    guest.receive(Duration::ZERO, &refusal("9.9.9\u{1b}[2J").datagram());
    let expected = format!("the host has version 9.9.9[2J, and this is version {VERSION}");
    assert_eq!(guest.ended(), Some(&*expected));
    // Every later version must read these alike.
    assert_eq!(refusal("1").datagram(), b"MM3D\x01\x05\x00\x011");
    assert!(knock.datagram().starts_with(b"MM3D\x00\x05\x129.9.9"));
}

#[test]
fn a_password_is_needed_and_cannot_be_guessed_quickly() {
    let mut table = Table::new("open");
    assert_eq!(table.join("", &["A"]).ended(), Some("the host asks for a password"));
    assert_eq!(table.join("Open", &["B"]).ended(), Some("the password is wrong"));
    assert_eq!(table.join("open", &["C"]).ended(), None);
    assert_eq!(table.names(), ["Host", "C"]);
    let guess = table.knock(address(9), "shut").1.datagram();
    let answered = (0..200).filter(|_| !table.ask(address(9), &guess).is_empty()).count();
    assert!((10..=15).contains(&answered), "{answered} in two seconds");
}

#[test]
fn a_noisy_stranger_does_not_keep_a_friend_out() {
    let (mut table, stranger) = (Table::new("open"), ([127, 0, 0, 2], 9).into());
    let guess = table.knock(stranger, "shut").1.datagram();
    table.guests.push((address(1), Guest::new("open", 1, people(&["Friend"]), false)));
    for _ in 0..30 {
        (0..100).for_each(|_| table.host.receive(table.now, stranger, &guess));
        table.ask(stranger, &guess);
    }
    assert_eq!(table.names(), ["Host", "Friend"]);
}

#[test]
fn a_stranger_gets_no_more_bytes_than_it_sent_and_changes_nothing() {
    let mut table = Table::new("");
    let mut friend = table.admit(address(8), "");
    let (_, join) = table.knock(address(7), "");
    let knock = |version: &str| Greeting::Knock { nonce: u64::MAX, version: version.into() };
    let before = table.host.roster();
    // A friend's words and a cookie count only from their own addresses.
    let borrowed = [friend.seal(&Up::Goodbye), friend.seal(&wishes(&["X"])), join.datagram()];
    for whole in borrowed.into_iter().chain([knock("").datagram(), knock(VERSION).datagram()]) {
        for length in 0..=whole.len() {
            let answer =
                table.host_alone(|host, now| host.receive(now, address(9), &whole[..length]));
            let answer = answer.iter().filter(|it| it.0 == address(9));
            assert!(answer.map(|it| it.1.len()).sum::<usize>() <= length);
        }
        table.say(address(8), &mut friend, &Up::Wants { heat: 0, pieces: vec![] });
        table.now += Duration::from_millis(700);
    }
    assert_eq!(table.host.roster(), before);
}

#[test]
fn rates_and_sizes_are_limited() {
    let mut table = Table::new("");
    let mut line = table.admit(address(8), "");
    let knock = Greeting::Knock { nonce: 1, version: VERSION.into() }.datagram();
    let flood = |table: &mut Table, from, datagram: &[u8]| {
        let answers =
            table.host_alone(|host, now| (0..5000).for_each(|_| host.receive(now, from, datagram)));
        answers.iter().filter(|it| it.0 == from).count()
    };
    assert!((28..=32).contains(&flood(&mut table, address(9), &knock)));

    table.start(vec![1; 1 << 20]);
    let wants = line.seal(&Up::Wants { heat: 1, pieces: (0..100).collect() });
    assert!((320..=321).contains(&flood(&mut table, address(8), &wants)));

    table.now += Duration::from_secs(1);
    table.say(address(8), &mut line, &wishes(&[&"x".repeat(LARGEST)]));
    assert_eq!(table.names(), ["Host", ""]);
}

#[test]
fn the_fullest_roster_fits_in_a_datagram() {
    let (mut table, longest) = (Table::new(""), "\u{1f697}".repeat(40));
    table.guests[0].1.people = people(&[&longest]);
    (1..8).for_each(|_| _ = table.join("", &[&longest]));
    table.host.set_rules(Rules { title: longest, track: "x".repeat(40), ..Rules::default() });
    table.start(vec![0]);
    table.wait(0.5);
    assert_eq!(table.guests[7].1.roster().unwrap().starters.len(), 8);
}

#[test]
fn a_name_is_only_text_and_an_old_message_is_not_believed_again() {
    let mut table = Table::new("");
    let mut line = table.admit(address(8), "");
    let old = line.seal(&wishes(&["Old"]));
    table.say(address(8), &mut line, &wishes(&[" \u{1b}[2J\u{202e}../é\n<b>$(x) and on and on"]));
    table.ask(address(8), &old);
    assert_eq!(table.names(), ["Host", "[2J../é<b>$(x) a"]);
}

#[test]
fn whoever_leaves_is_sent_away_or_falls_silent_is_gone() {
    let mut table = Table::new("");
    ["Leaves", "Dismissed", "Silent", "Stays"].into_iter().for_each(|it| _ = table.join("", &[it]));
    let goodbye = table.guests[1].1.leave();
    table.ask(address(1), &goodbye[0]);
    table.host.dismiss(Some(2));
    let (_, mut silent) = table.guests.remove(3);
    table.wait(4.0);
    assert_eq!(table.names(), ["Host", "Silent", "Stays"]);
    table.wait(1.5);
    assert_eq!(table.names(), ["Host", "Stays"]);
    table.host.dismiss(None);
    table.wait(0.1);
    silent.poll(table.now);
    assert_eq!(
        [&table.guests[2].1, &silent, &table.guests[3].1].map(|guest| guest.ended().unwrap()),
        ["the host has sent you away", "the connection to the host is lost", "the host has left"]
    );
}

#[test]
fn a_guest_who_holds_the_race_up_or_runs_ahead_of_it_gains_nothing() {
    let mut table = Table::new("");
    table.guests.clear();
    let mut lines = [1, 2].map(|number| table.admit(address(number), ""));
    table.host.start(table.now, vec![0], &table.host.roster().members[1..]);
    let progress = |steps: usize| {
        let inputs = Stretch { from: 0, changes: vec![0; 2 * steps], last: false };
        Up::Progress(Progress { heat: 1, inputs, heard: vec![0; 2], check: Check::default() })
    };
    let mut relayed = Vec::new();
    for round in 0..150 {
        // The first creeps on by a step every two seconds.
        for ((line, number), steps) in lines.iter_mut().zip(1..).zip([8 + round / 50, 500]) {
            for word in [wishes(&["A"]), progress(steps)] {
                relayed.extend(table.say(address(number), line, &word).into_iter().filter_map(
                    |word| match word {
                        Down::Relayed(it) if number == 1 => Some(it.inputs[1].changes.len() / 2),
                        _ => None,
                    },
                ));
            }
        }
    }
    assert_eq!(relayed.iter().max(), Some(&36));
    let done: Vec<_> = table.host.roster().starters.iter().map(|it| it.done).collect();
    assert_eq!(done, [true, false]);
    // Nor is it sent the track again.
    let answers = table.say(address(2), &mut lines[1], &Up::Wants { heat: 1, pieces: vec![0] });
    assert!(!answers.iter().any(|it| matches!(it, Down::Piece { .. })));
}

fn programme(track: &str) -> Result<Programme> {
    let mut programme = Plan::new(0).programme(&Catalogue::default())?;
    programme.track.text = track.into();
    Ok(programme)
}

#[test]
fn a_large_track_arrives_whole() -> Result {
    let noise = |line: u64| {
        format!("# {:x}\n", line.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(line as u32))
    };
    let track = KIDNEY.to_owned() + &(0..100_000).map(noise).collect::<String>();
    let mut table = Table::new("");
    table.join("", &["A"]);
    table.start(pack(&programme(&track)?)?);
    table.wait(4.0);
    let packed = locked(&table.guests[1].1.heat().unwrap()).programme().unwrap();
    assert!(packed.len() > 800_000 && *unpack(&packed, 1)?.track.text == track);
    Ok(())
}

#[test]
fn a_received_race_passes_the_checks_of_a_file() -> Result {
    let refusal = |programme: &Programme, people| {
        unpack(&pack(programme).unwrap(), people).unwrap_err().to_string()
    };
    let narrow = KIDNEY.replace("width = 7", "width = 0");
    let as_a_file = micro_machines::formats::read_track(&narrow).unwrap_err();
    assert_eq!(
        refusal(&programme(&narrow)?, 1),
        format!("the host's race: its track: {as_a_file}")
    );
    assert!(refusal(&programme(KIDNEY)?, 2).ends_with("expected a car for each of 2 people"));
    let mut endless = programme(KIDNEY)?;
    endless.card.laps = 100;
    assert!(refusal(&endless, 1).contains("at most 99 laps"));
    let swollen = programme(&format!("{KIDNEY}#{}", " ".repeat(16 << 20)))?;
    assert!(refusal(&swollen, 1).contains("16 MiB"));
    Ok(())
}

#[test]
fn addresses_are_read_as_people_type_them() -> Result {
    for (typed, meant) in [
        (" 127.0.0.1:9 ", "127.0.0.1:9"),
        ("127.0.0.1", "127.0.0.1:4747"),
        ("LocalHost:9", "127.0.0.1:9"),
        ("::1", "[::1]:4747"),
        ("[::1]", "[::1]:4747"),
        ("[::1]:9", "[::1]:9"),
    ] {
        assert_eq!(resolve(typed)?.to_string(), meant);
    }
    assert_eq!(resolve(" ").unwrap_err().to_string(), "first type the host's address");
    for typed in ["127.0.0.1:0", "127.0.0.1:70000", "127.0.0.1:"] {
        assert!(resolve(typed).unwrap_err().to_string().contains("expected an address"));
    }
    for (typed, meant) in [("", "0.0.0.0:4747"), (" 9", "0.0.0.0:9"), ("[::1]:9", "[::1]:9")] {
        assert_eq!(listening_address(typed)?.to_string(), meant);
    }
    Ok(())
}
