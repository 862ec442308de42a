//! The spots by which parts are taken hold of.

use super::document::Document;
use super::parts::Part;
use super::viewpoint::Sight;
use crate::formats::keys;
use crate::rules::above;
use mm3d_engine::egui::Pos2;
use mm3d_engine::prelude::*;

/// How near the pointer must be, in egui's points.
const GRIP: f32 = 11.0;
/// The least distance from a thing to the knob that turns it, in those points.
const ARM: f32 = 34.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub part: Part,
    /// The one of its places that this moves. Without one, it moves the whole part.
    pub end: Option<&'static str>,
    pub at: Vec3,
    /// How far the part reaches round it.
    pub radius: f32,
    /// Degrees clockwise, if it can be turned.
    pub turn: Option<f32>,
}

impl Handle {
    /// Where the knob that turns it shows.
    pub fn knob(&self, sight: &Sight) -> Option<Pos2> {
        let arm =
            Vec2::from_angle(self.turn?.to_radians()) * (self.radius + 0.8).max(ARM / sight.zoom);
        Some(sight.spot(self.at + above(arm, 0.0)))
    }

    pub fn is_under(spot: Pos2, pointer: Pos2) -> bool {
        spot.distance(pointer) < GRIP
    }
}

pub fn all(Document { draft, track, .. }: &Document) -> Vec<Handle> {
    let mut handles = Vec::new();
    for part in draft.parts() {
        let raise = |place: Vec2| {
            let on_the_road =
                || Some(track.road.height(track.road.nearest(place, track.road.widest)?.along));
            let rides = part.is(&keys::RAMP) || part.is(&keys::PARCEL);
            let height =
                draft.number(part, keys::HEIGHT.key).or_else(|| rides.then(on_the_road)?);
            above(place, height.unwrap_or_else(|| track.ground(place)))
        };
        let radius = match part {
            Part::Thing { list, index } if *list == keys::PROP => track.props[index].kind.radius(),
            _ => part
                .field("radius")
                .map_or(0.0, |it| draft.number(part, it.key).unwrap_or(it.default)),
        };
        let turn = part.field(keys::TURN.key).map(|it| draft.number(part, it.key).unwrap_or(0.0));
        let places: Vec<_> = draft.places(part).map(|(key, place)| (key, raise(place))).collect();
        let whole = Handle { part, end: None, at: places[0].1, radius, turn };
        if let [(_, from), (_, to)] = places[..] {
            handles.extend(places.iter().map(|&(key, at)| Handle {
                end: Some(key),
                at,
                turn: None,
                ..whole
            }));
            handles.extend((!part.is(&keys::TABLE)).then(|| Handle {
                at: from.midpoint(to),
                radius: 0.0,
                ..whole
            }));
        } else {
            handles.push(whole);
        }
    }
    handles
}

/// The nearest to the pointer, or else the smallest prop or spill that it is over.
pub fn under(handles: &[Handle], sight: &Sight, pointer: Pos2) -> Option<Handle> {
    let distance = |it: &&Handle| sight.spot(it.at).distance(pointer);
    let gripped = handles
        .iter()
        .filter(|it| distance(it) < GRIP)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let covering =
        handles.iter().filter(|it| it.radius > 0.0 && distance(it) < 0.8 * it.radius * sight.zoom);
    gripped.or_else(|| covering.min_by(|a, b| a.radius.total_cmp(&b.radius))).copied()
}
