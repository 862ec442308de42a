//! The moving hazards of a track file.

use super::keys::{self, List};
use super::{OFF_THE_GRID, grid, standing};
use crate::rules::{
    Footprint, Gait, Hammer, Hazard, Hole, Mover, Patrol, PropKind, Sprinkler, Thing, Toaster,
    Track, above,
};
use mm3d_engine::assets::Fields;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

/// From a toaster's middle to where cars land.
const TOAST_FLIGHT: RangeInclusive<f32> = 8.0..=40.0;
const PLUGHOLE_RADIUS: f32 = 1.3;

type Reader = fn(&Fields, &Track) -> Result<Hazard>;

const KINDS: [(List, Reader); 8] = [
    (keys::ORANGE, |it, track| mover(it, track, Thing::Orange)),
    (keys::BALL, |it, track| mover(it, track, Thing::Ball(keys::NUMBER.of(it)? as u32))),
    (keys::MOVER, prop),
    (keys::TOASTER, toaster),
    (keys::POCKET, |it, track| hole(it, track, keys::POCKET_RADIUS.of(it)?, 0.0)),
    (keys::WHIRL, |it, track| hole(it, track, PLUGHOLE_RADIUS, keys::WHIRL_RADIUS.of(it)?)),
    (keys::HAMMER, hammer),
    (keys::SPRINKLER, sprinkler),
];

pub fn read(file: &Fields, track: &Track) -> Result<Vec<Hazard>> {
    let mut hazards = Vec::new();
    for (list, read) in KINDS {
        hazards.extend(list.read(file, |fields| {
            let hazard = read(fields, track)?;
            let takes_room = |car: Vec3| match hazard {
                Hazard::Mover(_) => hazard.is_level_with(car.y) && hazard.blocks(car.xz(), 0.55),
                Hazard::Toaster(_) => hazard.needs_room(car.xz(), 0.55),
                _ => hazard.is_level_with(car.y) && hazard.needs_room(car.xz(), 0.55),
            };
            match grid(track).any(takes_room) {
                true => Err(fields.require(list.fields[0].key)?.expected(OFF_THE_GRID)),
                false => Ok(hazard),
            }
        })?);
    }
    // An exit can only be checked once every hole is known.
    for list in [keys::POCKET, keys::WHIRL] {
        list.read(file, |fields| check_exit(fields, track, &hazards))?;
    }
    Ok(hazards)
}

/// The way that `turn` gives: to the right at 0, and downward at 90.
fn towards(fields: &Fields) -> Result<Vec2> {
    Ok(Vec2::from_angle(keys::TURN.of(fields)?.to_radians()))
}

fn mover(fields: &Fields, track: &Track, thing: Thing) -> Result<Hazard> {
    let from = standing(&fields.require("from")?, track)?;
    let mut patrol = Patrol::straight(from.xz(), from.xz(), 1.0);
    // Only a prop may stay where it is.
    if fields.get("to").is_some() || !matches!(thing, Thing::Prop { .. }) {
        let value = fields.require("to")?;
        let to = standing(&value, track)?;
        if to.y != from.y {
            return Err(value.expected("a place at the same height as \"from\""));
        }
        (patrol.to, patrol.seconds) = (to.xz(), keys::CROSSING.required(fields)?);
    }
    patrol.circles = keys::CIRCLE.is_on(fields)?;
    Ok(Hazard::Mover(Mover {
        thing,
        patrol: Patrol { phase: keys::PHASE.of(fields)?, ..patrol },
        ground: from.y,
    }))
}

fn prop(fields: &Fields, track: &Track) -> Result<Hazard> {
    let value = fields.require("kind")?;
    let kind = value.choice(PropKind::NAMES)?;
    if matches!(kind.footprint(), Footprint::Flat(_)) {
        return Err(value.expected("a kind that cars can hit"));
    }
    let gait = fields.get("gait").map_or(Ok(Gait::Slide), |gait| gait.choice(Gait::NAMES))?;
    let (turn, spin) = (keys::TURN.of(fields)?, keys::SPIN.of(fields)?);
    mover(fields, track, Thing::Prop { kind, gait, turn, spin })
}

fn toaster(fields: &Fields, track: &Track) -> Result<Hazard> {
    let (foot, value) = (standing(&fields.require("at")?, track)?, fields.require("to")?);
    let (road, place) = (&track.road, value.point(super::REACH)?);
    let deck = road.nearest(place, road.widest).filter(|it| !road.footing(it.along).is_leap());
    let height = deck
        .map_or_else(|| standing(&value, track).map(|it| it.y), |it| Ok(road.height(it.along)))?;
    if !TOAST_FLIGHT.contains(&place.distance(foot.xz())) {
        let (least, most) = TOAST_FLIGHT.into_inner();
        return Err(
            value.expected(format_args!("a place from {least} to {most} lengths from the toaster"))
        );
    }
    Ok(Hazard::Toaster(Toaster {
        top: foot + Vec3::Y * Toaster::SIZE.y,
        target: above(place, height),
    }))
}

fn hole(fields: &Fields, track: &Track, radius: f32, whirl: f32) -> Result<Hazard> {
    let at = standing(&fields.require("at")?, track)?;
    let exit = fields.get("to").map_or(Ok(at), |to| standing(&to, track))?;
    Ok(Hazard::Hole(Hole { at, radius, whirl, exit }))
}

fn check_exit(fields: &Fields, track: &Track, hazards: &[Hazard]) -> Result {
    let Some(value) = fields.get("to") else { return Ok(()) };
    let exit = standing(&value, track)?;
    let is_there =
        |it: &Hazard| matches!(it, Hazard::Hole(hole) if hole.at.distance(exit) < hole.radius);
    if !hazards.iter().any(is_there) {
        return Err(value.expected("the place of a pocket or a whirl"));
    }
    match track.road.nearest(exit.xz(), Hole::THROW) {
        Some(_) => Ok(()),
        None => Err(value
            .expected(format_args!("a place within {} lengths of the road's middle", Hole::THROW))),
    }
}

fn hammer(fields: &Fields, track: &Track) -> Result<Hazard> {
    Ok(Hazard::Hammer(Hammer {
        at: standing(&fields.require("at")?, track)?,
        towards: towards(fields)?,
        seconds: keys::BLOWS.of(fields)?,
        phase: keys::PHASE.of(fields)?,
    }))
}

fn sprinkler(fields: &Fields, track: &Track) -> Result<Hazard> {
    Ok(Hazard::Sprinkler(Sprinkler {
        at: standing(&fields.require("at")?, track)?,
        towards: towards(fields)?,
        sweep: keys::SWEEP.of(fields)? / 360.0 * TAU,
        reach: keys::JET.of(fields)?,
        seconds: keys::SWEEPS.of(fields)?,
        phase: keys::PHASE.of(fields)?,
    }))
}
