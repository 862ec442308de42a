//! What lies about a garden.

use super::PropKind;

pub const KINDS: &[PropKind] = &[
    PropKind::block("bricks", 5.0, 3.0, 4.8),
    PropKind::round("daisies", 1.0, 3.0),
    PropKind::flat("fallen-leaves", 5.0, 4.0),
    PropKind::block("fallen-pot", 4.0, 3.5, 3.4),
    PropKind::round("flowerpot", 1.7, 4.0),
    PropKind::round("gnome", 1.1, 4.8),
    PropKind::round("hose", 3.4, 1.3),
    PropKind::round("ladybird", 1.0, 0.9),
    PropKind::round("long-grass", 0.7, 3.2),
    PropKind::round("rocks", 2.0, 1.9),
    PropKind::flat("seed-packet", 4.4, 6.2),
    PropKind::block("snail", 4.0, 2.8, 1.5),
    PropKind::round("toadstools", 1.5, 3.1),
    PropKind::block("trowel", 9.2, 1.0, 1.8),
    PropKind::round("tulips", 0.8, 4.2),
    PropKind::round("watering-can", 2.0, 4.9).never_scattered(),
];
