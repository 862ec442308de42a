//! Pictures in memory that can be drawn to.

use super::programs::Unit;
use super::textures;
use crate::frame::Region;
use crate::{Error, Result};
use glam::UVec2;
use glow::{Context, HasContext};

const DEPTH: [u32; 3] = [glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8];

pub struct Target {
    pub framebuffer: glow::Framebuffer,
    pub size: UVec2,
    buffers: Vec<glow::Renderbuffer>,
    /// Its colours and then its depth, if shaders can read them.
    pub textures: Vec<glow::Texture>,
}

impl Target {
    /// Colours in `format`, with depth and stencil. It can be copied from, but not sampled.
    pub fn new(gl: &Context, size: UVec2, format: u32, samples: i32) -> Result<Self> {
        let mut target = Self::empty(gl, size)?;
        for (format, attachment) in
            [(format, glow::COLOR_ATTACHMENT0), (DEPTH[0], glow::DEPTH_STENCIL_ATTACHMENT)]
        {
            unsafe {
                let buffer = gl.create_renderbuffer().map_err(Error::Graphics)?;
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples,
                    format,
                    size.x as i32,
                    size.y as i32,
                );
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    attachment,
                    glow::RENDERBUFFER,
                    Some(buffer),
                );
                target.buffers.push(buffer);
            }
        }
        target.checked(gl)
    }

    /// Colours that shaders can read, and perhaps depth too.
    pub fn readable(
        gl: &Context,
        size: UVec2,
        formats: [u32; 3],
        with_depth: bool,
    ) -> Result<Self> {
        let mut target = Self::empty(gl, size)?;
        target.attach(gl, Unit::Picture, formats, glow::LINEAR, glow::COLOR_ATTACHMENT0)?;
        if with_depth {
            target.attach(
                gl,
                Unit::Picture,
                DEPTH,
                glow::NEAREST,
                glow::DEPTH_STENCIL_ATTACHMENT,
            )?;
        }
        target.checked(gl)
    }

    /// Depth alone, which stays bound to the shadow map's unit and is read by comparing.
    pub fn shadow_map(gl: &Context, side: u32) -> Result<Self> {
        let mut target = Self::empty(gl, UVec2::splat(side))?;
        let formats = [glow::DEPTH_COMPONENT16, glow::DEPTH_COMPONENT, glow::UNSIGNED_SHORT];
        target.attach(gl, Unit::ShadowMap, formats, glow::LINEAR, glow::DEPTH_ATTACHMENT)?;
        unsafe {
            gl.tex_parameter_i32(
                glow::TEXTURE_2D,
                glow::TEXTURE_COMPARE_MODE,
                glow::COMPARE_REF_TO_TEXTURE as i32,
            );
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
        }
        target.checked(gl)
    }

    /// Copies its colours to a region of what is bound, with each pixel as a sharp block.
    pub fn magnify(&self, gl: &Context, Region { corner, size }: Region) {
        let [from, low, high] = [self.size, corner, corner + size].map(|pair| pair.as_ivec2());
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            gl.blit_framebuffer(
                0,
                0,
                from.x,
                from.y,
                low.x,
                low.y,
                high.x,
                high.y,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
        }
    }

    fn empty(gl: &Context, size: UVec2) -> Result<Self> {
        let largest = unsafe { gl.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE) } as u32;
        if size.min_element() == 0 || size.max_element() > largest {
            let UVec2 { x, y } = size;
            return Err(Error::Graphics(format!(
                "cannot draw {x}x{y}: each side must be from 1 to {largest}"
            )));
        }
        let framebuffer = unsafe { gl.create_framebuffer() }.map_err(Error::Graphics)?;
        let target = Self { framebuffer, size, buffers: Vec::new(), textures: Vec::new() };
        target.bind(gl);
        Ok(target)
    }

    fn attach(
        &mut self,
        gl: &Context,
        unit: Unit,
        formats: [u32; 3],
        filter: u32,
        attachment: u32,
    ) -> Result {
        let texture = textures::plain(gl, unit, filter)?;
        textures::store(gl, self.size, formats, None);
        unsafe {
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                attachment,
                glow::TEXTURE_2D,
                Some(texture),
                0,
            )
        };
        self.textures.push(texture);
        Ok(())
    }

    fn checked(self, gl: &Context) -> Result<Self> {
        match unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } {
            glow::FRAMEBUFFER_COMPLETE => Ok(self),
            status => Err(Error::Graphics(format!(
                "OpenGL refused a picture to draw to (status {status:#x})"
            ))),
        }
    }

    /// Makes all of it the place to draw.
    pub fn bind(&self, gl: &Context) {
        bind(gl, Some(self.framebuffer), self.size);
    }

    /// Copies the colours and the depth to a target of the same size and formats.
    pub fn copy_to(&self, gl: &Context, destination: &Self) {
        let ([width, height], both) =
            (self.size.as_ivec2().to_array(), glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        destination.bind(gl);
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, both, glow::NEAREST);
        }
    }

    pub fn delete(self, gl: &Context) {
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            self.buffers.into_iter().for_each(|buffer| gl.delete_renderbuffer(buffer));
            self.textures.into_iter().for_each(|texture| gl.delete_texture(texture));
        }
    }
}

/// Makes all of a framebuffer, or of the window, the place to draw.
pub fn bind(gl: &Context, framebuffer: Option<glow::Framebuffer>, size: UVec2) {
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        gl.viewport(0, 0, size.x as i32, size.y as i32);
        gl.disable(glow::SCISSOR_TEST);
        gl.disable(glow::STENCIL_TEST);
    }
}
