//! What stands in the snow: pines, and a snowman. All are spheres, cylinders and cones.

use super::ground::GROUND;
use super::{obstacle, outdoors, post, put};
use crate::world::Modelling;
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

const PINES: i32 = 110;
/// A pine's radius, for each unit of its height.
const SPREAD: f32 = 0.29;
/// Beyond this distance a pine has fewer triangles.
const DETAIL: f32 = 300.0;
/// Those that frame the house, each with its height.
const NEAR_PINES: [(Vec2, f32); 5] = [
    (vec2(-112.0, -10.0), 112.0),
    (vec2(-150.0, 48.0), 74.0),
    (vec2(118.0, -44.0), 124.0),
    (vec2(140.0, 26.0), 66.0),
    (vec2(-52.0, -128.0), 130.0),
];
const SNOWMAN: Vec2 = vec2(58.0, 104.0);

/// A cone that casts a shadow on the ground.
#[derive(Clone, Copy)]
pub struct Tree {
    place: Vec2,
    height: f32,
}

impl Tree {
    /// How much of the sun gets past it, to a place on the ground.
    pub fn lets_past(&self, at: Vec3, sun: Vec3) -> f32 {
        let (offset, tip) = (at.xz() - self.place, -sun.xz() * self.height / sun.y);
        let along = (offset.dot(tip) / tip.length_squared()).clamp(0.0, 1.0);
        smoothstep(-7.0, 7.0, offset.distance(tip * along) - SPREAD * self.height * (1.0 - along))
    }
}

/// One unit high.
fn pine(tiers: usize, segments: usize) -> Mesh {
    let tier = |index: usize| {
        let share = index as f32 / tiers as f32;
        let (radius, height) =
            (SPREAD * (1.0 - 0.78 * share), 0.9 * (1.55 / tiers as f32).min(1.0 - share));
        let cone = Mesh::cone(radius, height, segments)
            .filtered(|corners| corners.iter().any(|at| at.y > 0.0));
        let cone = cone.edited(|vertex| {
            vertex.uv =
                vec2(3.0 * vertex.uv.x + share, 0.02 + 0.96 * f32::from(vertex.position.y < 0.0))
        });
        cone.tilted(0.0, 40.0 * index as f32, 0.0).at(0.0, 0.1 + 0.9 * share + height / 2.0, 0.0)
    };
    let trunk = Mesh::cylinder(0.035, 0.2, 5)
        .filtered(|[a, b, c]| a.y != b.y || b.y != c.y)
        .edited(|vertex| vertex.uv = vec2(0.0, 0.1));
    Mesh::merge((0..tiers).map(tier).chain([trunk.at(0.0, 0.1, 0.0).colored(Color::hex(0x5c3c28))]))
}

/// Snow above a ragged line, and needles below it.
fn boughs(at: Vec2) -> Color {
    let needles = Color::hex(0x3c7c58).mix(Color::hex(0x1c4838), Noise(1).smooth(at, [48, 5]));
    let line = 0.56 + 0.34 * Noise(2).fractal(at.with_y(0.0), [5, 1], 2);
    Color::WHITE.mix(needles, smoothstep(-0.012, 0.012, at.y - line))
}

fn snowman() -> Mesh {
    let [coal, red] = [0x28242c, 0xd03030].map(Color::hex);
    let balls = [(8.0, 6.0), (5.8, 16.5), (4.2, 24.5)]
        .map(|(radius, y)| Mesh::sphere(radius, 14).at(0.0, y, 0.0));
    let lumps = [(-1.4, 25.6, 3.7), (1.4, 25.6, 3.7), (0.0, 18.4, 5.4), (0.0, 15.6, 5.7)];
    let arm = |side: f32| {
        Mesh::cylinder(0.35, 10.0, 4)
            .tilted(0.0, 0.0, -62.0 * side)
            .at(9.0 * side, 20.0, 0.0)
            .colored(Color::hex(0x5c3820))
    };
    let clothes = [
        Mesh::cone(0.8, 5.0, 6)
            .tilted(90.0, 0.0, 0.0)
            .at(0.0, 24.3, 6.3)
            .colored(Color::hex(0xff7c20)),
        Mesh::cylinder(4.6, 0.5, 12).at(0.0, 27.8, 0.0).colored(coal),
        Mesh::cylinder(2.9, 5.0, 12).at(0.0, 30.3, 0.0).colored(coal),
        Mesh::torus(3.6, 1.1, 12, 5).at(0.0, 21.2, 0.0).colored(red),
        arm(-1.0),
        arm(1.0),
    ];
    Mesh::merge(
        balls
            .into_iter()
            .chain(clothes)
            .chain(lumps.map(|(x, y, z)| Mesh::sphere(0.55, 8).at(x, y, z).colored(coal))),
    )
}

pub fn add(scene: &mut Scene) -> Result<Vec<Tree>> {
    // The golden angle spreads the rest evenly, and most thickly far out, where they hide the ground's edge.
    let wood = (0..PINES).map(|index| {
        let (way, chance) =
            (Vec2::from_angle(2.4 * index as f32), |which| Noise(which).cell(index, 0));
        let reach = (GROUND / 2.0 - 20.0) / way.abs().max_element();
        (way * reach * (1.0 - 0.45 * chance(1).powi(2)), 55.0 + 55.0 * chance(2))
    });
    let mut trees: Vec<Tree> =
        NEAR_PINES.into_iter().chain(wood).map(|(place, height)| Tree { place, height }).collect();
    let material = outdoors().textured(&Texture::tiling(|| paint(256, 128, boughs)));
    let look = MeshComponent {
        distant: Some((DETAIL, pine(3, 7))),
        ..MeshComponent::new(&pine(5, 11), material)
    };
    for &Tree { place, height } in &trees {
        let tree = scene.create_entity("")?;
        scene
            .transform(tree)?
            .translate(vec3(place.x, 0.0, place.y))
            .scale(Vec3::splat(height))
            .rotate(Quat::from_rotation_y(height));
        scene.insert(tree, look.clone())?;
        obstacle(scene, post(SPREAD * height * 0.9), place)?;
    }
    put(
        scene,
        "snowman",
        &snowman().tilted(0.0, -28.0, 0.0),
        outdoors(),
        vec3(SNOWMAN.x, 0.0, SNOWMAN.y),
    )?;
    obstacle(scene, post(8.0), SNOWMAN)?;
    trees.push(Tree { place: SNOWMAN, height: 32.0 });
    Ok(trees)
}
