//! Pictures in memory that can be drawn to.

use crate::{Error, Result};
use glam::UVec2;
use glow::{Context, HasContext};

/// A colour buffer with a depth buffer.
pub struct Target {
    pub framebuffer: glow::Framebuffer,
    storage: Vec<glow::Renderbuffer>,
    size: UVec2,
}

impl Target {
    pub fn new(gl: &Context, size: UVec2, samples: i32) -> Result<Self> {
        let largest = unsafe { gl.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE) } as u32;
        if size.min_element() == 0 || size.max_element() > largest {
            let UVec2 { x, y } = size;
            return Err(Error::Graphics(format!(
                "cannot draw {x}x{y}: each side must be from 1 to {largest}"
            )));
        }
        let mut target = Self { framebuffer: bound_framebuffer(gl)?, storage: Vec::new(), size };
        for (format, attachment) in [
            (glow::RGBA8, glow::COLOR_ATTACHMENT0),
            (glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT),
        ] {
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
                target.storage.push(buffer);
            }
        }
        check_complete(gl).map(|()| target)
    }

    /// Copies the colours to a framebuffer of the same size, or to the window.
    pub fn copy_to(&self, gl: &Context, destination: Option<glow::Framebuffer>) {
        let [width, height] = self.size.as_ivec2().to_array();
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, destination);
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
        }
    }

    pub fn delete(self, gl: &Context) {
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            self.storage.into_iter().for_each(|buffer| gl.delete_renderbuffer(buffer));
        }
    }
}

/// A new framebuffer, left bound.
pub fn bound_framebuffer(gl: &Context) -> Result<glow::Framebuffer> {
    unsafe {
        let framebuffer = gl.create_framebuffer().map_err(Error::Graphics)?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        Ok(framebuffer)
    }
}

pub fn check_complete(gl: &Context) -> Result {
    match unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(Error::Graphics(format!(
            "OpenGL refused a picture to draw to (status {status:#x})"
        ))),
    }
}
