//! The table's top, and the road that has been wiped clean across it.

use super::daylight::dapple;
use super::textures::WOOD_SPAN;
use super::{add_still, layer};
use crate::rules::{Table, Track, above};
use mm3d_engine::prelude::*;

pub const THICKNESS: f32 = 1.8;
/// How many cells a piece of the top has each way, and how many strips each half of the road has:
/// enough for sunlight, and enough to take lamps at vertices.
const COARSE: (usize, usize) = (2, 1);
const FINE: (usize, usize) = (16, 3);
/// The top is cut into pieces of about this width, so that most are culled.
const PIECE: f32 = 24.0;
const MOST_PIECES: f32 = 50.0;
/// The road is cut into pieces of this many points.
const STRETCH: usize = 30;
/// Polish makes the bare wood of the road deeper in colour.
const POLISH: Color = Color::hex(0xdcbca0);
const EDGE: Color = Color::hex(0xb87a3e);

/// A table `for_lamps` has a fine mesh too, which is drawn within each piece's `distant` range. That starts at 0.
pub fn add(scene: &mut Scene, track: &Track, for_lamps: bool) -> Result {
    let (table, look) = (&track.table, super::looks::look(track.setting));
    let slab = scene.create_entity("table")?;
    scene.transform(slab)?.translate_to(above(table.centre(), -THICKNESS / 2.0));
    let size = above(table.size(), THICKNESS);
    scene
        .add_body(slab, Body { friction: 1.0, bounce: 0.0, ..Body::fixed(Shape::Cuboid(size)) })?;

    let group = scene.create_entity("table top")?;
    let (bare, dusty) = (look.road, look.ground);
    let pieces = |(cells, strips)| {
        road(track, strips)
            .map(|mesh| (mesh, &bare))
            .chain(top(table, cells).map(|mesh| (mesh, &dusty)))
    };
    let mut fine = for_lamps.then(|| pieces(FINE)).into_iter().flatten();
    for (coarse, material) in pieces(COARSE) {
        let mut look =
            MeshComponent { casts_shadow: false, ..MeshComponent::new(&coarse, material.clone()) };
        if let Some((mesh, _)) = fine.next() {
            (look.mesh, look.distant) = (mesh, Some((0.0, coarse)));
        }
        let piece = scene.add_new_entity(group, "")?;
        scene.insert(piece, look)?;
    }
    add_still(scene, group, &rim(table), Material::glossy(EDGE))
}

/// A vertex of wood. The grain goes by place, so wherever two pieces overlap they show the same.
fn wood_at(place: Vec2, height: f32, tint: Color) -> Vertex {
    Vertex {
        color: dapple(place) * tint,
        ..Vertex::new(above(place, height), Vec3::Y, place / WOOD_SPAN)
    }
}

fn top(table: &Table, cells: usize) -> impl Iterator<Item = Mesh> {
    let pieces = (table.size() / PIECE).min(Vec2::splat(MOST_PIECES)).as_uvec2() + 1;
    let cell = table.size() / (pieces.as_vec2() * cells as f32);
    (0..pieces.element_product()).map(move |piece| {
        let first = vec2((piece % pieces.x) as f32, (piece / pieces.x) as f32) * cells as f32;
        let place = |column: usize, row: usize| {
            table.low + (first + vec2(column as f32, row as f32)) * cell
        };
        Mesh::grid(cells + 1, cells + 1, |column, row| {
            wood_at(place(column, row), 0.0, Color::WHITE)
        })
    })
}

fn road(track: &Track, strips: usize) -> impl Iterator<Item = Mesh> {
    let (road, count) = (&track.road, track.road.points().len());
    (0..count).step_by(STRETCH).map(move |first| {
        let last = (first + STRETCH).min(count);
        // Each half has its own strips, so a hairpin that folds the inner one leaves the outer whole.
        Mesh::grid(2 * strips + 1, last - first + 1, |column, row| {
            let offset = (column as f32 / strips as f32 - 1.0) * road.half_width;
            wood_at(
                track.table.clamp(road.place((last - row) as f32 * road.spacing(), offset)),
                layer::ROAD,
                POLISH,
            )
        })
    })
}

/// The rounded edge.
fn rim(table: &Table) -> Mesh {
    let profile = [
        vec2(0.0, 0.0),
        vec2(0.22, -0.1),
        vec2(0.34, -0.4),
        vec2(0.34, 0.3 - THICKNESS),
        vec2(0.1, -THICKNESS),
    ];
    let normals =
        [vec2(0.2, 1.0), vec2(0.7, 0.7), vec2(1.0, 0.15), vec2(1.0, -0.1), vec2(0.5, -0.9)];
    Mesh::merge((0..4).map(|side| {
        let outward = (table.corner(side + 1, 0.0) - table.corner(side, 0.0)).normalize().perp();
        Mesh::grid(2, profile.len(), |end, row| {
            let place = table.corner(side + end, profile[row].x);
            let normal = above(outward * normals[row].x, normals[row].y).normalize();
            Vertex::new(above(place, profile[row].y), normal, Vec2::ZERO)
        })
    }))
}
