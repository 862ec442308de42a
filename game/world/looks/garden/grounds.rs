//! The garden round the raised bed, and the grass that stands up on it.

use super::dapple;
use super::surfaces::{BRICKWORK, PAVING, fence};
use crate::rules::{Footprint, Grid, Prop, Table, Track, above};
use crate::world::add_still;
use crate::world::modelling::Modelling;
use crate::world::room::{self, FLOOR, in_gloom};
use mm3d_engine::assets::Noise;
use mm3d_engine::prelude::*;

/// Tufts are joined into one mesh for each stretch of road this long, so that most are culled.
const STRETCH: f32 = 12.0;
const TUFTS_TO_A_STRETCH: i32 = 44;
/// The nearest and the farthest that a tuft is from the road's edge.
const VERGE: [f32; 2] = [1.1, 9.0];
/// From the camera to the farthest stretch whose tufts are drawn.
const SEEN_WITHIN: f32 = 36.0;
const BLADES: i32 = 5;

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    let table = &track.table;
    let garden = room::enclose(scene, table, (PAVING.get(), 26.0), (fence(), 70.0))?;
    add_still(
        scene,
        garden,
        &retaining_wall(table),
        Material::default().textured(&BRICKWORK.get()),
    )?;
    let mut props = Grid::default();
    track.props.iter().for_each(|prop| props.insert(prop.at, prop.kind.radius(), prop));
    let blades = Material { two_sided: true, ..Material::unlit(Color::WHITE) };
    (0..(track.road.length / STRETCH).ceil() as i32).try_for_each(|stretch| {
        let grass = scene.add_new_entity(garden, "")?;
        let near = MeshComponent::new(&tufts(track, &props, stretch), blades.clone());
        scene.insert(
            grass,
            MeshComponent {
                casts_shadow: false,
                distant: Some((SEEN_WITHIN, Mesh::default())),
                ..near
            },
        )
    })
}

fn retaining_wall(table: &Table) -> Mesh {
    let profile = [[0.0, 0.0], [0.6, 0.0], [0.7, -0.2], [0.7, FLOOR]];
    in_gloom(room::moulding(table, &profile))
        .edited(|vertex| vertex.uv = vec2(vertex.uv.x, vertex.position.y - 0.9) / 14.0)
}

/// They are taller the farther they are from the road, so that none hides a car.
fn tufts(track: &Track, props: &Grid<&Prop>, stretch: i32) -> Mesh {
    let (road, noise) = (&track.road, Noise(stretch as u32));
    Mesh::merge((0..TUFTS_TO_A_STRETCH).filter_map(|index| {
        let chance = |which| noise.cell(index, which);
        let (out, side) = (chance(1) * chance(1), if index % 2 == 0 { 1.0 } else { -1.0 });
        let along = (stretch as f32 + chance(0)) * STRETCH;
        let offset = road.half_width_at(along) + VERGE[0].lerp(VERGE[1], out);
        let place = road.place(along, side * offset);
        let clear = track.is_level(place, 0.0, 0.3)
            && !track
                .routes()
                .any(|(route, _)| route.overlaps(place, VERGE[0].lerp(VERGE[1], out) - 0.3))
            && props.near(place, 0.3).all(|prop| !covers(prop, place))
            && track.patches.iter().all(|patch| !patch.covers(place));
        clear.then(|| {
            tuft(
                Noise((stretch * TUFTS_TO_A_STRETCH + index) as u32),
                0.7 + 1.0 * out + 0.4 * chance(2),
            )
            .painted(|vertex| vertex.color * dapple(place))
            .moved(above(place, 0.0))
        })
    }))
}

/// Grass may grow close round a pot or a stem, but not through what lies on it.
fn covers(prop: &Prop, place: Vec2) -> bool {
    match prop.kind.footprint() {
        Footprint::Flat(_) => prop.at.distance(place) < prop.kind.radius(),
        _ => prop.blocks(place, 0.3),
    }
}

/// Each blade is one triangle.
fn tuft(noise: Noise, height: f32) -> Mesh {
    Mesh::merge((0..BLADES).map(|blade| {
        let way = Vec2::from_angle(1.26 * blade as f32 + noise.cell(blade, 0));
        let tip =
            above(way * (0.25 + 0.4 * noise.cell(blade, 1)), 0.6 + 0.4 * noise.cell(blade, 2))
                * height;
        Mesh::grid(2, 2, |side, row| {
            let root = above(
                way * 0.08 + Vec2::from_angle(1.0).rotate(way) * 0.22 * (side as f32 - 0.5),
                0.0,
            );
            let light = Color::hex(0x8cd048).mix(Color::hex(0xd4f078), noise.cell(blade, 3));
            let (position, color) =
                if row == 0 { (tip, light) } else { (root, Color::hex(0x2c7028)) };
            Vertex { color, ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
        })
    }))
}
