//! The models of what lies about a workshop bench.

use super::Models;

pub const MODELS: Models = &[];
