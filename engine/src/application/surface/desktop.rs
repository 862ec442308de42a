//! A window's OpenGL context, through glutin.

#![allow(unsafe_code)]

use crate::application::{App, Pace};
use crate::input::DEFAULT_SIZE;
use crate::renderer::{Renderer, too_old};
use crate::{Error, Result};
use glam::{UVec2, uvec2};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::num::NonZeroU32;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

/// The fields drop in order, and the surface must go before the window.
pub struct Surface {
    surface: glutin::surface::Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Window,
    /// What was last asked of the window. The user may change it in other ways, and is not overruled.
    fullscreen: bool,
    vsync: Option<bool>,
}

impl Surface {
    pub fn open(events: &ActiveEventLoop, app: &App) -> Result<(Self, Renderer)> {
        let size: Size = match app.size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => LogicalSize::new(DEFAULT_SIZE.x, DEFAULT_SIZE.y).into(),
        };
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_inner_size(size)
            .with_fullscreen(borderless(app.fullscreen));
        let failed = |cause: &dyn std::fmt::Display| {
            Error::Graphics(format!("cannot open an OpenGL window: {cause}"))
        };
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_stencil_size(8);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, template, |configs| {
                // Multisampling is the renderer's choice, and a window with alpha may show the desktop.
                let plainest =
                    configs.min_by_key(|config| (config.num_samples(), config.alpha_size()));
                plainest.expect("glutin reports an empty list as an error")
            })
            .map_err(|cause| failed(&cause))?;
        let window = window.ok_or_else(|| failed(&"the system made none"))?;
        let handle = window.window_handle().map_err(|cause| failed(&cause))?.as_raw();

        let display = config.display();
        let version = ContextApi::OpenGl(Some(Version::new(3, 3)));
        let wanted = ContextAttributesBuilder::new().with_context_api(version).build(Some(handle));
        let surface =
            window.build_surface_attributes(Default::default()).map_err(|cause| failed(&cause))?;
        // SAFETY: the window outlives its surface, and the context stays current on this thread.
        let (surface, context, renderer) = unsafe {
            let context = display.create_context(&config, &wanted);
            let context = context
                .map_err(|cause| too_old(format_args!("the driver refused it ({cause})")))?;
            let surface =
                display.create_window_surface(&config, &surface).map_err(|cause| failed(&cause))?;
            let context = context.make_current(&surface).map_err(|cause| failed(&cause))?;
            (surface, context, Renderer::new(|name| display.get_proc_address(name))?)
        };
        Ok((Self { surface, context, window, fullscreen: app.fullscreen, vsync: None }, renderer))
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        let PhysicalSize { width, height } = self.window.inner_size();
        uvec2(width, height)
    }

    pub fn resize(&self, size: UVec2) {
        if let [Some(width), Some(height)] = size.to_array().map(NonZeroU32::new) {
            self.surface.resize(&self.context, width, height);
        }
    }

    /// Makes the window as the App says, if that has changed.
    pub fn follow(&mut self, app: &App) {
        if std::mem::replace(&mut self.fullscreen, app.fullscreen) != app.fullscreen {
            self.window.set_fullscreen(borderless(app.fullscreen));
        }
        if self.vsync.replace(app.vsync) != Some(app.vsync) {
            // Wayland paces frames by itself, and waiting for its vsync never ends while a window is hidden.
            let handle = self.window.window_handle().map(|handle| handle.as_raw());
            let waits = app.vsync
                && app.pace != Pace::Lockstep
                && !matches!(handle, Ok(RawWindowHandle::Wayland(_)));
            let interval =
                if waits { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
            // Vsync is a preference: a display that has none refuses.
            _ = self.surface.set_swap_interval(&self.context, interval);
        }
    }

    pub fn present(&mut self) -> Result {
        self.window.pre_present_notify();
        let presented = self.surface.swap_buffers(&self.context);
        presented.map_err(|cause| Error::Graphics(format!("cannot present a frame: {cause}")))
    }
}

fn borderless(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}
