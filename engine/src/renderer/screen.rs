//! Drawing that covers the whole viewport: the sky, and each pass of the lens.

use super::programs::{Shader, Unit, variant};
use super::surfaces::blend;
use super::switch;
use super::textures::{Reading, Textures};
use crate::assets::Blending;
use crate::frame::{Environment, Projection, View};
use crate::{Error, Result};
use glam::{Vec3, Vec4, vec2};
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, SKY};

pub struct Screen {
    /// Has no attributes, but OpenGL needs one to be bound.
    array: glow::VertexArray,
    sky: Shader,
}

impl Screen {
    pub fn new(gl: &Context, dialect: Dialect) -> Result<Self> {
        Ok(Self {
            array: unsafe { gl.create_vertex_array() }.map_err(Error::Graphics)?,
            sky: Shader::new(SKY, dialect),
        })
    }

    /// Runs the current shader on every pixel, or on every one that nothing solid has covered.
    pub fn cover(&self, gl: &Context, only_uncovered: bool) {
        switch(gl, glow::DEPTH_TEST, only_uncovered);
        switch(gl, glow::CULL_FACE, false);
        blend(gl, Blending::Solid);
        unsafe {
            gl.depth_mask(false);
            gl.bind_vertex_array(Some(self.array));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }

    /// `white` is what full brightness is stored as.
    pub fn draw_sky(
        &mut self,
        gl: &Context,
        textures: &mut Textures,
        environment: &Environment,
        view: &View,
        white: f32,
    ) -> Result {
        // All of an orthographic camera's rays are one ray, which would show one flat colour.
        let spread = match view.projection {
            Projection::Perspective { .. } => view.half_size_at(1.0),
            Projection::Orthographic { .. } => vec2(view.aspect, 1.0) * 0.5,
        } * view.flip;
        let [right, up, ahead] = [Vec3::X * spread.x, Vec3::Y * spread.y, Vec3::NEG_Z]
            .map(|ray| (view.rotation * ray).extend(0.0));
        let plain = Vec4::from(environment.backdrop()).with_w(environment.fog.is_some().into());
        environment
            .skybox
            .iter()
            .try_for_each(|skybox| textures.bind(gl, Unit::Surroundings, skybox, Reading::Quick))?;
        self.sky.select(
            gl,
            variant([environment.skybox.is_some()]),
            &[right, up, ahead, plain, Vec4::splat(white)],
        )?;
        self.cover(gl, true);
        Ok(())
    }
}
