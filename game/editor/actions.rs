//! What the toolbar does: opening, saving and sharing, and the questions that those ask.

use super::canvas::Tool;
use super::document::Document;
use super::drive::{self, Deputy};
use super::history::Way;
use super::recovery::Copy;
use super::{IN_A_PAGE, TrackEditor, forms, palette, sketch};
use crate::formats::{embedded, link};
use crate::rules::Setting;
use crate::saves::{file_stem, unused};
use mm3d_engine::assets::disk;
use mm3d_engine::egui::{self, Ui};
use mm3d_engine::prelude::*;
use mm3d_engine::tools::{ALARM, Choice, FileChooser, Unsaved};
use std::path::{Path, PathBuf};
use toml_edit::InlineTable;

const TRACKS: &[&str] = &["toml"];
const MODELS: &[&str] = &["glb", "gltf", "obj"];
/// Where `cargo xtask serve` puts the game.
const OWN_SITE: &str = "http://127.0.0.1:8000/";

/// Something that the user has asked for.
#[derive(Clone)]
pub enum Action {
    New,
    ChooseTrack,
    Open(PathBuf),
    Save,
    ChooseWhereToSave,
    SaveAs(PathBuf),
    Link,
    ChooseModel,
    AddModel(PathBuf),
    Random(u32),
    Go(Way),
    /// From a place, or else in a whole race.
    Drive(Option<Vec2>),
    Back,
    Close,
}

pub enum Question {
    File(FileChooser, fn(PathBuf) -> Action),
    /// What is waiting for an answer about unsaved changes.
    Unsaved(Action),
    /// With the address of the site.
    Link(String),
    /// Work that an editor left, with its file.
    Recover(PathBuf, Copy),
}

impl TrackEditor {
    /// Does it, unless that would lose changes which the user has not been asked about.
    pub(super) fn request(&mut self, action: Action, runner: &mut Runner) {
        match action {
            Action::New | Action::Open(_) | Action::Back | Action::Close
                if self.document.is_unsaved() =>
            {
                self.question = Some(Question::Unsaved(action));
            }
            _ => self.perform(action, runner),
        }
    }

    fn perform(&mut self, action: Action, runner: &mut Runner) {
        self.news = self.try_to(action, runner);
        if self.news.is_err() {
            self.after_saving = None;
        }
    }

    fn begin(&mut self, document: Document, tool: Tool) {
        (self.document, self.canvas.tool) = (document, tool);
        self.canvas.selection.clear();
        self.canvas.fit();
    }

    /// The folder of its file, or else of the player's tracks.
    fn folder(&self) -> PathBuf {
        let beside = self.document.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        beside.or_else(|| self.workshop.catalogue.tracks_dir()).unwrap_or_else(|| ".".into())
    }

    /// Opens a dialog of files, or a browser's picker, whose files arrive as dropped ones do.
    fn choose(
        &mut self,
        title: &'static str,
        endings: &'static [&'static str],
        then: fn(PathBuf) -> Action,
    ) -> Result {
        #[cfg(target_arch = "wasm32")]
        if IN_A_PAGE {
            // A model's textures and buffers must be picked with it.
            return mm3d_engine::browser::pick_files(if endings == TRACKS { TRACKS } else { &[] });
        }
        self.question =
            Some(Question::File(FileChooser::open(title, &self.folder(), endings), then));
        Ok(())
    }

    /// Gives any news of it.
    fn try_to(&mut self, action: Action, runner: &mut Runner) -> Result<Option<String>> {
        let stem = file_stem(&self.document.track.name).to_lowercase();
        match action {
            Action::New => {
                self.seed = self.seed.wrapping_add(1);
                let setting = self.document.track.setting.name();
                self.begin(
                    Document::new(&sketch::random_track(setting, self.seed.into())?, None)?,
                    Tool::DrawRoad,
                );
            }
            Action::ChooseTrack => self.choose("Open a track", TRACKS, Action::Open)?,
            Action::ChooseModel => self.choose("Add a model", MODELS, Action::AddModel)?,
            Action::Open(wanted) => {
                self.begin(Document::open(&self.workshop.catalogue, &wanted)?, Tool::Select)
            }
            Action::Save => {
                let folder = self.folder();
                let path = self
                    .document
                    .path
                    .clone()
                    .filter(|_| !self.document.file_is_broken(&self.workshop.catalogue));
                // A number keeps it from being a name that the game or the system has a use for.
                let path = path
                    .unwrap_or_else(|| unused(|count| folder.join(format!("{stem}-{count}.toml"))));
                _ = disk::make_folder(&folder);
                return self.try_to(Action::SaveAs(path), runner);
            }
            Action::ChooseWhereToSave => {
                let name = self.document.path.as_deref().and_then(Path::file_name);
                let name =
                    name.map_or(format!("{stem}.toml"), |name| name.to_string_lossy().into_owned());
                #[cfg(target_arch = "wasm32")]
                if IN_A_PAGE {
                    mm3d_engine::browser::download(Path::new(&name), &self.document.bytes())?;
                    return Ok(Some(format!("Downloaded {name}")));
                }
                _ = disk::make_folder(&self.folder());
                let chooser = FileChooser::save("Save the track", &self.folder(), TRACKS, &name);
                self.question = Some(Question::File(chooser, Action::SaveAs));
            }
            Action::SaveAs(path) => {
                self.document.save(&path)?;
                self.recovery.iter_mut().for_each(|recovery| recovery.discard());
                self.after_saving.take().map(|next| self.try_to(next, runner)).transpose()?;
                let folders = [path.parent(), self.workshop.catalogue.tracks_dir().as_deref()]
                    .map(|it| disk::canonical(it?).ok());
                return Ok(Some(match folders[0].is_some() && folders[0] == folders[1] {
                    true if IN_A_PAGE => {
                        "Saved in this browser. It is in the menus, in every mode.".to_owned()
                    }
                    true => format!("It is in the menus, in every mode. Saved {}", path.display()),
                    false => format!("Saved {}", path.display()),
                }));
            }
            Action::Link => {
                let site = cfg_select! {
                    target_arch = "wasm32" => mm3d_engine::browser::whole_address(),
                    _ => String::new(),
                };
                let site = site
                    .split(['?', '#'])
                    .next()
                    .filter(|site| !site.is_empty())
                    .unwrap_or(OWN_SITE);
                self.question = Some(Question::Link(site.to_owned()));
            }
            Action::AddModel(path) => return self.add_model(&path),
            Action::Random(seed) => {
                self.document.edit(|draft, _| draft.lay_random_road(seed.into()))?;
                (self.seed, self.canvas.tool, self.canvas.selection) =
                    (seed, Tool::Select, Vec::new());
                self.canvas.fit();
            }
            Action::Go(way) => self.document.go(way)?,
            Action::Drive(from) => {
                let deputy =
                    Deputy { unsaved: self.document.is_unsaved(), closing: self.closing.clone() };
                self.next = Some(drive::scene(&self.workshop, &self.document.track, from, deputy)?);
            }
            Action::Back => self.leaving = true,
            Action::Close => {
                self.recovery.take().iter_mut().for_each(|recovery| recovery.discard());
                runner.quit();
            }
        }
        Ok(None)
    }

    fn add_model(&mut self, path: &Path) -> Result<Option<String>> {
        let (data, warnings) = embedded(path)?;
        let stem =
            file_stem(&path.file_stem().unwrap_or_default().to_string_lossy()).to_lowercase();
        let is_free = |name: &String| {
            let own = self.document.track.models.iter().map(|(name, _)| name.as_str());
            own.chain(crate::rules::PropKind::NAMES.iter().map(|(name, _)| *name))
                .all(|taken| taken != name)
        };
        let name = [stem.clone()]
            .into_iter()
            .chain((2..).map(|count| format!("{stem}-{count}")))
            .find(is_free)
            .unwrap_or(stem);
        let added = self.document.edit(|draft, _| {
            draft.append("model", InlineTable::from_iter([("name", &name), ("data", &data)]));
            Ok(())
        });
        added.map_err(|cause| Error::file(path, cause))?;
        self.canvas.tool = Tool::Place(palette::prop(&name));
        let missing: String = warnings.iter().map(|warning| format!(" But {warning}.")).collect();
        Ok(Some(format!(
            "{name} is now inside the track. Click the table to put one there.{missing}"
        )))
    }

    pub(super) fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Shows the question that is waiting, if one is, and acts on its answer.
    pub(super) fn ask(&mut self, ui: &Ui, runner: &mut Runner) {
        match self.question.take() {
            None => {}
            Some(Question::File(mut chooser, then)) => match chooser.show(ui.ctx()) {
                Choice::NotYet => self.question = Some(Question::File(chooser, then)),
                Choice::Cancelled => {}
                Choice::File(path) => self.request(then(path), runner),
            },
            Some(Question::Unsaved(action)) => {
                match Unsaved::ask(ui.ctx(), &self.document.track.name) {
                    None => self.question = Some(Question::Unsaved(action)),
                    Some(Unsaved::Cancel) => {}
                    Some(Unsaved::Discard) => self.perform(action, runner),
                    Some(Unsaved::Save) => {
                        self.after_saving = Some(action);
                        self.perform(Action::Save, runner);
                    }
                }
            }
            Some(Question::Link(site)) => self.ask_for_the_site(ui, site),
            Some(Question::Recover(file, copy)) => self.offer(ui, file, copy),
        }
    }

    fn ask_for_the_site(&mut self, ui: &Ui, mut site: String) {
        let modal = egui::Modal::new(egui::Id::unique("link")).show(ui.ctx(), |ui| {
            forms::heading(ui, "A link that holds the whole track");
            ui.label("The address of a site that has the game:");
            ui.text_edit_singleline(&mut site);
            if site.starts_with(OWN_SITE) {
                ui.colored_label(ALARM, "That site is on this machine only.");
            }
            ui.horizontal(|ui| ["Copy the link", "Cancel"].map(|label| ui.button(label).clicked()))
                .inner
        });
        match modal.inner {
            [true, _] => {
                self.news = link::to(&site, self.document.text()).map(|link| {
                    let news = format!("Copied a link of {} characters.", link.len());
                    ui.ctx().copy_text(link);
                    Some(news)
                });
            }
            [_, cancelled] => {
                self.question =
                    (!cancelled && !modal.should_close()).then_some(Question::Link(site))
            }
        }
    }

    fn offer(&mut self, ui: &Ui, file: PathBuf, copy: Copy) {
        let modal = egui::Modal::new(egui::Id::unique("recover")).show(ui.ctx(), |ui| {
            ui.label(format!("{} has changes that were never saved.", copy.name));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                ["Recover them", "Discard them", "Later"].map(|label| ui.button(label).clicked())
            })
            .inner
        });
        match modal.inner {
            [true, ..] => {
                self.news = self.recover(&copy).map(|()| disk::remove(&file).ok().and(None))
            }
            [_, true, _] => _ = disk::remove(&file),
            [.., later] => {
                self.question =
                    (!later && !modal.should_close()).then_some(Question::Recover(file, copy))
            }
        }
    }

    /// As a change to its file, if that is still a track, so that undoing shows what was saved.
    fn recover(&mut self, copy: &Copy) -> Result {
        let saved =
            copy.of.as_ref().and_then(|path| Document::open(&self.workshop.catalogue, path).ok());
        let blank = || Document::new(&sketch::random_track(Setting::Breakfast.name(), 0)?, None);
        let mut document = saved.map_or_else(blank, Ok)?;
        document.replace(&copy.text)?;
        self.begin(document, Tool::Select);
        self.recovery.iter_mut().try_for_each(|recovery| recovery.keep(&self.document))
    }
}
