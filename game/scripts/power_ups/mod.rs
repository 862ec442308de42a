//! What the power-ups and the tank's gun do.
