//! The models of what lies about a pool table.

use super::Models;

pub const MODELS: Models = &[];
