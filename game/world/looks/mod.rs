//! How each setting looks.

mod bath;
mod breakfast;
mod garden;
mod pool;
mod school;
mod workshop;

use super::props::Model;
use crate::rules::{Setting, Table, Track};
use mm3d_engine::prelude::*;
use std::sync::OnceLock;

/// All that a setting supplies to the shape of a track.
#[derive(Clone)]
pub struct Look {
    /// Sets the scene's environment and adds its sun.
    pub light: fn(&mut Scene) -> Result,
    /// The cube texture that shiny things mirror.
    pub mirrored: Texture,
    /// Adds all that is under and beyond the main table, with its edge. None of it is solid.
    pub room: fn(&mut Scene, &Track) -> Result,
    /// Beside the road, and on it. Both tile by place, once in `span` lengths.
    pub ground: Material,
    pub road: Material,
    pub span: f32,
    /// The light at a place on or near the main table, as the ground's and the road's vertex colour.
    pub dapple: fn(Vec2, &Table) -> Color,
    /// Multiplies the road's vertex colours.
    pub road_tint: Color,
    pub marks: Marks,
    pub border: BorderPiece,
    /// A ramp of (width, height, length). Its foot's middle is the origin, and it rises towards -Z.
    pub ramp: fn(Vec3) -> Model,
    pub deck: Deck,
    /// Furniture of a size, centred over the origin and standing on y = 0, with a flat top of its own.
    /// One that is [`TALL`] stands on the floor; any other, on the table.
    pub furniture: fn(Vec3) -> Model,
}

/// The height from which furniture is a table or a stool, and no longer a pile of things.
pub const TALL: f32 = 14.0;

/// The colours of what is drawn on the road.
#[derive(Clone, Copy)]
pub struct Marks {
    /// The edges and the grid.
    pub line: Color,
    pub arrow: Color,
}

/// One of the small things that edge the road, and that cars knock about.
#[derive(Clone)]
pub struct BorderPiece {
    /// Both lie on y = 0, within about `HOOP_RADIUS` of the origin. Hundreds are drawn.
    pub near: Mesh,
    pub far: Mesh,
    /// Each piece is tinted with one of these, and turned at random about Y.
    pub colors: &'static [Color],
}

/// What bridges and slopes are made of.
#[derive(Clone)]
pub struct Deck {
    /// Its texture's X runs from the left edge to the right, and its Y along the road.
    pub material: Material,
    /// Car lengths of road to one repeat.
    pub span: f32,
    /// The colour of its sides, its underside and whatever holds it up.
    pub edge: Color,
}

impl Look {
    /// A white surface with a coat that mirrors the setting.
    pub fn mirroring(&self, reflectivity: f32) -> Material {
        Material { reflectivity, surroundings: Some(self.mirrored.clone()), ..Material::default() }
    }
}

/// Every race in a setting shares its textures, which are painted once.
pub fn look(setting: Setting) -> Look {
    static LOOKS: [OnceLock<Look>; Setting::NAMES.len()] = [const { OnceLock::new() }; _];
    let make = match setting {
        Setting::Breakfast => breakfast::look,
        Setting::School => school::look,
        Setting::Pool => pool::look,
        Setting::Workshop => workshop::look,
        Setting::Garden => garden::look,
        Setting::Bath => bath::look,
    };
    LOOKS[setting as usize].get_or_init(make).clone()
}
