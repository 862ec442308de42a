//! Which files something was made from, and whether they have changed since.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// A file's size and when it was written. A missing file has none.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|facts| (facts.len(), facts.modified().ok()))
}

thread_local! {
    /// One for each call of [`Sources::of`] that is in progress.
    static RECORDINGS: RefCell<Vec<Sources>> = const { RefCell::new(Vec::new()) };
}

/// Files as they were when they were read. Hot reload watches these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(BTreeMap<PathBuf, Stamp>);

impl Sources {
    /// One file, as it is now. It need not exist yet.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self([(path.as_ref().to_owned(), stamp(path.as_ref()))].into())
    }

    /// Runs `load`, and gives its result and every file that the engine's loaders read, or missed, for it.
    pub fn of<T>(load: impl FnOnce() -> T) -> (T, Self) {
        let depth = RECORDINGS.with_borrow_mut(|recordings| {
            recordings.push(Self::default());
            recordings.len() - 1
        });
        let loaded = load();
        (loaded, RECORDINGS.with_borrow_mut(|all| all.drain(depth..).next()).unwrap_or_default())
    }

    /// Call it before reading, so that a write in the meantime counts as a change.
    pub(crate) fn note(path: &Path) {
        RECORDINGS.with_borrow_mut(|recordings| {
            for Self(files) in recordings {
                files.entry(path.to_owned()).or_insert_with(|| stamp(path));
            }
        });
    }

    /// The files.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// The same files, as they are now.
    pub(crate) fn now(&self) -> Self {
        Self(self.paths().map(|path| (path.to_owned(), stamp(path))).collect())
    }

    pub(crate) fn merge(&mut self, newer: Self) {
        self.0.extend(newer.0);
    }
}

/// Where a loaded asset came from.
#[derive(Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file that was asked for.
    pub path: PathBuf,
    /// That file, and all that it names.
    pub sources: Sources,
}

impl Origin {
    /// Runs a loader on `path`, and gives its result with its origin.
    pub(crate) fn load<T>(
        path: &Path,
        load: impl FnOnce(&Path) -> crate::Result<T>,
    ) -> crate::Result<(T, Option<Arc<Self>>)> {
        let (loaded, sources) = Sources::of(|| load(path));
        Ok((loaded?, Some(Arc::new(Self { path: path.to_owned(), sources }))))
    }
}
