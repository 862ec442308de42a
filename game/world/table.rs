//! The table's top and any wall round it, and the road that has been wiped clean across it.

use super::looks::{Look, look};
use super::{layer, order};
use crate::rules::{Road, Table, Top, Track, above};
use mm3d_engine::prelude::*;

pub const TAG: &str = "table top";
pub const THICKNESS: f32 = 1.8;
const WALL_THICKNESS: f32 = 3.0;
/// How many cells a piece of the top has each way, and how many strips each half of the road has:
/// enough for sunlight, and enough to take lamps at vertices.
const COARSE: (usize, usize) = (2, 1);
const FINE: (usize, usize) = (16, 3);
/// The top is cut into pieces of about this width, so that most are culled.
const PIECE: f32 = 24.0;
const MOST_PIECES: f32 = 32.0;
/// The road is cut into pieces of this many points.
const STRETCH: usize = 30;
/// The road goes on for this many points where it leaves a top, and is cut off at the edge.
const OVERRUN: usize = 2;

pub fn add_bodies(scene: &mut Scene, track: &Track) -> Result {
    let slab = scene.create_entity("table")?;
    make_solid(scene, slab, Top::main(track.table), THICKNESS)?;
    track.setting.wall().map_or(Ok(()), |height| add_walls(scene, &track.table, height))
}

/// A table `for_lamps` has a fine mesh too, which is drawn within each piece's `distant` range. That starts at 0.
pub fn add_top(scene: &mut Scene, track: &Track, for_lamps: bool) -> Result {
    let (table, look) = (&track.table, look(track.setting));
    let group = scene.create_entity(TAG)?;
    let ground = Material { layer: order::GROUND, ..look.ground.clone() };
    let pieces = |(cells, strips)| {
        let roads = roads(track, &look, strips).into_iter().map(|mesh| (mesh, &look.road));
        roads.chain(top(table, &look, cells).map(|mesh| (mesh, &ground)))
    };
    let mut fine = for_lamps.then(|| pieces(FINE)).into_iter().flatten();
    for (coarse, material) in pieces(COARSE) {
        let mut shown =
            MeshComponent { casts_shadow: false, ..MeshComponent::new(&coarse, material.clone()) };
        if let Some((mesh, _)) = fine.next() {
            (shown.mesh, shown.distant) = (mesh, Some((0.0, coarse)));
        }
        let piece = scene.add_new_entity(group, "")?;
        scene.insert(piece, shown)?;
    }
    Ok(())
}

/// Puts an entity that has no parts yet under a top, as a slab of this depth.
pub fn make_solid(scene: &mut Scene, slab: Entity, top: Top, depth: f32) -> Result {
    scene.transform(slab)?.translate_to(above(top.area.centre(), top.height - depth / 2.0));
    let shape = Shape::Cuboid(above(top.area.size(), depth));
    scene.add_body(slab, Body { friction: 1.0, bounce: 0.0, ..Body::fixed(shape) })
}

/// The setting draws them.
fn add_walls(scene: &mut Scene, table: &Table, height: f32) -> Result {
    for side in 0..4 {
        let area = Table::around(&[
            table.corner(side, WALL_THICKNESS),
            table.corner(side + 1, WALL_THICKNESS),
            table.corner(side, 0.0),
        ]);
        let wall = scene.create_entity("")?;
        scene.transform(wall)?.translate_to(above(area.centre(), 0.0));
        let shape = Shape::Cuboid(above(area.size(), 2.0 * height));
        scene.add_body(wall, Body { friction: 0.0, bounce: 0.8, ..Body::fixed(shape) })?;
    }
    Ok(())
}

/// The grain goes by place, so wherever two pieces overlap they show the same.
fn vertex(point: Vec3, table: &Table, look: &Look, tint: Color) -> Vertex {
    let color = (look.dapple)(point.xz(), table) * tint;
    Vertex { color, ..Vertex::new(point, Vec3::Y, point.xz() / look.span) }
}

fn top(table: &Table, look: &Look, cells: usize) -> impl Iterator<Item = Mesh> {
    let pieces = (table.size() / PIECE).min(Vec2::splat(MOST_PIECES)).as_uvec2() + 1;
    let cell = table.size() / (pieces.as_vec2() * cells as f32);
    (0..pieces.element_product()).map(move |piece| {
        let first = vec2((piece % pieces.x) as f32, (piece / pieces.x) as f32) * cells as f32;
        Mesh::grid(cells + 1, cells + 1, |column, row| {
            let place = table.low + (first + vec2(column as f32, row as f32)) * cell;
            vertex(above(place, 0.0), table, look, Color::WHITE)
        })
    })
}

/// Every route, on every top that stands on the floor. What stands on the table keeps its own face.
fn roads(track: &Track, look: &Look, strips: usize) -> Vec<Mesh> {
    let mut meshes = Vec::new();
    for (top, (road, count)) in track
        .tops()
        .filter(|top| !top.on_table)
        .flat_map(|top| track.routes().map(move |route| (top, route)))
    {
        let points: Vec<usize> = (0..=count).collect();
        for run in points.split(|&index| !runs_over(road, index, top)) {
            for first in (1..run.len()).step_by(STRETCH) {
                let rows = &run[first - 1..(first + STRETCH).min(run.len())];
                // Each half has its own strips, so a hairpin that folds the inner one leaves the outer whole.
                meshes.push(Mesh::grid(2 * strips + 1, rows.len(), |column, row| {
                    let index = rows[rows.len() - 1 - row];
                    let offset =
                        (column as f32 / strips as f32 - 1.0) * road.section(index).half_width;
                    let place = top.area.clamp(road.place(index as f32 * road.spacing(), offset));
                    vertex(
                        above(place, top.height + layer::ROAD),
                        &track.table,
                        look,
                        look.road_tint,
                    )
                }));
            }
        }
    }
    meshes
}

fn runs_over(road: &Road, index: usize, top: Top) -> bool {
    let count = road.points().len();
    (index + count - OVERRUN..=index + count + OVERRUN).any(|near| {
        top.is_at(road.section(near).height) && top.area.margin(road.points()[near % count]) >= 0.0
    })
}
