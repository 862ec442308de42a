//! Pictures for surfaces and skies.

use super::{Color, Origin};
use glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

/// Pixels in rows from the top, with display colours and straight alpha.
pub type Image = image::RgbaImage;

/// An image whose every pixel is `color_at` its centre; (0, 0) is the top left and (1, 1) the bottom right.
pub fn paint(width: u32, height: u32, color_at: impl Fn(Vec2) -> Color) -> Image {
    let pixel = vec2(width as f32, height as f32).recip();
    by_rows(width, height, |x, y| color_at((vec2(x as f32, y as f32) + 0.5) * pixel))
}

/// A browser changes to its optimised code only as a function is called, so each row is a call of its own.
fn by_rows(width: u32, height: u32, color_at: impl Fn(u32, u32) -> Color) -> Image {
    #[inline(never)]
    fn fill(row: &mut [Color], y: u32, color_at: &impl Fn(u32, u32) -> Color) {
        row.iter_mut().zip(0..).for_each(|(pixel, x)| *pixel = color_at(x, y));
    }
    let mut image = Image::new(width, height);
    let rows = bytemuck::cast_slice_mut(&mut image).chunks_exact_mut(width.max(1) as usize);
    rows.zip(0..).for_each(|(row, y)| fill(row, y, &color_at));
    image
}

/// A normal map of a tiling surface whose `height_at` each place is in the same units as the place.
pub fn paint_normals(side: u32, height_at: impl Fn(Vec2) -> f32) -> Image {
    let place = |i: u32| (vec2((i % side) as f32, (i / side) as f32) + 0.5) / side as f32;
    let heights: Vec<f32> = (0..side * side).map(|i| height_at(place(i))).collect();
    let height = |x: u32, y: u32| heights[(y % side * side + x % side) as usize];
    Image::from_fn(side, side, |x, y| {
        let fall = vec2(
            height(x + side - 1, y) - height(x + 1, y),
            height(x, y + 1) - height(x, y + side - 1),
        );
        Color::from(((fall * side as f32 / 2.0).extend(1.0).normalize() / 2.0 + 0.5).extend(1.0))
            .into()
    })
}

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The edge, smeared.
    #[default]
    Clamp,
    /// Itself again.
    Repeat,
    /// Itself again, every other time reversed.
    Mirror,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Across, and down.
    pub wrap: [Wrap; 2],
    /// Magnified pixels are sharp squares.
    pub crisp: bool,
    /// It is never averaged when it is shrunk, so it stays sharp and may shimmer.
    pub no_mipmaps: bool,
}

impl Sampling {
    /// For a picture that is too blurred to shimmer, such as a shadow. With no GPU it is the quickest to read smoothly.
    pub const SOFT: Self = Self { wrap: [Wrap::Clamp; 2], crisp: false, no_mipmaps: true };
}

/// Each face of a cube texture, in OpenGL's order: the way to its middle, and the way that its rows run.
pub(crate) const CUBE_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::NEG_Y),
    (Vec3::NEG_X, Vec3::NEG_Y),
    (Vec3::Y, Vec3::Z),
    (Vec3::NEG_Y, Vec3::NEG_Z),
    (Vec3::Z, Vec3::NEG_Y),
    (Vec3::NEG_Z, Vec3::NEG_Y),
];

type Pixels = LazyLock<Image, Box<dyn FnOnce() -> Image + Send>>;

pub(crate) struct Shared {
    image: Arc<Pixels>,
    sampling: Sampling,
    is_cube: bool,
    /// Its size, or each face's, if a camera draws it.
    target: Option<UVec2>,
    origin: Option<Arc<Origin>>,
}

/// A shared image for materials, filtered and mipmapped. Clones are the same texture.
#[derive(Clone)]
pub struct Texture(Arc<Shared>);

impl Texture {
    fn of(
        make: impl FnOnce() -> Image + Send + 'static,
        is_cube: bool,
        target: Option<UVec2>,
    ) -> Self {
        let sampling = Sampling { no_mipmaps: target.is_some(), ..Sampling::default() };
        Self(Arc::new(Shared {
            image: Arc::new(LazyLock::new(Box::new(make))),
            sampling,
            is_cube,
            target,
            origin: None,
        }))
    }

    /// A texture that shows once, and smears its edges beyond that.
    ///
    /// `make` runs when the texture is first drawn, so a scene that is only simulated paints nothing.
    pub fn new(make: impl FnOnce() -> Image + Send + 'static) -> Self {
        Self::of(make, false, None)
    }

    /// Reads a PNG, JPEG, BMP or TGA file. While an `App` runs, what is drawn follows changes to the file.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> crate::Result<Self> {
        let (image, origin) = Origin::load(path.as_ref(), |path| super::load_image(path))?;
        let plain = Self::from(image);
        Ok(Self(Arc::new(Shared { image: plain.0.image.clone(), origin, ..*plain.0 })))
    }

    /// The file that it was loaded from, if it was.
    pub fn origin(&self) -> Option<&Arc<Origin>> {
        self.0.origin.as_ref()
    }

    /// Like [`new`](Self::new), for a texture that repeats without end.
    pub fn tiling(make: impl FnOnce() -> Image + Send + 'static) -> Self {
        Self::new(make).sampled(Sampling { wrap: [Wrap::Repeat; 2], ..Sampling::default() })
    }

    /// What is seen in every direction, for a skybox or a reflection. It has no seams.
    ///
    /// Each of its six faces is `side` pixels square. `color_towards` is given directions of unit length.
    pub fn cube(side: u32, color_towards: impl Fn(Vec3) -> Color + Send + 'static) -> Self {
        let side = side.max(2);
        // The outermost pixels lie on the cube's edges, so neighbouring faces agree there.
        let pixel = move |x: u32, y: u32| {
            let (ahead, down) = CUBE_FACES[(y / side) as usize];
            let place = 2.0 * uvec2(x, y % side).as_vec2() / (side - 1) as f32 - 1.0;
            color_towards((ahead + ahead.cross(down) * place.x + down * place.y).normalize())
        };
        Self::of(move || by_rows(side, 6 * side, pixel), true, None)
    }

    /// A texture for a camera to draw to. It is black until one does.
    pub fn target(width: u32, height: u32) -> Self {
        Self::of(move || Image::new(width, height), false, Some(uvec2(width, height)))
    }

    /// A [`cube`](Self::cube) for a camera to draw to: it captures all that is around the camera.
    pub fn cube_target(side: u32) -> Self {
        Self::of(move || Image::new(side, 6 * side), true, Some(UVec2::splat(side)))
    }

    /// Another texture with the same pixels, read in another way.
    #[must_use]
    pub fn sampled(&self, sampling: Sampling) -> Self {
        let sampling =
            Sampling { no_mipmaps: sampling.no_mipmaps || self.0.target.is_some(), ..sampling };
        Self(Arc::new(Shared {
            image: self.0.image.clone(),
            origin: self.0.origin.clone(),
            sampling,
            ..*self.0
        }))
    }

    /// Its pixels. A cube's faces are one above another, and a target's are always blank.
    pub fn image(&self) -> &Image {
        &self.0.image
    }

    /// Starts painting these on another thread, and returns at once. A browser has no other, and does nothing.
    pub fn paint_ahead(textures: impl IntoIterator<Item = Self>) {
        let textures = Vec::from_iter(textures);
        let paint = move || textures.iter().for_each(|texture| _ = texture.image());
        _ = std::thread::Builder::new().name("painting".to_owned()).spawn(paint);
    }

    /// How it is read.
    pub fn sampling(&self) -> Sampling {
        self.0.sampling
    }

    /// Whether it is a cube.
    pub fn is_cube(&self) -> bool {
        self.0.is_cube
    }

    pub(crate) fn target_size(&self) -> Option<UVec2> {
        self.0.target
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

/// A texture for a `static`: whoever asks while it is in use gets the same one, and its memory is freed with its last clone.
///
/// ```
/// # use mm3d_engine::{assets::SharedTexture, prelude::*};
/// static CHALK: SharedTexture = SharedTexture::new(|| Texture::new(|| paint(8, 8, |_| Color::WHITE)));
/// assert_eq!(CHALK.get(), CHALK.get());
/// ```
pub struct SharedTexture {
    make: fn() -> Texture,
    in_use: Mutex<Weak<Shared>>,
}

impl SharedTexture {
    /// `make` runs whenever the texture is wanted and nothing has it.
    pub const fn new(make: fn() -> Texture) -> Self {
        Self { make, in_use: Mutex::new(Weak::new()) }
    }

    /// The texture.
    pub fn get(&self) -> Texture {
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let texture = in_use.upgrade().map_or_else(self.make, Texture);
        *in_use = Arc::downgrade(&texture.0);
        texture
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
        f.debug_struct("Texture").field("sampling", &self.sampling()).finish_non_exhaustive()
    }
}
