//! A running App, apart from its window: the order of a frame, and its timing.

use super::{App, Governor, Pace, Report};
use crate::assets::save_png;
use crate::frame::{Frame, Stillness};
use crate::renderer::Renderer;
use crate::scene::{Display, Runner, Scene};
use crate::tools::{draw_errors, preload};
use crate::{Error, Result};
use glam::UVec2;
use std::path::PathBuf;
use web_time::{Duration, Instant};

/// How often files are looked at.
const POLL: Duration = Duration::from_millis(100);
/// How long the reason that a dropped file was refused stays up.
const REFUSAL: Duration = Duration::from_secs(10);

pub struct Session {
    pub app: App,
    pub runner: Runner,
    pub frame: Frame,
    pub report: Report,
    /// The files that have been dropped on the window since the last frame.
    pub dropped: Vec<PathBuf>,
    refusal: Option<(String, Instant)>,
    #[cfg(feature = "panels")]
    pub panels: super::panels::Panels,
    #[cfg(feature = "pads")]
    pads: Option<super::pads::Pads>,
    #[cfg(feature = "sound")]
    speakers: Option<super::speakers::Speakers>,
    pub stillness: Stillness,
    governor: Option<Governor>,
    /// The latest display that a script has asked for.
    display: Option<Display>,
    /// Whether the quality is still to be set from the App's.
    new_quality: bool,
    /// The runner's count of scene changes when a scene was last preloaded.
    preloaded: Option<u64>,
    polled: Instant,
    updated: Instant,
    presented: Instant,
}

impl Session {
    pub fn new(mut app: App, scene: Scene) -> Result<Self> {
        #[cfg(feature = "sound")]
        let (scene, speakers) = {
            let mut scene = scene;
            let speakers = (!app.headless).then(|| super::speakers::Speakers::new(&mut scene));
            (scene, speakers)
        };
        let mut runner = Runner::new(scene)?;
        runner.keys = std::mem::take(&mut app.keys);
        if app.frames == Some(0) {
            runner.quit();
        }
        let now = Instant::now();
        Ok(Self {
            #[cfg(feature = "pads")]
            pads: (app.pace != Pace::Lockstep).then(super::pads::Pads::start),
            #[cfg(feature = "sound")]
            speakers,
            app,
            runner,
            frame: Frame::default(),
            report: Report::default(),
            dropped: Vec::new(),
            refusal: None,
            #[cfg(feature = "panels")]
            panels: Default::default(),
            stillness: Stillness::default(),
            governor: None,
            display: None,
            new_quality: true,
            preloaded: None,
            polled: now,
            updated: now,
            presented: now,
        })
    }

    pub fn begin(&mut self, renderer: &mut Renderer, size: UVec2) -> Result {
        self.frame.size = size;
        self.follow_display();
        self.prepare(renderer)?;
        self.app.hot_reload.poll(&mut self.runner, renderer);
        self.updated = Instant::now();
        self.presented = self.updated;
        Ok(())
    }

    fn follow_display(&mut self) {
        if let Some(display) = self.runner.display().filter(|&it| Some(it) != self.display) {
            self.display = Some(display);
            self.new_quality |= display.quality != self.app.quality;
            self.app.set_display(display);
        }
    }

    /// Gets the renderer ready for a new scene or a new quality. No step is owed for the time that takes.
    fn prepare(&mut self, renderer: &mut Renderer) -> Result {
        let changes = Some(self.runner.scene_changes());
        if std::mem::take(&mut self.new_quality) {
            self.frame.quality = self.app.quality.unwrap_or_else(|| renderer.suggested_quality());
            // A lockstep run is meant to repeat, so it keeps its first guess.
            self.governor = (self.app.quality.is_none() && self.app.pace != Pace::Lockstep)
                .then(Governor::default);
        } else if self.preloaded == changes {
            return Ok(());
        }
        self.preloaded = changes;
        self.governor.iter_mut().for_each(Governor::settle);
        // The last scene's assets go before this one's are made, so that memory never holds both.
        self.frame.forget_assets();
        renderer.free_unused();
        self.runner.draw(&mut self.frame)?;
        preload(&self.runner.scene, renderer, &self.frame)?;
        self.updated = Instant::now();
        Ok(())
    }

    /// Steps 1 and 2, scripts and physics, as many times as are due.
    pub fn update(&mut self) -> Result {
        #[cfg(feature = "pads")]
        self.pads.iter_mut().for_each(|pads| pads.exchange(&mut self.runner));
        let changes = self.runner.scene_changes();
        if !self.dropped.is_empty() {
            self.refusal = None;
            self.open_dropped().unwrap_or_else(|error| self.refuse(&error));
            self.updated = Instant::now();
        }
        self.advance()?;
        #[cfg(feature = "sound")]
        self.speakers.iter_mut().for_each(|speakers| speakers.follow(&mut self.runner.scene));
        self.follow_display();
        // The step that changed the scene also built it.
        if self.runner.scene_changes() != changes {
            self.updated = Instant::now();
        }
        Ok(())
    }

    fn open_dropped(&mut self) -> Result {
        let files = std::mem::take(&mut self.dropped);
        #[cfg(feature = "panels")]
        if super::panels::offer_files(&mut self.app, &mut self.runner, &files) {
            return Ok(());
        }
        self.app.on_drop.as_mut().map_or(Ok(()), |hook| hook(&mut self.runner, &files))
    }

    /// Tells the user why what they dropped was not opened.
    pub fn refuse(&mut self, error: &Error) {
        #[cfg(target_arch = "wasm32")]
        crate::browser::undo_arrival();
        let text = error.to_string().replace(char::is_control, " ");
        super::remark(&text);
        self.refusal = Some((text, Instant::now()));
    }

    /// The next renderer holds nothing of what the last was given.
    #[cfg(target_arch = "wasm32")]
    pub fn forget_renderer(&mut self) {
        self.preloaded = None;
        #[cfg(feature = "panels")]
        drop(std::mem::take(&mut self.panels));
    }

    fn advance(&mut self) -> Result {
        let before = std::mem::replace(&mut self.updated, Instant::now());
        self.runner.input.set_picture_size(self.frame.size);
        let advance = |runner: &mut Runner| match self.app.pace {
            Pace::RealTime(_) => runner.advance(self.updated - before),
            Pace::Lockstep => runner.step(),
        };
        #[cfg(feature = "inspector")]
        if let Some(inspector) = &mut self.app.inspector {
            return inspector.update(&mut self.runner, advance);
        }
        advance(&mut self.runner)
    }

    /// Whether a frame is worth drawing: not if the window is `hidden`, nor if a paused scene would look just as it does.
    pub fn wants_frame(&mut self, renderer: &mut Renderer, hidden: bool) -> Result<bool> {
        let is_settled = !self.new_quality && self.preloaded == Some(self.runner.scene_changes());
        let may_rest = is_settled && self.runner.scene.is_paused() && !self.has_panel();
        let rests = if self.app.frames.is_some() || !(hidden || may_rest) {
            self.stillness.disturb();
            false
        } else {
            self.reload(renderer);
            hidden
                || self
                    .fill_frame()
                    .map(|()| self.stillness.repeats(&self.frame, renderer.reloads))?
        };
        if rests {
            self.presented = Instant::now();
        }
        Ok(!rests)
    }

    fn has_panel(&self) -> bool {
        cfg_select! {
            feature = "panels" => self.panels.showing,
            _ => false,
        }
    }

    /// Steps 3 to 7.
    pub fn draw(&mut self, renderer: &mut Renderer) -> Result {
        self.reload(renderer);
        self.prepare(renderer)?;
        #[cfg(feature = "panels")]
        super::panels::lend_renderer(&mut self.app, &self.runner, renderer, &mut self.frame)?;
        let began = Instant::now();
        self.fill_frame()?;
        self.render(renderer, began)?;
        #[cfg(feature = "panels")]
        self.panels.draw(&mut self.app, &mut self.runner, renderer, self.frame.size)?;
        Ok(())
    }

    fn reload(&mut self, renderer: &mut Renderer) {
        if self.app.pace != Pace::Lockstep && self.polled.elapsed() >= POLL {
            self.app.hot_reload.poll(&mut self.runner, renderer);
            self.polled = Instant::now();
        }
    }

    fn fill_frame(&mut self) -> Result {
        self.runner.draw(&mut self.frame)?;
        self.refusal.take_if(|(_, since)| since.elapsed() > REFUSAL);
        let stale = self.app.hot_reload.errors();
        let errors = stale.map(|text| ("Not reloaded. The last good version is in use.", text));
        let errors = errors.chain(self.refusal.iter().map(|(text, _)| ("Not opened.", &**text)));
        draw_errors(&mut self.frame, errors, self.runner.input.density());
        Ok(())
    }

    fn render(&mut self, renderer: &mut Renderer, began: Instant) -> Result {
        // Timing each step slows a frame, so the governor sits those frames out.
        #[cfg(feature = "inspector")]
        if let Some(inspector) = self.app.inspector.as_mut().filter(|inspector| inspector.open) {
            return inspector.render(&mut self.runner.scene, renderer, &self.frame, began);
        }
        renderer.render(&self.frame)?;
        if let Some(governor) = &mut self.governor {
            self.frame.quality = governor.after_frame(self.frame.quality, || {
                renderer.finish();
                began.elapsed()
            });
        }
        Ok(())
    }

    pub fn presented(&mut self, renderer: &Renderer) -> Result {
        let before = std::mem::replace(&mut self.presented, Instant::now());
        if self.report.frames == 0 {
            self.report.first_frame = self.presented - self.app.started;
        }
        self.report.record(self.presented - before);
        (self.report.draw_calls, self.report.uploaded) =
            (renderer.draw_calls(), renderer.uploaded());
        if self.app.frames == Some(self.report.frames) {
            self.runner.quit();
        }
        self.app.after_frame.as_mut().map_or(Ok(()), |hook| hook(&mut self.runner))
    }

    pub fn end(&mut self, renderer: &mut Renderer) -> Result<Report> {
        if let Some(path) = self.app.screenshot.take() {
            // A presented picture cannot be read back, so the last one is drawn again.
            self.draw(renderer)?;
            save_png(path, &renderer.read_pixels())?;
        }
        self.runner.stop()?;
        self.report.scene = std::mem::take(&mut self.runner.scene);
        Ok(std::mem::take(&mut self.report))
    }
}

/// Scripts have their `on_destroy` even when the run ends in an error, which is then the one reported.
impl Drop for Session {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            _ = self.runner.stop();
        }
    }
}
