//! What lies about a pool table.

use super::PropKind;

pub const KINDS: &[PropKind] = &[
    ball("ball-1"),
    ball("ball-2"),
    ball("ball-3"),
    ball("ball-4"),
    ball("ball-5"),
    ball("ball-6"),
    ball("ball-8").never_scattered(),
    ball("ball-9"),
    ball("ball-10"),
    ball("ball-11"),
    ball("ball-13"),
    ball("ball-white").never_scattered(),
    PropKind::flat("beer-mat", 4.6, 4.6),
    PropKind::block("chalk", 1.3, 1.2, 1.3),
    PropKind::round("coins", 1.2, 1.1),
    PropKind::block("crisps", 5.6, 1.4, 4.2),
    PropKind::block("cue", 44.0, 1.1, 0.9).never_scattered(),
    PropKind::block("cue-rest", 30.0, 0.9, 0.8).never_scattered(),
    PropKind::block("dart", 6.0, 1.0, 0.9),
    PropKind::block("dice", 2.8, 1.1, 1.6),
    PropKind::round("pint", 1.7, 5.8),
    PropKind::flat("playing-cards", 6.0, 4.6),
    PropKind::block("scoreboard", 9.0, 4.6, 1.6).never_scattered(),
    PropKind::round("triangle", 4.2, 2.2).never_scattered(),
];

const fn ball(name: &'static str) -> PropKind {
    PropKind::round(name, 1.0, 2.2)
}
