//! What the settings build their surroundings from: a floor and walls, and a table's edge, legs and seats.

use super::add_still;
use super::modelling::{Modelling, turned};
use super::props::{Model, matt};
use super::table::THICKNESS;
use crate::rules::{Table, Track, above};
use mm3d_engine::prelude::*;

pub const FLOOR: f32 = -30.0;
/// How far the floor reaches beyond the table.
const ROOM: f32 = 85.0;
const WALL_HEIGHT: f32 = 70.0;
const CHAIR_SPACING: f32 = 44.0;
/// From a seat's middle to the nearest that furniture comes.
const SEAT_ROOM: f32 = 11.0;

/// A picture that repeats every so many car lengths.
pub type Covering = (Texture, f32);

/// Adds a floor and four walls, which are unlit, and returns their group. A wall's picture is its whole height.
pub fn enclose(
    scene: &mut Scene,
    table: &Table,
    underfoot: Covering,
    around: Covering,
) -> Result<Entity> {
    let room = scene.create_entity("room")?;
    let [boards, paint] =
        [&underfoot, &around].map(|(picture, _)| Material::unlit(Color::WHITE).textured(picture));
    floor(table, underfoot.1).try_for_each(|mesh| add_still(scene, room, &mesh, boards.clone()))?;
    walls(table, around.1).try_for_each(|mesh| add_still(scene, room, &mesh, paint.clone()))?;
    Ok(room)
}

/// Stands copies of a seat, which faces -Z, round the table, wherever other furniture leaves room.
pub fn add_seats(scene: &mut Scene, room: Entity, track: &Track, model: &Model) -> Result {
    let table = &track.table;
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let (half, along) = (table.size() / 2.0, outward.perp());
        let side = (along * table.size()).length();
        let seats = (side / CHAIR_SPACING) as u32;
        for seat in 0..seats {
            let place = table.centre()
                + outward * (half + 5.0)
                + along * side * ((seat as f32 + 0.5) / seats as f32 - 0.5);
            if track.furniture.iter().any(|top| top.area.margin(place) > -SEAT_ROOM) {
                continue;
            }
            let group = scene.add_new_entity(room, "")?;
            for piece in model {
                add_still(scene, group, &piece.mesh, piece.material.clone())?;
            }
            let askew = along * (0.25 * (seat % 3) as f32 - 0.2);
            scene
                .transform(group)?
                .look_at(above(askew - outward, 0.0))
                .translate_to(above(place, 0.0));
        }
    }
    Ok(())
}

/// A moulding all round the table, through (distance out, height) points that go outward and down.
///
/// Its texture's X runs along it, in car lengths, and its Y from 0 to 1 down the profile.
pub fn moulding(table: &Table, profile: &[[f32; 2]]) -> Mesh {
    let last = profile.len() - 1;
    Mesh::merge((0..4).map(|side| {
        let outward = (table.corner(side + 1, 0.0) - table.corner(side, 0.0)).normalize().perp();
        Mesh::grid(2, profile.len(), |end, row| {
            let [before, here, after] =
                [row.saturating_sub(1), row, (row + 1).min(last)].map(|i| Vec2::from(profile[i]));
            let lean =
                ((here - before).normalize_or_zero() + (after - here).normalize_or_zero()).perp();
            let place = table.corner(side + end, here.x);
            let uv = vec2(place.dot(outward.perp()), row as f32 / last as f32);
            Vertex::new(
                above(place, here.y),
                above(outward * lean.x, lean.y).normalize_or(Vec3::Y),
                uv,
            )
        })
    }))
}

/// The rounded edge of a wooden top.
pub fn rim(table: &Table) -> Mesh {
    let profile =
        [[0.0, 0.0], [0.22, -0.1], [0.34, -0.4], [0.34, 0.3 - THICKNESS], [0.1, -THICKNESS]];
    moulding(table, &profile)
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
fn floor(table: &Table, span: f32) -> impl Iterator<Item = Mesh> {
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
                ..Vertex::new(above(place, FLOOR), Vec3::Y, place / span)
            }
        })
    })
}

fn walls(table: &Table, span: f32) -> impl Iterator<Item = Mesh> {
    (0..4).map(move |side| {
        let ends = [table.corner(side + 1, ROOM), table.corner(side, ROOM)];
        let repeats = (ends[0].distance(ends[1]) / span).round();
        Mesh::grid(2, 2, |end, row| {
            let uv = vec2(end as f32 * repeats, 0.004 + 0.992 * row as f32);
            let color = Color::WHITE.shaded([1.0, 0.9, 0.8, 0.92][side]);
            Vertex {
                color,
                ..Vertex::new(
                    above(ends[end], FLOOR + WALL_HEIGHT * (1.0 - row as f32)),
                    Vec3::Y,
                    uv,
                )
            }
        })
    })
}

/// Darker towards the floor.
pub fn in_gloom(mesh: Mesh) -> Mesh {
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

/// A second table of `size`, standing on y = 0: a top that is covered by place, on four legs.
pub fn side_table(size: Vec3, top: &Material, span: f32, [edge, legs]: [u32; 2]) -> Model {
    let surface = Mesh::plane(size.xz()).edited(|vertex| vertex.uv = vertex.position.xz() / span);
    let outline = Table::around(&[-size.xz() / 2.0, size.xz() / 2.0]);
    let (inset, under) = ((size.xz().min_element() / 4.0).min(3.0), size.y - THICKNESS);
    let post = |corner| {
        let post = turned(8, &[(legs, &[[0.3 * inset, 0.0], [0.45 * inset, under]])]);
        post.moved(above(outline.corner(corner, -inset), 0.0))
    };
    let rim = rim(&outline).colored(Color::hex(edge)).at(0.0, size.y, 0.0);
    vec![
        MeshComponent::new(&surface.at(0.0, size.y, 0.0), top.clone()),
        matt((0..4).map(post).chain([rim])),
    ]
}
