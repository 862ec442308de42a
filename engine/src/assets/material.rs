//! How a surface takes the light.

use super::{Color, Texture};
use std::sync::Arc;

/// What a surface's alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blending {
    /// Nothing, unless the material's own colour is see-through.
    #[default]
    Solid,
    /// The surface has holes wherever its alpha is below this, and is solid elsewhere: leaves, fences.
    CutOut(f32),
    /// It shows what is behind: glass, smoke.
    Alpha,
    /// It adds its light to what is behind: flames, sparks.
    Additive,
    /// It is written to the picture as it is, in place of what is behind.
    Replace,
}

/// Which lights reach a surface. The light that comes from everywhere always does.
///
/// It stands in for shadows where there are none: it keeps the sun out of a room, and a lamp in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LitBy {
    /// Every light.
    #[default]
    All,
    /// The sun alone.
    Sun,
    /// Point and spot lights alone.
    Lamps,
}

/// A further texture on a material.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The picture.
    pub texture: Texture,
    /// How much of its effect shows; 1 is all of it.
    pub strength: f32,
    /// Whether it is placed by each vertex's `second_uv`, and not by its `uv`.
    pub second_uv: bool,
}

impl Map {
    /// A map that is placed like the main texture.
    pub fn new(texture: &Texture, strength: f32) -> Option<Arc<Self>> {
        Some(Arc::new(Self { texture: texture.clone(), strength, second_uv: false }))
    }
}

/// A Blinn-Phong surface. Meshes that differ only in `color` are still drawn together.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// The diffuse colour. It multiplies the texture and the vertex colours; below full alpha, it is see-through.
    pub color: Color,
    /// The picture on the surface.
    pub texture: Option<Texture>,
    /// Multiplies the light that comes from everywhere.
    pub ambient: Color,
    /// How bright the highlights are; 0 is matt.
    pub specular: f32,
    /// How small the highlights are: about 8 for rubber and 100 for enamel.
    pub shininess: f32,
    /// Light that the surface gives off by itself.
    pub emissive: Color,
    /// A picture that is blended over `texture`, by its own alpha times its strength.
    pub second_texture: Option<Arc<Map>>,
    /// Bumps: red leans the surface to the picture's right, and green to its top.
    pub normal_map: Option<Arc<Map>>,
    /// Multiplies `emissive`.
    pub emissive_map: Option<Arc<Map>>,
    /// How much it mirrors its surroundings: about 0.1 for a clear coat, and 1 for chrome.
    pub reflectivity: f32,
    /// The cube texture that it mirrors. Without one, it is the scene's skybox.
    pub surroundings: Option<Texture>,
    /// Draws it with its normal map and its reflection even at low quality, and filters its textures as high does.
    pub always_fine: bool,
    /// Shows the colours as they are, whatever the lights do.
    pub unlit: bool,
    /// Which lights reach it.
    pub lit_by: LitBy,
    /// Draws the backs of faces too.
    pub two_sided: bool,
    /// What the alpha of the texture and of the vertices does.
    pub blending: Blending,
    /// See-through meshes are drawn by rising layer, and within a layer from far to near.
    /// Solid ones are too, which changes only their cost: what hides others is best drawn first.
    pub layer: i8,
}

impl Material {
    /// A surface with no highlights.
    pub fn matt(color: Color) -> Self {
        Self {
            color,
            texture: None,
            ambient: Color::WHITE,
            specular: 0.0,
            shininess: 32.0,
            emissive: Color::BLACK,
            second_texture: None,
            normal_map: None,
            emissive_map: None,
            reflectivity: 0.0,
            surroundings: None,
            always_fine: false,
            unlit: false,
            lit_by: LitBy::All,
            two_sided: false,
            blending: Blending::Solid,
            layer: 0,
        }
    }

    /// A surface like fresh paint.
    pub fn glossy(color: Color) -> Self {
        Self { specular: 0.5, shininess: 40.0, ..Self::matt(color) }
    }

    /// A surface that ignores the lights.
    pub fn unlit(color: Color) -> Self {
        Self { unlit: true, ..Self::matt(color) }
    }

    /// A see-through picture that lies on another surface, under every other see-through thing.
    pub fn decal(color: Color, texture: &Texture) -> Self {
        Self { blending: Blending::Alpha, layer: -1, ..Self::unlit(color).textured(texture) }
    }

    /// This material with a picture on it.
    pub fn textured(self, texture: &Texture) -> Self {
        Self { texture: Some(texture.clone()), ..self }
    }

    /// Whether it is drawn after the solid objects, blended, without writing depth.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        match self.blending {
            Blending::Solid => self.color.a < 255,
            Blending::CutOut(_) => false,
            Blending::Alpha | Blending::Additive | Blending::Replace => true,
        }
    }

    pub(crate) fn takes_lamps(&self) -> bool {
        self.lit_by != LitBy::Sun && !self.unlit
    }

    /// The second texture, the normal map and the emissive map.
    #[inline]
    pub(crate) fn maps(&self) -> [Option<&Map>; 3] {
        [&self.second_texture, &self.normal_map, &self.emissive_map].map(Option::as_deref)
    }

    /// Every texture that it has.
    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        let maps = self.maps().into_iter().flatten().map(|map| &map.texture);
        self.texture.iter().chain(&self.surroundings).chain(maps)
    }

    /// Whether one draw call can serve both.
    #[inline(always)]
    pub(crate) fn batches_with(&self, other: &Self) -> bool {
        macro_rules! same {
            ($($field:ident),*) => {{
                let Self { color: _, $($field),* } = self;
                true $(& (*$field == other.$field))*
            }};
        }
        same!(
            texture,
            ambient,
            specular,
            shininess,
            emissive,
            second_texture,
            normal_map,
            emissive_map,
            reflectivity,
            surroundings,
            always_fine,
            unlit,
            lit_by,
            two_sided,
            blending,
            layer
        )
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::matt(Color::WHITE)
    }
}

impl From<Color> for Material {
    fn from(color: Color) -> Self {
        Self::matt(color)
    }
}
