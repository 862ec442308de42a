//! What has been spilt: puddles, smears and drifts, and the coats of whole stretches of road.

use super::looks::look;
use super::{Stock, add_still, layer};
use crate::rules::{Footing, Patch, Road, Surface, Terrain, Top, Track, above};
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

pub const TAG: &str = "spills";
/// Car lengths that a texture covers.
const SPAN: f32 = 7.0;
/// A coat is cut into pieces of this many points.
const STRETCH: usize = 30;
/// Between a deck's top and the marks on it.
const OVER_A_DECK: f32 = 0.045;
const SPILL_DEPTH: f32 = 0.06;
/// How much of what is under it shows through water.
const CLARITY: f32 = 0.3;

pub fn add(stock: &mut Stock, scene: &mut Scene, track: &Track) -> Result {
    let (group, look) = (scene.create_entity(TAG)?, look(track.setting));
    let patches = track.patches.iter().map(|patch| {
        (patch.surface, spill(patch, track.top(patch.at).unwrap_or(Top::main(track.table))), -1)
    });
    // A coat is under the chalk.
    let coats = track.routes().flat_map(|(road, count)| coats(road, count));
    for (surface, mesh, layer) in patches.chain(coats.map(|(surface, mesh)| (surface, mesh, -3))) {
        let painted = || Texture::tiling(move || paint(192, 192, |at| color(surface, at)));
        let texture = Some(stock.spills.entry(surface).or_insert_with(painted).clone());
        let wet = Material { texture: texture.clone(), specular: 0.5, ..look.mirroring(0.05) };
        let see_through = |material| Material { blending: Blending::Alpha, layer, ..material };
        match surface.terrain() {
            Terrain::Loose => {
                // A powder thins out at its edge, where a liquid has a lip.
                let thinned = |vertex: &mut Vertex| {
                    vertex.color = Color::WHITE.alpha(f32::from(vertex.normal.y == 1.0));
                    vertex.normal = Vec3::Y;
                };
                let dry = Material { texture, ..Material::matt(Color::WHITE) };
                add_still(scene, group, &mesh.edited(thinned), see_through(dry))?;
            }
            _ if surface == Surface::Water => {
                let color = Color::WHITE.alpha(1.0 - CLARITY);
                add_still(scene, group, &mesh, see_through(Material { color, ..wet }))?;
            }
            _ => add_still(scene, group, &mesh, wet)?,
        }
    }
    Ok(())
}

/// The coated stretches among a route's own points.
fn coats(road: &Road, count: usize) -> Vec<(Surface, Mesh)> {
    let coat = |index: usize| {
        Some(road.section(index)).filter(|it| it.footing != Footing::Air)?.finish.coat
    };
    let points: Vec<usize> = (0..count).collect();
    let runs = points.chunk_by(|&a, &b| {
        coat(a) == coat(b) && !road.has_flight(a as f32 * road.spacing()..a as f32 * road.spacing())
    });
    let piece = |stretch: &[usize]| {
        let surface = coat(stretch[0])?;
        let mesh = Mesh::grid(4, stretch.len() + 1, |column, row| {
            // Each point's coat reaches half way to its neighbours.
            let along = ((stretch[0] + stretch.len() - row) as f32 - 0.5) * road.spacing();
            // A leap steps just there, so the height is that of the piece's own side.
            let height = road.height(along + if row == 0 { -0.01 } else { 0.01 });
            let (side, inset) = [(-1.0, 0.0), (-1.0, 0.5), (1.0, 0.5), (1.0, 0.0)][column];
            let lift = if road.is_decked(road.between(along).0) { OVER_A_DECK } else { layer::MAT };
            let point =
                above(road.place(along, side * (road.half_width_at(along) - inset)), height + lift);
            let lean = road.direction(along).perp() * side * (0.5 - inset);
            Vertex::new(point, above(lean, 1.0).normalize(), point.xz() / SPAN)
        });
        Some((surface, mesh))
    };
    runs.flat_map(|run| run.chunks(STRETCH)).filter_map(piece).collect()
}

/// A puddle with a rounded lip.
fn spill(patch: &Patch, top: Top) -> Mesh {
    const SIDES: usize = 40;
    // Each ring's distance in from the edge, height, lean and shade.
    let rings = [
        (f32::MAX, 1.0, 0.0, 1.0),
        (0.3, 1.0, 0.0, 1.0),
        (0.1, 0.8, 0.55, 1.0),
        (0.0, 0.0, 1.6, 0.8),
    ];
    Mesh::grid(SIDES + 1, rings.len(), |side, ring| {
        let (out, (inset, height, lean, shade)) =
            (Vec2::from_angle(-TAU * (side % SIDES) as f32 / SIDES as f32), rings[ring]);
        let place = top.area.clamp(patch.at + out * (patch.reach(out) - inset).max(0.0));
        let position = above(place, top.height + layer::SHADOW.lerp(SPILL_DEPTH, height));
        Vertex {
            color: Color::WHITE.shaded(shade),
            ..Vertex::new(position, above(out * lean, 1.0).normalize(), place / SPAN)
        }
    })
}

/// One point of a spill's texture.
fn color(surface: Surface, at: Vec2) -> Color {
    let swirl = Noise(1).fractal(at, [4, 4], 2);
    let (away, chance) = Noise(2).spot(at, [9, 9]);
    let spot = |radius: f32| smoothstep(radius, radius - 0.04, away.length());
    let marbled = |dark, light| Color::hex(dark).mix(Color::hex(light), 2.0 * swirl - 0.5);
    let gleam = |color: Color, shine, strength: f32| {
        color.mix(Color::hex(shine), strength * smoothstep(0.03, 0.0, (swirl - 0.62).abs()))
    };
    let smeared = |dark, light| {
        Color::hex(dark)
            .mix(Color::hex(light), Noise(3).fractal(at + 0.12 * swirl, [3, 22], 2) * 1.6 - 0.3)
    };
    let grainy = |color: Color, cells| color.shaded(0.84 + 0.26 * Noise(4).smooth(at, cells));
    let bubbly = |color: Color, rim, share: f32| {
        color.mix(
            Color::hex(rim),
            (spot(0.1 + 0.15 * chance) - spot(0.06 + 0.14 * chance)) * f32::from(chance < share),
        )
    };
    match surface {
        Surface::Jam => gleam(marbled(0x8f0c28, 0xdc2a3c), 0xff9a8c, 0.7)
            .mix(Color::hex(0xffd27a), spot(0.1) * f32::from(chance > 0.4)),
        Surface::Butter => smeared(0xf7cf4a, 0xfff2a8),
        Surface::Ink => gleam(marbled(0x0c1458, 0x2440b4), 0x8ca8ff, 0.6),
        Surface::Glue => gleam(smeared(0xe4e0cc, 0xfffef4), 0xffffff, 0.9),
        Surface::Chalk => grainy(marbled(0x58a8ec, 0xb4dcfc), [70, 70]).alpha(0.55 + 0.6 * swirl),
        Surface::Cola => bubbly(gleam(marbled(0x2c0e06, 0x6c2c10), 0xc88448, 0.5), 0xe0b07c, 0.6),
        Surface::Oil => {
            let sheen = [0.0, 2.1, 4.2].map(|shift| 0.03 + 0.018 * sin(34.0 * swirl + shift));
            Color::hex(0x14121a)
                .mix(Color::from_linear(Vec3::from(sheen) * 3.0), smoothstep(0.45, 0.65, swirl))
        }
        Surface::Paint => gleam(smeared(0xd42c20, 0xf85c40), 0xffb4a0, 0.5),
        Surface::Sawdust => grainy(marbled(0xe0b470, 0xfce8b8), [64, 24]),
        Surface::Sand => grainy(marbled(0xe8c47c, 0xf8e0a4), [90, 90])
            .shaded(0.96 + 0.05 * sin(TAU * (6.0 * at.y + 2.0 * swirl))),
        Surface::Mud => grainy(gleam(marbled(0x40260f, 0x74492a), 0xa88460, 0.5), [20, 20]),
        Surface::Water => gleam(marbled(0x3484c4, 0x78c4ec), 0xffffff, 0.8),
        Surface::Foam => bubbly(marbled(0xdcecf8, 0xffffff), 0xa8c8e8, 1.0),
        Surface::Soap => bubbly(smeared(0xf888bc, 0xffd0e4), 0xffffff, 0.5),
        _ => bubbly(Color::WHITE.mix(Color::hex(0xdfe8f2), 1.3 * swirl - 0.45), 0xdce0e6, 0.3),
    }
}
