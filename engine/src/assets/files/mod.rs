//! Opening the images and models that artists make and the text files that people write, and saving safely.
//!
//! A file may be damaged or hostile, so every size is checked before it is allocated, and a model can
//! name only files that are reached from its own folder.

mod companions;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod fields;
mod gltf;
mod images;
mod models;
mod mtl;
mod obj;
mod text;
mod writing;

#[cfg(target_arch = "wasm32")]
pub use crate::browser::disk;
pub(crate) use companions::find as find_companion;
pub use fields::{Fields, Value, read_toml, same_name};
pub use images::load_image;
pub use text::{load_text, load_text_within};
pub(crate) use writing::folder_of;
pub use writing::{save_png, write_atomically};

use super::{Model, Node, Sources};
use crate::Result;
use std::io::Read;
use std::path::Path;

/// The most that one image or model reads, with all the files that it names.
const MAX_BYTES: u64 = 1 << 30;

/// What a load may still use. It fails, naming the limit, as soon as one is passed.
struct Budget {
    bytes: Allowance,
    pixels: Allowance,
    vertices: Allowance,
    triangles: Allowance,
    nodes: Allowance,
    /// Whether it must open no file at all.
    sealed: bool,
}

struct Allowance {
    noun: &'static str,
    limit: u64,
    used: u64,
}

impl Allowance {
    fn spend(&mut self, amount: impl TryInto<u64>) -> Result {
        let used = self.used.saturating_add(amount.try_into().unwrap_or(u64::MAX));
        if used > self.limit {
            return Err(format!(
                "it has at least {used} {}, and the limit is {}",
                self.noun, self.limit
            )
            .into());
        }
        self.used = used;
        Ok(())
    }
}

impl Default for Budget {
    fn default() -> Self {
        let allow = |limit, noun| Allowance { noun, limit, used: 0 };
        Self {
            bytes: allow(MAX_BYTES, "bytes"),
            pixels: allow(1 << 28, "pixels"),
            vertices: allow(36_000_000, "vertices"),
            triangles: allow(12_000_000, "triangles"),
            nodes: allow(1_000_000, "nodes"),
            sealed: false,
        }
    }
}

impl Budget {
    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        Sources::note(path);
        let unreadable = |cause: std::io::Error| format!("cannot be read: {cause}");
        let size = disk::size(path).map_err(unreadable)?;
        self.bytes.spend(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        let read = disk::open(path).and_then(|file| file.take(size).read_to_end(&mut bytes));
        read.map_err(unreadable)?;
        if bytes.is_empty() { Err("the file is empty".into()) } else { Ok(bytes) }
    }
}

/// A file's own text, cut short and with nothing in it that a terminal would obey.
fn quoted(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(80)])
}

/// UTF-8, or UTF-16 with a byte-order mark. Of any other encoding, only the ASCII survives.
fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
