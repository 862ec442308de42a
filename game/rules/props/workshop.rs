//! What lies about a workshop bench.

use super::PropKind;

pub const KINDS: &[PropKind] = &[
    PropKind::round("blue-paint", 1.9, 3.5),
    PropKind::flat("blueprint", 12.0, 8.0),
    PropKind::round("bolts", 1.5, 0.9),
    PropKind::block("claw-hammer", 10.4, 1.2, 1.4),
    PropKind::flat("cutting-mat", 16.0, 12.0),
    PropKind::block("drill", 3.5, 4.7, 1.9),
    PropKind::round("green-paint", 1.9, 3.5),
    PropKind::block("offcuts", 7.0, 2.3, 3.2),
    PropKind::round("oil-can", 1.3, 2.9),
    PropKind::block("paintbrush", 8.0, 0.6, 1.8),
    PropKind::block("pliers", 8.2, 0.8, 2.6),
    PropKind::round("red-paint", 1.9, 3.5),
    PropKind::block("saw", 15.0, 0.6, 3.4),
    PropKind::round("saw-blade", 2.6, 0.9).never_scattered(),
    PropKind::block("screw-box", 4.0, 1.7, 2.8),
    PropKind::block("screwdriver", 9.2, 1.2, 1.1),
    PropKind::block("spanner", 10.0, 0.6, 1.8),
    PropKind::block("spirit-level", 10.0, 1.0, 1.6),
    PropKind::block("tape-measure", 3.0, 2.9, 1.7),
    PropKind::block("toolbox", 8.2, 3.7, 3.7),
    PropKind::block("vice", 5.6, 3.7, 3.2).never_scattered(),
    PropKind::round("wood-curls", 1.2, 1.1),
    PropKind::round("work-lamp", 1.5, 5.2).never_scattered(),
];
