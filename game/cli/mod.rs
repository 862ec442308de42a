//! The command line. `docs/command-line.md` describes it.

mod arguments;
mod classic;
mod lessons;
mod output;
mod race;
mod view;

use arguments::{Arguments, Command};
use clap::Parser;
use mm3d_engine::prelude::*;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

/// Runs the program. A wrong command line exits with status 2, and any other failure with 1.
pub fn main() -> ExitCode {
    let started = Instant::now();
    let arguments = Arguments::parse();
    if let Some(Command::Race(options)) = &arguments.command {
        options.check().unwrap_or_else(|error| error.exit());
    }
    let text = match arguments.command.unwrap_or(Command::Menu(arguments.menu)) {
        Command::Menu(options) => race::menu(&options, started),
        Command::Race(options) => race::race(&options, started),
        Command::Replay { file, scene } => race::replay(&file, &scene, started),
        Command::Classic(options) => classic::run(&options, started),
        Command::View { file, scene } => view::run(&file, &scene, started),
        Command::Emitter { file, scene } => lessons::emitter(file.as_deref(), &scene, started),
        Command::ParticleLab(options) => lessons::lab(&options, started),
        Command::SnowHouse { textures, scene } => {
            lessons::snow_house(textures.as_deref(), &scene, started)
        }
        Command::Duel { players, difficulty, scene } => {
            lessons::duel(players, difficulty, &scene, started)
        }
        Command::List(options) => Ok(output::list(&options.catalogue(), options.json)),
    };
    match text.and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "micro-machines: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A reader that has stopped reading, as `head` does, is no failure.
fn print(text: &str) -> Result {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::file("standard output", cause))
        }
        _ => Ok(()),
    }
}
