//! OpenGL with no window and no display, through EGL.

#![allow(unsafe_code)]

use super::Dialect;
use crate::assets::Image;
use crate::frame::{Frame, Quality};
use crate::renderer::{Renderer, too_old};
use crate::scene::Scene;
use crate::{Error, Result};
use glam::{UVec2, uvec2};
#[cfg(target_vendor = "apple")]
use glutin::api::cgl::{context::PossiblyCurrentContext, display::Display};
#[cfg(not(target_vendor = "apple"))]
use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::*;

/// Draws scenes to images. Any number can exist at once, on any threads.
///
/// ```no_run
/// # use mm3d_engine::prelude::*;
/// let mut scene = Scene::new();
/// scene.environment.background = Color::hex(0x3060ff);
/// let picture = Offscreen::new(64, 48)?.picture(&scene)?;
/// assert_eq!(Color::from(picture[(0, 0)]), Color::hex(0x3060ff));
/// # Ok::<(), Error>(())
/// ```
pub struct Offscreen {
    /// The draw list that [`picture`](Self::picture) fills. Its size and quality can be changed.
    pub frame: Frame,
    renderer: Renderer,
    context: PossiblyCurrentContext,
}

impl Offscreen {
    /// Draws pictures of this many pixels, at medium quality, with desktop OpenGL.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::with_dialect(uvec2(width, height), Dialect::Desktop)
    }

    /// Like [`new`](Self::new); [`Dialect::Web`] runs the shaders as OpenGL ES 3.0, as WebGL2 does.
    pub fn with_dialect(size: UVec2, dialect: Dialect) -> Result<Self> {
        let missing =
            "cannot draw with no window: no EGL device was found (Mesa's EGL library provides one)";
        let mut outcome = Err(Error::Graphics(missing.to_owned()));
        for display in displays() {
            outcome = Self::on(&display, size, dialect);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    fn on(display: &Display, size: UVec2, dialect: Dialect) -> Result<Self> {
        let (api, version) = match dialect {
            Dialect::Desktop => (Api::OPENGL, ContextApi::OpenGl(Some(Version::new(3, 3)))),
            Dialect::Web => (Api::GLES3, ContextApi::Gles(Some(Version::new(3, 0)))),
        };
        let refused = |cause| too_old(format_args!("the driver refused it ({cause})"));
        let template = ConfigTemplateBuilder::new()
            .with_api(api)
            .with_surface_type(ConfigSurfaceTypes::empty());
        let attributes = ContextAttributesBuilder::new().with_context_api(version).build(None);
        // SAFETY: no window is involved, and every method makes the context current before it draws.
        unsafe {
            let config = display.find_configs(template.build()).map_err(refused)?.next();
            let config =
                config.ok_or_else(|| too_old("the driver offers no configuration for it"))?;
            let context = display.create_context(&config, &attributes).map_err(refused)?;
            let context = context.make_current_surfaceless().map_err(refused)?;
            let mut renderer = Renderer::new(|name| display.get_proc_address(name))?;
            renderer.draw_offscreen(size)?;
            Ok(Self { frame: Frame::new(size, Quality::default()), renderer, context })
        }
    }

    /// Runs `work` with the renderer and the draw list.
    pub fn with_renderer<T>(
        &mut self,
        work: impl FnOnce(&mut Renderer, &mut Frame) -> Result<T>,
    ) -> Result<T> {
        self.context
            .make_current_surfaceless()
            .map_err(|cause| Error::Graphics(cause.to_string()))?;
        work(&mut self.renderer, &mut self.frame)
    }

    /// The scene as it looks now.
    pub fn picture(&mut self, scene: &Scene) -> Result<Image> {
        self.with_renderer(|renderer, frame| {
            scene.draw(frame)?;
            renderer.render(frame)?;
            renderer.check()?;
            Ok(renderer.read_pixels())
        })
    }
}

#[cfg(not(target_vendor = "apple"))]
fn displays() -> impl Iterator<Item = Display> {
    // SAFETY: no native display is passed.
    let open = |device| unsafe { Display::with_device(&device, None) }.ok();
    Device::query_devices().into_iter().flatten().filter_map(open)
}

#[cfg(target_vendor = "apple")]
fn displays() -> impl Iterator<Item = Display> {
    let handle = raw_window_handle::AppKitDisplayHandle::new().into();
    // SAFETY: an AppKit display handle holds no pointer.
    unsafe { Display::new(handle) }.into_iter()
}
