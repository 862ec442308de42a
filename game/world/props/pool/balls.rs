//! Spots, stripes and the white, loose and racked.

use crate::world::modelling::Modelling;
use crate::world::props::print::{Print, inside};
use crate::world::props::{Model, glazed};
use crate::world::{DETAIL_RANGE, skies};
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

const RADIUS: f32 = 1.1;
const IVORY: u32 = 0xfff8e4;
/// Of the balls from 1 to 8. A stripe has the colour of the ball that is eight less.
const COLORS: [u32; 8] =
    [0xffc61e, 0x1e54d0, 0xe4281e, 0x7434b0, 0xff7a14, 0x18a850, 0x92242c, 0x18161c];
/// The pixels of one ball's picture.
const CELL: Vec2 = vec2(192.0, 96.0);

/// All sixteen, four to a row, each with its number on two sides.
static RESIN: LazyLock<Material> = LazyLock::new(|| {
    let numbers = Texture::new(|| {
        let painted = |at: Vec2| {
            let (cell, within) = ((at / CELL).as_uvec2(), at % CELL - CELL / 2.0);
            let number = (4 * cell.y + cell.x) as usize;
            let coat =
                if number > 8 { inside(within.y.abs() - 21.0) } else { number.min(1) as f32 };
            let disc = inside(vec2(within.x.abs() - CELL.x / 4.0, within.y).length() - 16.0);
            Color::hex(IVORY).mix(Color::hex(COLORS[(number + 7) % 8]), coat * (1.0 - disc))
        };
        let sides = (1..16).flat_map(|number| [0.25, 0.75].map(|side| (number, side)));
        let number = |print: Print, (number, side): (usize, f32)| {
            let at = (corner(number) + vec2(side, 0.5)) * CELL;
            print.text(Font::Bold, &number.to_string(), at.into(), 22.0, COLORS[7])
        };
        sides.fold(Print::new((4.0 * CELL).as_uvec2().into(), painted), number).0
    });
    Material {
        specular: 0.8,
        shininess: 30.0,
        ..skies::mirroring_the_kitchen(0.08).textured(&numbers)
    }
});

/// Where a ball's picture is, in cells.
fn corner(number: usize) -> Vec2 {
    vec2((number % 4) as f32, (number / 4 % 4) as f32)
}

/// With its number nearly uppermost.
fn sphere(number: usize, segments: usize) -> Mesh {
    Mesh::sphere(RADIUS, segments)
        .edited(|vertex| vertex.uv = (corner(number) + 0.02 + 0.96 * vertex.uv) / 4.0)
        .tilted(0.0, -90.0, 0.0)
        .tilted(-68.0, 0.0, 0.0)
}

/// Centred on the origin. Number 0 is the white.
pub fn ball(number: usize) -> MeshComponent {
    MeshComponent {
        distant: Some((DETAIL_RANGE, sphere(number, 12))),
        ..MeshComponent::new(&sphere(number, 20), RESIN.clone())
    }
}

pub fn resting(number: usize) -> Model {
    let [near, far] = [20, 12].map(|segments| sphere(number, segments).at(0.0, RADIUS, 0.0));
    vec![MeshComponent { mesh: near, distant: Some((DETAIL_RANGE, far)), ..ball(number) }]
}

/// Ten balls in their wooden rack, with its apex towards +X.
pub fn triangle() -> Model {
    const ORDER: [usize; 10] = [1, 10, 3, 4, 8, 13, 9, 6, 15, 2];
    let places = (0..4).flat_map(|row| (0..=row).map(move |seat| (row as f32, seat as f32)));
    let balls = places.zip(ORDER).map(|((row, seat), number)| {
        let seen = sphere(number, 12).filtered(|corners| corners.iter().any(|at| at.y > -0.3));
        let place = vec3(3f32.sqrt() * (2.0 - row), 1.0, 2.0 * seat - row) * RADIUS;
        seen.tilted(0.0, 47.0 * number as f32, 0.0).moved(place)
    });
    let path: Vec<Vec3> = (0..=12)
        .map(|step| {
            let (side, turn) = (120.0 * (1 + step / 4) as f32, 40.0 * (step % 4) as f32 - 60.0);
            let at = Vec2::from_angle(side.to_radians()) * 12f32.sqrt() * RADIUS
                + Vec2::from_angle((side + turn).to_radians()) * (RADIUS + 0.25);
            vec3(at.x, 0.6, at.y)
        })
        .collect();
    let section = [vec2(-0.2, -0.6), vec2(0.2, -0.6), vec2(0.2, 0.6), vec2(-0.2, 0.6)];
    let rack = Mesh::sweep(&section, &path).colored(Color::hex(0xc8843c));
    vec![MeshComponent::new(&Mesh::merge(balls), RESIN.clone()), glazed([rack])]
}
