//! The page's canvas, and its WebGL2 context.

use crate::Result;
use crate::application::App;
use crate::browser::{self, State, listen};
use crate::renderer::Renderer;
use glam::{UVec2, dvec2, uvec2};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{
    Event, HtmlCanvasElement, KeyboardEvent, WebGl2RenderingContext, WebGlContextAttributes,
    WebGlPowerPreference,
};
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

const LOST: &str = "The browser has taken the graphics away. Nothing is lost: \
    everything is paused until they come back.";

/// What the handlers of the page's events must know at once.
#[derive(Default)]
pub struct Flags {
    /// Whether the context has been lost since the renderer was made.
    pub lost: Cell<bool>,
    /// Whether a tool is showing, which has a use for some shortcuts.
    pub has_panel: Cell<bool>,
    pub is_unsaved: Cell<bool>,
    /// Whether the next gesture should fill the screen, which only a gesture may.
    wants_fullscreen: Cell<bool>,
}

pub struct Surface {
    pub window: Window,
    pub flags: Rc<Flags>,
    canvas: HtmlCanvasElement,
    gl: WebGl2RenderingContext,
    fullscreen: bool,
    state: Option<State>,
}

impl Surface {
    pub fn open(events: &ActiveEventLoop, app: &App) -> Result<(Self, Renderer)> {
        let canvas = browser::document().query_selector("canvas")?;
        let canvas: HtmlCanvasElement = canvas.ok_or("the page has no canvas")?.unchecked_into();
        let wanted = WebGlContextAttributes::new();
        wanted.set_alpha(false);
        wanted.set_stencil(true);
        // Multisampling is the renderer's choice.
        wanted.set_antialias(false);
        wanted.set_power_preference(WebGlPowerPreference::HighPerformance);
        let gl = canvas.get_context_with_context_options("webgl2", &wanted).ok().flatten();
        let gl = gl.ok_or("The browser has refused this page a WebGL2 context.")?.unchecked_into();

        // Winit would keep every key from the browser, even those that reload and close the page.
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_canvas(Some(canvas.clone()))
            .with_prevent_default(false);
        let window = events.create_window(attributes).map_err(|cause| cause.to_string())?;
        let flags = Rc::<Flags>::default();
        flags.wants_fullscreen.set(app.fullscreen);
        let surface = Self { window, flags, canvas, gl, fullscreen: app.fullscreen, state: None };
        surface.take_over_the_page()?;
        surface.resize(surface.size());
        let renderer = surface.renderer()?;
        Ok((surface, renderer))
    }

    fn take_over_the_page(&self) -> Result {
        let (canvas, page) = (&self.canvas, browser::window());
        let flags = self.flags.clone();
        listen(canvas, "webglcontextlost", move |event: Event| {
            // This asks for it back.
            event.prevent_default();
            flags.lost.set(true);
        })?;
        let flags = self.flags.clone();
        listen(canvas, "keydown", move |event: KeyboardEvent| {
            if is_ours(&event, flags.has_panel.get()) {
                event.prevent_default();
            }
        })?;
        for unwanted in ["contextmenu", "wheel"] {
            listen(canvas, unwanted, |event: Event| event.prevent_default())?;
        }
        for gesture in ["keyup", "pointerup"] {
            let flags = self.flags.clone();
            listen(canvas, gesture, move |_: Event| {
                if flags.wants_fullscreen.take() {
                    set_fullscreen(true);
                }
            })?;
        }
        let flags = self.flags.clone();
        listen(&page, "beforeunload", move |event: Event| {
            if flags.is_unsaved.get() {
                event.prevent_default();
            }
        })?;
        canvas.focus()?;
        browser::accept_drops()
    }

    /// A new one, which holds nothing yet.
    pub fn renderer(&self) -> Result<Renderer> {
        Renderer::on_webgl(self.gl.clone())
    }

    /// In the device's own pixels.
    pub fn size(&self) -> UVec2 {
        let points = dvec2(self.canvas.client_width().into(), self.canvas.client_height().into());
        let (scale, exact) = (self.window.scale_factor(), self.window.inner_size());
        let (rough, exact) = (points * scale, uvec2(exact.width, exact.height));
        // The exact size comes a frame late, and takes no account of a density that is only emulated.
        if exact.as_dvec2().abs_diff_eq(rough, scale) { exact } else { rough.round().as_uvec2() }
    }

    pub fn resize(&self, size: UVec2) {
        if uvec2(self.canvas.width(), self.canvas.height()) != size {
            self.canvas.set_width(size.x);
            self.canvas.set_height(size.y);
        }
    }

    /// Fills the screen or stops, if the App's wish has changed. A browser always has vsync.
    pub fn follow(&mut self, app: &App) {
        if std::mem::replace(&mut self.fullscreen, app.fullscreen) != app.fullscreen {
            self.flags.wants_fullscreen.set(false);
            set_fullscreen(app.fullscreen);
        }
    }

    /// Whether there is no context just now. If so, the page says that.
    pub fn is_lost(&mut self) -> bool {
        let lost = self.gl.is_context_lost();
        if lost {
            self.flags.lost.set(true);
            self.show(State::Waiting, LOST);
        }
        lost
    }

    /// The browser shows the canvas by itself, once the frame's handler has returned.
    pub fn present(&mut self) -> Result {
        self.show(State::Running, "");
        Ok(())
    }

    fn show(&mut self, state: State, message: &str) {
        if self.state.replace(state) != Some(state) {
            browser::show(state, message);
        }
    }
}

/// Once the run is over, the user has been asked about any work.
impl Drop for Surface {
    fn drop(&mut self) {
        self.flags.is_unsaved.set(false);
    }
}

/// Whether the browser should do nothing of its own with a key, such as scroll.
fn is_ours(event: &KeyboardEvent, has_panel: bool) -> bool {
    match event.key().to_lowercase().as_str() {
        key if event.ctrl_key() || event.meta_key() => has_panel && ["o", "s", "z"].contains(&key),
        "f5" | "f11" => false,
        _ => !event.alt_key(),
    }
}

/// It is the whole page that fills the screen, so that its messages still show. Some phones cannot.
fn set_fullscreen(on: bool) {
    let document = browser::document();
    match document.document_element().filter(|_| document.fullscreen_enabled()) {
        Some(page) if on => _ = page.request_fullscreen(),
        Some(_) if document.fullscreen_element().is_some() => document.exit_fullscreen(),
        _ => {}
    }
}
