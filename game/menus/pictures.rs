//! The picture of each built-in track.

use mm3d_engine::prelude::*;
use std::sync::LazyLock;

macro_rules! pictures {
    ($($name:literal)*) => {
        [$(($name, include_bytes!(concat!("../../assets/pictures/", $name, ".jpg")).as_slice())),*]
    };
}

static PICTURES: LazyLock<[(&str, Texture); 12]> = LazyLock::new(|| {
    let files = pictures!(
        "breakfast" "toaster" "homework" "ruler-bridge" "break-shot" "pockets"
        "sawdust" "hammer" "flower-bed" "sprinkler" "bubbles" "plughole"
    );
    let decoded =
        |bytes| mm3d_engine::image::load_from_memory(bytes).unwrap_or_default().into_rgba8();
    files.map(|(name, bytes)| (name, Texture::new(move || decoded(bytes))))
});

pub fn of_track(name: &str) -> Option<Texture> {
    PICTURES.iter().find(|(known, _)| *known == name).map(|(_, picture)| picture.clone())
}
