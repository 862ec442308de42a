//! What is below and beyond the table: its legs, the chairs and the kitchen.

use super::modelling::{Modelling, block, turned};
use super::table::THICKNESS;
use super::{add_still, textures};
use crate::rules::{Table, above};
use mm3d_engine::prelude::*;

const FLOOR: f32 = -30.0;
/// How far the floor reaches beyond the table.
const ROOM: f32 = 85.0;
/// Car lengths that two tiles cover.
const TILE_SPAN: f32 = 22.0;
/// The width of one repeat of the wall's picture, and the wall's height.
const WALL: Vec2 = vec2(44.0, 70.0);
const CHAIR_SPACING: f32 = 44.0;
const PAINT: u32 = 0xf0b94a;

pub fn add(scene: &mut Scene, table: &Table) -> Result {
    let room = scene.create_entity("room")?;
    let tiles = Material::unlit(Color::WHITE).textured(&textures::floor_tiles());
    floor(table).try_for_each(|mesh| add_still(scene, room, &mesh, tiles.clone()))?;

    let units = Material::unlit(Color::WHITE).textured(&textures::kitchen_wall());
    walls(table).try_for_each(|mesh| add_still(scene, room, &mesh, units.clone()))?;

    add_frame(scene, room, table)?;
    let (chair, cushion) = (chair(), cushion());
    let checks =
        Material::matt(Color::hex(0xd8d0d0)).textured(&textures::gingham(Color::hex(0xd23a32)));
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let (half, along) = (table.size() / 2.0, outward.perp());
        let side = (along * table.size()).length();
        let seats = (side / CHAIR_SPACING) as u32;
        for seat in 0..seats {
            let place = table.centre()
                + outward * (half + 5.0)
                + along * side * ((seat as f32 + 0.5) / seats as f32 - 0.5);
            let group = scene.add_new_entity(room, "")?;
            add_still(scene, group, &chair, Color::WHITE)?;
            add_still(scene, group, &cushion, checks.clone())?;
            let askew = along * (0.25 * (seat % 3) as f32 - 0.2);
            scene
                .transform(group)?
                .look_at(above(askew - outward, 0.0))
                .translate_to(above(place, 0.0));
        }
    }
    Ok(())
}

/// The rails and legs that the table's top stands on.
pub fn add_frame(scene: &mut Scene, group: Entity, table: &Table) -> Result {
    let rails =
        Mesh::cuboid(above(table.size() - 6.0, 4.0)).moved(above(table.centre(), -THICKNESS - 2.0));
    add_still(
        scene,
        group,
        &rails.filtered(|[a, b, c]| a.y != b.y || b.y != c.y),
        Color::hex(0x6e4526),
    )?;
    (0..4).try_for_each(|corner| {
        add_still(scene, group, &leg().moved(above(table.corner(corner, -4.5), 0.0)), Color::WHITE)
    })
}

/// Four sides round the part that the table hides from every camera, darkening towards it.
fn floor(table: &Table) -> impl Iterator<Item = Mesh> {
    let hidden = (table.size().min_element() / 2.0).min(30.0);
    let rings = [
        (-hidden, 0x26222c),
        (-2.0, 0x5e5668),
        (14.0, 0xd0c6c4),
        (ROOM - 14.0, 0xeee2d4),
        (ROOM, 0x8a7f86),
    ];
    (0..4).map(move |side| {
        Mesh::grid(2, rings.len(), |end, ring| {
            let place = table.corner(side + end, rings[ring].0);
            Vertex {
                color: Color::hex(rings[ring].1),
                ..Vertex::new(above(place, FLOOR), Vec3::Y, place / TILE_SPAN)
            }
        })
    })
}

fn walls(table: &Table) -> impl Iterator<Item = Mesh> {
    (0..4).map(move |side| {
        let ends = [table.corner(side + 1, ROOM), table.corner(side, ROOM)];
        let repeats = (ends[0].distance(ends[1]) / WALL.x).round();
        Mesh::grid(2, 2, |end, row| {
            let uv = vec2(end as f32 * repeats, 0.004 + 0.992 * row as f32);
            let color = Color::WHITE.shaded([1.0, 0.9, 0.8, 0.92][side]);
            Vertex {
                color,
                ..Vertex::new(above(ends[end], FLOOR + WALL.y * (1.0 - row as f32)), Vec3::Y, uv)
            }
        })
    })
}

/// Darker towards the floor.
fn in_gloom(mesh: Mesh) -> Mesh {
    mesh.painted(|vertex| vertex.color.shaded(0.95 - 0.45 * (vertex.position.y / FLOOR).max(0.0)))
}

fn leg() -> Mesh {
    let profile = [
        [1.1, FLOOR],
        [1.5, -27.0],
        [1.2, -26.0],
        [2.2, -12.0],
        [1.4, -9.5],
        [2.3, -8.0],
        [2.3, -THICKNESS],
    ];
    in_gloom(turned(10, &[(0x8f5a2e, &profile)]))
}

/// Faces -Z. Its back stops below the table's top, so it never hides a car.
fn chair() -> Mesh {
    let post = |x: f32, z: f32, top: f32, radius: f32| {
        turned(8, &[(PAINT, &[[radius, FLOOR], [radius, top]])]).at(x, 0.0, z)
    };
    let slat =
        |x: f32| Mesh::cuboid(vec3(1.5, 10.0, 0.5)).colored(Color::hex(PAINT)).at(x, -8.0, 7.0);
    let frame = [
        block(PAINT, [16.0, 1.3, 16.0], 0.5).at(0.0, -13.5, 0.0),
        block(PAINT, [16.4, 2.8, 1.5], 0.6).at(0.0, -2.2, 7.0),
    ];
    let posts =
        [-7.0, 7.0].into_iter().flat_map(|x| [post(x, 7.0, -3.0, 0.7), post(x, -7.0, -13.5, 0.7)]);
    in_gloom(Mesh::merge(frame.into_iter().chain(posts).chain([-3.5, 0.0, 3.5].map(slat))))
}

fn cushion() -> Mesh {
    Mesh::rounded_box(vec3(13.5, 2.0, 13.0), 1.0, 1)
        .edited(|v| v.uv = v.position.xz() / 3.0)
        .at(0.0, -12.3, -0.6)
}
