//! The shed round the bench: a pegboard behind it, stools, and whitewashed walls.

use super::surfaces::{concrete, pegboard, whitewash};
use crate::rules::{Track, above};
use crate::world::add_still;
use crate::world::modelling::{Modelling, turned};
use crate::world::props::forms::wire;
use crate::world::props::glazed;
use crate::world::props::workshop::RED;
use crate::world::room::{self, FLOOR, in_gloom};
use mm3d_engine::prelude::*;

/// The width of one repeat of the pegboard's picture, and its height.
const PEGBOARD: Vec2 = vec2(22.0, 11.0);

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let table = &track.table;
    let shed = room::enclose(scene, table, (concrete(), 30.0), (whitewash(), 48.0))?;
    add_still(scene, shed, &room::rim(table), Color::hex(0x7a5030))?;
    room::add_frame(scene, shed, table)?;
    add_still(scene, shed, &backboard(track), Material::unlit(Color::WHITE).textured(&pegboard()))?;
    room::add_seats(scene, shed, track, &vec![glazed([stool()])])
}

/// Along the bench's northern and eastern sides, unless the track goes on beyond one.
///
/// It has no back, so it never hides a car.
fn backboard(track: &Track) -> Mesh {
    let table = &track.table;
    let is_closed = |&(_, outward): &(usize, Vec2)| {
        let beyond = |place: Vec2| (place - table.clamp(place)).dot(outward) > 0.0;
        !track.routes().any(|(road, _)| road.points().iter().copied().any(beyond))
    };
    Mesh::merge([(1, Vec2::X), (2, Vec2::NEG_Y)].into_iter().filter(is_closed).map(|(side, _)| {
        let ends = [table.corner(side + 1, 0.3), table.corner(side, 0.3)];
        let repeats = (ends[0].distance(ends[1]) / PEGBOARD.x).round().max(1.0);
        Mesh::grid(2, 2, |end, row| {
            let uv = vec2(end as f32 * repeats, 0.004 + 0.992 * row as f32);
            Vertex::new(above(ends[end], PEGBOARD.y * (1.0 - row as f32) - 0.3), Vec3::Y, uv)
        })
    }))
}

fn stool() -> Mesh {
    let seat = turned(16, &[(RED, &[[6.0, -11.0], [6.4, -10.0], [5.6, -9.0], [0.0, -8.7]])]);
    let leg = wire(0x9aa4b2, 0.6, &[[6.5, FLOOR, 0.0], [4.0, -11.0, 0.0]]);
    let legs = (0..4).map(|i| leg.clone().tilted(0.0, 45.0 + 90.0 * i as f32, 0.0));
    in_gloom(Mesh::merge(legs.chain([seat])).at(0.0, 0.0, 3.0))
}
