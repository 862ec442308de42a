//! Text, pictures, models and sound.

use super::{Table, work};
use mm3d_engine::assets::{BakedShadow, Noise, load_image, save_png};
use mm3d_engine::frame::Frame;
use mm3d_engine::prelude::*;
use std::fmt::Write;

fn clouds(pixels: usize) -> Image {
    let side = pixels.isqrt() as u32;
    paint(side, side, |at| Color::WHITE.mix(Color::hex(0x4080e0), Noise(1).fractal(at, [9, 9], 3)))
}

fn ball(triangles: usize) -> Mesh {
    Mesh::sphere(1.0, triangles.isqrt()).moved(Vec3::Y)
}

fn obj(mesh: &Mesh) -> Result<String> {
    let mut text = String::new();
    for Vertex { position: p, normal: n, .. } in mesh.vertices() {
        writeln!(text, "v {} {} {}\nvn {} {} {}", p.x, p.y, p.z, n.x, n.y, n.z)?;
    }
    for [a, b, c] in mesh.triangles().iter().map(|triangle| triangle.map(|index| index + 1)) {
        writeln!(text, "f {a}//{a} {b}//{b} {c}//{c}")?;
    }
    Ok(text)
}

/// The text of a glTF file whose buffer, `ball.bin`, holds each triangle's three corners.
fn gltf(corners: &[[Vec3; 3]]) -> String {
    let bytes = size_of_val(corners);
    let positions = serde_json::json!({
        "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 * corners.len(),
        "min": [-1, 0, -1], "max": [1, 2, 1],
    });
    let file = serde_json::json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }], "accessors": [positions],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes }],
        "buffers": [{ "uri": "ball.bin", "byteLength": bytes }],
    });
    file.to_string()
}

#[derive(Clone)]
struct Page(usize);

impl Script for Page {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        for line in 0..self.0 {
            let style = TextStyle { size: 14.0 + (line % 5) as f32, ..TextStyle::default() };
            let text = "Toy cars race round a giant household, 8 at a time";
            painter.canvas.text(text, vec2(0.3 * line as f32, line as f32), style);
        }
        Ok(())
    }
}

pub fn run(table: &Table) -> Result {
    table.job("Text: lay out N lines of 50 letters", 100, |lines| {
        let (mut scene, mut frame) = (Scene::new(), Frame::new(uvec2(1280, 720), Quality::Low));
        let page = scene.create_entity("")?;
        scene.add_script(page, Page(lines)).and(scene.start()).and(scene.draw(&mut frame))?;
        work(move || scene.draw(&mut frame))
    })?;
    table.job("Paint N pixels of noise", 250_000, |pixels| work(move || Ok(_ = clouds(pixels))))?;
    table.job("Bake the shadow of N triangles", 2000, |triangles| {
        let mesh = ball(triangles);
        work(move || Ok(_ = BakedShadow::new(&mesh, vec3(0.3, -0.7, 0.6)).texture.image()))
    })?;

    let folder = tempfile::tempdir()?;
    let file = |name: &str| folder.path().join(name);
    table.job("Load a PNG of N pixels", 1_000_000, |pixels| {
        let path = file("clouds.png");
        save_png(&path, &clouds(pixels))?;
        work(move || load_image(&path).map(drop))
    })?;
    table.job("Load an OBJ of N triangles", 50_000, |triangles| {
        let path = file("ball.obj");
        std::fs::write(&path, obj(&ball(triangles))?)?;
        work(move || Model::load(&path).map(drop))
    })?;
    table.job("Load a glTF of N triangles", 50_000, |triangles| {
        let (path, corners) = (file("ball.gltf"), ball(triangles).corners().collect::<Vec<_>>());
        std::fs::write(file("ball.bin"), bytemuck::cast_slice(&corners))?;
        std::fs::write(&path, gltf(&corners))?;
        work(move || Model::load(&path).map(drop))
    })?;

    #[cfg(feature = "sound")]
    table.job("Sound: mix a second of N loops", 4, |count| {
        let (mut scene, mut recorder) = (Scene::new(), mm3d_engine::tools::Recorder::default());
        let hum = Sound::new("hum", 1.0, |time| 0.02 * (440.0 * time).fract());
        hum.frames();
        let ear = scene.create_entity("")?;
        scene.insert(ear, ListenerComponent::default())?;
        for index in 0..count {
            let entity = scene.create_entity("")?;
            scene.insert(entity, SoundComponent::new(&hum.with(1.0, 1.0 + 0.01 * index as f32)))?;
        }
        let mut runner = Runner::new(scene)?;
        work(move || (0..60).try_for_each(|_| recorder.step(&mut runner)))
    })?;
    Ok(())
}
