//! The snow house: a winter scene to walk through, as a lesson in builders, materials, skies and light.
//!
//! A unit is about eight centimetres. The house stands on the middle of the ground, with its entrance towards +Z.

mod furniture;
mod garden;
mod ground;
mod house;
mod keys;
mod rings;
mod sky;
mod snow;
mod surfaces;
mod teapot;
mod walker;

pub use ground::{CELL, GROUND};
pub use house::{EAVES, HALF};
pub use keys::Keys;
pub use sky::SKIES;
pub use snow::Flake;
pub use surfaces::Surfaces;
pub use walker::Walker;

use mm3d_engine::prelude::*;

pub fn scene(surfaces: &Surfaces, smoke: Effect, seed: u64) -> Result<Scene> {
    let mut scene = Scene::with_seed(seed);
    scene.set_gravity(Vec3::ZERO);
    let sun = scene.create_entity("sun")?;
    scene.insert(sun, LightComponent::sun(Color::WHITE, 1.0))?;
    let walker = walker::add(&mut scene)?;
    house::add(&mut scene, surfaces, smoke)?;
    furniture::add(&mut scene, surfaces)?;
    rings::add(&mut scene)?;
    let trees = garden::add(&mut scene)?;
    ground::add(&mut scene, &surfaces.ground)?;
    snow::add(&mut scene)?;
    scene.add_script(walker, Keys::new(trees))?;
    Ok(scene)
}

/// What hides most is drawn first, so that what is behind it is never shaded. The rooms' things are at 0.
mod layer {
    pub const SHELL: i8 = -1;
    pub const GARDEN: i8 = 1;
    pub const GROUND: i8 = 2;
}

/// Makes an entity with a mesh.
fn put(scene: &mut Scene, tag: &str, mesh: &Mesh, material: Material, at: Vec3) -> Result<Entity> {
    let entity = scene.create_entity(tag)?;
    scene.transform(entity)?.translate(at);
    scene.insert(entity, MeshComponent::new(mesh, material)).map(|()| entity)
}

/// Makes something that stops the walker, at any height.
fn obstacle(scene: &mut Scene, shape: Shape, at: Vec2) -> Result {
    let entity = scene.create_entity("")?;
    scene.transform(entity)?.translate(vec3(at.x, 0.0, at.y));
    scene.add_body(entity, Body { friction: 0.0, bounce: 0.0, ..Body::fixed(shape) })
}

fn block(size: Vec2) -> Shape {
    Shape::Cuboid(vec3(size.x, 100.0, size.y))
}

fn post(radius: f32) -> Shape {
    Shape::Cylinder { radius, height: 100.0 }
}

/// A white surface that the lantern cannot reach.
fn outdoors() -> Material {
    Material { lit_by: LitBy::Sun, layer: layer::GARDEN, ..Material::default() }
}

/// A white surface that the sun cannot reach, and the sky only in part.
fn indoors() -> Material {
    Material { lit_by: LitBy::Lamps, ambient: Color::hex(0xe8dcd0), ..Material::default() }
}
