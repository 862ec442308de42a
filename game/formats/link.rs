//! A whole track in a link to the game in a browser. It is after the `#`, so no server is sent it.

use super::track::MAX_MEBIBYTES;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use mm3d_engine::prelude::*;
use std::io::Read;

/// What comes before the track.
pub const MARK: &str = "#shared=";
const VERSION: u32 = 1;
/// Every browser takes an address of this length.
const MOST_CHARACTERS: usize = 500_000;

/// The link that races the track whose file is `text`, on the site at the address `site`.
pub fn to(site: &str, text: &str) -> Result<String> {
    let mut packed = Vec::new();
    ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed)?;
    let page = site.trim().split(['?', '#']).next().unwrap_or_default();
    let link =
        format!("{page}?scene=race{MARK}{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    match link.len() {
        ..=MOST_CHARACTERS => Ok(link),
        length => Err(format!("its link would have {length} characters, and the limit is {MOST_CHARACTERS}; send its file").into()),
    }
}

/// The text of the track in a link, if this is such a link.
pub fn track_in(link: &str) -> Option<Result<String>> {
    let (_, shared) = link.split_once(MARK)?;
    let damaged = || Error::from("it is damaged, or was cut short");
    let read = || {
        let (version, data) = shared.trim().split_once('.').ok_or_else(damaged)?;
        let version = version.parse().map_err(|_| damaged())?;
        if version > VERSION {
            return Err(super::too_new(version, VERSION));
        }
        let (packed, mut text) =
            (BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?, String::new());
        // One byte past the limit is enough for the reader to name it.
        let mut unpacked = ZlibDecoder::new(&packed[..]).take((u64::from(MAX_MEBIBYTES) << 20) + 1);
        unpacked.read_to_string(&mut text).map(|_| text).map_err(|_| damaged())
    };
    Some(read())
}
