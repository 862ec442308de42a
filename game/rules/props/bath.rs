//! What lies about a bath.

use super::PropKind;

pub const KINDS: &[PropKind] = &[];
