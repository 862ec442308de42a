//! Squares of the picture, which each have a list of the lamps that reach them.

use crate::frame::{Lamp, Region, View};
use glam::{UVec2, Vec2, uvec2};

/// A viewport is cut into at most this many rows.
const MOST_ROWS: u32 = 96;
const SMALLEST_SIDE: u32 = 8;

/// They are counted from the bottom left of all that is bound, wherever the viewport is in that.
#[derive(Clone, Copy)]
pub struct Tiles {
    /// In pixels.
    pub side: u32,
    viewport: Region,
}

impl Tiles {
    pub fn over(viewport: Region) -> Self {
        let side = viewport.size.y.div_ceil(MOST_ROWS).next_power_of_two().max(SMALLEST_SIDE);
        Self { side, viewport }
    }

    /// How many there are, across and up.
    pub fn grid(&self) -> UVec2 {
        (self.viewport.corner + self.viewport.size) / self.side + 1
    }

    /// Visits each through which the lamp's reach may be seen.
    pub fn for_each_lit(&self, view: &View, lamp: &Lamp, mut visit: impl FnMut(UVec2)) {
        let radius = lamp.reach.radius;
        let centre =
            view.rotation.conjugate() * (lamp.reach.centre - view.eye) * view.flip.extend(-1.0);
        let [near, far] =
            [centre.z - radius, centre.z + radius].map(|z| view.half_size_at(z.max(view.depth[0])));
        // A tile's side and the first one's corner, where the viewport runs from -1 to 1.
        let pixel = 2.0 / self.viewport.size.as_vec2();
        let (side, origin) =
            (pixel * self.side as f32, -1.0 - pixel * self.viewport.corner.as_vec2());
        let (low, high) = (centre.truncate() - radius, centre.truncate() + radius);
        let tile_at = |place: Vec2| {
            ((place.max(Vec2::NEG_ONE - pixel) - origin) / side).as_uvec2().min(self.grid() - 1)
        };
        let (first, last) =
            (tile_at((low / near).min(low / far)), tile_at((high / near).max(high / far)));

        let reach = radius + (far * side / 2.0).length();
        let start = view.half_size_at(0.0);
        let spread = view.half_size_at(1.0) - start;
        for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| uvec2(x, y))) {
            let place = origin + (tile.as_vec2() + 0.5) * side;
            let (from, along) = ((start * place).extend(0.0), (spread * place).extend(1.0));
            let aside = (centre - from).cross(along).length_squared();
            if aside <= reach * reach * along.length_squared() {
                visit(tile);
            }
        }
    }
}
