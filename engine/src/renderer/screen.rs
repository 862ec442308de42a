//! Drawing that covers the whole viewport: the sky, and each pass of the lens.

use super::programs::{Shader, Unit, variant};
use super::surfaces::blend;
use super::switch;
use super::textures::{Reading, Textures};
use crate::assets::Blending;
use crate::frame::{Environment, Projection, View};
use crate::{Error, Result};
use glam::{Mat3, Vec4, vec2, vec4};
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, SKY};

pub struct Screen {
    /// Has no attributes, but OpenGL needs one to be bound.
    array: glow::VertexArray,
    pub sky: Shader,
}

impl Screen {
    pub fn new(gl: &Context, dialect: Dialect) -> Result<Self> {
        Ok(Self {
            array: unsafe { gl.create_vertex_array() }.map_err(Error::Graphics)?,
            sky: Shader::new(SKY, dialect),
        })
    }

    /// Runs the current shader on every pixel.
    pub fn cover(&self, gl: &Context) {
        switch(gl, glow::DEPTH_TEST, false);
        self.draw(gl, 1);
    }

    fn draw(&self, gl: &Context, triangles: i32) {
        switch(gl, glow::CULL_FACE, false);
        blend(gl, Blending::Solid);
        unsafe {
            gl.depth_mask(false);
            gl.bind_vertex_array(Some(self.array));
            gl.draw_arrays(glow::TRIANGLES, 0, 3 * triangles);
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
        let to_clip = Mat3::from_diagonal(spread.recip().extend(-1.0))
            * Mat3::from_quat(view.rotation.conjugate());
        let [x, y, z] =
            [to_clip.x_axis, to_clip.y_axis, to_clip.z_axis].map(|axis| axis.extend(0.0));
        let mut half_texel = 0.0;
        if let Some(skybox) = &environment.skybox {
            textures.bind(gl, Unit::Picture, skybox, Reading::Sky)?;
            half_texel = 0.5 / skybox.image().width() as f32;
        }
        let variant = variant([environment.skybox.is_some(), environment.fog.is_some()]);
        self.sky.select(
            gl,
            variant,
            &[x, y, z, Vec4::from(environment.backdrop()), vec4(white, half_texel, 0.0, 0.0)],
        )?;
        switch(gl, glow::DEPTH_TEST, true);
        self.draw(gl, 12);
        Ok(())
    }
}
