//! What is chalked on the table: the road's edges, arrows before corners, the grid and the start line.

use super::{add_still, layer, textures};
use crate::rules::{RAMP_SIZE, Track, above};
use mm3d_engine::prelude::*;

const LINE_WIDTH: f32 = 0.3;
/// Car lengths of line that the chalk's texture covers.
const CHALK_SPAN: f32 = 4.0;
/// The edges are cut into pieces of this many points.
const STRETCH: usize = 30;
/// A corner gets arrows if the road turns this many radians within `CORNER_LENGTH`.
const CORNER: f32 = 0.85;
const CORNER_LENGTH: f32 = 12.0;
const WHITE: Color = Color::hex(0xfffaf0);
const YELLOW: Color = Color::hex(0xffe066);

pub fn add(scene: &mut Scene, track: &Track, cars: usize) -> Result {
    let group = scene.create_entity("road marks")?;
    // Under the shadows that fall across it.
    let chalk =
        Material { layer: -2, unlit: false, ..Material::decal(Color::WHITE, &textures::chalk()) };
    let mut marks = edges(track).chain(arrows(track)).chain([grid(track, cars)]);
    marks.try_for_each(|mesh| add_still(scene, group, &mesh, chalk.clone()))?;
    add_still(
        scene,
        group,
        &start_line(track),
        Material { texture: Some(textures::chequers()), ..chalk },
    )
}

/// A line of chalk through the points.
fn stroke(points: &[Vec2], width: f32, color: Color) -> Mesh {
    let last = points.len() - 1;
    let lengths: Vec<f32> = (0..=last)
        .scan(0.0, |length, i| {
            *length += points[i].distance(points[i.saturating_sub(1)]);
            Some(*length)
        })
        .collect();
    Mesh::grid(2, points.len(), |side, row| {
        let i = last - row;
        let right =
            (points[(i + 1).min(last)] - points[i.saturating_sub(1)]).normalize_or_zero().perp();
        let place = points[i] + right * width * (side as f32 - 0.5);
        Vertex {
            color,
            ..Vertex::new(
                above(place, layer::CHALK),
                Vec3::Y,
                vec2(side as f32, lengths[i] / CHALK_SPAN),
            )
        }
    })
}

/// A line along each side, except where that would cross more road or leave the table.
fn edges(track: &Track) -> impl Iterator<Item = Mesh> {
    let (road, count) = (&track.road, track.road.points().len());
    let shows = |place: &Vec2| {
        track.table.margin(*place) > 0.15 && road.nearest(*place, road.half_width - 0.2).is_none()
    };
    (0..count).step_by(STRETCH).map(move |first| {
        let side = |offset: f32| {
            let stretch = first..=(first + STRETCH).min(count);
            let points: Vec<Vec2> =
                stretch.map(|i| road.place(i as f32 * road.spacing(), offset)).collect();
            let runs = points.split(|place| !shows(place)).filter(|run| run.len() > 1);
            Mesh::merge(runs.map(|run| stroke(run, LINE_WIDTH, WHITE)))
        };
        Mesh::merge([side(-road.half_width), side(road.half_width)])
    })
}

/// An arrow that bends the way that the road is about to, before each sharp corner.
fn arrows(track: &Track) -> impl Iterator<Item = Mesh> {
    let road = &track.road;
    let bend = |along: f32| road.direction(along).angle_to(road.direction(along + CORNER_LENGTH));
    let sharp = move |along: f32| (bend(along).abs() > CORNER).then(|| bend(along) > 0.0);
    let clear = |along: f32| {
        !(-12.0..4.0).contains(&road.gap(0.0, along))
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
            (road.place(along, 0.0), road.direction(along), if right { 1.0 } else { -1.0 });
        let line = |points: &[[f32; 2]]| {
            let place =
                |&[ahead, across]: &[f32; 2]| origin + forward.rotate(vec2(ahead, across * side));
            stroke(&points.iter().map(place).collect::<Vec<_>>(), 0.42, YELLOW)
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
fn grid(track: &Track, cars: usize) -> Mesh {
    Mesh::merge((0..cars).map(|slot| {
        let at = track.road.grid_slot(slot);
        let corners =
            [[0.25, -0.5], [0.62, -0.5], [0.72, -0.4], [0.72, 0.4], [0.62, 0.5], [0.25, 0.5]];
        let place =
            |[ahead, across]: [f32; 2]| track.road.place(at.along + ahead, at.offset + across);
        stroke(&corners.map(place), 0.15, WHITE)
    }))
}

fn start_line(track: &Track) -> Mesh {
    let road = &track.road;
    let repeats = (road.half_width * 2.0 / 1.1).round();
    Mesh::grid(2, 2, |side, row| {
        let place = road.place(0.0, (2.0 * side as f32 - 1.0) * road.half_width)
            + road.direction(0.0) * 1.65 * (1.0 - row as f32);
        let uv = vec2(repeats * side as f32, 1.5 * row as f32);
        Vertex::new(above(track.table.clamp(place), layer::CHALK), Vec3::Y, uv)
    })
}
