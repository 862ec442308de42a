//! The table's edge: cushions, polished rails with their sights, and six pockets.

use super::{BAIZE, FELT, SPAN, lamplight};
use crate::rules::{Hazard, Table, Track, above};
use crate::world::add_still;
use crate::world::modelling::oval;
use crate::world::props::pool::BRASS;
use crate::world::room::moulding;
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::prelude::*;

const HEIGHT: f32 = 1.3;
/// From the bed's edge to the back of a cushion, and to the outside of the rail.
const CUSHION: f32 = 2.2;
const RAIL: f32 = 7.0;
/// From a pocket's middle to where a cushion's nose begins.
const JAW: f32 = 3.0;
const POCKET_RADIUS: f32 = 2.6;
/// From the bed's edge, in to a pocket's middle.
const POCKET_INSET: f32 = 1.0;

pub fn add(scene: &mut Scene, group: Entity, track: &Track) -> Result {
    let table = &track.table;
    let profile = [
        [CUSHION, -0.1],
        [CUSHION, HEIGHT - 0.1],
        [CUSHION + 0.1, HEIGHT],
        [RAIL - 1.0, HEIGHT],
        [RAIL - 0.3, HEIGHT - 0.3],
        [RAIL, HEIGHT - 1.1],
        [RAIL - 0.4, -7.0],
    ];
    let rail = moulding(table, &profile).edited(|vertex| vertex.uv.x /= 40.0);
    add_still(scene, group, &rail, Material::glossy(Color::WHITE).textured(&mahogany()))?;
    let shelf = moulding(table, &[[0.0, 0.0], [CUSHION, 0.0]]);
    add_still(scene, group, &shelf, BAIZE.shaded(0.45))?;

    // A long side has a pocket in its middle.
    let pockets: Vec<Vec2> = (0..4)
        .flat_map(|side| {
            let [from, to] = [side, side + 1].map(|corner| table.corner(corner, 0.0));
            let long = (side % 2 == 0) == (table.size().x >= table.size().y);
            [Some(from), long.then(|| from.midpoint(to))]
        })
        .flatten()
        .collect();
    for (index, &from) in pockets.iter().enumerate() {
        let to = pockets[(index + 1) % pockets.len()];
        add_still(
            scene,
            group,
            &cushion(table, from, to),
            Material::matt(BAIZE).textured(&FELT.get()),
        )?;
        add_still(scene, group, &sights(from, to), Color::hex(0xfff8e4))?;
        add_still(scene, group, &pocket(track, from), Material::glossy(Color::WHITE))?;
    }
    Ok(())
}

fn mahogany() -> Texture {
    Texture::tiling(|| {
        paint(128, 256, |at| {
            Color::hex(0x4c1c12).mix(Color::hex(0xa04c26), Noise(4).fractal(at, [3, 60], 2))
        })
    })
}

/// From one pocket to the next, with its ends cut back to make their jaws.
fn cushion(table: &Table, from: Vec2, to: Vec2) -> Mesh {
    let along = (to - from).normalize();
    // Each line's distance out, height, lean and shade.
    let section = [
        (0.4, 0.0, -1.0, 0.3),
        (0.0, 0.85, -1.0, 0.7),
        (0.15, 1.1, -0.4, 1.1),
        (CUSHION, HEIGHT, 0.0, 0.95),
    ];
    Mesh::grid(6, section.len(), |column, row| {
        let (out, height, lean, shade) = section[row];
        let (jaw, tip) = (along * (JAW - 0.3 * out), column == 0 || column == 5);
        let share = (column.clamp(1, 4) - 1) as f32 / 3.0;
        let place = (from + jaw).lerp(to - jaw, share) + along.perp() * out;
        let position = above(place, if tip { 0.0 } else { height });
        Vertex {
            color: lamplight(place, table).shaded(if tip { 0.4 } else { shade }),
            ..Vertex::new(
                position,
                above(along.perp() * lean, 1.0).normalize(),
                (place + height) / SPAN,
            )
        }
    })
}

/// Three diamonds of pearl.
fn sights(from: Vec2, to: Vec2) -> Mesh {
    let out = (to - from).normalize().perp() * (CUSHION + RAIL - 1.0) / 2.0;
    let diamond = Mesh::polygon(&oval(Vec2::splat(0.6), 4));
    Mesh::merge(
        [0.25, 0.5, 0.75]
            .map(|share| diamond.clone().moved(above(from.lerp(to, share) + out, HEIGHT + 0.02))),
    )
}

/// A guard of brass and leather round the back of a pocket, and its dark mouth unless the track has made one.
fn pocket(track: &Track, at: Vec2) -> Mesh {
    const STEPS: usize = 12;
    let table = &track.table;
    let outward = ((at - table.centre()) / table.size() * 2.0).round();
    let centre = at - outward * POCKET_INSET;
    let spread = if outward.abs().min_element() > 0.0 { 104f32 } else { 68.0 }.to_radians();
    // Each ring's distance beyond the mouth, height and colour.
    let rings = [
        (0.0, 0.0, 0x080404),
        (0.0, 1.25, 0x4c2814),
        (0.4, 1.5, 0x70401c),
        (0.45, 1.52, BRASS),
        (1.3, 1.5, BRASS),
        (1.6, 0.9, 0x8c6420),
    ];
    let guard = Mesh::grid(STEPS + 3, rings.len(), |column, ring| {
        let (beyond, height, color) = rings[ring];
        // The first and last columns close its ends.
        let share = 1.0 - 2.0 * (column.clamp(1, STEPS + 1) - 1) as f32 / STEPS as f32;
        let out = Vec2::from_angle(spread * share).rotate(outward.normalize_or(Vec2::X));
        let height = if (1..=STEPS + 1).contains(&column) { height } else { 0.0 };
        let position = above(centre + out * (POCKET_RADIUS + beyond), height);
        Vertex { color: Color::hex(color), ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    });
    let swallows =
        |hazard: &Hazard| matches!(hazard, Hazard::Hole(_)) && hazard.distance(centre) < 0.0;
    let mouth = Mesh::polygon(&oval(Vec2::splat(POCKET_RADIUS), 20)).colored(Color::hex(0x040406));
    let mouth = (!track.hazards.iter().any(swallows)).then(|| mouth.moved(above(centre, 0.05)));
    Mesh::merge(mouth.into_iter().chain([guard.smoothed()]))
}
