//! The track file. `docs/formats.md` describes it.

mod hazards;
mod layout;

use super::VERSION;
use crate::rules::{
    Attachment, Hazard, MAX_CARS, Mover, Patch, Patrol, Prop, PropKind, RAMP_SIZE, Setting,
    Surface, Thing, Track,
};
use crate::scripts::props::{Parameters, SCRIPTS};
use mm3d_engine::assets::{Fields, Value, read_toml};
use mm3d_engine::prelude::*;
use std::ops::RangeInclusive;

pub const MAX_LAPS: u32 = 99;
const DEFAULT_LAPS: u32 = 3;
/// The farthest from zero that any place may be.
const REACH: f32 = 5000.0;
const MAX_PROPS: usize = 5000;
/// On one prop.
const MAX_SCRIPTS: usize = 8;
/// Of patches, of ramps, and of each kind of hazard.
const MAX_HAZARDS: usize = 200;
const TURN: RangeInclusive<f32> = -360.0..=360.0;

const OFF_THE_GRID: &str =
    "a place clear of the grid, which is the 9 lengths before the start line";

pub(super) const KEYS: &[&str] = &[
    "name",
    "setting",
    "width",
    "road",
    "laps",
    "scenery",
    "table",
    "furniture",
    "short-cut",
    "prop",
    "patch",
    "ramp",
    "orange",
    "ball",
    "mover",
    "toaster",
    "pocket",
    "whirl",
    "hammer",
    "sprinkler",
];

pub fn read_track(text: &str) -> Result<Track> {
    read_toml(text, VERSION, KEYS, |file| {
        let name = file.require("name")?.title()?;
        let setting = file.require("setting")?.choice(Setting::NAMES)?;
        let layout::Layout { road, short_cuts, table, furniture } = layout::read(file, setting)?;
        let mut track = Track {
            name,
            setting,
            laps: file.get("laps").map_or(Ok(DEFAULT_LAPS), |laps| laps.whole(1..=MAX_LAPS))?,
            road,
            short_cuts,
            table,
            furniture,
            scenery: file.get("scenery").map_or(Ok(true), |scenery| scenery.switch())?,
            props: Vec::new(),
            scripts: Vec::new(),
            patches: Vec::new(),
            ramps: Vec::new(),
            hazards: Vec::new(),
        };
        track.patches = file.each("patch", MAX_HAZARDS, &["surface", "at", "radius"], |patch| {
            Ok(Patch {
                surface: patch.require("surface")?.choice(Surface::SPILLS)?,
                at: standing(&patch.require("at")?, &track)?.xz(),
                radius: patch.require("radius")?.number(0.5..=30.0)?,
            })
        })?;
        track.ramps =
            file.each("ramp", MAX_HAZARDS, &["at"], |it| ramp(&it.require("at")?, &track))?;
        track.hazards = hazards::read(file, &track)?;
        let keys = ["kind", "at", "turn", "script"];
        for (prop, scripts) in file.each("prop", MAX_PROPS, &keys, |it| prop(it, &track))? {
            add_prop(&mut track, prop, scripts);
        }
        Ok(track)
    })
}

/// A number that may be left out.
fn number(
    fields: &Fields,
    key: &'static str,
    default: f32,
    range: RangeInclusive<f32>,
) -> Result<f32> {
    fields.get(key).map_or(Ok(default), |value| value.number(range))
}

/// A place on the table or on furniture, at the height of that.
fn standing(value: &Value, track: &Track) -> Result<Vec3> {
    let (place, (low, high)) = (value.point(REACH)?, (track.table.low, track.table.high));
    track.top(place).map(|top| crate::rules::above(place, top.height)).ok_or_else(|| {
        value.expected(format_args!(
            "a place on the table, from {low:.0} to {high:.0}, or on furniture"
        ))
    })
}

/// Where each car's tyres are at the start.
fn grid(track: &Track) -> impl Iterator<Item = Vec3> {
    let slots = (0..MAX_CARS).map(|slot| track.road.grid_slot(slot));
    slots.map(|slot| track.road.point(slot.along, slot.offset))
}

fn ramp(at: &Value, track: &Track) -> Result<f32> {
    let road = &track.road;
    let foot =
        road.nearest(at.point(REACH)?, road.widest).filter(|&foot| road.outside(foot) <= 0.0);
    let foot = foot.ok_or_else(|| at.expected("a place on the road"))?.along;
    let mut slots = (0..MAX_CARS).map(|slot| road.gap(foot, road.grid_slot(slot).along));
    if slots.any(|past| (-0.55..RAMP_SIZE.y + 0.55).contains(&past)) {
        return Err(at.expected(OFF_THE_GRID));
    }
    if road.has_flight(foot..foot + 2.0)
        || (road.height(foot + 2.0) - road.height(foot)).abs() > 0.1
    {
        return Err(at.expected("a place where the road is level"));
    }
    Ok(foot)
}

/// Each script of a prop, with the path that it moves the prop on, if it does.
type Scripts = Vec<(Attachment, Option<Patrol>)>;

fn prop(fields: &Fields, track: &Track) -> Result<(Prop, Scripts)> {
    let scripts = fields.get("script").map_or(Ok(Vec::new()), |value| scripts(&value))?;
    let (kind, at) = (fields.require("kind")?.choice(PropKind::NAMES)?, fields.require("at")?);
    let (foot, turn) = (standing(&at, track)?, number(fields, "turn", 0.0, TURN)?);
    let prop = Prop { kind, at: foot.xz(), turn, scripted: !scripts.is_empty() };
    if grid(track).any(|car| (car.y - foot.y).abs() < 1.0 && prop.blocks(car.xz(), 0.55)) {
        return Err(at.expected(OFF_THE_GRID));
    }
    Ok((prop, scripts))
}

/// Adds a prop, and where a script moves it, the hazard by which rivals foresee that.
fn add_prop(track: &mut Track, prop: Prop, scripts: Scripts) {
    if let Some(path) = scripts.iter().rev().find_map(|(_, path)| *path) {
        track.hazards.push(Hazard::Mover(Mover {
            thing: Thing::Scripted(track.props.len(), prop.kind),
            patrol: Patrol { from: prop.at + path.from, to: prop.at + path.to, ..path },
            ground: track.ground(prop.at),
        }));
    }
    track.props.push(prop);
    track.scripts.push(scripts.into_iter().map(|(script, _)| script).collect());
}

/// A name, a table of a name and parameters, or a list of either.
fn scripts(value: &Value) -> Result<Scripts> {
    let script = |value: &Value| {
        if !value.is_table() {
            return value.choice(SCRIPTS)?(&Parameters(None));
        }
        value.open_table(|keys| keys.require("name")?.choice(SCRIPTS)?(&Parameters(Some(keys))))
    };
    if value.is_list() {
        value.items(MAX_SCRIPTS)?.map(|item| script(&item)).collect()
    } else {
        Ok(vec![script(value)?])
    }
}
