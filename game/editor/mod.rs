//! The track editor. `docs/editor.md` describes it.
//!
//! The track's file is the only state. Every change is made to its text and read again as the game would read it, so
//! what shows is what will be raced, and undoing is going back to an earlier text.

mod actions;
mod canvas;
mod document;
mod draft;
mod drive;
mod examiner;
mod forms;
mod handles;
mod history;
mod overlay;
mod palette;
mod panels;
mod parts;
mod recovery;
mod roadworks;
mod sketch;
mod stage;
mod thumbnails;
mod viewpoint;

pub use document::Document;
pub use sketch::random_track;

use crate::formats::{Catalogue, Kind};
use crate::rules::{Setting, Track};
use crate::scenes::Verdict;
use crate::scripts::GameEffects;
use crate::settings::Settings;
use actions::{Action, Question};
use canvas::{Canvas, Tool};
use examiner::Examiner;
use mm3d_engine::assets::disk;
use mm3d_engine::egui::{self, Modifiers, Pos2, Ui};
use mm3d_engine::prelude::*;
use mm3d_engine::tools::{Panel, Photographer};
use recovery::Recovery;
use stage::Stage;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const IN_A_PAGE: bool = cfg!(target_arch = "wasm32");
/// A seed is short enough to tell to a friend. This is a prime, because a browser's clock gives round numbers.
const SEEDS: u64 = 99_991;

/// What the editor needs of the game.
pub struct Workshop {
    pub catalogue: Catalogue,
    pub effects: GameEffects,
    pub settings: Settings,
    /// The folder in which unsaved work is kept, if there is one.
    pub saves: Option<PathBuf>,
}

pub struct TrackEditor {
    workshop: Workshop,
    document: Document,
    canvas: Canvas,
    stage: Stage,
    examiner: Examiner,
    thumbnails: thumbnails::Thumbnails,
    recovery: Option<Recovery>,
    /// Of the latest random track.
    seed: u32,
    shows_line: bool,
    typed_name: String,
    question: Option<Question>,
    /// What is waiting for a save to succeed.
    after_saving: Option<Action>,
    /// The outcome of the latest action.
    news: Result<Option<String>>,
    /// Whether a dialog, a menu or a field had the keyboard when the last frame ended.
    busy: bool,
    /// A drive that starts when this frame ends, and whether the editor ends then.
    next: Option<Scene>,
    leaving: bool,
    /// Whether the user has tried to close the window.
    closing: Arc<AtomicBool>,
}

impl TrackEditor {
    /// With a track open, by its name, its path or a link. A `.toml` file that is not there yet is a new track.
    pub fn new(workshop: Workshop, track: Option<&Path>, seed: u64) -> Result<Self> {
        let (seed, catalogue) = (seed % SEEDS, &workshop.catalogue);
        let is_new = |path: &Path| {
            let file = catalogue
                .track_file(path)
                .filter(|file| !disk::exists(file) && file.with_file_name(".").is_dir());
            file.is_some() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
        };
        let (document, tool) = match track {
            Some(wanted) if !is_new(wanted) => (Document::open(catalogue, wanted)?, Tool::Select),
            path => (
                Document::new(
                    &random_track(Setting::Breakfast.name(), seed)?,
                    path.map(Path::to_owned),
                )?,
                Tool::DrawRoad,
            ),
        };
        let recovery = workshop.saves.as_deref().map(Recovery::new);
        let is_open_to_any = track.is_none() || document.path.is_some();
        let left = recovery
            .as_ref()
            .filter(|_| is_open_to_any)
            .and_then(|it| it.find(document.path.as_deref()));
        let mut canvas = Canvas::default();
        canvas.tool = tool;
        Ok(Self {
            question: left.map(|(file, copy)| Question::Recover(file, copy)),
            workshop,
            document,
            canvas,
            stage: Stage::default(),
            examiner: Examiner::default(),
            thumbnails: Default::default(),
            recovery,
            seed: seed as u32,
            shows_line: true,
            typed_name: String::new(),
            after_saving: None,
            news: Ok(None),
            busy: false,
            next: None,
            leaving: false,
            closing: Arc::default(),
        })
    }

    /// The scene that it must be shown over.
    pub fn scene(&mut self) -> Result<Scene> {
        let mut scene = Stage::scene()?;
        self.stage.follow(&mut scene, &self.document, false, 0.0)?;
        self.canvas.viewpoint.fit(self.document.track.table);
        Stage::aim(&mut scene, &self.canvas.viewpoint, self.canvas.viewpoint.rect).map(|()| scene)
    }

    /// That scene, with itself as the panel.
    pub fn into_scene(mut self) -> Result<Scene> {
        let mut scene = self.scene()?;
        scene.set_panel(self);
        Ok(scene)
    }

    pub fn track(&self) -> &Track {
        &self.document.track
    }

    /// The track's file, as it would be saved.
    pub fn text(&self) -> &str {
        self.document.text()
    }

    /// What the AI makes of the track as it is now, once it has driven it.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.examiner.verdict()?.as_ref().ok()
    }

    /// Where a point of the world shows in the window.
    pub fn spot_of(&self, point: Vec3) -> Pos2 {
        self.canvas.viewpoint.sight().spot(point)
    }

    fn note(&mut self, outcome: Option<Result>) {
        outcome.into_iter().for_each(|outcome| self.news = outcome.map(|()| None));
    }

    /// Esc takes one step back: from a tool, from what is chosen, and then from the editor.
    fn take_keys(&mut self, ui: &Ui, runner: &mut Runner, may_leave: bool) -> Option<Action> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let wants_to_drive = Stage::wants_to_drive(&mut runner.scene);
        if self.busy || self.is_asking() || self.canvas.gesture.is_some() {
            return None;
        }
        let outcome = self.canvas.take_keys(ui, &mut self.document);
        self.note(outcome);
        if pressed(egui::Key::T) || wants_to_drive {
            return Some(Action::Drive(Some(self.canvas.cursor)));
        }
        if !pressed(egui::Key::Escape) {
            return None;
        }
        self.news = Ok(None);
        let is_idle = std::mem::take(&mut self.canvas.tool) == Tool::Select
            && std::mem::take(&mut self.canvas.selection).is_empty();
        (is_idle && may_leave).then_some(Action::Back)
    }
}

impl Panel for TrackEditor {
    fn show(&mut self, ui: &mut Ui, runner: &mut Runner) -> Result {
        // Egui may lay a frame out again after a drive has begun.
        if !Stage::is_current(&runner.scene) {
            return Ok(());
        }
        let may_leave = runner.is_visiting() || IN_A_PAGE;
        self.canvas.follow(&self.document);
        let mut actions = self.bars(ui, may_leave);
        self.canvas.follow(&self.document);
        let escaped =
            |_: &mut _| ui.input_mut(|input| input.consume_key(Modifiers::NONE, egui::Key::Escape));
        if self.canvas.gesture.take_if(escaped).is_some() {
            self.news = self.document.abandon().map(|()| None);
            self.canvas.selection.clear();
            self.canvas.follow(&self.document);
        }
        let outcome = self.canvas.show(ui, &mut self.document);
        self.note(outcome);
        self.canvas.follow(&self.document);
        self.selection(ui);
        actions.extend(self.take_keys(ui, runner, may_leave));
        actions.extend(self.closing.swap(false, Ordering::Relaxed).then_some(Action::Close));
        if let Some(read) = self.document.follow_file(&self.workshop.catalogue) {
            self.news = read.map(|()| {
                Some("Its file has changed, and was read again. Undo goes back.".to_owned())
            });
        }
        // Questions come first, or the Esc that asks one would cancel it too.
        self.ask(ui, runner);
        actions.into_iter().for_each(|action| self.request(action, runner));
        self.busy =
            self.is_asking() || ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());

        // A whole drag is one step to undo, and so is a whole name.
        let (is_held, now) = ui.input(|input| (input.pointer.any_down(), input.time));
        if !is_held && !ui.ctx().text_edit_focused() {
            self.document.settle();
        }
        if let Some(Err(fault)) =
            self.recovery.as_mut().filter(|_| !is_held).map(|it| it.keep(&self.document))
        {
            self.news = Err(fault);
        }
        if std::mem::take(&mut self.leaving) {
            self.recovery.iter_mut().for_each(Recovery::discard);
            return runner.leave();
        }
        self.canvas.follow(&self.document);
        self.examiner.follow(&self.document, &self.workshop.effects, now, is_held);
        overlay::paint(
            ui,
            &self.canvas,
            &self.document.track,
            self.verdict().filter(|_| self.shows_line),
        );
        self.stage.follow(
            &mut runner.scene,
            &self.document,
            is_held,
            self.canvas.viewpoint.sight().zoom,
        )?;
        Stage::aim(&mut runner.scene, &self.canvas.viewpoint, ui.ctx().viewport_rect())?;
        self.next.take().map_or(Ok(()), |drive| {
            // The key that asked for it must not also end it.
            runner.hold();
            runner.visit(drive)
        })
    }

    fn may_close(&mut self) -> bool {
        self.closing.store(self.document.is_unsaved(), Ordering::Relaxed);
        !self.document.is_unsaved()
    }

    fn is_unsaved(&self) -> bool {
        self.document.is_unsaved()
    }

    /// A track is opened, and a model is added to this one.
    fn take_files(&mut self, files: &[PathBuf], runner: &mut Runner) -> bool {
        let action = |file: &PathBuf| match Kind::of(file) {
            Ok(Kind::Track) => Some(Action::Open(file.clone())),
            Ok(Kind::Model) => Some(Action::AddModel(file.clone())),
            _ => None,
        };
        match files.iter().find_map(action) {
            Some(action) => self.request(action, runner),
            None => {
                self.news =
                    Err("The editor opens a track (.toml), and adds a model (.glb, .gltf, .obj)."
                        .into())
            }
        }
        true
    }

    fn take_pictures(&mut self, photographer: &mut Photographer) -> Result {
        self.thumbnails.draw(&self.document.track, photographer)
    }
}
