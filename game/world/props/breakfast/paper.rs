//! The napkin, the morning paper and the pencil for its crossword.

use super::{Model, glazed, printed, sheet};
use crate::world::modelling::{Modelling, turned};
use crate::world::textures::gingham;
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

pub fn napkin() -> Model {
    vec![printed(
        sheet(Vec2::splat(11.0)).edited(|vertex| vertex.uv *= 7.5),
        &gingham(Color::hex(0x2f6fc4)),
    )]
}

pub fn newspaper() -> Model {
    const INK: Color = Color::hex(0x2c2a30);
    let page = Texture::new(|| {
        let mut image = paint(384, 512, |at| {
            let (pixel, paper) = (at * vec2(384.0, 512.0), Color::hex(0xf3eee2));
            let square = (pixel - vec2(192.0, 316.0)) / 24.0;
            let ink = if square.min_element() >= 0.0 && square.max_element() < 7.06 {
                let blank = Noise(12).cell(square.x as i32, square.y as i32) < 0.26
                    && square.max_element() < 7.0;
                f32::from(blank || square.fract().min_element() < 0.07)
            } else if pixel.y > 168.0 && (at - 0.5).abs().cmplt(vec2(0.44, 0.45)).all() {
                let in_column =
                    (pixel.x - 16.0) % 88.0 > 8.0 && (square.y < -0.4 || square.x < -0.3);
                let word =
                    Noise(2).smooth(vec2(at.x, (pixel.y / 9.0).floor() / 57.0), [60, 57]) > 0.24;
                0.55 * f32::from(in_column && word)
                    * smoothstep(2.6, 1.4, (pixel.y % 9.0 - 4.5).abs())
            } else {
                f32::from((pixel.y - 74.0).abs() < 1.5 && (at.x - 0.5).abs() < 0.44)
            };
            paper.mix(INK, ink)
        });
        Font::BoldItalic.print(&mut image, "The Daily Crumb", vec2(192.0, 42.0), 41.0, INK);
        Font::Bold.print(&mut image, "TINY CARS IN\nTABLE DRAMA", vec2(192.0, 100.0), 33.0, INK);
        image
    });
    vec![printed(sheet(vec2(9.0, 12.0)), &page)]
}

pub fn pencil() -> Model {
    let pencil = turned(
        6,
        &[
            (0xf08a9a, &[[0.0, -3.5], [0.2, -3.5], [0.22, -3.05]]),
            (0xc9ccd2, &[[0.25, -3.05], [0.25, -2.55]]),
            (0x2e9e5b, &[[0.23, -2.55], [0.23, 2.6]]),
            (0xf3d5a4, &[[0.08, 3.2]]),
            (0x33303a, &[[0.0, 3.5]]),
        ],
    );
    vec![glazed([pencil.tilted(0.0, 0.0, -90.0).at(0.0, 0.24, 0.0)])]
}
