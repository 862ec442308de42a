//! The desk's scarred lid, squared paper, and the classroom's floor and walls.

use crate::world::props::print::{Print, beyond_panel, inside, ruled};
use crate::world::props::school::{BRIGHTS, INK};
use crate::world::textures::{self, WOOD_SPAN};
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::prelude::*;

pub const SPAN: f32 = WOOD_SPAN;
const PIXELS: f32 = 1024.0;

/// Stained oak, which years of pupils have scratched, blotted and carved.
pub static DESK: SharedTexture = SharedTexture::new(|| {
    Texture::tiling(|| {
        let mut stained = textures::wood().image().clone();
        for pixel in stained.pixels_mut() {
            *pixel = (Color::from(*pixel) * Color::hex(0xa8948c)).into();
        }
        let bare = Color::hex(0xdcb080);
        let scratched = (0..150).fold(Print(stained), |desk, scratch| {
            let chance = |which| Noise(21).cell(scratch, which);
            let from = vec2(chance(0), chance(1)) * PIXELS;
            let to = from + Vec2::from_angle(6.3 * chance(2)) * (10.0 + 70.0 * chance(3).powi(2));
            desk.stroke(&[from.into(), to.into()], 1.0, bare.alpha(0.12 + 0.2 * chance(4)))
        });
        let blotted = (0..30).fold(scratched, |desk, blot| {
            let chance = |which| Noise(22).cell(blot, which);
            let splash = vec2(Noise(23).cell(blot / 6, 0), Noise(23).cell(blot / 6, 1)) * PIXELS;
            let at = splash + (vec2(chance(0), chance(1)) - 0.5) * 50.0;
            desk.spot(at.into(), 1.5 + 7.0 * chance(2).powi(3), 0x34305c)
        });
        let noughts_and_crosses = [
            [[690.0, 600.0], [693.0, 690.0]],
            [[722.0, 598.0], [721.0, 692.0]],
            [[660.0, 630.0], [752.0, 628.0]],
            [[661.0, 661.0], [750.0, 663.0]],
            [[698.0, 637.0], [715.0, 654.0]],
            [[715.0, 637.0], [698.0, 654.0]],
        ];
        let gouge = Color::hex(0x4a2c1c).alpha(0.45);
        noughts_and_crosses
            .iter()
            .fold(blotted, |desk, line| desk.stroke(line, 2.4, gouge))
            .ring([675.0, 613.0], 9.0, 2.4, gouge)
            .ring([737.0, 678.0], 9.0, 2.4, gouge)
            .text(Font::BoldItalic, "JO WAS\nHERE", [220.0, 350.0], 27.0, 0x5c3822)
            .text(Font::BoldItalic, "4B RULES", [420.0, 900.0], 25.0, 0xc89c6c)
            .0
    })
});

/// With working in faint pencil.
pub fn squared_paper() -> Texture {
    const SUMS: [&str; 8] =
        ["7×8=56", "a²+b²=c²", "3.14159", "½+¼=¾", "v=d÷t", "12×12", "x=4?", "90°"];
    Texture::tiling(|| {
        let lines: Vec<f32> = (0..PIXELS as u32)
            .map(|pixel| pixel as f32 + 0.5)
            .map(|along| (0.5 * ruled(along, 32.0, 1.4)).max(0.8 * ruled(along, 128.0, 2.2)))
            .collect();
        let tones: [Color; 17] = std::array::from_fn(|tone| {
            Color::hex(0xf2efdc).mix(Color::hex(0x6c9ccc), tone as f32 / 16.0)
        });
        let paper = Image::from_fn(PIXELS as u32, PIXELS as u32, |x, y| {
            tones[(16.0 * lines[x as usize].max(lines[y as usize])) as usize].into()
        });
        let work = |mut paper: Print, place: i32| {
            let (column, row) = (place % 4, place / 4);
            let at = [
                128.0 + 256.0 * column as f32,
                48.0 + 256.0 * row as f32 + 96.0 * (column % 2) as f32,
            ];
            let (sum, pen) =
                (SUMS[(3 * place + row) as usize % 8], if place % 3 == 0 { INK } else { 0x605c68 });
            Font::BoldItalic.print(&mut paper.0, sum, at.into(), 30.0, Color::hex(pen).alpha(0.55));
            paper
        };
        (0..16).fold(Print(paper), work).0
    })
}

/// Speckled tiles, cool and dark so that a desk's edge and a ruler show against them.
pub fn linoleum() -> Texture {
    Texture::tiling(|| {
        paint(128, 128, |at| {
            let tile = (at * 4.0).as_ivec2();
            let dye = match (tile.x, tile.y) {
                (1, 2) => 0xc8a850,
                (x, y) if (x + y) % 2 == 0 => 0x4c7098,
                _ => 0x6c90b0,
            };
            let joint = ruled(at.x * 128.0, 32.0, 1.0).max(ruled(at.y * 128.0, 32.0, 1.0));
            Color::hex(dye).shaded(0.92 + 0.14 * Noise(5).smooth(at, [48, 48]) - 0.2 * joint)
        })
    })
}

/// A blackboard over low shelves of books.
pub fn wall() -> Texture {
    Texture::tiling(|| {
        let furnished = |at: Vec2| {
            let board = beyond_panel(at, [128.0, 74.0], [100.0, 44.0], 1.0);
            let shelves = beyond_panel(at, [128.0, 208.0], [104.0, 40.0], 1.0);
            let (book, shelf) = ((at.x / 5.0) as i32, ((at.y - 168.0) / 40.0) as i32);
            let chance = |which| Noise(which).cell(book, shelf);
            let spine =
                Color::hex(BRIGHTS[(chance(1) * 6.0) as usize]).mix(Color::hex(0x807060), 0.5);
            let stands = inside(6.0 + 12.0 * chance(2) - (at.y - 168.0) % 40.0);
            let wood = inside(shelves.abs() - 2.5).max(inside(board.abs() - 2.5))
                + inside(shelves) * ruled(at.y - 168.0, 40.0, 4.0);
            Color::hex(0xf4ecd0)
                .mix(Color::hex(0x7cac90), inside(140.0 - at.y))
                .mix(Color::hex(0x2c4a3c), inside(board))
                .mix(Color::hex(0x4a3424).mix(spine, stands), inside(shelves))
                .mix(Color::hex(0xc8945c), wood)
        };
        Print::new([256, 256], furnished)
            .text(Font::BoldItalic, "a b c d e\n2 + 2 = 4", [128.0, 60.0], 26.0, 0xe8f0e4)
            .0
    })
}
