//! Files that change while a scene runs.

use super::stage::{BLUE, RED, from_above, put, seen};
use crate::pictures::offscreen;
use mm3d_engine::assets::{Sources, load_text};
use mm3d_engine::prelude::*;
use mm3d_engine::{assets::save_png, tools::HotReload};
use std::assert_matches;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A running scene, and a folder of files for it.
pub struct Bench {
    folder: tempfile::TempDir,
    writes: u64,
    screen: Offscreen,
    pub reload: HotReload,
    pub runner: Runner,
}

impl Bench {
    pub fn new() -> Option<Self> {
        let (folder, runner) =
            (tempfile::tempdir().unwrap(), Runner::new(from_above().unwrap()).unwrap());
        Some(Self {
            folder,
            writes: 0,
            screen: offscreen(100, 100)?,
            reload: HotReload::default(),
            runner,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Each write is dated later than the last, however coarse the disk's clock is.
    pub fn write(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        std::fs::write(self.path(name), bytes)?;
        self.writes += 1;
        let file = std::fs::File::options().write(true).open(self.path(name))?;
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(self.writes))?;
        Ok(self.path(name))
    }

    fn png(&self, color: Color) -> Result<Vec<u8>> {
        save_png(self.path("scratch.png"), &paint(4, 4, |_| color))?;
        Ok(std::fs::read(self.path("scratch.png"))?)
    }

    fn poll(&mut self) -> Result {
        self.screen.with_renderer(|renderer, _| {
            self.reload.poll(&mut self.runner, renderer);
            Ok(())
        })
    }

    /// The colour in the middle of the picture, once changes have had time to settle, and the errors.
    pub fn look(&mut self) -> Result<(Color, String)> {
        for _ in 0..2 {
            self.screen.picture(&self.runner.scene)?;
            self.poll()?;
        }
        let color = seen(&self.screen.picture(&self.runner.scene)?, 0.2, 0.2);
        self.poll()?;
        let errors = Vec::from_iter(self.reload.errors()).join("\n");
        Ok((color, errors.replace(&format!("{}/", self.folder.path().display()), "")))
    }
}

fn shader(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders").join(name))?)
}

#[test]
fn an_edited_shader_is_used_and_a_broken_one_names_its_line_and_leaves_the_last_good_one() -> Result
{
    let Some(mut bench) = Bench::new() else { return Ok(()) };
    put(&mut bench.runner.scene, &Mesh::plane(Vec2::splat(4.0)), Material::unlit(RED), Vec3::ZERO)?;
    bench.reload.shaders(bench.path(""));
    assert_eq!(bench.look()?, (RED, String::new()));

    let (text, last) = (shader("graphics.frag")?, "pixel = vec4(color.rgb, 1.0);");
    let swapped = text.replace(last, "pixel = vec4(color.bgr, 1.0);");
    bench.write("graphics.frag", format!("\u{feff}{}", swapped.replace('\n', "\r\n")))?;
    assert_eq!(bench.look()?, (BLUE, String::new()));

    let line = text.lines().position(|line| line.contains(last)).unwrap() + 1;
    bench.write("graphics.frag", text.replace(last, "pixel = nonsense;"))?;
    let (color, error) = bench.look()?;
    assert!(
        color == BLUE && error.starts_with(&format!("graphics.frag: line {line}: ")),
        "{error}"
    );
    assert!(error.contains("nonsense"), "{error}");
    for half_saved in ["", &text[..text.len() / 2]] {
        bench.write("graphics.frag", half_saved)?;
        let (color, error) = bench.look()?;
        assert!(color == BLUE && error.contains("graphics.frag"), "{error}");
    }
    bench.write("graphics.frag", &text)?;
    assert_eq!(bench.look()?, (RED, String::new()));
    Ok(())
}

#[test]
fn a_mistake_in_a_variant_that_is_not_yet_in_use_shows_when_it_is_and_ends_nothing() -> Result {
    let Some(mut bench) = Bench::new() else { return Ok(()) };
    bench.write("graphics.frag", shader("graphics.frag")?.replace("discard;", "dis card;"))?;
    bench.reload.shaders(bench.path(""));
    assert_eq!(bench.look()?.1, "");
    let cut_out = Material { blending: Blending::CutOut(0.5), ..Material::unlit(RED) };
    put(&mut bench.runner.scene, &Mesh::plane(Vec2::splat(4.0)), cut_out, Vec3::ZERO)?;
    let (color, error) = bench.look()?;
    assert!(color == RED && error.starts_with("graphics.frag: line "), "{error}");
    Ok(())
}

#[test]
fn a_texture_follows_its_file_through_damage_and_deletion() -> Result {
    let Some(mut bench) = Bench::new() else { return Ok(()) };
    let (red, blue) = (bench.png(RED)?, bench.png(BLUE)?);
    let texture = Texture::load(bench.write("skin.png", &red)?)?.sampled(Default::default());
    let material = Material::unlit(Color::WHITE).textured(&texture);
    put(&mut bench.runner.scene, &Mesh::plane(Vec2::splat(4.0)), material, Vec3::ZERO)?;
    bench.write("skin.png", &blue)?;
    assert_eq!(bench.look()?, (BLUE, String::new()));
    bench.write("skin.png", &red[..red.len() / 2])?;
    assert!(
        matches!(bench.look()?, (BLUE, error) if error.starts_with("skin.png: the image is damaged"))
    );
    std::fs::remove_file(bench.path("skin.png"))?;
    assert!(
        matches!(bench.look()?, (BLUE, error) if error.starts_with("skin.png: cannot be read"))
    );
    bench.write("skin.png", &red)?;
    assert_eq!(bench.look()?, (RED, String::new()));
    Ok(())
}

#[test]
fn a_model_follows_its_files_where_it_stands_and_its_parts_stay_the_same_entities() -> Result {
    let Some(mut bench) = Bench::new() else { return Ok(()) };
    let obj = |names: &[&str]| {
        let faces: String =
            names.iter().map(|name| format!("o {name}\nusemtl paint\nf 1 2 3\n")).collect();
        format!("mtllib toy.mtl\nv -9 0 -2\nv 0 0 9\nv 9 0 -2\n{faces}")
    };
    let mtl = |glow: &str| format!("newmtl paint\nKd 0 0 0\nKe {glow}\n");
    bench.write("toy.mtl", mtl("1 0 0"))?;
    let model = Model::load(bench.write("toy.obj", obj(&["lid", "base"]))?)?;
    let scene = &mut bench.runner.scene;
    let toy = scene.add_model(&model, "toy")?;
    scene.transform(toy)?.translate(Vec3::Y).scale(Vec3::splat(0.5));
    let (base, flag) = (scene.get_entity_by_tag("toy/base")?, scene.add_new_entity(toy, "flag")?);
    let saved = scene.snapshot()?;

    bench.write("toy.mtl", mtl("0 0 1"))?;
    assert_eq!(bench.look()?, (BLUE, String::new()));
    bench.write("toy.obj", obj(&["handle", "base"]))?;
    bench.look()?;
    let scene = &bench.runner.scene;
    assert!(scene.contains(base) && scene.contains(flag) && !scene.contains("toy/lid"));
    scene.assert_pose("toy/handle").position(Vec3::Y).scale(Vec3::splat(0.5));

    bench.write("toy.mtl", "")?;
    assert_matches!(bench.look()?, (BLUE, error) if error.contains("toy.mtl"));
    bench.runner.restore(&saved)?;
    assert_eq!(bench.look()?.0, BLUE, "a rewind does not bring the old file back");
    bench.write("toy.mtl", mtl("1 0 0"))?;
    assert_eq!(bench.look()?, (RED, String::new()));
    Ok(())
}

#[test]
fn a_file_is_read_once_it_holds_still_and_the_files_that_it_names_are_watched_too() -> Result {
    let Some(mut bench) = Bench::new() else { return Ok(()) };
    let (index, folder) = (bench.write("index", "first")?, bench.path(""));
    bench.reload.watch(Sources::file(&index), move |runner| {
        let tag = load_text(&index, |name| load_text(folder.join(name), |tag| Ok(tag.to_owned())))?;
        runner.scene.create_entity(tag).map(drop)
    });
    bench.write("index", "second")?;
    assert!(bench.look()?.1.starts_with("index: second: cannot be read"));
    for growing in ["a", "ab", "abc"] {
        bench.write("second", growing)?;
        bench.poll()?;
    }
    assert_eq!(bench.look()?.1, "");
    assert_eq!(
        ["a", "ab", "abc"].map(|tag| bench.runner.scene.contains(tag)),
        [false, false, true]
    );
    Ok(())
}
