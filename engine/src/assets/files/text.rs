//! Text files.

use crate::assets::Sources;
use crate::{Error, Result};
use std::io::Read;
use std::path::Path;

/// Reads a UTF-8 file of up to 2 MiB, and gives its text to `parse`. Any error is given the file's name.
pub fn load_text<T>(path: impl AsRef<Path>, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    load_text_within(2, path, parse)
}

/// [`load_text`], for a file of up to so many `mebibytes`.
pub fn load_text_within<T>(
    mebibytes: u32,
    path: impl AsRef<Path>,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let path = path.as_ref();
    Sources::note(path);
    read(path, u64::from(mebibytes) << 20)
        .and_then(|text| parse(text.trim_prefix('\u{feff}')))
        .map_err(|cause| Error::file(path, cause))
}

fn read(path: &Path, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let read = super::disk::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| format!("cannot be read: {cause}"))? as u64 > most {
        return Err(format!("the file is larger than the limit of {} MiB", most >> 20).into());
    }
    String::from_utf8(bytes).map_err(|cause| {
        let good = &cause.as_bytes()[..cause.utf8_error().valid_up_to()];
        let line = good.iter().filter(|&&byte| byte == b'\n').count() + 1;
        format!("line {line}: this is not UTF-8 text; save the file as UTF-8").into()
    })
}
