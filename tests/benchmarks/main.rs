//! `cargo bench [WORD]`: times each job whose name has that word, at its usual size and at ten times that.

mod assets;
mod editing;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../pointer.rs"]
mod pointer;
mod racing;
mod scenes;

use mm3d_engine::prelude::*;
use std::time::{Duration, Instant};

/// Each size is tried afresh until this has passed, and the quickest try counts.
const PATIENCE: Duration = Duration::from_millis(600);
const FEWEST_TRIES: usize = 2;

/// The part of a job that is timed. It is dropped afterwards, with all that it holds.
type Work = Box<dyn FnMut() -> Result>;

fn work(work: impl FnMut() -> Result + 'static) -> Result<Work> {
    Ok(Box::new(work))
}

struct Table {
    word: String,
}

impl Table {
    /// `name` says what the size counts. `prepare` is given the size, and is not timed.
    fn job(&self, name: &str, usual: usize, prepare: impl Fn(usize) -> Result<Work>) -> Result {
        if !name.to_lowercase().contains(&self.word) {
            return Ok(());
        }
        let milliseconds = |size| -> Result<f64> {
            let (began, mut times) = (Instant::now(), Vec::new());
            while times.len() < FEWEST_TRIES || began.elapsed() < PATIENCE {
                let mut work = prepare(size)?;
                let start = Instant::now();
                work()?;
                times.push(start.elapsed());
            }
            Ok(times.iter().min().map_or(0.0, |time| time.as_secs_f64() * 1e3))
        };
        let (small, large) = (milliseconds(usual)?, milliseconds(10 * usual)?);
        println!("| {name} | {usual} | {small:.2} | {large:.1} | {:.1} |", large / small);
        Ok(())
    }
}

fn main() -> Result {
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let table = Table { word: word.unwrap_or_default().to_lowercase() };
    println!("| Job | N | ms | At 10 N, ms | Ratio |\n|---|---:|---:|---:|---:|");
    scenes::run(&table)?;
    assets::run(&table)?;
    racing::run(&table)?;
    editing::run(&table)
}
