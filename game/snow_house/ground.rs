//! The ground and its grid. Its light and its shadows are baked into its vertices, afresh for each sky.

use super::garden::Tree;
use super::house::{self, HALF, LANTERN, LANTERN_LIGHT};
use super::sky::Sky;
use super::{layer, put};
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// The ground's side, and a cell's of its grid.
pub const GROUND: f32 = 1024.0;
pub const CELL: f32 = 16.0;
/// It is cut into this many patches each way, so that those out of view are not drawn, each of this many strips.
const PATCHES: usize = 6;
const STRIPS: usize = 10;
const TEXTURE_SPAN: f32 = 96.0;
/// How far the lantern's light carries over the snow.
const GLOW: f32 = 190.0;

/// Where a strip begins. They are narrow near the house, where the shadows are.
fn edge(index: usize) -> f32 {
    let share = 2.0 * index as f32 / (PATCHES * STRIPS) as f32 - 1.0;
    GROUND / 2.0 * (0.3 * share + 0.7 * share.powi(5))
}

pub fn add(scene: &mut Scene, texture: &Texture) -> Result {
    let ground = scene.create_entity("ground")?;
    for patch in 0..PATCHES * PATCHES {
        let mesh = Mesh::grid(STRIPS + 1, STRIPS + 1, |column, row| {
            let at =
                vec2(edge(patch % PATCHES * STRIPS + column), edge(patch / PATCHES * STRIPS + row));
            Vertex::new(vec3(at.x, 0.0, at.y), Vec3::Y, at / TEXTURE_SPAN)
        });
        let mesh =
            mesh.filtered(|corners| corners.iter().any(|at| at.xz().abs().max_element() > HALF));
        let part = scene.add_new_entity(ground, "")?;
        scene.insert(
            part,
            MeshComponent::new(
                &mesh,
                Material {
                    layer: layer::GROUND,
                    ..Material::unlit(Color::WHITE).textured(texture)
                },
            ),
        )?;
    }

    let end = |at: Vec2| Vertex::new(vec3(at.x, 0.1, at.y), Vec3::Y, Vec2::ZERO);
    let places = (0..=(GROUND / CELL) as usize).map(|index| CELL * index as f32 - GROUND / 2.0);
    let lines = places.flat_map(|place| {
        let ends = [-GROUND / 2.0, GROUND / 2.0].map(|reach| vec2(place, reach));
        [ends.map(end), ends.map(|at| end(at.yx()))]
    });
    put(
        scene,
        "grid",
        &Mesh::lines(lines.collect()),
        Material::unlit(Color::hex(0x2c4c9c)),
        Vec3::ZERO,
    )
    .map(drop)
}

pub fn bake(scene: &mut Scene, sky: &Sky, trees: &[Tree]) -> Result {
    let (sun, glow) =
        (sky.sun(), LANTERN_LIGHT.linear() * (1.0 - 2.0 * sky.ambient.linear().y).max(0.0));
    let light = |at: Vec3| {
        let drift = |shift: Vec2| Noise(4).fractal((at.xz() + shift) / GROUND, [14, 14], 2);
        let lean = (vec2(drift(Vec2::X), drift(Vec2::Y)) - drift(Vec2::ZERO)) * 9.0;
        // Several rays, a little apart, give the house's shadow a soft edge.
        let rays = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
            .map(|aside| house::is_clear(at + aside * 4.0, sun));
        let clear = rays.iter().filter(|&&clear| clear).count() as f32 / 4.0;
        let share = trees.iter().fold(clear, |share, tree| share * tree.lets_past(at, sun));
        let enclosed = 1.0 - 0.3 * smoothstep(HALF + 20.0, HALF, at.xz().abs().max_element());
        let spill = house::lets_out(at) * smoothstep(GLOW, 0.0, at.distance(LANTERN)) * 1.3;
        sky.light(vec3(lean.x, 1.0, lean.y).normalize(), share) * enclosed + glow * spill
    };
    let patches: Vec<Entity> = scene.parts("ground")?.collect();
    for patch in patches {
        let mesh = &mut scene.get_mut::<MeshComponent>(patch)?.mesh;
        *mesh =
            mesh.clone().edited(|vertex| vertex.color = Color::from_linear(light(vertex.position)));
    }
    Ok(())
}
