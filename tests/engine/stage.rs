//! Small scenes for tests that draw.

use mm3d_engine::prelude::*;
use std::sync::Mutex;

pub const RED: Color = Color::hex(0xff0000);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];

/// Held by each test that runs an `App`, of which there can be one at a time.
pub static ONE_APP: Mutex<()> = Mutex::new(());

pub fn put(
    scene: &mut Scene,
    mesh: &Mesh,
    material: impl Into<Material>,
    at: Vec3,
) -> Result<Entity> {
    let entity = scene.create_entity("")?;
    scene.transform(entity)?.translate_to(at);
    scene.insert(entity, MeshComponent::new(mesh, material)).map(|()| entity)
}

pub fn aim(
    scene: &mut Scene,
    component: impl mm3d_engine::scene::Component,
    from: Vec3,
    to: Vec3,
) -> Result<Entity> {
    let entity = scene.create_entity("")?;
    scene.transform(entity)?.translate_to(from).look_at(to);
    scene.insert(entity, component).map(|()| entity)
}

/// A black scene, seen from straight above, ten units across at 100 by 100 pixels.
pub fn from_above() -> Result<Scene> {
    let mut scene = Scene::new();
    scene.environment = Environment {
        background: Color::BLACK,
        lens: Lens { bloom: 0.0, contact_shading: 0.0, ..Lens::default() },
        sky: Color::BLACK,
        ground: Color::BLACK,
        ..Environment::default()
    };
    aim(
        &mut scene,
        CameraComponent { far: 30.0, ..CameraComponent::orthographic(10.0) },
        Vec3::Y * 10.0,
        Vec3::ZERO,
    )?;
    Ok(scene)
}

/// The colour at a place (x, z) in a picture of [`from_above`].
pub fn seen(picture: &Image, x: f32, z: f32) -> Color {
    picture[((50.0 + 10.0 * x) as u32, (50.0 + 10.0 * z) as u32)].into()
}
