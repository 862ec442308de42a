//! Drawing the canvas with the text shader.

use super::buffers::{Field, Geometry};
use super::programs::{Shader, Unit};
use super::surfaces::blend;
use super::textures::{Reading, Textures};
use super::{switch, textures, traffic};
use crate::Result;
use crate::assets::{Blending, Texture};
use crate::frame::{Canvas, GlyphAtlas};
use glam::UVec2;
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, TEXT};
use std::ops::Range;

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
            atlas: textures::plain(gl, Unit::Picture, glow::NEAREST)?,
            uploaded: None,
        })
    }

    /// Draws the canvas, and says how many draw calls that took.
    pub fn draw(&mut self, gl: &Context, canvas: &Canvas, textures: &mut Textures) -> Result<u32> {
        if canvas.triangles.is_empty() {
            return Ok(0);
        }
        self.update_atlas(gl, &canvas.atlas);
        switch(gl, glow::DEPTH_TEST, false);
        switch(gl, glow::CULL_FACE, false);
        blend(gl, Blending::Alpha);
        self.geometry.fill(gl, &canvas.vertices, &canvas.triangles, glow::STREAM_DRAW);
        let mut calls = 0;
        let mut draw = |triangles: Range<usize>, picture: Option<&Texture>| -> Result {
            if triangles.is_empty() {
                return Ok(());
            }
            match picture {
                Some(picture) => textures.bind(gl, Unit::Picture, picture, Reading::Numbers)?,
                None => textures::bind(gl, Unit::Picture, self.atlas),
            }
            let size = canvas.size().extend(0.0).extend(0.0);
            self.shader.select(gl, picture.is_some().into(), &[size])?;
            let (count, offset) = (3 * triangles.len(), size_of::<[u32; 3]>() * triangles.start);
            unsafe {
                gl.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_INT, offset as i32)
            };
            calls += 1;
            Ok(())
        };
        let mut drawn = 0;
        for (triangles, picture) in &canvas.pictures {
            draw(drawn..triangles.start, None)?;
            draw(triangles.clone(), Some(picture))?;
            drawn = triangles.end;
        }
        draw(drawn..canvas.triangles.len(), None)?;
        Ok(calls)
    }

    fn update_atlas(&mut self, gl: &Context, atlas: &GlyphAtlas) {
        let size = atlas.size();
        let held = self.uploaded.replace((size, atlas.version())).filter(|held| held.0 == size);
        let (top, rows) = atlas.rows_since(held.map(|held| held.1));
        textures::bind(gl, Unit::Picture, self.atlas);
        if rows.len() == size.element_product() as usize {
            textures::store(gl, size, [glow::R8, glow::RED, glow::UNSIGNED_BYTE], Some(rows));
        } else if !rows.is_empty() {
            traffic::count(rows.len());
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
