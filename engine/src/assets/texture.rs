//! Pictures for surfaces.

use super::Color;
use glam::{Vec2, vec2};
use std::sync::{Arc, LazyLock, Weak};

/// Pixels in rows from the top, with display colours and straight alpha.
pub type Image = image::RgbaImage;

/// An image whose every pixel is `color_at` its centre; (0, 0) is the top left and (1, 1) the bottom right.
pub fn paint(width: u32, height: u32, color_at: impl Fn(Vec2) -> Color) -> Image {
    let pixel = vec2(width as f32, height as f32).recip();
    Image::from_fn(width, height, |x, y| color_at((vec2(x as f32, y as f32) + 0.5) * pixel).into())
}

pub(crate) struct Shared {
    image: LazyLock<Image, Box<dyn FnOnce() -> Image + Send>>,
    tiles: bool,
}

/// A shared image for materials, filtered and mipmapped. Clones are the same texture.
#[derive(Clone)]
pub struct Texture(Arc<Shared>);

impl Texture {
    /// A texture that shows once, and smears its edges beyond that.
    ///
    /// `make` runs when the texture is first drawn, so a scene that is only simulated paints nothing.
    pub fn new(make: impl FnOnce() -> Image + Send + 'static) -> Self {
        Self(Arc::new(Shared { image: LazyLock::new(Box::new(make)), tiles: false }))
    }

    /// Like [`new`](Self::new), for a texture that repeats without end.
    pub fn tiling(make: impl FnOnce() -> Image + Send + 'static) -> Self {
        Self(Arc::new(Shared { image: LazyLock::new(Box::new(make)), tiles: true }))
    }

    /// Its pixels.
    pub fn image(&self) -> &Image {
        &self.0.image
    }

    /// Whether it repeats.
    pub fn tiles(&self) -> bool {
        self.0.tiles
    }

    /// A number that only this texture and its clones have, while one of them or a `watch` lives.
    #[inline]
    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn watch(&self) -> Weak<dyn Send + Sync> {
        Arc::<Shared>::downgrade(&self.0)
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::new(|| image)
    }
}

impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Texture").field("tiles", &self.tiles()).finish_non_exhaustive()
    }
}
