//! Builds a program of `mm3d-engine` for the browser, as a folder that any file server can serve from any sub-path.
//!
//! A project runs it as `cargo xtask`. The manual's page on the browser says how to set that up.

mod page;
mod program;
mod project;
mod server;

use anyhow::{Context, Result, bail};
use project::Project;
use std::process::ExitCode;

const USAGE: &str = "cargo xtask web            builds the site, in target/web
cargo xtask serve [PORT]   builds it, and serves it to this machine alone, at port 8000";

/// Does what the command line says, for the package in the current folder.
pub fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).map(|it| it.display().to_string()).collect();
    let outcome = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => build().map(drop),
        ["serve"] => serve("8000"),
        ["serve", port] => serve(port),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The site is made beside its place, so that a build which fails leaves the last one whole.
fn build() -> Result<Project> {
    let project = Project::here()?;
    let (site, draft) = (project.site(), project.site().with_extension("draft"));
    let module = program::compile(&project)?;
    _ = std::fs::remove_dir_all(&draft);
    program::bind(&module, &draft)?;
    let bytes = page::write(&project, &draft)?;
    _ = std::fs::remove_dir_all(&site);
    std::fs::rename(&draft, &site).with_context(|| site.display().to_string())?;
    println!("{}: {:.2} MB gzipped", site.display(), bytes as f64 / 1e6);
    Ok(project)
}

fn serve(port: &str) -> Result<()> {
    let Ok(port) = port.parse() else { bail!("found the port {port:?}, expected 0 to 65535") };
    // A port that is taken is better known before the build than after.
    let server = server::open(port)?;
    server::serve(&server, &build()?.site());
    Ok(())
}
