//! The [`Renderer`]: draws a [`Frame`] with OpenGL 3.3 or OpenGL ES 3.0.
//!
//! It knows nothing of scenes. Every GL call in the engine is in this module.

// SAFETY: every call here needs the renderer's context to be current, which `Renderer::new`'s caller
// promises. Index buffers come from `Mesh`, which checks them, or are built beside their vertices.
#![allow(unsafe_code)]

mod buffers;
mod facets;
mod lights;
mod objects;
mod overlay;
mod programs;
mod targets;
mod uploads;

use crate::assets::{Image, Material, Mesh};
use crate::frame::{Frame, Quality};
use crate::{Error, Result};
use glam::{UVec2, Vec4};
use glow::HasContext;
use mm3d_shaders::Dialect;
use objects::{Objects, Pass};
use std::ffi::{CStr, c_void};
use targets::Target;

/// Samples for each pixel at high quality.
const SAMPLES: i32 = 4;

/// How meshes are handed to OpenGL. Both ways give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submission {
    /// One instanced call for each batch: best for a GPU.
    Instanced,
    /// Small meshes are merged without their hidden faces, and work is flushed early so that it
    /// overlaps: best for a software renderer.
    Merged,
}

/// Holds OpenGL, the graphics and text shaders, and the uploaded meshes and textures.
///
/// [`render`](Self::render) draws a whole frame, by calling the other methods in order.
pub struct Renderer {
    /// How meshes are submitted. It starts as the best way for the driver.
    pub submission: Submission,
    gl: glow::Context,
    name: String,
    size: UVec2,
    /// Where pictures end up when there is no window.
    offscreen: Option<Target>,
    /// The multisampled picture and the plain one that it resolves to, at high quality.
    multisampled: Option<[Target; 2]>,
    objects: Objects,
    lights: lights::Lights,
    overlay: overlay::Overlay,
}

impl Renderer {
    /// Loads OpenGL through `loader`, to draw to the context's window.
    ///
    /// # Safety
    ///
    /// The context must be current on this thread now, and whenever a method is called.
    pub unsafe fn new(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self> {
        let gl = unsafe { glow::Context::from_loader_function_cstr(loader) };
        let glow::Version { major, minor, is_embedded, .. } = *gl.version();
        let (dialect, oldest) =
            if is_embedded { (Dialect::Web, (3, 0)) } else { (Dialect::Desktop, (3, 3)) };
        if (major, minor) < oldest {
            return Err(too_old(format_args!("the driver has {major}.{minor}")));
        }
        let name = unsafe { gl.get_parameter_string(glow::RENDERER) };
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.blend_func_separate(
                glow::SRC_ALPHA,
                glow::ONE_MINUS_SRC_ALPHA,
                glow::ONE,
                glow::ONE_MINUS_SRC_ALPHA,
            );
            gl.depth_func(glow::LEQUAL);
            gl.disable(glow::DITHER);
        }
        Ok(Self {
            submission: if is_software(&name) { Submission::Merged } else { Submission::Instanced },
            objects: Objects::new(&gl, dialect)?,
            lights: lights::Lights::new(&gl)?,
            overlay: overlay::Overlay::new(&gl, dialect)?,
            size: UVec2::ZERO,
            offscreen: None,
            multisampled: None,
            name,
            gl,
        })
    }

    /// The driver's name for the graphics card.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Low for a software renderer, and high for a GPU.
    pub fn suggested_quality(&self) -> Quality {
        if is_software(&self.name) { Quality::Low } else { Quality::High }
    }

    /// How many draw calls the latest frame took.
    pub fn draw_calls(&self) -> u32 {
        self.objects.draw_calls
    }

    /// Draws to a picture in memory from now on, instead of to the window.
    pub(crate) fn draw_offscreen(&mut self, size: UVec2) -> Result {
        self.size = size;
        let old = self.offscreen.replace(Target::new(&self.gl, size, 0)?);
        old.into_iter().for_each(|target| target.delete(&self.gl));
        Ok(())
    }

    /// Uploads a mesh and its texture now, so that the frame which first shows them does not wait.
    pub fn preload(&mut self, mesh: &Mesh, material: &Material) -> Result {
        self.objects.preload(&self.gl, mesh, material)
    }

    /// Draws steps 3 to 7 of a frame, then its text. A frame with no width or height draws nothing.
    pub fn render(&mut self, frame: &Frame) -> Result {
        if frame.size.min_element() == 0 {
            return Ok(());
        }
        self.update_viewport(frame.size)?;
        self.init_scene_rendering(frame)?;
        self.render_camera(frame);
        self.render_lights(frame)?;
        self.render_objects(frame)?;
        self.render_effects(frame)?;
        self.render_text(frame)
    }

    /// Sets the size of the picture, in pixels.
    pub fn update_viewport(&mut self, size: UVec2) -> Result {
        if size != self.size {
            self.multisampled
                .take()
                .into_iter()
                .flatten()
                .for_each(|target| target.delete(&self.gl));
            if self.offscreen.is_some() {
                self.draw_offscreen(size)?;
            }
            self.size = size;
        }
        Ok(())
    }

    /// Starts a picture: clears it to the background.
    pub fn init_scene_rendering(&mut self, frame: &Frame) -> Result {
        let gl = &self.gl;
        if frame.quality < Quality::High {
            self.multisampled.take().into_iter().flatten().for_each(|target| target.delete(gl));
        } else if self.multisampled.is_none() {
            let samples = SAMPLES.min(unsafe { gl.get_parameter_i32(glow::MAX_SAMPLES) });
            self.multisampled =
                Some([Target::new(gl, self.size, samples)?, Target::new(gl, self.size, 0)?]);
        }
        self.objects.begin(gl);
        self.bind_scene_target();
        let background = Vec4::from(frame.environment.background);
        unsafe {
            gl.depth_mask(true);
            gl.clear_color(background.x, background.y, background.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        Ok(())
    }

    /// Step 3: gives the shaders the active camera.
    pub fn render_camera(&mut self, frame: &Frame) {
        self.lights.set_camera(&frame.view);
    }

    /// Step 4: draws the sun's shadow map, and gives the shaders the lights.
    pub fn render_lights(&mut self, frame: &Frame) -> Result {
        if let Some(view) = frame.sun.and_then(|sun| sun.shadows) {
            self.lights.begin_shadows(&self.gl, &view)?;
            let pass = Pass::shadows(&view, self.submission);
            self.objects.draw(&self.gl, &pass, frame.casters.draws())?;
            self.bind_scene_target();
        }
        self.lights.upload(&self.gl, frame);
        Ok(())
    }

    /// Steps 5 and 6: the solid objects, then the transparent ones from far to near.
    pub fn render_objects(&mut self, frame: &Frame) -> Result {
        let solid = Pass::solid(frame, self.submission);
        self.objects.draw(&self.gl, &solid, frame.solid.draws())?;
        self.objects.draw(&self.gl, &solid.blended(), frame.transparent.draws())
    }

    /// Step 7: the special effects.
    pub fn render_effects(&mut self, frame: &Frame) -> Result {
        let pass = Pass::solid(frame, self.submission).blended();
        self.objects.draw_effects(&self.gl, &pass, &frame.effects)
    }

    /// Finishes the picture, with the canvas over it.
    pub fn render_text(&mut self, frame: &Frame) -> Result {
        let output = self.output();
        if let Some([samples, resolved]) = &self.multisampled {
            // Some drivers resolve only between buffers of one format, and a window's is unknown.
            samples.copy_to(&self.gl, Some(resolved.framebuffer));
            resolved.copy_to(&self.gl, output);
        }
        unsafe { self.gl.bind_framebuffer(glow::FRAMEBUFFER, output) };
        self.objects.draw_calls += self.overlay.draw(&self.gl, &frame.canvas);
        Ok(())
    }

    /// Waits until OpenGL has done all that it was given.
    pub fn finish(&self) {
        unsafe { self.gl.finish() };
    }

    /// The picture that was drawn last. In a window, read it before it is presented.
    pub fn read_pixels(&self) -> Image {
        let mut image = Image::new(self.size.x, self.size.y);
        let [width, height] = self.size.as_ivec2().to_array();
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, self.output());
            let pixels = glow::PixelPackData::Slice(Some(&mut image));
            self.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
        image::imageops::flip_vertical_in_place(&mut image);
        image
    }

    /// Fails if OpenGL has refused any call since this was last asked.
    pub fn check(&self) -> Result {
        match unsafe { self.gl.get_error() } {
            glow::NO_ERROR => Ok(()),
            code => Err(Error::Graphics(format!("OpenGL reported error {code:#x}"))),
        }
    }

    fn output(&self) -> Option<glow::Framebuffer> {
        self.offscreen.as_ref().map(|target| target.framebuffer)
    }

    fn bind_scene_target(&self) {
        let target = self.multisampled.as_ref().map(|[samples, _]| samples.framebuffer);
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, target.or(self.output()));
            self.gl.viewport(0, 0, self.size.x as i32, self.size.y as i32);
        }
    }
}

fn is_software(name: &str) -> bool {
    ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"]
        .iter()
        .any(|known| name.contains(known))
}

/// The error for a driver that cannot run the engine.
pub(crate) fn too_old(detail: impl std::fmt::Display) -> Error {
    Error::Graphics(format!("OpenGL 3.3 or newer is needed, but {detail}"))
}

/// Turns a capability on or off.
fn switch(gl: &glow::Context, capability: u32, on: bool) {
    unsafe { if on { gl.enable(capability) } else { gl.disable(capability) } }
}
