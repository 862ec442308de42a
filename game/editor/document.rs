//! The track that is being edited. It can always be raced: a change that would spoil it is refused.

use super::draft::Draft;
use super::history::{History, Way};
use crate::formats::{Catalogue, read_track};
use crate::rules::Track;
use mm3d_engine::assets::{Sources, disk, write_atomically};
use mm3d_engine::prelude::*;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

const MARK: &str = "\u{feff}";

pub struct Document {
    pub path: Option<PathBuf>,
    /// Differs after every change, and between documents.
    pub revision: u64,
    pub draft: Draft,
    pub track: Track,
    text: String,
    /// As it was when it was opened or last saved.
    saved: String,
    /// Whether its file starts with a byte-order mark, and ends its lines as Windows does.
    marked: bool,
    crlf: bool,
    /// Its file, as it was when that was last read or written.
    stamp: Option<Sources>,
    history: History,
    /// Whether there has been a change since the last step to undo.
    unsettled: bool,
}

fn next_revision() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

/// A line and a column mean nothing to someone who is looking at a table.
fn without_its_place(error: Error) -> Error {
    let text = error.to_string();
    text.strip_prefix("line ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(error, |(_, cause)| cause.into())
}

impl Document {
    pub fn new(text: &str, path: Option<PathBuf>) -> Result<Self> {
        let crlf =
            text.contains('\n') && text.matches("\r\n").count() == text.matches('\n').count();
        let text = if crlf { text.replace("\r\n", "\n") } else { text.to_owned() };
        let mut start = [0; MARK.len()];
        path.iter()
            .for_each(|path| _ = disk::open(path).and_then(|mut file| file.read_exact(&mut start)));
        Ok(Self {
            revision: next_revision(),
            track: read_track(&text)?,
            draft: Draft::parse(&text)?,
            saved: text.clone(),
            marked: start == MARK.as_bytes(),
            crlf,
            stamp: path.as_ref().map(Sources::file),
            history: History::new(&text),
            unsettled: false,
            path,
            text,
        })
    }

    /// By a name from the catalogue, a path or a link. One that is built in has no file, so it is saved as a copy.
    pub fn open(catalogue: &Catalogue, wanted: &Path) -> Result<Self> {
        let written = catalogue.written_track(wanted)?;
        // What is dropped on a page lasts no longer than the page.
        let lasts = |path: &PathBuf| {
            !cfg!(target_arch = "wasm32") || path.parent() == catalogue.tracks_dir().as_deref()
        };
        Self::new(&written.text, catalogue.track_file(wanted).filter(lasts))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Makes a change, and brings along whatever has to follow the road. If that is no track, nothing changes.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft, &Track) -> Result<T>) -> Result<T> {
        let mut draft = self.draft.clone();
        let outcome = change(&mut draft, &self.track).map_err(without_its_place)?;
        let mut taken = self.take(&draft);
        // The last has the most mended, so its fault is the real one.
        for mended in if taken.is_err() { draft.followers(&self.track) } else { Vec::new() } {
            taken = taken.or_else(|_| self.take(&mended));
        }
        taken.map_err(without_its_place)?;
        Ok(outcome)
    }

    fn take(&mut self, draft: &Draft) -> Result {
        let text = draft.text();
        if text != self.text {
            (self.track, self.draft) = (read_track(&text)?, draft.clone());
            (self.text, self.revision, self.unsettled) = (text, next_revision(), true);
        }
        Ok(())
    }

    /// Becomes another text, as a change that can be undone.
    pub fn replace(&mut self, text: &str) -> Result {
        (self.track, self.draft) = (read_track(text)?, Draft::parse(text)?);
        (self.text, self.revision, self.unsettled) = (text.to_owned(), next_revision(), true);
        Ok(())
    }

    /// Ends the change in progress, which becomes one step to undo.
    pub fn settle(&mut self) {
        if std::mem::take(&mut self.unsettled) {
            self.history.record(&self.text);
        }
    }

    /// Takes back the change in progress.
    pub fn abandon(&mut self) -> Result {
        let settled = self.history.present().to_owned();
        self.replace(&settled)
    }

    pub fn can_go(&self, way: Way) -> bool {
        self.history.can_go(way)
    }

    pub fn go(&mut self, way: Way) -> Result {
        self.settle();
        self.history.go(way).map(str::to_owned).map_or(Ok(()), |text| self.replace(&text))
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }

    /// Its file, as its author's program wrote it.
    pub fn bytes(&self) -> Vec<u8> {
        let text = if self.crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        [if self.marked { MARK } else { "" }, &text].concat().into()
    }

    pub fn save(&mut self, path: &Path) -> Result {
        write_atomically(path, &self.bytes())?;
        (self.path, self.stamp) = (Some(path.to_owned()), Some(Sources::file(path)));
        self.saved.clone_from(&self.text);
        Ok(())
    }

    /// If another program has changed the file, takes what it now says.
    pub fn follow_file(&mut self, catalogue: &Catalogue) -> Option<Result> {
        let path = self.path.clone().filter(|path| path.exists())?;
        let now = Sources::file(&path);
        self.stamp.replace(now.clone()).filter(|before| *before != now)?;
        self.settle();
        Some(Self::open(catalogue, &path).and_then(|new| {
            (self.saved, self.marked, self.crlf) = (new.saved, new.marked, new.crlf);
            self.replace(&new.text)
        }))
    }

    /// Whether its file now holds something that could not be read, which saving would destroy.
    pub fn file_is_broken(&self, catalogue: &Catalogue) -> bool {
        self.path.as_ref().is_some_and(|path| disk::is_file(path) && catalogue.track(path).is_err())
    }
}
