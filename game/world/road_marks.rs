//! What is chalked on the table: the road's edges, arrows before corners, the grid and the start line.

use super::looks::{Marks, look};
use super::{add_still, layer, textures};
use crate::rules::{Footing, RAMP_SIZE, Road, Track, above};
use mm3d_engine::prelude::*;

pub const TAG: &str = "road marks";
const LINE_WIDTH: f32 = 0.3;
/// Car lengths of line that the chalk's texture covers.
const CHALK_SPAN: f32 = 4.0;
/// The edges are cut into pieces of this many points.
const STRETCH: usize = 30;
/// A corner gets arrows if the road turns this many radians within `CORNER_LENGTH`.
const CORNER: f32 = 0.85;
const CORNER_LENGTH: f32 = 12.0;
const WARNING: Color = Color::hex(0xf03020);
/// How far before a leap each of its chevrons is.
const CHEVRONS: [f32; 3] = [2.0, 3.4, 4.8];
/// Above the road, whether that is on the ground or on a deck.
const OVER_A_DECK: f32 = 0.055;

pub fn add(scene: &mut Scene, track: &Track, cars: usize) -> Result {
    let group = scene.create_entity(TAG)?;
    // Under the shadows that fall across it.
    let chalk =
        Material { layer: -2, unlit: false, ..Material::decal(Color::WHITE, &textures::chalk()) };
    let Marks { line, arrow } = look(track.setting).marks;
    let sides = track.routes().enumerate().flat_map(|(route, (road, count))| {
        edges(track, road, count, if route == 0 { line } else { arrow })
    });
    let leaps = track.routes().flat_map(|(road, count)| chevrons(road, count, WARNING));
    let mut marks = sides.chain(arrows(track, arrow)).chain(leaps).chain([grid(track, cars, line)]);
    marks.try_for_each(|mesh| add_still(scene, group, &mesh, chalk.clone()))?;
    add_still(
        scene,
        group,
        &start_line(track),
        Material { texture: Some(textures::chequers()), ..chalk },
    )
}

/// Where a mark on the road goes.
fn chalked(road: &Road, along: f32, offset: f32) -> Vec3 {
    let decked = road.is_decked(road.between(along).0);
    road.point(along, offset) + Vec3::Y * if decked { OVER_A_DECK } else { layer::CHALK }
}

/// A line of chalk through the points.
fn stroke(points: &[Vec3], width: f32, color: Color) -> Mesh {
    let last = points.len() - 1;
    let lengths: Vec<f32> = (0..=last)
        .scan(0.0, |length, i| {
            *length += points[i].distance(points[i.saturating_sub(1)]);
            Some(*length)
        })
        .collect();
    Mesh::grid(2, points.len(), |side, row| {
        let i = last - row;
        let right = (points[(i + 1).min(last)] - points[i.saturating_sub(1)])
            .xz()
            .normalize_or_zero()
            .perp();
        let point = points[i] + above(right * width * (side as f32 - 0.5), 0.0);
        Vertex { color, ..Vertex::new(point, Vec3::Y, vec2(side as f32, lengths[i] / CHALK_SPAN)) }
    })
}

/// A line along each side of a route's own points, except where that would cross more road or leave the ground.
fn edges(track: &Track, road: &Road, count: usize, color: Color) -> impl Iterator<Item = Mesh> {
    let beside = move |index: usize, side: f32| {
        let section = road.section(index);
        let place = road.place(index as f32 * road.spacing(), side * section.half_width);
        let shows = track.is_level(place, section.height, 0.15) && !track.is_paved(place, 0.2);
        shows.then(|| above(place, section.height + layer::CHALK))
    };
    (0..count).step_by(STRETCH).map(move |first| {
        Mesh::merge([-1.0, 1.0].map(|side| {
            let points: Vec<_> =
                (first..=(first + STRETCH).min(count)).map(|i| beside(i, side)).collect();
            let level = |a: &Option<Vec3>, b: &Option<Vec3>| {
                a.zip(*b).is_some_and(|(a, b)| (a.y - b.y).abs() < 0.05)
            };
            let runs = points.chunk_by(level).filter(|run| run.len() > 1);
            Mesh::merge(runs.map(|run| {
                stroke(&run.iter().flatten().copied().collect::<Vec<_>>(), LINE_WIDTH, color)
            }))
        }))
    })
}

/// Chevrons that point over each gap and each drop.
fn chevrons(road: &Road, count: usize, color: Color) -> impl Iterator<Item = Mesh> {
    let alongs = (0..count).map(|index| (index as f32 + 0.5) * road.spacing());
    let flies = |along: f32| road.has_flight(along..along);
    let lips = alongs.filter(move |&along| {
        flies(along) && !(1..8).any(|back| flies(along - back as f32 * road.spacing()))
    });
    lips.map(move |lip| {
        Mesh::merge(CHEVRONS.into_iter().flat_map(|before| {
            let (tip, reach) = (lip - before, (0.5 * road.half_width_at(lip - before)).min(1.6));
            [-reach, reach].map(|side| {
                stroke(
                    &[chalked(road, tip - 0.6 * reach, side), chalked(road, tip, -0.05 * side)],
                    0.42,
                    color,
                )
            })
        }))
    })
}

/// An arrow that bends the way that the road is about to, before each sharp corner.
fn arrows(track: &Track, color: Color) -> impl Iterator<Item = Mesh> {
    let road = &track.road;
    let bend = |along: f32| road.direction(along).angle_to(road.direction(along + CORNER_LENGTH));
    let sharp = move |along: f32| (bend(along).abs() > CORNER).then(|| bend(along) > 0.0);
    let clear = |along: f32| {
        !(-12.0..4.0).contains(&road.gap(0.0, along))
            && [-2.0, 0.0, 2.0].iter().all(|step| road.footing(along + step) == Footing::Ground)
            && !road.has_flight(along..along + 8.0)
            && track.hazards.iter().all(|hazard| !hazard.blocks(road.place(along, 0.0), 2.0))
            && track.ramps.iter().all(|&foot| road.gap(foot, along).abs() > RAMP_SIZE.y + 2.0)
            && track
                .patches
                .iter()
                .all(|patch| patch.at.distance(road.place(along, 0.0)) > patch.radius + 1.0)
    };
    (0..road.length as u32).map(|along| along as f32).filter_map(move |along| {
        let right =
            sharp(along).filter(|&right| sharp(along - 1.0) != Some(right) && clear(along))?;
        let (origin, forward, side) =
            (chalked(road, along, 0.0), road.direction(along), if right { 1.0 } else { -1.0 });
        let line = |points: &[[f32; 2]]| {
            let place = |&[ahead, across]: &[f32; 2]| {
                origin + above(forward.rotate(vec2(ahead, across * side)), 0.0)
            };
            stroke(&points.iter().map(place).collect::<Vec<_>>(), 0.42, color)
        };
        let shaft = line(&[[-1.7, -0.45], [-0.4, -0.45], [0.35, -0.3], [0.95, 0.1], [1.4, 0.65]]);
        Some(Mesh::merge([
            shaft,
            line(&[[0.35, 0.62], [1.6, 0.82]]),
            line(&[[1.62, -0.35], [1.46, 0.9]]),
        ]))
    })
}

/// A bracket in front of each car's place.
fn grid(track: &Track, cars: usize, color: Color) -> Mesh {
    Mesh::merge((0..cars).map(|slot| {
        let at = track.road.grid_slot(slot);
        let corners =
            [[0.25, -0.5], [0.62, -0.5], [0.72, -0.4], [0.72, 0.4], [0.62, 0.5], [0.25, 0.5]];
        let place =
            |[ahead, across]: [f32; 2]| chalked(&track.road, at.along + ahead, at.offset + across);
        stroke(&corners.map(place), 0.15, color)
    }))
}

fn start_line(track: &Track) -> Mesh {
    let road = &track.road;
    let (half_width, height) = (road.half_width_at(0.0), chalked(road, 0.0, 0.0).y);
    let repeats = (half_width * 2.0 / 1.1).round();
    Mesh::grid(2, 2, |side, row| {
        let place = road.place(0.0, (2.0 * side as f32 - 1.0) * half_width)
            + road.direction(0.0) * 1.65 * (1.0 - row as f32);
        let uv = vec2(repeats * side as f32, 1.5 * row as f32);
        let top = track.top(road.place(0.0, 0.0)).filter(|_| road.footing(0.0).is_ground());
        Vertex::new(above(top.map_or(place, |top| top.area.clamp(place)), height), Vec3::Y, uv)
    })
}
