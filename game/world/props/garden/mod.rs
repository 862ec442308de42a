//! The models of what lies about a garden.

use super::Models;

pub const MODELS: Models = &[];
