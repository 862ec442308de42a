//! What the power-ups are, and who gets which.
