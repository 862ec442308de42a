//! Strays from the other games in the room: cards, dice and a dart.

use super::BRASS;
use crate::world::layer;
use crate::world::modelling::{Modelling, symmetric, turned};
use crate::world::props::print::{Print, beyond_panel, from_line, inside};
use crate::world::props::{Model, glazed, printed};
use mm3d_engine::assets::SharedTexture;
use mm3d_engine::prelude::*;

const RED: u32 = 0xd8202c;
const BLACK: u32 = 0x201c24;
/// The pixels of one card.
const CARD: Vec2 = vec2(160.0, 224.0);

/// The aces of diamonds, clubs and hearts, side by side.
pub static ACES: SharedTexture = SharedTexture::new(|| {
    Texture::new(|| {
        let faces = |at: Vec2| {
            let (suit, within) = ((at.x / CARD.x) as usize, at % CARD);
            let pip = (within - CARD / 2.0) * vec2((within.x - CARD.x / 2.0).signum(), 1.0);
            let lobe = |x: f32, y: f32, radius: f32| pip.distance(vec2(x, y)) - radius;
            let beyond = match suit {
                0 => 0.8 * pip.x + 0.6 * pip.y.abs() - 30.0,
                1 => lobe(0.0, -24.0, 20.0)
                    .min(lobe(21.0, 6.0, 20.0))
                    .min(from_line(pip, [0.0, 0.0], [0.0, 42.0]) - 5.0),
                _ => lobe(20.0, -16.0, 23.0)
                    .min((0.78 * pip.x + 0.62 * pip.y - 28.0).max(-pip.y - 3.0)),
            };
            let edge = beyond_panel(within, (CARD / 2.0).into(), (CARD / 2.0 - 2.0).into(), 8.0);
            Color::hex(0x8c887c)
                .mix(Color::hex(0xfffaec), inside(edge))
                .mix(Color::hex([RED, BLACK, RED][suit]), inside(beyond))
        };
        let corners = (0..3)
            .flat_map(|suit| [vec2(24.0, 28.0), CARD - vec2(24.0, 28.0)].map(|at| (suit, at)));
        let index = |print: Print, (suit, at): (usize, Vec2)| {
            print.text(
                Font::Bold,
                "A",
                [at.x + CARD.x * suit as f32, at.y],
                36.0,
                [RED, BLACK, RED][suit],
            )
        };
        corners.fold(Print::new([3 * CARD.x as u32, CARD.y as u32], faces), index).0
    })
});

/// One of the [`ACES`], lying on y = 0.
pub fn card(suit: usize, size: Vec2) -> Mesh {
    Mesh::plane(size).edited(|vertex| vertex.uv.x = (vertex.uv.x + suit as f32) / 3.0)
}

/// A hand, fanned out.
pub fn cards() -> Model {
    let fanned = (0..3).map(|suit| {
        let lift = layer::MAT + 0.012 * suit as f32;
        let held = card(suit, vec2(2.6, 3.7)).at(0.0, lift, -3.0);
        held.tilted(0.0, 24.0 - 24.0 * suit as f32, 0.0).at(0.0, 0.0, 2.8)
    });
    vec![printed(Mesh::merge(fanned), &ACES.get())]
}

pub fn dice() -> Model {
    // Opposite faces add up to seven.
    const FACES: [(Vec3, u8); 6] = [
        (Vec3::Y, 5),
        (Vec3::NEG_Y, 2),
        (Vec3::X, 3),
        (Vec3::NEG_X, 4),
        (Vec3::Z, 6),
        (Vec3::NEG_Z, 1),
    ];
    let spots = Texture::new(|| {
        let face = |print: Print, count: u8| {
            let pairs = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 0.0)]
                .into_iter()
                .take(usize::from(count / 2));
            let pips =
                pairs.flat_map(|pip| [pip, -pip]).chain((count % 2 == 1).then_some(Vec2::ZERO));
            let middle = vec2(48.0 * f32::from(count) - 24.0, 24.0);
            pips.fold(print, |print, pip| print.spot((middle + 11.0 * pip).into(), 4.4, 0xffffff))
        };
        (1..=6).fold(Print::new([288, 48], |_| Color::hex(RED)), face).0
    });
    let mut die = Mesh::rounded_box(Vec3::splat(1.1), 0.12, 1);
    let (per_face, mut index) = (die.vertices().len() / 6, 0);
    let counts: Vec<u8> = (die.vertices().chunks(per_face))
        .map(|face| face.iter().map(|vertex| vertex.normal).sum::<Vec3>().normalize())
        .filter_map(|out| FACES.iter().find(|face| face.0.dot(out) > 0.9).map(|face| face.1))
        .collect();
    die = die.edited(|vertex| {
        vertex.uv.x = (vertex.uv.x + f32::from(counts[index / per_face] - 1)) / 6.0;
        index += 1;
    });
    let thrown = [
        die.clone().tilted(0.0, 20.0, 0.0).at(-0.72, 0.55, 0.1),
        die.tilted(-90.0, -32.0, 0.0).at(0.72, 0.55, -0.1),
    ];
    vec![MeshComponent::new(&Mesh::merge(thrown), Material::glossy(Color::WHITE).textured(&spots))]
}

/// With its point towards +X.
pub fn dart() -> Model {
    let body = turned(
        8,
        &[
            (BLACK, &[[0.07, -2.8], [0.12, -0.4]]),
            (BRASS, &[[0.24, -0.1], [0.28, 1.1], [0.1, 1.7]]),
            (0xd8dee4, &[[0.05, 1.7], [0.0, 3.0]]),
        ],
    );
    let flight = |color: u32, roll: f32| {
        symmetric(color, 0.03, &[[-3.0, 0.05], [-2.9, 0.7], [-2.2, 0.7], [-1.3, 0.05]])
            .tilted(roll, 0.0, 0.0)
    };
    let dart = Mesh::merge([body.lying(0.0), flight(0xffd23c, 45.0), flight(RED, -45.0)]);
    vec![glazed([dart.tilted(0.0, 0.0, -4.0).at(0.0, 0.35, 0.0)])]
}
