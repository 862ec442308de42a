//! What lies about a school desk.

use super::PropKind;

pub const KINDS: &[PropKind] = &[];
