//! What lies about a workshop bench.

use super::PropKind;

pub const KINDS: &[PropKind] = &[];
