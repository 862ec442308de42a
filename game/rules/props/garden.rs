//! What lies about a garden.

use super::PropKind;

pub const KINDS: &[PropKind] = &[];
