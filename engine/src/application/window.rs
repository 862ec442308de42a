//! The window, and the loop that hands each event to its callback.

use super::layout::Layout;
use super::surface::Surface;
use super::{Report, Session, callback};
use crate::input::InputEvent;
use crate::renderer::Renderer;
use crate::{Error, Result};
use glam::uvec2;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

/// An open window.
pub struct Screen {
    pub renderer: Renderer,
    pub surface: Surface,
    pub focused: bool,
    /// Whether other windows hide all of it.
    pub covered: bool,
    pub minimised: bool,
    pub layout: Layout,
    pub modifiers: winit::keyboard::ModifiersState,
    /// When the next frame is due.
    pub next_frame: Instant,
    /// When the title was last written, and how many frames there had been by then.
    pub titled: (Instant, u64),
}

impl Screen {
    fn open(events: &ActiveEventLoop, session: &mut Session) -> Result<Self> {
        let (mut surface, mut renderer) = Surface::open(events, &session.app)?;
        let mut layout = Layout::default();
        layout.ask();
        surface.follow(&session.app);
        session.runner.input.set_density(surface.window.scale_factor() as f32);
        #[cfg(target_arch = "wasm32")]
        session.runner.input.set_touch(crate::browser::has_touch_screen());
        session.begin(&mut renderer, surface.size())?;
        let now = Instant::now();
        Ok(Self {
            renderer,
            surface,
            focused: false,
            covered: false,
            minimised: false,
            layout,
            modifiers: Default::default(),
            next_frame: now,
            titled: (now, 0),
        })
    }
}

#[cfg(target_arch = "wasm32")]
type Then = Box<dyn FnOnce(Report) -> Result>;

struct Loop {
    session: Session,
    screen: Option<Screen>,
    outcome: Result<Report>,
    #[cfg(target_arch = "wasm32")]
    then: Option<Then>,
}

impl Loop {
    fn new(session: Session) -> Result<(Self, EventLoop<()>)> {
        let events = EventLoop::new().map_err(|cause| {
            // Winit starts its message with a place in its own source, which means nothing to a player.
            let cause = cause.to_string();
            let cause = cause.split_once(": ").map_or(cause.as_str(), |(_, reason)| reason);
            Error::Graphics(format!("no display to open a window on: {cause}"))
        })?;
        let state = Self {
            session,
            screen: None,
            outcome: Err(Error::Graphics("the window system ended the run".to_owned())),
            #[cfg(target_arch = "wasm32")]
            then: None,
        };
        Ok((state, events))
    }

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
            // A key may open a panel, which no draw list shows.
            if matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::Occluded(_)) {
                session.stillness.disturb();
            }
            #[cfg(feature = "panels")]
            if session.panels.takes(&screen.surface.window, &event) {
                return Ok(());
            }
            let input = &mut session.runner.input;
            match event {
                #[cfg(target_arch = "wasm32")]
                WindowEvent::RedrawRequested => {
                    return super::browser::display_scene(session, screen);
                }
                #[cfg(not(target_arch = "wasm32"))]
                WindowEvent::RedrawRequested => return callback::display_scene(session, screen),
                WindowEvent::CloseRequested => callback::terminate_app(session),
                WindowEvent::Destroyed => session.runner.quit(),
                WindowEvent::Resized(size) if !cfg!(target_arch = "wasm32") => {
                    callback::viewport_resize(session, screen, uvec2(size.width, size.height))
                }
                WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                    input.set_density(scale_factor as f32)
                }
                WindowEvent::Occluded(covered) => {
                    screen.covered = covered;
                    if covered {
                        input.push(InputEvent::FocusLost);
                    }
                }
                WindowEvent::DroppedFile(path) => session.dropped.push(path),
                WindowEvent::Touch(touch) => callback::process_touch(&mut session.runner, touch),
                WindowEvent::Focused(focused) => callback::process_focus(input, screen, focused),
                WindowEvent::ModifiersChanged(held) => screen.modifiers = held.state(),
                #[cfg(all(feature = "panels", not(target_arch = "wasm32")))]
                WindowEvent::KeyboardInput { mut event, is_synthetic: false, .. }
                    if callback::asks_to_paste(&event, screen.modifiers) =>
                {
                    event.text = None;
                    callback::process_keys(input, &event);
                    input.type_text(&session.panels.pasted());
                }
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

    #[cfg(target_arch = "wasm32")]
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let outcome = std::mem::replace(&mut self.outcome, Ok(Report::default()));
        if let Some(then) = self.then.take() {
            _ = super::launch(&self.session.app.title, || outcome.and_then(then));
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub fn run(session: Session) -> Result<Report> {
    let (mut state, events) = Loop::new(session)?;
    events
        .run_app(&mut state)
        .map_err(|cause| Error::Graphics(format!("the display was lost: {cause}")))?;
    state.outcome
}

#[cfg(target_arch = "wasm32")]
pub fn spawn(session: Session, then: Then) -> Result {
    let (mut state, events) = Loop::new(session)?;
    state.then = Some(then);
    winit::platform::web::EventLoopExtWebSys::spawn_app(events, state);
    Ok(())
}
