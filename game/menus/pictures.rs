//! The picture of each built-in track.

use mm3d_engine::prelude::*;

/// The most pixels across that one is kept at. A card is 335 wide at 1080p.
const SIDE: u32 = 352;

macro_rules! pictures {
    ($($name:literal)*) => {
        [$(($name, include_bytes!(concat!("../../assets/pictures/", $name, ".jpg")).as_slice())),*]
    };
}

const PICTURES: [(&str, &[u8]); 13] = pictures!(
    "breakfast" "toaster" "homework" "ruler-bridge" "break-shot" "pockets"
    "sawdust" "hammer" "flower-bed" "sprinkler" "bubbles" "plughole" "full-tilt"
);

pub fn of_track(name: &str) -> Option<Texture> {
    let (_, file) = PICTURES.into_iter().find(|(known, _)| *known == name)?;
    let decoded = move || mm3d_engine::image::load_from_memory(file).unwrap_or_default();
    Some(Texture::new(move || decoded().thumbnail(SIDE, SIDE).into_rgba8()))
}
