//! Someone at the track editor, with pointer and key events.

use super::sofa::game;
use crate::pointer::User;
use micro_machines::editor::TrackEditor;
use micro_machines::rules::{Track, above};
use mm3d_engine::egui::{Key as Typed, Modifiers, Pos2};
use mm3d_engine::prelude::*;
use std::path::Path;

pub type Author = User<TrackEditor>;

pub fn author(data_dir: &Path, track: Option<&Path>) -> Result<Author> {
    let mut editor = game(Some(data_dir)).track_editor(track, 1)?;
    let runner = Runner::new(editor.scene()?)?;
    User::new(editor, runner)
}

/// With `text` open, from the file `mine.toml` in a data folder of its own.
pub fn editing(text: &str) -> Result<(Author, tempfile::TempDir)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("mine.toml"), text)?;
    Ok((author(folder.path(), Some(&folder.path().join("mine.toml")))?, folder))
}

impl Author {
    pub fn track(&self) -> &Track {
        self.panel.track()
    }

    pub fn over(&self, place: [f32; 2]) -> Pos2 {
        self.panel.spot_of(above(place.into(), self.track().ground(place.into())))
    }

    pub fn click_table(&mut self, place: [f32; 2]) -> Result {
        self.drag(self.over(place), self.over(place))
    }

    pub fn pull(&mut self, from: [f32; 2], to: [f32; 2]) -> Result {
        self.drag(self.over(from), self.over(to))
    }

    pub fn tap(&mut self, key: Typed) -> Result {
        self.key(key, Modifiers::NONE)
    }

    pub fn command(&mut self, key: Typed) -> Result {
        self.key(key, Modifiers::COMMAND)
    }

    /// Types into the control that follows a label in the form of what is chosen, which is drawn last.
    pub fn set(&mut self, label: &str, text: &str) -> Result {
        self.type_at(self.find_last(label, 1), text)
    }

    pub fn pick(&mut self, label: &str, name: &str) -> Result {
        self.drag(self.find_last(label, 1), self.find_last(label, 1))?;
        self.drag(self.find_last(name, 0), self.find_last(name, 0))
    }

    /// Closes the shelves above the setting's props.
    pub fn show_props(&mut self) -> Result {
        ["Ramps and hazards", "Power-ups", "Spills"].into_iter().try_for_each(|it| self.click(it))
    }

    pub fn wait_for_the_verdict(&mut self) -> Result {
        while self.panel.verdict().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.send([])?;
        }
        self.send([])
    }
}
