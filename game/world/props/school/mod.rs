//! The models of what lies about a school desk.

mod art;
pub mod books;
pub mod instruments;
pub mod stationery;
mod treasures;

use super::Models;
use super::forms::shrunk;
use mm3d_engine::prelude::vec3;

pub const MODELS: Models = &[
    ("apple", treasures::apple),
    ("book-pile", || books::pile(vec3(9.0, 3.6, 6.6))),
    ("calculator", instruments::calculator),
    ("crayon-box", art::crayon_box),
    ("crayons", art::crayons),
    ("exercise-book", books::exercise_book),
    ("globe", || shrunk(0.68, treasures::globe())),
    ("glue-stick", stationery::glue_stick),
    ("ink-pot", stationery::ink_pot),
    ("letter-blocks", treasures::letter_blocks),
    ("paint-box", art::paint_box),
    ("paper-drawing", art::drawing),
    ("paper-plane", treasures::paper_plane),
    ("pencil-case", stationery::pencil_case),
    ("pencil-pot", stationery::pencil_pot),
    ("protractor", instruments::protractor),
    ("rubber", || vec![super::matt([stationery::rubber()])]),
    ("ruler", instruments::ruler),
    ("scissors", instruments::scissors),
    ("sharpener", stationery::sharpener),
];

/// Poster-paint colours.
pub const BRIGHTS: [u32; 6] = [0xe8392f, 0xff9a1f, 0xffd62e, 0x3cb54a, 0x2b7de0, 0x9a4fd0];
/// Blue-black, from a fountain pen.
pub const INK: u32 = 0x24398f;
