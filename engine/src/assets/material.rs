//! How a surface takes the light.

use super::{Color, Texture};

/// A Blinn-Phong surface. Meshes that differ only in `color` are still drawn together.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Multiplies the texture and the vertex colours. An alpha below 255 makes the mesh see-through.
    pub color: Color,
    /// The picture on the surface.
    pub texture: Option<Texture>,
    /// How bright the highlights are; 0 is matt.
    pub specular: f32,
    /// How small the highlights are: about 8 for rubber and 100 for enamel.
    pub shininess: f32,
    /// Light that the surface gives off by itself.
    pub emissive: Color,
    /// Shows the colours as they are, whatever the lights do.
    pub unlit: bool,
    /// Draws the backs of faces too.
    pub two_sided: bool,
    /// Lets the alpha of the texture and of the vertices show what is behind.
    pub blended: bool,
    /// See-through meshes are drawn by rising layer, and within a layer from far to near.
    pub layer: i8,
}

impl Material {
    /// A surface with no highlights.
    pub fn matt(color: Color) -> Self {
        Self {
            color,
            texture: None,
            specular: 0.0,
            shininess: 32.0,
            emissive: Color::BLACK,
            unlit: false,
            two_sided: false,
            blended: false,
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
        Self { blended: true, layer: -1, ..Self::unlit(color).textured(texture) }
    }

    /// This material with a picture on it.
    pub fn textured(self, texture: &Texture) -> Self {
        Self { texture: Some(texture.clone()), ..self }
    }

    /// Whether it is drawn after the solid objects, blended, without writing depth.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        self.blended || self.color.a < 255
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
