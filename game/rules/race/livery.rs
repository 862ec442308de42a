//! What tells one car from another.

use super::MAX_CARS;
use mm3d_engine::prelude::*;

/// Each car's paint and stripe.
type Palette = [[u32; 2]; MAX_CARS];

const BRIGHT: Palette = [
    [0xf0232a, 0xffffff],
    [0x1f6df2, 0xffffff],
    [0xffd91f, 0x26242c],
    [0x35c23a, 0xffffff],
    [0x9a45e0, 0xffe45c],
    [0x2adbd0, 0x1a3c5a],
    [0xff7ac0, 0xffffff],
    [0xf8f8f4, 0xf2541b],
];

/// These differ in lightness, and from blue to yellow, which red-green colour blindness leaves as they are.
const COLOUR_BLIND: Palette = [
    [0xd2500a, 0xffffff],
    [0x1238d8, 0xffffff],
    [0xffe838, 0x26242c],
    [0x26262c, 0xffffff],
    [0x58b8f8, 0x14243c],
    [0x6c7c88, 0xffe838],
    [0xf0a878, 0x26242c],
    [0xf8f8f4, 0x1238d8],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    /// From 1.
    pub number: usize,
    pub paint: Color,
    pub stripe: Color,
}

impl Livery {
    pub fn numbered(number: usize) -> Self {
        Self::new(number, false)
    }

    pub fn new(number: usize, colour_blind: bool) -> Self {
        let palette = if colour_blind { COLOUR_BLIND } else { BRIGHT };
        let [paint, stripe] = palette[(number - 1) % MAX_CARS].map(Color::hex);
        Self { number, paint, stripe }
    }
}
