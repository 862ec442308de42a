//! Bridges and slopes: the road, wherever it is off the ground.

use super::looks::Look;
use super::modelling::{Modelling, turned};
use super::{add_still, daylight, lay_shadow};
use crate::rules::{Road, Track, above};
use crate::scripts::{Deck, Fades};
use mm3d_engine::prelude::*;

pub const TAG: &str = "decks";
const THICKNESS: f32 = 0.32;
/// With less room than this under it, a deck is filled in down to the ground, so no car can wedge there.
const HEADROOM: f32 = 1.3;
/// How many points long one body is, and one mesh with its shadow.
const PIECE: usize = 2;
const STRETCH: usize = 24;
/// Points from one pair of posts to the next.
const POST_EVERY: usize = 8;
const POST_RADIUS: f32 = 0.32;
/// A piece this near to a road below it can hide a car, and so fades.
const OVERLOOKS: f32 = 5.0;

/// A deck, cut across: its top left, top right, bottom right and bottom left corners.
#[derive(Clone, Copy)]
struct Rib {
    corners: [Vec3; 4],
    along: f32,
    normal: Vec3,
}

impl Rib {
    fn new(track: &Track, road: &Road, index: usize) -> Self {
        let (along, section) = (index as f32 * road.spacing(), road.section(index));
        let [left, right] = [-1.0, 1.0].map(|side| road.place(along, side * section.half_width));
        let ground = track.top(left.midpoint(right)).map(|top| top.height);
        let filled = ground.filter(|ground| section.height - ground < HEADROOM);
        let (top, bottom) = (section.height + Deck::LIFT, section.height - THICKNESS);
        let bottom = filled.map_or(bottom, |ground| ground.min(bottom));
        let corners =
            [above(left, top), above(right, top), above(right, bottom), above(left, bottom)];
        let normal = above(-road.direction(along) * road.deck(along).1, 1.0).normalize();
        Self { corners, along, normal }
    }

    fn middle(&self) -> Vec3 {
        self.corners[0].midpoint(self.corners[1])
    }
}

/// Each stretch of deck, with the short cut that it is on.
fn stretches(track: &Track) -> Vec<(Vec<Rib>, Option<usize>)> {
    let mut stretches = Vec::new();
    for (route, (road, count)) in track.routes().enumerate() {
        let points: Vec<usize> = (0..count).collect();
        for stretch in points.split(|&i| !road.is_decked(i)).flat_map(|run| run.chunks(STRETCH)) {
            let ribs = (stretch[0]..=stretch[0] + stretch.len()).map(|i| Rib::new(track, road, i));
            stretches.push((ribs.collect(), route.checked_sub(1)));
        }
    }
    stretches
}

pub fn add(scene: &mut Scene, track: &Track, look: &Look) -> Result {
    let still = scene.create_entity(TAG)?;
    for (ribs, cut) in stretches(track) {
        let mut fixed = Vec::new();
        for first in (0..ribs.len() - 1).step_by(PIECE) {
            let ribs = &ribs[first..ribs.len().min(first + PIECE + 1)];
            let piece = add_body(scene, ribs, cut)?;
            if overlooks_a_road(track, ribs[0].middle()) {
                scene.insert(piece, Fades::default())?;
                show(scene, piece, [faces(ribs, look)], look)?;
            } else {
                fixed.push(faces(ribs, look));
            }
        }
        let posts = add_posts(scene, track, &ribs)?.colored(look.deck.edge.shaded(0.9));
        fixed.push([Mesh::merge([]), posts.clone()]);
        show(scene, still, fixed, look)?;
        add_shadows(
            scene,
            track,
            &ribs,
            Mesh::merge(faces(&ribs, look).into_iter().chain([posts])),
        )?;
    }
    Ok(())
}

/// With no bodies, posts or shadows.
pub fn add_faces(scene: &mut Scene, track: &Track, look: &Look) -> Result {
    let still = scene.create_entity(TAG)?;
    stretches(track).iter().try_for_each(|(ribs, _)| show(scene, still, [faces(ribs, look)], look))
}

fn add_body(scene: &mut Scene, ribs: &[Rib], cut: Option<usize>) -> Result<Entity> {
    let sunk = Vec3::Y * (Deck::LIFT + Deck::SUNK);
    let corners =
        ribs.iter().flat_map(|&Rib { corners: [a, b, c, d], .. }| [a - sunk, b - sunk, c, d]);
    let piece = scene.create_entity("")?;
    scene.add_body(piece, Body { bounce: 0.0, ..Body::fixed(Shape::Hull(corners.collect())) })?;
    scene.insert(piece, Deck { cut, along: ribs[1].along }).map(|()| piece)
}

fn overlooks_a_road(track: &Track, point: Vec3) -> bool {
    track.routes().any(|(road, _)| {
        let mut near = road.points_near(point.xz(), road.widest + OVERLOOKS);
        near.any(|i| road.section(i).height < point.y - HEADROOM && !road.is_decked(i))
    })
}

/// The top, and all the rest.
fn faces(ribs: &[Rib], look: &Look) -> [Mesh; 2] {
    let side = |side: usize, vertex: &dyn Fn(&Rib, Vec3, usize) -> Vertex| {
        Mesh::grid(2, ribs.len(), |column, row| {
            let rib = &ribs[ribs.len() - 1 - row];
            vertex(rib, rib.corners[(side + column) % 4], column)
        })
    };
    let top = side(0, &|rib, corner, column| {
        Vertex::new(corner, rib.normal, vec2(column as f32, -rib.along / look.deck.span))
    });
    let plain = |corner| Vertex::new(corner, Vec3::Y, Vec2::ZERO);
    let sides = [1, 2, 3].map(|it| side(it, &|_, corner, _| plain(corner)).smoothed());
    let end = |rib: &Rib, order: [usize; 4]| {
        Mesh::grid(2, 2, |column, row| plain(rib.corners[order[2 * row + column]])).smoothed()
    };
    let ends = [end(&ribs[0], [0, 1, 3, 2]), end(&ribs[ribs.len() - 1], [1, 0, 2, 3])];
    [top, Mesh::merge(sides.into_iter().chain(ends)).colored(look.deck.edge)]
}

fn show(
    scene: &mut Scene,
    group: Entity,
    faces: impl IntoIterator<Item = [Mesh; 2]>,
    look: &Look,
) -> Result {
    let (tops, rest): (Vec<_>, Vec<_>) = faces.into_iter().map(|[top, rest]| (top, rest)).unzip();
    add_still(scene, group, &Mesh::merge(tops), look.deck.material.clone())?;
    add_still(scene, group, &Mesh::merge(rest), Material::matt(Color::WHITE))
}

/// Props a deck up wherever the ground under it is free, and gives the posts' mesh.
fn add_posts(scene: &mut Scene, track: &Track, ribs: &[Rib]) -> Result<Mesh> {
    let mut posts = Vec::new();
    for rib in ribs.iter().skip(POST_EVERY / 2).step_by(POST_EVERY) {
        for corner in &rib.corners[2..] {
            let place = corner.xz().move_towards(rib.middle().xz(), 2.0 * POST_RADIUS);
            let Some(top) = track.top(place) else { continue };
            let (height, radius) = (corner.y - top.height, POST_RADIUS);
            if height < 0.5
                || track.is_paved(place, -1.2)
                || track.hazards.iter().any(|it| it.needs_room(place, radius))
            {
                continue;
            }
            let post = scene.create_entity("")?;
            scene.transform(post)?.translate_to(above(place, top.height + height / 2.0 - 0.1));
            scene.add_body(
                post,
                Body { bounce: 0.5, ..Body::fixed(Shape::Cylinder { radius, height }) },
            )?;
            let profile = [
                [1.9 * radius, 0.0],
                [1.9 * radius, 0.15],
                [radius, 0.35],
                [radius, height + 0.05],
            ];
            posts.push(turned(7, &[(0xffffff, &profile)]).at(place.x, top.height, place.y));
        }
    }
    Ok(Mesh::merge(posts))
}

/// On each top that a stretch passes over.
fn add_shadows(scene: &mut Scene, track: &Track, ribs: &[Rib], mesh: Mesh) -> Result {
    let middle = ribs[ribs.len() / 2].middle().xz();
    for top in track.tops() {
        let over = |rib: &Rib| {
            rib.middle().y > top.height + 0.3 && top.area.margin(rib.middle().xz()) > 0.0
        };
        if ribs.iter().any(over) {
            let raised = mesh.clone().moved(-above(middle, top.height));
            let caster = raised.filtered(|corners| corners.iter().any(|corner| corner.y > 0.15));
            lay_shadow(scene, &daylight::bake(caster), middle, top)?;
        }
    }
    Ok(())
}
