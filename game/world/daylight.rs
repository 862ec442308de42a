//! One key light, which falls the same way in every setting, and the shadows baked from it.

use super::{add_still, layer, textures};
use crate::rules::{Table, above};
use mm3d_engine::assets::{BakedShadow, Noise, Sampling};
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

/// The way that sunlight travels.
const SUNLIGHT: Vec3 = vec3(0.3, -0.74, 0.6);
/// What a shadow is filled with.
const SHADE: Color = Color::hex(0x180c20).alpha(0.72);

/// The morning's: a warm sun and a cool sky.
pub fn add(scene: &mut Scene) -> Result {
    let air = Environment {
        background: Color::hex(0xf3e8d2),
        sky: Color::hex(0xb4bcd0),
        ground: Color::hex(0xc4ac94),
        ..diorama()
    };
    light(scene, air, Color::hex(0xffeed0), 0.88)
}

/// The lens and the reach of shadows that make any setting look like a model.
pub fn diorama() -> Environment {
    Environment {
        shadow_distance: 36.0,
        lens: Lens { contact_shading: 0.6, bloom: 0.3, tilt_shift: 1.0, focus: 0.56 },
        ..Environment::default()
    }
}

/// Sets the environment and adds the key light.
pub fn light(scene: &mut Scene, environment: Environment, color: Color, strength: f32) -> Result {
    scene.environment = environment;
    let sun = scene.create_entity("sun")?;
    scene.transform(sun)?.look_at(SUNLIGHT);
    scene.insert(sun, LightComponent::sun(color, strength))
}

/// Broad pools of sun and shade across the table, as a vertex colour.
pub fn dapple(place: Vec2) -> Color {
    let pool = Noise(11).smooth(place / 240.0, [9, 9]);
    Color::hex(0xdcd8e2).mix(Color::WHITE, 1.7 * pool - 0.2)
}

/// The shadow of a mesh that stands at its origin, turned as it will be in the world.
pub fn bake(mesh: Mesh) -> BakedShadow {
    BakedShadow::new(&mesh, SUNLIGHT)
}

/// Lays a baked shadow on the table at `place`, cut off at the table's edge.
pub fn lay(
    scene: &mut Scene,
    group: Entity,
    shadow: &BakedShadow,
    place: Vec2,
    table: &Table,
) -> Result {
    let corners = || shadow.mesh.vertices().iter().map(|vertex| vertex.position.xz());
    let bounds = Table::around(&corners().collect::<Vec<_>>());
    let mesh = shadow.mesh.clone().edited(|vertex| {
        let at = table.clamp(place + vertex.position.xz());
        vertex.uv = (at - place - bounds.low) / bounds.size();
        vertex.position = above(at, layer::SHADOW);
    });
    add_still(scene, group, &mesh, Material::decal(SHADE, &shadow.texture))
}

/// The shadow of something that moves.
pub fn blob(size: Vec2) -> BlobShadowComponent {
    let mut blob = BlobShadowComponent { ground: layer::SHADOW, ..BlobShadowComponent::new(size) };
    blob.material.color = SHADE.alpha(0.6);
    blob
}

/// The shadow of something round that moves.
pub fn round_blob(width: f32) -> BlobShadowComponent {
    static DISC: LazyLock<Texture> =
        LazyLock::new(|| textures::soft_disc(0.5).sampled(Sampling::SOFT));
    let mut blob = blob(Vec2::splat(width));
    blob.material.texture = Some(DISC.clone());
    blob
}
