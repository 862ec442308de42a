//! A field whose opposite edges meet.

use mm3d_engine::prelude::*;

pub const FIELD: Vec2 = vec2(320.0, 200.0);

/// The same place, on the field.
pub fn wrapped(place: Vec2) -> Vec2 {
    place - FIELD * (place / FIELD + 0.5).floor()
}

/// The shortest way from one place to another, which may cross an edge.
pub fn between(from: Vec2, to: Vec2) -> Vec2 {
    wrapped(to - from)
}

/// A place, and its twins beyond each edge that is within `reach` of it. Each is a whole pixel.
pub fn showings(place: Vec2, reach: f32) -> impl Iterator<Item = Vec3> {
    let beyond = -FIELD * place.signum();
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|crossed| place.round() + beyond * crossed)
        .into_iter()
        .filter(move |twin| twin.abs().cmplt(FIELD / 2.0 + reach).all())
        .map(|twin| twin.extend(0.0))
}
