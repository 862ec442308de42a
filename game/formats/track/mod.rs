//! The track file. `docs/formats.md` describes it.

mod hazards;
pub mod keys;
mod layout;
mod models;

pub use models::embedded;

use super::VERSION;
use crate::rules::power_ups::PowerUp;
use crate::rules::{
    Attachment, Gift, Hazard, MAX_CARS, Mover, Patch, Patrol, Prop, PropKind, RAMP_SIZE, Setting,
    Surface, Thing, Track,
};
use crate::scripts::props::{Parameters, SCRIPTS};
use mm3d_engine::assets::{Fields, Value, read_toml, same_name};
use mm3d_engine::prelude::*;

/// Of a track's file, with its models.
pub const MAX_MEBIBYTES: u32 = 16;
/// Of the commas and dots that part one value, or one key, from the next. It bounds the time that parsing takes.
const MAX_SEPARATORS: usize = 500_000;
/// The farthest from zero that any place may be.
const REACH: f32 = 5000.0;
/// On one prop.
const MAX_SCRIPTS: usize = 8;
/// Over all the props that are the track's own models.
const MAX_OWN_TRIANGLES: usize = 2_000_000;

const OFF_THE_GRID: &str =
    "a place clear of the grid, which is the 9 lengths before the start line";

/// Refuses, without parsing it, text that holds far more than any track may.
pub(super) fn check_bulk(text: &str) -> Result {
    if text.len() > (MAX_MEBIBYTES as usize) << 20 {
        return Err(format!("the track is larger than the limit of {MAX_MEBIBYTES} MiB").into());
    }
    match text.bytes().filter(|byte| matches!(byte, b',' | b'.' | b'\n')).count() {
        ..=MAX_SEPARATORS => Ok(()),
        found => Err(format!(
            "found {found} commas, dots and lines, expected at most {MAX_SEPARATORS}; the limit of a road is {} points",
            layout::MAX_POINTS
        )
        .into()),
    }
}

pub fn read_track(text: &str) -> Result<Track> {
    check_bulk(text)?;
    read_toml(text, VERSION, &keys::of_the_file(), |file| {
        let name = file.require("name")?.title()?;
        let setting = file.require("setting")?.choice(Setting::NAMES)?;
        let layout::Layout { road, short_cuts, table, furniture } = layout::read(file, setting)?;
        let mut track = Track {
            name,
            setting,
            laps: keys::LAPS.of(file)? as u32,
            road,
            short_cuts,
            table,
            furniture,
            scenery: keys::SCENERY.is_on(file)?,
            props: Vec::new(),
            scripts: Vec::new(),
            patches: Vec::new(),
            ramps: Vec::new(),
            hazards: Vec::new(),
            parcel_rows: keys::PARCEL_ROWS.is_on(file)?,
            parcels: Vec::new(),
            models: models::read(file)?,
        };
        track.patches = keys::PATCH.read(file, |patch| {
            Ok(Patch {
                surface: patch.require("surface")?.choice(Surface::SPILLS)?,
                at: standing(&patch.require("at")?, &track)?.xz(),
                radius: keys::SPILL_RADIUS.required(patch)?,
            })
        })?;
        track.ramps = keys::RAMP.read(file, |it| ramp(&it.require("at")?, &track))?;
        track.parcels = keys::PARCEL.read(file, |it| parcel(it, &track))?;
        track.hazards = hazards::read(file, &track)?;
        for (prop, scripts) in keys::PROP.read(file, |it| prop(it, &track))? {
            add_prop(&mut track, prop, scripts);
        }
        let uses = |kind| track.props.iter().filter(|prop| prop.kind == kind).count();
        match track.models.iter().map(|(_, model)| model.triangles() * uses(model.kind)).sum::<usize>() {
            ..=MAX_OWN_TRIANGLES => Ok(track),
            found => Err(file.require("prop")?.error(format_args!(
                "found {found} triangles in props of the track's own models, expected at most {MAX_OWN_TRIANGLES}"
            ))),
        }
    })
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

/// On the road, even where that is a bridge, or else on the table.
fn parcel(fields: &Fields, track: &Track) -> Result<Gift> {
    let at = fields.require("at")?;
    let place = at.point(REACH)?;
    let on_a_road = track.routes().find_map(|(road, _)| {
        let location = road.nearest(place, road.widest).filter(|&it| road.outside(it) <= 0.0)?;
        Some(crate::rules::above(place, road.height(location.along)))
    });
    Ok(Gift {
        spot: on_a_road.map_or_else(|| standing(&at, track), Ok)?,
        holds: fields.get("holds").map_or(Ok(None), |it| it.choice(PowerUp::NAMES))?,
    })
}

/// One of the track's own models, or else a built-in kind.
fn kind(value: &Value, track: &Track) -> Result<PropKind> {
    let wanted = value.text().unwrap_or_default().to_lowercase();
    let own = track.models.iter().find(|(name, _)| same_name(&wanted, name));
    own.map_or_else(|| value.choice(PropKind::NAMES), |(_, model)| Ok(model.kind))
}

/// Each script of a prop, with the path that it moves the prop on, if it does.
type Scripts = Vec<(Attachment, Option<Patrol>)>;

fn prop(fields: &Fields, track: &Track) -> Result<(Prop, Scripts)> {
    let scripts = fields.get("script").map_or(Ok(Vec::new()), |value| scripts(&value))?;
    let (mut kind, at) = (kind(&fields.require("kind")?, track)?, fields.require("at")?);
    kind.scale = keys::SCALE.of(fields)?;
    let (foot, turn) = (standing(&at, track)?, keys::TURN.of(fields)?);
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
            return value.choice(SCRIPTS)?(&Parameters::new(None));
        }
        value
            .open_table(|keys| keys.require("name")?.choice(SCRIPTS)?(&Parameters::new(Some(keys))))
    };
    if value.is_list() {
        value.items(MAX_SCRIPTS)?.map(|item| script(&item)).collect()
    } else {
        Ok(vec![script(value)?])
    }
}
