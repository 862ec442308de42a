//! Pencils, and what keeps, sharpens and corrects them; ink and glue.

use super::{BRIGHTS, INK};
use crate::world::modelling::{Modelling, block, rod, slab, turned};
use crate::world::props::forms::band;
use crate::world::props::print::{Print, inside, ruled};
use crate::world::props::{Model, glazed, matt, printed};
use mm3d_engine::prelude::*;

const CEDAR: u32 = 0xf3d5a4;
const BRASS: u32 = 0xe8bc50;

/// A colouring pencil that stands on its blunt end.
fn pencil(color: u32, length: f32) -> Mesh {
    turned(
        6,
        &[
            (color, &[[0.22, 0.0], [0.22, length - 0.9]]),
            (CEDAR, &[[0.09, length - 0.35]]),
            (color, &[[0.0, length]]),
        ],
    )
}

/// A label that goes twice round a bottle or a tube, between two heights.
fn label(
    word: &'static str,
    [paper, ink]: [u32; 2],
    radius: f32,
    [low, high]: [f32; 2],
) -> MeshComponent {
    let picture = Texture::tiling(move || {
        let edged = |at: Vec2| {
            Color::hex(paper).mix(Color::hex(ink), inside(((at.y - 48.0).abs() - 40.0).abs() - 2.0))
        };
        Print::new([160, 96], edged).text(Font::BoldItalic, word, [80.0, 48.0], 50.0, ink).0
    });
    printed(band(14, radius, [low, high], 2.0), &picture)
}

pub fn pencil_pot() -> Model {
    let pot = turned(
        14,
        &[
            (0x1fa8a0, &[[1.45, 0.0], [1.55, 0.2], [1.55, 1.3]]),
            (0xfff6e0, &[[1.55, 2.1]]),
            (0x1fa8a0, &[[1.55, 3.4], [1.62, 3.6], [1.45, 3.6]]),
            (0x0f4c50, &[[1.42, 2.2], [0.0, 2.2]]),
        ],
    );
    let pencils = (0..7).map(|i| {
        pencil(BRIGHTS[i % 6], 4.0 + 0.35 * (i * 3 % 4) as f32)
            .tilted(8.0 + 3.0 * (i % 3) as f32, 0.0, 0.0)
            .at(0.0, 1.6, 0.65)
            .tilted(0.0, 51.0 * i as f32, 0.0)
    });
    vec![glazed([pot]), matt(pencils)]
}

/// Tartan, with a brass zip and a pencil poking out.
pub fn pencil_case() -> Model {
    let tartan = Texture::tiling(|| {
        let woven = |at: Vec2| {
            [at.x, at.y].into_iter().fold(Color::hex(0xd8302c), |cloth, along| {
                cloth
                    .mix(Color::hex(0x16324c), 0.55 * ruled(along, 64.0, 26.0))
                    .mix(Color::hex(0xffe070), 0.7 * ruled(along + 32.0, 64.0, 2.0))
            })
        };
        Print::new([64, 64], woven).0
    });
    let bag = Mesh::rounded_box(vec3(8.0, 2.1, 3.0), 0.95, 2)
        .edited(|vertex| vertex.uv *= vec2(4.0, 1.5))
        .at(0.0, 1.05, 0.0);
    let tape = slab(0x20242c, [6.4, 0.06, 0.6]).at(0.0, 2.08, 0.0);
    let teeth = (0..13).map(|tooth| {
        let place = vec3(0.36 * tooth as f32 - 3.0, 2.16, 0.07 - 0.14 * (tooth % 2) as f32);
        Mesh::plane(vec2(0.24, 0.3)).colored(Color::hex(BRASS)).moved(place)
    });
    let pull = Mesh::torus(0.3, 0.08, 8, 4)
        .colored(Color::hex(BRASS))
        .tilted(14.0, 0.0, 0.0)
        .at(1.6, 2.2, 0.4);
    let poking = [(2, -62.0, 0.1), (4, -48.0, -0.15)]
        .map(|(color, lean, z)| pencil(BRIGHTS[color], 2.8).tilted(0.0, 0.0, lean).at(1.7, 1.5, z));
    vec![printed(bag, &tartan), matt(teeth.chain([tape, pull]).chain(poking))]
}

/// Pink for pencil and blue for ink, with slanted ends.
pub fn rubber() -> Mesh {
    let parts = [
        block(0xf27a78, [1.75, 0.7, 1.3], 0.1).at(-0.4, 0.35, 0.0),
        block(0x4a86d8, [1.0, 0.7, 1.3], 0.1).at(0.78, 0.35, 0.0),
    ];
    Mesh::merge(parts).edited(|vertex| vertex.position.x += 0.5 * (vertex.position.y - 0.35))
}

/// With a curl of shaving beside it.
pub fn sharpener() -> Model {
    let body = block(0x3cb54a, [1.7, 0.8, 1.1], 0.1).at(0.0, 0.4, 0.0);
    let blade = slab(0xe4eaf0, [1.45, 0.05, 0.42]).at(0.0, 0.8, 0.15);
    let slot = slab(0x143c1c, [1.45, 0.02, 0.14]).at(0.0, 0.8, -0.14);
    let screw = turned(6, &[(0x565c68, &[[0.14, 0.85], [0.0, 0.93]])]).at(0.0, 0.0, 0.15);
    let hole = turned(8, &[(0x102414, &[[0.28, 0.86], [0.0, 0.86]])]).lying(0.4);
    let shaving = |color: u32| {
        let radii = [0.12, 0.6, 0.62, 0.74];
        Mesh::grid(11, radii.len(), |step, ring| {
            let frill = 1.0 + 0.1 * (step % 2) as f32;
            let out = Vec2::from_angle(-0.48 * step as f32) * radii[ring] * frill;
            let position = vec3(out.x, 0.06 + 0.25 * radii[ring] + 0.02 * step as f32, out.y);
            Vertex {
                color: Color::hex(if ring < 2 { CEDAR } else { color }),
                ..Vertex::new(position, Vec3::Y, Vec2::ZERO)
            }
        })
    };
    let shavings = [
        shaving(BRIGHTS[0]).at(0.2, 0.0, 1.35),
        shaving(BRIGHTS[4]).tilted(0.0, 140.0, 0.0).at(-1.3, 0.0, -0.9),
    ];
    vec![glazed([body, blade, slot, screw, hole]), matt(shavings)]
}

/// Open, with a dip pen standing in it.
pub fn ink_pot() -> Model {
    let bottle = turned(
        14,
        &[
            (0x1c2c78, &[[1.25, 0.0], [1.4, 0.2], [1.4, 1.6], [1.15, 2.0]]),
            (0x8cb0d8, &[[0.7, 2.2], [0.7, 2.6], [0.8, 2.8], [0.56, 2.8]]),
            (0x0c1238, &[[0.54, 2.3], [0.0, 2.3]]),
        ],
    );
    let pen = turned(
        6,
        &[(BRASS, &[[0.1, 0.0], [0.18, 1.0]]), (0xb8322c, &[[0.24, 1.8], [0.08, 5.0], [0.0, 5.1]])],
    );
    vec![
        glazed([bottle, pen.tilted(0.0, 0.0, -22.0).at(0.0, 2.1, 0.0)]),
        label("INK", [0xfff6e0, INK], 1.43, [0.35, 1.5]),
    ]
}

pub fn glue_stick() -> Model {
    let tube = turned(
        14,
        &[
            (0x2a2830, &[[0.66, 0.0], [0.66, 0.6]]),
            (0xffd62e, &[[0.62, 0.6], [0.62, 2.6], [0.5, 2.6], [0.5, 3.0]]),
            (0xfffdf4, &[[0.44, 3.0], [0.44, 3.65], [0.3, 3.8], [0.0, 3.82]]),
        ],
    );
    let smear = rod(0xfffdf4, 0.07, &[[0.44, 3.3, 0.0], [0.54, 2.9, 0.0], [0.66, 2.5, 0.0]]);
    vec![glazed([tube, smear]), label("GLUE", [0x7a3cc0, 0xffffff], 0.64, [0.9, 2.3])]
}
