//! Writing files so that a failure never leaves half of one.

use crate::assets::Image;
use crate::{Error, Result};
use std::io::{Cursor, Write};
use std::path::Path;

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces the file at `path` with `bytes`, and keeps its permissions. If anything fails, what was there is untouched.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result {
    let path = path.as_ref();
    let write = || -> std::io::Result<()> {
        // Replacing a link or a device would destroy it, and not write to what it stands for.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let folder = folder_of(&path);
        folder.metadata()?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        if let Ok(facts) = path.metadata() {
            if facts.permissions().readonly() {
                return Err(std::io::Error::other("it is read-only"));
            }
            draft.as_file().set_permissions(facts.permissions())?;
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::file(path, format!("cannot be written: {cause}")))
}

/// Saves a picture as a PNG file, atomically.
pub fn save_png(path: impl AsRef<Path>, image: &Image) -> Result {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(|cause| Error::file(path.as_ref(), cause))?;
    write_atomically(path, bytes.get_ref())
}
