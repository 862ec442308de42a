//! Picking a file to open or to save, within the window.

use super::panel::{ACCENT, ALARM};
use egui::text::{CCursor, CCursorRange};
use egui::{Button, Key, RichText, ScrollArea, TextEdit, Ui};
use std::path::{Path, PathBuf};

/// What has come of a [`FileChooser`].
pub enum Choice {
    /// It is still open.
    NotYet,
    /// The user wants no file.
    Cancelled,
    /// This one.
    File(PathBuf),
}

/// A dialog of the files in a folder. It is for desktops: a browser has its own picker.
pub struct FileChooser {
    title: &'static str,
    /// The endings of the files that it lists. A name to save under is given the first.
    endings: &'static [&'static str],
    saving: bool,
    folder: PathBuf,
    /// Whether each is a file, and its name: so folders sort first.
    entries: Vec<(bool, PathBuf)>,
    typed: String,
    /// A file that is there already, which has been asked for once.
    to_replace: Option<PathBuf>,
    trouble: Option<String>,
    is_new: bool,
}

impl FileChooser {
    /// One for a file to open, which starts in `folder` and lists the files that have these `endings`.
    pub fn open(title: &'static str, folder: &Path, endings: &'static [&'static str]) -> Self {
        let mut chooser = Self {
            title,
            endings,
            saving: false,
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: String::new(),
            to_replace: None,
            trouble: None,
            is_new: true,
        };
        chooser.enter(folder.ancestors().find(|it| it.is_dir()).unwrap_or(Path::new(".")));
        chooser
    }

    /// One for a file to write, which offers `name`, and asks before it gives a file that is there.
    pub fn save(
        title: &'static str,
        folder: &Path,
        endings: &'static [&'static str],
        name: &str,
    ) -> Self {
        Self { saving: true, typed: name.to_owned(), ..Self::open(title, folder, endings) }
    }

    fn suits(&self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|found| self.endings.iter().any(|it| found.eq_ignore_ascii_case(it)))
    }

    fn enter(&mut self, folder: &Path) {
        let listed = folder.canonicalize().and_then(|folder| Ok((folder.read_dir()?, folder)));
        self.trouble = listed.as_ref().err().map(|cause| format!("{}: {cause}", folder.display()));
        let Ok((entries, folder)) = listed else { return };
        let entries = entries
            .flatten()
            .map(|entry| (!entry.path().is_dir(), PathBuf::from(entry.file_name())));
        let shown = |(is_file, name): &(bool, PathBuf)| {
            !name.to_string_lossy().starts_with('.') && (!is_file || self.suits(name))
        };
        self.entries = entries.filter(shown).collect();
        self.entries.sort_by_cached_key(|(is_file, name)| {
            (*is_file, name.to_string_lossy().to_lowercase())
        });
        self.folder = folder;
    }

    /// Call it in each frame, until there is a choice.
    pub fn show(&mut self, context: &egui::Context) -> Choice {
        let modal = egui::Modal::new(egui::Id::unique("file chooser"))
            .show(context, |ui| self.contents(ui));
        if modal.should_close() { Choice::Cancelled } else { modal.inner }
    }

    fn contents(&mut self, ui: &mut Ui) -> Choice {
        ui.set_width((ui.ctx().viewport_rect().width() - 60.0).clamp(100.0, 520.0));
        ui.label(RichText::new(self.title).size(16.0).color(ACCENT));
        let mut asked = None;
        ui.horizontal(|ui| {
            asked = ui.button("Up").clicked().then(|| self.folder.join(".."));
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        ui.separator();
        let height = (ui.ctx().viewport_rect().height() - 200.0).clamp(40.0, 280.0);
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        list.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
            for (is_file, name) in &self.entries[rows] {
                let label = format!("{}{}", name.display(), if *is_file { "" } else { "/" });
                let row = ui.add(Button::selectable(label == self.typed, &label).truncate());
                if row.clicked() && *is_file && self.saving {
                    self.typed = label;
                } else if row.clicked() {
                    asked = Some(self.folder.join(name));
                }
            }
        });
        ui.separator();
        let field = TextEdit::singleline(&mut self.typed).hint_text("A name, or a whole path");
        let field = ui.add(field.desired_width(f32::INFINITY));
        if field.changed() {
            (self.to_replace, self.trouble) = (None, None);
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.is_new) || entered {
            field.request_focus();
            // Typing replaces the name that is offered.
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(self.typed.chars().count()),
            )));
            state.store(ui.ctx(), field.id);
        }
        self.trouble.iter().for_each(|trouble| _ = ui.colored_label(ALARM, trouble));
        let verb = match (self.saving, &self.to_replace) {
            (true, Some(_)) => "Replace it",
            (true, None) => "Save here",
            (false, _) => "Open it",
        };
        let [agreed, cancelled] =
            ui.horizontal(|ui| [verb, "Cancel"].map(|it| ui.button(it).clicked())).inner;
        if (agreed || entered) && !self.typed.trim().is_empty() {
            let path = self.folder.join(self.typed.trim());
            self.typed.retain(|_| !path.is_dir());
            asked = Some(path);
        }
        match asked {
            _ if cancelled => Choice::Cancelled,
            Some(path) => self.take(path),
            None => Choice::NotYet,
        }
    }

    fn take(&mut self, mut path: PathBuf) -> Choice {
        if path.is_dir() {
            self.enter(&path);
            return Choice::NotYet;
        }
        if self.saving && !self.suits(&path) {
            path.add_extension(self.endings[0]);
        }
        if self.saving && path.exists() && self.to_replace.as_ref() != Some(&path) {
            self.trouble = Some(format!("{} is there already.", path.display()));
            self.to_replace = Some(path);
            return Choice::NotYet;
        }
        Choice::File(path)
    }
}
