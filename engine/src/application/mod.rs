//! The [`App`]: opens a window, wires up its callbacks, and runs a scene in it.

#[cfg(target_arch = "wasm32")]
mod browser;
mod callback;
mod governor;
mod layout;
#[cfg(feature = "pads")]
mod pads;
#[cfg(feature = "panels")]
mod panels;
mod program;
mod report;
mod session;
#[cfg(feature = "sound")]
#[cfg_attr(target_arch = "wasm32", path = "speakers/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "speakers/desktop.rs")]
mod speakers;
#[cfg_attr(target_arch = "wasm32", path = "surface/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "surface/desktop.rs")]
mod surface;
mod window;

pub use crate::input::InputHandler;
pub use governor::Governor;
pub use program::{launch, remark};
pub use report::Report;

use crate::frame::Quality;
use crate::input::KeyScript;
use crate::scene::{Display, Runner, Scene};
use crate::tools::HotReload;
use crate::{Error, Result};
use glam::UVec2;
use session::Session;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use web_time::Instant;

/// How frames and steps keep time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Steps follow the clock, and frames, drawn between steps, come at most this often a second.
    RealTime(f32),
    /// Each frame is exactly one step, with no waiting and no vsync.
    Lockstep,
}

type FrameHook = Box<dyn FnMut(&mut Runner) -> Result>;
type DropHook = Box<dyn FnMut(&mut Runner, &[PathBuf]) -> Result>;

/// The engine's entry point. While it runs, it owns the current scene, the input and the renderer.
///
/// There is one at a time: [`run`](Self::run) refuses a second.
///
/// ```no_run
/// # use mm3d_engine::prelude::*;
/// App::new("My game").run(Scene::new())?;
/// # Ok::<(), Error>(())
/// ```
pub struct App {
    /// The window's title, which the frame rate is added to.
    pub title: String,
    /// The picture's size in pixels. Without one, a window is 1280x720 at the display's scale. A canvas always follows its page.
    pub size: Option<UVec2>,
    /// Without one, it starts low for a software renderer and high for a GPU, and a [`Governor`] adjusts it in real time.
    pub quality: Option<Quality>,
    /// Whether the window covers its monitor.
    pub fullscreen: bool,
    /// Whether frames wait for the monitor, where that can be chosen. It is on unless changed.
    pub vsync: bool,
    /// 60 frames a second, in real time, unless changed.
    pub pace: Pace,
    /// Stops after this many frames.
    pub frames: Option<u64>,
    /// Saves the last frame here, as a PNG.
    pub screenshot: Option<PathBuf>,
    /// Draws offscreen with no window, in lockstep, until `frames` or a script ends the run.
    pub headless: bool,
    /// Keys that are pressed for the user.
    pub keys: KeyScript,
    /// What [`Report::first_frame`] counts from: when the App was made, unless changed.
    pub started: Instant,
    /// Is called after each frame has been presented.
    pub after_frame: Option<FrameHook>,
    /// Is given the files that the user drops on the window, unless a panel takes them. Its error is shown, and the run goes on.
    pub on_drop: Option<DropHook>,
    /// Follows changes to files. Textures, models and effects need no setting up. A lockstep run looks only once, as it starts.
    pub hot_reload: HotReload,
    /// The panel that F12 opens. `None` leaves F12 to the scene.
    #[cfg(feature = "inspector")]
    pub inspector: Option<crate::tools::Inspector>,
    /// A tool of your own, which is always shown.
    #[cfg(feature = "panels")]
    pub panel: Option<Box<dyn crate::tools::Panel>>,
}

impl App {
    /// An App with this title, and the defaults for all else.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: None,
            quality: None,
            fullscreen: false,
            vsync: true,
            pace: Pace::RealTime(60.0),
            frames: None,
            screenshot: None,
            headless: false,
            keys: KeyScript::default(),
            started: Instant::now(),
            after_frame: None,
            on_drop: None,
            hot_reload: HotReload::default(),
            #[cfg(feature = "inspector")]
            inspector: Some(Default::default()),
            #[cfg(feature = "panels")]
            panel: None,
        }
    }

    /// Sets `fullscreen`, `vsync` and `quality`. While it runs, a script does that with `Request::Display`.
    pub fn set_display(&mut self, Display { fullscreen, vsync, quality }: Display) {
        (self.fullscreen, self.vsync, self.quality) = (fullscreen, vsync, quality);
    }

    /// Runs `scene` until the window is closed, a script quits or fails, or `frames` have been drawn.
    ///
    /// In a browser it never returns: the run goes on in the page. See [`run_then`](Self::run_then).
    pub fn run(self, scene: Scene) -> Result<Report> {
        cfg_select! {
            target_arch = "wasm32" => {
                self.run_then(scene, |_| {
                    crate::browser::finish("");
                    Ok(())
                })?;
                // The page's loader knows this from a failure.
                wasm_bindgen::throw_val("running".into())
            }
            _ => {
                let _only_one = Singleton::claim()?;
                crate::tools::paint_ahead(&scene);
                match self.headless {
                    true => self.run_offscreen(scene),
                    false => window::run(Session::new(self, scene)?),
                }
            }
        }
    }

    /// Runs `scene`, and calls `then` with the outcome. In a browser it returns at once, and `then` is called later.
    pub fn run_then(self, scene: Scene, then: impl FnOnce(Report) -> Result + 'static) -> Result {
        cfg_select! {
            target_arch = "wasm32" => {
                // A page has one event loop in its life.
                std::mem::forget(Singleton::claim()?);
                crate::browser::report_panics();
                window::spawn(Session::new(self, scene)?, Box::new(then))
            }
            _ => then(self.run(scene)?),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn run_offscreen(mut self, scene: Scene) -> Result<Report> {
        use crate::input::DEFAULT_SIZE;
        use crate::tools::{Dialect, Offscreen};
        self.pace = Pace::Lockstep;
        let mut offscreen =
            Offscreen::with_dialect(self.size.unwrap_or(DEFAULT_SIZE), Dialect::Desktop)?;
        let mut session = Session::new(self, scene)?;
        offscreen.with_renderer(|renderer, frame| {
            session.begin(renderer, frame.size)?;
            while !session.runner.is_quitting() {
                session.update()?;
                session.draw(renderer)?;
                renderer.finish();
                session.presented(renderer)?;
            }
            session.end(renderer)
        })
    }
}

static RUNNING: AtomicBool = AtomicBool::new(false);

struct Singleton;

impl Singleton {
    fn claim() -> Result<Self> {
        if RUNNING.swap(true, Ordering::SeqCst) { Err(Error::SecondApp) } else { Ok(Self) }
    }
}

impl Drop for Singleton {
    fn drop(&mut self) {
        RUNNING.store(false, Ordering::SeqCst);
    }
}
