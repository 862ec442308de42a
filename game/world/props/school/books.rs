//! Hardbacks in a pile, and exercise books open and shut.

use super::INK;
use crate::world::modelling::{Modelling, slab};
use crate::world::props::print::{Print, beyond_panel, inside, ruled};
use crate::world::props::{Model, printed, sheet};
use mm3d_engine::assets::{Noise, SharedTexture};
use mm3d_engine::prelude::*;

/// Each hardback's cloth and title, from the top of a pile.
const VOLUMES: [(u32, &str); 4] = [
    (0x2c6a8c, "WORLD ATLAS"),
    (0xb8322c, "HARD SUMS"),
    (0xdc9a28, "DINOSAURS"),
    (0x3a7d48, "SPELLING"),
];
const GILT: u32 = 0xf8e2a0;
/// The thickest that a book in a pile is.
const THICKEST: f32 = 1.5;

/// A strip for each spine, then one for the edges of pages.
static SPINES: SharedTexture = SharedTexture::new(|| {
    Texture::new(|| {
        let strips = Print::new([384, 320], |at| match VOLUMES.get(at.y as usize / 64) {
            Some(&(cloth, _)) => {
                let bands = inside((((at.x - 192.0).abs() - 160.0).abs() - 6.0).abs() - 2.0);
                Color::hex(cloth).mix(Color::hex(GILT), bands)
            }
            None => Color::hex(0xfbf3dc).shaded(1.0 - 0.2 * Noise(1).cell(0, at.y as i32 / 3)),
        });
        let title = |print: Print, (row, (_, title)): (u8, (u32, &str))| {
            print.text(Font::Bold, title, [192.0, 32.0 + 64.0 * f32::from(row)], 36.0, GILT)
        };
        (0..).zip(VOLUMES).fold(strips, title).0
    })
});

/// White book cloth with a tooled line, to be dyed by a vertex colour.
static CLOTH: SharedTexture = SharedTexture::new(|| {
    Texture::new(|| {
        let tooled = |at: Vec2| {
            let edge = beyond_panel(at, [128.0, 122.0], [114.0, 106.0], 4.0);
            let line = inside(((edge + 3.0).abs() - 3.0).abs() - 0.7);
            let weave = 0.8 + 0.08 * Noise(2).cell(at.x as i32, at.y as i32);
            let hinge = 0.2 * inside((at.y - 243.0).abs() - 2.0);
            Color::WHITE.shaded(weave - hinge).mix(Color::WHITE, line)
        };
        Print::new([256, 256], tooled).0
    })
});

/// Hardbacks that together fill `size`, with their spines to either side by turns.
pub fn pile(size: Vec3) -> Model {
    let count = (size.y / THICKEST).ceil().max(1.0);
    let (thick, mut covers, mut edges) = (size.y / count, Vec::new(), Vec::new());
    let board = (0.1 * thick).min(0.12);
    for book in 0..count as usize {
        let volume = book % VOLUMES.len();
        // The top one is square to the pile, as a road may run on it.
        let askew =
            if book == 0 { 0.0 } else { (Noise(4).cell(book as i32, 0) - 0.5) * 60.0 / size.x };
        let place = |mesh: Mesh| {
            let turn = askew + 180.0 * (book % 2) as f32;
            mesh.tilted(0.0, turn, 0.0).at(0.0, size.y - thick * (book + 1) as f32, 0.0)
        };
        let strip = |row: usize, mesh: Mesh| {
            mesh.edited(|vertex| vertex.uv.y = (row as f32 + 0.06 + 0.88 * vertex.uv.y) / 5.0)
        };
        let cover = slab(VOLUMES[volume].0, [size.x, board, size.z])
            .painted(|vertex| vertex.color.shaded(1.2));
        covers.extend([0.0, thick - board].map(|y| place(cover.clone().at(0.0, y, 0.0))));
        let leaves = slab(0xffffff, [size.x - 0.4, thick - 2.0 * board, size.z - 0.4]);
        let spine = slab(0xffffff, [size.x, thick - 0.02, 0.2]).at(0.0, 0.0, size.z / 2.0 - 0.07);
        let leaves = leaves.filtered(|[a, b, c]| a.y != b.y || b.y != c.y).at(0.0, board, 0.0);
        edges.extend([place(strip(VOLUMES.len(), leaves)), place(strip(volume, spine))]);
    }
    vec![printed(Mesh::merge(covers), &CLOTH.get()), printed(Mesh::merge(edges), &SPINES.get())]
}

/// Open at a page of sums, which has been marked.
pub fn exercise_book() -> Model {
    const RED: u32 = 0xdc2c2c;
    let pages = Texture::new(|| {
        let lined = |at: Vec2| {
            let paper = Color::hex(0xfffbee)
                .mix(Color::hex(0x9cc0e4), ruled(at.y, 26.0, 1.0) * f32::from(at.y > 40.0))
                .mix(Color::hex(0xf08a8a), inside((at.x % 256.0 - 44.0).abs() - 0.7))
                .shaded(1.0 - 0.25 / (1.0 + 0.15 * (at.x - 256.0).abs()));
            let cover = beyond_panel(at, [256.0, 170.0], [248.0, 163.0], 2.0);
            Color::hex(0xe0682c).mix(paper, inside(cover))
        };
        let sums = ["7 x 8 = 56", "12 + 9 = 21", "6 x 7 = 42", "81 - 9 = 72", "9 x 9 = 81"];
        let marked = (0..).zip(sums).fold(Print::new([512, 340], lined), |print, (row, sum)| {
            let y = 68.0 + 52.0 * row as f32;
            let tick = [[204.0, y], [212.0, y + 9.0], [230.0, y - 14.0]];
            print.text(Font::BoldItalic, sum, [124.0, y], 24.0, INK).stroke(
                &tick,
                3.5,
                Color::hex(RED),
            )
        });
        (0..6)
            .fold(marked, |print, row| {
                let at = [398.0, 70.0 + 26.0 * row as f32];
                print.text(Font::BoldItalic, "I must not race in class", at, 16.0, INK)
            })
            .text(Font::BoldItalic, "A+", [420.0, 272.0], 52.0, RED)
            .ring([420.0, 272.0], 44.0, 4.0, Color::hex(RED))
            .0
    });
    vec![printed(sheet(vec2(13.0, 8.6)), &pages)]
}

/// The front of a shut one.
pub fn exercise_cover() -> Texture {
    Texture::new(|| {
        let card = |at: Vec2| {
            let label = beyond_panel(at, [134.0, 104.0], [88.0, 56.0], 10.0);
            Color::hex(0xe8702e)
                .shaded(0.94 + 0.08 * Noise(3).cell(at.x as i32, at.y as i32))
                .mix(Color::hex(0x3a2c30), inside(at.x - 16.0))
                .mix(Color::hex(0xfffbee), inside(label))
                .mix(Color::hex(INK), inside((label + 6.0).abs() - 1.0))
        };
        Print::new([256, 256], card)
            .text(Font::Bold, "PHYSICS", [134.0, 86.0], 34.0, INK)
            .text(Font::BoldItalic, "Things that fly", [134.0, 126.0], 20.0, 0x55505c)
            .stroke(&[[100.0, 222.0], [134.0, 190.0], [168.0, 222.0]], 12.0, Color::hex(0xfffbee))
            .0
    })
}
