//! Drawing the canvas with the text shader.

use super::buffers::{Field, Geometry};
use super::programs::{self, PICTURE_UNIT};
use super::{switch, uploads};
use crate::Result;
use crate::frame::{Canvas, GlyphAtlas};
use glam::UVec2;
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, TEXT};

pub struct Overlay {
    program: glow::Program,
    sizes: Option<glow::UniformLocation>,
    geometry: Geometry,
    atlas: glow::Texture,
    /// The size and version of the atlas that the texture holds.
    uploaded: Option<(UVec2, u64)>,
}

impl Overlay {
    pub fn new(gl: &Context, dialect: Dialect) -> Result<Self> {
        let program = programs::link(gl, dialect, &TEXT, 0)?;
        Ok(Self {
            program,
            sizes: unsafe { gl.get_uniform_location(program, "sizes") },
            geometry: Geometry::new(gl, &[Field::Floats(2), Field::Floats(2), Field::Color], None)?,
            atlas: uploads::bound_texture(
                gl,
                PICTURE_UNIT,
                [glow::LINEAR; 2],
                glow::CLAMP_TO_EDGE,
            )?,
            uploaded: None,
        })
    }

    /// Draws the canvas, and says how many draw calls that took.
    pub fn draw(&mut self, gl: &Context, canvas: &Canvas) -> u32 {
        if canvas.triangles.is_empty() {
            return 0;
        }
        self.update_atlas(gl, &canvas.atlas);
        switch(gl, glow::DEPTH_TEST, false);
        switch(gl, glow::CULL_FACE, false);
        switch(gl, glow::BLEND, true);
        let (picture, atlas) = (canvas.size(), canvas.atlas.size().as_vec2());
        unsafe {
            gl.use_program(Some(self.program));
            gl.uniform_4_f32(self.sizes.as_ref(), picture.x, picture.y, atlas.x, atlas.y);
        }
        self.geometry.stream(gl, &canvas.vertices, &canvas.triangles);
        1
    }

    fn update_atlas(&mut self, gl: &Context, atlas: &GlyphAtlas) {
        let size = atlas.size();
        let held = self.uploaded.replace((size, atlas.version())).filter(|held| held.0 == size);
        let (top, rows) = atlas.rows_since(held.map(|held| held.1));
        uploads::bind(gl, PICTURE_UNIT, self.atlas);
        if rows.len() == size.element_product() as usize {
            uploads::store(gl, size, [glow::R8, glow::RED, glow::UNSIGNED_BYTE], Some(rows));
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
