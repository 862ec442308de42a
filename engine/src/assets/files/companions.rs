//! Finding the files that a model or an effect names.

use super::{Sources, disk, quoted};
use crate::Result;
use std::path::{Path, PathBuf};

/// The file that `name` means, reached from `folder`.
///
/// Names from another machine are allowed for: backslashes, the wrong letter case, and a full path, of
/// which only the last part is tried. A web or network address is never opened.
pub fn find(folder: &Path, name: &str) -> Result<PathBuf> {
    let tidy = name.trim().trim_matches('"').replace('\\', "/");
    if tidy.starts_with("//") || tidy.contains("://") {
        return Err(format!(
            "{} is a network address, and only files on this machine are opened",
            quoted(name)
        )
        .into());
    }
    let steps: Vec<&str> = tidy.split('/').filter(|step| !step.is_empty()).collect();
    let relative = (!tidy.starts_with('/') && !tidy.contains(':')).then_some(&steps[..]);
    let last = steps.last().filter(|last| !last.contains(':')).map(std::slice::from_ref);
    let folder = if folder.is_empty() { Path::new(".") } else { folder };
    let follow = |steps: &[&str]| {
        steps.iter().try_fold(folder.to_owned(), |folder, step| entry(&folder, step))
    };
    relative.into_iter().chain(last).find_map(follow).ok_or_else(|| {
        // If it turns up, the model is worth loading again.
        relative
            .or(last)
            .into_iter()
            .for_each(|steps| Sources::note(&folder.join(steps.join("/"))));
        format!("{} is missing", quoted(name)).into()
    })
}

fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| disk::exists(path)).or_else(|| {
        let alike = |path: &PathBuf| {
            path.file_name()
                .is_some_and(|found| found.to_string_lossy().to_lowercase() == name.to_lowercase())
        };
        disk::entries(folder).into_iter().filter(alike).min()
    })
}
