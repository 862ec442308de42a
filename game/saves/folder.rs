//! The folder of saves, which several copies of the game may use at once.

use mm3d_engine::assets::disk;
use mm3d_engine::prelude::*;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Whoever holds this has the folder to themselves.
pub struct Held<'a> {
    folder: &'a Path,
    notices: &'a mut Vec<String>,
    _lock: Option<File>,
}

impl<'a> Held<'a> {
    /// Makes the folder if need be, and waits for any other copy of the game to finish with it.
    pub fn to_write(folder: &'a Path, notices: &'a mut Vec<String>) -> Result<Self> {
        // A browser's storage has no folders, drafts or locks.
        if cfg!(target_arch = "wasm32") {
            return Ok(Self { folder, notices, _lock: None });
        }
        let lock = std::fs::create_dir_all(folder).and_then(|()| lock(folder));
        let lock =
            lock.map_err(|cause| Error::file(folder, format!("cannot be written: {cause}")))?;
        // Nobody is writing now, so any draft is what a copy that was killed left behind.
        let drafts = folder.read_dir().into_iter().flatten().flatten();
        for draft in drafts.filter(|entry| entry.file_name().to_string_lossy().starts_with(".tmp"))
        {
            _ = std::fs::remove_file(draft.path());
        }
        Ok(Self { folder, notices, _lock: Some(lock) })
    }

    /// A folder that is not there, or is read-only, is read without a lock.
    pub fn to_read(folder: &'a Path, notices: &'a mut Vec<String>) -> Self {
        Self { folder, notices, _lock: lock(folder).ok() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// What a file holds, if it is there. One that `load` refuses is set aside and reported, and is then not there.
    pub fn read<T>(&mut self, name: &str, load: impl Fn(&Path) -> Result<T>) -> Result<Option<T>> {
        let path = self.path(name);
        // A file that cannot be opened just now may be perfectly good.
        match disk::open(&path) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(Error::file(path, format!("cannot be read: {cause}"))),
            Ok(_) => {}
        }
        load(&path).map(Some).or_else(|fault| {
            let aside = unused(|count| self.path(&format!("{name}.set-aside-{count}")));
            disk::rename(&path, &aside)
                .map_err(|cause| format!("{fault}; and it cannot be set aside: {cause}"))?;
            let kept = aside.file_name().unwrap_or_default().display();
            self.notices.push(format!("{fault}. It has been set aside as {kept}"));
            Ok(None)
        })
    }
}

fn lock(folder: &Path) -> std::io::Result<File> {
    let file =
        File::options().create(true).truncate(false).write(true).open(folder.join("lock"))?;
    file.lock().map(|()| file)
}

/// The first of the paths for 1, 2 and so on at which there is nothing.
pub fn unused(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !disk::exists(path)).unwrap_or_default()
}
