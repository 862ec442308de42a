//! Glyphs drawn at the very size that they show, packed into one picture.

use crate::assets::{Coverage, Font};
use glam::{IVec2, UVec2, uvec2};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

const WIDTH: u32 = 2048;
const MAX_HEIGHT: u32 = 8192;
/// Once the shelves reach this far down, the next frame starts afresh with only what it needs.
const CROWDED: u32 = 2048;
/// The side of the solid block at the top left, which shapes take their colour through.
const SOLID: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub corner: UVec2,
    pub size: UVec2,
    pub offset: IVec2,
}

#[derive(Default)]
pub(crate) struct GlyphAtlas {
    pixels: Vec<u8>,
    glyphs: FxHashMap<(Font, u16, u16, u8), Glyph>,
    /// Where the next glyph goes, and the bottom of the shelf that it is on.
    pen: UVec2,
    shelf_bottom: u32,
    /// The rows that have changed since the last frame began.
    changed: Option<[u32; 2]>,
    /// A hash of every glyph added so far, so two atlases with one version hold the same pixels.
    version: u64,
    version_before_frame: u64,
}

impl GlyphAtlas {
    pub(super) fn begin(&mut self) {
        (self.changed, self.version_before_frame) = (None, self.version);
        if self.pixels.is_empty() || self.shelf_bottom > CROWDED {
            *self = Self::default();
            let pixels = vec![255; (SOLID * SOLID) as usize];
            self.add(&Coverage { offset: IVec2::ZERO, size: UVec2::splat(SOLID), pixels });
        }
    }

    /// A glyph `size` pixels to the em, `quarters` of a pixel to the right. None if there is no room.
    pub(super) fn glyph(
        &mut self,
        font: Font,
        glyph: u16,
        size: u16,
        quarters: u8,
    ) -> Option<Glyph> {
        let key = (font, glyph, size, quarters);
        if let Some(&known) = self.glyphs.get(&key) {
            return Some(known);
        }
        let added = self.add(&font.rasterize(glyph, size.into(), f32::from(quarters) / 4.0))?;
        self.glyphs.insert(key, added);
        self.version = FxBuildHasher.hash_one((self.version, key));
        Some(added)
    }

    fn add(&mut self, &Coverage { offset, size, ref pixels }: &Coverage) -> Option<Glyph> {
        if self.pen.x + size.x > WIDTH {
            self.pen = uvec2(0, self.shelf_bottom);
        }
        let (corner, bottom) = (self.pen, self.pen.y + size.y + 1);
        if bottom > MAX_HEIGHT || size.x > WIDTH {
            return None;
        }
        self.pen.x += size.x + 1;
        self.shelf_bottom = self.shelf_bottom.max(bottom);
        self.pixels.resize((WIDTH * self.shelf_bottom.next_power_of_two()) as usize, 0);
        for (y, row) in (corner.y..).zip(pixels.chunks(size.x.max(1) as usize)) {
            self.pixels[(y * WIDTH + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
        let [top, low] = self.changed.unwrap_or([corner.y, bottom]);
        self.changed = Some([top.min(corner.y), low.max(bottom)]);
        Some(Glyph { corner, size, offset })
    }

    pub fn size(&self) -> UVec2 {
        uvec2(WIDTH, self.pixels.len() as u32 / WIDTH)
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// The first row, and the pixels, that bring a copy up to date. `None` is a copy that holds nothing.
    pub fn rows_since(&self, version: Option<u64>) -> (u32, &[u8]) {
        match self.changed {
            _ if version == Some(self.version) => (0, &[]),
            Some([top, bottom]) if version == Some(self.version_before_frame) => {
                (top, &self.pixels[(top * WIDTH) as usize..(bottom * WIDTH) as usize])
            }
            _ => (0, &self.pixels),
        }
    }
}
