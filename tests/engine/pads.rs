//! Pads.
