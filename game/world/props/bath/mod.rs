//! The models of what lies about a bath.

mod toys;
mod washing;

pub use washing::PORES;

use super::Models;
use super::forms::shrunk;

pub const MODELS: Models = &[
    ("beach-ball", toys::beach_ball),
    ("duck", toys::duck),
    ("duckling", toys::duckling),
    ("foam", washing::foam),
    ("lighthouse", || shrunk(0.72, toys::lighthouse())),
    ("nail-brush", washing::nail_brush),
    ("rubber-ring", toys::rubber_ring),
    ("shampoo", || shrunk(0.72, washing::shampoo())),
    ("ship", toys::ship),
    ("soap", washing::soap),
    ("sponge", washing::sponge),
    ("submarine", toys::submarine),
    ("taps", || shrunk(0.68, washing::taps())),
    ("toothbrush", washing::toothbrush),
];
