//! A page's address as a command line: `?scene=race&laps=1` is `race --laps=1`.

use super::arguments::Arguments;
use crate::formats::link;
use clap::CommandFactory;
use mm3d_engine::prelude::*;
use mm3d_engine::unknown;

const SCENES: [&str; 8] =
    ["menu", "race", "classic", "duel", "snow-house", "particle-lab", "emitter", "editor"];
/// Anyone can send a link, so none of these writes a file or presses a key.
const OPTIONS: [&str; 14] = [
    "track",
    "mode",
    "players",
    "cars",
    "laps",
    "difficulty",
    "vehicle",
    "no-power-ups",
    "skip",
    "quality",
    "seed",
    "frames",
    "headless",
    "json",
];

/// `value_of` looks a name up in the address. A name that the scene has no use for, such as a tracker's, is ignored.
pub fn command_line(value_of: impl Fn(&str) -> Option<String>) -> Result<Vec<String>> {
    let value_of = |name: &str| {
        let shared = value_of("shared").filter(|_| matches!(name, "track" | "file"));
        shared.map(|data| format!("{}{data}", link::MARK)).or_else(|| value_of(name))
    };
    let scene = value_of("scene").map(|it| it.trim().to_lowercase()).filter(|it| !it.is_empty());
    let scene = scene.as_deref().unwrap_or(SCENES[0]);
    if !SCENES.contains(&scene) {
        return Err(unknown("scene", scene, SCENES).into());
    }
    let (program, mut words) = (Arguments::command(), vec!["micro-machines".to_owned()]);
    let command = program.find_subcommand(scene).inspect(|_| words.push(scene.to_owned()));
    let mut file = None;
    for option in command.unwrap_or(&program).get_arguments() {
        let Some(name) = option.get_long().filter(|name| OPTIONS.contains(name)) else {
            file = file.or_else(|| value_of("file").filter(|_| option.is_positional()));
            continue;
        };
        match value_of(name) {
            Some(value) if option.get_action().takes_values() => {
                words.push(format!("--{name}={value}"));
            }
            Some(value) if !["0", "false", "no"].contains(&&*value.to_lowercase()) => {
                words.push(format!("--{name}"));
            }
            _ => {}
        }
    }
    words.extend(file.into_iter().flat_map(|file| ["--".to_owned(), file]));
    Ok(words)
}
