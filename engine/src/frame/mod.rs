//! One picture, as a plain list of what to draw. A scene fills a [`Frame`]; the renderer reads it.

mod batches;
mod canvas;
mod effects;
mod environment;
mod glyph_atlas;
mod lighting;
mod shot;
mod stillness;
mod view;

pub use batches::Instance;
pub(crate) use batches::{Batches, Draw, SortedDraws};
pub use canvas::{Align, Canvas, TextStyle};
pub(crate) use effects::{Corner, Shapes};
pub use effects::{Effects, Sprite, SpriteStyle};
pub use environment::{Environment, Fog, Lens};
pub(crate) use glyph_atlas::GlyphAtlas;
pub(crate) use lighting::{Fittings, Flare, Lamp, MAX_LAMPS, ShadowMap, Sun};
pub(crate) use shot::{Region, Role, Shot, Shots};
pub use stillness::Stillness;
pub use view::{Projection, View};

use glam::{Affine3, UVec2};

/// How much work goes into each picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Light is worked out at vertices wherever it can be, and moving things have blob shadows. Fast with no GPU.
    Low,
    /// Light at each pixel, real shadows, normal maps and reflections.
    #[default]
    Medium,
    /// As `Medium`, with multisampling, softer shadows, tone mapping, and the scene's [`Lens`].
    High,
}

/// The draw list. Keep one and refill it, so that its memory is used again.
#[derive(Default)]
pub struct Frame {
    /// The picture's size in pixels.
    pub size: UVec2,
    /// The quality that it was filled for.
    pub quality: Quality,
    pub(crate) environment: Environment,
    pub(crate) sun: Option<Sun>,
    /// Every lamp that is on.
    pub(crate) lamps: Vec<Lamp>,
    pub(crate) fittings: Fittings,
    /// What the active camera sees.
    pub(crate) main: Shot,
    /// Where the main shot is magnified to, if it is drawn at a size of its own.
    pub(crate) magnified: Option<Region>,
    /// What mirrors and other cameras see.
    pub(crate) others: Shots,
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

    /// Lets go of the meshes and textures that its lists keep from one picture to the next.
    pub(crate) fn forget_assets(&mut self) {
        (self.main, self.others, self.effects) = Default::default();
    }

    /// The active camera's view.
    pub fn view(&self) -> &View {
        &self.main.view
    }

    /// The meshes that the active camera sees: the solid ones, then the transparent ones in drawing order.
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.main.draws().flat_map(|draw| draw.instances)
    }
}
