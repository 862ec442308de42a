//! The editor of particle effects.

mod document;
mod fields;
mod pie;
mod stage;
mod stage_view;

use super::file_chooser::{Choice, FileChooser};
use super::panel::{ACCENT, ALARM};
use super::{Panel, Unsaved};
use crate::Result;
use crate::assets::Texture;
use crate::particles::{Effect, keys};
use crate::scene::{Runner, Scene};
use document::Document;
use egui::{Button, Key, KeyboardShortcut, Modifiers, RichText, ScrollArea, Ui};
use stage::Stage;
use std::path::{Path, PathBuf};

const IN_A_PAGE: bool = cfg!(target_arch = "wasm32");
const IMAGES: &[&str] = &["png", "jpg", "jpeg", "bmp", "tga"];
const EFFECTS: &[&str] = &["toml"];
const SETTINGS_WIDTH: f32 = 340.0;
const HINT: &str = "Drag the emitter, or the pie. Wheel zooms. Drop a PNG or an effect file here.";

/// Something that the user has asked for.
#[derive(Clone)]
enum Action {
    Preset(usize),
    Open(PathBuf),
    Close,
    Back,
    ChooseEffect,
    ChooseSprite,
    Sprite(PathBuf),
    Save,
    ChooseWhereToSave,
    SaveAs(PathBuf),
    Undo,
    Redo,
}

type WithFile = fn(PathBuf) -> Action;

/// Edits an effect while it plays. Put it in `App::panel`, and run its [`scene`](Self::scene).
///
/// ```no_run
/// # use mm3d_engine::{prelude::*, tools::EffectEditor};
/// let editor = EffectEditor::new(Effect::load("smoke.toml")?);
/// let scene = editor.scene(0)?;
/// App { panel: Some(Box::new(editor)), ..App::new("Effects") }.run(scene)?;
/// # Ok::<(), Error>(())
/// ```
pub struct EffectEditor {
    /// The effects to start from, with their names.
    pub presets: Vec<(String, Effect)>,
    /// Where an effect that has no file yet is offered to be saved. It is made when it is wanted.
    pub folder: PathBuf,
    /// What it is called until it has a file.
    pub name: String,
    /// Whether a dropped file is meant for it. Others are left to `App::on_drop`, unless that could lose changes.
    pub wants: fn(&Path) -> bool,
    document: Document,
    /// Which of the later sections of keys is showing.
    tab: usize,
    chooser: Option<(FileChooser, WithFile)>,
    /// What is waiting for an answer about unsaved changes.
    waiting: Option<Action>,
    /// What is waiting for a save to succeed.
    after_saving: Option<Action>,
    /// Whether a dialog, a menu or a field had the keyboard when the last frame ended.
    busy: bool,
    /// Whether the visit ends with this frame.
    leaving: bool,
    /// The outcome of the latest action.
    news: Result<String>,
}

impl EffectEditor {
    /// An editor of `effect`, which saves to the file that it was loaded from, if any.
    pub fn new(effect: Effect) -> Self {
        Self {
            presets: Vec::new(),
            folder: PathBuf::from("."),
            name: "effect".to_owned(),
            wants: |_| true,
            document: Document::new(effect),
            tab: 1,
            chooser: None,
            waiting: None,
            after_saving: None,
            busy: false,
            leaving: false,
            news: Ok(HINT.to_owned()),
        }
    }

    /// The stage that it plays on, whose particles follow from `seed`.
    pub fn scene(&self, seed: u64) -> Result<Scene> {
        Stage::scene(self.document.effect(), seed)
    }

    /// Its stage with itself as the panel, for a script to visit. Esc and a Back button end the visit.
    pub fn into_scene(self, seed: u64) -> Result<Scene> {
        let mut scene = self.scene(seed)?;
        Stage::of(&mut scene)?.may_leave = true;
        scene.set_panel(self);
        Ok(scene)
    }

    /// The effect as it is now.
    pub fn effect(&self) -> &Effect {
        self.document.effect()
    }

    fn choose(&mut self, chooser: FileChooser, then: WithFile) {
        self.chooser = Some((chooser, then));
    }

    /// Does it, unless that would lose changes which the user has not been asked about.
    fn request(&mut self, action: Action, runner: &mut Runner) {
        if matches!(action, Action::Preset(_) | Action::Open(_) | Action::Back)
            && self.document.is_unsaved()
        {
            self.waiting = Some(action);
        } else {
            self.perform(action, runner);
        }
    }

    fn perform(&mut self, action: Action, runner: &mut Runner) {
        self.news = self.try_to(action, runner);
        if self.news.is_err() {
            self.after_saving = None;
        }
    }

    #[cfg_attr(
        target_arch = "wasm32",
        expect(unreachable_patterns, reason = "a page has its own picker")
    )]
    fn try_to(&mut self, action: Action, runner: &mut Runner) -> Result<String> {
        let path = self.document.path.clone();
        let beside = path.as_deref().and_then(Path::parent).unwrap_or(&self.folder).to_owned();
        match action {
            Action::Preset(index) => {
                let (name, effect) = self.presets[index].clone();
                // Its file may have been saved since the list was made.
                let effect =
                    effect.origin.clone().map_or(Ok(effect), |it| Effect::load(&it.path))?;
                (self.document, self.name) = (Document::new(effect), name);
                Stage::restart(&mut runner.scene)?;
            }
            Action::Open(path) => {
                self.document = Document::new(Effect::load(path)?);
                Stage::restart(&mut runner.scene)?;
            }
            Action::Close => runner.quit(),
            Action::Back => self.leaving = true,
            #[cfg(target_arch = "wasm32")]
            Action::ChooseEffect => crate::browser::pick_files(&[EFFECTS, IMAGES].concat())?,
            #[cfg(target_arch = "wasm32")]
            Action::ChooseSprite => crate::browser::pick_files(IMAGES)?,
            #[cfg(target_arch = "wasm32")]
            Action::ChooseWhereToSave => {
                let path = crate::browser::beside_arrivals(&self.title());
                return self.try_to(Action::SaveAs(path), runner);
            }
            Action::ChooseEffect => {
                self.choose(FileChooser::open("Open an effect", &beside, EFFECTS), Action::Open)
            }
            Action::ChooseSprite => {
                self.choose(FileChooser::open("Open a sprite", &beside, IMAGES), Action::Sprite)
            }
            Action::Sprite(path) => {
                let sprite = Texture::load(path)?;
                self.document.edit(Effect {
                    sprite,
                    sheet_columns: 1,
                    sheet_rows: 1,
                    ..self.effect().clone()
                })?;
            }
            Action::Save => {
                let path = path.filter(|_| !self.document.file_is_broken);
                return self.try_to(path.map_or(Action::ChooseWhereToSave, Action::SaveAs), runner);
            }
            Action::ChooseWhereToSave => {
                // If it cannot be made, the chooser starts at the nearest folder that there is.
                _ = std::fs::create_dir_all(&beside);
                self.choose(
                    FileChooser::save("Save the effect", &beside, EFFECTS, &self.title()),
                    Action::SaveAs,
                );
            }
            Action::SaveAs(path) => {
                self.document.save(&path)?;
                self.after_saving.take().map(|next| self.try_to(next, runner)).transpose()?;
                return Ok(match IN_A_PAGE {
                    true => {
                        format!("Downloaded {}", path.file_name().unwrap_or_default().display())
                    }
                    false => format!("Saved {}", path.display()),
                });
            }
            Action::Undo => self.document.undo(),
            Action::Redo => self.document.redo(),
        }
        Ok(HINT.to_owned())
    }

    fn title(&self) -> String {
        let file = self.document.path.as_deref().and_then(Path::file_name);
        file.map_or(format!("{}.toml", self.name), |name| name.to_string_lossy().into_owned())
    }

    /// Says whether the user has asked to end the visit.
    fn back_button(&self, ui: &mut Ui, runner: &mut Runner) -> bool {
        let escaped = ui.input(|input| input.key_pressed(Key::Escape));
        if escaped {
            // The stage must not act on it later, once a dialog that it closed has gone.
            runner.input.take_press(crate::input::Key::Escape);
        }
        let clicked = ui.button("Back").on_hover_text("Esc").clicked();
        ui.separator();
        clicked || escaped && !self.busy
    }

    fn toolbar(&self, ui: &mut Ui, runner: &mut Runner) -> Result<Option<Action>> {
        let (command, both) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let buttons = [
            ("Open", Action::ChooseEffect, true, (command, Key::O)),
            (if IN_A_PAGE { "Download" } else { "Save" }, Action::Save, true, (command, Key::S)),
            ("Save as", Action::ChooseWhereToSave, true, (both, Key::S)),
            ("Undo", Action::Undo, self.document.can_undo(), (command, Key::Z)),
            ("Redo", Action::Redo, self.document.can_redo(), (both, Key::Z)),
        ];
        let is_free = self.chooser.is_none() && self.waiting.is_none();
        let mut asked = ((runner.is_visiting() || IN_A_PAGE) && self.back_button(ui, runner))
            .then_some(Action::Back);
        // A shortcut also matches with Shift held, so those that have it are tried first.
        for (_, action, _, (modifiers, key)) in buttons.iter().rev().filter(|_| is_free) {
            let is_the_fields = *key == Key::Z && ui.ctx().text_edit_focused();
            if !is_the_fields && ui.input_mut(|input| input.consume_key(*modifiers, *key)) {
                // A number that is being typed is taken first.
                ui.memory_mut(|memory| memory.stop_text_input());
                asked = Some(action.clone());
            }
        }
        for (label, action, enabled, (modifiers, key)) in buttons {
            if IN_A_PAGE && matches!(action, Action::ChooseWhereToSave) {
                continue;
            }
            let shortcut = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
            if ui.add_enabled(enabled, Button::new(label)).on_hover_text(shortcut).clicked() {
                asked = Some(action);
            }
        }
        ui.menu_button("Presets", |ui| {
            let columns = |ui: &mut Ui| {
                for (index, (name, _)) in self.presets.iter().enumerate() {
                    if ui.button(name).clicked() {
                        asked = Some(Action::Preset(index));
                    }
                    if index % 3 == 2 {
                        ui.end_row();
                    }
                }
            };
            ScrollArea::vertical().show(ui, |ui| egui::Grid::new("presets").show(ui, columns));
        });
        ui.separator();
        stage_view::controls(ui, &mut runner.scene).map(|()| asked)
    }

    /// The pie and the keys. Says whether a sprite's file is wanted.
    fn settings(&mut self, ui: &mut Ui, alive: usize) -> bool {
        let mut draft = self.effect().clone();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            pie::show(ui, &mut draft);
            ui.vertical(|ui| {
                ui.add_space(26.0);
                let unsaved = if self.document.is_unsaved() { " *" } else { "" };
                ui.add(
                    egui::Label::new(
                        RichText::new(self.title() + unsaved).size(16.0).color(ACCENT),
                    )
                    .truncate(),
                );
                ui.label(RichText::new(format!("{alive} particles")).size(20.0).strong());
                ui.label(format!("in a pool of {}", draft.max_particles));
            });
        });
        let mut form = fields::Form::default();
        form.show(ui, keys::SECTIONS[0].1, &mut draft);
        ui.separator();
        ui.horizontal(|ui| {
            for (index, (title, _)) in keys::SECTIONS.iter().enumerate().skip(1) {
                ui.selectable_value(&mut self.tab, index, *title);
            }
        });
        form.show(ui, keys::SECTIONS[self.tab].1, &mut draft);
        match form.complaint {
            Some(complaint) => self.news = Err(complaint),
            None => self.edit(draft),
        }
        form.wants_sprite
    }

    fn edit(&mut self, draft: Effect) {
        if draft != *self.effect() {
            self.news = self.document.edit(draft).map(|()| HINT.to_owned());
        }
    }

    fn dialogs(&mut self, ui: &Ui, runner: &mut Runner) {
        if let Some((chooser, then)) = &mut self.chooser {
            let then = *then;
            match chooser.show(ui.ctx()) {
                Choice::NotYet => {}
                Choice::Cancelled => (self.chooser, self.after_saving) = (None, None),
                Choice::File(path) => {
                    self.chooser = None;
                    self.request(then(path), runner);
                }
            }
        }
        let Some(action) = self.waiting.take() else { return };
        match Unsaved::ask(ui.ctx(), &self.title()) {
            Some(Unsaved::Save) => {
                self.after_saving = Some(action);
                self.perform(Action::Save, runner);
            }
            Some(Unsaved::Discard) => self.perform(action, runner),
            Some(Unsaved::Cancel) => {}
            None => self.waiting = Some(action),
        }
    }
}

impl Panel for EffectEditor {
    fn show(&mut self, ui: &mut Ui, runner: &mut Runner) -> Result {
        let bar = egui::Panel::top("effect toolbar").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| self.toolbar(ui, runner)).inner
        });
        let mut actions = Vec::from_iter(bar.inner?);
        let room = ui.available_size();
        let side = match room.x < 2.0 * SETTINGS_WIDTH && room.x < room.y {
            true => egui::Panel::bottom("effect settings below").exact_size(room.y / 2.0),
            false => egui::Panel::left("effect settings").exact_size(SETTINGS_WIDTH),
        };
        side.resizable(false).show(ui, |ui| {
            let alive = runner.scene.particle_count();
            let scrolled =
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.settings(ui, alive));
            actions.extend(scrolled.inner.then_some(Action::ChooseSprite));
        });
        egui::Panel::bottom("effect news").show(ui, |ui| {
            ui.add_space(3.0);
            match &self.news {
                Ok(news) => ui.label(news),
                Err(error) => ui.colored_label(ALARM, error.to_string()),
            }
        });
        if let Some(position) = stage_view::show(ui, &mut runner.scene, self.document.effect())? {
            self.edit(Effect { position, ..self.effect().clone() });
        }

        if let Some(read) = self.document.follow_file() {
            self.news = read
                .map(|()| "Its file has changed, and was read again. Undo goes back.".to_owned());
        }
        // Dialogs come first, or the Esc that asks a question would cancel it too.
        self.dialogs(ui, runner);
        actions.into_iter().for_each(|action| self.request(action, runner));
        if std::mem::take(&mut self.leaving) {
            return runner.leave();
        }
        let asking = self.chooser.is_some() || self.waiting.is_some();
        self.busy = asking || ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        Stage::of(&mut runner.scene)?.may_leave =
            runner.is_visiting() && !self.busy && !self.document.is_unsaved();
        // A whole drag is one step to undo.
        if !ui.input(|input| input.pointer.any_down()) {
            self.document.settle();
        }
        Stage::show(&mut runner.scene, self.document.effect())
    }

    fn may_close(&mut self) -> bool {
        self.chooser = None;
        self.waiting = self.document.is_unsaved().then_some(Action::Close);
        self.waiting.is_none()
    }

    fn is_unsaved(&self) -> bool {
        self.document.is_unsaved()
    }

    /// An effect that comes with its sprite is opened, and names that itself.
    fn take_files(&mut self, files: &[PathBuf], runner: &mut Runner) -> bool {
        if !files.iter().all(|file| (self.wants)(file)) {
            self.news = match self.is_unsaved() {
                true => Err("Save or undo your changes, and then drop that again.".into()),
                false => Ok(HINT.to_owned()),
            };
            return self.is_unsaved();
        }
        let is_effect =
            |it: &&PathBuf| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let effect = files.iter().find(is_effect).cloned().map(Action::Open);
        let action = effect.or_else(|| files.last().cloned().map(Action::Sprite));
        action.map(|action| self.request(action, runner)).is_some()
    }
}
