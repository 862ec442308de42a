//! What the examples stand on, so that each can keep to its one idea.

#![allow(dead_code, reason = "no example uses all of it")]

use mm3d_engine::prelude::*;

pub const RED: Color = Color::hex(0xe8453c);
pub const YELLOW: Color = Color::hex(0xffc93c);
pub const GREEN: Color = Color::hex(0x4cc45a);
pub const BLUE: Color = Color::hex(0x3c8cf0);
pub const WHITE: Color = Color::hex(0xf4f0e8);
pub const DARK: Color = Color::hex(0x343844);

/// A sun, a camera, a chequered floor at height 0, and one line of text.
pub fn new(caption: &'static str) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.environment.background = Color::hex(0x2a3550);
    (scene.environment.sky, scene.environment.shadow_distance) = (Color::hex(0xa4b0c8), 24.0);
    let sun = scene.create_entity("sun")?;
    scene.insert(sun, LightComponent::sun(Color::hex(0xfff0d8), 0.85))?;
    scene.transform(sun)?.look_at(vec3(0.7, -1.3, -0.8));

    let camera = scene.create_entity("camera")?;
    scene.insert(camera, CameraComponent::perspective(38.0).looking_at(Vec3::Y * 0.7))?;
    scene.transform(camera)?.translate(vec3(0.0, 6.5, 10.5));
    scene.add_script(camera, Caption(caption))?;

    let square =
        |at: Vec2| Color::hex(if (at.x < 0.5) == (at.y < 0.5) { 0xe6cfa4 } else { 0xd9bd8c });
    let checks = Texture::tiling(move || paint(64, 64, square));
    let slab =
        Mesh::rounded_box(vec3(12.0, 0.5, 8.0), 0.12, 2).edited(|v| v.uv = v.position.xz() / 2.0);
    put(&mut scene, "floor", &slab, Material::default().textured(&checks), Vec3::Y * -0.25)?;
    Ok(scene)
}

/// Makes an entity with a mesh, at a place in the world.
pub fn put(
    scene: &mut Scene,
    tag: &str,
    mesh: &Mesh,
    look: impl Into<Material>,
    at: Vec3,
) -> Result<Entity> {
    let entity = scene.create_entity(tag)?;
    scene.transform(entity)?.translate(at);
    scene.insert(entity, MeshComponent::new(mesh, look)).map(|()| entity)
}

/// Makes a part with a mesh, at an offset in its group.
pub fn part(
    scene: &mut Scene,
    group: Entity,
    tag: &str,
    mesh: &Mesh,
    color: Color,
    at: Vec3,
) -> Result<Entity> {
    let part = scene.add_new_entity(group, tag)?;
    scene.transform(part)?.place_in_group(at);
    scene.insert(part, MeshComponent::new(mesh, Material::glossy(color))).map(|()| part)
}

/// A box with soft edges.
pub fn block(x: f32, y: f32, z: f32) -> Mesh {
    Mesh::rounded_box(vec3(x, y, z), 0.1, 2)
}

/// A toy car, tagged "car", whose cab and wheels are its parts.
pub fn car(scene: &mut Scene, at: Vec3) -> Result<Entity> {
    let car =
        put(scene, "car", &block(1.1, 0.45, 2.1), Material::glossy(RED), at + Vec3::Y * 0.48)?;
    part(scene, car, "cab", &block(0.9, 0.45, 0.95), WHITE, vec3(0.0, 0.4, 0.25))?;
    let wheel = Mesh::cylinder(0.33, 0.24, 20).turned(euler_degrees(0.0, 0.0, 90.0));
    for (x, z) in [(-0.62, -0.65), (0.62, -0.65), (-0.62, 0.65), (0.62, 0.65)] {
        part(scene, car, "", &wheel, DARK, vec3(x, -0.15, z))?;
    }
    Ok(car)
}

#[derive(Clone)]
struct Caption(&'static str);

impl Script for Caption {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let size = painter.canvas.size();
        let style = TextStyle { size: size.y / 19.0, align: Align::Centre, ..TextStyle::default() };
        painter.canvas.text(self.0, size * vec2(0.5, 0.07), style);
        Ok(())
    }
}
