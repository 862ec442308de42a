//! The models of what lies about a school desk.

use super::Models;

pub const MODELS: Models = &[];
