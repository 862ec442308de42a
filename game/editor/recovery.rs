//! A copy of unsaved work among the saves, so that a crash loses none of it.

use super::document::Document;
use mm3d_engine::assets::{disk, load_text_within, write_atomically};
use mm3d_engine::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use web_time::SystemTime;

const FOLDER: &str = "unsaved-tracks";
const VERSION: u32 = 1;
/// Room for the largest track, with its quotes and line ends escaped.
const MOST_MEBIBYTES: u32 = 40;

#[derive(Serialize, Deserialize)]
pub struct Copy {
    version: u32,
    pub name: String,
    /// The file that it is a changed version of.
    pub of: Option<PathBuf>,
    pub text: String,
}

/// Each editor has its own file, so several can run at once.
pub struct Recovery {
    file: PathBuf,
    /// The revision that the file holds.
    kept: Option<u64>,
}

fn whole(path: &Path) -> PathBuf {
    disk::canonical(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

impl Recovery {
    pub fn new(saves: &Path) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self { file: saves.join(FOLDER).join(format!("{now:020}.json")), kept: None }
    }

    /// The newest copy that another editor has left, with its file: of one track's file, or else of any.
    pub fn find(&self, of: Option<&Path>) -> Option<(PathBuf, Copy)> {
        let mut files = disk::entries(self.file.parent()?);
        files.sort();
        files.into_iter().rev().filter(|file| *file != self.file).find_map(|file| {
            let parse =
                |text: &str| serde_json::from_str(text).map_err(|cause| cause.to_string().into());
            let copy: Copy = load_text_within(MOST_MEBIBYTES, &file, parse).ok()?;
            (copy.version <= VERSION && of.is_none_or(|of| copy.of == Some(whole(of))))
                .then_some((file, copy))
        })
    }

    /// Makes the copy match the document: there is one only while that is unsaved.
    pub fn keep(&mut self, document: &Document) -> Result {
        if !document.is_unsaved() {
            self.discard();
            return Ok(());
        }
        // Another editor may have taken it for one that was left.
        if self.kept == Some(document.revision) && disk::exists(&self.file) {
            return Ok(());
        }
        let of = document.path.as_deref().map(whole).filter(|path| path.to_str().is_some());
        let copy = Copy {
            version: VERSION,
            name: document.track.name.clone(),
            of,
            text: document.text().to_owned(),
        };
        self.kept = Some(document.revision);
        self.file.parent().into_iter().for_each(|folder| _ = disk::make_folder(folder));
        write_atomically(&self.file, &serde_json::to_vec(&copy).map_err(|cause| cause.to_string())?)
    }

    pub fn discard(&mut self) {
        if self.kept.take().is_some() {
            _ = disk::remove(&self.file);
        }
    }
}
