//! Drawing in tests, and comparing with the golden pictures in `tests/golden`.

use mm3d_engine::prelude::*;
use mm3d_engine::tools::save_png;
use std::path::Path;

/// A renderer. On a machine with no EGL there is none, and the test says that it drew nothing; in CI that fails.
pub fn offscreen(width: u32, height: u32) -> Option<Offscreen> {
    let missing = |error: &Error| {
        assert!(std::env::var_os("CI").is_none(), "{error}");
        // Straight to the stream, which the test runner does not hide.
        _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("SKIPPED: {error}\n").as_bytes(),
        );
    };
    Offscreen::new(width, height).inspect_err(missing).ok()
}

/// The share of the pixels in which two pictures plainly differ.
pub fn difference(a: &Image, b: &Image) -> f32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&mm3d_engine::image::Rgba<u8>, &mm3d_engine::image::Rgba<u8>)| {
        (0..3).any(|i| a[i].abs_diff(b[i]) > 24)
    };
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

/// Allows for drivers that round edges and filter textures differently. `BLESS=1` replaces the golden picture.
#[track_caller]
pub fn assert_golden(name: &str, picture: &Image) {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
    if std::env::var_os("BLESS").is_some() {
        save_png(&golden, picture).unwrap();
    }
    let share = difference(&mm3d_engine::image::open(&golden).unwrap().into_rgba8(), picture);
    if share > 0.015 {
        let found = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        save_png(&found, picture).unwrap();
        panic!("{:.1}% of {found:?} differs from {golden:?}", 100.0 * share);
    }
}
