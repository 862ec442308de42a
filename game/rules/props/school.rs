//! What lies about a school desk.

use super::PropKind;

pub const KINDS: &[PropKind] = &[
    PropKind::round("apple", 1.5, 3.0),
    PropKind::block("book-pile", 9.0, 3.6, 6.6),
    PropKind::block("calculator", 4.0, 0.8, 6.2),
    PropKind::block("crayon-box", 5.6, 0.9, 3.6),
    PropKind::block("crayons", 4.4, 0.6, 2.4),
    PropKind::flat("exercise-book", 13.0, 8.6),
    PropKind::round("globe", 1.8, 5.8).never_scattered(),
    PropKind::round("glue-stick", 0.7, 3.8),
    PropKind::round("ink-pot", 1.4, 2.8),
    PropKind::block("letter-blocks", 5.2, 3.2, 1.9),
    PropKind::block("paint-box", 7.6, 0.7, 3.4),
    PropKind::flat("paper-drawing", 10.0, 7.5),
    PropKind::block("paper-plane", 6.4, 1.2, 3.4),
    PropKind::block("pencil-case", 8.0, 2.2, 3.0),
    PropKind::round("pencil-pot", 1.6, 6.5),
    PropKind::flat("protractor", 6.4, 3.6),
    PropKind::block("rubber", 2.8, 0.7, 1.3),
    PropKind::flat("ruler", 12.0, 1.9),
    PropKind::block("scissors", 6.6, 0.5, 2.6),
    PropKind::block("sharpener", 1.7, 0.9, 1.1),
];
