//! What comes over the network: from strangers, from a guest who knows the password, and from a false host.

use super::files::racer;
use super::fuzzer::{fuzz, setting};
use crate::game::paddock::KIDNEY;
use crate::game::sofa::{Sofa, game};
use crate::online::table::{BEAT, Table, address, people};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use micro_machines::formats::{Programme, Written, read_track};
use micro_machines::menus::{Plan, Terms};
use micro_machines::online::messages::*;
use micro_machines::online::wire::{End, LARGEST, Line, bytes_of};
use micro_machines::online::{Guest, Party, locked, pack, unpack};
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::io::Read;
use std::net::UdpSocket;
use std::time::Duration;

/// For two people and a rival.
fn programme() -> Result<Programme> {
    let mut plan = Plan { cars: Some(3), laps: Some(9), ..Plan::new(0) };
    plan.players.push(plan.players[0].clone());
    let track = Written::new(&format!("{KIDNEY}scenery = false"), read_track)?;
    Ok(Programme { track, ..plan.programme(&game(None).catalogue)? })
}

fn stretch(from: u32) -> Stretch {
    Stretch { from, changes: vec![60, 3, 0, 0, 2, 9, 2, 0], last: false }
}

fn roster(heat: u32, pieces: usize) -> Roster {
    let member = |id| Member { id, people: people(&["Name"]), ready: true, ping: 20 };
    let starter = |id| Starter { id, people: 1, done: false, check: Check::default() };
    let rules = Rules {
        track: "toaster".into(),
        title: "Title".into(),
        laps: 3,
        cars: 8,
        ..Rules::default()
    };
    let (members, starters) = ([0, 1].map(member).into(), [0, 1].map(starter).into());
    Roster { you: 1, members, rules, heat, pieces: pieces as u32, starters }
}

fn relayed(heat: u32, from: u32) -> Down {
    Down::Relayed(Relayed {
        heat,
        under_way: true,
        inputs: vec![stretch(from), Stretch::default()],
        lead: 2,
    })
}

#[test]
fn a_strangers_datagrams() {
    let mut table = Table::new("secret");
    let join = table.knock(address(9), "guess").1;
    let samples = [Greeting::Knock { nonce: 1 << 60, version: VERSION.into() }, join];
    // Without their padding, which would take most of the changes.
    let samples = samples.map(|it| [b"MM3D", &bytes_of(&it)[..]].concat());
    fuzz(samples.into(), 5000, 1, move |datagram| {
        let padded = [datagram, &[0; 90]].concat();
        for datagram in [datagram, &padded] {
            let answers = table.ask(address(9), datagram);
            assert!(answers.concat().len() <= datagram.len() && table.names() == ["Host"]);
            Guest::new("", 1 << 60, people(&["A"]), false).receive(Duration::ZERO, datagram);
        }
        Greeting::read(datagram).is_some()
    });
}

#[test]
fn a_guests_messages() {
    let check = Check { tick: 2, hash: 9 };
    let samples = [
        Up::Wishes(Wishes { people: people(&["A", "B"]), ready_after: Some(1), echo: 300 }),
        Up::Progress(Progress { heat: 1, inputs: stretch(0), heard: vec![0, 3], check }),
        Up::Wants { heat: 1, pieces: vec![0, 1, 2] },
    ];
    fuzz(samples.iter().map(bytes_of).collect(), 3000, 1, move |bytes| {
        let Ok(word) = postcard::from_bytes::<Up>(bytes) else { return false };
        let mut table = Table::new("");
        let mut line = table.admit(address(9), "");
        table.say(address(9), &mut line, &word);
        table.start(vec![7; 3000]);
        for word in [&word, &samples[1], &word] {
            let answers = table.ask(address(9), &line.seal(word));
            assert!(answers.iter().all(|answer| answer.len() <= LARGEST));
        }
        table.wait(0.1);
        assert!(table.names().len() <= 8 && table.guests[0].1.ended().is_none());
        true
    });
}

#[test]
fn a_hosts_messages() {
    let samples = [
        Down::Roster(roster(1, 1), 9),
        Down::Piece { heat: 1, index: 0, bytes: vec![1, 2, 3] },
        relayed(1, 0),
        Down::Goodbye { dismissed: true },
    ];
    fuzz(samples.iter().map(bytes_of).collect(), 5000, 2, move |bytes| {
        let Ok(word) = postcard::from_bytes::<Down>(bytes) else { return false };
        let (mut guest, mut now) = (Guest::new("", 1, people(&["A"]), false), Duration::ZERO);
        guest.receive(now, &Greeting::Challenge { nonce: 1, cookie: 2 }.datagram());
        let mut line = Line::new(End::Host, "", [1, 2], now);
        for word in [&word, &samples[0], &word, &samples[1], &word] {
            guest.receive(now, &line.seal(word));
            now += 20 * BEAT;
            assert!(guest.poll(now).is_none_or(|answer| answer.len() <= LARGEST));
            guest.heat().inspect(|heat| assert!(locked(heat).here().end <= 8));
        }
        true
    });
}

#[test]
fn a_hosts_race() -> Result {
    let (programme, mut bytes) = (programme()?, Vec::new());
    let packed = pack(&programme)?;
    ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes)?;
    let card = bytes_of(&programme.card);
    let files = bytes.strip_suffix(&card[..]).unwrap().to_vec();
    let opened = |bytes: &[u8]| {
        let mut packed = Vec::new();
        ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut packed).unwrap();
        unpack(&packed, 2)
    };
    fuzz(vec![bytes], 2000, 40, move |bytes| opened(bytes).is_ok());
    let race = racer();
    fuzz(vec![card], 600, 40, move |card| {
        opened(&[&files, card].concat()).map(|it| race(&it)).is_ok()
    });
    Ok(())
}

/// The whole game is the guest here, with its lobby and with ggrs.
#[test]
fn a_false_host_cannot_bring_the_game_down() -> Result {
    let (game, packed) = (game(None), pack(&programme()?)?);
    let random = &mut Random::seed_from_u64(setting("FUZZ_SEED", 0));
    let mut raced = 0;
    for _ in 0..12 * setting("FUZZ", 1) {
        // It only takes up an address. What it says is handed to the guest, so that no timing comes into it.
        let socket = UdpSocket::bind("127.0.0.1:0")?;
        let party = Party::join(socket.local_addr()?, "", people(&["A"]))?;
        let mut knock = [0; LARGEST];
        socket.recv(&mut knock)?;
        let Some(Greeting::Knock { nonce, .. }) = Greeting::read(&knock) else {
            panic!("no knock")
        };
        let hear = |datagram: &[u8]| {
            party.guest(|guest| guest.receive(Duration::from_secs(999), datagram))
        };
        hear(&Greeting::Challenge { nonce, cookie: 2 }.datagram());
        let mut line = Line::new(End::Host, "", [nonce, 2], Duration::ZERO);
        let terms = Terms { autopilot: true, ..Terms::default() };
        let mut sofa = Sofa {
            runner: Runner::new(game.lobby(&Plan::new(0), party.clone(), terms)?)?,
            game: game.clone(),
        };
        let mut frame = mm3d_engine::frame::Frame::new(uvec2(320, 180), Quality::Low);

        let pieces = packed.chunks(1000).zip(0..).map(|(bytes, index)| Down::Piece {
            heat: 1,
            index,
            bytes: bytes.into(),
        });
        let start = Down::Roster(roster(1, packed.len().div_ceil(1000)), 0);
        let words =
            std::iter::repeat_n(Down::Roster(Roster { starters: vec![], ..roster(0, 0) }, 0), 40)
                .map(|it| (it, 1.0));
        let words = words.chain([start.clone()].into_iter().chain(pieces).map(|it| (it, 0.0)));
        let racing = (0..120).flat_map(|nth| {
            [(relayed(1, 4 * nth), 0.5), (relayed(1, 4 * nth), 0.0), (start.clone(), 0.02)]
        });
        for (word, chance) in words.chain(racing) {
            let (own, mut bytes) = (bytes_of(&word), bytes_of(&word));
            if random.random_bool(chance) {
                super::fuzzer::mutate(&mut bytes, &own, random);
            }
            let changed = postcard::from_bytes::<Down>(&bytes)
                .ok()
                .filter(|it| !matches!(it, Down::Goodbye { .. }));
            hear(&line.seal(&changed.unwrap_or(word)));
            sofa.steps(1).runner.draw(&mut frame)?;
        }
        raced += u32::from(sofa.runner.scene_changes() > 0 && sofa.runner.scene.tick() > 100);
    }
    assert!(raced >= 6, "{raced}");
    Ok(())
}
