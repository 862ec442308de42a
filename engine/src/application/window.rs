//! The window, its OpenGL context, and the loop that hands each event to its callback.

#![allow(unsafe_code)]

use super::layout::Layout;
use super::{App, DEFAULT_SIZE, Pace, Report, Session, callback};
use crate::renderer::{Renderer, too_old};
use crate::{Error, Result};
use glam::uvec2;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::num::NonZeroU32;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

/// An open window. The fields drop in order, and the surface must go before the window.
pub struct Screen {
    pub renderer: Renderer,
    pub surface: Surface<WindowSurface>,
    pub context: PossiblyCurrentContext,
    pub window: Window,
    pub focused: bool,
    pub layout: Layout,
    /// What was last asked of the window. The user may change it in other ways, and is not overruled.
    fullscreen: bool,
    vsync: Option<bool>,
    /// When the next frame is due.
    pub next_frame: Instant,
    /// When the title was last written, and how many frames there had been by then.
    pub titled: (Instant, u64),
}

impl Screen {
    fn open(events: &ActiveEventLoop, session: &mut Session) -> Result<Self> {
        let app = &session.app;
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

        let (now, PhysicalSize { width, height }) = (Instant::now(), window.inner_size());
        let mut screen = Self {
            renderer,
            surface,
            context,
            window,
            focused: false,
            layout: Layout::default(),
            fullscreen: app.fullscreen,
            vsync: None,
            next_frame: now,
            titled: (now, 0),
        };
        screen.layout.ask();
        screen.follow(app);
        session.begin(&mut screen.renderer, uvec2(width, height))?;
        screen.titled.0 = Instant::now();
        Ok(screen)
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
}

fn borderless(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}

struct Loop {
    session: Session,
    screen: Option<Screen>,
    outcome: Result<Report>,
}

impl Loop {
    /// Runs a callback, and ends the loop if it fails or the run is over.
    fn call(
        &mut self,
        events: &ActiveEventLoop,
        callback: impl FnOnce(&mut Session, &mut Screen) -> Result,
    ) {
        let Some(screen) = &mut self.screen else { return };
        self.outcome = match callback(&mut self.session, screen) {
            Ok(()) if !self.session.runner.is_quitting() => return,
            Ok(()) => self.session.end(&mut screen.renderer),
            Err(error) => Err(error),
        };
        self.screen = None;
        events.exit();
    }
}

impl ApplicationHandler for Loop {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(events, &mut self.session) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => {
                    self.outcome = Err(error);
                    events.exit();
                }
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.call(events, |session, screen| {
            #[cfg(feature = "panels")]
            if session.panels.takes(&screen.window, &event) {
                return Ok(());
            }
            let input = &mut session.runner.input;
            match event {
                WindowEvent::RedrawRequested => return callback::display_scene(session, screen),
                WindowEvent::CloseRequested => callback::terminate_app(session),
                WindowEvent::Destroyed => session.runner.quit(),
                WindowEvent::Resized(size) => callback::viewport_resize(session, screen, size),
                WindowEvent::Focused(focused) => callback::process_focus(input, screen, focused),
                WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                    callback::process_keys(input, &event)
                }
                WindowEvent::MouseInput { button, state, .. } => {
                    callback::process_mouse_buttons(input, button, state)
                }
                WindowEvent::CursorMoved { position, .. } => {
                    callback::process_mouse_motion(input, position)
                }
                WindowEvent::MouseWheel { delta, .. } => callback::mouse_wheel(input, delta),
                _ => {}
            }
            Ok(())
        });
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.call(events, |session, screen| {
            callback::timer(session, screen);
            callback::refresh(session, screen, events)
        });
    }
}

pub fn run(session: Session) -> Result<Report> {
    let events = EventLoop::new().map_err(|cause| {
        // Winit starts its message with a place in its own source, which means nothing to a player.
        let cause = cause.to_string();
        let cause = cause.split_once(": ").map_or(cause.as_str(), |(_, reason)| reason);
        Error::Graphics(format!("no display to open a window on: {cause}"))
    })?;
    let outcome = Err(Error::Graphics("the window system ended the run".to_owned()));
    let mut state = Loop { session, screen: None, outcome };
    events
        .run_app(&mut state)
        .map_err(|cause| Error::Graphics(format!("the display was lost: {cause}")))?;
    state.outcome
}
