//! One picture, as a plain list of what to draw. A scene fills a [`Frame`]; the renderer reads it.

mod batches;
mod canvas;
mod effects;
mod glyph_atlas;
mod lighting;
mod view;

pub use batches::Instance;
pub(crate) use batches::{Batches, Draw, SortedDraws};

pub use canvas::{Align, Canvas, TextStyle};
pub use effects::Effects;
pub(crate) use glyph_atlas::GlyphAtlas;
pub use lighting::Environment;
pub(crate) use lighting::{Lamp, MAX_LAMPS, SHADOW_MAP_SIDE, Sun};
pub use view::{Projection, View};

use glam::{Affine3, UVec2};

/// How much work goes into each picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Sunlight is worked out at each vertex, and moving things have blob shadows. Fast with no GPU.
    Low,
    /// Sunlight is worked out at each pixel, and casts real shadows.
    #[default]
    Medium,
    /// As `Medium`, with four-fold multisampling where the driver has it.
    High,
}

/// The draw list. Keep one and refill it, so that its memory is used again.
#[derive(Default)]
pub struct Frame {
    /// The picture's size in pixels.
    pub size: UVec2,
    /// The quality that it was filled for.
    pub quality: Quality,
    /// The active camera's view.
    pub view: View,
    pub(crate) environment: Environment,
    pub(crate) sun: Option<Sun>,
    pub(crate) lamps: Vec<Lamp>,
    pub(crate) casters: Batches,
    pub(crate) solid: Batches,
    pub(crate) transparent: SortedDraws,
    pub(crate) effects: Effects,
    pub(crate) canvas: Canvas,
    /// Every entity's world matrix, by id.
    pub(crate) matrices: Vec<Affine3>,
}

impl Frame {
    /// An empty list for a picture of `size` pixels.
    pub fn new(size: UVec2, quality: Quality) -> Self {
        Self { size, quality, ..Self::default() }
    }

    /// The meshes that the camera can see: the solid ones, then the transparent ones in drawing order.
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.solid.draws().chain(self.transparent.draws()).flat_map(|draw| draw.instances)
    }
}
