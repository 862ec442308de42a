//! What lies about a pool table.

use super::PropKind;

pub const KINDS: &[PropKind] = &[];
