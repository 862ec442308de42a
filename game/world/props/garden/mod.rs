//! The models of what lies about a garden.

mod creatures;
mod plants;
mod tools;

pub use tools::{SEED_PRINT, clay};

use super::Models;
use super::forms::shrunk;

pub const MODELS: Models = &[
    ("bricks", tools::bricks),
    ("daisies", plants::daisies),
    ("fallen-leaves", plants::fallen_leaves),
    ("fallen-pot", || shrunk(0.8, tools::fallen_pot())),
    ("flowerpot", || shrunk(0.8, tools::flowerpot())),
    ("gnome", || shrunk(0.66, creatures::gnome())),
    ("hose", tools::hose),
    ("ladybird", creatures::ladybird),
    ("long-grass", plants::long_grass),
    ("rocks", tools::rocks),
    ("seed-packet", tools::seed_packet),
    ("snail", creatures::snail),
    ("toadstools", plants::toadstools),
    ("trowel", tools::trowel),
    ("tulips", || shrunk(0.78, plants::tulips())),
    ("watering-can", || shrunk(0.75, tools::watering_can())),
];
