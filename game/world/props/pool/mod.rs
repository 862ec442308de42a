//! The models of what lies about a pool table.

mod balls;
mod bar;
pub mod cues;
pub mod games;

pub use balls::ball;

use super::Models;

pub const MODELS: Models = &[
    ("ball-1", || balls::resting(1)),
    ("ball-2", || balls::resting(2)),
    ("ball-3", || balls::resting(3)),
    ("ball-4", || balls::resting(4)),
    ("ball-5", || balls::resting(5)),
    ("ball-6", || balls::resting(6)),
    ("ball-8", || balls::resting(8)),
    ("ball-9", || balls::resting(9)),
    ("ball-10", || balls::resting(10)),
    ("ball-11", || balls::resting(11)),
    ("ball-13", || balls::resting(13)),
    ("ball-white", || balls::resting(0)),
    ("beer-mat", bar::beer_mat),
    ("chalk", || vec![super::matt([cues::chalk()])]),
    ("coins", bar::coins),
    ("crisps", bar::crisps),
    ("cue", cues::cue),
    ("cue-rest", cues::rest),
    ("dart", games::dart),
    ("dice", games::dice),
    ("pint", bar::pint),
    ("playing-cards", games::cards),
    ("scoreboard", cues::scoreboard),
    ("triangle", balls::triangle),
];

pub const BRASS: u32 = 0xe8bc50;
