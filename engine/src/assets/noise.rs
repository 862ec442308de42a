//! Seeded noise, for grain and speckle.

use glam::{IVec2, Vec2, vec2};

/// Noise that repeats every 1 in x and y, so that a texture painted with it tiles. The number is its seed.
#[derive(Clone, Copy, Debug)]
pub struct Noise(pub u32);

impl Noise {
    /// A number from 0 to 1 that depends only on the seed and the cell.
    #[inline(always)]
    pub fn cell(self, x: i32, y: i32) -> f32 {
        let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
            ^ (y as u32).wrapping_mul(0x85eb_ca77)
            ^ self.0.wrapping_mul(0xc2b2_ae3d);
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
        (bits >> 8) as f32 / (1 << 24) as f32
    }

    /// Rolling values from 0 to 1, with `cells` bumps across and down.
    #[inline(always)]
    pub fn smooth(self, at: Vec2, cells: [i32; 2]) -> f32 {
        let ([x, y], within) = locate(at, cells);
        let t = within * within * (3.0 - 2.0 * within);
        let next = |index: i32, count: i32| if index + 1 == count { 0 } else { index + 1 };
        let (right, below) = (next(x, cells[0]), next(y, cells[1]));
        let row = |y| self.cell(x, y) * (1.0 - t.x) + self.cell(right, y) * t.x;
        row(y) * (1.0 - t.y) + row(below) * t.y
    }

    /// [`smooth`](Self::smooth) with finer and fainter copies added, `octaves` in all.
    #[inline]
    pub fn fractal(self, at: Vec2, cells: [i32; 2], octaves: u32) -> f32 {
        let layer = |octave: u32| {
            let cells = cells.map(|count| count << octave);
            Self(self.0.wrapping_add(octave * 7919)).smooth(at, cells) / (1 << octave) as f32
        };
        (0..octaves).map(layer).sum::<f32>() / (2.0 - 2.0 / (1 << octaves) as f32)
    }

    /// One scattered spot to a cell: the way from it to `at`, in cells, and its own number from 0 to 1.
    ///
    /// A spot of radius up to 0.25 is never cut by the edge of its cell.
    #[inline]
    pub fn spot(self, at: Vec2, cells: [i32; 2]) -> (Vec2, f32) {
        let ([x, y], within) = locate(at, cells);
        let centre = vec2(self.cell(x, !y), self.cell(!x, y)) * 0.5 + 0.25;
        (within - centre, self.cell(x, y))
    }
}

/// The cell of the repeating grid that holds `at`, and where in the cell it is.
#[inline(always)]
fn locate(at: Vec2, cells: [i32; 2]) -> ([i32; 2], Vec2) {
    let cells = IVec2::from(cells).max(IVec2::ONE);
    let scaled = at * cells.as_vec2();
    let toward_zero = scaled.as_ivec2();
    let cell = toward_zero - IVec2::from(scaled.cmplt(toward_zero.as_vec2()));
    let wrap = |i: i32, count: i32| if (0..count).contains(&i) { i } else { i.rem_euclid(count) };
    ([wrap(cell.x, cells.x), wrap(cell.y, cells.y)], scaled - cell.as_vec2())
}
