//! A picture's smaller copies.
//!
//! OpenGL can make them, but a software renderer then compiles a shader for each kind of texture, in
//! every run. That took half the time of starting a game.

use crate::assets::Color;
use glam::UVec2;

/// The pixels at half the size, each the mean of four.
pub fn halved(pixels: &[Color], size: UVec2) -> (Vec<Color>, UVec2) {
    let half = (size / 2).max(UVec2::ONE);
    // Along an odd side, the one that is left out is in the middle.
    let pair = |index: u32, side: u32| {
        let first = 2 * index + u32::from(side % 2 == 1 && 4 * index > side);
        [first, (first + 1).min(side - 1)].map(|index| index as usize)
    };
    let mut smaller = Vec::with_capacity(half.element_product() as usize);
    for y in 0..half.y {
        let [upper, lower] = pair(y, size.y).map(|row| &pixels[row * size.x as usize..]);
        smaller.extend((0..half.x).map(|x| {
            let [left, right] = pair(x, size.x);
            mean([upper[left], upper[right], lower[left], lower[right]])
        }));
    }
    (smaller, half)
}

/// Every other channel is summed at once, with room between them for the carries.
#[inline]
fn mean(four: [Color; 4]) -> Color {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let words: [u32; 4] = bytemuck::cast(four);
    let lanes = |shift: u32| {
        let sum: u32 = words.iter().map(|word| word >> shift & EVERY_OTHER).sum();
        ((sum + 0x0002_0002) >> 2 & EVERY_OTHER) << shift
    };
    bytemuck::cast(lanes(0) | lanes(8))
}
