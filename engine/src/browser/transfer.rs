//! Files that come into the page, by dropping or by a picker, and that leave it as downloads.

use super::{disk, element, listen, window};
use crate::{Error, Result};
use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DragEvent, Event, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

/// The most that can arrive at once.
const MOST_MEBIBYTES: f64 = 128.0;
/// How long the browser is given to start a download.
const DOWNLOAD_MILLISECONDS: i32 = 60_000;

thread_local! {
    static ARRIVALS: RefCell<Vec<Result<Vec<PathBuf>>>> = const { RefCell::new(Vec::new()) };
    /// What the latest files took the place of.
    static REPLACED: RefCell<Vec<(PathBuf, Rc<[u8]>)>> = const { RefCell::new(Vec::new()) };
}

/// Every file that arrives is in one folder, so that an effect finds its sprite and a model its textures.
pub(crate) fn beside_arrivals(name: &str) -> PathBuf {
    Path::new("dropped").join(name.replace(['/', '\\'], "-"))
}

/// Each lot of files that has been read since this was last asked, or why it could not be.
pub(crate) fn take_arrivals() -> Vec<Result<Vec<PathBuf>>> {
    ARRIVALS.take()
}

/// Puts back the files of the same names, so that a bad copy does not spoil one that is in use.
pub(crate) fn undo_arrival() {
    REPLACED.take().into_iter().for_each(|(path, bytes)| _ = disk::hold(&path, Some(bytes)));
}

pub(crate) fn accept_drops() -> Result {
    // Left to itself, the browser would leave the page for the file.
    listen(&window(), "dragover", |event: Event| event.prevent_default())?;
    listen(&window(), "drop", |event: DragEvent| {
        event.prevent_default();
        receive(event.data_transfer().and_then(|it| it.files()));
    })
}

/// Opens the browser's picker for files with these endings, or with none for any. They arrive as dropped files do.
///
/// A browser allows this only just after a click, a tap or a key.
pub fn pick_files(endings: &[&str]) -> Result {
    let input: HtmlInputElement = element("input")?;
    input.set_type("file");
    input.set_multiple(true);
    input.set_accept(&endings.iter().map(|it| format!(".{it}")).collect::<Vec<_>>().join(","));
    let chosen = input.clone();
    listen(&input, "change", move |_: Event| receive(chosen.files()))?;
    input.click();
    Ok(())
}

fn receive(list: Option<FileList>) {
    let all = |list: FileList| (0..list.length()).filter_map(move |index| list.get(index));
    let files: Vec<File> = list.into_iter().flat_map(all).collect();
    spawn_local(async move {
        let arrival = read(files).await;
        ARRIVALS.with_borrow_mut(|arrivals| arrivals.push(arrival));
    });
}

async fn read(files: Vec<File>) -> Result<Vec<PathBuf>> {
    let (mut paths, mut mebibytes) = (Vec::new(), 0.0);
    REPLACED.take();
    for file in files {
        let name = file.name();
        mebibytes += file.size() / f64::from(1 << 20);
        if mebibytes > MOST_MEBIBYTES {
            let cause = format!("a page takes at most {MOST_MEBIBYTES} MiB of files at once");
            return Err(Error::file(name, cause));
        }
        let buffer = JsFuture::from(file.array_buffer()).await;
        let buffer = buffer.map_err(|_| Error::file(&name, "cannot be read; is it a folder?"))?;
        let path = beside_arrivals(&name);
        let before = disk::hold(&path, Some(Uint8Array::new(&buffer).to_vec().into()));
        REPLACED.with_borrow_mut(|all| all.extend(before.map(|bytes| (path.clone(), bytes))));
        paths.push(path);
    }
    Ok(paths)
}

/// Gives the user a file, under the last part of `path`.
pub fn download(path: &Path, bytes: &[u8]) -> Result {
    let options = web_sys::BlobPropertyBag::new();
    // A browser adds an ending of its own to what it takes for text.
    options.set_type("application/octet-stream");
    let parts = Array::of1(&Uint8Array::from(bytes));
    let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
    let (link, url): (HtmlAnchorElement, _) =
        (element("a")?, Url::create_object_url_with_blob(&blob)?);
    link.set_href(&url);
    link.set_download(&path.file_name().unwrap_or_default().to_string_lossy());
    link.click();
    let release = Closure::once_into_js(move || _ = Url::revoke_object_url(&url));
    window().set_timeout_with_callback_and_timeout_and_arguments_0(
        release.unchecked_ref(),
        DOWNLOAD_MILLISECONDS,
    )?;
    Ok(())
}

/// Puts text on the clipboard. A page that is not served securely has none.
pub(crate) fn copy(text: &str) {
    if window().is_secure_context() {
        drop(window().navigator().clipboard().write_text(text));
    }
}
