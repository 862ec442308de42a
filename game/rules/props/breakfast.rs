//! What is laid for breakfast.

use super::PropKind;

pub const KINDS: &[PropKind] = &[
    PropKind::block("banana", 6.2, 1.3, 1.9),
    PropKind::round("bowl", 3.2, 2.7),
    PropKind::block("butter", 3.6, 1.5, 2.2),
    PropKind::block("cereal-box", 7.0, 9.6, 2.6),
    PropKind::round("egg-cup", 1.1, 3.3),
    PropKind::block("fork", 7.0, 0.6, 0.9),
    PropKind::round("jam-jar", 1.7, 3.9),
    PropKind::block("knife", 8.0, 0.6, 0.7),
    PropKind::block("milk-carton", 3.2, 7.6, 3.2),
    PropKind::round("mug", 2.7, 3.7),
    PropKind::flat("napkin", 11.0, 11.0),
    PropKind::flat("newspaper", 9.0, 12.0),
    PropKind::round("orange", 1.15, 2.5),
    PropKind::block("pencil", 7.0, 0.6, 0.4),
    PropKind::round("plate", 4.6, 0.8),
    PropKind::block("spilt-cereal", 9.6, 2.6, 7.0),
    PropKind::block("spilt-cup", 4.0, 2.9, 2.8),
    PropKind::block("spoon", 7.0, 0.6, 0.9),
    PropKind::round("strawberry", 0.65, 1.2),
    PropKind::round("sugar-cubes", 0.9, 1.5),
    PropKind::round("teapot", 3.0, 5.6),
];
