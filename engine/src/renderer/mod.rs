//! The [`Renderer`]: draws a [`Frame`] with OpenGL 3.3 or OpenGL ES 3.0.
//!
//! It knows nothing of scenes. Every GL call in the engine is in this module.

// SAFETY: every call here needs the renderer's context to be current, which `Renderer::new`'s caller
// promises. Index buffers come from `Mesh`, which checks them, or are built beside their vertices.
#![allow(unsafe_code)]

mod buffers;
mod cache;
mod facets;
mod filming;
mod flare;
mod lens;
mod lights;
mod mipmaps;
mod objects;
mod overlay;
#[cfg(feature = "panels")]
mod panels;
mod programs;
mod reload;
mod screen;
mod shots;
mod sieve;
mod sprites;
mod surfaces;
mod targets;
mod textures;
mod tiles;
mod traffic;

use crate::assets::{Color, Image, Material, Mesh};
use crate::frame::{Effects, Fittings, Frame, Quality, Region, Role, Sprite, SpriteStyle};
use crate::{Error, Result};
use glam::UVec2;
use glow::HasContext;
use mm3d_shaders::{Dialect, LENS};
pub(crate) use programs::Glsl;
use surfaces::{Lamps, Pass};
use targets::Target;

/// Where some browsers keep the name of the graphics card.
const UNMASKED: u32 = 0x9246;

/// How meshes are handed to OpenGL. Both ways give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submission {
    /// One instanced call for each batch: best for a GPU.
    Instanced,
    /// Small meshes are merged without their hidden faces, and work is flushed early so that it
    /// overlaps: best for a software renderer.
    Merged,
}

impl Submission {
    /// How vertices that are drawn once are stored. Except in a browser, a software renderer is done with them on return.
    fn usage(self) -> u32 {
        let in_place = self == Self::Merged && !cfg!(target_arch = "wasm32");
        if in_place { glow::DYNAMIC_DRAW } else { glow::STREAM_DRAW }
    }
}

/// Holds OpenGL, the graphics and text shaders, and the uploaded meshes and textures.
///
/// [`render`](Self::render) draws a whole frame, by calling the other methods in order.
pub struct Renderer {
    gl: std::sync::Arc<glow::Context>,
    name: String,
    size: UVec2,
    /// The thread's traffic when the latest frame began.
    sent_before: u64,
    /// How many times a shader or a texture has been swapped for a newer one.
    pub(crate) reloads: u64,
    /// Where pictures end up when there is no window.
    offscreen: Option<Target>,
    /// Where cameras draw at high quality: one for each size of viewport.
    films: Vec<lens::Film>,
    /// The part of the picture whose film is being drawn to.
    filming: Option<Region>,
    /// Scratch for the effects that one view of several sees.
    sifted: Effects,
    /// Where a camera's picture is drawn before it is copied to its texture.
    easel: Option<Target>,
    /// Where the scene is drawn for a camera that has a resolution of its own.
    small: Option<Target>,
    lens: programs::Shader,
    objects: objects::Objects,
    lights: lights::Lights,
    screen: screen::Screen,
    flares: flare::Flares,
    overlay: overlay::Overlay,
    /// Made when a panel is first drawn.
    #[cfg(feature = "panels")]
    panels: Option<egui_glow::Painter>,
}

impl Renderer {
    /// Loads OpenGL through `loader`, to draw to the context's window.
    ///
    /// # Safety
    ///
    /// The context must be current on this thread now, and whenever a method is called.
    #[cfg(not(target_arch = "wasm32"))]
    pub unsafe fn new(
        loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self> {
        Self::on(unsafe { glow::Context::from_loader_function_cstr(loader) })
    }

    /// Draws to the canvas of a WebGL2 context.
    #[cfg(target_arch = "wasm32")]
    pub fn on_webgl(context: web_sys::WebGl2RenderingContext) -> Result<Self> {
        Self::on(glow::Context::from_webgl2_context(context))
    }

    fn on(gl: glow::Context) -> Result<Self> {
        let glow::Version { major, minor, is_embedded, .. } = *gl.version();
        let (dialect, oldest) =
            if is_embedded { (Dialect::Web, (3, 0)) } else { (Dialect::Desktop, (3, 3)) };
        if (major, minor) < oldest {
            return Err(too_old(format_args!("the driver has {major}.{minor}")));
        }
        let name = match unsafe { gl.get_parameter_string(glow::RENDERER) } {
            masked if masked == "WebKit WebGL" => unsafe { gl.get_parameter_string(UNMASKED) },
            name => name,
        };
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.depth_func(glow::LEQUAL);
            gl.disable(glow::DITHER);
            // OpenGL ES has both always on.
            if !is_embedded {
                gl.enable(glow::PROGRAM_POINT_SIZE);
                gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
            }
        }
        let submission =
            if is_software(&name) { Submission::Merged } else { Submission::Instanced };
        if submission == Submission::Merged {
            keep_freed_memory();
        }
        Ok(Self {
            objects: objects::Objects::new(&gl, dialect, submission)?,
            lights: lights::Lights::new(&gl)?,
            screen: screen::Screen::new(&gl, dialect)?,
            flares: flare::Flares::new(),
            overlay: overlay::Overlay::new(&gl, dialect)?,
            lens: programs::Shader::new(LENS, dialect),
            size: UVec2::ZERO,
            sent_before: traffic::total(),
            reloads: 0,
            offscreen: None,
            films: Vec::new(),
            filming: None,
            sifted: Effects::default(),
            easel: None,
            small: None,
            name,
            #[cfg(feature = "panels")]
            panels: None,
            gl: gl.into(),
        })
    }

    /// Changes how meshes are submitted. It starts as the best way for the driver.
    pub fn set_submission(&mut self, submission: Submission) {
        self.objects.submission = submission;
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

    /// How many bytes of vertices, instances, lights and pixels OpenGL has been given since the latest frame began.
    pub fn bytes_sent(&self) -> u64 {
        traffic::total() - self.sent_before
    }

    /// How many meshes and textures OpenGL holds copies of. Those that are dropped go within a few frames.
    pub fn uploaded(&self) -> usize {
        self.objects.uploaded()
    }

    /// Draws to a picture in memory from now on, instead of to the window.
    pub(crate) fn draw_offscreen(&mut self, size: UVec2) -> Result {
        self.size = size;
        let old = self.offscreen.replace(Target::new(&self.gl, size, textures::COLORS[0], 0)?);
        old.into_iter().for_each(|target| target.delete(&self.gl));
        Ok(())
    }

    /// Frees what OpenGL holds of assets that have been dropped, as each picture does.
    pub(crate) fn free_unused(&mut self) {
        self.objects.begin(&self.gl);
    }

    /// Uploads meshes and their textures, and compiles their shaders and those of sprites of these styles, so that
    /// the frame which first shows any of them does not wait. It draws nothing that can be seen.
    pub fn preload<'a>(
        &mut self,
        frame: &Frame,
        looks: impl IntoIterator<Item = (&'a Mesh, &'a Material)>,
        styles: &[SpriteStyle],
    ) -> Result {
        if frame.size.min_element() == 0 {
            return Ok(());
        }
        self.update_viewport(frame.size)?;
        self.init_scene_rendering(frame)?;
        self.render_lights(frame);
        let (view, pass) = (frame.view(), Pass::shaded(frame, &frame.main));
        // A browser compiles so slowly that a lamp's shaders are left until it is switched on.
        let with_lamps = frame.fittings != Fittings::None && !cfg!(target_arch = "wasm32");
        for (mesh, material) in looks {
            let ways = if with_lamps && material.takes_lamps() { 3 } else { 1 };
            for &lamps in &[Lamps::None, Lamps::AtVertices, Lamps::AtPixels][..ways] {
                self.objects.preload(&self.gl, &pass, mesh, material, lamps)?;
            }
        }
        let place = view.eye + view.forward() * view.depth[0].midpoint(view.depth[1]);
        let dot = Sprite::new(place, view.depth[0].max(1e-3) * 1e-3, Color::WHITE.alpha(0.0));
        self.sifted.begin([view.frustum].into_iter());
        self.sifted.quad(None, [(place, dot.color); 4]);
        self.objects.draw_effects(&self.gl, &pass, &frame.main, &self.sifted)?;
        for &style in styles {
            for sprite in [dot, Sprite { turn: 1.0, ..dot }] {
                self.objects.draw_sprites(&self.gl, &pass, &frame.main, style, &[sprite])?;
            }
        }
        Ok(())
    }

    /// Draws steps 3 to 7 of a frame, then its text. A frame with no width or height draws nothing.
    pub fn render(&mut self, frame: &Frame) -> Result {
        self.render_in_steps(frame, |_, _| {})
    }

    /// Like [`render`](Self::render), and calls `done` with each step's name once that has been submitted.
    pub fn render_in_steps(
        &mut self,
        frame: &Frame,
        mut done: impl FnMut(&Self, &'static str),
    ) -> Result {
        if frame.size.min_element() == 0 {
            return Ok(());
        }
        self.update_viewport(frame.size)?;
        self.init_scene_rendering(frame)?;
        done(self, "Shadows, mirrors, clearing");
        self.render_camera(frame)?;
        done(self, "3 Camera");
        self.render_lights(frame);
        done(self, "4 Lights");
        self.draw_solid(frame, &frame.main, false)?;
        done(self, "5 Solid objects");
        self.draw_transparent(frame, &frame.main)?;
        done(self, "6 Transparent objects");
        self.render_effects(frame)?;
        done(self, "7 Effects");
        self.render_text(frame)?;
        done(self, "Text");
        Ok(())
    }

    /// Sets the size of the picture, in pixels.
    pub fn update_viewport(&mut self, size: UVec2) -> Result {
        if size != self.size {
            if self.offscreen.is_some() {
                self.draw_offscreen(size)?;
            }
            self.size = size;
        }
        Ok(())
    }

    /// Starts a picture: draws the shadow map and the textures that it needs, clears it, and draws what its mirrors show.
    pub fn init_scene_rendering(&mut self, frame: &Frame) -> Result {
        self.sent_before = traffic::total();
        let gl = &self.gl;
        let small = frame.magnified.map(|_| frame.main.viewport.size);
        if self.small.as_ref().map(|target| target.size) != small {
            self.small.take().into_iter().for_each(|target| target.delete(gl));
            self.small =
                small.map(|size| Target::new(gl, size, textures::COLORS[0], 0)).transpose()?;
        }
        self.keep_films(frame);
        self.flares.begin();
        self.objects.begin(&self.gl);
        self.draw_shadows(&frame.main)?;
        self.draw_captures(frame)?;

        let (main, filmed) = (&frame.main, filming::is_filmed(frame, &frame.main));
        self.bind_output();
        // A film that covers the whole picture leaves none of it to clear.
        if !filmed || main.viewport.size != self.size || main.mask.is_some() {
            self.clear(frame);
        }
        if let Some(small) = &self.small {
            small.bind(&self.gl);
            self.clear(frame);
        } else if filmed {
            self.begin_film(frame, main)?;
        }
        let mut reflections = frame.others.iter().filter(|shot| shot.role == Role::Reflection);
        reflections.try_for_each(|shot| self.draw_shot(frame, shot, true))
    }

    /// Step 3: points drawing at the active camera's viewport.
    pub fn render_camera(&mut self, frame: &Frame) -> Result {
        self.enter(&frame.main, frame.others.iter().any(|shot| shot.role == Role::Reflection))
    }

    /// Step 4: gives the shaders the camera's view and the lights in it.
    pub fn render_lights(&mut self, frame: &Frame) {
        self.light(frame, &frame.main);
    }

    /// Steps 5 and 6: the solid objects and the sky, then the transparent objects from far to near.
    pub fn render_objects(&mut self, frame: &Frame) -> Result {
        self.draw_solid(frame, &frame.main, false)?;
        self.draw_transparent(frame, &frame.main)
    }

    /// Step 7: the special effects, the lens flare and, at high quality, the lens. Then the insets.
    pub fn render_effects(&mut self, frame: &Frame) -> Result {
        self.draw_effects(frame, &frame.main)?;
        self.print_film(frame, &frame.main)?;
        if let Some((small, region)) = self.small.as_ref().zip(frame.magnified) {
            self.bind_output();
            small.magnify(&self.gl, region);
        }
        let mut insets = frame.others.iter().filter(|shot| shot.role == Role::Inset);
        insets.try_for_each(|shot| self.draw_inset(frame, shot))
    }

    /// Finishes the picture, with the canvas over it.
    pub fn render_text(&mut self, frame: &Frame) -> Result {
        self.bind_output();
        let textures = &mut self.objects.surfaces.textures;
        self.objects.draw_calls += self.overlay.draw(&self.gl, &frame.canvas, textures)?;
        Ok(())
    }

    /// Waits until OpenGL has done all that it was given.
    pub fn finish(&self) {
        unsafe { self.gl.finish() };
        // A browser's `finish` returns at once, and only reading a pixel waits.
        if cfg!(target_arch = "wasm32") {
            self.read_corner(&mut Image::new(1, 1));
        }
    }

    /// The picture that was drawn last. In a window, read it before it is presented.
    pub fn read_pixels(&self) -> Image {
        let mut image = Image::new(self.size.x, self.size.y);
        self.read_corner(&mut image);
        image::imageops::flip_vertical_in_place(&mut image);
        image
    }

    fn read_corner(&self, image: &mut Image) {
        let (width, height) = (image.width() as i32, image.height() as i32);
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, self.output());
            let pixels = glow::PixelPackData::Slice(Some(image));
            self.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
    }

    /// Fails if OpenGL has refused any call since this was last asked.
    pub fn check(&self) -> Result {
        match unsafe { self.gl.get_error() } {
            glow::NO_ERROR => Ok(()),
            code => Err(Error::Graphics(format!("OpenGL reported error {code:#x}"))),
        }
    }

    fn bind_output(&self) {
        targets::bind(&self.gl, self.output(), self.size);
    }

    fn output(&self) -> Option<glow::Framebuffer> {
        self.offscreen.as_ref().map(|target| target.framebuffer)
    }
}

fn is_software(name: &str) -> bool {
    ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"]
        .iter()
        .any(|known| name.contains(known))
}

/// A software renderer takes and frees megabytes in each frame. glibc gives them back to the system every time,
/// unless it has seen a larger block freed.
fn keep_freed_memory() {
    if cfg!(target_env = "gnu") {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    }
}

/// The error for a driver that cannot run the engine.
pub(crate) fn too_old(detail: impl std::fmt::Display) -> Error {
    Error::Graphics(format!("OpenGL 3.3 or newer is needed, but {detail}"))
}

/// Turns a capability on or off.
fn switch(gl: &glow::Context, capability: u32, on: bool) {
    unsafe { if on { gl.enable(capability) } else { gl.disable(capability) } }
}
