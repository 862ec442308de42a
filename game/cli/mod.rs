//! The command line, which in a browser is the page's address. `docs/command-line.md` describes it.

pub mod address;
mod arguments;
mod check;
mod classic;
mod lessons;
#[cfg(not(target_arch = "wasm32"))]
mod online;
mod output;
mod race;
mod view;

use arguments::{Arguments, Command};
use clap::Parser;
use mm3d_engine::application::launch;
use mm3d_engine::prelude::*;
use std::process::ExitCode;
use web_time::Instant;

/// Runs the program. A wrong command line exits with status 2, and any other failure with 1.
pub fn main() -> ExitCode {
    let started = Instant::now();
    launch("micro-machines", || {
        let arguments = arguments()?;
        match arguments.command.unwrap_or(Command::Menu(arguments.menu)) {
            Command::Menu(options) => race::menu(&options, started),
            Command::Race(options) => race::race(&options, started),
            #[cfg(not(target_arch = "wasm32"))]
            Command::Host(options) => online::host(&options, started),
            #[cfg(not(target_arch = "wasm32"))]
            Command::Join(options) => online::join(&options, started),
            Command::Replay { file, scene } => race::replay(&file, &scene, started),
            Command::Classic(options) => classic::run(&options, started),
            Command::View { file, scene } => view::run(&file, &scene, started),
            Command::Emitter { file, scene } => lessons::emitter(file.as_deref(), &scene, started),
            Command::Editor { file, scene } => lessons::editor(file.as_deref(), &scene, started),
            Command::Check { file, data } => check::run(&file, &data),
            Command::ParticleLab(options) => lessons::lab(&options, started),
            Command::SnowHouse { textures, scene } => {
                lessons::snow_house(textures.as_deref(), &scene, started)
            }
            Command::Duel { players, difficulty, scene } => {
                lessons::duel(players, difficulty, &scene, started)
            }
            Command::List(options) => {
                output::print(&output::list(&options.catalogue(), options.json))
            }
        }
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn arguments() -> Result<Arguments> {
    Ok(Arguments::try_parse().and_then(Arguments::checked).unwrap_or_else(|error| error.exit()))
}

#[cfg(target_arch = "wasm32")]
fn arguments() -> Result<Arguments> {
    let words = address::command_line(mm3d_engine::browser::address)?;
    Arguments::try_parse_from(words).and_then(Arguments::checked).map_err(|error| {
        // The rest is advice for a terminal.
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        format!("This address is wrong: {}", cause.replace("--", "")).into()
    })
}
