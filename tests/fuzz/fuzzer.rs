//! A seeded fuzzer. `FUZZ=100` runs a hundred times the rounds, and `FUZZ_SEED` gives others.

use crate::allocations::peak;
use mm3d_engine::math::Random;
use mm3d_engine::rand::seq::IndexedRandom;
use mm3d_engine::rand::{RngExt, SeedableRng};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// One input that takes longer than this has hung.
const HANG: Duration = Duration::from_secs(60);
const NUMBERS: &str = "0 1 2 3 4 7 -1 -0.0 0.5 0.001 1e-9 1e-45 40 99 255 256 360 -360 4999 -4999 20000 65535 65536 1e6 \
    2147483647 -2147483648 4294967295 4294967296 9223372036854775807 18446744073709551615 1e30 3e38 1e308 nan inf -inf";
const MARKS: &[&str] = &[
    "[", "]", "{", "}", "\"", "\n", "\r", ",", "=", ".", "/", "-", "#", "|", "\\", "é", "\u{feff}",
    "\0", "[]", "null", "true",
];

pub fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

/// The first run of such bytes from `at` on.
fn run_of(bytes: &[u8], at: usize, such: impl Fn(u8) -> bool) -> Range<usize> {
    let inside = (at..bytes.len()).find(|&it| such(bytes[it])).unwrap_or(at);
    let start = (0..inside).rfind(|&it| !such(bytes[it])).map_or(0, |it| it + 1);
    start..(inside..bytes.len()).find(|&it| !such(bytes[it])).unwrap_or(bytes.len())
}

/// Makes one change. Text most often stays well formed, so that the change gets past the syntax.
pub fn mutate(bytes: &mut Vec<u8>, other: &[u8], random: &mut Random) {
    let [at, there] = [bytes.len(), other.len()].map(|length| random.random_range(0..=length));
    let near = at..bytes.len().min(at + random.random_range(1..=4));
    let (digit, in_line) = (|it: u8| it.is_ascii_digit() || b".-".contains(&it), |it| it != b'\n');
    let in_word = |it: u8| it.is_ascii_alphabetic() || b"_-".contains(&it);
    let numbers: Vec<_> = NUMBERS.split_whitespace().collect();
    let text = other.iter().all(|&it| it >= b'\t' && it != 0xff);
    let (range, new): (_, Vec<u8>) = match random.random_range(if text { 0..16 } else { 12..22 }) {
        0..6 => (run_of(bytes, at, digit), numbers.choose(random).unwrap().bytes().collect()),
        6 => (run_of(bytes, at, digit), other[run_of(other, there, digit)].into()),
        7 => (run_of(bytes, at, in_word), other[run_of(other, there, in_word)].into()),
        8 => (run_of(bytes, at, in_line), Vec::new()),
        9 => (run_of(bytes, at, in_line), other[run_of(other, there, in_line)].into()),
        10 => {
            let line = run_of(bytes, at, in_line);
            (line.clone(), [&bytes[line], b"\n"].concat().repeat(random.random_range(2..30)))
        }
        11 => (near, MARKS.choose(random).unwrap().bytes().collect()),
        12 if random.random() => (at..bytes.len(), Vec::new()),
        12 => (near, Vec::new()),
        13 => (at..at, bytes[near].repeat(1 << random.random_range(0..12))),
        14 | 16..19 => (near.clone(), near.map(|_| random.random()).collect()),
        _ => (near.clone(), vec![*[0, 1, 0x7f, 0x80, 0xff].choose(random).unwrap(); near.len()]),
    };
    bytes.splice(range, new);
}

/// Gives `read` changed copies of the `samples`. It says whether it took each, and may hold `mebibytes` at once.
///
/// An input that fails is kept in a file, which the message names.
#[track_caller]
pub fn fuzz(
    samples: Vec<Vec<u8>>,
    rounds: u64,
    mebibytes: usize,
    mut read: impl FnMut(&[u8]) -> bool + Send + 'static,
) {
    let ((give, inputs), (tell, verdicts)) = (channel::<Vec<u8>>(), channel());
    std::thread::spawn(move || {
        for input in inputs {
            _ = tell.send(catch_unwind(AssertUnwindSafe(|| peak(|| read(&input)))).ok());
        }
    });
    let mut most = 0;
    let mut takes = |input: &[u8]| {
        give.send(input.into()).unwrap();
        let fault = match verdicts.recv_timeout(HANG) {
            Ok(Some((taken, bytes))) if bytes <= mebibytes << 20 => {
                most = bytes.max(most);
                return taken;
            }
            Ok(Some((_, bytes))) => format!("took {bytes} bytes"),
            Err(RecvTimeoutError::Timeout) => "hung".into(),
            _ => "caused a panic".into(),
        };
        let kept = tempfile::NamedTempFile::new().unwrap().keep().unwrap().1;
        std::fs::write(&kept, input).unwrap();
        panic!("the input in {} {fault}", kept.display());
    };
    assert!(samples.iter().all(|sample| takes(sample)), "a sample is refused as it is");

    let random = &mut Random::seed_from_u64(setting("FUZZ_SEED", 0));
    let rounds = rounds * setting("FUZZ", 1);
    let taken = (0..rounds).filter(|_| {
        let mut input = samples.choose(random).unwrap().clone();
        let (own, other) = (input.clone(), samples.choose(random).unwrap());
        for _ in 0..*[1, 1, 2, 4].choose(random).unwrap() {
            mutate(&mut input, if random.random() { &own } else { other }, random);
        }
        takes(&input)
    });
    let taken = taken.count() as u64;
    println!("{taken} of {rounds} taken; at most {} KiB", most >> 10);
    assert!((rounds / 200..rounds).contains(&taken), "{taken} of {rounds} were taken");
}
