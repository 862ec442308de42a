//! The engine's benchmark: `workloads <empty|cubes|groups|propagate|particles|lights> <N>`,
//! with `--frames F` and `--shot FILE`. It prints one line of JSON; `docs/performance.md` has the method.

mod scenes;
mod stopwatch;

use mm3d_engine::math::uvec2;
use mm3d_engine::prelude::*;
use std::process::ExitCode;
use stopwatch::Stopwatch;

const USAGE: &str = "usage: workloads <empty|cubes|groups|propagate|particles|lights> <N> [--frames F] [--shot FILE]";

struct Options {
    workload: String,
    build: scenes::Builder,
    count: usize,
    frames: usize,
    shot: Option<String>,
}

fn options() -> Option<Options> {
    let mut words = std::env::args().skip(1);
    let number = |word: Option<String>| word?.parse().ok().filter(|&n: &usize| n > 0);
    let (workload, count) = (words.next()?, number(words.next())?);
    let mut options =
        Options { build: scenes::builder(&workload)?, workload, count, frames: 1000, shot: None };
    while let Some(flag) = words.next() {
        match flag.as_str() {
            "--frames" => options.frames = number(words.next())?,
            "--shot" => options.shot = Some(words.next()?),
            _ => return None,
        }
    }
    Some(options)
}

fn run(Options { workload, build, count, frames, shot }: Options) -> Result {
    let mut stopwatch = Stopwatch::start(&workload, count, frames);
    let scene = build(count, 0.0)?;
    if workload == "propagate" {
        let (mut runner, mut matrices) = (Runner::new(scene)?, Vec::new());
        loop {
            runner.step()?;
            runner.scene.world_matrices(&mut matrices);
            std::hint::black_box(&matrices);
            if stopwatch.lap() {
                return Ok(());
            }
        }
    }
    let wants_shot = shot.is_some();
    let after_frame = move |runner: &mut Runner| {
        if stopwatch.lap() {
            if wants_shot {
                runner.set_scene(build(count, 1.0)?)?;
                runner.step()?;
            }
            runner.quit();
        }
        Ok(())
    };
    let app = App {
        size: Some(uvec2(1280, 720)),
        quality: Some(Quality::Low),
        pace: Pace::Lockstep,
        screenshot: shot.map(Into::into),
        after_frame: Some(Box::new(after_frame)),
        ..App::new("Workloads")
    };
    app.run(scene).map(drop)
}

fn main() -> ExitCode {
    let Some(options) = options() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    run(options).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
