//! The models of what lies about a bath.

use super::Models;

pub const MODELS: Models = &[];
