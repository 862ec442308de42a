//! Modules import in one direction, and OpenGL stays in the renderer.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each file of a module, and its text without comments.
fn code(root: &str, module: &str) -> impl Iterator<Item = (PathBuf, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root).join(module)).into_iter().map(
        |file| {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            (file, code)
        },
    )
}

fn assert_one_direction(root: &str, order: &[&str]) {
    for (index, module) in order.iter().enumerate() {
        for (file, code) in code(root, module) {
            for later in &order[index + 1..] {
                assert!(!code.contains(&format!("crate::{later}")), "{file:?} imports {later}");
            }
        }
    }
}

const ENGINE: [&str; 13] = [
    "browser",
    "math",
    "input",
    "assets",
    "audio",
    "frame",
    "physics",
    "particles",
    "scene",
    "renderer",
    "tools",
    "testing",
    "application",
];

#[test]
fn engine_modules_import_only_earlier_ones() {
    assert_one_direction("engine/src", &ENGINE);
}

#[test]
fn game_modules_import_only_earlier_ones() {
    assert_one_direction(
        "game",
        &[
            "controls",
            "settings",
            "rules",
            "scripts",
            "formats",
            "saves",
            "world",
            "scenes",
            "online",
            "editor",
            "duel",
            "snow_house",
            "menus",
            "cli",
        ],
    );
}

#[test]
fn every_page_of_the_manual_that_has_rust_in_it_is_compiled() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for page in root.join("docs").read_dir().unwrap().flatten() {
        let has_code =
            std::fs::read_to_string(page.path()).is_ok_and(|text| text.contains("```rust"));
        let name = format!("../docs/{}", page.file_name().display());
        assert!(!has_code || include_str!("../game/lib.rs").contains(&name), "{name}");
    }
}

#[test]
fn only_the_renderer_calls_opengl_and_nothing_before_it_knows_a_window_or_a_clock() {
    for (index, module) in ENGINE.into_iter().enumerate() {
        for (file, code) in code("engine/src", module) {
            assert!(module == "renderer" || !code.contains("glow::"), "{file:?} calls OpenGL");
            for word in ["winit", "glutin", "Instant", "SystemTime::", ".elapsed()", "unsafe"] {
                assert!(index > 8 || !code.contains(word), "{file:?} uses {word}");
            }
        }
    }
}
