//! What moves on a track by itself.

pub(super) mod orange;

pub use orange::Rolling;
