//! Toast, butter, sugar and the makings of a fried breakfast.

use super::{Model, glazed, matt, printed};
use crate::rules::nearest_share;
use crate::world::modelling::{Modelling, block, tube, turned};
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::{sin, smoothstep};
use mm3d_engine::prelude::*;

pub const TOAST_THICKNESS: f32 = 0.5;

/// Half the outline of a slice from a tin loaf, in a square from -1 to 1, with its crown towards -Z.
const SLICE: [[f32; 2]; 10] = [
    [0.0, 1.0],
    [0.8, 1.0],
    [0.93, 0.9],
    [0.92, -0.25],
    [0.9, -0.38],
    [1.02, -0.52],
    [1.03, -0.74],
    [0.86, -0.93],
    [0.5, -1.02],
    [0.0, -1.04],
];

/// A slice of `size`, lying on y = 0.
pub fn toast(size: Vec2) -> MeshComponent {
    let half = || SLICE.into_iter().map(Vec2::from);
    let outline: Vec<Vec2> =
        half().chain(half().rev().map(|point| point * vec2(-1.0, 1.0))).collect();
    let slice = Mesh::extrusion(&outline, TOAST_THICKNESS)
        .edited(|vertex| vertex.uv = vertex.position.xz() / 2.2 + 0.5);
    let texture = Texture::new(|| {
        paint(256, 256, |at| {
            let place = (at - 0.5) * 2.2;
            let to_side = |side: &[[f32; 2]]| {
                let (from, way) = (
                    vec2(place.x.abs(), place.y) - Vec2::from(side[0]),
                    Vec2::from(side[1]) - Vec2::from(side[0]),
                );
                from.distance(way * nearest_share(way, from))
            };
            let edge = SLICE.windows(2).map(to_side).fold(f32::MAX, f32::min);
            let browned =
                smoothstep(0.08, 0.55, edge) * (0.35 + 0.9 * Noise(1).fractal(at, [5, 5], 3));
            let holes = smoothstep(0.6, 0.85, Noise(2).fractal(at, [52, 44], 2));
            let crumb = Color::hex(0xffe9b4)
                .mix(Color::hex(0xd18a36), browned)
                .mix(Color::hex(0xa8621f), 0.45 * holes);
            crumb.mix(Color::hex(0x96501e), smoothstep(0.1, 0.045, edge))
        })
    });
    printed(slice.scaled(vec3(size.x / 2.0, 1.0, size.y / 2.0)), &texture)
}

pub fn sugar_cube() -> Mesh {
    block(0xfffefa, [0.8, 0.68, 0.8], 0.07).at(0.0, 0.34, 0.0)
}

pub fn sugar_cubes() -> Model {
    let cube = |turn: f32| sugar_cube().tilted(0.0, turn, 0.0);
    vec![matt([
        cube(8.0).at(-0.44, 0.0, 0.24),
        cube(-14.0).at(0.45, 0.0, -0.26),
        cube(33.0).at(0.0, 0.68, 0.0),
    ])]
}

/// A pat on its opened wrapper, with one slice cut.
pub fn butter() -> Model {
    const BUTTER: u32 = 0xffe680;
    let wrapper = Mesh::grid(8, 6, |column, row| {
        let (uv, crumple) =
            (vec2(column as f32 / 7.0, row as f32 / 5.0), Noise(4).cell(column as i32, row as i32));
        let place = (uv - 0.5) * vec2(5.6, 4.2);
        let lift =
            0.06 + 0.4 * crumple * smoothstep(0.55, 1.0, (2.0 * uv - 1.0).abs().max_element());
        Vertex::new(vec3(place.x, lift, place.y), Vec3::Y, uv)
    });
    let print = Texture::new(|| {
        paint(128, 128, |at| {
            let out = (2.0 * at - 1.0).abs().max_element();
            let stripe = smoothstep(0.05, 0.035, (out - 0.78).abs());
            Color::hex(0xfaf4e2)
                .mix(Color::hex(0x2f66b3), stripe)
                .mix(Color::hex(0xe0b040), smoothstep(0.88, 0.9, out))
        })
    });
    let pat = block(BUTTER, [2.8, 1.4, 2.1], 0.16).at(-0.35, 0.76, 0.0);
    let slice = block(BUTTER, [0.3, 1.35, 2.05], 0.1).tilted(0.0, 4.0, 28.0).at(1.5, 0.72, 0.0);
    vec![glazed([pat, slice]), printed(wrapper.smoothed(), &print)]
}

pub fn fried_egg() -> Mesh {
    let white = turned(
        18,
        &[(0xd9a55c, &[[1.75, 0.0], [1.66, 0.09]]), (0xffffff, &[[1.3, 0.17], [0.0, 0.22]])],
    )
    .edited(|vertex| {
        let Vec3 { x, z, .. } = vertex.position;
        vertex.position *=
            Vec3::splat(1.0 + 0.09 * sin(2.6 * x + 1.0) + 0.08 * sin(3.1 * z)).with_y(1.0);
    });
    Mesh::merge([
        white,
        turned(14, &[(0xffa60f, &[[0.72, 0.18], [0.62, 0.42], [0.35, 0.6], [0.0, 0.65]])])
            .at(0.15, 0.0, 0.1),
    ])
}

pub fn sausage() -> Mesh {
    let station = |[x, radius]: [f32; 2]| [x, 0.4, -0.1 * x * x, radius];
    let stations = [
        [-1.75, 0.0],
        [-1.62, 0.27],
        [-1.3, 0.4],
        [-0.5, 0.42],
        [0.5, 0.42],
        [1.3, 0.4],
        [1.62, 0.27],
        [1.75, 0.0],
    ];
    tube(8, &stations.map(station))
        .painted(|vertex| Color::hex(0xc06a38).mix(Color::hex(0x6e2f16), vertex.normal.y * 0.9))
}

/// A grilled half.
pub fn tomato() -> Mesh {
    turned(
        12,
        &[
            (0xdc2f1e, &[[0.55, 0.0], [0.9, 0.3], [0.98, 0.62]]),
            (0xe8442a, &[[0.76, 0.66]]),
            (0xf59a3c, &[[0.3, 0.6]]),
            (0xf2704a, &[[0.0, 0.66]]),
        ],
    )
}
