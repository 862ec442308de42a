//! How each setting looks.

use super::{daylight, room, textures};
use crate::rules::{Setting, Table};
use mm3d_engine::prelude::*;

/// All that a setting supplies to the shape of a track.
pub struct Look {
    /// Sets the scene's environment and adds its sun.
    pub light: fn(&mut Scene) -> Result,
    /// Adds all that is under and beyond the main table, with its edge.
    pub surroundings: fn(&mut Scene, &Table) -> Result,
    /// Beside the road, and on it. Both tile by place, once in `span` lengths.
    pub ground: Material,
    pub road: Material,
    pub span: f32,
}

pub fn look(_setting: Setting) -> Look {
    let wood = textures::wood();
    let grained =
        Material { normal_map: Map::new(&textures::wood_bumps(&wood), 1.0), ..Material::default() };
    Look {
        light: daylight::add,
        surroundings: room::add,
        ground: grained.clone().textured(&textures::dusted(&wood)),
        road: grained.textured(&wood),
        span: textures::WOOD_SPAN,
    }
}
