//! What lies about a bath.

use super::PropKind;

pub const KINDS: &[PropKind] = &[
    PropKind::round("beach-ball", 1.7, 3.1),
    PropKind::round("duck", 1.9, 3.7),
    PropKind::round("duckling", 0.95, 1.9),
    PropKind::round("foam", 2.2, 1.7),
    PropKind::round("lighthouse", 1.4, 5.0).never_scattered(),
    PropKind::block("nail-brush", 4.8, 1.6, 2.1),
    PropKind::round("rubber-ring", 2.9, 1.2),
    PropKind::block("shampoo", 2.6, 4.8, 1.7),
    PropKind::block("ship", 8.4, 4.3, 3.3),
    PropKind::block("soap", 4.4, 1.3, 2.8),
    PropKind::block("sponge", 5.6, 1.9, 3.6),
    PropKind::block("submarine", 6.4, 2.6, 2.7),
    PropKind::block("taps", 1.9, 5.0, 6.4).never_scattered(),
    PropKind::block("toothbrush", 8.0, 0.7, 0.9),
];
