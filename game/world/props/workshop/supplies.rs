//! What is used up on the bench: paint, oil, fixings, wood and paper.

use super::{BEECH, BLACK, RED, STEEL};
use crate::world::layer;
use crate::world::modelling::{Modelling, oval, turned};
use crate::world::props::forms::{arc, band, bar, label, ovoid, spindle, spiral, wire};
use crate::world::props::print::{Print, beyond_panel, inside, ruled};
use crate::world::props::{Model, glazed, matt, printed, steel};
use mm3d_engine::assets::{Noise, SharedTexture, paint};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;

/// An open tin of one colour, which has run down its side.
fn tin(color: u32, words: [&'static str; 2]) -> Model {
    let tin = turned(
        18,
        &[
            (STEEL, &[[2.2, 0.0], [2.2, 4.1], [1.9, 4.1]]),
            (0x6f7c90, &[[1.9, 3.6]]),
            (color, &[[0.0, 3.6]]),
        ],
    );
    let runs = [(20.0, 0.9), (33.0, 0.5), (150.0, 0.7), (255.0, 1.0)].map(|(turn, length)| {
        ovoid(color, [0.16, length, 0.26], 6).at(2.2, 4.2 - length, 0.0).tilted(0.0, turn, 0.0)
    });
    let handle =
        wire(0x9aa4b2, 0.07, &arc(2.4, [0.0, 180.0], 8)).tilted(112.0, 0.0, 0.0).at(0.0, 3.4, 0.0);
    vec![
        glazed(runs.into_iter().chain([tin, handle])),
        printed(band(18, 2.23, [0.3, 3.4], 3.0), &label(color, 0xfffaf0, words)),
    ]
}

pub fn blue_paint() -> Model {
    tin(0x1f8fe0, ["GLOSS", "RACING BLUE"])
}

pub fn green_paint() -> Model {
    tin(0x3fa84a, ["PAINT", "QUICK DRYING"])
}

pub fn red_paint() -> Model {
    tin(0xe03a2c, ["ENAMEL", "GO-FASTER RED"])
}

/// Open, and full.
pub fn screw_box() -> Model {
    let sides = Mesh::cuboid(vec3(4.0, 1.7, 2.8))
        .at(0.0, 0.85, 0.0)
        .filtered(|[a, b, c]| a.y != b.y || b.y != c.y);
    let lining = sides
        .clone()
        .edited(|vertex| vertex.position *= vec3(-0.97, 1.0, 0.97))
        .colored(Color::hex(0xb89464));
    let screw = spindle(
        5,
        &[(0xf0c050, &[[0.0, -0.7], [0.3, -0.7], [0.12, -0.48], [0.11, 0.4], [0.0, 0.7]])],
    );
    let screws = (0..9).map(|i| {
        let place = spiral(i, 0.42) * vec2(1.1, 0.6);
        screw.clone().tilted(0.0, 67.0 * i as f32, 10.0).at(
            place.x,
            1.4 + 0.1 * (i % 3) as f32,
            place.y,
        )
    });
    let heap = Mesh::plane(vec2(3.9, 2.7)).colored(Color::hex(0x5c4420)).at(0.0, 1.2, 0.0);
    vec![
        printed(sides, &label(0xffc81e, BLACK, ["SCREWS", "ABOUT 200"])),
        matt([lining.smoothed(), heap]),
        glazed(screws),
    ]
}

/// Its spout points along X.
pub fn oil_can() -> Model {
    const BRASS: u32 = 0xe6b648;
    let can = turned(
        16,
        &[
            (BRASS, &[[1.7, 0.0], [1.7, 0.25], [1.6, 0.3]]),
            (RED, &[[1.6, 2.3], [1.2, 2.9], [0.55, 3.2]]),
            (BRASS, &[[0.55, 3.8], [0.0, 3.9]]),
        ],
    );
    let path = [vec3(0.0, 3.5, 0.0), vec3(0.7, 4.5, 0.0), vec3(2.4, 5.6, 0.0), vec3(3.6, 5.7, 0.0)];
    let outline = oval(Vec2::splat(0.28), 6);
    let spout =
        Mesh::tapered_sweep(&outline, &path, |along| 1.0 - 0.7 * along).colored(Color::hex(BRASS));
    let handle = wire(BRASS, 0.16, &arc(1.2, [60.0, 280.0], 7)).at(-1.5, 2.1, 0.0);
    let lever = bar(BRASS, [1.6, 0.12, 0.45]).tilted(0.0, 0.0, -20.0).at(-0.9, 4.05, 0.0);
    vec![
        glazed([can, spout, handle, lever]),
        printed(
            band(16, 1.63, [0.5, 2.2], 3.0),
            &label(0xfff0c4, BLACK, ["OIL", "NO MORE SQUEAKS"]),
        ),
    ]
}

/// A white nut that lies on y = 0.
pub fn nut(radius: f32) -> Mesh {
    let profile = [[1.0, 0.0], [1.0, 0.55], [0.82, 0.7], [0.45, 0.7]];
    turned(6, &[(0xffffff, &profile), (0x4c4c54, &[[0.42, 0.05]])])
        .faceted()
        .scaled(Vec3::splat(radius))
}

/// Two bolts and their nuts.
pub fn bolts() -> Model {
    let thread: Vec<[f32; 2]> = (0..10)
        .map(|i| [if i % 2 == 0 { 0.3 } else { 0.21 }, 0.13 * i as f32])
        .chain([[0.0, 1.2]])
        .collect();
    let head =
        spindle(6, &[(STEEL, &[[0.0, -1.3], [0.56, -1.3], [0.56, -0.85], [0.0, -0.85]])]).faceted();
    let shank = spindle(6, &[(STEEL, &[[0.3, -0.85], [0.3, 0.0]]), (0x9aa4b2, &thread)]).faceted();
    let bolt = Mesh::merge([head, shank]).tilted(0.0, 0.0, -6.0).at(0.0, 0.4, 0.0);
    let brass = nut(0.6).painted(|vertex| vertex.color * Color::hex(0xe6b648));
    vec![steel(Mesh::merge([
        bolt.clone().tilted(0.0, 15.0, 0.0).at(0.1, 0.0, -0.7),
        bolt.tilted(0.0, 150.0, 0.0).at(0.4, 0.0, 0.6),
        brass.at(-1.1, 0.0, 0.75),
    ]))]
}

/// Two ends of planks, with nails half driven into the upper one.
pub fn offcuts() -> Model {
    let plank = |size: Vec3, stain: u32| {
        Mesh::cuboid(size).edited(|vertex| {
            vertex.uv = vec2(vertex.position.x, vertex.position.z + vertex.position.y) / 7.0;
            vertex.color = Color::hex(stain).shaded(1.0 - 0.18 * vertex.normal.x.abs());
        })
    };
    let wood = [
        plank(vec3(7.0, 1.2, 3.2), 0xffffff).at(0.0, 0.6, 0.0),
        plank(vec3(4.8, 1.1, 2.0), 0xd88c68).tilted(0.0, 17.0, 0.0).at(-0.4, 1.75, 0.0),
    ];
    let nail =
        turned(6, &[(STEEL, &[[0.08, 0.0], [0.08, 1.2], [0.3, 1.22], [0.3, 1.3], [0.0, 1.32]])]);
    let nails = [(-1.8, 0.0, 2.2), (-0.4, 14.0, 2.0), (1.0, -32.0, 2.2)]
        .map(|(x, lean, y)| nail.clone().tilted(0.0, 0.0, lean).at(x, y, -0.3 * x));
    vec![printed(Mesh::merge(wood), &PINE.get()), steel(Mesh::merge(nails))]
}

/// Curls from a plane.
pub fn shavings() -> Model {
    const STEPS: usize = 16;
    let curl = Mesh::grid(2, STEPS, |side, step| {
        let share = step as f32 / STEPS as f32;
        let out = Vec2::from_angle(11.0 * share - 1.6);
        let place = out * (0.55 - 0.25 * share) + Vec2::Y * 0.56;
        Vertex {
            color: Color::hex(BEECH).mix(Color::hex(0xfff0cc), 0.5 + 0.5 * sin(9.0 * share)),
            ..Vertex::new(
                place.extend(0.45 * side as f32 + 1.0 * share - 0.7),
                out.extend(0.0),
                Vec2::ZERO,
            )
        }
    });
    let curls = [(10.0, -0.6, -0.3), (80.0, 0.6, -0.4), (140.0, 0.1, 0.7)]
        .map(|(turn, x, z)| curl.clone().tilted(0.0, turn, 0.0).at(x, 0.0, z));
    let mut curls = matt(curls);
    curls.material.two_sided = true;
    vec![curls]
}

/// The plan of a toy car.
pub fn blueprint() -> Model {
    const BODY: [[f32; 2]; 10] = [
        [80.0, 150.0],
        [50.0, 150.0],
        [46.0, 116.0],
        [100.0, 104.0],
        [140.0, 66.0],
        [216.0, 66.0],
        [256.0, 104.0],
        [326.0, 116.0],
        [336.0, 150.0],
        [302.0, 150.0],
    ];
    let plan = Texture::new(|| {
        let paper = Print::new([384, 256], |at| {
            let frame = inside(beyond_panel(at, [192.0, 128.0], [180.0, 116.0], 0.0).abs() - 1.2);
            let squares = ruled(at.x, 16.0, 1.0).max(ruled(at.y, 16.0, 1.0));
            Color::hex(0x2458a8).mix(Color::WHITE, frame.max(0.14 * squares))
        });
        let wheel = |paper: Print, x| {
            paper.ring([x, 150.0], 26.0, 3.0, Color::WHITE).spot([x, 150.0], 9.0, 0xffffff)
        };
        let lines = [&BODY[..], &[BODY[3], BODY[6]], &[[134.0, 150.0], [248.0, 150.0]]];
        let drawn =
            lines.into_iter().fold(paper, |paper, line| paper.stroke(line, 3.0, Color::WHITE));
        wheel(wheel(drawn, 107.0), 275.0)
            .text(Font::Bold, "FAST CAR, MARK 2", [192.0, 212.0], 27.0, 0xffffff)
            .0
    });
    vec![printed(Mesh::plane(vec2(12.0, 8.0)).at(0.0, layer::MAT, 0.0), &plan)]
}

/// A ruled green mat to cut on.
pub fn cutting_mat() -> Model {
    let mat = Texture::new(|| {
        let mut image = paint(384, 288, |at| {
            let pixel = at * vec2(384.0, 288.0) - 24.0;
            let squared = pixel.min_element() >= 0.0 && pixel.cmplt(vec2(338.0, 242.0)).all();
            let rule = |pitch: f32, width: f32| f32::from((pixel % pitch).min_element() < width);
            let slant = f32::from((pixel.x + pixel.y - 240.0).abs() < 1.2);
            let ink = (0.35 * rule(12.0, 1.0)).max(0.85 * rule(48.0, 2.0)).max(0.7 * slant);
            Color::hex(0x1d7a58).mix(Color::hex(0xdff2b0), ink * f32::from(squared))
        });
        for number in 0..8 {
            let at = vec2(25.0 + 48.0 * number as f32, 277.0);
            Font::Bold.print(&mut image, &(5 * number).to_string(), at, 14.0, Color::hex(0xdff2b0));
        }
        image
    });
    vec![printed(Mesh::plane(vec2(16.0, 12.0)).at(0.0, layer::MAT, 0.0), &mat)]
}

/// How dark the grain is, from 0 to 1, in wood that runs along X with so many `rings` to a repeat.
pub fn grain(noise: Noise, at: Vec2, rings: f32) -> f32 {
    let ring = (rings * at.y + 3.0 * noise.smooth(at, [2, 7])).fract();
    0.45 * smoothstep(0.4, 0.9, ring) * smoothstep(1.0, 0.9, ring)
        + 0.55 * noise.smooth(at, [9, 4 * rings as i32])
}

static PINE: SharedTexture = SharedTexture::new(|| {
    Texture::tiling(|| {
        paint(192, 192, |at| {
            Color::hex(0xf8dca4).mix(Color::hex(0xc88c48), grain(Noise(1), at, 11.0))
        })
    })
});
