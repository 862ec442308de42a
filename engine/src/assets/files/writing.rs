//! Writing files so that a failure never leaves half of one.

use crate::assets::Image;
use crate::{Error, Result};
use std::io::Cursor;
use std::path::Path;

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."))
}

/// Replaces the file at `path` with `bytes`, and keeps its permissions. If anything fails, what was there is untouched.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result {
    let path = path.as_ref();
    super::disk::replace(path, bytes)
        .map_err(|cause| Error::file(path, format!("cannot be written: {cause}")))
}

/// Saves a picture as a PNG file, atomically.
pub fn save_png(path: impl AsRef<Path>, image: &Image) -> Result {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(|cause| Error::file(path.as_ref(), cause))?;
    write_atomically(path, bytes.get_ref())
}
