//! Power-ups.
