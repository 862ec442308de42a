//! Comparing a picture with one that was saved earlier.

use crate::assets::save_png;
use crate::assets::{Color, Image, load_image};
use crate::{Error, Result};
use std::path::Path;

/// How alike two pictures must be. The defaults allow for drivers that round edges and filter differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Golden {
    /// A pixel differs if its red, green, blue or alpha is out by more than this, of 255.
    pub channel: u8,
    /// The share of the pixels that may differ.
    pub share: f32,
}

impl Default for Golden {
    fn default() -> Self {
        Self { channel: 24, share: 0.005 }
    }
}

/// Panics unless `picture` matches the PNG at `path`, as [`Golden::check`] tells.
#[track_caller]
pub fn assert_golden(path: impl AsRef<Path>, picture: &Image) {
    if let Err(error) = Golden::default().check(path, picture) {
        panic!("{error}");
    }
}

impl Golden {
    /// Compares `picture` with the PNG at `path`. With the environment variable `BLESS=1`, it saves it there instead.
    ///
    /// If they differ, it writes `NAME.found.png` beside that file, and `NAME.diff.png` with what differs in
    /// magenta. A later pass removes both.
    pub fn check(&self, path: impl AsRef<Path>, picture: &Image) -> Result {
        let path = path.as_ref();
        let [found, diff] = ["found.png", "diff.png"].map(|ending| path.with_extension(ending));
        _ = [&found, &diff].map(std::fs::remove_file);
        let save = |to: &Path, image: &Image| {
            // If the folder cannot be made, saving says why.
            _ = to.parent().map(std::fs::create_dir_all);
            save_png(to, image)
        };
        if std::env::var_os("BLESS").is_some_and(|value| !value.is_empty() && value != "0") {
            return save(path, picture);
        }
        let fault = match load_image(path) {
            Err(_) if !path.exists() => "there is no golden picture yet".to_owned(),
            Err(error) => return Err(error),
            Ok(golden) if golden.dimensions() != picture.dimensions() => {
                let ((width, height), (x, y)) = (golden.dimensions(), picture.dimensions());
                format!("expected {width}x{height} pixels, found {x}x{y}")
            }
            Ok(golden) => {
                let share = self.difference(&golden, picture);
                if share <= self.share {
                    return Ok(());
                }
                save(&diff, &self.marked(&golden, picture))?;
                let [share, allowed] = [share, self.share].map(|share| 100.0 * share);
                let diff = diff.display();
                format!(
                    "{share:.2}% of the pixels differ, and {allowed:.2}% may; {diff} shows where"
                )
            }
        };
        save(&found, picture)?;
        let advice =
            format!("look at {}, and if it is right run again with BLESS=1", found.display());
        Err(Error::file(path, format!("{fault}; {advice}")))
    }

    /// The share of the pixels that differ. Pictures of two sizes differ in all.
    pub fn difference(&self, a: &Image, b: &Image) -> f32 {
        if a.dimensions() != b.dimensions() {
            return 1.0;
        }
        let differing = a.pixels().zip(b.pixels()).filter(|(a, b)| self.differ(a.0, b.0));
        differing.count() as f32 / a.pixels().len().max(1) as f32
    }

    fn differ(&self, a: [u8; 4], b: [u8; 4]) -> bool {
        a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > self.channel)
    }

    fn marked(&self, golden: &Image, picture: &Image) -> Image {
        Image::from_fn(golden.width(), golden.height(), |x, y| {
            let (expected, found) = (golden[(x, y)], picture[(x, y)]);
            let grey = expected[0] / 9 + expected[1] / 6 + expected[2] / 18;
            let differs = self.differ(expected.0, found.0);
            if differs { Color::hex(0xff00ff) } else { Color::rgb(grey, grey, grey) }.into()
        })
    }
}
