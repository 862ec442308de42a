//! How the lab looks: its squares, and its keys.

use super::{BOX, Lab, PARAMETERS, Square};
use crate::scripts::hud::style::{CREAM, DIM, INK, Pen, SUN, WHOLE, scale};
use mm3d_engine::prelude::*;

/// The side of a particle, and of each square of its path.
const SIDES: [f32; 2] = [0.13, 0.044];
/// From the bottom left, anticlockwise.
const CORNERS: [(Vec2, Color); 4] = [
    (vec2(-0.5, -0.5), Color::hex(0xff3040)),
    (vec2(0.5, -0.5), Color::hex(0xff9a1e)),
    (vec2(0.5, 0.5), Color::hex(0xfff6c0)),
    (vec2(-0.5, 0.5), Color::hex(0xffd21e)),
];
/// What the start of a path fades to, and what a particle that has stopped does.
const EARLY: Color = Color::hex(0x3c9cff);
const STOPPED: Color = Color::hex(0x8a90a4);
const ROW: f32 = 62.0;
/// The corner and the size of the list of keys.
const LIST: [Vec2; 2] = [vec2(22.0, -320.0), vec2(280.0, 580.0)];

pub fn squares(lab: &Lab, painter: &mut Painter) {
    let (view, effects) = (painter.view, &mut *painter.effects);
    let mut draw = |square: &Square, age: u32| {
        let side = SIDES[usize::from(age < square.age)];
        let (fade, amount) = match square.stopped {
            true => (STOPPED, 0.75),
            false => (EARLY, 0.9 * (square.age - age) as f32 / square.age.max(1) as f32),
        };
        let corner = |(at, color): (Vec2, Color)| {
            (square.at(age) + view.rotation * (at * side).extend(0.0), color.mix(fade, amount))
        };
        effects.quad(None, CORNERS.map(corner));
    };
    for square in lab.squares() {
        lab.shown_ages(&square)
            .take_while(|&age| age < square.age)
            .for_each(|age| draw(&square, age));
    }
    lab.squares().for_each(|square| draw(&square, square.age));

    // A plumb line shows how far back each is, while there are few enough for that to help.
    for square in lab.squares().filter(|_| lab.settings.particles() <= 10) {
        let place = square.at(square.age);
        effects.line(place - Vec3::Y * SIDES[0] / 2.0, place.with_y(BOX[0].y), CREAM.alpha(0.3));
        let Some(anchor) = view.project(place) else { continue };
        let text = match lab.settings.particles() {
            1 => format!("age {} of {}", square.age, square.maximum_age),
            _ => format!("{}/{}", square.age, square.maximum_age),
        };
        Pen::at(painter.canvas, anchor).label(&text, vec2(0.0, -20.0), 15.0, CREAM, Align::Centre);
    }
}

/// The list's anchor and its zoom. In an upright picture it is larger, and above the box.
fn list_place(size: Vec2) -> (Vec2, f32) {
    if size.x < size.y {
        (vec2(0.0, 0.24), 0.42 * size.y / (580.0 * scale(size, 1.0)))
    } else {
        (vec2(0.0, 0.5), 1.0)
    }
}

/// Each row of the list: its key, and its height.
fn rows() -> impl Iterator<Item = (Key, f32)> {
    let parameters =
        PARAMETERS.iter().zip(0u8..).map(|(it, row)| (it.key, -204.0 + ROW * f32::from(row)));
    parameters.chain([(Key::KeyR, 182.0), (Key::Digit1, 224.0)])
}

/// The middle of one of the values of the row at height `y`.
fn value_place(index: usize, y: f32) -> Vec2 {
    vec2(112.0 + 68.0 * index as f32, y + 27.0)
}

/// The key of the row that has just been clicked or tapped, and which of its values that was on, if any.
pub fn clicked(input: &InputHandler) -> Option<(Key, Option<usize>)> {
    let (pixel, size) = (input.cursor()?, input.picture_size().as_vec2());
    let (anchor, zoom) = list_place(size);
    let at = (pixel - size * anchor) / scale(size, zoom);
    let on_the_list =
        input.pressed(MouseButton::Left) && at == at.clamp(LIST[0], LIST[0] + LIST[1]);
    let (key, y) = rows().take_while(|(_, y)| on_the_list && y - 18.0 < at.y).last()?;
    Some((
        key,
        (0..3).find(|&index| (at - value_place(index, y)).abs().cmple(vec2(34.0, 18.0)).all()),
    ))
}

pub fn keys(lab: &Lab, canvas: &mut Canvas) {
    let (anchor, zoom) = list_place(canvas.size());
    let mut pen = Pen::within(canvas, WHOLE, anchor, zoom);
    pen.panel(LIST[0], LIST[1]);
    pen.headline("Particle lab", vec2(42.0, -282.0), 34.0, SUN, Align::Left);
    let state = format!("Step {}, with {} alive", lab.steps, lab.alive());
    pen.label(&state, vec2(42.0, -246.0), 17.0, DIM, Align::Left);
    let key = |pen: &mut Pen, letter: &str, name: &str, y: f32| {
        pen.rectangle(vec2(42.0, y - 14.0), Vec2::splat(28.0), 7.0, CREAM);
        pen.label(letter, vec2(56.0, y), 17.0, INK, Align::Centre);
        pen.label(name, vec2(82.0, y), 18.0, CREAM, Align::Left);
    };
    let mut heights = rows().map(|(_, y)| y);
    for ((parameter, chosen), y) in PARAMETERS.iter().zip(lab.settings.0).zip(&mut heights) {
        key(&mut pen, parameter.letter, parameter.name, y);
        for (index, &value) in parameter.values.iter().enumerate() {
            let (centre, size) = (value_place(index, y), vec2(62.0, 24.0));
            let [ink, ground] = if index == chosen { [INK, SUN] } else { [DIM, CREAM.alpha(0.1)] };
            pen.pill(centre - size / 2.0, size, ground);
            pen.label(&parameter.label(value), centre, 16.0, ink, Align::Centre);
        }
    }
    for ((letter, name), y) in [("R", "Restart"), ("1", "Turn the view")].into_iter().zip(heights) {
        key(&mut pen, letter, name, y);
    }
    let hold = if lab.held { "go on" } else { "hold" };
    Pen::at(canvas, vec2(0.5, 1.0)).keys(&[
        ("Space", hold),
        ("Right", "one step"),
        ("Esc", "quit"),
    ]);
}
