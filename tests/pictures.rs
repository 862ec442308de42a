//! Drawing in tests, and comparing with the golden pictures in `tests/golden`.

use mm3d_engine::prelude::*;
use mm3d_engine::testing::Golden;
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
    Golden::default().difference(a, b)
}

#[track_caller]
pub fn assert_golden(name: &str, picture: &Image) {
    assert_matches(&format!("tests/golden/{name}.png"), picture);
}

/// These pictures are small and full of edges, so more of each may differ than is usual.
#[track_caller]
pub fn assert_matches(path: &str, picture: &Image) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    Golden { share: 0.015, ..Golden::default() }.check(path, picture).unwrap();
}
