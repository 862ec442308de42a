//! What grows: grass, daisies, tulips and toadstools.

use crate::world::modelling::{Modelling, turned};
use crate::world::props::forms::{dot, paired, spiral, stuck_on, wire};
use crate::world::props::{Model, glazed, matt};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;

const STEM: u32 = 0x4f9e36;

/// Leaves are seen from both sides, and pass the light, so both faces are there and are lit as if they faced up.
fn translucent(leaf: Mesh) -> Mesh {
    let back = leaf.clone().scaled(vec3(1.0, 1.0, -1.0)).edited(|vertex| vertex.position.z *= -1.0);
    Mesh::merge([leaf, back]).edited(|vertex| vertex.normal = Vec3::Y)
}

/// A leaf that rises from the origin and bends over towards +X. `widths` are its half widths from root to tip.
fn leaf([root, tip]: [u32; 2], reach: Vec2, widths: &[f32]) -> Mesh {
    translucent(Mesh::grid(2, widths.len(), |side, row| {
        let share = row as f32 / (widths.len() - 1) as f32;
        let place = reach * vec2(share * share, share * (1.5 - 0.5 * share));
        let color = Color::hex(root).mix(Color::hex(tip), share).shaded(1.0 - 0.14 * side as f32);
        let position = place.extend(widths[row] * (2.0 * side as f32 - 1.0));
        Vertex { color, ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    }))
}

/// Copies of a mesh, turned evenly about Y.
fn whorl(count: usize, mesh: impl Fn(usize) -> Mesh) -> Mesh {
    Mesh::merge((0..count).map(|i| mesh(i).tilted(0.0, 360.0 * i as f32 / count as f32, 0.0)))
}

/// Blades of grass about `height` tall.
pub fn tuft(blades: usize, height: f32, widths: &[f32]) -> Mesh {
    whorl(blades, |i| {
        let chance = |which| Noise(blades as u32).cell(i as i32, which);
        let reach = vec2(0.25 + 0.55 * chance(0), 0.6 + 0.4 * chance(1)) * height;
        leaf([0x2f7428, 0xb4e05a], reach, widths).at(0.08 * height, 0.0, 0.0)
    })
}

pub fn long_grass() -> Model {
    vec![matt([tuft(11, 3.6, &[0.13, 0.17, 0.12, 0.0])])]
}

/// A flower's `head` on a stem that leans from the origin to `top`.
fn on_stem(head: Mesh, top: Vec3, nod: f32) -> Mesh {
    let stem = wire(STEM, 0.08, &[[0.0; 3], (top * vec3(0.35, 0.55, 0.35)).into(), top.into()]);
    let lean = Quat::from_rotation_arc(Vec3::Y, (top * vec3(nod, 1.0, nod)).normalize());
    Mesh::merge([stem, head.turned(lean).moved(top)])
}

/// A flat ring of petals about a raised eye.
fn rayed(petals: usize, [inner, outer]: [u32; 2], eye: u32, width: f32) -> Mesh {
    let outline = [[0.2, 0.0], [0.85, -width], [1.15, 0.0], [0.85, width]].map(Vec2::from);
    let petal = Mesh::polygon(&outline).edited(|vertex| {
        vertex.color = Color::hex(inner).mix(Color::hex(outer), 1.3 * vertex.position.x);
        vertex.position.y = 0.16 * vertex.position.x + 0.2 * vertex.position.z;
    });
    let eye = turned(7, &[(eye, &[[0.38, 0.06], [0.26, 0.24], [0.0, 0.3]])]);
    Mesh::merge([whorl(petals, |_| translucent(petal.clone())), eye])
}

/// `count` flowers over a rosette of leaves.
fn clump(head: &Mesh, count: usize, height: f32) -> Mesh {
    let flowers = (0..count).map(|i| {
        let place = spiral(i, 0.95);
        on_stem(head.clone(), vec3(place.x, height * (1.0 - 0.16 * i as f32), place.y), 0.7)
    });
    let leaves = whorl(6, |_| leaf([0x2a6c2c, 0x62b444], vec2(1.8, 0.6), &[0.05, 0.26, 0.4, 0.0]));
    Mesh::merge(flowers.chain([leaves]))
}

pub fn daisies() -> Model {
    vec![matt([clump(&rayed(12, [0xd8dce8, 0xffffff], 0xffc21a, 0.19), 3, 2.9)])]
}

/// Pink flowers, to plant in a pot.
pub fn primroses() -> Mesh {
    clump(&rayed(5, [0xb81a6a, 0xff7ab8], 0xffe04a, 0.5).scaled(Vec3::splat(0.85)), 4, 2.0)
}

pub fn tulips() -> Model {
    let cup = |color: u32| {
        let outside = [[0.0, -0.05], [0.5, 0.15], [0.68, 0.7], [0.52, 1.4]];
        turned(10, &[(color, &outside), (color, &[[0.0, 0.6]])]).edited(|vertex| {
            let notched = (vertex.uv.x * 10.0).round() % 2.0;
            vertex.color =
                vertex.color.shaded((0.6 + 0.35 * vertex.position.y).min(1.0) - 0.1 * notched);
            vertex.position.y -= 0.3 * notched * f32::from(vertex.position.y > 1.3);
        })
    };
    let flowers = [(0xf5283c, 4.2), (0xffd022, 3.5), (0xff5a9c, 3.0)].into_iter().enumerate().map(
        |(i, (color, height))| {
            let place = spiral(i, 0.85);
            on_stem(cup(color), vec3(place.x, height, place.y), 0.8)
        },
    );
    let leaves = whorl(5, |i| {
        leaf([0x2c7a48, 0x7cc878], vec2(1.7, 2.2 + 0.5 * (i % 2) as f32), &[0.15, 0.4, 0.32, 0.0])
    });
    vec![matt(flowers.chain([leaves]))]
}

pub fn toadstools() -> Model {
    const CAP: [f32; 3] = [1.7, 1.15, 1.7];
    let dome = [0f32, 22.0, 45.0, 68.0, 90.0].map(|degrees| {
        (Vec2::from_angle(degrees.to_radians()).max(Vec2::ZERO) * vec2(CAP[0], CAP[1])).into()
    });
    let toadstool = |sides: usize, spots: usize| {
        let stalk = turned(7, &[(0xf6ecd4, &[[0.62, 0.0], [0.45, 0.8], [0.4, 2.1]])]);
        let cap = turned(sides, &[(0xd8c8a8, &[[0.0, 0.1], [CAP[0], 0.0]]), (0xe62a1e, &dome)]);
        let spots = (0..spots).map(|i| {
            let out = spiral(i, 0.95 / (spots as f32).sqrt());
            let spot = dot(0xfffaf0, 0.17 + 0.05 * (i % 3) as f32, 6).at(0.0, 0.02, 0.0);
            stuck_on(spot, CAP, [out.x, (1.0 - out.length_squared()).sqrt(), out.y])
        });
        Mesh::merge([stalk, Mesh::merge(spots.chain([cap])).at(0.0, 2.0, 0.0)])
    };
    vec![glazed([
        toadstool(14, 12).tilted(0.0, 0.0, 6.0).at(-0.3, 0.0, -0.2),
        toadstool(10, 7).scaled(Vec3::splat(0.52)).tilted(14.0, 0.0, -14.0).at(0.9, 0.0, 0.8),
    ])]
}

/// Two that have blown down, flat enough to drive over.
pub fn fallen_leaves() -> Model {
    let half_widths = [0.04, 0.04, 0.62, 0.92, 0.98, 0.8, 0.45, 0.0];
    let leaf = |color: u32| {
        let half = Mesh::grid(half_widths.len(), 3, |along, out| {
            let z = half_widths[along] * [0.0, 0.12, 1.0][out];
            let blade = Color::hex(color).shaded(1.0 - 0.12 * (along % 2) as f32);
            let color = if out == 0 { Color::hex(0xffe8a0) } else { blade };
            Vertex {
                color,
                ..Vertex::new(
                    vec3(0.55 * along as f32 - 2.0 + 0.4 * z, 0.0, z),
                    Vec3::Y,
                    Vec2::ZERO,
                )
            }
        });
        paired(half)
    };
    vec![matt([
        leaf(0xf0a020).tilted(0.0, 20.0, 0.0).at(-0.4, 0.04, -1.0),
        leaf(0xd84820).scaled(Vec3::splat(0.8)).tilted(0.0, -30.0, 0.0).at(0.6, 0.04, 1.2),
    ])]
}
