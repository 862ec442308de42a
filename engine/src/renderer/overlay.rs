//! Drawing the canvas with the text shader.

use super::buffers::{Field, Geometry};
use super::programs::{Shader, Unit};
use super::surfaces::blend;
use super::{switch, textures};
use crate::Result;
use crate::assets::Blending;
use crate::frame::{Canvas, GlyphAtlas};
use glam::{UVec2, vec4};
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, TEXT};

pub struct Overlay {
    pub shader: Shader,
    geometry: Geometry,
    atlas: glow::Texture,
    /// The size and version of the atlas that the texture holds.
    uploaded: Option<(UVec2, u64)>,
}

impl Overlay {
    pub fn new(gl: &Context, dialect: Dialect) -> Result<Self> {
        Ok(Self {
            shader: Shader::new(TEXT, dialect),
            geometry: Geometry::new(gl, &[Field::Floats(2), Field::Floats(2), Field::Color], None)?,
            atlas: textures::plain(gl, Unit::Picture, glow::LINEAR)?,
            uploaded: None,
        })
    }

    /// Draws the canvas, and says how many draw calls that took.
    pub fn draw(&mut self, gl: &Context, canvas: &Canvas) -> Result<u32> {
        if canvas.triangles.is_empty() {
            return Ok(0);
        }
        self.update_atlas(gl, &canvas.atlas);
        switch(gl, glow::DEPTH_TEST, false);
        switch(gl, glow::CULL_FACE, false);
        blend(gl, Blending::Alpha);
        let (picture, atlas) = (canvas.size(), canvas.atlas.size().as_vec2());
        self.shader.select(gl, 0, &[vec4(picture.x, picture.y, atlas.x, atlas.y)])?;
        self.geometry.stream(gl, &canvas.vertices, &canvas.triangles);
        Ok(1)
    }

    fn update_atlas(&mut self, gl: &Context, atlas: &GlyphAtlas) {
        let size = atlas.size();
        let held = self.uploaded.replace((size, atlas.version())).filter(|held| held.0 == size);
        let (top, rows) = atlas.rows_since(held.map(|held| held.1));
        textures::bind(gl, Unit::Picture, self.atlas);
        if rows.len() == size.element_product() as usize {
            textures::store(gl, size, [glow::R8, glow::RED, glow::UNSIGNED_BYTE], Some(rows));
        } else if !rows.is_empty() {
            let (width, pixels) = (size.x as i32, glow::PixelUnpackData::Slice(Some(rows)));
            let (top, height) = (top as i32, rows.len() as i32 / width);
            unsafe {
                gl.tex_sub_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    0,
                    top,
                    width,
                    height,
                    glow::RED,
                    glow::UNSIGNED_BYTE,
                    pixels,
                );
            }
        }
    }
}
