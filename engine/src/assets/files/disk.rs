//! The few things that are done with files, each of which works in a browser too.
//!
//! There, a path means a file that came with the page, was dropped on it, or is in the browser's local storage.

use super::folder_of;
use std::fs::File;
use std::io::{Error, Read, Result, Write};
use std::path::{Path, PathBuf};

/// Opens a file to be read.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    File::open(path)
}

/// The bytes in an ordinary file. A pipe or a device, which might never end, is an error.
pub fn size(path: &Path) -> Result<u64> {
    let facts = path.metadata()?;
    facts.is_file().then_some(facts.len()).ok_or_else(|| Error::other("it is not an ordinary file"))
}

/// Whether there is an ordinary file at `path`.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether there is anything at `path`, even a broken link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The files and folders in a folder, in no order. One that cannot be read has none.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Moves a file.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    std::fs::rename(from, to)
}

/// Deletes a file.
pub fn remove(path: &Path) -> Result<()> {
    std::fs::remove_file(path)
}

/// Makes a folder, and any above it, unless it is there.
pub fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
}

/// The whole path, with no links or dots in it.
pub fn canonical(path: &Path) -> Result<PathBuf> {
    path.canonicalize()
}

/// What [`write_atomically`](crate::assets::write_atomically) does, with an error that names no file.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // Replacing a link or a device would destroy it, and not write to what it stands for.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return std::fs::write(path, bytes);
    }
    let folder = folder_of(&path);
    folder.metadata()?;
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(facts) = path.metadata() {
        if facts.permissions().readonly() {
            return Err(Error::other("it is read-only"));
        }
        draft.as_file().set_permissions(facts.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
