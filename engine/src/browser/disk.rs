//! `assets::disk` in a browser. Each function is documented with its twin for the desktop.
//!
//! What the program writes is in local storage, under `mm3d:` and its path, with one character for each byte. What
//! came with the page or was dropped on it, and what storage has refused, is in memory and hides what is stored.

#![allow(missing_docs)]

use super::window;
use js_sys::{Map, Reflect, Uint8Array};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, Error, ErrorKind, Read, Result};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Storage;

const PREFIX: &str = "mm3d:";

thread_local! {
    static MEMORY: RefCell<BTreeMap<PathBuf, Rc<[u8]>>> = RefCell::new(shipped());
}

/// The files that the page's loader has fetched.
fn shipped() -> BTreeMap<PathBuf, Rc<[u8]>> {
    let mut files = BTreeMap::new();
    if let Ok(fetched) =
        Reflect::get(&window(), &"mm3dFiles".into()).and_then(|it| it.dyn_into::<Map>())
    {
        fetched.for_each(&mut |bytes, name| {
            let path = full(Path::new(&name.as_string().unwrap_or_default()));
            files.insert(path, Uint8Array::new(&bytes).to_vec().into());
        });
        fetched.clear();
    }
    files
}

/// There are no links, and the working folder is the root.
fn full(path: &Path) -> PathBuf {
    let mut full = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => full.push(name),
            Component::ParentDir => _ = full.pop(),
            _ => {}
        }
    }
    full
}

fn key(path: &Path) -> String {
    format!("{PREFIX}{}", full(path).display())
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn read(path: &Path) -> Result<Rc<[u8]>> {
    let stored = || {
        let text = storage()?.get_item(&key(path)).ok()??;
        Some(text.chars().map(|letter| letter as u8).collect())
    };
    let held = MEMORY.with_borrow(|memory| memory.get(&full(path)).cloned());
    held.or_else(stored).ok_or_else(|| Error::new(ErrorKind::NotFound, "there is no such file"))
}

fn every_file() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = MEMORY.with_borrow(|memory| memory.keys().cloned().collect());
    if let Some(storage) = storage() {
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
        paths.extend(keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.into())));
    }
    paths
}

/// Keeps a file until the page is closed, or with no `bytes` forgets it. Gives what was kept there before.
pub(super) fn hold(path: &Path, bytes: Option<Rc<[u8]>>) -> Option<Rc<[u8]>> {
    MEMORY.with_borrow_mut(|memory| match bytes {
        Some(bytes) => memory.insert(full(path), bytes),
        None => memory.remove(&full(path)),
    })
}

pub fn open(path: &Path) -> Result<impl Read + use<>> {
    read(path).map(Cursor::new)
}

pub fn size(path: &Path) -> Result<u64> {
    read(path).map(|bytes| bytes.len() as u64)
}

pub fn is_file(path: &Path) -> bool {
    read(path).is_ok()
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || !entries(path).is_empty()
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let start = full(folder);
    let entry = |path: PathBuf| Some(folder.join(path.strip_prefix(&start).ok()?.iter().next()?));
    let mut entries: Vec<_> = every_file().into_iter().filter_map(entry).collect();
    entries.sort();
    entries.dedup();
    entries
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    replace(to, &read(from)?).and_then(|()| remove(from))
}

pub fn remove(path: &Path) -> Result<()> {
    hold(path, None);
    storage().into_iter().for_each(|storage| _ = storage.remove_item(&key(path)));
    Ok(())
}

pub fn make_folder(_: &Path) -> Result<()> {
    Ok(())
}

pub fn canonical(path: &Path) -> Result<PathBuf> {
    Ok(full(path))
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let text: String = bytes.iter().copied().map(char::from).collect();
    let trouble = match storage().map(|storage| storage.set_item(&key(path), &text)) {
        Some(Ok(())) => {
            hold(path, None);
            return Ok(());
        }
        Some(Err(_)) => "the browser's storage is full",
        None => "the browser allows this page no storage",
    };
    hold(path, Some(bytes.into()));
    Err(Error::other(format!("{trouble}, so it lasts only until the page is closed")))
}
